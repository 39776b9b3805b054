"""Runs Plaudit beside its peers, and prints the results as Markdown."""

import argparse
import importlib
import itertools
import json
import os
import platform
import tempfile
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

import made_up
from chart import draw_chart
from harness import Bench, Result

HERE = Path(__file__).resolve().parent
PEERS = ("polars", "duckdb", "chdb", "pyspark", "tantivy", "datasketch")


def parse_arguments() -> argparse.Namespace:
    suites = sorted(path.stem.removeprefix("suite_") for path in HERE.glob("suite_*.py"))
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, help="CSV of hotel_id,review (default: made up)"
    )
    parser.add_argument(
        "--dated", type=Path, help="CSV of hotel_id,date,review (default: made-up dates)"
    )
    parser.add_argument("--only", action="append", choices=suites, help="run only this suite")
    parser.add_argument(
        "--data",
        type=Path,
        default=HERE.parents[1] / "shared/data",
        help="folder with lexicons/afinn-en.txt, lexicons/banned-*.txt, opinions/*.csv.gz and "
        "exports/airbnb-*.csv.gz; without it, the lists are made up and other scripts are left out",
    )
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    arguments = parser.parse_args()
    arguments.only = arguments.only or sorted(suites, key=lambda name: name != "rank")
    return arguments


def prepare(arguments: argparse.Namespace, scratch: Path) -> Bench:
    corpus = arguments.file or scratch / "made-up.csv"
    if not arguments.file:
        made_up.write_corpus(corpus)
    real_data = arguments.data if arguments.data.is_dir() else None
    lists = real_data / "lexicons" if real_data else scratch
    lexicon, ban_list = lists / "afinn-en.txt", lists / "banned-en.txt"
    if not real_data:
        made_up.write_lexicon(lexicon)
        made_up.write_ban_list(ban_list)
    return Bench(corpus, arguments.build, scratch, lexicon, ban_list, real_data, arguments.dated)


def result_table(results: list[Result]) -> str:
    lines = [
        "| Job | Tool | Seconds | MB/s | Peak MB | First row's lead |",
        "|---|---|--:|--:|--:|--:|",
    ]
    for job, group in itertools.groupby(results, key=lambda result: result.job):
        rows = list(group)
        for row in rows:
            first = row is rows[0]
            peak = f"{row.peak_mb:,.0f}" if row.peak_mb else ""
            lead = "" if first else f"{rows[0].mb_per_second / row.mb_per_second:,.2f}x"
            lines.append(
                f"| {job if first else ''} | {row.tool} | {row.seconds:.3f} "
                f"| {row.mb_per_second:,.0f} | {peak} | {lead} |"
            )
    return "\n".join(lines)


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory(dir=arguments.build) as scratch:
        bench = prepare(arguments, Path(scratch))
        peers = ", ".join(f"{peer} {version(peer)}" for peer in PEERS)
        print(
            f"{bench.plaudit('--version', runs=1).output.strip()}; {os.cpu_count()} "
            f"{platform.machine()} cores; {peers}; "
            f"{bench.corpus.stat().st_size:,} bytes of {'given' if arguments.file else 'made-up'} "
            f"reviews; {'real' if bench.real_data else 'made-up'} word lists",
            flush=True,
        )
        for suite in arguments.only:
            results, facts = len(bench.results), len(bench.facts)
            importlib.import_module(f"suite_{suite}").run(bench)
            print(f"\n## {suite}\n")
            if bench.results[results:]:
                print(f"{result_table(bench.results[results:])}\n")
            if bench.facts[facts:]:
                rows = "".join(f"| {name} | {value} |\n" for name, value in bench.facts[facts:])
                print(f"| Measure | Figure |\n|---|---|\n{rows}", flush=True)
    (arguments.build / "benchmark.json").write_text(
        json.dumps([asdict(row) for row in bench.results])
    )
    draw_chart(bench.results, arguments.build / "benchmark.svg")


if __name__ == "__main__":
    main()
