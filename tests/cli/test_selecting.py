"""--where, dates, --per, --group, --intervals and --entities, as a user meets them."""

import collections
import csv
import gzip
import io
import random

import pytest

STAYS = """hotel,date,stars,review
A,2016-12-31,5,quiet
B,2017-01-01,2,quiet quiet
A,2017-06-30,1,noisy scam
C,2 days ago,"1,5",quiet scam
"""


@pytest.mark.parametrize(
    "command",
    [
        "rank --words quiet",
        "rank --words quiet --by mean --intervals --group trip",
        "report --by mean --words quiet",
        "topics",
        "search --for breakfast",
        "changes --at 2024-06",
        "lexicon check --words quiet",
        "lexicon learn --rating stars --from opinions",
    ],
)
def test_a_filtered_result_is_that_of_a_file_cut_beforehand(plaudit, examples, command):
    header, *rows = (examples / "stays.csv").read_text().splitlines(keepends=True)
    kept = [row for row in rows if ",business," not in row and row.split(",")[1] >= "2023-03"]
    # The rows that are kept come first, so that their numbers are the same.
    whole = "".join([header, *kept, *(row for row in rows if row not in kept)])
    flags = ["--where", "trip!=business", "--since", "2023-03"]
    filtered = plaudit(*command.split(), *flags, stdin=whole).stdout
    words = " <b>Only reviews where trip is not “business”, and the date is 2023-03 or later.</b>"
    assert (words in filtered) == command.startswith("report")
    assert (
        filtered.replace(words, "")
        == plaudit(*command.split(), stdin="".join([header, *kept])).stdout
    )


def test_rows_keep_their_numbers(plaudit):
    for command in (["score", "--words", "quiet"], ["screen", "--ban", "scam"]):
        rows = plaudit.rows(*command, "--where", "stars<2", "--keep", "date", stdin=STAYS)
        assert [(row["row"], row["date"]) for row in rows] == [
            ("3", "2017-06-30"),
            ("4", "2 days ago"),
        ]


def test_periods(plaudit):
    done = plaudit("rank", "--words", "quiet", "--per", "week", stdin=STAYS)
    assert done.stdout.splitlines() == [
        "period,rank,id,score,total,reviews,hits",
        "2016-W52,1,B,2,2,1,2",
        "2016-W52,2,A,1,1,1,1",
        "2017-W26,1,A,0,0,1,0",
    ]
    assert 'left out 1 row with no usable date (first: "2 days ago" in row 4)' in done.stderr
    table = plaudit(
        "rank", "--words", "quiet", "--per", "quarter", "--format", "table", stdin=STAYS
    )
    assert table.stdout.splitlines()[-2:] == [
        "A  ▅▅▅   ▁▁▁    1.00 → 0.00",
        "B     ███       2.00 → 2.00",
    ]


def test_new_columns_yield_to_categories(plaudit):
    plaudit.write("words.csv", "term,weight,category\nquiet,1,low\nnoisy,-1,group\n")
    flags = ["--lexicon", "words.csv", "--by", "mean", "--intervals", "--group", "stars"]
    assert plaudit("rank", *flags, stdin=STAYS).stdout.startswith(
        "group_2,rank,id,score,low_2,high,total,reviews,hits,low,group\n"
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--where", "stars"], "no operator. Write a column, one of"),
        (["--where", "date>2017-01-01"], "for dates, use --since"),
        (["--where", "star<3"], 'no column "star". The columns are "hotel", "date", "stars"'),
        (["--group", "city"], 'no column "city"'),
        (["--since", "1/2017"], "as in 2017, 2017-03 or 2017-03-05"),
        (["--intervals"], "--intervals needs --by fair"),
        (["--entities-id", "a"], "--entities-id needs --entities"),
    ],
)
def test_a_mistake_gets_one_message(plaudit, flags, message):
    said = plaudit.error("rank", "--words", "quiet", *flags, stdin=STAYS)
    assert message in said and said.count("\n") == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--where", "stars=4"], 'values such as "5", "2", "1", "1,5"'),
        (["--since", "2018"], "they run from 2016-12-31 to 2017-06-30"),
        (["--date", "review", "--per", "year"], "none has a date that can be read"),
    ],
)
def test_a_filter_that_leaves_nothing_says_so(plaudit, flags, message):
    done = plaudit("rank", "--words", "quiet", "--quiet", *flags, stdin=STAYS)
    assert (
        done.stdout.count("\n") == 1
        and "no review is left" in done.stderr
        and message in done.stderr
    )


