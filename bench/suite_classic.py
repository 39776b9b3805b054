"""The reference problem at scale: its memory must not grow with the number of reviews."""

from harness import Bench

REVIEWS = 10**8
# Every review is of another hotel, which is the worst case. GNU time reports the largest process.
PIPELINE = """{ echo pool; echo noisy; echo $2; seq $2; echo $2;
                yes 'A quiet pool' | head -n $2; echo 3; } | "$1" classic top-hotels"""


def run(bench: Bench) -> None:
    timing = bench.command(
        "bash", "-c", PIPELINE, "bash", bench.build / "plaudit", str(REVIEWS), runs=1
    )
    bench.expect_same("top-hotels", timing.output, "1\n2\n3\n")
    bench.fact(
        f"`classic top-hotels` on {REVIEWS:,} reviews of as many hotels, from a pipe",
        f"{timing.seconds:.0f} s, {timing.peak_mb:.0f} MB",
    )
