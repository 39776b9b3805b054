"""Who may ask, what a client can hold, and how the server ends."""

import base64
import http.client
import json
import os
import re
import resource
import signal
import socket
import subprocess
from collections import Counter
from contextlib import ExitStack
from email.utils import format_datetime, parsedate_to_datetime

import pytest

LOCAL = b"Host: localhost\r\n"


@pytest.fixture
def reviews(examples):
    return examples / "reviews.csv"


def send(server, data):
    connection = socket.create_connection(server.address, timeout=120)
    connection.sendall(data)
    return connection


def get(server, path):
    return send(server, f"GET {path} HTTP/1.1\r\n".encode() + LOCAL + b"\r\n")


def answer(connection):
    with connection:
        response = http.client.HTTPResponse(connection)
        response.begin()
        response.body = response.read()
        return response


def test_a_host_that_is_not_local_is_refused(serve, reviews):
    server = serve(reviews)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+", server.url)
    for host in ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8470", "[::1]"]:
        assert server.json("/health", headers={"Host": host}) == {"status": "ready"}
    for host in ["example.com", "localhost.example.com", "127.0.0.1.example.com", ""]:
        assert "Host" in server.error("/api/rank", status=403, headers={"Host": host})
    for host in ["localhost:x", "a@localhost", "localhost, example.com", "::1", "localhost/"]:
        assert "Host" in server.error("/api/rank", status=400, headers={"Host": host})
    serve(reviews, "--public").json("/api/rank", headers={"Host": "example.com"})


def test_a_token_comes_as_a_bearer_or_a_password(plaudit, serve, reviews):
    plaudit.write("token", "open:sesame\n")
    for server in [
        serve(reviews, "--token-file=token"),
        serve(reviews, env={"PLAUDIT_TOKEN": "open:sesame"}),
    ]:
        for right in [
            "Bearer open:sesame",
            "basic " + base64.b64encode(b"me:open:sesame").decode(),
        ]:
            server.json("/api/rank", headers={"Authorization": right})
        for wrong in ["", "Bearer", "Bearer open", "Bearer open:sesameopen:sesame", "Basic Og=="]:
            server.error("/api/rank", status=401, headers={"Authorization": wrong})
        assert server.request("/").headers["WWW-Authenticate"].startswith("Basic ")
        server.json("/health")


def test_a_bad_start_says_why(plaudit, serve, reviews):
    assert "--public" in plaudit.error("serve", reviews, "--host=0.0.0.0")
    assert "a token" in plaudit.error("serve", reviews, "--host=::", env={"PLAUDIT_TOKEN": " "})
    assert "not an IP address" in plaudit.error("serve", reviews, "--host=a.b", "--public")
    assert "missing.csv" in plaudit.error("serve", "missing.csv", "--port=0")
    assert "in use" in plaudit.error("serve", reviews, "--port", serve(reviews).address[1])


