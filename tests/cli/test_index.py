"""plaudit index: building, adding and removing, and the stored formats."""

import gzip
import resource
import shutil
import time
from pathlib import Path

import pytest

TERMS = ["--positive", 'quiet clean* "sea view"', "--negative", "noisy dirty", "--negation"]
TODAY = '{"hotel_id": 9, "review": "Not quiet. A sea view!"}\n{"hotel_id": "x", "review": null}\n'


@pytest.fixture
def reviews(plaudit, examples):
    """The example reviews, which are indexed in the folder `index`."""
    plaudit("index", "build", examples / "reviews.csv", "-o", "index")
    return examples / "reviews.csv"


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--by", "fair", "--prior", "2", "--top", "3"],
        ["--by", "rate", "--min-reviews", "2", "--format", "json"],
        ["--by", "mean", "--category", "room", "--format", "table"],
    ],
)
def test_rank_prints_what_a_scan_prints(plaudit, reviews, examples, options):
    plaudit("index", "add", "index", stdin=TODAY)
    today = plaudit.write("today.jsonl", TODAY)
    args = [*TERMS, "--lexicon", examples / "words.csv", *options]
    assert plaudit("rank", "index", *args).stdout == plaudit("rank", reviews, today, *args).stdout


def test_each_text_column_ends_a_clause(plaudit):
    plaudit.write("two.csv", "id,a,b\n1,the sea,view\n2,not,quiet\n3,sea view,\n")
    plaudit("index", "build", "two.csv", "--text", "a", "--text", "b", "-o", "index")
    totals = {row["id"]: row["total"] for row in plaudit.rows("rank", "index", *TERMS)}
    assert totals == {"1": "0", "2": "3", "3": "3"}


def test_check_says_what_the_index_holds(plaudit):
    plaudit("index", "build", plaudit.write("a.csv", "id,review\n1,so good\n1,\n").name, "-o", "i")
    plaudit("index", "add", "i", plaudit.write("today.jsonl", TODAY).name)
    (summary,) = plaudit.rows("index", "check", "i")
    assert summary == {
        "entities": "3",
        "reviews": "4",
        "words": "7",
        "inputs": "2",
        "segments": str(len(files_of(plaudit.folder / "i")) - 1),
        "bytes": str(sum(map(len, files_of(plaudit.folder / "i").values()))),
        "format_version": "3",
        "word_rules_version": "2",
    }
    inputs = plaudit("index", "check", "i", "--inputs").stdout
    assert inputs == "input,reviews\na.csv,2\ntoday.jsonl,2\n"


def test_the_same_file_is_noticed_under_another_name(plaudit, reviews):
    before = files_of(plaudit.folder / "index")
    plaudit.write("copy.csv.gz", gzip.compress(reviews.read_bytes()))
    plaudit.write("today.jsonl", TODAY)
    assert "--allow-repeats" in plaudit.error("index", "add", "index", "today.jsonl", "copy.csv.gz")
    assert files_of(plaudit.folder / "index") == before
    plaudit("index", "add", "index", "copy.csv.gz", "--allow-repeats")
    assert plaudit.rows("rank", "index", *TERMS) == plaudit.rows("rank", reviews, reviews, *TERMS)


def test_a_bad_row_or_a_failed_write_changes_nothing(plaudit, reviews):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    before = files_of(plaudit.folder / "index")
    assert "line 3" in plaudit.error("index", "add", "index", stdin="id,review\n1,a\n2,b,c\n")
    message = plaudit.error("index", "add", "index", stdin=TODAY, preexec_fn=limit_file_size)
    assert "cannot write" in message
    assert files_of(plaudit.folder / "index") == before


def test_a_writer_blocks_writers_but_not_readers_and_may_be_killed(plaudit, reviews):
    before = plaudit.rows("rank", "index", *TERMS)
    leftover = plaudit.write("index/plaudit-segment-000099", "from a crash")
    with plaudit.start("index", "add", "index") as writer:
        while leftover.exists() and writer.poll() is None:  # It is removed under the lock.
            time.sleep(0.01)
        assert "another writer" in plaudit.error("index", "add", "index", stdin=TODAY)
        assert plaudit.rows("rank", "index", *TERMS) == before
        writer.kill()
    plaudit("index", "add", "index", stdin=TODAY)


