"""Fixtures for the tests that run the real command."""

import csv
import io
import os
import subprocess
from pathlib import Path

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


@pytest.fixture
def plaudit(tmp_path):
    return Plaudit(tmp_path)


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
