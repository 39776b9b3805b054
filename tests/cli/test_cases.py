"""Small made-up inputs with their right results, from tests/cases/reports.jsonl."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases/reports.jsonl"


@pytest.mark.parametrize(
    "case", [*map(json.loads, CASES.read_text().splitlines())], ids=lambda case: case["why"]
)
def test_case(plaudit, case):
    for name, content in case["files"].items():
        plaudit.write(name, content)
    expect = case["expect"]
    if "error" in expect:
        assert re.search(expect["error"], plaudit.error(*case["command"]))
        return
    result = plaudit(*case["command"], status=expect.get("status", 0))
    assert re.search(expect.get("stdout", ""), result.stdout)
    assert re.search(expect.get("says", ""), result.stderr)
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    if "totals" in expect:
        assert {row["id"]: float(row["total"]) for row in rows} == expect["totals"]
    for key, name in (("sides", "side"), ("verdicts", "verdict")):
        if key in expect:
            assert [row[name] for row in rows] == expect[key]
