import json
import os
import select
import shlex

import pytest

HEADER = "row,id,verdict,clean_length,length,terms,masked\n"
REVIEWS = 'hotel_id,review,stars\nA,Lovely,5\nB,"A scam, a rip off",1\n,SCAM,2\n'
BAN = ["--ban", 'scam "rip off" off']


def test_shared_cases(plaudit, cases):
    for line in (cases / "screening.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        plaudit.write("banned.txt", "\n".join(case["ban"]))
        flags = ["--ban-list", "banned.txt", "--all", "--format", "jsonl", *case["flags"]]
        row = json.loads(plaudit("screen", *flags, stdin=case["text"] + "\n").stdout)
        assert row["masked"] == case["masked"], case["why"]
        assert row["clean_length"] == case.get("clean_length", row["clean_length"]), case["why"]


def test_held_reviews_and_the_summary(plaudit):
    result = plaudit("screen", plaudit.write("r.csv", REVIEWS), *BAN)
    assert result.stdout == (
        HEADER + '2,B,hold,13,17,scam; rip off; off,"A ****, a *******"\n3,,hold,3,4,scam,****\n'
    )
    assert "held 2 of 3 reviews" in result.stderr
    assert [line.split(None, 1) for line in result.stderr.splitlines()[-3:]] == [
        ["2", "scam"],
        ["1", "off"],
        ["1", "rip off"],
    ]


def test_all_and_keep(plaudit):
    rows = plaudit.rows("screen", plaudit.write("r.csv", REVIEWS), *BAN, "--all", "--keep", "stars")
    assert [(row["verdict"], row["stars"]) for row in rows] == [
        ("pass", "5"),
        ("hold", "1"),
        ("hold", "2"),
    ]
    assert rows[0]["masked"] == "Lovely"


def test_json_has_hits_with_spans_in_code_points(plaudit):
    [row] = json.loads(plaudit("screen", *BAN, "--format", "json", stdin="😀 Rip-Off\n").stdout)
    assert row["id"] is None
    assert row["hits"] == [
        {"term": "rip off", "text": "Rip-Off", "span": [2, 9]},
        {"term": "off", "text": "Off", "span": [6, 9]},
    ]


def test_json_does_not_quote_an_endless_hit(plaudit):
    row = json.loads(plaudit("screen", "--ban", "a*", "--format", "jsonl", stdin="a" * 5000).stdout)
    assert row["hits"] == [{"term": "a*", "text": None, "span": [0, 5000]}]


@pytest.mark.parametrize("flags", ["", "--inside-words", "--disguised"])
def test_text_columns_are_lines_of_one_text(plaudit, flags):
    path = plaudit.write("r.csv", "Positive_Review,Negative_Review\nrip,off scam\n,scam\n")
    rows = plaudit.rows("screen", path, "--ban", 'scam "rip off"', *shlex.split(flags))
    assert [(row["masked"], row["length"]) for row in rows] == [
        ("rip\noff ****", "12"),
        ("****", "4"),
    ]


def test_allow_list(plaudit):
    allowed = plaudit.write("allowed.txt", "Plymouth Hoe\r\n")
    text = "near Plymouth Hoe\nyou hoe\n"
    rows = plaudit.rows("screen", "--ban", "hoe", "--allow-list", allowed, stdin=text)
    assert [row["row"] for row in rows] == ["2"]


def test_fail_on_hit(plaudit):
    assert plaudit("screen", *BAN, "--fail-on-hit", stdin="fine\n").stdout == HEADER
    plaudit("screen", *BAN, "--fail-on-hit", "-o", "held.csv", stdin="a scam\n", status=1)
    assert "a ****" in (plaudit.folder / "held.csv").read_text()


@pytest.mark.parametrize(("last", "status"), [("a scam", 1), ("fine", 0)])
def test_a_gate_keeps_its_status_when_nobody_reads(plaudit, last, status):
    path = plaudit.write("r.csv", "review\n" + "all is well\n" * 300_000 + last + "\n")
    reader, writer = os.pipe()
    os.close(reader)
    plaudit("screen", path, *BAN, "--all", "--fail-on-hit", stdout=writer, status=status)
    os.close(writer)


@pytest.mark.parametrize(
    "lines",
    [
        ["a", "a scam", "", 'He said "no', "{fine}, really"],
        ['{"text": "fine"}', '{"text": "a scam"}', '{"text": ""}'],
    ],
)
def test_each_line_of_a_pipe_is_answered_at_once(plaudit, lines):
    with plaudit.start("screen", *BAN, "--all", "--format", "jsonl", bufsize=0) as process:
        for number, line in enumerate(lines, 1):
            process.stdin.write(line.encode() + b"\n")
            assert select.select([process.stdout], [], [], 30)[0], f"no answer to {line!r}"
            answer = json.loads(process.stdout.readline())
            assert (answer["row"], answer["verdict"] == "hold") == (number, "scam" in line)


def test_unusable_terms(plaudit):
    assert '":D"' in plaudit("screen", "--ban", "scam :D", stdin="fine\n").stderr
    assert "every review would pass" in plaudit.error("screen", "--ban", ":D", stdin="fine\n")
    assert "every review would pass" in plaudit.error("screen", "--ban", "", stdin="fine\n")
    assert "--ban-list" in plaudit.error("screen", stdin="fine\n")
    empty = plaudit.write("empty.txt", "\n")
    assert "empty.txt" in plaudit.error("screen", "--ban-list", empty, stdin="fine\n")


def test_disguised_holds_few_more_real_reviews(plaudit, real_data):
    command = ["screen", real_data / "hotels/chicago.csv.gz", "--text", "review"]
    command += ["--ban-list", real_data / "lexicons/banned-en.txt"]
    everything = plaudit.rows(*command, "--all")
    plain = {row["row"] for row in everything if row["verdict"] == "hold"}
    disguised = {row["row"] for row in plaudit.rows(*command, "--disguised")}
    assert plain <= disguised
    assert len(disguised - plain) <= 5 * len(everything) / 10_000
