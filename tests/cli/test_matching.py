"""The matching cases, through the real command."""

import csv
import json
from decimal import Decimal
from pathlib import Path

import pytest

CASES_FILE = Path(__file__).resolve().parents[1] / "cases/matching.jsonl"
CASES = [
    json.loads(line, parse_float=Decimal) for line in CASES_FILE.read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("kernel", ["", "plain"], ids=["fastest", "plain"])
@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_case(plaudit, tmp_path, case, kernel):
    lexicon = plaudit.write(
        "terms.txt", "".join(f"{term}\t{weight}\n" for term, weight in case["terms"].items())
    )
    with (tmp_path / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["hotel_id", "review"], [1, case["text"]]])
    flags = ["--negation"] if case.get("negation") else []
    [row] = plaudit.rows(
        "rank", "reviews.csv", "--lexicon", lexicon, *flags, env={"PLAUDIT_KERNEL": kernel}
    )
    assert row["total"] == str(case["total"])
