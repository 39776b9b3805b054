"""The server on loopback: a new search beside a scan, and rates under load from wrk."""

import http.client
import json
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from harness import Bench
from suite_questions import WISHES, dated_reviews

NEW_SEARCHES = [
    WISHES,
    "friendly staff",
    "comfortable bed, clean bathroom, free wifi",
    "rooftop pool with a view",
    "good value, easy parking, no smell",
    "afternoon tea",
    "spacious room, fast lift, great bar",
]
REVIEW = (
    "We stayed three nights in March. The room was small but spotless, the staff could not have "
    "been kinder, and the metro is two minutes away. Breakfast was a bit of a scrum after nine, "
    "and the bar is overpriced, but we would happily come back."
)
SECONDS = 5
ROUNDS = 3
REPORT = """
function done(summary, latency)
  local errors = summary.errors
  print(summary.requests / summary.duration * 1e6, latency:percentile(99) / 1e3,
        errors.status + errors.timeout + errors.read + errors.write + errors.connect)
end
"""
POST = f"wrk.method = 'POST'\nwrk.body = [[{json.dumps({'text': REVIEW})}]]"
# Punctuation after the last wish changes no answer, but gets past the server's cache.
NEVER_THE_SAME = """
math.randomseed(os.time())
function request()
  local path = wrk.path
  for _ = 1, 30 do path = path .. (math.random(2) == 1 and "!" or ".") end
  return wrk.format(nil, path)
end
"""


@contextmanager
def serving(bench: Bench, index: Path) -> Iterator[str]:
    policy = ["--ban-list", "profanity", "--detect", "all"]
    with (bench.scratch / "server.log").open("w") as log:
        command = [str(bench.build / "plaudit"), "serve", str(index), "--port=0", *policy]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                assert server.stdout
                yield server.stdout.readline().strip()
            finally:
                server.terminate()


def fetch(url: str, path: str) -> str:
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path)
    return connection.getresponse().read().decode()


def search_path(wishes: str) -> str:
    return "/api/search?" + urlencode({"top": 10, "for": wishes})


def time_new_searches(bench: Bench, url: str, dated: Path) -> None:
    fetch(url, search_path("garden"))  # So that no search pays for what is loaded only once.
    leads = []
    for wishes in NEW_SEARCHES:
        served = bench.call(partial(fetch, url, search_path(wishes)), runs=1)
        scan = bench.plaudit("search", dated, "--for", wishes, "--top=10", "--format=json", runs=1)
        bench.expect_same(f"search for {wishes}", served.output, scan.output)
        leads.append(scan.seconds / served.seconds)
        bench.fact(
            f"First search for `{wishes}`",
            f"{served.seconds * 1e3:.0f} ms; the CSV file {scan.seconds:.2f} s; {leads[-1]:.0f}x",
        )
    bench.fact("Median lead of a first search", f"{statistics.median(leads):.0f}x")


def load(bench: Bench, url: str, connections: int, lua: str) -> tuple[float, float]:
    """Requests a second, and the 99th percentile in milliseconds."""
    script = bench.scratch / "load.lua"
    script.write_text(REPORT + lua)
    flags = ["-t1", f"-c{connections}", f"-d{SECONDS}", "--timeout=30", "-s", str(script)]
    report = subprocess.check_output(["wrk", *flags, url], text=True)
    rate, slowest, failures = map(float, report.splitlines()[-1].split())
    bench.expect_same(f"failed requests to {url}", failures, 0)
    return rate, slowest


def measure_rates(bench: Bench, url: str) -> None:
    routes = {
        "GET /health": ("/health", ""),
        "POST /api/screen": ("/api/screen", POST),
        "GET /api/search, repeated": (search_path(WISHES), ""),
        "GET /api/search, each new": (search_path(WISHES), NEVER_THE_SAME),
    }
    for connections in (1, 64):
        rounds = [
            [load(bench, url + path, connections, lua) for path, lua in routes.values()]
            for _ in range(ROUNDS)
        ]
        for name, own in zip(routes, zip(*rounds, strict=True), strict=True):
            rate, slowest = sorted(own)[ROUNDS // 2]
            bench.fact(
                f"{name}, {connections} at once",
                f"{rate:,.0f} a second; 99% within {slowest:,.2f} ms",
            )


def run(bench: Bench) -> None:
    dated, index = dated_reviews(bench), bench.scratch / "served.plaudit"
    bench.plaudit("index", "build", dated, "-o", index, runs=1)
    with serving(bench, index) as url:
        time_new_searches(bench, url, dated)
        measure_rates(bench, url)
