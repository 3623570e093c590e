package engine

import (
	"fmt"
	"strconv"
	"strings"
)

func (r Rank) word() string {
	return [...]string{"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"}[r-2]
}

func (r Rank) plural() string {
	if r == 6 {
		return "sixes"
	}
	return r.word() + "s"
}

func (c category) words() string { return strings.ReplaceAll(categoryNames[c], "-", " ") }

func joinRankWords(ranks []Rank) string {
	words := make([]string, len(ranks))
	for i, rank := range ranks {
		words[i] = rank.word()
	}
	return strings.Join(words, "-")
}

// Describe puts a class into words, such as "Two pair, eights and sevens, five
// kicker". Different classes have different descriptions. It returns "" for a
// class that the rules do not have, such as 0.
func (r *Rules) Describe(class Class) string {
	if !r.has(class) {
		return ""
	}
	v := r.loadTables().verdicts[class-1]
	name := v.category.words()
	name = strings.ToUpper(name[:1]) + name[1:]
	ranks := v.ranks
	switch {
	case v.category == royalStraight || v.category == noLow:
		return name
	case v.category == straightFlush && ranks[0] == Ace:
		return "Royal flush"
	case v.category == straight || v.category == straightFlush:
		return fmt.Sprintf("%s, %s high", name, ranks[0].word())
	case v.category == fourOfAKind:
		return fmt.Sprintf("%s, %s, %s kicker", name, ranks[0].plural(), ranks[4].word())
	case v.category == fullHouse:
		return fmt.Sprintf("%s, %s full of %s", name, ranks[0].plural(), ranks[3].plural())
	case v.category == twoPair:
		return fmt.Sprintf("%s, %s and %s, %s kicker", name, ranks[0].plural(), ranks[2].plural(), ranks[4].word())
	case v.category == highCard && r.suitless:
		return fmt.Sprintf("%s, sum %d", name, v.values[0])
	case r.suitless:
		return fmt.Sprintf("%s, %s, kickers sum to %d", name, ranks[0].plural(), v.values[1])
	case v.category == threeOfAKind:
		return fmt.Sprintf("%s, %s, %s kickers", name, ranks[0].plural(), joinRankWords(ranks[3:]))
	case v.category == pair:
		return fmt.Sprintf("%s, %s, %s kickers", name, ranks[0].plural(), joinRankWords(ranks[2:]))
	}
	return name + ", " + joinRankWords(v.playing())
}

// valueNames gives, by category, what each of a verdict's values stands for.
var valueNames = map[category][5]string{
	straight:      {"top card"},
	straightFlush: {"top card"},
	fourOfAKind:   {0: "four", 4: "kicker"},
	fullHouse:     {0: "three", 3: "pair"},
	threeOfAKind:  {0: "three", 3: "first kicker", 4: "second kicker"},
	twoPair:       {0: "high pair", 2: "low pair", 4: "kicker"},
	pair:          {0: "pair", 2: "first kicker", 3: "second kicker", 4: "third kicker"},
}

// Decider says why the better of two classes wins, such as "nine beats five as
// the kicker". It returns "" if they tie, or if the rules lack either.
func (r *Rules) Decider(a, b Class) string {
	if !r.has(a) || !r.has(b) {
		return ""
	}
	winner, loser := r.loadTables().verdicts[min(a, b)-1], r.loadTables().verdicts[max(a, b)-1]
	if winner.category != loser.category {
		return winner.category.words() + " beats " + loser.category.words()
	}
	for i, value := range winner.values {
		if value == loser.values[i] {
			continue
		}
		names, matched := valueNames[winner.category]
		if !matched {
			names = [5]string{"top card", "second card", "third card", "fourth card", "fifth card"}
		}
		what, wins, loses := names[i], winner.ranks[i].word(), loser.ranks[i].word()
		if r.suitless && (!matched || what == "") {
			what, wins, loses = "sum", strconv.Itoa(value), strconv.Itoa(loser.values[i])
		}
		return fmt.Sprintf("%s beats %s as the %s", wins, loses, what)
	}
	return ""
}