def test_damage_is_an_error(plaudit, reviews):
    (segment,) = (plaudit.folder / "index").glob("plaudit-segment-*")
    segment.write_bytes(b"\xff" + segment.read_bytes()[1:])
    assert "damaged" in plaudit.error("index", "check", "index")
    assert "damaged" in plaudit.error("rank", "index", *TERMS)
    (plaudit.folder / "index/plaudit-manifest").unlink()
    assert "plaudit-manifest" in plaudit.error("rank", "index", *TERMS)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("index add index index", "already has just these reviews"),
        ("index remove index", "say which reviews to remove"),
        ("index remove index --where city=York", 'there is no column "city"'),
        ("index remove new --where id=1", "new is not an index"),
        ("index build a.csv -o new --key review_id", 'there is no column "review_id"'),
        ("rank index --words a --since 2020", "keeps no dates"),
        ("rank index --words a --text title", "--text says how to read review files"),
        ("rank index --words a --skip-bad", "--skip-bad says how to read review files"),
        ("rank a.csv index --words a", "must be the only input"),
        ("index build a.csv", "-o reviews.plaudit"),
        ("index build a.csv -o .", "is not an index"),
        ("index build a.csv -o a.csv", "Not a directory"),
        ("index build a.csv -o new --memory 1MB", "at least 64 MB"),
        ("index build a.csv -o new --memory lots", "--memory: expected a size"),
        ("index add a.csv", "a.csv is not an index"),
        ("index add new a.csv", "new is not an index"),
        ("index check a.csv", "a.csv is not an index"),
    ],
)
def test_mistakes_are_explained(plaudit, reviews, args, message):
    plaudit.write("a.csv", "id,review\n1,a\n")
    assert message in plaudit.error(*args.split())
    assert {path.name for path in plaudit.folder.iterdir()} == {"a.csv", "index"}


EXPORT = """review_id,hotel,hotel_id,posted,stars,city,body,review
1,Mill,7,24/05/2019,5,York,Quiet zebrawood room,x
2,Mill,7,03/04/2019,2,York,Noisy quagga,x
3,Lonely Inn,8,01/02/2020,4,Bath,Clean and quiet,x
"""
CHOSEN = ["--id", "hotel", "--text", "body", "--date", "posted", "--key", "review_id"]


def held(plaudit, *args):
    """Each review in the index, as its row, id and key."""
    rows = plaudit.rows("score", "index", "--words", "a", "--keep", "review_id", *args)
    return [(int(row["row"]), row["id"], row["review_id"]) for row in rows]


def test_add_reads_the_columns_that_build_chose_and_replaces_by_key(plaudit):
    plaudit("index", "build", "-o", "index", *CHOSEN, stdin=EXPORT)
    later = "review,hotel_id,body,posted,hotel,review_id\nx,7,Quiet now,25/05/2020,Mill, 2 \n"
    assert "replaced 1 review " in plaudit("index", "add", "index", stdin=later).stderr
    assert held(plaudit) == [(1, "Mill", "1"), (3, "Lonely Inn", "3"), (4, "Mill", "2")]
    assert [row["total"] for row in plaudit.rows("rank", "index", *TERMS)] == ["6", "6"]
    assert held(plaudit, "--since", "2020-02", "--until", "2020-02") == [(3, "Lonely Inn", "3")]

    message = plaudit.error("index", "add", "index", stdin="review_id,hotel_id,review\n5,7,x\n")
    assert 'there is no column "hotel"' in message
    assert "built with --id hotel --text body --date posted --key review_id" in message


def test_add_prefers_the_columns_that_build_picked(plaudit):
    plaudit("index", "build", "-o", "index", stdin="hotel,comments\nMill,quiet\n")
    plaudit("index", "add", "index", stdin="hotel_id,hotel,review,comments\n7,Mill,x,so quiet\n")
    assert [(r["id"], r["hits"]) for r in plaudit.rows("rank", "index", *TERMS)] == [("Mill", "2")]


