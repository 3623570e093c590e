"""Opens the exported tables in the programs that people analyse them with. SHOWDOWN names the binary."""

import json
import os
import subprocess
from pathlib import Path

import polars
import pyarrow.parquet
import pytest
from pyspark.sql import SparkSession

HISTORIES = Path(__file__).parents[2] / "docs/examples/club"
KINDS = {
    "time": "time",
    "amount": "big_blind pot rake stack put_in won cash_out net ev_net luck amount to pot_after",
    "count": "players seat step",
    "share": "equity",
    "truth": "hero showdown beaten vpip pfr three_bet saw_flop is_all_in",
}
# Each kind of column has this type in DuckDB, Polars, pyarrow and Spark.
TYPES = {
    "text": ("VARCHAR", "String", "string", "string"),
    "time": (
        "TIMESTAMP WITH TIME ZONE",
        "Datetime(time_unit='us', time_zone='UTC')",
        "timestamp[us, tz=UTC]",
        "timestamp",
    ),
    "amount": ("DECIMAL(18,4)", "Decimal(precision=18, scale=4)", "decimal128(18, 4)", "decimal(18,4)"),
    "count": ("BIGINT", "Int64", "int64", "bigint"),
    "share": ("DOUBLE", "Float64", "double", "double"),
    "truth": ("BOOLEAN", "Boolean", "bool", "boolean"),
}


def kind_of(column):
    return next((kind for kind, columns in KINDS.items() if column in columns.split()), "text")


def duckdb(query):
    return json.loads(subprocess.run(["duckdb", "-json", "-c", query], check=True, stdout=subprocess.PIPE).stdout)


@pytest.fixture(scope="module")
def spark():
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    session = builder.config("spark.driver.host", "127.0.0.1").getOrCreate()
    yield session
    session.stop()


@pytest.mark.parametrize(("table", "amount"), [("deals", "pot"), ("players", "put_in"), ("actions", "amount")])
def test_types_and_sums(tmp_path, spark, table, amount):
    path = str(tmp_path / "out.parquet")
    subprocess.run([os.environ["SHOWDOWN"], "export", table, "-o", path, HISTORIES], check=True)
    in_polars, in_arrow, in_spark = (
        polars.read_parquet(path),
        pyarrow.parquet.read_table(path),
        spark.read.parquet(path),
    )
    types = zip(
        (column["column_type"] for column in duckdb(f"DESCRIBE FROM '{path}'")),
        map(str, in_polars.dtypes),
        map(str, in_arrow.schema.types),
        (name for _, name in in_spark.dtypes),
        strict=True,
    )
    assert dict(zip(in_arrow.column_names, types, strict=True)) == {c: TYPES[kind_of(c)] for c in in_arrow.column_names}

    total = in_polars[amount].sum()
    assert total > 0
    assert sum(in_arrow[amount].to_pylist()) == sum(row[amount] for row in in_spark.collect()) == total
    assert duckdb(f"SELECT sum({amount})::VARCHAR AS total FROM '{path}'") == [{"total": str(total)}]
