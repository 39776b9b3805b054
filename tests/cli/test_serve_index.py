"""Serving an index that is being written, and the temporary index of some files."""

import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def batch(number):
    rows = (
        f"H{number},{number}-{n},2024-01-{n + 1:02},Great breakfast {number}\n" for n in range(5)
    )
    return "hotel,key,date,review\n" + "".join(rows)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def holds_deleted_files(server, folder):
    links = Path(f"/proc/{server.process.pid}/fd").iterdir()
    targets = [os.path.realpath(link) for link in links]
    return any(path.startswith(str(folder)) and path.endswith("(deleted)") for path in targets)


def test_writes_to_an_index_show_without_a_restart(plaudit, serve, tmp_path):
    plaudit("index", "build", "-o", "index", "--key=key", stdin=batch(1))
    server = serve("index", "--keep=key")
    assert server.json("/api/data")["reviews"] == 5
    assert [row["id"] for row in server.json("/api/rank")] == ["H1"]
    plaudit("index", "add", "index", stdin=batch(2))
    assert server.json("/api/data")["reviews"] == 10
    assert server.json("/api/reviews?entity=H2")["reviews"][0]["kept"] == {"key": "2-4"}

    plaudit("index", "remove", "index", "--where=hotel=H1")
    wait_until(lambda: not holds_deleted_files(server, tmp_path / "index"))
    assert [row["id"] for row in server.json("/api/rank")] == ["H2"]

    shutil.rmtree(tmp_path / "index")
    server.error("/api/rank", status=503)
    server.error("/health", status=503)
    wait_until(lambda: "index" in server.log().partition("warning:")[2])
    plaudit("index", "build", "-o", "index", "--key=key", stdin=batch(3))
    assert [row["id"] for row in server.json("/api/rank")] == ["H3"]
    server.json("/health")


def test_each_answer_is_of_one_state_of_the_index(plaudit, serve):
    plaudit("index", "build", "-o", "index", "--key=key", stdin=batch(0))
    server = serve("index", "--ban=scam")

    def write():
        for number in range(1, 7):
            plaudit("index", "add", "index", stdin=batch(number))
            if number % 2 == 0:
                plaudit("index", "remove", "index", f"--where=hotel=H{number - 1}")

    def ask(writer):
        is_last = False
        while not is_last:
            is_last = writer.done()
            found = server.json("/api/search?for=breakfast")
            assert {(row["reviews"], row["wishes"][0]["for"]) for row in found} == {(5, 5)}
            assert server.json("/api/reviews?for=breakfast")["total"] % 5 == 0
            assert server.json("/api/topics?entity=H0")[0]["reviews"] == 5
            data = server.json("/api/data")
            assert data["reviews"] == 5 * data["entities"]
            server.json("/api/screen", method="POST", body='{"text":"%s"}' % ("a " * 5000))
        return sorted(row["id"] for row in found)

    with ThreadPoolExecutor() as threads:
        writer = threads.submit(write)
        last_answers = list(threads.map(ask, [writer] * 3))
    writer.result()
    assert last_answers == [["H0", "H2", "H4", "H6"]] * 3


def test_damage_to_an_index_is_not_the_clients_mistake(plaudit, serve, examples, tmp_path):
    plaudit("index", "build", examples / "hotels.csv", "-o", "index")
    server = serve(tmp_path / "index")
    for segment in (tmp_path / "index").glob("*segment*"):
        segment.write_bytes(bytes(segment.stat().st_size))
    message = server.error("/api/reviews", status=500)
    assert message.startswith("index/")
    assert "damaged" in message


def test_a_selection_holds_for_an_index(plaudit, serve, examples):
    plaudit("index", "build", examples / "hotels.csv", "-o", "index")
    flags = ["--where=stars>1", "--since=2023-06", "--until=2024-09"]
    server = serve("index", *flags)
    for asked, narrowest in [
        ({"since": "2023", "until": "2024"}, flags),
        ({"since": "2024", "until": "2024-02"}, [flags[0], "--since=2024", "--until=2024-02"]),
    ]:
        expected = plaudit("rank", "index", *narrowest, "--format=json")
        assert server.request("/api/rank", asked).body.decode() == expected.stdout


def test_a_temporary_index_leaves_no_trace(plaudit, serve, tmp_path):
    rows = "".join(
        f"{'AB'[n > 4]},Street {n > 4},guest{n},{['solo', 'family'][n % 2]},0{n}/13/2024,Fine\n"
        for n in range(1, 9)
    )
    plaudit.write("a.csv", f"hotel,address,email,trip,date,review\n{rows}A,,,,02/03/2023,Ok\n")
    (tmp_path / "temporary").mkdir()
    server = serve("a.csv", env={"TMPDIR": str(tmp_path / "temporary")})
    assert list((tmp_path / "temporary").iterdir()) == []
    data = server.json("/api/data")
    assert [column["name"] for column in data["columns"]] == ["trip"]
    assert (data["first_date"], data["last_date"]) == ("2023-02-03", "2024-08-13")
    assert server.json("/api/reviews?where=trip=solo")["total"] == 4
    assert server.error("/api/rank?where=email=x").startswith('a.csv: there is no column "email"')
    plaudit.write("undated.csv", "hotel,review\nA,Fine\n")
    message = serve("undated.csv").error("/api/rank?since=2024")
    assert message.startswith("undated.csv keeps no dates")
    assert "/plaudit-" not in message


def test_a_signal_during_the_build_leaves_no_index(plaudit, tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with plaudit.start("serve", "--port=0", env=environment) as process:
        process.stdin.write(batch(1).encode())
        process.stdin.flush()
        wait_until(lambda: any(tmp_path.iterdir()))
        process.send_signal(signal.SIGTERM)
        assert process.wait(timeout=120) == 0
        assert process.stdout.read() == b""
    assert list(tmp_path.iterdir()) == []
