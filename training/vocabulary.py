"""Chooses the tokens, and gathers what the teachers and the word lists know of each.

The tokens are the teacher's pieces, and the whole words of the texts. The teacher reads each
one alone. That is how a word that no labelled sentence has still gets a meaning.
"""

import json
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import regex
import torch
from lessons import Judge
from native import Array, fold, traditional
from teachers import Pieces, Teacher
from tongues import LATIN_LANGUAGES

import examples
from examples import Example, mark

Key = tuple[str, bool]  # A folded spelling, and whether it is an ending.

LONGEST_ENDING = 3  # kLongestEnding in src/reader/tokenizer.h.
MOST_KEYS = 400_000
WORD_SOURCES = ("words", "nouns", "terms", "afinn")
# How often a word must occur in a source to be a token. The teacher misreads misspellings.
LEAST_COUNTS = {"hotels": 12, "nsmc": 4, "smsa": 3, "wisesight": 1 << 30, "roast-hindi": 4}
LEAST_COUNTS |= {"stays": 2, "maide-generated": 2, "play": 3}
COMMON_COUNT = 4
FOLDS = 4
UNLISTED_WORDS = 8000

# A row's features: its meaning, its pieces' input vectors, the judge's two and the lists' two.
MEANING_FEATURES, SHAPE_FEATURES, LISTED_FEATURES = 204, 48, 2
SIDE_FEATURE, VIEW_FEATURE, GRADE_FEATURE = -4, -3, -2

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}"
SCRIPTS = rf"\p{{Latin}}\p{{Cyrillic}}\p{{Arabic}}\p{{Hangul}}\p{{Devanagari}}{UNSPACED}"
WORD = regex.compile(rf"\p{{Hangul}}+|[[\p{{L}}\p{{M}}]--[\p{{Hangul}}{UNSPACED}]]+", regex.V1)
RUN = regex.compile(rf"[{UNSPACED}]+")
KANA_ENDING = regex.compile(r"(?:.*\p{Han}.+|.{3,})[いるたて]")
SPELLING = regex.compile(rf"[{SCRIPTS}\p{{Greek}}\p{{Hebrew}}\p{{M}}]+|\d{{1,4}}|[\p{{P}}\p{{S}}]")
# Pieces with these letters belong to other languages. Only the commonest are kept.
OTHER_LETTERS = regex.compile(
    r"[\p{Greek}\p{Hebrew}іїєґўђјљњћџѓќѕәғқңөұүһåøæðþőűčďěňřšťůžľĺŕāēīūģķļņėįųəĉĝĵŝŭ]"
)
COMMON_PIECES = 30_000
NOT_ARABIC = regex.compile("[پچژگکیےہھٹڈڑںۇۆۋېەڭټډړښږځڅڵێۈٽڏڻڪڳٿٻ۾۽]")
DENIED_VERBS = ("is", "was", "are", "were", "do", "does", "did", "has", "had", "could", "would")
ARABIC_PREFIXES = ("و", "ال", "وال", "بال", "ب", "لل", "ف")


@dataclass
class Vocabulary:
    spellings: list[str]  # Of each row. Row 0 is unused.
    keys: dict[Key, int]  # Common ones first. Several may have one row.
    homographs: int
    is_rare: Array  # Whether a row is a rare word, which training sometimes cuts into pieces.
    features: Array


def unaccented(word: str) -> str:
    bare = regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word))
    return str(bare).translate(str.maketrans("łđ", "ld"))


