import pickle

import plaudit
import pyarrow as pa
import pytest

TEXTS = ["Lovely", "Crap wifi, see example.com", "I will kill you", None]


def test_screen_with_a_policy():
    frame = pa.table({"review": TEXTS, "reasons": [1, 2, 3, 4]})
    table = plaudit.screen(frame, ban_list="profanity", detect="all", keep="reasons", all=True)
    assert table.column_names[-3:] == ["hits", "reasons", "reasons_2"]
    assert table["verdict"].to_pylist() == ["pass", "hold", "reject", "pass"]
    assert table["reasons"].to_pylist() == [1, 2, 3, 4]
    assert table["reasons_2"].to_pylist() == [[], ["swearing", "link"], ["threat"], []]


def test_judge_after_pickling_and_extending():
    screener = plaudit.Screener(ban_list="profanity", detect=["link", "email"])
    screener = pickle.loads(pickle.dumps(screener))
    assert screener.judge(TEXTS[1])[:3] == (
        "hold",
        ["swearing", "link"],
        "**** wifi, see " + "*" * 11,
    )
    assert plaudit.Screener(screener, allow="example.com").judge(TEXTS[1]).verdict == "mask"
    with pytest.raises(plaudit.Error, match="detect="):
        plaudit.Screener(detect="url")


def test_a_released_screener_loads():
    released = b"cplaudit\nScreener\n)\x81((lVscam\na(lI00\nI01\ntb."
    assert pickle.loads(released).judge("a 5c4m").verdict == "hold"


def test_what_was_not_read_does_not_pass(tmp_path):
    path = tmp_path / "r.jsonl"
    path.write_text('{"text": "a", "n": 1}\n{"body": "scam", "n": 2}\n{\n')
    with pytest.warns(plaudit.InputWarning):
        table = plaudit.screen(path, ban="scam", text="text", keep="n", skip_bad=True)
    assert table.select(["row", "verdict", "terms", "hits", "n"]).to_pylist() == [
        {"row": 2, "verdict": "error", "terms": [], "hits": [], "n": "2"},
        {"row": 3, "verdict": "error", "terms": [], "hits": [], "n": ""},
    ]
