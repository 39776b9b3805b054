"""Lists with categories and actions, the built-in one, and contacts."""

import json
import subprocess
import sys
from random import Random

import pytest

COLUMNS = "row,id,verdict,clean_length,length,terms,masked"
TEXTS = "darn\na scam, darn\npay or else\nwe darn socks\n"


def outcomes(plaudit, *flags, stdin=TEXTS):
    rows = plaudit.rows("screen", *flags, "--all", "--input-format", "lines", stdin=stdin)
    return [(row["verdict"], row["reasons"]) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "term,category,action\ndarn,mild,mask\nscam,fraud,\nor else,threat,reject\n"
        "darn socks,,allow",
        "Action;Word;Category\r\nMask;darn;mild\r\n;scam;fraud\r\nREJECT ;or else;threat\r\n"
        "allow;darn socks;\r\n",
        "term,category,todo\ndarn,mild,mask\nscam,fraud\nor else,threat,reject\ndarn socks,,allow",
        "darn,mild,mask\nscam,fraud,hold\nor else,threat,reject\ndarn socks,,allow",
        "darn\tmild\tmask\nscam\tfraud\thold\nor else\tthreat\treject\ndarn socks\t\tallow",
    ],
)
def test_categories_and_actions(plaudit, text):
    assert outcomes(plaudit, "--ban-list", plaudit.write("list.csv", text)) == [
        ("mask", "mild"),
        ("hold", "fraud; mild"),
        ("reject", "threat"),
        ("pass", ""),
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("term,action\ndarn,mask\nscam,delete\n", 'list.csv:3: the action "delete"'),
        ("term,category,action\ndarn,mild,mask\nscam,reject\n", "list.csv:3:"),
    ],
)
def test_a_doubtful_action_is_refused(plaudit, text, says):
    assert says in plaudit.error("screen", "--ban-list", plaudit.write("list.csv", text))


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("scam\n", ""),
        ("term,weight,category\nscam,-1,value\n", ""),
        ("term,topic\nscam,fraud\n", ""),
        ("term,category\nscam,\n", ",reasons"),
        ("term,action\nscam,hold\n", ",reasons"),
    ],
)
def test_only_a_policy_adds_reasons(plaudit, text, added):
    shown = plaudit("screen", "--ban-list", plaudit.write("list.csv", text), stdin="a\n").stdout
    assert shown == COLUMNS + added + "\n"


def test_reasons_come_last_and_yield_their_name(plaudit):
    path = plaudit.write("r.csv", "review,reasons\nsee example.com,mine\n")
    assert plaudit("screen", path, "--detect", "link", "--keep", "reasons").stdout == (
        COLUMNS + ",reasons,reasons_2\n1,,hold,14,15,link,see ***********,mine,link\n"
    )


def test_detect_and_allow(plaudit):
    text = "a@example.org or 020 7946 0958\nhttps://example.com/a\nexample.net\n"
    assert outcomes(plaudit, "--detect", "all", "--allow", "example.com", stdin=text) == [
        ("hold", "email; phone"),
        ("pass", ""),
        ("hold", "link"),
    ]
    flags = ["--detect", "card, Phone", "--detect", "email"]
    assert [reasons for _, reasons in outcomes(plaudit, *flags, stdin=text)] == [
        "email; phone",
        "",
        "",
    ]
    assert '"url"' in plaudit.error("screen", "--detect", "url")
    assert "--detect" in plaudit.error("screen", "--detect", "")


def test_the_built_in_list(plaudit):
    cases = {
        "Spic and span, a chink in the curtains, near Plymouth Hoe": ("pass", ""),
        "The stairs will kill you. Cockfosters, Scunthorpe, cocktails": ("pass", ""),
        "The wifi was crap": ("mask", "swearing"),
        "What a fuuucking dump": ("hold", "obscenity"),
        "Damn you, I will kill you": ("reject", "swearing; threat"),
        "Run by a spic": ("reject", "slur"),
    }
    stdin = "\n".join(cases)
    assert "warning" not in plaudit("screen", "--ban-list", "profanity", stdin="a\n").stderr
    plaudit("lexicon", "show", "profanity", "-o", "mine.csv")
    for name in ("profanity", "mine.csv"):
        assert outcomes(plaudit, "--ban-list", name, "--disguised", stdin=stdin) == [
            *cases.values()
        ]
    plaudit.write("profanity", "wifi\n")
    assert [
        row["terms"] for row in plaudit.rows("screen", "--ban-list", "profanity", stdin=stdin)
    ] == ["wifi"]


