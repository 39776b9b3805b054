"""Finding copies: Plaudit beside datasketch's MinHash, on reviews with reworded copies put in."""

import itertools
import random
from pathlib import Path

import polars as pl
from datasketch import MinHash, MinHashLSH
from harness import Bench

COPIES = 1000
SHORTEST_COPY = 40
WORDS_FOR_EACH_CHANGE = 20
PERMUTATIONS = 48


def with_copies(bench: Bench) -> tuple[Path, set[int]]:
    """The file, and the rows of its copies."""
    texts = pl.read_csv(bench.corpus)["review"].drop_nulls().unique(maintain_order=True).to_list()
    chance = random.Random(1)
    long_ones = [text for text in texts if len(text.split()) >= SHORTEST_COPY]
    first_copy = len(texts) + 1
    for words in map(str.split, chance.sample(long_ones, min(COPIES, len(long_ones)))):
        for place in chance.sample(range(len(words)), len(words) // WORDS_FOR_EACH_CHANGE):
            words[place] = f"changed{place}"
        texts.append(" ".join(words))
    path = bench.scratch / "with-copies.csv"
    pl.DataFrame({"hotel_id": range(len(texts)), "review": texts}).write_csv(path)
    return path, set(range(first_copy, len(texts) + 1))


def datasketch_copies(path: Path) -> set[int]:
    pairs = (
        [b" ".join(pair) for pair in itertools.pairwise(text.lower().encode().split())]
        for text in pl.read_csv(path)["review"]
    )
    earlier = MinHashLSH(threshold=0.6, num_perm=PERMUTATIONS)
    copies = set()
    for row, sketch in enumerate(MinHash.generator(pairs, num_perm=PERMUTATIONS), 1):
        if earlier.query(sketch):
            copies.add(row)
        earlier.insert(row, sketch, check_duplication=False)
    return copies


def run(bench: Bench) -> None:
    path, copies = with_copies(bench)
    ours = {int(row["row"]) for row in bench.plaudit("suspects", path, runs=1).rows()}
    for tool, found in (("Plaudit", ours), ("datasketch", datasketch_copies(path))):
        bench.fact(f"Copies that {tool} finds", f"{len(found & copies) / len(copies):.1%}")
    tools = {
        "Plaudit": bench.our_turn("suspects", path),
        "datasketch": bench.their_turn(datasketch_copies, path),
    }
    bench.in_turn("`suspects`", tools, 2, path.stat().st_size)
