"""Checks the settlement of random deals against pokerkit (pip install pokerkit).

Usage: python check_with_pokerkit.py SHOWDOWN COUNT SEED

SHOWDOWN is the path of the binary. COUNT deals of all PHH variants are played. The
script exits 1 if the two programs differ, and prints the first deals on which they do.
"""

import csv
import inspect
import random
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pokerkit import (
    Automation,
    BoardDealing,
    ChipsPushing,
    HandHistory,
    Mode,
    Poker,
    State,
)

MANUAL = (Automation.HOLE_CARDS_SHOWING_OR_MUCKING, Automation.RUNOUT_COUNT_SELECTION)
AUTOMATIONS = tuple(step for step in Automation if step not in MANUAL)
# Larger than all odd chips of a deal together.
SHIFT = 60


@dataclass
class Deal:
    """A finished deal, as pokerkit dumps and settles it."""

    header: str
    actions: list[str]
    starting: list[int]
    finishing: list[int]
    odd_chips: int
    # The fewest actions after which a history can be taken for a whole one.
    decided: int

    def text(self, finishing: list[int] | None = None, cut: int | None = None) -> str:
        stacks = f"finishing_stacks = {finishing}\n" if finishing else ""
        return f"{self.header}\nactions = {self.actions[:cut]}\n{stacks}"


Fault = tuple[str, str]  # what is wrong, and the deal's text
Rows = defaultdict[int, list[dict[str, str]]]


def new_game(variant: str) -> tuple[Poker, list[int]]:
    """Returns a game with random forced bets, and its starting stacks."""
    kind = HandHistory.game_types[variant]
    is_stud = variant in ("F7S", "F7S/8", "FR")
    has_board = variant in ("FT", "NT", "NS", "PO", "FO/8")
    count = random.randint(2, 8 if is_stud else 6 if has_board else 5)
    antes = [[7] * count]
    if not is_stud:
        antes += [[0] * count, [0, 20] + [0] * (count - 2)]
    blinds = [[10, 20] + [0] * (count - 2)]
    if count > 2:
        blinds += [blinds[0], [10, 20, 40] + [0] * (count - 3)]
    if variant == "NS":
        blinds += [[0] * (count - 1) + [20]]
    options: dict[str, Any] = {
        "automations": AUTOMATIONS,
        "ante_trimming_status": random.random() < 0.5,
        "raw_antes": random.choice(antes),
        "raw_blinds_or_straddles": random.choice(blinds),
        "bring_in": 9,
        "small_bet": 20,
        "big_bet": 40,
        "min_bet": 20,
        "mode": Mode.CASH_GAME,
        "starting_board_count": random.choice([1, 1, 1, 2]) if has_board else 1,
    }
    wanted = inspect.signature(kind).parameters
    game = kind(**{key: value for key, value in options.items() if key in wanted})
    tops = random.choices([8, 40, 200, 900], [1, 1, 3, 5], k=count)
    return game, [random.randint(1, top) for top in tops]


def bet(state: State) -> None:
    choice = random.random()
    if choice < 0.25 and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        assert least is not None and most is not None
        amounts = [least, most, random.randint(least, max(least, most))]
        state.complete_bet_or_raise_to(random.choice(amounts))
    elif state.can_post_bring_in():
        state.post_bring_in()
    elif choice > 0.85 and state.checking_or_calling_amount:
        state.fold()
    else:
        state.check_or_call()


def show(state: State) -> None:
    """Mucks any hand now and then, but not one that a side pot may need."""
    if not any(state.stacks[i] == 0 for i in state.player_indices):
        state.show_or_muck_hole_cards(random.choice([None, True, True, False]))
    else:
        state.show_or_muck_hole_cards(random.choice([None, True]))


def play(state: State) -> None:
    # PHH cannot say which of two boards a card of a second runout is for.
    can_rerun = state.starting_board_count == 1 and state.player_count < 6
    runouts = random.choice([1, 2, 3]) if can_rerun else 1
    while state.status:
        if state.can_select_runout_count():
            state.select_runout_count(runouts)
        elif state.stand_patter_or_discarder_index is not None:
            cards = state.hole_cards[state.stand_patter_or_discarder_index]
            state.stand_pat_or_discard(random.sample(cards, random.randint(0, 3)))
        elif state.actor_index is not None:
            bet(state)
        else:
            show(state)


def pays_missing_low(state: State, pushes: list[ChipsPushing]) -> bool:
    """pokerkit halves a side pot even if only a player outside it has a low."""
    return any(
        amount and state.get_hand(i, push.board_index or 0, 1) is None
        for push in pushes
        if push.hand_type_index == 1
        for i, amount in enumerate(push.amounts)
    )


def find_decided(state: State, actions: list[str]) -> int:
    """Returns where the last bet, draw or card is. Later runouts cannot be foreseen."""
    dealt = 0
    decided = 0
    for count, action in enumerate(actions, 1):
        _, verb, *rest = action.split()
        if verb != "sm" and (verb != "db" or dealt < 5 * state.starting_board_count):
            decided = count
        if verb == "db":
            dealt += len(rest[0]) // 2
    return decided


