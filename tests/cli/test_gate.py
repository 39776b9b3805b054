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


def test_a_title_that_is_not_screened_is_warned_of(plaudit):
    path = plaudit.write("r.csv", "hotel,Title,review\nA,scam,fine\n")
    assert '"Title" is not screened' in plaudit(*GATE, path).stderr
    assert "warning" not in plaudit(*GATE, path, "--text", "title", "--text", "review").stderr
