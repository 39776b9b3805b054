"""A server's replies are those of a server whose input never held the hidden rows and columns."""

import csv
import io
import random

import pytest

TERMS = ["--positive=great quiet", "--negative=dirty noisy"]
HOTELS = ["Alder", "Birch", "Cedar", "Birchx", "Secret Inn"]
COLUMNS = ["rid", "email", "hotel", "status", "name", "date", "stayed", "stars", "trip", "review"]
COLUMNS += ["room"]
ENTITY_COLUMNS = ["owner", "hotel", "name", "revenue", "city", "floors"]


def made_up_reviews(dice):
    for number in range(60):
        year = dice.choice([2023, 2024, 2025])
        words = dice.choices(["great", "quiet", "dirty", "noisy", "not great"], k=2)
        hotel = dice.choice(HOTELS)
        yield {
            "rid": str(number),
            "email": f"guest{number % 3}@example.com",
            "hotel": hotel,
            "status": "rejected" if hotel in HOTELS[3:] or dice.random() < 0.3 else "published",
            "name": f"Reviewer {number % 4}",
            "date": "soon" if number % 17 == 0 else f"{year}-{dice.randint(1, 12):02}-15",
            "stayed": f"{dice.choice([2023, 2024, 2025])}-01-{dice.randint(10, 28)}",
            "stars": dice.choice(["1", "2", "4", "5", f"odd{number}"]),
            "trip": dice.choice(["solo", "family", f"rare{number}"]),
            "review": f"A {words[0]} room. Breakfast was {words[1]}. Mark{number}.",
            "room": str(dice.randint(1, 3)),
        }


def made_up_entities():
    for number, hotel in enumerate(HOTELS[:4]):
        cells = [f"owner{number % 2}", hotel, f"The {hotel}", number, "Lyon" if number else "Nice"]
        yield dict(zip(ENTITY_COLUMNS, [*cells, number + 2], strict=True))


def write_table(plaudit, path, rows, columns):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    plaudit.write(path, text.getvalue())


def random_request(dice):
    def column():
        return dice.choice(
            [*COLUMNS, *ENTITY_COLUMNS, "E-Mail", "City", "nothing", "language", *"123456789", "11"]
            + ["hotel", "stars", "trip", "review"] * 5
        )

    def condition():
        tests = ["=zz", "!=zz", "<3", ">0", "~great", "=2", "=solo", "=Lyon", "=Birchx", "!=a, b"]
        return column() + dice.choice(tests)

    entity = dice.choice([*HOTELS, "Birchy", "Secret In"])
    route, parameters = dice.choice(
        [
            ("data", {}),
            ("entities", {"q": dice.choice(["", "birch", "secret", "the", "owner"])}),
            ("rank", {}),
            ("rank", {"by": "fair", "words": "great breakfast"}),
            ("rank", {"group": column()}),
            ("rank", {"group": column(), "format": "csv"}),
            ("rank", {"per": "year", "intervals": "", "by": "mean"}),
            ("rank", {"group": "language"}),
            ("reviews", {"limit": 100}),
            ("reviews", {"entity": entity}),
            ("reviews", {"term": "great", "offset": 2}),
            ("explain", {"entity": entity}),
            ("search", {"for": f"breakfast, mark{dice.randrange(60)}"}),
            ("topics", {"entity": entity}),
            ("changes", {"at": "2024"}),
        ]
    )
    if route not in ("data", "entities"):
        parameters["where"] = [condition() for _ in range(dice.choice([0, 0, 1, 1, 2]))]
        if dice.random() < 0.3:
            parameters[dice.choice(["since", "until"])] = dice.choice(["1999", "2024", "2030"])
            if dice.random() < 0.5:
                parameters["date"] = column()
    return f"/api/{route}", parameters


def reply(server, request):
    response = server.request(*request)
    return response.status, response.body.decode(), response.headers["Plaudit-Notes"]


# The flags that choose rows, those that choose columns, the rows that pass, the columns shown.
SERVERS = {
    "whole": ([], [], lambda row: True, ["date"]),
    "where": (
        ["--where=status=published"],
        ["--keep=room"],
        lambda row: row["status"] == "published",
        ["date", "room"],
    ),
    "until": (["--until=2024"], [], lambda row: row["date"] < "2025", ["date"]),
    "other date": (
        ["--since=2024"],
        ["--date=stayed"],
        lambda row: row["stayed"] > "2024",
        ["stayed"],
    ),
    "entities": (
        ["--where=owner=owner0"],
        ["--entities=hotels.csv", "--keep=floors"],
        lambda row: row["hotel"] in ("Alder", "Cedar"),
        ["date"],
    ),
}


