#!/usr/bin/env python3
"""Prints how often `plaudit score` gives the sign that people gave, beside VADER and DistilBERT.

The electronics sentences are scored by the built-in lexicon, which never saw them. Each domain of
ROAST is scored, on its dev and test parts, by a lexicon that was fitted without that domain.
Needs what make_opinions.py needs; --peers also needs vaderSentiment, transformers and torch.
"""

import argparse
import csv
import importlib
import io
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import labelled
import make_opinions
from labelled import Sentence

PLAUDIT = os.environ.get("PLAUDIT_BINARY", Path(__file__).resolve().parents[1] / "build/plaudit")
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
COLUMNS = ["Sentences", "Right where it has a view", "View of neutral", "About", "About, mixed"]

# From texts, and the thing asked about if there is one, to their points.
Method = Callable[[list[str], str | None], list[float]]


def command(*flags: str | Path) -> Method:
    def score(texts: list[str], thing: str | None) -> list[float]:
        table = io.StringIO()
        csv.writer(table, quoting=csv.QUOTE_ALL).writerows([text] for text in ["review", *texts])
        about = ["--about", f'"{thing}"'] if thing else []
        output = subprocess.run(
            [PLAUDIT, "score", "--quiet", "--threads", "1", *flags, *about],
            input=table.getvalue(),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout
        return [float(row["total"] or 0) for row in csv.DictReader(io.StringIO(output))]

    return score


def vader() -> Method:
    analyser = importlib.import_module("vaderSentiment.vaderSentiment").SentimentIntensityAnalyzer()
    return lambda texts, _: [analyser.polarity_scores(text)["compound"] for text in texts]


def distilbert() -> Method:
    importlib.import_module("torch").set_num_threads(1)
    classify = importlib.import_module("transformers").pipeline("sentiment-analysis", DISTILBERT)
    known: dict[str, float] = {}

    def score(texts: list[str], _: str | None) -> list[float]:
        new = sorted(set(texts) - known.keys(), key=len)  # Batches of one length need no padding.
        answers = classify(new, batch_size=32, truncation=True) if new else []
        for text, answer in zip(new, answers, strict=True):
            known[text] = 1 if answer["label"] == "POSITIVE" else -1
        return [known[text] for text in texts]

    return score


class Answer(NamedTuple):
    label: int
    points: float
    is_about: bool = False
    is_mixed: bool = False  # The sentence takes the other side on something else.


def ask(method: Method, sentences: list[Sentence]) -> list[Answer]:
    whole = labelled.one_sided(sentences)
    given = method([one.text for one in whole], None)
    answers = [Answer(one.sign, points) for one, points in zip(whole, given, strict=True)]
    for thing, cases in labelled.by_target(sentences).items():
        given = method([one.text for one, _ in cases], thing)
        for (one, is_mixed), points in zip(cases, given, strict=True):
            answers.append(Answer(one.sign, points, True, is_mixed))
    return answers


def mean_share_right(answers: list[Answer]) -> float:
    """Of the praise and of the complaints."""
    return fmean(
        fmean(one.label * one.points > 0 for one in answers if one.label == side)
        for side in (1, -1)
    )


def figures(answers: list[Answer]) -> list[float]:
    """One for each of COLUMNS."""
    whole = [one for one in answers if not one.is_about]
    return [
        mean_share_right(whole),
        fmean(one.label * one.points > 0 for one in whole if one.label and one.points),
        fmean(one.points != 0 for one in whole if not one.label),
        mean_share_right([one for one in answers if one.is_about]),
        mean_share_right([one for one in answers if one.is_mixed]),
    ]


def kilobytes_a_second(method: Method, texts: list[str]) -> float:
    """On one thread, with ten times the texts until that takes a second."""
    while True:
        start = time.perf_counter()
        method(texts, None)
        if (seconds := time.perf_counter() - start) > 1:
            return sum(len(text.encode()) for text in texts) / 1000 / seconds
        texts = texts * 10


def print_row(*cells: str | float) -> None:
    shown = (cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that README.md describes")
    parser.add_argument("--peers", action="store_true", help="add VADER and DistilBERT")
    arguments = parser.parse_args()
    data = arguments.data
    electronics = labelled.electronics(data)
    roast = {domain: labelled.roast(data, domain, "dev test") for domain in labelled.ROAST_DOMAINS}

    print_row("Sentences of", "Method", *COLUMNS)
    print("|---" * (2 + len(COLUMNS)) + "|")
    methods = {"`opinions`": command("--lexicon", "opinions")}
    if arguments.peers:
        methods |= {"VADER": vader(), "DistilBERT": distilbert()}
    for name, method in methods.items():
        print_row("Electronics", name, *figures(ask(method, electronics)))

    answers = []
    with tempfile.TemporaryDirectory() as folder:
        lexicon = Path(folder, "opinions.csv")
        for domain, sentences in roast.items():
            sets = make_opinions.training_sets(data, without=domain)
            weights = make_opinions.fit(make_opinions.read_guesses(), sets)
            lexicon.write_text(make_opinions.as_csv(weights), encoding="utf-8")
            answers += ask(command("--lexicon", lexicon), sentences)
    print_row("ROAST", "`opinions`", *figures(answers))

    unseen = [one.text for one in labelled.roast(data, "hotels", "train")[:300]]
    for name, method in methods.items():
        print(f"{name}: {kilobytes_a_second(method, unseen):,.0f} KB/s")


if __name__ == "__main__":
    main()