def test_numbers_of_columns_hold_only_for_later_files_with_no_header(plaudit):
    plaudit("index", "build", "-o", "index", "--no-header", "--id", 2, "--text", 1, stdin="a,7\n")
    plaudit("index", "add", "index", stdin="quiet,7\n")
    plaudit("index", "add", "index", stdin="hotel,review\n7,so quiet\n")
    assert [(r["id"], r["hits"]) for r in plaudit.rows("rank", "index", *TERMS)] == [("7", "2")]


def test_keys_that_are_missing_or_rounded_merge_no_reviews(plaudit):
    build = ["index", "build", "-o", "index", "--key", "review_id"]
    result = plaudit(*build, stdin="review_id,id,review\nNULL,1,a\nNULL,1,b\n5,1,c\n5.0,1,d\n")
    assert "2 reviews had no key" in result.stderr
    assert held(plaudit) == [(1, "1", "NULL"), (2, "1", "NULL"), (4, "1", "5.0")]
    assert "lost digits" in plaudit.error(*build, stdin="review_id,id,review\n1.23457E+18,1,a\n")


@pytest.mark.parametrize("options", [[], ["--no-text"]])
def test_remove_erases_words_ids_and_earlier_forms(plaudit, options):
    filler = "".join(f"{key},Mill,7,,3,York,Fine,x\n" for key in range(10, 50))
    plaudit("index", "build", "-o", "index", *CHOSEN, *options, stdin=EXPORT + filler)
    plaudit("index", "add", "index", stdin="review_id,hotel,body,posted\n2,Mill,Fine okapi,\n")

    def stored():
        data = b"".join(files_of(plaudit.folder / "index").values())
        return [word for word in ("ebrawood", "agga", "kapi", "Lonely") if word.encode() in data]

    assert len(stored()) == 4
    result = plaudit("index", "remove", "index", "--where", "review_id=2|3")
    assert "removed 2 reviews" in result.stderr
    assert stored() == ["ebrawood"]
    plaudit("index", "remove", "index", "--until", "2019")
    assert stored() == []
    assert plaudit.rows("index", "check", "index")[0]["entities"] == "1"
    plaudit("index", "add", "index", "--restore-erased", stdin=EXPORT)
    assert [row["reviews"] for row in plaudit.rows("rank", "index", *TERMS)] == ["1", "42"]


def test_a_file_is_forgotten_with_its_last_review(plaudit):
    plaudit.write("Secret Inn.csv", "review\na\nb\n")
    plaudit("index", "build", "Secret Inn.csv", "--id-from-filename", "-o", "index")
    plaudit("index", "remove", "index", "--where", "review~a")
    plaudit("index", "remove", "index", "--where", "review~b")
    assert b"Secret" not in b"".join(files_of(plaudit.folder / "index").values())
    plaudit("index", "add", "index", "Secret Inn.csv", "--restore-erased")
    assert [row["id"] for row in plaudit.rows("rank", "index", *TERMS)] == ["Secret Inn"]


def test_an_index_that_is_built_from_an_index_is_told_what_that_was(plaudit):
    plaudit("index", "build", "-o", "index", *CHOSEN, "--keep", "city", stdin=EXPORT)
    plaudit("index", "build", "index", "-o", "index")
    assert "replaced 3" in plaudit("index", "add", "index", stdin=EXPORT).stderr
    assert held(plaudit, "--where", "city=Bath", "--since", "2020-02") == [(6, "Lonely Inn", "3")]
    assert "--id hotel" in plaudit.error("index", "add", "index", stdin="id,review\n1,a\n")


def test_a_later_files_other_columns_are_not_taken_silently(plaudit):
    plaudit("index", "build", "-o", "index", stdin="id,review,stars\n1,a,5\n")
    later = "id,Positive_Review,Negative_Review,score\n1,b,c,9\n"
    assert 'keeps "score" as "stars"' in plaudit("index", "add", "index", stdin=later).stderr
    assert "cannot be named" in plaudit.error("index", "remove", "index", "--where", "review~c")


