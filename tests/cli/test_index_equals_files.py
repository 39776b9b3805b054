"""After random adds, replacements and removals, every command prints for an index what it prints
for the files. The reviews are made up."""

import csv
import random

import pytest

THINGS = ["room", "room service", "breakfast", "bed bugs", "rooftop pool", "staff", "dumbwaiter"]
FORMS = [
    "The {} was great.",
    "Awful {}, and NOT clean!",
    "no {} at all -",
    "The {} wasn't good &amp; noisy.<br/>",
    'Quiet, lovely "{}"\n',
    "Très calme, {} 很干净。",
    "",
]
HOTELS = ["7", "007", "The Old Mill", "Hôtel du Parc", "Station Inn"]
HEADER = ["review_id", "hotel", "date", "stars", "city", "title", "review", "live"]
TEXTS = ["--text", "title", "--text", "review"]
TERMS = ["--positive", 'quiet clean* "rooftop pool" 干净 the', "--negative", "noisy", "--negation"]

RANKS = [
    ["rank", "--intervals"],
    ["rank", "--per", "year", "--group", "language"],
    ["score", "--keep", "city"],
    ["rank", *TERMS],
    ["rank", "--words", "quiet room", "--by", "rate"],
    ["rank", "--lexicon", "hotels", "--by", "fair", "--per", "year", "--group", "city"],
]
QUESTIONS = [
    *RANKS,
    ["rank", "--lexicon", "opinions", "--by", "mean", "--intervals"],
    ["rank", "--about", "breakfast"],
    ["score", *TERMS, "--keep", "city", "--keep", "review_id", "--keep", "title"],
    ["explain", "--lexicon", "opinions", "--entity", "The Old Mill", "--format", "json"],
    ["search", "--for", "good breakfast, no bed bugs, rooftop pool", "--format", "json"],
    ["explain", "--entity", "The Old Mill", "--format", "json"],
    ["search", "--for", "quiet, dumbwaiter", *TERMS],
    ["search", "--for", "good breakfast, no bed bugs", "--lexicon", "opinions"],
    ["topics"],
    ["topics", "--entity", "Hôtel du Parc"],
    ["changes", "--at", "2019"],
    ["screen", "--ban", "awful", "--all", "--format", "jsonl"],
    ["report"],
    ["lexicon", "learn", "--rating", "stars", "--from", "words.csv"],
    ["lexicon", "check", "words.csv"],
]
SELECTIONS = [
    ["--since", "2018-06"],
    ["--where", "stars>=2", "--until", "2019"],
    ["--where", "hotel=The Old Mill|Hôtel du Parc"],
    ["--where", "5!=York"],
    ["--where", "language=en"],
    ["--entities", "hotels.csv"],
]
REMOVALS = [
    (["--where", "stars=3"], lambda row: row["stars"] == 3),
    (["--where", "hotel=007"], lambda row: row["hotel"] == "007"),
    (
        ["--where", "review_id<40", "--where", "city=York"],
        lambda r: r["review_id"] < 40 and r["city"] == "York",
    ),
    (["--until", "2017"], lambda row: row["date"].endswith("2017")),
]


def made_up_row(rng, key, date_form):
    def text(most):
        return " ".join(rng.choice(FORMS).format(rng.choice(THINGS)) for _ in range(most))

    date = date_form.format(d=rng.randint(1, 28), m=rng.randint(1, 12), y=rng.randint(2017, 2020))
    cells = [key, rng.choice(HOTELS), rng.choice([date] * 9 + ["2 days ago"]), rng.randint(1, 5)]
    cells += [rng.choice(["York", " Bath ", ""]), text(rng.randint(0, 1)), text(rng.randint(0, 5))]
    return dict(zip(HEADER, [*cells, "yes"], strict=True))


def save(plaudit, name, rows):
    with open(plaudit.folder / name, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, HEADER)
        writer.writeheader()
        writer.writerows(rows)


def key_of(row):
    return row["hotel"], row["review_id"]


def change_at_random(plaudit, rng, options):
    """Returns the files that went in, where `live` now says which rows the index should have."""
    files = {}
    erased = set()
    env = {"PLAUDIT_CHUNK_BYTES": str(rng.choice([700, 5000]))}
    for step, size in enumerate([300, *rng.sample([0, 0, 25, 25, 120], 5)]):
        rows = [row for own in files.values() for row in own]
        if size == 0:
            flags, is_removed = rng.choice(REMOVALS)
            plaudit("index", "remove", "index", *flags, "--allow-unmatched")
            for row in filter(is_removed, rows):
                if row["live"] == "yes":
                    erased.add(key_of(row))
                row["live"] = "no"
            continue
        name, date_form = f"{step}.csv", rng.choice(["{d}/{m}/{y}", "{m}/{d}/{y}"])
        files[name] = [made_up_row(rng, rng.randrange(200), date_form) for _ in range(size)]
        save(plaudit, name, files[name])
        if step == 0:
            kept = ["--key", "review_id", "--keep", "city"]
            plaudit("index", "build", name, "-o", "index", *TEXTS, *kept, *options, env=env)
        else:
            plaudit("index", "add", "index", name, env=env)
        latest = {key_of(row): row for row in rows + files[name]}
        for row in rows + files[name]:
            if latest[key_of(row)] is not row or key_of(row) in erased:
                row["live"] = "no"
    for name, rows in files.items():
        save(plaudit, name, rows)
    return list(files)


def without_sources(page):
    """A report names its files and its conditions."""
    return page[page.index("<table") :].partition("<footer")[0]


@pytest.mark.parametrize(("seed", "options"), [(1, []), (2, []), (3, ["--no-text"])])
def test_every_command_prints_what_it_prints_for_the_files(plaudit, seed, options):
    rng = random.Random(seed)
    files = change_at_random(plaudit, rng, options)
    plaudit("index", "check", "index")
    plaudit.write("words.csv", "term,weight\nquiet,1\nunheard,2\n")
    plaudit.write("hotels.csv", "id,name\nThe Old Mill,Mill\nHôtel du Parc,Parc\n7,Seven\n")
    for question in RANKS * 2 if options else QUESTIONS:
        words = 3 if question[:2] == ["lexicon", "check"] else 2 if question[0] == "lexicon" else 1
        command, flags = question[:words], question[words:]
        for selection in [[], rng.choice(SELECTIONS)]:
            stored = plaudit(*command, "index", *flags, *selection).stdout
            read = plaudit(
                *command, *files, *TEXTS, "--where", "live=yes", *flags, *selection
            ).stdout
            if command == ["report"]:
                stored, read = without_sources(stored), without_sources(read)
            assert stored == read, [*question, *selection]
            assert len(read.splitlines()) > 1
