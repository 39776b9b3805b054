"""`screen` never passes a review that it has not read."""

import json
import select

import pytest

GATE = ["screen", "--ban", "scam", "--format", "jsonl"]
LINES = {
    b'{"text": "fine"}': "pass",
    b'{"body": "a scam"}': "error",
    b'{"text": null}': "pass",
    b'{"text": "a scam': "error",
    b'{"text": ""}': "pass",
    b'{"text": ["a scam"]}': "error",
    b'{"text": "\xff scam"}': "error",
    b"a scam": "error",
    b"[]": "error",
    b'{"text": "' + b"a" * 3000 + b'"}': "error",
    b'{"text": "a scam"}': "hold",
}
READING = ["--text", "text", "--skip-bad", "--max-record-size", "2000"]


def verdicts(result):
    return [(row["row"], row["verdict"]) for row in map(json.loads, result.stdout.splitlines())]


def ask(process, line):
    process.stdin.write(line + b"\n")
    assert select.select([process.stdout], [], [], 30)[0], f"no answer to {line!r}"
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize("chunk", ["7", "100", "262144"])
def test_each_line_of_a_file_gets_one_answer(plaudit, chunk):
    path = plaudit.write("r.jsonl", b"\n".join([*LINES] * 3))
    expected = list(enumerate([*LINES.values()] * 3, 1))
    env = {"PLAUDIT_CHUNK_BYTES": chunk}
    assert verdicts(plaudit(*GATE, path, *READING, "--all", env=env)) == expected
    stopped = plaudit(*GATE, path, *READING, "--fail-on-hit", env=env, status=1)
    assert verdicts(stopped) == [row for row in expected if row[1] != "pass"]
    assert "could not read 21" in stopped.stderr


@pytest.mark.parametrize("first", [*LINES, b"", b"{"], ids=lambda line: repr(line[:20]))
def test_a_waiting_client_is_answered_whatever_comes_first(plaudit, first):
    flags = [*GATE, *READING, "--all", "--input-format", "jsonl"]
    with plaudit.start(*flags, bufsize=0) as process:
        for number, line in enumerate([first, *LINES, b"", b'{"text": "a scam"}'], 1):
            answer = ask(process, line)
            assert (answer["row"], answer["verdict"]) == (number, LINES.get(line, "error"))


def test_a_missing_field_fails_the_gate(plaudit):
    flags = [*GATE, "--text", "text", "--fail-on-hit"]
    result = plaudit(*flags, "--all", stdin='{"body": "a scam"}\n', status=1)
    assert json.loads(result.stdout) == {
        **{"row": 1, "id": None, "verdict": "error", "clean_length": 0, "length": 0},
        **{"terms": "", "masked": "", "hits": []},
    }
    assert "body" in plaudit.error(*flags, stdin='{"body": "a scam"}\n')


@pytest.mark.parametrize(
    "unread",
    [
        '{"id": 2, "text": "a"}',
        '{"reviews": {"text": "a"}}',
        '{"items": [{"text": "a"}]}',
        '{"reviews": ["a"]}',
    ],
)
@pytest.mark.parametrize("form", ["{}\n{}\n{}\n", "[{},{},{}]"])
def test_what_a_wrapper_would_hide(plaudit, form, unread):
    text = form.format('{"reviews": [{"text": "a"}]}', unread, '{"reviews": []}')
    result = plaudit(*GATE, plaudit.write("r.json", text), "--all", "--fail-on-hit", status=1)
    assert verdicts(result) == [(1, "pass"), (2, "error")]


@pytest.mark.parametrize(
    "dialogue",
    [
        {'{"replies": [{"text": "a"}]}': "pass", '{"text": "a"}': "error"},
        {"": "pass", '{"text": "a\\nscam"}': "error"},
        {'{"Positive_Review": "a"}': "pass", '{"Negative_Review": "scam"}': "hold"},
    ],
)
def test_a_guess_from_the_first_line_passes_nothing_later(plaudit, dialogue):
    with plaudit.start(*GATE, "--all", "--skip-bad", bufsize=0) as process:
        for line, verdict in dialogue.items():
            assert ask(process, line.encode())["verdict"] == verdict


def test_a_title_is_not_the_review(plaudit):
    lines = '{"title": "a", "text": "b"}\n{"text": "b"}\n{"title": "a", "body": "scam"}\n'
    result = plaudit(*GATE, "--text", "title", "--text", "text", stdin=lines)
    assert verdicts(result) == [(3, "error")]


