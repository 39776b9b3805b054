import pickle

import plaudit
import pyarrow as pa
import pyarrow.parquet as pq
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
    ruling = screener.judge(TEXTS[1])
    assert (ruling.verdict, ruling.reasons) == ("hold", ["swearing", "link"])
    assert ruling.masked == "**** wifi, see " + "*" * 11
    assert plaudit.Screener(screener, allow="example.com").judge(TEXTS[1]).verdict == "mask"
    with pytest.raises(plaudit.Error, match="detect="):
        plaudit.Screener(detect="url")


@pytest.mark.parametrize("as_file", [False, True])
def test_every_published_column_is_screened(tmp_path, as_file):
    table = pa.table(
        {
            "title": pa.array(["scam", None, "a", None, None]).dictionary_encode(),
            "review": ["fine"] * 5,
            "comments": [1, 2, 3, 4, 5],
            "reply": [None, {"text": "scam", "by": "a"}, {"text": "b", "by": "scam"}, None, None],
            "answers": [[], None, [{"body": "c"}], [{"body": None}, {"body": "scam"}], []],
            "cons": [None, [], None, None, ["d", "scam"]],
        }
    )
    pq.write_table(table, tmp_path / "r.parquet")
    result = plaudit.screen(tmp_path / "r.parquet" if as_file else table, ban="scam", all=True)
    others = ["****", "****", "a\nb\nc", "****", "d\n****"]
    assert result["masked"].to_pylist() == [f"fine\n{other}" for other in others]


def test_what_was_not_read_does_not_pass(tmp_path):
    path = tmp_path / "r.jsonl"
    path.write_text('{"text": "a", "n": 1}\n{"body": "scam", "n": 2}\n{\n')
    with pytest.warns(plaudit.InputWarning):
        table = plaudit.screen(path, ban="scam", text="text", keep="n", skip_bad=True)
    assert table.select(["row", "verdict", "terms", "hits", "n"]).to_pylist() == [
        {"row": 2, "verdict": "error", "terms": [], "hits": [], "n": "2"},
        {"row": 3, "verdict": "error", "terms": [], "hits": [], "n": ""},
    ]
