"""Scores the hands of a data frame. Parquet keeps the order of the rows and the types of the columns."""

import subprocess
import tempfile
from pathlib import Path

import polars as pl


def score(frame: pl.DataFrame) -> pl.DataFrame:
    """Return the frame with two more columns, category and class."""
    with tempfile.TemporaryDirectory() as folder:
        hands, scored = Path(folder, "hands.parquet"), Path(folder, "scored.parquet")
        frame.write_parquet(hands)
        subprocess.run(["showdown", "score", "--rules", "holdem", "-o", scored, hands], check=True)
        return pl.read_parquet(scored)


if __name__ == "__main__":
    frame = pl.DataFrame({"trial": [1, 2, 3], "hand": ["7c2d", "AhKh", "QsQd"], "board": "QhJhTh3c3d"})
    for row in score(frame).iter_rows():
        print(row)
