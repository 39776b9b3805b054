import gzip
import json
import struct

import pytest

TOP_HOTELS = "pool café\nnoisy\n3\n7\n3\n9\n3\nPool\nCafé, pool\nnoisy\n2\n"


def test_reference_cases(plaudit, cases):
    for line in (cases / "classic.jsonl").read_text().splitlines():
        case = json.loads(line)
        command = ["classic", case["problem"], *case["flags"]]
        assert plaudit(*command, stdin=case["stdin"]).stdout == case["stdout"], case["why"]
        assert plaudit(*command, plaudit.write("in.txt", case["stdin"])).stdout == case["stdout"]


@pytest.mark.parametrize(
    "content",
    [
        TOP_HOTELS.encode("utf-8-sig"),
        TOP_HOTELS.replace("\n", "\r\n").encode("utf-16"),
        TOP_HOTELS.replace("\n", "\r").encode(),
        TOP_HOTELS.replace("\n", " \n").encode() + b"\n\n",
        TOP_HOTELS.replace("7\n3\n9", "7 3\t9").replace("pool café", "pool, café.").encode(),
        gzip.compress(TOP_HOTELS.encode(), mtime=0),
    ],
    ids=["bom", "utf-16", "cr", "spaces", "ids on one line", "gzip"],
)
def test_input_as_people_save_it(plaudit, content):
    assert plaudit("classic", "top-hotels", stdin=content).stdout == b"3\n7\n"


@pytest.mark.parametrize(
    ("words", "length"),
    [("2\nb c\nde\n", 3), ("2\nb ef\n", 4), ("1\nb c\n", 5), ("2\n\n b \n\nef", 4), ("0", 7)],
)
def test_banned_words_one_a_line_or_all_on_one(plaudit, words, length):
    assert plaudit("classic", "review-score", stdin="ab cdef\n" + words).stdout == f"{length}\n"


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("classic top-hotels", "", ":1: expected the positive keywords, but the input ends"),
        ("classic top-hotels", "a\n2\n", ":3: expected M"),
        ("classic top-hotels", "a\nb\n-1\n", ":3: M (the number of ids) must be from 0"),
        ("classic top-hotels", "a\nb\n2\n1 x\n", ":4: expected one of the 2 hotel ids, a whole"),
        ("classic top-hotels", "a\nb\n2\n1 2 3\n", ":4: expected the line to end after the 2"),
        ("classic top-hotels", "a\nb\n2\n1\n2\nok\n", ":6: expected N"),
        ("classic top-hotels", "a\nb\n2\n1 2\n3\n", ":5: N (the number of reviews) is 3, but M"),
        ("classic top-hotels", "a\nb\n2\n1 2\n2\nok\n", ":7: expected review 2 of 2, but"),
        ("classic top-hotels", "a\nb\n1\n1\n1\nok\nmore\n1\n", ":7: expected K (after 1 reviews)"),
        ("classic top-hotels", "a\nb\n1\n1\n1\nok\n1\n1\n", ":8: expected the input to end"),
        ("classic top-hotels", "a\nb\n1000000000\n1\n", ":5: expected one of the 1000000000"),
        ("classic sort-hotels", "a\n1\n5 ok\n", ":3: expected the line to end after a hotel id"),
        ("classic sort-hotels", "a\n1\n5\nok\n6\nok\n", ":5: expected the input to end"),
        ("classic sort-hotels", "a\n1\n5\ncaf\xe9\n", ":4: the text is not UTF-8"),
        ("classic review-score", "abc\n3\na\nb\n", ":5: expected banned word 3 of 3"),
        ("classic review-score", "abc\n1\na\nb\n", ":4: expected the input to end"),
        ("classic review-score", "abc\n2\na b c\n", "more than 2 banned words"),
        ("delta encode", "1\n2147483648\n", ":2: a value must be from -2147483648 to 2147483647"),
        ("delta encode", "1,2", ':1: expected a value, a whole number, but found "1,2"'),
        ("delta encode", "0" * 50 + "1", ":1: a value must be"),
        ("delta decode", "1\n200", ":2: the difference 200 needs the escape token"),
        ("delta decode", "1 -128", ":1: the input ends after the escape token"),
        ("delta decode", "2147483647\n\n1", ":3: the token 1 gives a value that does not fit"),
        ("delta decode --binary", "abcd\x01\x80a", "ends inside the value at byte 5"),
    ],
)
def test_errors_name_the_line(plaudit, command, stdin, message):
    assert message in plaudit.error(*command.split(), stdin=stdin.encode("latin-1"))


def test_a_keyword_that_cannot_match_is_reported(plaudit):
    result = plaudit("classic", "sort-hotels", stdin=":D\n2\n2\nd\n1\nfine\n")
    assert result.stdout == "1 2\n"
    assert ':1: skipped ":D"' in result.stderr


@pytest.mark.parametrize("first", [5, 0x00088B1F, 0x0041FEFF], ids=["plain", "gzip", "utf-16"])
def test_binary_delta_whatever_its_first_bytes_look_like(plaudit, first):
    text = f"{first} {first - 127} {first + 1}\n".encode()
    encoded = plaudit("delta", "encode", "--binary", stdin=text).stdout
    assert encoded == struct.pack("<ibBi", first, -127, 0x80, 128)
    assert plaudit("delta", "decode", "--binary", stdin=encoded).stdout == text


def test_many_ids_go_to_a_temporary_file_that_is_never_seen(plaudit, tmp_path):
    count = 300_000
    ids = " ".join(str(10**17 + at % 1000) for at in range(count))
    stdin = f"pool\n\n{count}\n{ids}\n{count}\n" + "\n" * (count - 1) + "pool\n1\n"
    result = plaudit("classic", "top-hotels", stdin=stdin, env={"TMPDIR": str(tmp_path)})
    assert result.stdout == f"{10**17 + 999}\n"
    assert not list(tmp_path.iterdir())
    missing = {"TMPDIR": str(tmp_path / "missing")}
    assert "set TMPDIR" in plaudit.error("classic", "top-hotels", stdin=stdin, env=missing)
