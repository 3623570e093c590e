"""Runs the driver on the cluster of .ci/spark, with .ci/kafka and .ci/minio. SHOWDOWN names the binary."""

import contextlib
import json
import os
import random
import re
import signal
import subprocess
import time
import uuid
from pathlib import Path

import pytest

DRIVER = Path(__file__).with_name("showdown_spark.py")
SHOWDOWN = os.environ["SHOWDOWN"]
RECORDS = 100_000


def showdown(*arguments):
    return subprocess.run([SHOWDOWN, *arguments], check=True, stdout=subprocess.PIPE).stdout


def submit(folder, *arguments, binary=SHOWDOWN, spark=()):
    spark = [*os.environ["TEST_SPARK_OPTIONS"].split(), *spark]
    command = ["spark-submit", *spark, DRIVER, "--binary", binary, "--parts", "4"]
    with (folder / "log").open("w") as log:
        return subprocess.Popen([*command, "-o", "out", *arguments], cwd=folder, stdout=log, stderr=log)


def check_exit(job, folder, code):
    assert job.wait(timeout=300) == code, (folder / "log").read_text()[-4000:]


def parts_of(job, folder, code=0):
    check_exit(job, folder, code)
    parts = [f"part-{number:05}" for number in range(4)]
    assert sorted(os.listdir(folder / "out")) == ["_SUCCESS", "_SUMMARY.json", *parts]
    return [(folder / "out" / part).read_bytes() for part in parts]


def records(shape):
    """Return a file's name, its lines, and the flags to rank it with."""
    lines = showdown("generate", "-n", str(RECORDS)).decode().splitlines()[1:]
    if shape == "random":
        return "in.txt", lines, ["--format", "csv"]
    if shape == "all-equal":  # most of them even in name
        names = [line.split()[0] if number % 3 == 0 else "amy" for number, line in enumerate(lines)]
        return "in.txt", [f"{name} AAA109" for name in names], ["--columns", "place,name", "--ties", "ordinal"]
    deals = random.Random(1).choices([*range(2000), 7], weights=[1] * 2000 + [2000], k=RECORDS)  # one spans parts
    pairs = zip(deals, map(str.split, lines), strict=True)
    objects = [json.dumps({"deal": deal, "name": name, "hand": hand}) for deal, (name, hand) in pairs]
    return "in.jsonl", objects, ["--group-by", "deal", "--ties", "dense", "--top", "40000", "--with-ties"]


@pytest.mark.parametrize("source", ["file", "kafka"])
@pytest.mark.parametrize("shape", ["random", "all-equal", "grouped"])
def test_parts_join_to_one_machines_ranking(tmp_path, shape, source):
    name, lines, flags = records(shape)
    (tmp_path / name).write_text("\n".join(lines) + "\n")
    want = showdown("rank", *flags, tmp_path / name)
    if source == "kafka":
        broker, topic = os.environ["TEST_KAFKA"], f"spark-{uuid.uuid4()}"
        showdown("generate", "-n", "0", "--create-topic", "--partitions", "3", "-o", f"kafka://{broker}/{topic}")
        subprocess.run(["kcat", "-P", "-b", broker, "-t", topic, "-l", tmp_path / name], check=True)
        name = f"kafka://{broker}/{topic}"

    parts = parts_of(submit(tmp_path, *flags, name), tmp_path)
    assert b"".join(parts) == want
    assert max(map(len, parts)) <= 2 * len(want) / len(parts)
    summary = json.loads((tmp_path / "out/_SUMMARY.json").read_text())
    assert (summary["read"], summary["written"]) == (RECORDS, want.count(b"\n") - 1)


def test_bad_record_fails_with_our_message_or_is_skipped(tmp_path):
    _, lines, _ = records("random")
    lines[70_000], lines[90_000] = "amy AAKK", "worse"
    (tmp_path / "in.txt").write_text("\n".join(lines))
    assert submit(tmp_path, "in.txt").wait(timeout=300) == 4
    assert "in.txt:70001: a suitless hand has 5 cards, not 4" in (tmp_path / "log").read_text()
    assert not (tmp_path / "out").exists()

    flags = ["--best-per-player", "--distinct", "name,hand", "--format", "csv", "in.txt"]
    one = subprocess.run([SHOWDOWN, "rank", "--rejects", "want", *flags], cwd=tmp_path, stdout=subprocess.PIPE)
    parts = parts_of(submit(tmp_path, "--rejects", "got", "--summary", "summary", *flags), tmp_path, code=3)
    assert b"".join(parts) == one.stdout
    assert (tmp_path / "got").read_text() == (tmp_path / "want").read_text()
    assert json.loads((tmp_path / "summary").read_text())["rejected"] == 2


