"""The server's answers are the commands' own."""

import json
import subprocess
import sys
from urllib.parse import unquote, urljoin

import pytest

POLICY = ["--ban-list", "profanity", "--ban", "scam", "--detect", "all"]
QUESTIONS = [
    ("search", {"for": "Quiet room, good breakfast, no bed bugs", "top": 3}),
    ("search", {"for": "", "where": ["stars<3", "trip=couple|family"], "since": "2024"}),
    ("rank", {"by": "fair", "intervals": "", "per": "year", "until": "2024-06"}),
    ("rank", {"group": "trip", "about": "breakfast", "top": 2}),
    ("rank", {"words": ["pool", '"sea view"'], "negative": "nois*", "negation": ""}),
    ("rank", {"lexicon": "hotels", "by": "mean"}),
    ("rank", {"lexicon": "hotels", "positive": "metro clean"}),
    ("search", {"for": "quiet, pool", "lexicon": "opinions"}),
    ("explain", {"entity": "Gull & Compass", "top": 3, "quotations": 1, "lexicon": "opinions"}),
    ("topics", {"entity": "Foundry Yard", "top": 4}),
    ("changes", {"at": "2024-06"}),
    ("explain", {"entity": "Gull & Compass", "top": 3}),
]


@pytest.fixture
def hotels(examples):
    return examples / "hotels.csv"


def flags_of(parameters):
    for name, values in parameters.items():
        for value in values if isinstance(values, list) else [values]:
            yield f"--{name}" if name in ("intervals", "negation") else f"--{name}={value}"


def notes_of(response):
    return json.loads(unquote(response.headers["Plaudit-Notes"]))


def test_answers_are_those_of_the_commands(plaudit, serve, hotels):
    server = serve(hotels, "--keep", "trip", "--keep", "stars")
    for number, (name, parameters) in enumerate(QUESTIONS):
        command = [name, hotels, *flags_of(parameters)]
        response = server.request(f"/api/{name}", parameters)
        assert response.body.decode() == plaudit(*command, "--format=json").stdout, command
        assert json.loads(response.body), command
        if number % 3 == 0:
            response = server.request(f"/api/{name}", parameters | {"format": "csv"})
            assert response.body.decode() == plaudit(*command, "--format=csv").stdout, command
            assert response.headers["Content-Disposition"] == f'attachment; filename="{name}.csv"'


def test_the_servers_flags_hold_for_every_request(plaudit, serve, hotels):
    plaudit.write(
        "names.csv", "hotel,name,area\nFoundry Yard,The Yard,east\nGull & Compass,Gull,bay\n"
    )
    plaudit.write("topics.csv", "term,topic\nbreakfast,meals\ndinner,meals\n")
    flags = ["--lexicon=hotels", "--entities=names.csv", "--where=stars>1", "--topics=topics.csv"]
    server = serve(hotels, *flags, "--since=2023-06", "--until=2024")
    asked = {"for": "meals", "where": "area=east", "since": "2023", "until": "2024-03"}
    narrowest = ["--for=meals", "--where=area=east", "--since=2023-06", "--until=2024-03"]
    expected = plaudit("search", hotels, *flags, *narrowest, "--format=json").stdout
    assert server.request("/api/search", asked).body.decode() == expected
    assert [(row["id"], row["name"]) for row in server.json("/api/entities", {"q": "THE ya"})] == [
        ("Foundry Yard", "The Yard")
    ]


def test_notes_say_how_wishes_were_read_and_stay_short(serve, hotels):
    server = serve(hotels)
    notes = notes_of(server.request("/api/search", {"for": "quiet, zébra"}))
    assert any(note["text"].startswith('"quiet" is read as') for note in notes)
    assert {
        "kind": "warning",
        "code": "wish-unused",
        "text": 'no review speaks of "zébra" in those words, so it counts for nothing',
    } in notes

    wishes = ", ".join(chr(0x430 + number) * 40 for number in range(20))
    response = server.request("/api/search", {"for": wishes})
    assert len(response.headers["Plaudit-Notes"]) < 3500
    assert notes_of(response)[-1]["text"].endswith(" more")


def test_mistakes_are_named(serve, hotels):
    server = serve(hotels)
    for path, message in [
        ("rank?by=mean&prior=3", "'prior' needs by=fair"),
        ("rank?top=x", "'top' needs a whole number"),
        ("rank?top=1&top=2", "only once"),
        ("rank?intervals=maybe", "true or false"),
        ("rank?format=parquet", "one of json, csv"),
        ("rank?where=nothing=1", 'no column "nothing"'),
        ("rank?since=soon", "soon"),
        ("rank?words=", "no terms"),
        ("rank?words=%ff", "UTF-8"),
        ("rank?words=%2", "hexadecimal"),
        ("search", "needs for=WISHES"),
        ("explain?entity=Foundry+Yart", "Foundry Yard"),
        ("explain?entity=--top", 'the id "--top"'),
        ("reviews?limit=101", "from 0 to 100"),
        ("reviews?for=quiet&term=quiet", "only one of"),
        ("reviews?for=quiet&wish=2", "no wish 2"),
        ("search?for=" + "a" * 2001, "at most 2000 bytes"),
        ("rank?words=" + "+".join(f"w{n}" for n in range(201)), "at most 200 terms"),
        ("rank?" + "where=stars>1&" * 21, "at most 20 times"),
    ]:
        assert message in server.error(f"/api/{path}"), path
    assert server.json("/api/rank?intervals=false") == server.json("/api/rank")