def test_what_is_malformed_or_too_large_is_refused_at_once(serve, reviews):
    server = serve(reviews, "--ban=scam")
    post = b"POST /api/screen HTTP/1.1\r\n" + LOCAL
    for request, status in [
        (b"hello\r\n\r\n", 400),
        (b"GET /" + b"a" * 20_000, 414),
        (post + b"X: " + b"a" * 20_000, 431),
        (post + b"Transfer-Encoding: gzip, chunked\r\n\r\n", 501),
        (post + b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400),
        (b"POST /api/screen HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
        (post + b"Content-Length: 131073\r\n\r\n", 413),
        (post + b"Content-Length: 1000000\r\n\r\n" + b"a" * 1_000_000, 413),
        (post + b"Transfer-Encoding: chunked\r\n\r\n20001\r\n", 413),
        (post + b"Transfer-Encoding: gzip\r\n\r\n", 400),
        (post + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400),
        (b"GET /api/screen HTTP/1.1\r\n" + LOCAL + b"\r\n", 405),
        (b"DELETE /api/rank HTTP/1.1\r\n" + LOCAL + b"\r\n", 405),
    ]:
        response = answer(send(server, request))
        assert (response.status, list(json.loads(response.body))) == (status, ["error"]), request[
            :80
        ]


def test_requests_are_read_as_the_rfcs_say(serve, reviews):
    server = serve(reviews, "--words=view")
    foreign = b"Host: example.com\r\n"
    chunked = b"Transfer-Encoding: chunked\r\n\r\n0\r\n"
    for head, status in [
        (b"GET /health HTTP/1.0\r\n", 200),
        (b"GET /health HTTP/1.0\r\n" + foreign, 403),
        (b"GET /health HTTP/1.1\r\n", 400),
        (b"GET /health HTTP/1.1\r\n" + LOCAL + LOCAL, 400),
        (b"GET /health HTTP/1.0\r\n" + LOCAL + foreign, 400),
        (b"GET /health HTTP/1.1\r\nHost : localhost\r\n", 400),
        (b"GET HTTP://localhost:1/api/rank?top=1 HTTP/1.1\r\n" + foreign, 200),
        (b"GET http://[::1]?for=quiet HTTP/1.1\r\n" + LOCAL, 200),
        (b"GET http://example.com/health HTTP/1.1\r\n" + LOCAL, 403),
        (b"GET http://example.com/health HTTP/1.0\r\n", 403),
        (b"GET http://localhost/health HTTP/1.1\r\n", 400),
        (b"GET http://localhost@example.com/health HTTP/1.1\r\n" + LOCAL, 400),
        (b"GET http:///health HTTP/1.1\r\n" + LOCAL, 400),
        (b"GET health HTTP/1.1\r\n" + LOCAL, 400),
        (b"\r\nGET /health HTTP/1.1\r\n" + LOCAL, 200),
        (b"GET /health HTTP/1.2\r\n" + LOCAL, 200),
        (b"GET /health HTTP/2.0\r\n" + LOCAL, 505),
        # What follows a chunked body is no part of the head.
        (b"GET /health HTTP/1.1\r\n" + chunked + LOCAL, 400),
        (b"GET /health HTTP/1.1\r\n" + LOCAL + chunked + foreign, 200),
    ]:
        response = answer(send(server, head + b"\r\n"))
        assert (response.status, response.version) == (status, 11), head
        date = response.headers["Date"]
        assert format_datetime(parsedate_to_datetime(date), usegmt=True) == date


def test_a_client_that_closes_its_sending_side_is_answered(serve, reviews):
    server = serve(reviews, "--words=view")
    server.process.send_signal(signal.SIGSTOP)
    connection = send(server, (b"GET /api/rank HTTP/1.1\r\n" + LOCAL + b"\r\n") * 2)
    connection.shutdown(socket.SHUT_WR)
    server.process.send_signal(signal.SIGCONT)
    with connection:
        received = connection.makefile("rb").read()
    assert re.findall(rb"^\S*TTP/.*\r", received, re.M) == [b"HTTP/1.1 200 OK\r"] * 2
    assert received.count(server.request("/api/rank").body) == 2


def test_a_head_that_comes_a_line_at_a_time_has_the_same_limit(serve, reviews):
    server = serve(reviews)
    connection = send(server, b"GET /health HTTP/1.1\r\n" + LOCAL + b"X")
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for _ in range(100):
        connection.sendall(b": " + b"a" * 200 + b"\r\nX")
        server.json("/health")  # By now it has read that line.
    connection.sendall(b": a\r\n\r\n")
    assert answer(connection).status == 431


def test_an_answer_that_is_too_large_is_refused(plaudit, serve):
    plaudit.write("long.csv", "hotel,review\n" + f"A,{'x' * 1_000_000}\n" * 17)
    server = serve("long.csv")
    assert "fewer rows" in server.error("/api/reviews")
    assert server.json("/api/reviews?limit=1")["total"] == 17


def test_one_connection_takes_many_requests(serve, reviews):
    server = serve(reviews, "--ban=scam")
    head = b"POST /api/screen HTTP/1.1\r\n" + LOCAL + b"Transfer-Encoding: chunked\r\n"
    with send(server, head + b"Expect: 100-continue\r\n\r\n") as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(
            b'9\r\n{"text":"\r\n6\r\nscam"}\r\n0\r\n\r\n'
            b"HEAD /api/rank HTTP/1.1\r\n" + LOCAL + b"\r\n"
            b"GET /api/data HTTP/1.0\r\n" + LOCAL + b"\r\n"
        )
        received = connection.makefile("rb").read()
    assert re.findall(rb"^HTTP/1.\d (\d+)", received, re.M) == [b"200"] * 3
    assert b'"masked":"****"' in received
    assert b'"rank"' not in received


def test_stalled_connections_give_way(serve, reviews):
    """There are more of them than the server may open files."""
    server = serve(
        reviews, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    )
    with ExitStack() as stack:
        starts = [b"", b"GET /he", b"POST /api/screen HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"]
        stalled = [stack.enter_context(send(server, starts[n % 3])) for n in range(400)]
        assert server.json("/api/rank")
        assert stalled[0].recv(1) == b""
        stalled[-3].sendall(b"alth HTTP/1.1\r\n" + LOCAL + b"\r\n")
        assert answer(stalled[-3]).status == 200


def test_overload_of_the_threads_gets_503(serve, examples):
    server = serve(examples / "hotels.csv")
    with ExitStack() as stack:
        # Stopped, it finds all the requests waiting at once.
        server.process.send_signal(signal.SIGSTOP)
        stack.callback(server.process.send_signal, signal.SIGCONT)
        waiting = [get(server, f"/api/rank?words=a{n}&lexicon=hotels") for n in range(200)]
    responses = [answer(connection) for connection in waiting]
    statuses = Counter(response.status for response in responses)
    assert statuses.keys() == {200, 503}
    assert statuses[200] >= 64
    assert all(one.headers["Retry-After"] for one in responses if one.status == 503)
    assert server.json("/api/rank")


def test_a_request_past_the_time_limit_gets_503(serve, reviews):
    server = serve(reviews, "--time-limit=0.000001")
    assert "limit" in server.error("/api/topics", status=503)


def test_the_503_does_not_wait_for_work_that_is_stuck(plaudit, serve, reviews, tmp_path):
    """Each request reads the table of topics, and a pipe that nobody writes to never opens."""
    topics = plaudit.write("topics.csv", "term,topic\nview,view\n")
    server = serve(reviews, "--words=view", "--topics=topics.csv", "--time-limit=0.2")
    topics.unlink()
    os.mkfifo(topics)
    try:
        for _ in range(5):  # The last finds every worker taken.
            assert "limit" in server.error("/api/topics", status=503)
    finally:
        pipe = os.open(topics, os.O_RDWR)
        topics.unlink()
        os.close(pipe)


def test_a_client_that_has_gone_gets_no_work(serve, reviews):
    server = serve(reviews)
    server.process.send_signal(signal.SIGSTOP)
    get(server, "/api/topics").close()
    server.process.send_signal(signal.SIGCONT)
    server.json("/api/rank")
    server.stop()
    assert "GET /api/topics 499" in server.log()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_lets_requests_finish(serve, examples, name):
    server = serve(examples / "hotels.csv")
    idle = send(server, b"")
    asked = [get(server, "/api/topics") for _ in range(8)]
    server.json("/health")  # By now it has accepted the others.
    server.process.send_signal(getattr(signal, name))
    responses = [answer(connection) for connection in asked]
    assert {(response.status, response.body) for response in responses} == {
        (200, responses[0].body)
    }
    assert idle.recv(1) == b""
    assert server.process.wait(timeout=120) == 0


def test_the_log_has_a_line_for_each_request_and_no_text(serve, reviews):
    server = serve(reviews, "--ban=scam")
    server.json("/api/screen", method="POST", body='{"text":"secret scam"}')
    server.json("/api/search?for=secret")
    answer(send(server, "GET /é%0A HTTP/1.1\r\n".encode() + LOCAL + b"\r\n"))
    server.stop()
    assert re.findall(r"^\d{4}-\S+Z 127.0.0.1 (\S+ \S+ \d+) \d+ [\d.]+ms$", server.log(), re.M) == [
        "POST /api/screen 200",
        "GET /api/search 200",
        "GET /%C3%A9%250A 404",
    ]
    assert "secret" not in server.log()


def test_a_log_pipe_that_nobody_reads_holds_up_nothing(serve, reviews):
    server = serve(reviews, stderr=subprocess.PIPE)
    connection = http.client.HTTPConnection(*server.address, timeout=120)
    for _ in range(1000):
        connection.request("GET", "/" + "a" * 99)
        response = connection.getresponse()
        assert (response.status, bool(response.read())) == (404, True)
