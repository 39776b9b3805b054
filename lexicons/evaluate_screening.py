#!/usr/bin/env python3
"""Measures what `screen` finds: made-up contacts, and a graded list of obscenities."""

import argparse
import csv
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

import faker
import phonenumbers
from faker.config import AVAILABLE_LOCALES

PLAUDIT = Path(__file__).resolve().parents[1] / "build/plaudit"
SENTENCES = {
    "email": ["{}", "Write to {}.", "me ({}) any time", "E-mail: {}, thanks"],
    "link": ["{}", "See {}.", "Cheaper at {} than here", "photos: {}, enjoy"],
    "card": ["{}", "My card {} was charged twice", "They printed {} on the bill!", "number: {}"],
    "phone": ["{}", "Great flat. {} if you want it", "Call me on {}.", "Lovely ({})"],
}


def screen(texts: list[str], *flags: str) -> list[dict[str, str]]:
    command = [str(PLAUDIT), "screen", "--all", "--input-format=jsonl", "--format=jsonl", *flags]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    done = subprocess.run(command, input=lines.encode(), capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def phone_numbers(form: int) -> Iterator[str]:
    """A fixed line and a mobile for each region."""
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        for line in (phonenumbers.PhoneNumberType.FIXED_LINE, phonenumbers.PhoneNumberType.MOBILE):
            if number := phonenumbers.example_number_for_type(region, line):
                yield phonenumbers.format_number(number, form)


def made_up_contacts() -> Iterator[tuple[str, str, list[str]]]:
    """A description, the kind, and the contacts."""
    makers = [faker.Faker(locale) for locale in AVAILABLE_LOCALES]
    for kind, method in (
        ("email", "email"),
        ("link", "uri"),
        ("link", "domain_name"),
        ("card", "credit_card_number"),
        ("phone", "phone_number"),
    ):
        able = [getattr(maker, method) for maker in makers if hasattr(maker, method)]
        yield f"Faker's {method}", kind, [make() for make in able for _ in range(30)]
    forms = phonenumbers.PhoneNumberFormat
    yield "Phones, international", "phone", list(phone_numbers(forms.INTERNATIONAL))
    yield "Phones, national", "phone", list(phone_numbers(forms.NATIONAL))


def show(name: str, found: list[bool]) -> None:
    print(f"| {name} | {len(found):,} | {sum(found) / len(found):.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder with lexicons/profanity-graded.csv")
    data = parser.parse_args().data
    random.seed(1)
    faker.Faker.seed(1)
    for name, kind, contacts in made_up_contacts():
        texts = [random.choice(SENTENCES[kind]).format(contact) for contact in contacts]
        show(name, [kind in row["reasons"] for row in screen(texts, "--detect=all")])
    with (data / "lexicons/profanity-graded.csv").open(encoding="utf-8", newline="") as file:
        graded = list(csv.DictReader(file))
    for severity in ("Mild", "Strong", "Severe"):
        texts = [row["text"] for row in graded if row["severity_description"] == severity]
        rows = screen(texts, "--ban-list=profanity", "--disguised")
        show(severity, [row["verdict"] != "pass" for row in rows])


if __name__ == "__main__":
    main()