def test_what_an_index_lacks_is_named_with_the_command_that_keeps_it(plaudit):
    plaudit("index", "build", "-o", "index", *CHOSEN, "--no-text", stdin=EXPORT)
    assert plaudit.rows("rank", "index", *TERMS, "--where", "5>=5")[0]["total"] == "3"
    message = plaudit.error("rank", "index", *TERMS, "--where", "city=York")
    assert "'plaudit index build FILE... -o index' again, with --keep city" in message
    for args in (["search", "--for", "quiet"], ["topics"], ["rank", *TERMS, "--where", "body~a"]):
        message = plaudit.error(args[0], "index", *args[1:])
        assert "--no-text" in message and "'plaudit index build FILE... -o index'" in message


def test_dates_in_doubt_are_warned_of_and_asked_about_later(plaudit):
    doubtful = "id,date,review\n1,03/04/2019,quiet\n"
    assert "--date-order" in plaudit("index", "build", "-o", "index", stdin=doubtful).stderr
    april = ["rank", "index", *TERMS, "--since", "2019-04"]
    assert "--date-order dmy" in plaudit.error(*april)
    assert len(plaudit.rows(*april, "--date-order", "dmy")) == 1
    plaudit("index", "build", "-o", "index", "--date-order", "dmy", stdin=doubtful)
    plaudit("index", "add", "index", stdin=doubtful.replace("1,", "2,"))
    assert len(plaudit.rows(*april)) == 2


def test_a_review_without_its_text_field_does_not_pass_the_gate(plaudit):
    plaudit("index", "build", "-o", "index", stdin='{"id": 1, "text": "a"}\n{"id": 2}\n')
    rows = plaudit.rows("screen", "index", "--ban", "x", "--all")
    assert [row["verdict"] for row in rows] == ["pass", "error"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("hotels/new-delhi.csv.gz", "review"), ("exports/airbnb-beijing.csv.gz", "comments")],
)
def test_real_reviews_give_what_their_files_give(plaudit, real_data, name, text):
    plaudit("index", "build", real_data / name, "-o", "index", "--memory", "64MB")
    plaudit("index", "check", "index")
    terms = ["--lexicon", real_data / "lexicons/afinn-en.txt", "--words", "干净 comfort*", *TERMS]
    assert plaudit.rows("rank", "index", *terms) == plaudit.rows("rank", real_data / name, *terms)
    for command, *args in (
        ["screen", "--ban", "x", "--all"],
        ["rank"],
        ["search", "--for", "quiet room, no bed bugs, rooftop bar", "--format", "json"],
    ):
        assert (
            plaudit(command, "index", *args).stdout
            == plaudit(command, real_data / name, "--text", text, *args).stdout
        )


def test_an_index_of_format_version_1_is_still_read_and_added_to(plaudit):
    """It holds made-up reviews in three segments. Never write it again: users have its like."""
    shutil.copytree(Path(__file__).parents[1] / "index/version-1.plaudit", plaudit.folder / "old")
    assert plaudit("index", "check", "old").stdout.endswith("\n206,220,1496,3,3,8697,1,1\n")
    terms = ["--positive", 'quiet "sea view" comfort* 干净 👍 délicieux', "--negative", "noisy"]
    lines = plaudit("rank", "old", *terms, "--negation").stdout.splitlines()
    assert lines[1:5] + lines[-1:] == [
        "1,The Old Mill,18,18,3,6",
        "2,Harbour Lights,9,9,4,3",
        "3,0042,6,6,1,2",
        "4,Hôtel du Parc,5,5,3,3",
        "206,Station Inn,-5,-5,6,3",
    ]
    third_input = 'id,review\nThe Old Mill,"Quiet, quiet, quiet!"\n'
    assert "from 3.csv" in plaudit.error("index", "add", "old", stdin=third_input)
    plaudit("index", "add", "old", "--allow-repeats", stdin=third_input)
    assert "\n1,The Old Mill,27,27,4,9\n" in plaudit("rank", "old", *terms, "--negation").stdout
    for args in ("topics old", "rank old --words a --since 2020", "index remove old --where id=1"):
        message = plaudit.error(*args.split())
        assert "format version 1" in message and "'plaudit index build FILE... -o old'" in message
    assert plaudit.rows("index", "check", "old")[0]["format_version"] == "1"


