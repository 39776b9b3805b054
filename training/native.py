"""Builds and calls native.cpp, so that training cuts and reads text just as the product does."""

import ctypes
import subprocess
from collections.abc import Callable, Sequence
from ctypes import c_bool, c_char_p, c_size_t, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

ROOT = Path(__file__).resolve().parent.parent
OWN_SOURCES = ["training/native.cpp"]
OWN_SOURCES += [f"src/reader/{name}.cpp" for name in ("network", "reader", "tokenizer")]
SOURCES = [
    *OWN_SOURCES,
    *(f"src/text/{name}.cpp" for name in ("characters", "letter_forms", "markup")),
    *(f"src/base/{name}.cpp" for name in ("kernel", "messages", "normalizers")),
]
FLAGS = ["-std=c++20", "-O3", "-fPIC", "-fno-semantic-interposition"]
FLAGS += [
    "-fopenmp-simd",
    "-ffinite-math-only",
    "-fno-signed-zeros",
    "-fno-trapping-math",
    "-w",
    f"-I{ROOT}/src",
    f"-I{ROOT}/include",
]
FLAGS += ["-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)"]
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "model_size": (c_size_t,),
    "fold": (c_size_t, c_char_p, c_size_t, c_char_p, c_size_t),
    "traditional": (c_size_t, c_char_p, c_size_t, c_char_p, c_size_t),
    "hash": (c_uint64, c_char_p, c_size_t, c_bool),
    "tokenize": (c_size_t, c_void_p, c_char_p, c_size_t, c_void_p),
    "new_reader": (c_void_p, c_void_p),
    "read_review": (c_char_p, *[c_void_p] * 4, c_size_t, c_void_p, c_size_t, c_void_p),
    "read_all": (c_size_t, c_void_p, c_char_p, c_size_t),
    "remember": (None, c_size_t, *[c_void_p] * 4),
    "remember_slopes": (None, c_size_t, *[c_void_p] * 5),
}


@cache
def library() -> ctypes.CDLL:
    folder = ROOT / "build" / "training"
    folder.mkdir(parents=True, exist_ok=True)
    headers = max(path.stat().st_mtime for path in ROOT.glob("src/reader/*.h"))
    objects = [folder / f"{Path(source).stem}.o" for source in SOURCES]
    path = folder / "native.so"
    for source, made in zip(SOURCES, objects, strict=True):
        changed = max((ROOT / source).stat().st_mtime, headers if source in OWN_SOURCES else 0)
        if not made.exists() or made.stat().st_mtime < changed:
            path.unlink(missing_ok=True)
            tuned = ["-march=native"] * source.startswith("training")
            subprocess.run(["c++", *FLAGS, *tuned, "-c", ROOT / source, "-o", made], check=True)
    if not path.exists():
        subprocess.run(
            ["c++", "-shared", *objects, "-licuuc", "-licui18n", "-lfmt", "-lhwy", "-o", path],
            check=True,
        )
    loaded = ctypes.CDLL(str(path))
    for name, (result, *arguments) in SIGNATURES.items():
        getattr(loaded, name).restype = result
        getattr(loaded, name).argtypes = arguments
    return loaded


def respelt(function: Callable[..., int], word: str) -> str:
    text = word.encode()
    out = ctypes.create_string_buffer(12 * len(text))
    size = function(text, len(text), out, len(out))
    return out.raw[:size].decode()


@cache
def fold(word: str) -> str:
    return respelt(library().fold, word)


def traditional(word: str) -> str:
    return respelt(library().traditional, word)


def spelling_hash(spelling: str, is_ending: bool) -> int:
    text = spelling.encode()
    return int(library().hash(text, len(text), is_ending))


class Reading(NamedTuple):
    approval: int | None
    language: str
    clauses: Array  # Of begin, end and stance.
    things: list[int]


class Reader:
    """The integer model, given the bytes of a weights file."""

    def __init__(self, weights: bytes) -> None:
        room = np.empty(len(weights) + 64, np.uint8)
        self.weights = room[-room.ctypes.data % 64 :][: len(weights)]
        self.weights[:] = np.frombuffer(weights, np.uint8)
        self.model = self.weights.ctypes.data
        self.reader = library().new_reader(self.model)

    def tokenize(self, text: str) -> Array:
        """For each token: its row, its begin and end in bytes, and whether it starts a sentence."""
        raw = text.encode()
        out = np.empty((2 * len(raw) + 32, 4), np.int32)
        return out[: library().tokenize(self.model, raw, len(raw), out.ctypes.data)].copy()

    def read(
        self, texts: Sequence[tuple[str, int]], things: Sequence[tuple[int, int]] = ()
    ) -> Reading:
        """`texts` come with their headings. `things` are byte spans of the first, in order."""
        parts = [text.encode() for text, _ in texts]
        raw = b"".join(parts)
        ends = np.cumsum([len(part) for part in parts], dtype=np.int32)
        headings = np.array([heading for _, heading in texts], np.int32)
        spans = np.array([(begin, end, 0) for begin, end in things], np.int64).reshape(-1, 3)
        out = np.empty(3 * len(raw) + 2, np.int32)
        language = library().read_review(
            *(self.reader, raw, ends.ctypes.data, headings.ctypes.data, len(parts)),
            *(spans.ctypes.data, len(things), out.ctypes.data),
        )
        approval = None if out[0] < 0 else int(out[0])
        clauses = out[2 : 2 + 3 * out[1]].reshape(-1, 3).copy()
        return Reading(approval, language.decode(), clauses, spans[:, 2].astype(np.int8).tolist())
