"""Fixtures for the tests that run the real command."""

import contextlib
import csv
import http.client
import io
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Plaudit:
    """Runs the binary in a test's own folder."""

    def __init__(self, folder):
        self.binary = Path(os.environ.get("PLAUDIT_BINARY", ROOT / "build/plaudit")).absolute()
        self.folder = folder

    def __call__(self, *args, stdin="", status=0, env=None, **options):
        """Checks the exit status. Output is bytes if `stdin` is, and otherwise text."""
        is_text = isinstance(stdin, str)
        result = subprocess.run(
            [self.binary, *map(str, args)],
            input=stdin.encode() if is_text else stdin,
            cwd=self.folder,
            env=os.environ | (env or {}),
            timeout=120,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        )
        result.stderr = result.stderr.decode()
        assert result.returncode == status, result.stderr
        if is_text and result.stdout is not None:
            result.stdout = result.stdout.decode()
        return result

    def rows(self, *args, **options):
        """The CSV output, as a dict for each row."""
        return list(csv.DictReader(io.StringIO(self(*args, **options).stdout, newline="")))

    def error(self, *args, **options):
        """The message of a run that must fail."""
        return self(*args, status=2, **options).stderr

    def start(self, *args, **options):
        """A running process, with pipes unless `options` say otherwise."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen([self.binary, *map(str, args)], cwd=self.folder, **pipes | options)

    def write(self, name, content):
        """Saves text or bytes in the test's folder and returns the path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


class Server:
    """`plaudit serve`, on a free port."""

    def __init__(self, plaudit, *args, env=None, **options):
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        options = {"stderr": self._log, "env": os.environ | (env or {})} | options
        self.process = plaudit.start("serve", *args, "--port", 0, **options)
        self.url = self.process.stdout.readline().decode().strip()
        assert self.url, self.log()
        self.address = (urlsplit(self.url).hostname, urlsplit(self.url).port)

    def request(self, path, parameters=(), method="GET", body=None, headers=None):
        """The response, with its bytes in `body`."""
        query = urlencode(parameters, doseq=True)
        connection = http.client.HTTPConnection(*self.address, timeout=120)
        connection.request(method, path + (query and "?" + query), body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, path, parameters=(), status=200, **options):
        response = self.request(path, parameters, **options)
        assert response.status == status, response.body
        assert response.headers["Content-Type"] == "application/json"
        return json.loads(response.body)

    def error(self, path, parameters=(), status=400, **options):
        """The message of a request that must be refused."""
        return self.json(path, parameters, status, **options)["error"]

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def stop(self):
        """It must end well, which under a sanitizer also means that nothing was reported."""
        self.process.terminate()
        try:
            assert self.process.wait(timeout=120) == 0, self.log()
        finally:
            self.process.kill()


@pytest.fixture
def plaudit(tmp_path):
    return Plaudit(tmp_path)


@pytest.fixture
def serve(plaudit):
    """Starts servers, and stops them after the test."""
    with contextlib.ExitStack() as started:

        def start(*args, **options):
            server = Server(plaudit, *args, **options)
            started.callback(server.stop)
            return server

        yield start


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    names = ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip(f"none of {', '.join(names)} is on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def cases():
    return ROOT / "tests/cases"


@pytest.fixture(scope="session")
def real_data():
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip(f"the real files are not in {folder}")
    return folder
