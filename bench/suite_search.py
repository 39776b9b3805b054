"""Search on an index, beside Tantivy with stored text and snippets: for time, and for agreement
with guests' stars."""

import csv
import math
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean

import plaudit
import polars as pl
import tantivy
from harness import ROUNDS, Bench
from suite_index import size_of

sys.path.append(str(Path(__file__).resolve().parents[1] / "lexicons"))
from evaluate_search import LEAST_REVIEWS, WISHES, Scores, agreement

THREE_WISHES = ["quiet room", "near metro", "good breakfast"]


class TantivySearch:
    """A document for each review. A hotel's score for a wish is the share of its reviews that have
    all the wish's words, in any form, pulled towards the usual share."""

    PRIOR_REVIEWS = 10

    def __init__(self, reviews: Iterable[tuple[object, str]], path: Path) -> None:
        schema = tantivy.SchemaBuilder()
        schema.add_text_field("hotel", fast=True, tokenizer_name="raw")
        schema.add_text_field("review", stored=True, tokenizer_name="en_stem")
        path.mkdir()
        self.index = tantivy.Index(schema.build(), str(path))
        writer = self.index.writer(heap_size=1_000_000_000)
        for hotel, review in reviews:
            writer.add_document(tantivy.Document(hotel=str(hotel), review=review))
        writer.commit()
        writer.wait_merging_threads()
        self.index.reload()
        self.searcher = self.index.searcher()
        self.sizes = self.count(tantivy.Query.all_query())

    def count(self, query: tantivy.Query) -> dict[str, int]:
        by_hotel = {"hotels": {"terms": {"field": "hotel", "size": 65_000}}}
        buckets = self.searcher.aggregate(query, by_hotel)["hotels"]["buckets"]
        return {row["key"]: row["doc_count"] for row in buckets}

    def query(self, wish: str) -> tantivy.Query:
        return self.index.parse_query(wish, ["review"], conjunction_by_default=True)

    def scores(self, wish: str) -> Scores:
        found = self.count(self.query(wish))
        prior = self.PRIOR_REVIEWS * (1 + sum(found.values())) / self.searcher.num_docs
        return {
            hotel: (found.get(hotel, 0) + prior) / (size + self.PRIOR_REVIEWS)
            for hotel, size in self.sizes.items()
        }

    def best_ten(self, wishes: Sequence[str]) -> list[tuple[str, str]]:
        """With a snippet for each wish."""
        each = [self.scores(wish) for wish in wishes]
        best = sorted(self.sizes, key=lambda hotel: -math.prod(own[hotel] for own in each))[:10]
        schema, quoted = self.index.schema, []
        for query in map(self.query, wishes):
            snippets = tantivy.SnippetGenerator.create(self.searcher, query, schema, "review")
            for hotel in best:
                parts = [query, tantivy.Query.term_query(schema, "hotel", hotel)]
                both = tantivy.Query.boolean_query([(tantivy.Occur.Must, part) for part in parts])
                for _, address in self.searcher.search(both, 1, count=False).hits:
                    snippet = snippets.snippet_from_doc(self.searcher.doc(address))
                    quoted.append((hotel, snippet.fragment()))
        return quoted


def compare_times(bench: Bench) -> None:
    reviews = pl.read_csv(bench.corpus, columns=["hotel_id", "review"]).fill_null("")
    ours, theirs = bench.scratch / "search.plaudit", bench.scratch / "search.tantivy"
    built = {
        "Plaudit": (ours, bench.call(lambda: plaudit.Index.build(ours, reviews), runs=1)),
        "Tantivy": (theirs, bench.call(lambda: TantivySearch(reviews.iter_rows(), theirs), runs=1)),
    }
    for tool, (path, timing) in built.items():
        bench.record("Build from a frame, with the text", tool, timing)
        bench.fact(
            f"Size of {tool}'s index", f"{size_of(path) / size_of(bench.corpus):.1%} of the CSV"
        )
    index, peer = (timing.output for _, timing in built.values())
    tools = {
        "Plaudit": bench.their_turn(plaudit.search, index, ", ".join(THREE_WISHES), top=10),
        "Tantivy": bench.their_turn(peer.best_ten, THREE_WISHES),
    }
    bench.in_turn("Three wishes, the best ten with quotations, once open", tools, ROUNDS)
    shutil.rmtree(ours)
    shutil.rmtree(theirs)


def compare_agreement(bench: Bench, data: Path) -> None:
    with open(data / "hotel-ratings.csv", encoding="utf-8") as file:
        stars = {row["hotel"]: row for row in csv.DictReader(file)}
    results: dict[str, list[list[float]]] = {"Plaudit": [], "Tantivy": []}
    for city in sorted(data.glob("hotels/*.csv.gz")):
        reviews = pl.read_csv(city, columns=["hotel", "review"]).fill_null("")
        index = plaudit.Index.build(bench.scratch / "city.plaudit", reviews)
        peer = TantivySearch(reviews.iter_rows(), bench.scratch / city.name)
        for aspect, wordings in WISHES.items():
            for wish in wordings:
                found = plaudit.search(index, wish, min_reviews=LEAST_REVIEWS).to_pylist()
                ours = {row["id"]: float(row["score"]) for row in found if row["id"] in stars}
                truth = [[float(stars[h][name]) for h in ours] for name in (aspect, "overall")]
                for tool, scores in (("Plaudit", ours), ("Tantivy", peer.scores(wish))):
                    results[tool].append(agreement([scores[hotel] for hotel in ours], *truth))
    for tool, figures in results.items():
        bench.fact(
            f"{tool}: correlation, nDCG@10, and beyond overall quality",
            ", ".join(f"{mean(column):.3f}" for column in zip(*figures, strict=True)),
        )


def run(bench: Bench) -> None:
    compare_times(bench)
    if bench.real_data:
        compare_agreement(bench, bench.real_data)