def test_a_policy_as_the_allow_list_allows_only_its_innocent_phrases(plaudit):
    flags = ["--ban-list", "profanity", "--ban", "chink", "--allow-list", "profanity"]
    assert outcomes(plaudit, *flags, stdin="I will kill you\na chink in it\n") == [
        ("reject", "threat"),
        ("pass", ""),
    ]


def test_real_reviews_are_seldom_stopped(plaudit, real_data):
    command = ["screen", real_data / "hotels/chicago.csv.gz", "--text", "review", "--all"]
    rows = plaudit.rows(*command, "--ban-list", "profanity")
    assert sum(row["verdict"] in ("hold", "reject") for row in rows) <= 25 * len(rows) / 10_000
    assert len(plaudit.rows(*command[:-1], "--detect", "phone,card")) <= 5 * len(rows) / 10_000


def test_shared_cases(plaudit, cases):
    for line in (cases / "gate.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        rows = plaudit.rows("screen", plaudit.write(case["file"], case["content"]), *case["flags"])
        verdicts = [row["verdict"] for row in rows]
        if "verdicts" in case:
            assert verdicts == case["verdicts"], case["why"]
        else:
            assert [verdict != "pass" for verdict in verdicts] == case["stopped"], case["why"]


def test_the_quick_first_pass_loses_no_hit_in_any_field(plaudit):
    pieces = ["f**k", "fu<b></b>ck", "cr*a*p", "I will kill", "the manager", "en retard", "4*", "<"]
    pieces += ["a quiet room"] * 8
    random = Random(21)
    cells = [[" ".join(random.choices(pieces, k=2)) for _ in range(3)] for _ in range(300)]
    path = plaudit.write("r.csv", "\n".join(map(",".join, [["title", "cons", "review"], *cells])))
    flags = ["screen", path, "--ban-list", "profanity"]
    stopped = [row for row in plaudit.rows(*flags, "--all") if row["verdict"] != "pass"]
    assert 0 < len(stopped) < len(cells)
    assert plaudit.rows(*flags) == stopped


ABUSE = {
    "Der Chef ist ein Arschloch": "hold",
    "Service de merde": "mask",
    "Te voy a matar": "reject",
    "Che stronzo": "hold",
    "Seus otários": "mask",
    "Wat een klootzak": "hold",
    "Co za jebany syf": "hold",
    "Вы уроды": "mask",
    "Sen salaksın": "mask",
    "Dasar bangsat": "hold",
    "Làm ăn như cặc": "hold",
    "يا حمار": "mask",
    "老板就是个傻逼": "hold",
    "お前は死ね": "reject",
    "사장 병신같음": "hold",
}
INNOCENT = [
    "I have gotten a bite, and the only con is the cut of size 36d",
    "Le prix du petit déjeuner",
    "Una camera di lusso con vista",
    "Saya suka kamar di sini",
    "Các phòng đều lớn",
    "Bu otele sık sık geliriz",
    "Wij huren hier altijd een huis",
    "他妈妈的房间在胡同口交通方便",
    "バカンスでパチンコ",
    "여행의 시발점",
]


@pytest.mark.parametrize("flags", [[], ["--disguised"]])
def test_the_built_in_list_has_sixteen_languages_and_leaves_their_plain_words(plaudit, flags):
    stdin = "\n".join([*ABUSE, *INNOCENT])
    rows = plaudit.rows("screen", "--ban-list", "profanity", "--all", *flags, stdin=stdin)
    assert [row["verdict"] for row in rows] == [*ABUSE.values(), *["pass"] * len(INNOCENT)]


def test_the_lists_of_other_languages_are_as_their_source_makes_them(examples):
    folder = examples.parent / "lexicons"
    made = subprocess.check_output([sys.executable, "-B", folder / "make_profanity.py"])
    assert made == (folder / "profanity-languages.csv").read_bytes()
