"""POST /api/screen reads every string, and takes what the command takes."""

import json

import pytest

POLICY = ["--ban", "scam", "--detect", "all"]


@pytest.fixture
def post(plaudit, serve):
    server = serve(plaudit.write("r.csv", "hotel,review\nA,fine\n"), *POLICY)
    return lambda body: server.request("/api/screen", method="POST", body=body).body.decode()


def test_the_answer_is_the_commands(plaudit, post):
    for body in [
        b'{"title": "a scam", "text": "fine", "id": 7, "lang": "en", "stars": NaN}',
        b'{"text": null, "body": "a scam"}',
        b'{"text": "fine", "replies": [{"text": "me@example.com"}]}',
        b'{"text": "half \\ud83d a scam", "id": "\\udc00"}',
        b'\xef\xbb\xbf{"text": "a scam"}\r\n',
    ]:
        path = plaudit.write("r.jsonl", body)
        assert post(body) == plaudit("screen", path, *POLICY, "--format=jsonl").stdout


def test_no_string_passes_unread(post):
    for more in ["a scam", ["a scam"], {"id": "a scam"}, [{"x": {"text": "a scam"}, "y": "b"}]]:
        answer = json.loads(post(json.dumps({"text": "fine", "author": more, "lang": "en"})))
        assert (answer["verdict"], answer["masked"]) == ("hold", "fine\na ****")
        assert answer["hits"] == [{"term": "scam", "text": "scam", "span": [7, 11]}]
