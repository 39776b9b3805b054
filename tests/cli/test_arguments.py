"""Flags, help, the man page and completions."""

import re
import shutil
import subprocess

import pytest


def commands(plaudit):
    listing = plaudit("--help").stdout.split("COMMAND --help")[0]
    return re.findall(r"^  (\S+(?: \S+)?)  ", listing, re.MULTILINE)


def test_help_lists_the_everyday_commands_first(plaudit):
    usage, first_group = plaudit("--help").stdout.split("\n\n")[1:3]
    assert usage.startswith("Usage:")
    assert first_group.startswith("Everyday commands:\n  overview ")
    assert "  search " in first_group
    assert "delta" not in first_group


def test_version_names_the_kernel(plaudit):
    result = plaudit("--version", env={"PLAUDIT_KERNEL": "plain"})
    assert re.fullmatch(r"plaudit \d+\.\d+\.\d+ \(kernel: plain\)\n", result.stdout)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("rnak", "Did you mean rank?"),
        ("delta", "one of encode, decode"),
        ("rank --postive a", "Did you mean --positive?"),
        ("rank --pos a", "no flag --pos."),
        ("rank -qz", "no flag -z."),
        ("rank --top", "--top needs a value"),
        ("rank --words --top 3", "--words needs a value"),
        ("rank --top 1 --top 2", "only once"),
        ("rank --top -1", '0 or more, not "-1"'),
        ("rank --top 1.5", "whole number"),
        ("rank --by best", "one of total, mean, rate, fair"),
        ("rank --by fair --prior x", "--prior needs a number"),
        ("rank --words a --prior 3", "--prior needs --by fair"),
        ("rank --quiet=no", "takes no value"),
        ("generate man x", 'does not take "x"'),
        ("delta encode a b", "reads one file"),
    ],
)
def test_mistakes_are_named(plaudit, args, message):
    assert message in plaudit.error(*args.split())


def test_flags_and_files_come_in_any_order_and_form(plaudit):
    plaudit.write("-odd.csv", "hotel_id,review\n1,pool\n")
    plaudit.write("[b].csv", "hotel_id,review\n2,pool pool\n")
    rows = plaudit.rows("rank", "--words=pool", "[b].csv", "-qo-", "--negative=", "--", "-odd.csv")
    assert [row["id"] for row in rows] == ["2", "1"]


def test_every_flag_is_in_help_the_man_page_and_completions(plaudit):
    assert {"rank", "delta encode"} <= set(commands(plaudit))
    generated = [plaudit("generate", kind).stdout for kind in ("man", "bash", "zsh", "fish")]
    generated = [text.replace("\\-", "-").replace(" -l ", " --") for text in generated]
    for command in commands(plaudit):
        text = plaudit(*command.split(), "--help").stdout
        assert text == plaudit("help", *command.split()).stdout
        flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
        assert len(flags) == len(set(flags)), command
        for name in [command, *flags]:
            assert all(name in text for text in generated), name


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ra", "rank"), ("delta d", "decode"), ("rank x --by f", "fair"), ("rank --to", "--top")],
)
def test_bash_completes(plaudit, typed, offered):
    script = plaudit("generate", "bash").stdout
    script += f"COMP_WORDS=(plaudit {typed}); COMP_CWORD={len(typed.split())}\n"
    script += '_plaudit; echo "${COMPREPLY[@]}"'
    assert subprocess.check_output(["bash", "-c", script], text=True) == offered + "\n"


@pytest.mark.parametrize(
    ("kind", "checker"), [("man", "groff -man -z -ww"), ("zsh", "zsh -n"), ("fish", "fish -n")]
)
def test_generated_files_are_well_formed(plaudit, kind, checker):
    if not shutil.which(checker.split()[0]):
        pytest.skip(f"needs {checker}")
    path = plaudit.write("generated", plaudit("generate", kind).stdout)
    result = subprocess.run([*checker.split(), path], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_file_name_alone_shows_a_ranking_and_its_problems(plaudit, examples):
    guests = examples / "guests.csv"
    parts = [
        plaudit(job, guests, "--top", top, "--since", 2025, "--format", "table").stdout
        for job, top in [("rank", 10), ("problems", 5)]
    ]
    assert plaudit(guests, "--since", 2025).stdout == "\n".join(parts)
    assert "no command" in plaudit.error("rnak")
    assert "missing.csv: " in plaudit.error("missing.csv")