AS_TYPED = """id,review
The Old Mill,It wasnt quiet and we wouldn t return
The Old Mill,No lift - quiet room. Nothing was dirty
Station Inn,"Not only quiet, but тёплый and теплый"
Station Inn,"لا مصعد، نظيف جداً. wifi가 빨라요"
Harbour Lights,"It wasn't quiet, it wasnʼt dirty. We wouldn't return"
"""
AS_TYPED_TERMS = [
    *["--positive", 'quiet тёплый теплый جدا نظيف wifi "مصعد، نظيف"'],
    *["--negative", 'dirty "wouldn\'t return" "wouldnt return"', "--negation"],
]


def test_an_index_with_the_first_word_rules_keeps_them(plaudit):
    """The rows are those that the release which wrote it prints."""
    shutil.copytree(Path(__file__).parents[1] / "index/version-1.plaudit", plaudit.folder / "old")
    plaudit("index", "add", "old", stdin=AS_TYPED)
    assert plaudit.rows("index", "check", "old")[0]["word_rules_version"] == "1"
    assert set(plaudit("rank", "old", *AS_TYPED_TERMS).stdout.splitlines()) >= {
        "1,The Old Mill,14,14,5,8",
        "40,Station Inn,2,2,8,6",
        "170,Harbour Lights,-2,-2,5,4",
    }


def test_an_index_with_the_second_word_rules_is_still_read_and_added_to(plaudit):
    """It holds AS_TYPED. Never write it again: users have its like."""
    fixture = Path(__file__).parents[1] / "index/word-rules-2.plaudit"
    shutil.copytree(fixture, plaudit.folder / "old")
    assert plaudit("index", "check", "old").stdout.endswith("\n3,5,37,1,1,531,1,2\n")
    assert plaudit("rank", "old", *AS_TYPED_TERMS).stdout.splitlines()[1:] == [
        "1,Station Inn,18,18,2,6",
        "2,The Old Mill,0,0,2,4",
        "3,Harbour Lights,-3,-3,1,3",
    ]
    plaudit("index", "add", "old", "--allow-repeats", stdin=AS_TYPED)
    assert "\n1,Station Inn,36,36,4,12\n" in plaudit("rank", "old", *AS_TYPED_TERMS).stdout


def test_an_index_of_format_version_2_is_still_read_and_changed(plaudit):
    """It holds made-up reviews in two segments, one of them replaced and one entity removed. Never
    write it again: users have its like."""
    shutil.copytree(Path(__file__).parents[1] / "index/version-2.plaudit", plaudit.folder / "old")
    assert plaudit("index", "check", "old").stdout.endswith("\n21,88,1503,2,2,17088,2,2\n")
    kept = ["--keep", "review_id", "--keep", "date", "--keep", "stars", "--keep", "trip"]
    rows = plaudit.rows("screen", "old", "--ban", "unheard", "--all", *kept)
    assert [rows[-1][name] for name in ("row", "id", "masked", "review_id", "date", "trip")] == [
        "90",
        "Hôtel du Parc",
        "WIFI wasn't OK.<br/>Très calme, 很干净。",
        "2",
        "24/05/2025",
        "solo",
    ]
    latest = plaudit.rows("rank", "old", "--words", "calme", "--since", "2025-05-24")
    assert [(row["id"], row["hits"]) for row in latest] == [("Hôtel du Parc", "1")]

    plaudit("index", "add", "old", stdin="review_id,hotel,trip,review\n2,Hôtel du Parc,solo,Ok\n")
    plaudit("index", "remove", "old", "--where", "review_id=1")
    assert plaudit.rows("index", "check", "old")[0]["reviews"] == str(len(rows) - 1)