def teacher_pieces(teacher: Teacher) -> dict[Key, Pieces]:
    listed = json.loads(teacher.tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    found: dict[Key, tuple[bool, int]] = {}
    for number, (piece, _) in enumerate(listed):
        spelling = fold(piece.removeprefix("▁"))
        if not SPELLING.fullmatch(spelling) or (NOT_ARABIC.search(piece) and len(spelling) > 1):
            continue
        if OTHER_LETTERS.search(spelling) and len(spelling) > 1 and number > COMMON_PIECES:
            continue
        starts_word, is_word = piece.startswith("▁"), bool(WORD.fullmatch(spelling))
        is_short = len(spelling) <= LONGEST_ENDING and (is_word or spelling.isdigit())
        key = spelling, is_short and not starts_word
        choice = (starts_word != is_word, number)
        found[key] = min(found.get(key, choice), choice)
    for (spelling, is_ending), choice in list(found.items()):
        if len(spelling) == 1 and spelling.isalnum() and not RUN.match(spelling):
            found.setdefault((spelling, not is_ending), choice)
    return {key: (number,) for key, (_, number) in found.items()}


def han_words(texts: Iterable[str]) -> Counter[str]:
    """Runs of two to four characters that hold together far more often than chance would have."""
    counts = Counter(
        run[at : at + size]
        for text in texts
        for run in RUN.findall(text)
        for size in range(1, 5)
        for at in range(len(run) - size + 1)
    )
    total = sum(count for word, count in counts.items() if len(word) == 1)

    def holds(word: str) -> bool:
        chance = max(counts[word[:at]] * counts[word[at:]] for at in range(1, len(word))) / total
        return counts[word] > 25 * chance and not regex.search("[的了是很也和都在有]", word)

    return Counter({w: n for w, n in counts.items() if len(w) > 1 and n >= 3 and holds(w)})


def count_words(
    fitted: list[Example], data: Path
) -> tuple[dict[str, Counter[str]], dict[str, str]]:
    """Each word's counts by language, and how those that are to be tokens are mostly written."""
    found: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for example in fitted:
        if example.source == "frames":
            continue
        words = WORD.findall(example.text)
        if example.source in WORD_SOURCES:
            words += [run for run in RUN.findall(example.text) if len(run) <= 8]
        found[example.source, example.language].update(words)
    found["runs", "zh"] = han_words(each.text for each in fitted if each.language == "zh")
    for path in sorted(data.glob("hotels/*.csv.gz")):
        for row in examples.rows(path):
            found["hotels", "en"].update(regex.findall(r"\b[a-z]+\b", row["review"]))

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for (source, language), words in found.items():
        is_clean = language != "en" or source in (*WORD_SOURCES, "made-up")
        least = LEAST_COUNTS.get(source, 1 if is_clean else 2)
        for word, count in words.items():
            if source != "hotels":
                counts[fold(word)][language] += count
            if count >= least and len(word) <= 24 and SPELLING.fullmatch(fold(word)):
                written[fold(word)][word] += count
    # The teacher is cased, and knows small letters best.
    return counts, {
        word: max(forms, key=lambda form: forms[form] * (1 + 5 * form.islower()))
        for word, forms in written.items()
    }


def listed_grades(fitted: list[Example], is_english: bool) -> dict[str, float]:
    grades: dict[str, list[float]] = defaultdict(list)
    for example in fitted:
        if example.source in WORD_SOURCES and (example.language == "en") == is_english:
            grades[fold(example.text)].append((example.whole.sign or 0) * example.whole.strength)
    return {word: sum(each) / len(each) for word, each in grades.items()}


def find_homographs(
    counts: dict[str, Counter[str]], english: dict[str, float], foreign: dict[str, float]
) -> dict[str, bool]:
    """Words of English and of another language, and whether the teacher's sense is wrong there."""
    totals: Counter[str] = Counter()
    for each in counts.values():
        totals.update(each)
    homographs = {}
    for word, each in counts.items():
        if not (word.isascii() and (each["en"] >= 5 or word in english)):
            continue
        elsewhere = [each[name] / totals[name] for name in LATIN_LANGUAGES if each[name] >= 3]
        lead = max(elsewhere, default=0) * totals["en"] / max(each["en"], 1)
        if word in foreign and foreign[word] * english.get(word, 0) <= 0:
            homographs[word] = word in english
        elif lead > 1:
            homographs[word] = word in english and word not in foreign and lead > 4
    return homographs


def principal_parts(vectors: Array, count: int) -> Array:
    """Half whitened: the lesser parts are raised, but stay the lesser."""
    sample = torch.from_numpy(vectors[::8]).float()
    mean = sample.mean(0)
    sizes, axes = torch.linalg.eigh((sample - mean).T @ (sample - mean) / len(sample))
    axes = (axes[:, -count:] / sizes[-count:] ** 0.25).flip(1)
    parts = torch.cat([(some - mean) @ axes for some in torch.from_numpy(vectors).split(4096)])
    return np.asarray(parts.div_(parts.std()))


def judge_words(
    teacher: Teacher, fitted: list[Example], spellings: list[str], meanings: Array
) -> Array:
    """The logits of praise and of a view. No word is judged by a head that was fitted to it, or the
    network would trust the judge more than it deserves on the words that no list has."""
    listed = [each for each in fitted if each.source in ("words", "nouns", "afinn")]
    # Most words take no view, though few that the lists have.
    others = np.random.default_rng(0).choice(len(spellings), UNLISTED_WORDS)
    inputs = np.concatenate([teacher.meanings([each.text for each in listed]), meanings[others]])
    marks = [each.whole for each in listed] + [mark(0, 0.3)] * len(others)

    def folds(words: Iterable[str]) -> Array:
        return np.array([zlib.crc32(word[:5].encode()) % FOLDS for word in words])

    row_folds = folds(spellings)
    input_folds = np.concatenate([folds(fold(each.text) for each in listed), row_folds[others]])
    logits = np.zeros((len(spellings), 2), np.float32)
    for number in range(FOLDS):
        chosen = np.flatnonzero(input_folds != number)
        judge = Judge(inputs[chosen], [marks[at] for at in chosen])
        logits[row_folds == number] = judge(meanings[row_folds == number])
    return logits


def other_spellings(word: str, is_opinion: bool) -> Iterable[str]:
    """Spellings that are to be read as this word, unless they are tokens already."""
    forms = [word]
    if regex.match(r"\p{Latin}", word):
        yield (bare := unaccented(word))
        forms.append(bare)
    elif is_opinion and regex.match(r"\p{Arabic}", word):
        yield from (prefix + word.removeprefix("ال") for prefix in ARABIC_PREFIXES)
    if is_opinion and KANA_ENDING.fullmatch(word):
        yield word[:-1]
    if is_opinion and not RUN.match(word):
        # A stem catches the inflections that no text had.
        shortest = 2 if regex.match(r"\p{Hangul}", word) else 5
        for form in forms:
            yield from (form[:-cut] for cut in (1, 2, 3) if len(form) - cut >= shortest + cut // 2)


def build(fitted: list[Example], data: Path, meaning: Teacher) -> Vocabulary:
    counts, written = count_words(fitted, data)
    english, foreign = listed_grades(fitted, True), listed_grades(fitted, False)
    pieces = teacher_pieces(meaning)
    # Tokens end at apostrophes, so "wasn" is all there is of "wasn't" to tell by.
    written |= {word + "n": word + "n't" for word in DENIED_VERBS}
    words = {
        (word, False): cut
        for word, cut in zip(written, meaning.cut(list(written.values())), strict=True)
    }
    tokens = pieces | {key: cut for key, cut in words.items() if cut}

    def count_of(key: Key) -> int:
        return 0 if key[1] or key[0] not in counts else counts[key[0]].total()

    order = sorted(tokens, key=lambda key: (-count_of(key), pieces.get(key, (1 << 30,)), key))
    homographs = find_homographs(counts, english, foreign)
    # Row 0 stands among the homographs, so that no entry is all zero.
    first = [order[0], *(key for key in order if not key[1] and key[0] in homographs)]
    row_keys = [*first, *first, *(key for key in order if key[1] or key[0] not in homographs)]
    rows = {key: row for row, key in reversed(list(enumerate(row_keys))) if row > 0}
    rows[order[0]] = row_keys.index(order[0], 1 if order[0][0] in homographs else 2 * len(first))

    spellings = [spelling for spelling, _ in row_keys]
    vectors = meaning.ask([tokens[key] for key in row_keys])
    table = principal_parts(meaning.piece_vectors(), SHAPE_FEATURES)
    shapes = np.stack([table[list(tokens[key])].mean(0) for key in row_keys])
    logits = judge_words(meaning, fitted, spellings, vectors)

    is_twin = np.arange(len(row_keys)) // len(first) == 1
    grades = np.array(
        [
            0
            if is_ending
            else foreign.get(word, 0)
            if twin and (word in foreign or homographs.get(word))
            else english.get(word, foreign.get(word, 0))
            for (word, is_ending), twin in zip(row_keys, is_twin, strict=True)
        ]
    )
    sure = np.tanh(logits[:, 0] / 3) / (1 + np.exp(-logits[:, 1]))
    known = np.stack([3 * sure, logits[:, 1] / 2, 4 * grades, 3 * np.abs(grades)], 1)
    parts = [principal_parts(vectors, MEANING_FEATURES), shapes, known]
    features = np.concatenate(parts, 1, dtype=np.float32)
    for twin_row in range(len(first), 2 * len(first)):
        if homographs.get(spellings[twin_row]):
            features[twin_row, :-LISTED_FEATURES] = 0

    keys = {key: rows[key] for key in order}
    for key in order:
        (spelling, is_ending), row = key, rows[key]
        if key in words and set(counts.get(spelling, ())) - {"en"} and len(keys) < MOST_KEYS:
            for other in other_spellings(spelling, abs(sure[row]) > 0.6 or grades[row] != 0):
                keys.setdefault((other, False), row)
        # Korean is often written without its spaces, so a short word may stand inside another.
        if 1 < len(spelling) <= LONGEST_ENDING and regex.match(r"\p{Hangul}", spelling):
            keys.setdefault((spelling, not is_ending), row)
    # Nearly all the labelled Chinese is simplified. The commonest word takes a shared spelling.
    for key in reversed(order):
        if regex.fullmatch(r"\p{Han}+", key[0]) and (other := traditional(key[0])) != key[0]:
            keys[other, False] = rows[key]
    is_rare = np.array([key not in pieces and count_of(key) < COMMON_COUNT for key in row_keys])
    return Vocabulary(spellings, keys, len(first), is_rare, features)
