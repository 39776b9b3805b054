"""What `cmake --install` leaves, and the stub that ships with the package."""

import ast
import subprocess

import pytest
import tomllib
from nanobind.stubgen import StubGen
from plaudit import _native


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_a_cmake_project_uses_the_installed_library(root, build, folder):
    run("cmake", "--install", build, "--prefix", folder / "installed")
    prefix = (folder / "installed").rename(folder / "moved")
    run("cmake", "-S", "cmake", "-B", "project", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "project")
    assert run("project/top_three", "reviews.csv").splitlines() == [
        "Harbour Lights: 18",
        "The Old Mill: 9",
        "Skyline Suites: 6",
    ]

    for kind, path in [("man", "man/man1/plaudit.1"), ("zsh", "zsh/site-functions/_plaudit")]:
        assert (prefix / "share" / path).read_text() == run(
            prefix / "bin/plaudit", "generate", kind
        )

    shown = (root / "docs/library.md").read_text().partition("```cpp")[2].partition("```")[0]
    assert " ".join(shown.split()) in " ".join((folder / "cmake/top_three.cpp").read_text().split())


def assert_gives_credit(paths):
    text = "".join(path.read_text() for path in paths)
    for words in ["OpinRank", "ROAST", "Ganapathibhotla", "Surge AI", "licenses/by/4.0"]:
        assert words in text
    assert "TERMS AND CONDITIONS FOR USE" in text, "the Apache licence asks for a copy of itself"


@pytest.mark.parametrize("component", ["command", "library"])
def test_each_debian_package_credits_the_data(build, folder, component):
    run("cmake", "--install", build, "--prefix", folder / "usr", "--component", component)
    assert_gives_credit(
        p for p in folder.glob("usr/share/doc/*/*") if p.suffix in ("", ".txt") and p.is_file()
    )


def test_the_wheel_credits_the_data(root):
    patterns = tomllib.loads((root / "pyproject.toml").read_text())["project"]["license-files"]
    assert_gives_credit(path for pattern in patterns for path in root.glob(pattern))


def test_the_stub_is_current(root):
    """If this fails, build the target plaudit_python_stub and run ./dev format."""

    def functions(stub):
        nodes = ast.walk(ast.parse(stub))
        return sorted(
            (node.name, len(node.args.posonlyargs + node.args.args))
            for node in nodes
            if isinstance(node, ast.FunctionDef)
        )

    generator = StubGen(_native)
    generator.put(_native)
    assert functions((root / "python/plaudit/_native.pyi").read_text()) == functions(
        generator.get()
    )