def test_no_request_names_a_file(plaudit, serve, hotels):
    plaudit.write("hotels", "term,weight\npool,1\n")
    server = serve(hotels)
    for name in ["topics", "entities", "output", "id", "threads", "raw", "help"]:
        assert "no parameter" in server.error("/api/topics", {name: "hotels"})
    assert "one of" in server.error("/api/rank", {"lexicon": "./hotels"})
    assert "cleanliness" in server.json("/api/rank", {"lexicon": "hotels"})[0]
    for path in ["/page/../hotels", "/page/", "/hotels", "/api/score"]:
        server.error(path, status=404)


def test_users_text_stays_text(plaudit, serve):
    plaudit.write("odd.csv", 'hotel,review\n"=1+1","Lovely pool"\n"a\r\nSet-Cookie: x",Lovely\n')
    server = serve("odd.csv")
    assert ",'=1+1," in server.request("/api/rank?format=csv").body.decode()
    response = server.request("/api/rank", {"where": "hotel=b\r\nSet-Cookie: x"})
    assert "Set-Cookie" not in response.headers
    assert "Set-Cookie" in notes_of(response)[-1]["text"]
    assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_the_page_may_load_nothing_from_elsewhere(serve, hotels):
    server = serve(hotels)
    page = server.request("/?for=quiet")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert server.request("/page/shared.js").headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize("policy", [POLICY, ["--ban", "scam", "--disguised"]])
def test_screening_is_that_of_the_command(plaudit, serve, hotels, policy):
    server = serve(hotels, *policy)
    for review in [
        {"text": "A lovely stay"},
        {"text": "Ça, c'est un SCAM: écrivez à me@example.com", "id": 7},
        {"text": "Fine. " * 3000 + "sc4m and scam", "id": " A "},
        {"text": None},
    ]:
        line = json.dumps(review)
        expected = plaudit("screen", *policy, "--all", "--format=jsonl", stdin=line + "\n").stdout
        assert server.request("/api/screen", method="POST", body=line).body.decode() == expected


def test_screening_fails_closed(serve, hotels):
    server = serve(hotels, *POLICY)
    bodies = [b"", b"scam", b"[]", b"{}", b'{"Text":"scam"}', b'{"text":["scam"]}', b'{"text":5}']
    bodies += [b'{"text":"ok","text":"scam"}', b'{"text":"\xff"}', b'{"text":"ok"}{"text":"scam"}']
    for body in bodies:
        server.error("/api/screen", method="POST", body=body)
    without_policy = serve(hotels)
    message = without_policy.error("/api/screen", status=409, method="POST", body='{"text":"a"}')
    assert "--ban-list" in message


def test_the_full_answer_has_every_wish_and_the_overall_trend(serve, examples):
    server = serve(examples / "stays.csv")

    def full(route, **asked):
        answer = json.loads(server.request(f"/api/{route}", asked | {"format": "full"}).body)
        assert answer["rows"] == server.json(f"/api/{route}", asked)
        return answer

    wishes = ["quiet", *(f"zebr{letter}" for letter in "abcdefghijklmnopqr"), "no boiler"]
    search = full("search", **{"for": ", ".join(wishes)})
    read = search["facts"]["wishes"]
    assert [wish["wish"] for wish in read] == wishes
    assert [(w["aim"], w["subject"]) for w in read if w["counts"]] == [
        ("praise", "noise"),
        ("absence", "boiler"),
    ]
    assert read[0]["for"] == sum(row["wishes"][0]["for"] for row in search["rows"])
    assert [note["code"] for note in search["notes"]].count("wish-unused") == 18

    changes = full("changes", at=2024)
    facts, rows = changes["facts"], changes["rows"]
    assert (facts["at"], facts["compared"]) == ("2024-01-01", len(rows))
    points = sum(row["after"] * row["reviews_after"] for row in rows)
    assert facts["after"] == pytest.approx(points / facts["reviews_after"], abs=1e-4)


def test_the_description_holds_under_a_sub_path(serve, examples):
    (root,) = serve(examples / "reviews.csv").json("/api/openapi.json")["servers"]
    assert urljoin("https://example.com/reviews/api/openapi.json", root["url"]) == (
        "https://example.com/reviews/"
    )


def test_the_api_keeps_to_its_description(serve, hotels, tmp_path):
    pytest.importorskip("schemathesis")
    server = serve(hotels, *POLICY)
    run = [sys.executable, "-m", "schemathesis.cli", "run", server.url + "/api/openapi.json"]
    # No schema can say which ids, columns and conditions there are.
    run += ["--checks=all", "--exclude-checks=positive_data_acceptance", "--max-examples=10"]
    run += ["--generation-deterministic", "--no-color"]
    done = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    description = server.json("/api/openapi.json")
    for name, parameters in [*QUESTIONS[:1], *QUESTIONS[-3:-1]]:
        answer = description["paths"][f"/api/{name}"]["get"]["responses"]["200"]
        required = answer["content"]["application/json"]["schema"]["items"]["required"]
        assert required
        assert set(required) <= server.json(f"/api/{name}", parameters)[0].keys()