def test_a_bad_row_that_stops_the_run_is_answered(plaudit):
    result = plaudit(*GATE, "--all", stdin='{"text": "a"}\n{\n{"text": "b"}\n', status=2)
    assert verdicts(result) == [(1, "pass"), (2, "error")]


def test_rows_of_a_table(plaudit):
    path = plaudit.write("r.csv", "hotel,stars,review\nA,5,\nB,1\nC,1,a,scam\nD,2,scam\n")
    flags = [*GATE, path, "--skip-bad", "--keep", "stars"]
    assert verdicts(plaudit(*flags)) == [(2, "error"), (3, "error"), (4, "hold")]
    assert verdicts(plaudit(*flags, "--where", "stars=5")) == [(2, "error"), (3, "error")]


def test_what_the_named_texts_leave_out_is_warned_of(plaudit):
    path = plaudit.write("r.csv", "hotel,Title,review\nA,scam,fine\n")
    assert '"Title" is not screened' in plaudit(*GATE, path, "--text", "review").stderr
    assert "warning" not in plaudit(*GATE, path, "--text", "title", "--text", "review").stderr


PUBLISHED = [
    *["title", "Review Title", "REVIEWTITLE", "reviews.title", "headline", "summary", "subject"],
    *["pros", "Cons", "liked", "disliked", "Negative_Review", "body", "content", "comments"],
    *["text", "feedback", "description", "reply", "replyContent", "owner_response", "answer"],
    *["responseFromOwnerText", "title_en", "text_translated", "comment2", "Titel", "Commentaire"],
]
UNPUBLISHED = ["product_title", "reviewer_email", "review_url", "num_comments", "context"]


@pytest.mark.parametrize("name", PUBLISHED + UNPUBLISHED)
def test_every_published_field_is_screened(plaudit, name):
    rows = [{name: "a scam", "review": "fine"}, {name: "", "review": "fine"}]
    table = plaudit.write("r.csv", f"{name},review\na scam,fine\n,fine\n")
    lines = plaudit.write("r.jsonl", "\n".join(map(json.dumps, rows)))
    for path in (table, lines):
        first, second = map(json.loads, plaudit(*GATE, path, "--all").stdout.splitlines())
        assert first["verdict"] == ("hold" if name in PUBLISHED else "pass")
        assert (second["verdict"], second["masked"]) == ("pass", "fine")


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ('{"title": "a scam", "text": "fine"}', "fine\na ****"),
        ('{"text": null, "body": "a sc\\u0061m"}', "a ****"),
        ('{"cons": "scam", "pros": "none"}', "****\nnone"),
        ('{"text": "scam", "text": "fine"}', "fine\n****"),
        ('{"text": "a", "replies": [{"by": "b", "text": "c"}, "scam" ]}', "a\nc\n****"),
        ('{"text": "a", "details": {"cons": ["b", ["scam"]]}, "comments": 3}', "a\nb\n****"),
        ('{"text": "a", "title": {"en": "scam"}, "product": {"title": "b"}}', "a\n****"),
    ],
)
def test_a_field_that_first_appears_late(plaudit, line, masked):
    early = '{"text": "fine"}'
    path = plaudit.write("r.jsonl", f"{early}\n" * 20_000 + line)
    answers = [json.loads(plaudit(*GATE, path).stdout)]
    with plaudit.start(*GATE, "--all", bufsize=0) as process:
        ask(process, early.encode())
        answers.append(ask(process, line.encode()))
    for answer in answers:
        begin, end = answer["hits"][0]["span"]
        assert (answer["verdict"], answer["masked"], masked[begin:end]) == ("hold", masked, "****")


def test_a_row_may_end_before_its_reply(plaudit):
    path = plaudit.write("r.csv", "hotel,review,reply\nA,fine\nB\nC,fine,scam\n")
    assert verdicts(plaudit(*GATE, path)) == [(2, "error"), (3, "hold")]


def test_an_index_is_screened_for_all_that_it_keeps(plaudit, tmp_path):
    path = plaudit.write(
        "r.csv", "hotel,title,review,reply,city\nA,scam,fine,,scam\nB,,fine,,scam\n"
    )
    index = tmp_path / "index"
    plaudit("index", "build", path, "-o", index, "--keep", "title", "--keep", "city")
    result = plaudit(*GATE, index, "--all", "--keep", "title")
    assert result.stdout == plaudit(*GATE, path, "--all", "--keep", "title").stdout
    assert verdicts(result) == [(1, "hold"), (2, "pass")]
    assert '"reply" is not screened' in result.stderr
