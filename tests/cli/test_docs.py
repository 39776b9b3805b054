"""The manual's examples print what it says, its flags exist, and its links lead somewhere."""

import functools
import itertools
import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = [path for path in ROOT.glob("[!.]*/") if path.name not in ("build", "dist")]
PAGES = sorted([*ROOT.glob("*.md"), *(page for path in FOLDERS for page in path.rglob("*.md"))])


def name_of(page):
    return str(page.relative_to(ROOT))


@functools.cache
def tokens_in(page):
    """The page's blocks, each followed by the spans that it holds."""
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def examples_in(page):
    """Each `$ command`, which a backslash may continue, with the lines below it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_in(page))], ids=name_of)
def test_examples(plaudit, examples, tmp_path, page):
    shutil.copytree(examples, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{plaudit.binary.parent}:{os.environ['PATH']}"}
    for command, expected in examples_in(page):
        done = subprocess.run(
            ["bash", "-c", command.replace("./dev run ", "plaudit ")],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode in (0, 1), done.stderr
        assert done.stdout == expected, command


def anchors_in(page):
    """As GitHub makes them from headings. A repeat gets -1, -2 and so on."""
    anchors = []
    for before, heading in itertools.pairwise(tokens_in(page)):
        if before.type != "heading_open":
            continue
        text = "".join(span.content for span in heading.children if span.type != "html_inline")
        kept = (c for c in text.lower() if c in " -_" or unicodedata.category(c)[0] in "LMN")
        anchor = "".join(kept).replace(" ", "-")
        numbered = (f"{anchor}-{number}" if number else anchor for number in itertools.count())
        anchors.append(next(name for name in numbered if name not in anchors))
    return anchors


def broken_links(page):
    for token in tokens_in(page):
        link = token.attrGet("href") or token.attrGet("src")
        if not link or (url := urlsplit(link)).scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        needs_anchor = url.fragment and target.suffix == ".md"
        if not target.exists() or (
            needs_anchor and unquote(url.fragment) not in anchors_in(target)
        ):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    assert list(broken_links(page)) == []


def test_broken_links_are_found(plaudit):
    page = plaudit.write(
        "a.md",
        "# `topics`: it's café!\n## Limits\n## Limits\n```sh\n# comment\n```\n"
        "[a](#topics-its-café) [b](a.md#limits-1) [c](https://example.com/#c) `[d](code.md)`\n"
        "[e](#limits-2) [f](a.md#comment) [g](#Limits) ![h](h.png)\n",
    )
    assert list(broken_links(page)) == ["#limits-2", "a.md#comment", "#Limits", "h.png"]


@pytest.fixture
def flags(plaudit):
    """The flags of each command, by its help. The key "" stands for no command."""
    found = {"": {"--help", "--version"}}
    for command in re.findall(r"^  ([a-z]+(?: [a-z-]+)?)  ", plaudit("--help").stdout, re.M):
        shown = plaudit(*command.split(), "--help").stdout
        names = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", shown, re.M)
        found[command] = {"--help", *itertools.chain(*names)}
    return found


def command_lines(page, commands):
    """What follows `plaudit` in code, and spans such as `rank --by fair` that leave it out."""
    for token in tokens_in(page):
        if token.type not in ("fence", "code_block", "code_inline"):
            continue
        code = token.content.replace("\\\n", " ")
        code = re.sub(r"""'.*?'|".*?"|#.*""", "", code)  # Quoted values and comments.
        if token.type == "code_inline" and code.startswith(tuple(f"{one} " for one in commands)):
            code = f"plaudit {code}"
        for line in re.findall(r"(?<![\w.-])(?:plaudit|dev run) ([^|;&)\n]*)", code):
            yield line.split()


def unknown_flags(page, flags):
    for words in command_lines(page, flags):
        command = next(name for name in (" ".join(words[:n]) for n in (2, 1, 0)) if name in flags)
        for word in words:
            if (flag := re.match(r"--?[a-z][\w-]*", word)) and flag[0] not in flags[command]:
                yield f"{command} {flag[0]}"


def test_flags(flags):
    assert [(name_of(page), flag) for page in PAGES for flag in unknown_flags(page, flags)] == []


def test_unknown_flags_are_found(plaudit, flags):
    page = plaudit.write(
        "a.md",
        "`index add --key id`, `index build --key id` and `plaudit rnak --top 3`\n"
        "```sh\nplaudit rank a.plaudit --words '--quoted' -o b \\\n  --ban=x | head --lines 1\n"
        "./dev run topics -z  # --comment\n```\n",
    )
    assert list(unknown_flags(page, flags)) == [
        "index add --key",
        " --top",
        "rank --ban",
        "topics -z",
    ]
