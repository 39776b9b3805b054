"""The names and arguments that the manual shows keep working."""

import ast
import inspect
import pickle
from pathlib import Path

import plaudit
import plaudit.spark
import pytest

TERMS = "positive negative words lexicon negation negators"
ORDER = "by top min_reviews prior category"
CHOICE = "id text where since until date date_order"
FILES = (
    "entities entities_id skip_bad threads input_format separator quoting header skip_lines "
    "encoding id_from_filename max_record_bytes"
)
# For each function, the argument that may follow the reviews by position, and its own keywords.
FUNCTIONS = {
    "rank": (None, f"{TERMS} about {ORDER} per group intervals"),
    "score": (None, f"{TERMS} about keep"),
    "explain": ("entity", f"{TERMS} about category quotations"),
    "topics": ("entity", f"{TERMS} top topics"),
    "search": ("wishes", f"{TERMS} top min_reviews topics"),
    "changes": ("at", f"{TERMS} top min_reviews topics"),
    "report": ("path", f"{TERMS} about {ORDER} title"),
    "learn": ("rating", "ratings ratings_id group start max_terms exclude"),
    "screen": (None, "ban ban_list detect allow allow_list inside_words disguised all keep"),
}
ON_SPARK = ("rank", "score", "screen", "topics", "search")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_arguments(name):
    main, own = FUNCTIONS[name]
    for module, shared in [(plaudit, f"{CHOICE} {FILES}"), (plaudit.spark, CHOICE)]:
        if module is plaudit or name in ON_SPARK:
            function = getattr(module, name)
            parameters = list(inspect.signature(function).parameters)
            assert set(parameters) >= {*own.split(), *shared.split()}
            assert main in (None, parameters[1])
            assert pickle.loads(pickle.dumps(function)) is function


def test_type_checkers_get_a_stub_of_every_function():
    stub = ast.parse((Path(plaudit.__file__).parent / "_jobs.pyi").read_text())
    assert {node.name for node in stub.body if isinstance(node, ast.FunctionDef)} >= {*FUNCTIONS}


def test_columns(reviews):
    terms = {"lexicon": [("view", 1, "low"), ("pool", 1, "name")]}
    assert plaudit.rank(reviews, **terms).column_names == (
        ["rank", "id", "score", "total", "reviews", "hits", "low", "name"]
    )
    assert plaudit.score(reviews, **terms, keep="stars").column_names == (
        ["row", "id", "total", "hits", "words", "low", "name", "stars"]
    )
    assert plaudit.explain(reviews, "Station Inn", **terms).column_names == (
        ["term", "negated", "count", "points", "quotations"]
    )
    assert plaudit.screen(reviews, ban="scam").column_names == (
        ["row", "id", "verdict", "clean_length", "length", "terms", "masked", "hits"]
    )


def test_a_prior_that_would_do_nothing_is_refused(reviews):
    with pytest.raises(plaudit.Error, match='prior= needs by="fair"'):
        plaudit.rank(reviews, words="view", prior=3)