def new_deal(variant: str, counts: Counter[str]) -> Deal | None:
    game, stacks = new_game(variant)
    state = game(stacks, len(stacks))
    play(state)
    pushes = [step for step in state.operations if isinstance(step, ChipsPushing)]
    if pays_missing_low(state, pushes):
        counts["left out: pokerkit pays a low that nobody has"] += 1
        return None
    if sum(state.stacks) != sum(stacks):
        counts["left out: pokerkit pays nobody if all muck"] += 1
        return None
    history = HandHistory.from_game_state(
        game,
        state,
        compression_status=random.random() < 0.5,
        ante_trimming_status=state.ante_trimming_status,
    )
    has_board = any(isinstance(step, BoardDealing) for step in state.operations)
    counts["deals"] += 1
    counts["with side pots"] += any(push.pot_index for push in pushes)
    counts["with a low"] += any(push.hand_type_index for push in pushes)
    counts["with two boards"] += has_board and state.starting_board_count > 1
    counts["with runouts"] += (state.runout_count or 1) > 1
    counts["with a muck"] += any(action.endswith("sm") for action in history.actions)
    lines = history.dumps().splitlines()
    shares = sum(amount > 0 for push in pushes for amount in push.amounts)
    return Deal(
        header="\n".join(line for line in lines if not line.startswith("actions")),
        actions=history.actions,
        starting=stacks,
        finishing=list(state.stacks),
        odd_chips=max(0, shares - 1),
        decided=find_decided(state, history.actions),
    )


def run(binary: str, command: str, texts: list[str], code: int = 0) -> Rows:
    """Returns the rows of output for each of the deals."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deals.phhs")
        tables = (f"[{i}]\nhand = {i}\n{text}" for i, text in enumerate(texts))
        path.write_text("\n".join(tables))
        arguments = [binary, *command.split(), "--format", "csv", str(path)]
        done = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if done.returncode not in (0, code):
        sys.exit(f"{command}: exit {done.returncode}\n{done.stderr}")
    rows: Rows = defaultdict(list)
    for row in csv.DictReader(done.stdout.splitlines()):
        rows[int(row["deal"].rpartition("#")[2].partition("/")[0])].append(row)
    return rows


def check_audit(binary: str, texts: list[str], want: str) -> Iterator[Fault]:
    rows = run(binary, "audit --all", texts, code=5)
    for i, text in enumerate(texts):
        if len(rows[i]) != 1 or not rows[i][0]["verdict"].startswith(want):
            yield f"audit should say {want}: {rows[i]}", text


def check_standings(binary: str, deals: list[Deal]) -> Iterator[Fault]:
    rows = run(binary, "standings --group-by deal", [deal.text() for deal in deals])
    for i, deal in enumerate(deals):
        nets = {row["name"]: float(row["net"]) for row in rows[i]}
        stacks = enumerate(zip(deal.starting, deal.finishing, strict=True), 1)
        want = {f"p{seat}": end - start for seat, (start, end) in stacks}
        if (
            nets.keys() != want.keys()
            or sum(nets.values()) != 0
            or any(abs(nets[name] - want[name]) > deal.odd_chips for name in want)
        ):
            yield f"standings should give {want}: {nets}", deal.text()


def check_partial(binary: str, cuts: list[tuple[Deal, int]]) -> Iterator[Fault]:
    texts = [deal.text(cut=cut) for deal, cut in cuts]
    rows = run(binary, "rank --rules auto --columns deal,name", texts)
    for i, (deal, cut) in enumerate(cuts):
        if rows[i] and cut < deal.decided:
            yield "a partial history gives records", deal.text(cut=cut)


def check_whole(binary: str, deals: list[Deal]) -> Iterator[Fault]:
    texts = [deal.text() for deal in deals]
    rows = run(binary, "rank --rules auto --columns deal,name", texts)
    for i, deal in enumerate(deals):
        shown = {action.split()[0] for action in deal.actions if " sm " in action}
        if len(shown) > 1 and not shown <= {row["name"] for row in rows[i]}:
            yield "a hand that was shown gives no record", texts[i]


def tamper(deal: Deal) -> Iterator[str]:
    """Yields the deal with chips moved, with two stacks swapped, and with chips added."""
    richest = deal.finishing.index(max(deal.finishing))
    other = random.choice([i for i in range(len(deal.finishing)) if i != richest])
    gap = deal.finishing[richest] - deal.finishing[other]
    for taken, given in (SHIFT, SHIFT), (gap, gap), (0, 1):
        if taken == 0 < given or SHIFT <= taken <= deal.finishing[richest]:
            stacks = deal.finishing.copy()
            stacks[richest] -= taken
            stacks[other] += given
            yield deal.text(stacks)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    binary, count, seed = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    warnings.simplefilter("ignore")
    random.seed(seed)  # pokerkit shuffles with the global generator
    variants = list(HandHistory.game_types)
    counts: Counter[str] = Counter()
    played = (new_deal(variants[i % len(variants)], counts) for i in range(count))
    deals = [deal for deal in played if deal]
    cuts = [(deal, cut) for deal in deals for cut in range(len(deal.actions))]
    tampered = [text for deal in deals for text in tamper(deal)]
    counts.update({"partial histories": len(cuts), "tampered deals": len(tampered)})
    print(*(f"{name}: {number}" for name, number in counts.items()), sep="\n")
    checks = {
        "audit": check_audit(binary, [d.text(d.finishing) for d in deals], "ok"),
        "standings": check_standings(binary, deals),
        "tampered": check_audit(binary, tampered, "wrong"),
        "whole": check_whole(binary, deals),
        "partial": check_partial(binary, cuts),
    }
    failed = False
    for name, check in checks.items():
        faults = sorted(check, key=lambda fault: len(fault[1]))
        print(f"{name}: {len(faults)} faults")
        for reason, text in faults[:5]:
            print(reason, text, sep="\n")
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
