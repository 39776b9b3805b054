"""What `cmake --install` leaves, and the stub that ships with the package."""

import ast
import subprocess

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
