"""The package's own `plaudit` command serves, and from the formats that only it reads."""

import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pyarrow.parquet as pq


def test_the_command_serves_parquet(command, reviews):
    pq.write_table(reviews, "reviews.parquet")
    serve = [sys.executable, "-m", "plaudit", "serve", "reviews.parquet", "--port=0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            with build_opener(ProxyHandler({})).open(url + "/api/search?for=view") as response:
                served = response.read().decode()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    assert served == command("search", "reviews.csv", "--for=view", "--format=json").stdout
