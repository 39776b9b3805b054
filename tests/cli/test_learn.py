"""lexicon learn, on made-up reviews whose ratings follow known words."""

import json
import random
import re

import pytest

FILLER = ["we saw the town", "our room had a desk", "breakfast was at eight", "we took a walk"]


def made_up_reviews(count=1500, hotels=60):
    """Rows of hotel, text, room rating and service rating."""
    chance = random.Random(1)
    quality = [(chance.random(), chance.random()) for _ in range(hotels)]
    rows = []
    for number in range(count):
        hotel = number % hotels
        is_clean, is_kind = (chance.random() < share for share in quality[hotel])
        clauses = [
            "it was clean" if is_clean else chance.choice(["it was dirty", "it was not clean"]),
            "they were kind" if is_kind else "they were rude",
            "better than the Grandview" if is_clean and is_kind else "it rained",
            *chance.sample(FILLER, 2),
        ]
        chance.shuffle(clauses)
        rows.append((f"h{hotel}", ". ".join(clauses), 2 + 3 * is_clean, 2 + 3 * is_kind))
    return rows


def as_csv(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def mean_ratings(rows):
    by_hotel = {}
    for hotel, _, room, _ in rows:
        by_hotel.setdefault(hotel, []).append(room)
    return [(hotel, round(sum(rooms) / len(rooms), 3)) for hotel, rooms in by_hotel.items()]


ROWS = made_up_reviews()
HEADER = "hotel_id,review,room,service"
LEARN = ("lexicon", "learn", "reviews.csv")
FROM_TABLE = (*LEARN, "--ratings", "ratings.csv", "--rating", "stars")


@pytest.fixture(autouse=True)
def files(plaudit):
    plaudit.write("reviews.csv", as_csv(HEADER, ROWS))
    plaudit.write("ratings.csv", as_csv("hotel_id,stars", mean_ratings(ROWS)))


def weights(plaudit, *args):
    return {(row["term"], row["category"]): float(row["weight"]) for row in plaudit.rows(*args)}


def agreement(result):
    return float(re.search(r"agreement.*?: (-?[\d.]+)", result.stderr)[1])


def test_finds_words_and_negated_phrases_but_no_names_or_filler(plaudit):
    learned = {term: w for (term, _), w in weights(plaudit, *LEARN, "--rating", "room").items()}
    assert learned["clean"] > 0
    assert learned["dirty"] < 0
    assert learned["not clean"] < 0
    assert not {"grandview", "the grandview", "not", "was dirty", "desk"} & set(learned)


def test_each_rating_column_becomes_a_category(plaudit):
    learned = weights(plaudit, *LEARN, "--rating", "room", "--rating", "service")
    assert learned["dirty", "room"] < 5 * learned.get(("dirty", "service"), 0)
    assert learned["rude", "service"] < 5 * learned.get(("rude", "room"), 0)


def test_a_table_of_ratings_gives_a_lexicon_that_ranks(plaudit):
    result = plaudit(*FROM_TABLE, "-o", "learned.csv")
    assert "12 held-out entities with 10+ reviews" in result.stderr
    assert agreement(result) > 0.9
    ranking = plaudit.rows("rank", "reviews.csv", "--lexicon", "learned.csv", "--by", "mean")
    stars = dict(mean_ratings(ROWS))
    assert stars[ranking[0]["id"]] > 4.5
    assert stars[ranking[-1]["id"]] < 2.5


def test_held_out_entities_are_not_learned_from(plaudit):
    # Each hotel has a word of its own, which explains its rating and no other hotel's.
    words = [f"{first}{second}" for first in "abcdefghij" for second in "abcdefghij"]
    rows = [(word, word, number % 7) for number, word in enumerate(words)] * 20
    plaudit.write("reviews.csv", as_csv("hotel_id,review,stars", rows))
    plaudit.write("words.txt", "\n".join(words))
    assert agreement(plaudit(*LEARN, "--rating", "stars", "--from", "words.txt")) == 0


def test_without_ids_single_reviews_are_held_out(plaudit):
    reviews = as_csv("review,room,service", [row[1:] for row in ROWS])
    result = plaudit("lexicon", "learn", "--rating", "room", stdin=reviews)
    assert 250 < int(re.search(r"(\d+) held-out reviews", result.stderr)[1]) <= 300  # Some recur.
    assert agreement(result) > 0.8


@pytest.mark.parametrize("has_ids", [False, True])
def test_repeated_reviews_do_not_inflate_the_agreement(plaudit, has_ids):
    # The ratings have nothing to do with the words, so only a leak can make them agree.
    chance = random.Random(2)
    words = ["".join(chance.choices("abcdefgh", k=6)) for _ in range(3000)]
    reviews = [(". ".join(chance.sample(words, 8)), chance.randint(1, 5)) for _ in range(601)]
    rows = [
        (f"h{copy}-{at % 61}" if has_ids else "h", text.upper() if copy % 2 else text, stars)
        for copy in range(10)
        for at, (text, stars) in enumerate(reviews)
    ]
    plaudit.write("reviews.csv", as_csv("hotel_id,review,stars", rows))
    result = plaudit(*LEARN, "--rating", "stars")
    assert ("11 held-out entities" if has_ids else "121 held-out reviews") in result.stderr
    assert agreement(result) < 0.3


@pytest.mark.parametrize("english", [[], ROWS], ids=["alone", "among English reviews"])
def test_german_nouns_are_not_taken_for_names(plaudit, english):
    chance = random.Random(3)
    facts = ["Wir kamen mit dem Zug", "Das Frühstück gab es um acht", "Es gibt einen Aufzug"]
    rows = [row[:3] for row in english]
    for number in range(300):
        verdict, stars = chance.choice([("eine Katastrophe", 1), ("ein Traum", 5)])
        rows.append((f"h{number % 60}", f"{chance.choice(facts)}. Das Bad war {verdict}", stars))
    plaudit.write("reviews.csv", as_csv("hotel_id,review,stars", rows))
    learned = weights(plaudit, *LEARN, "--rating", "stars")
    assert learned["katastrophe", ""] < 0 < learned["traum", ""]
    assert ("grandview", "") not in learned


def test_a_starting_lexicon_keeps_its_negation(plaudit):
    plaudit.write("start.csv", "term,weight\n[not] clean,-1\ndirty,-1\nclean,1\n")
    learned = weights(plaudit, *LEARN, "--rating", "room", "--from", "start.csv")
    assert [term for term, _ in learned] == ["clean", "[not] clean", "dirty"]
    assert learned["[not] clean", ""] < -0.5 < 0.5 < learned["clean", ""]


def test_a_group_keeps_its_own_words_out(plaudit):
    rows = [
        (hotel, f"{text}. we took the {'tram' if at % 2 else 'bus'}", room + 3 * (at % 2), at % 2)
        for at, (hotel, text, room, _) in enumerate(ROWS)
    ]
    plaudit.write("reviews.csv", as_csv("hotel_id,review,stars,city", rows))
    assert ("tram", "") in weights(plaudit, *LEARN, "--rating", "stars")
    grouped = weights(plaudit, *LEARN, "--rating", "stars", "--group", "city")
    assert ("tram", "") not in grouped
    assert grouped["dirty", ""] < 0


def test_groups_ignore_letter_case(plaudit):
    def learn(*cities):
        rows = [(*row, cities[at % 7 % len(cities)]) for at, row in enumerate(ROWS)]
        plaudit.write("reviews.csv", as_csv(HEADER + ",city", rows))
        return plaudit(*LEARN, "--rating", "room", "--group", "city").stdout

    assert learn("Zürich", " ZÜRICH") == learn("Zürich")


def test_a_starting_lexicon_keeps_its_terms_signs_and_categories(plaudit):
    plaudit.write(
        "start.csv",
        "term,weight,category\ndirt*,-1,Room\nrude,1,service\nnot clean,0,room\nsuperb,9,\n",
    )
    learned = weights(plaudit, *LEARN, "--rating=room", "--rating=service", "--from=start.csv")
    least = learned["superb", "room"]
    assert 0 < least < 0.1
    assert learned == {
        ("superb", "room"): least,
        ("superb", "service"): least,
        ("rude", "service"): pytest.approx(2 * least, abs=0.011),
        ("not clean", "room"): 0,
        ("dirt*", "room"): pytest.approx(-1, abs=0.7),
    }


def test_weights_are_fitted_to_the_hits_that_overlaps_leave(plaudit):
    rows = [("so clean", 5), ("not clean", 1), ("not clean", 1), ("we left", 3)] * 10_000
    plaudit.write("reviews.csv", as_csv("review,stars", rows))
    plaudit.write("start.txt", "clean\t1\nnot clean\t-1\n")
    learned = weights(plaudit, *LEARN, "--rating", "stars", "--from", "start.txt")
    assert learned == pytest.approx({("clean", ""): 2, ("not clean", ""): -2}, abs=0.4)


def test_terms_can_be_excluded_and_limited(plaudit):
    plaudit.write("no.txt", "clea*\n")
    kept = weights(plaudit, *LEARN, "--rating", "room", "--exclude", "no.txt")
    assert ("dirty", "") in kept
    assert not any("clean" in term for term, _ in kept)
    assert len(weights(plaudit, *LEARN, "--rating", "room", "--max-terms", 2)) == 2


def test_the_result_depends_on_neither_threads_nor_format(plaudit):
    header, rows = HEADER + ",padding", [(*row, "x" * 3000) for row in ROWS]  # For many chunks.
    plaudit.write("reviews.csv", as_csv(header, rows))
    lines = [json.dumps(dict(zip(header.split(","), row, strict=True))) for row in rows]
    plaudit.write("reviews.jsonl", "\n".join(lines))
    one = plaudit(*LEARN, "--rating", "room", "--threads", 1).stdout
    assert plaudit(*LEARN, "--rating", "room", "--threads", 4).stdout == one
    assert plaudit("lexicon", "learn", "reviews.jsonl", "--rating", "room").stdout == one


def test_a_table_saved_by_a_european_spreadsheet_gives_the_same_lexicon(plaudit):
    clean = plaudit(*FROM_TABLE).stdout
    lines = [f"{str(stars).replace('.', ',')}; {hotel}" for hotel, stars in mean_ratings(ROWS)]
    plaudit.write("ratings.csv", "\ufeffStars;Key\r\n" + "\r\n".join(lines))
    assert "--ratings-id" in plaudit.error(*FROM_TABLE)
    assert plaudit(*FROM_TABLE, "--ratings-id", "key").stdout == clean


def test_missing_and_contradictory_ratings_are_left_out_with_a_warning(plaudit):
    table = [("h0", ""), ("h1", "N/A"), *mean_ratings(ROWS)[2:], ("h2", 0)]
    plaudit.write("ratings.csv", as_csv("hotel_id,stars", table))
    warnings = plaudit(*FROM_TABLE, "--quiet").stderr
    assert 'rows disagree: "h2"' in warnings
    assert "left out 75 of 1500 reviews" in warnings


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([("h0", 4), ("h1", "fine")], 'row 2, in ratings.csv: "stars" should be a number'),
        ([("h0", "1e9")], "should be a number"),
        ([("x", 4)], 'the reviews, which have "h0", and ratings.csv, which has "x"'),
        ([("h0", 4), ("h0", 5)], "one row for each entity"),
        ([("h0", "")], "no row has a value"),
        (mean_ratings(ROWS)[:24], "24 entities have ratings and reviews, and at least 25"),
        ([(hotel, 4) for hotel, _ in mean_ratings(ROWS)], '"stars" is always the same'),
    ],
)
def test_bad_tables(plaudit, table, message):
    plaudit.write("ratings.csv", as_csv("hotel_id,stars", table))
    assert message in plaudit.error(*FROM_TABLE)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "which column holds the ratings; name it with --rating"),
        ("--rating stars", 'there is no column "stars"'),
        ("--rating review", 'row 1, in reviews.csv: "review" should be a number'),
        ("--rating room --rating Room", "named twice"),
        ("--rating room --rating service --from hotels", '"cleanliness" of the term'),
        ("--rating room --from hotels --max-terms 5", "cannot be used with --from"),
    ],
)
def test_bad_flags(plaudit, flags, message):
    assert message in plaudit.error(*LEARN, *flags.split())


def test_text_that_says_nothing_about_the_ratings_is_an_error(plaudit):
    plaudit.write("reviews.csv", as_csv("review,stars", [("a room", n % 5) for n in range(99)]))
    assert "no word goes clearly with" in plaudit.error(*LEARN, "--rating", "stars")


def test_a_rating_that_is_a_word_is_skipped_on_request(plaudit):
    rows = "".join(f"h{at},{at % 2 * 4 + 1},{['loud', 'quiet'][at % 2]}\n" for at in range(90))
    reviews = plaudit.write("a.csv", f"hotel,stars,review\n{rows}h1,Like,quiet\n")
    command = ["lexicon", "learn", reviews, "--rating", "stars"]
    assert "--skip-bad" in plaudit.error(*command)
    notes = plaudit(*command, "--skip-bad").stderr
    assert 'not "Like"' in notes and "learning from 90 rated" in notes