def test_dates_are_read_only_when_needed(plaudit):
    in_doubt = "hotel,date,review\nA,03/04/2019,quiet\n"
    assert plaudit.rows("rank", "--words", "quiet", "--date", "date", stdin=in_doubt)
    assert "--date-order dmy" in plaudit.error(
        "rank", "--words", "quiet", "--per", "year", stdin=in_doubt
    )
    assert "name it with --date" in plaudit.error(
        "rank", "--words", "a", "--since", "2019", stdin="id,text\n1,a\n"
    )


@pytest.mark.parametrize(
    "table",
    [
        "id,name,city,stars\nA,=The Mill,Rome,0\nC,,Oslo,0\n",
        "My hotels\n\nName;City;Stars;Hotel ID\r\n=The Mill;Rome;0;A\r\n;Oslo;0;C\r\n",
        '{"id": "A", "name": "=The Mill", "city": "Rome"}\n{"id": "C", "city": "Oslo"}\n',
    ],
)
def test_a_table_of_entities(plaudit, table):
    plaudit.write("hotels", table)
    flags = ["--entities", "hotels", "--group", "city", "--where", "stars>0"]
    done = plaudit("rank", "--words", "quiet", *flags, stdin=STAYS)
    assert done.stdout.splitlines() == [
        "group,rank,id,name,score,total,reviews,hits",
        "Oslo,1,C,,1,1,1,1",
        "Rome,1,A,'=The Mill,1,1,2,1",
    ]
    assert "left out 1 entity that hotels lacks" in done.stderr
    assert "<bdi>=The Mill</bdi>" in plaudit("report", "--entities", "hotels", stdin=STAYS).stdout


@pytest.mark.parametrize(
    "ids", ["A\nInn, Rome\napp\n", 'hotel\r\nA\r\n\r\n"Inn, Rome"\r\n', '"Inn, Rome"\nA']
)
def test_a_bare_list_of_ids(plaudit, ids):
    plaudit.write("ids.csv", ids)
    reviews = 'id,text\nA,a\nB,a\n"Inn, Rome",a\n'
    assert [
        row["id"]
        for row in plaudit.rows("rank", "--words", "a", "--entities", "ids.csv", stdin=reviews)
    ] == ["A", "Inn, Rome"]


def test_an_index_can_be_built_from_a_selection_and_filtered_again(plaudit):
    plaudit("index", "build", "--where", "stars>=2", "-o", "index", stdin=STAYS)
    for flags, ids in (([], ["B", "A"]), (["--since", "2017"], ["B"])):
        rows = plaudit.rows("rank", "index", "--words", "quiet", *flags)
        assert [(row["id"], row["reviews"]) for row in rows] == [(id_, "1") for id_ in ids]


@pytest.mark.parametrize("size", [3, 10, 30])
def test_intervals_hold_real_hotels_means(plaudit, real_data, size):
    hotels = collections.defaultdict(list)
    path = real_data / "hotels/chicago.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            hotels[row["hotel"]].append(row["review"])
    flags = ["--lexicon", "hotels", "--by", "mean"]
    means = {
        row["id"]: float(row["score"])
        for row in plaudit.rows("rank", path, *flags, "--min-reviews", 200)
    }
    generator, drawn = random.Random(size), io.StringIO()
    csv.writer(drawn).writerows(
        [("hotel", "review")]
        + [
            (f"{draw} {hotel}", text)
            for hotel in means
            for draw in range(20)
            for text in generator.sample(hotels[hotel], size)
        ]
    )
    rows = plaudit.rows("rank", *flags, "--intervals", stdin=drawn.getvalue())
    held = sum(
        float(row["low"]) <= means[row["id"].split()[1]] <= float(row["high"]) for row in rows
    )
    assert 92 <= 100 * held / len(rows) <= 99


def test_values_that_were_meant_as_a_list_are_warned_of(plaudit):
    def notes(condition):
        reviews = "hotel,review\nA,quiet\nB C,quiet\n"
        return plaudit("rank", "-", "--words", "quiet", "--where", condition, stdin=reviews).stderr

    assert "a|b" in notes("hotel!=A,B C")
    assert "warning" not in notes("hotel!=B C") + notes("hotel!=D")
