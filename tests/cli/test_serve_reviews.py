"""The reviews behind a number, and what the server says that it holds."""

import csv
import json
from collections import Counter
from statistics import fmean

import pytest


@pytest.fixture
def server(serve, examples):
    return serve(examples / "hotels.csv", "--keep", "trip")


@pytest.fixture
def rows(examples):
    with (examples / "hotels.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def total(server, **parameters):
    return server.json("/api/reviews", parameters | {"limit": 0})["total"]


def marked(review, kind):
    return [review["texts"][mark["column"]][mark["begin"] : mark["end"]] for mark in review[kind]]


def check_search(server, wishes, **selection):
    asked = {"for": wishes, **selection}
    (found,) = server.json("/api/search", asked | {"top": 1})
    for number, wish in enumerate(found["wishes"], 1):
        own = asked | {"entity": found["id"], "wish": number}
        sides = [total(server, **own, side=side) for side in ["praise", "complaint"]]
        assert sides == [wish["for"], wish["against"]], wish
    assert sum(wish["for"] + wish["against"] for wish in found["wishes"]) > 10


def check_topics(server, **asked):
    topics = server.json("/api/topics", asked | {"top": 2})
    assert len(topics) == 4
    for topic in topics:
        assert total(server, **asked, topic=topic["topic"], side=topic["side"]) == topic["reviews"]


def test_totals_are_the_numbers_of_search_and_topics(server):
    check_search(server, "quiet, rooftop pool, no bed bugs, small room")
    check_search(server, "good breakfast", where="trip=couple", since="2024")
    check_search(server, "ruhiges Zimmer, 早餐")
    check_search(server, "quiet, no bed bugs", lexicon="opinions")
    check_topics(server)
    check_topics(server, lexicon="opinions")
    check_topics(server, entity="Foundry Yard", until="2023")


def test_totals_on_real_reviews(serve, real_data):
    server = serve(
        min((real_data / "hotels").glob("*.csv.gz"), key=lambda path: path.stat().st_size)
    )
    check_search(server, "near the metro, no bed bugs, small hotel")
    check_topics(server, entity=server.json("/api/entities")[0]["id"])


def test_pages_hold_each_review_once_newest_first(server, rows):
    own = [
        (row["date"], -number)
        for number, row in enumerate(rows, 1)
        if row["hotel"] == "Foundry Yard"
    ]
    listed = []
    for offset in range(0, len(own) + 100, 100):
        page = server.json(
            "/api/reviews", {"entity": "Foundry Yard", "offset": offset, "limit": 100}
        )
        assert page["total"] == len(own)
        listed += page["reviews"]
    assert [(review["date"], -review["row"]) for review in listed] == sorted(own, reverse=True)
    for review in listed:
        row = rows[review["row"] - 1]
        assert (review["texts"], review["kept"]["trip"]) == ([row["review"]], row["trip"])


def test_the_reviews_behind_a_rank(plaudit, serve, rows):
    texts = [row["review"] for row in rows[:60]] + ["", "Das Bad war wunderbar und sehr sauber."]
    lines = "".join(json.dumps({"hotel": "A", "review": text}) + "\n" for text in texts)
    server = serve(plaudit.write("a.jsonl", lines))

    def counted(**asked):
        return server.json("/api/reviews", asked | {"counted": "true", "limit": 100})["reviews"]

    (ranked,) = server.json("/api/rank", {"by": "mean"})
    assert len(counted()) == ranked["reviews"] < total(server) == len(texts)
    assert fmean(review["approval"] for review in counted()) == pytest.approx(ranked["score"])
    for side in ["praise", "complaint"]:
        assert total(server, side=side) == ranked[side] > 0

    (ranked,) = server.json("/api/rank", {"lexicon": "opinions"})
    listed = counted(lexicon="opinions")
    assert len(listed) == ranked["reviews"] == len(texts) - 1
    assert sum(review["points"] for review in listed) == pytest.approx(ranked["total"])
    assert {review["approval"] for review in listed} == {None}


def test_a_topics_reviews_are_in_every_language(plaudit, serve):
    plaudit.write(
        "a.csv",
        "hotel,liked,disliked\nA,Das Frühstück war ausgezeichnet.,\nA,早餐非常好。,\n"
        "A,The view was lovely.,A better breakfast\n",
    )
    asked = {"topic": "breakfast", "side": "praise"}
    reviews = serve("a.csv").json("/api/reviews", asked)["reviews"]
    assert [marked(review, "mentions") for review in reviews] == [["Frühstück"], ["早餐"]]
    assert all(review["approval"] > 50 for review in reviews)


def test_spans_are_in_code_points_of_their_column(plaudit, serve):
    plaudit.write(
        "two.csv",
        "hotel,title,body\nA,😀 Café: great breakfast,Él said: dirty room. Not great.\n"
        "B,Fine,great\n",
    )
    server = serve("two.csv", "--text=title", "--text=body", "--positive=great", "--negative=dirty")

    def only(**asked):
        (review,) = server.json("/api/reviews", asked | {"entity": "A"})["reviews"]
        return review["points"], marked(review, "hits"), marked(review, "mentions"), review["date"]

    assert only() == (5, ["great", "dirty", "great"], [], None)
    assert only(**{"for": "breakfast"}) == (3, ["great"], ["breakfast"], None)
    assert only(topic="room", side="complaint") == (-1, ["dirty"], ["room"], None)
    assert only(term="GREAT", negation="", negated="true") == (-3, ["great"], [], None)
    assert total(server, term="great") == 2
    assert total(server, side="complaint") == 0
    assert "no term" in server.error("/api/reviews", {"term": "pool"})


def test_data_and_entities_describe_the_file(server, rows):
    data = server.json("/api/data")
    columns = {column.pop("name"): column for column in data.pop("columns")}
    counts = Counter(row["hotel"] for row in rows)
    assert {"topic": "noise", "praise": "Quiet", "complaint": "Noisy"} in data.pop("labels")
    assert sum(language["reviews"] for language in data.pop("languages")) == len(rows)
    assert data == {
        "name": "hotels.csv",
        "reviews": len(rows),
        "entities": len(counts),
        "first_date": min(row["date"] for row in rows),
        "last_date": max(row["date"] for row in rows),
        "id_column": "hotel",
        "scale": "approval",
    }
    trips = Counter(sorted(row["trip"] for row in rows if row["trip"]))
    assert columns["trip"] == {
        "values": [trip for trip, _ in trips.most_common()],
        "is_numeric": False,
        "is_of_entities": False,
    }

    listed = server.json("/api/entities", {"limit": 3})
    assert [(row["id"], row["reviews"]) for row in listed] == sorted(
        counts.items(), key=lambda item: (-item[1], item[0])
    )[:3]
    assert [row["id"] for row in server.json("/api/entities", {"q": "yard_FOUND"})] == [
        "Foundry Yard"
    ]