@pytest.mark.parametrize("source", ["reviews.csv", "index"])
@pytest.mark.parametrize("kind", SERVERS)
def test_replies_are_those_of_a_server_that_never_had_the_rest(plaudit, serve, kind, source):
    selection, flags, is_shown, extra = SERVERS[kind]
    dice = random.Random(kind + source)
    reviews = list(made_up_reviews(dice))
    shown = list(filter(is_shown, reviews))
    columns = [name for name in COLUMNS if name in ["hotel", "stars", "trip", "review", *extra]]
    listed = [row for row in made_up_entities() if row["hotel"] in {r["hotel"] for r in shown}]
    write_table(plaudit, "all/reviews.csv", reviews, COLUMNS)
    write_table(plaudit, "all/hotels.csv", made_up_entities(), ENTITY_COLUMNS)
    write_table(plaudit, "shown/reviews.csv", shown, columns)
    write_table(plaudit, "shown/hotels.csv", listed, ["hotel", "name", "city", "floors"])

    def start(folder, selection, building):
        if source == "index":
            plaudit("index", "build", f"{folder}/reviews.csv", "-o", f"{folder}/index", *building)
        own = [flag.replace("hotels.csv", f"{folder}/hotels.csv") for flag in flags]
        return serve(f"{folder}/{source}", *selection, *own, *TERMS)

    kept = ["email", "status", "name", "stayed", "trip", "room"]
    hiding = start("all", selection, ["--key=rid", *(f"--keep={name}" for name in kept)])
    plain = start("shown", [], [f"--keep={name}" for name in kept if name in columns])

    assert hiding.json("/api/data")["reviews"] == len(shown)
    statuses = set()
    for request in (random_request(dice) for _ in range(40)):
        expected = reply(plain, request)
        assert reply(hiding, request) == expected, request
        statuses.add(expected[0])
    assert statuses == {200, 400}


def served_columns(server):
    return [column["name"] for column in server.json("/api/data")["columns"]]


def test_only_well_known_columns_are_served_unless_they_are_named(plaudit, serve):
    write_table(plaudit, "a.csv", made_up_reviews(random.Random(1)), COLUMNS)
    write_table(plaudit, "hotels.csv", made_up_entities(), ENTITY_COLUMNS)
    plaudit("index", "build", "a.csv", "-o", "index", "--key=rid", "--keep=email", "--keep=trip")
    for source in ["a.csv", "index"]:
        server = serve(source, "--entities=hotels.csv", *TERMS)
        assert served_columns(server) == ["stars", "trip"]
        assert {row["group"] for row in server.json("/api/rank?group=name&where=City=Lyon")} == {
            "The Birch",
            "The Cedar",
            "The Birchx",
        }
        assert server.error("/api/rank?group=owner") == (
            f'{source}: there is no column "owner". '
            'The columns are "hotel", "date", "stars", "trip", "review"'
        )
        server = serve(source, "--entities=hotels.csv", "--keep=owner", "--keep=1", *TERMS)
        assert served_columns(server) == ["stars", "owner", "rid", "trip"]
        review = server.json("/api/reviews?where=owner=owner1&where=hotel=Birch")["reviews"][0]
        assert review["kept"]["owner"] == "owner1"
    assert 'does not keep the column "room"' in plaudit.error("serve", "index", "--keep=room")


def test_a_harmless_column_that_one_file_lacks_is_left_out(plaudit, serve):
    plaudit.write("a.csv", "app,Trip Type,version,review\nA,solo,1,Great\n")
    plaudit.write("b.csv", "app,trip_type,review\nB,family,Dirty\n")
    assert served_columns(serve("a.csv", "b.csv", *TERMS)) == ["Trip Type"]


def test_the_selection_holds_for_what_is_written_later(plaudit, serve):
    head = "hotel,rid,status,review\n"
    build = ["index", "build", "-o", "index", "--key=rid"]
    plaudit(*build, "--keep=status", stdin=head + "A,1,rejected,Dirty\nA,2,published,Great\n")
    server = serve("index", "--where=status=published", *TERMS)

    def listed():
        return [(row["row"], *row["texts"]) for row in server.json("/api/reviews")["reviews"]]

    assert listed() == [(1, "Great")]
    plaudit("index", "add", "index", stdin=head + "A,2,rejected,Great\nB,3,published,Quiet\n")
    assert listed() == [(1, "Quiet")]
    assert [row["id"] for row in server.json("/api/rank")] == ["B"]

    # Without its column, the selection cannot be made. Nothing is served, and nothing is told.
    plaudit(*build, stdin="hotel,rid,email,review\nA,1,a@example.com,Dirty\n")
    assert "email" not in server.error("/api/reviews", status=503)