def test_object_store_in_and_out_with_half_a_core(tmp_path):
    folder = f"s3://{os.environ['TEST_S3_BUCKET']}/{uuid.uuid4()}"
    showdown("generate", "-n", str(RECORDS), "-o", f"{folder}/in a+b.txt")
    job = submit(
        tmp_path,
        "--format",
        "parquet",
        "-o",
        f"{folder}/out",
        f"{folder}/in a+b.txt",
        spark=["-c", "spark.task.cpus=0.5"],
    )
    check_exit(job, tmp_path, 0)
    got = showdown("rank", "--columns", "input.place,name,hand", f"{folder}/out/part-*.parquet")
    assert (
        got.splitlines()[1:]
        == showdown("rank", "--columns", "place,name,hand", f"{folder}/in a+b.txt").splitlines()[1:]
    )


@pytest.mark.parametrize(("command", "flag", "code"), [("audit", "--all", 5), ("standings", "--by=deals", 0)])
def test_reports_on_deals(tmp_path, command, flag, code):
    history = (DRIVER.parents[2] / "docs/examples/club/north.txt").read_text()
    copies = (re.sub(r"Hand #(\d+)", rf"Hand #\g<1>{number % 90}", history) for number in range(100))
    (tmp_path / "in.txt").write_text("\n\n".join(copies))
    flags = [flag, "--format", "csv", "in.txt"]
    one = subprocess.run([SHOWDOWN, command, *flags], cwd=tmp_path, stdout=subprocess.PIPE)
    assert b"".join(parts_of(submit(tmp_path, "--command", command, *flags), tmp_path, code)) == one.stdout


def test_standings_without_luck(tmp_path):
    flags = ["--by", "luck_sigma", "--columns", "name,ev_net,luck,luck_sigma", "--format", "csv"]
    flags.append(str(DRIVER.parents[2] / "docs/examples/all-ins.phhs"))
    rows = b"".join(parts_of(submit(tmp_path, "--command", "standings", *flags), tmp_path, 0))
    assert rows == showdown("standings", *flags)
    assert b"Bo,-407.7785,657.7785,3.0245" in rows


@pytest.mark.parametrize("command", ["results", "league"])
def test_tournaments(tmp_path, command):
    flags = ["--format", "csv", *(str(DRIVER.parents[2] / "docs/examples" / name) for name in ("nights", "season.csv"))]
    rows = b"".join(parts_of(submit(tmp_path, "--command", command, *flags), tmp_path, 0))
    assert rows == showdown(command, *flags)
    assert b"Eli" in rows


def test_export(tmp_path):
    flags = ["--format", "csv", str(DRIVER.parents[2] / "docs/examples/home-game.phhs")]
    rows = b"".join(parts_of(submit(tmp_path, "--command", "export", "actions", *flags), tmp_path, 0))
    assert rows == showdown("export", "actions", *flags)


def test_flag_is_refused_by_name(tmp_path):
    assert submit(tmp_path, "--checkpoint", "saved", "in.txt").wait(timeout=300) == 64
    assert "--checkpoint does not work on a cluster" in (tmp_path / "log").read_text()


def family(pid):
    """Return a process and all below it."""
    table = subprocess.run(["ps", "-eo", "pid=,ppid="], check=True, stdout=subprocess.PIPE, text=True).stdout
    pairs = [tuple(map(int, line.split())) for line in table.splitlines()]
    members = [pid]
    for member in members:
        members.extend(child for child, parent in pairs if parent == member)
    return members


def test_killed_worker_costs_only_retries(tmp_path):
    """This leaves the cluster with one worker, so it comes last."""
    name, lines, flags = records("random")
    (tmp_path / name).write_text("\n".join(lines))
    # The first task to write a part stalls after it has, and before Spark knows.
    stalling = tmp_path / "stalling"
    stalling.write_text(f"""#!/bin/sh
if [ "$2" = reduce ] && mkdir first 2>/dev/null; then
    "{SHOWDOWN}" "$@" >/dev/null; echo $$ >first/draft; mv first/draft first/pid; exec sleep 300
fi
exec "{SHOWDOWN}" "$@"
""")
    stalling.chmod(0o755)
    job = submit(tmp_path, *flags, name, binary=stalling)
    while not (tmp_path / "first/pid").exists():
        assert job.poll() is None, (tmp_path / "log").read_text()[-4000:]
        time.sleep(0.1)
    stalled = int((tmp_path / "first/pid").read_text())
    workers = [family(int(pid)) for pid in os.environ["TEST_SPARK_WORKERS"].split()]
    for pid in next(worker for worker in workers if stalled in worker):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)

    assert b"".join(parts_of(job, tmp_path)) == showdown("rank", *flags, tmp_path / name)
    # Spark writes the second attempt at task N as N.1.
    assert re.search(r"task \d+\.1 in stage", (tmp_path / "log").read_text())
