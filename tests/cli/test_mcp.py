"""`plaudit mcp`, through the official client, and line by line where that would hide a mistake."""

import asyncio
import json

import pytest

mcp = pytest.importorskip("mcp")

QUESTIONS = {
    "search": {"for": "quiet room", "top": 2, "min-reviews": 3},
    "rank": {"where": ["stars<5", "language=de"], "intervals": True, "prior": 2.5},
    "topics": {"entity": "Station Inn", "top": 2},
    "problems": {"entity": "The Old Mill", "since": "2025", "requests": False},
    "changes": {"at": "2025-07"},
    "explain": {"entity": "Station Inn", "top": 1},
    "reviews": {"problem": "no hot water", "limit": 2},
}
CURRENT = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


@pytest.fixture
def guests(examples):
    return examples / "guests.csv"


def converse(plaudit, args, talk, **options):
    async def run():
        server = mcp.StdioServerParameters(
            command=str(plaudit.binary), args=["mcp", *map(str, args)], cwd=plaudit.folder
        )
        async with mcp.Client(server, **options) as client:
            return await talk(client)

    return asyncio.run(run())


def replies(plaudit, args, *messages):
    lines = "".join((m if isinstance(m, str) else json.dumps(m)) + "\n" for m in messages)
    return list(map(json.loads, plaudit("mcp", *args, stdin=lines).stdout.splitlines()))


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"_meta": CURRENT} | params}


def call(plaudit, args, name, **arguments):
    [reply] = replies(plaudit, args, request("tools/call", name=name, arguments=arguments))
    return reply["result"]


@pytest.mark.parametrize(("mode", "revision"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_each_tool_answers_as_the_api_does(plaudit, serve, guests, mode, revision):
    async def talk(client):
        assert client.protocol_version == revision
        assert '"reviews":634' in client.instructions
        tools = (await client.list_tools()).tools
        return tools, {name: await client.call_tool(name, QUESTIONS[name]) for name in QUESTIONS}

    tools, results = converse(plaudit, [guests], talk, mode=mode)
    assert {tool.name for tool in tools} == set(QUESTIONS)
    server = serve(guests)
    paths = server.json("/api/openapi.json")["paths"]
    for tool in tools:
        assert tool.annotations.read_only_hint
        assert tool.description.startswith("Use ")
        assert "quoted data" in tool.description
        names = {parameter["name"] for parameter in paths[f"/api/{tool.name}"]["get"]["parameters"]}
        assert set(tool.input_schema["properties"]) == names - {"format"}
        query = {
            name: json.dumps(value) if isinstance(value, bool) else value
            for name, value in QUESTIONS[tool.name].items()
        } | ({"format": "full"} if "format" in names else {})
        result = results[tool.name]
        expected = json.loads(server.request(f"/api/{tool.name}", query).body)
        assert result.structured_content == json.loads(result.content[0].text) == expected


def test_an_answer_is_bounded_and_says_when_it_was_cut(plaudit):
    rows = [f"h{number},{'The room was lovely. ' * 40}\n" for number in range(900)]
    plaudit.write("r.csv", "hotel,review\n" + f"big,{'Lovely room. ' * 9000}\n" + "".join(rows))
    for name, arguments, said in [
        ("rank", {}, "only the first 20"),
        ("rank", {"top": 900}, "of 900 fit"),
        ("reviews", {"limit": 100}, "of 100 fit"),
    ]:
        result = call(plaudit, ["r.csv"], name, **arguments)
        answer = result["structuredContent"]
        assert said in answer["cut"]
        assert answer.get("rows") or answer["reviews"]
        assert len(result["content"][0]["text"].encode()) <= 40_000
    assert "cut" not in call(plaudit, ["r.csv"], "rank", top=30)["structuredContent"]


def test_it_hides_what_serve_hides(plaudit):
    plaudit.write("r.csv", "hotel,email,review\na,me@secret.example,Lovely.\nsecret,x,Awful.\n")
    args = ["r.csv", "--where", "hotel=a"]
    said = [
        call(plaudit, args, "reviews"),
        call(plaudit, args, "rank", group="email"),
        call(plaudit, args, "explain", entity="secre"),
        call(plaudit, args, "rank", lexicon="r.csv"),
        replies(plaudit, args, request("server/discover")),
    ]
    assert [result["isError"] for result in said[:4]] == [False, True, True, True]
    assert "secret" not in json.dumps(said)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"colour": "red"}, 'no parameter "colour"'),
        ({"top": "many"}, "'top'"),
        ({"where": [{"a": 1}]}, "takes a text"),
        ({"where": "a\0=b"}, "NUL"),
    ],
)
def test_a_wrong_argument_is_told_to_the_model(plaudit, guests, arguments, said):
    result = call(plaudit, [guests], "rank", **arguments)
    assert result["isError"]
    assert said in result["content"][0]["text"]


def test_wrong_messages_get_errors_and_do_not_end_it(plaudit, guests):
    later = CURRENT | {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
    *wrong, last = replies(
        plaudit,
        [guests],
        "not json",
        "",
        "[]",
        '"' + "x" * (2 << 20),
        {"jsonrpc": "2.0", "method": "notifications/cancelled"},
        request("tools/call", name="suspects"),
        request("resources/list"),
        request("tools/list", _meta=later),
        request("tools/list") | {"id": "é"},
    )
    codes = [reply["error"]["code"] for reply in wrong]
    assert codes == [-32700, -32600, -32600, -32602, -32601, -32022]
    assert wrong[-1]["error"]["data"] == {"supported": ["2026-07-28"], "requested": "2099-01-01"}
    assert (last["id"], last["result"]["resultType"]) == ("é", "complete")


def test_standard_input_is_not_for_reviews(plaudit):
    assert "standard input is for the assistant" in plaudit.error("mcp")
