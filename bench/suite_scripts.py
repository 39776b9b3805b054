"""Other languages: short lists beside Polars, and other jobs beside their English speed."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from harness import ROUNDS, Bench
from suite_rank import LOWERED, REVIEW, polars_count, ranking, whole_word_pattern

CORPUS_BYTES = 250_000_000


@dataclass
class Script:
    name: str
    source: str
    """An Airbnb city, or a file of opinions that has the language."""
    picked_by: str
    """A pattern that a city's reviews hold, or the language's code in a file that has several."""
    ban_list: str
    """Empty to time only the short list."""
    terms: str

    def reviews(self, data: Path) -> pl.DataFrame:
        if not self.source.endswith(".gz"):
            export = pl.read_csv(data / f"exports/airbnb-{self.source}.csv.gz")
            reviews = export.select(hotel_id="listing_id", review="comments")
            return reviews.filter(REVIEW.str.contains(self.picked_by))
        path = data / "opinions" / self.source
        if self.source.endswith(".jsonl.gz"):
            rows = pl.read_ndjson(path, schema={"text": pl.String})
        else:
            rows = pl.read_csv(path).filter(language=self.picked_by)
        text = pl.concat_str(pl.col("^(text|liked|disliked)$"), separator=" ", ignore_nulls=True)
        return rows.select(hotel_id=pl.int_range(pl.len()) // 10, review=text)

    def polars_queries(self) -> dict[str, tuple[str, pl.Expr]]:
        terms = self.terms.split()
        whole_words = whole_word_pattern(terms)
        if self.name in ("Chinese", "Thai", "Japanese"):
            return {"Polars, substrings": ("|".join(terms), REVIEW)}
        quickest = {"Polars, lower case first": (whole_words, LOWERED)}
        if self.name == "Cyrillic":
            quickest["Polars, caseless pattern"] = (f"(?i){whole_words}", REVIEW)
        if self.name in ("Korean", "Hindi"):
            quickest["Polars, case as it is"] = (whole_words, REVIEW)
        return quickest


SCRIPTS = (
    Script(
        "Accented Latin",
        "singapore",
        r"(?s)[à-ÿ].*[à-ÿ]",
        "de",
        "propre très hôte métro chambre sauber lage limpio ubicación séjour",
    ),
    Script(
        "Cyrillic",
        "singapore",
        r"[а-я]{4}",
        "ru",
        "чисто метро квартира хозяин рядом удобно хорошо отлично комната спасибо",
    ),
    Script(
        "Korean",
        "singapore",
        r"[가-힣]{3}",
        "en",
        "깨끗 위치 숙소 호스트 친절 지하철 좋아요 가격 추천 역",
    ),
    Script(
        "Chinese",
        "beijing",
        r"[一-龥]{3}",
        "zh",
        "干净 方便 房东 位置 地铁 舒服 安静 热情 推荐 整洁",
    ),
    Script(
        "Turkish",
        "maide-real.csv.gz",
        "tr",
        "",
        "kahvaltı temiz personel konum oda güzel fiyat manzara ulaşım sıcak",
    ),
    Script(
        "Vietnamese",
        "sentences.csv.gz",
        "vi",
        "",
        "phòng sạch ngon đẹp biển rộng tốt giá gần thoáng",
    ),
    Script(
        "Hindi",
        "roast-hindi.jsonl.gz",
        "",
        "",
        "अच्छा बैटरी कैमरा खराब कीमत डिस्प्ले फोन समस्या चार्ज शानदार",
    ),
    Script(
        "Thai", "sentences.csv.gz", "th", "", "อร่อย ราคา ร้าน บริการ สะอาด อาหาร พนักงาน แพง ชอบ ดีมาก"
    ),
    # The smallest lead that is known.
    Script(
        "Japanese",
        "singapore",
        r"[ぁ-ん]{3}",
        "",
        "部屋 きれい 清潔 駅 便利 ホスト 親切 シャワー 快適 プール",
    ),
)


def write_inputs(script: Script, data: Path, corpus: Path, lexicon: Path) -> None:
    """The lexicon is like AFINN: 3,300 of the reviews' words, without the commonest."""
    reviews = script.reviews(data)
    copies = CORPUS_BYTES // int(reviews["review"].str.len_bytes().sum())
    pl.concat([reviews] * copies).write_csv(corpus)
    words = reviews.select(LOWERED.str.extract_all(r"\p{Han}{2}|[\p{L}--\p{Han}]+").explode())
    counts = words.drop_nulls().group_by("review").len().sort("len", "review", descending=True)
    lexicon.write_text("\n".join(counts["review"][100::2][:3300]), encoding="utf-8")


def time_long_lists(bench: Bench, script: str, corpus: Path, lexicon: Path, banned: Path) -> None:
    index = bench.scratch / "script-index"
    jobs: dict[str, list[str | Path]] = {
        "A long lexicon": ["rank", corpus, "--lexicon", lexicon, "--top", "10"],
        "`screen`": ["screen", corpus, "--ban-list", banned],
        "`screen --inside-words`": ["screen", corpus, "--ban-list", banned, "--inside-words"],
        "`index build`": ["index", "build", corpus, "-o", index],
    }
    for job, command in jobs.items():
        timing = bench.plaudit(*command, runs=1 if index in command else 3, keep=False)
        bench.fact(f"{job}, {script}", f"{corpus.stat().st_size / timing.seconds / 1e6:,.0f} MB/s")
    shutil.rmtree(index)


def run(bench: Bench) -> None:
    if not bench.real_data:
        return
    corpus, lexicon = bench.scratch / "script.csv", bench.scratch / "script-lexicon.txt"
    time_long_lists(bench, "English", bench.first_part(0.25), bench.lexicon, bench.ban_list)
    for script in SCRIPTS:
        write_inputs(script, bench.real_data, corpus, lexicon)
        tools = {"Plaudit": ranking(bench, corpus, "--words", script.terms)}
        for tool, (pattern, text) in script.polars_queries().items():
            tools[tool] = bench.their_turn(polars_count, corpus, pattern, text)
        bench.in_turn(f"10 words, {script.name}", tools, ROUNDS, corpus.stat().st_size)
        if not script.ban_list:
            continue
        banned = bench.real_data / f"lexicons/banned-{script.ban_list}.txt"
        time_long_lists(bench, script.name, corpus, lexicon, banned)
