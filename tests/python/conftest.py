"""Fixtures for the Python package's tests, which need PYTHONPATH=build/python."""

import doctest
import os
import shutil
import subprocess
import sys
from pathlib import Path

import plaudit
import pyarrow.csv
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session", autouse=True)
def package_for_children():
    """Lets child processes, Spark's workers among them, import the package from any folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(plaudit.__file__).absolute().parents[1]))
        yield


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with a copy of the examples."""
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("PLAUDIT_BINARY", ROOT / "build/plaudit")).absolute().parent


@pytest.fixture(scope="session")
def reviews():
    return pyarrow.csv.read_csv(ROOT / "examples/reviews.csv")


@pytest.fixture
def command():
    """Runs the package's `plaudit` command, and checks its exit status."""

    def run(*args, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        result = subprocess.run([sys.executable, "-m", "plaudit", *args], timeout=120, **options)
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture
def check_examples():
    """Runs the >>> examples of a page in docs/."""

    def check(page, **names):
        flags = doctest.NORMALIZE_WHITESPACE
        results = doctest.testfile(
            str(ROOT / "docs" / page), False, globs=names, optionflags=flags, encoding="utf-8"
        )
        assert results.attempted > 0 and results.failed == 0

    return check
