"""An index loses nothing: a removal erases only what was asked, and upkeep undoes no choice."""

import os
import shutil
import stat
import struct
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "index"
LONG = "we had a quiet room by the park and would gladly come again"


class Index:
    """The index `ix`, and commands on it that take their reviews as text."""

    def __init__(self, plaudit):
        self.plaudit = plaudit
        self.folder = plaudit.folder / "ix"

    def build(self, csv, *flags, status=0):
        return self.plaudit("index", "build", "-o", "ix", *flags, stdin=csv, status=status).stderr

    def add(self, csv, *flags, status=0):
        return self.plaudit("index", "add", "ix", *flags, stdin=csv, status=status).stderr

    def remove(self, *flags):
        return self.plaudit("index", "remove", "ix", *flags).stderr

    def refuses(self, *flags):
        before = self.files()
        message = self.plaudit.error("index", "remove", "ix", *flags)
        assert self.files() == before
        return message

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def held(self, *flags):
        """Each entity's id, once for each of its reviews, such as "A A B"."""
        rows = self.plaudit.rows("rank", "ix", "--words", "quiet", *flags)
        return " ".join(sorted(row["id"] for row in rows for _ in range(int(row["reviews"]))))


@pytest.fixture
def ix(plaudit):
    return Index(plaudit)


@pytest.mark.parametrize(
    ("asked", "other"),
    [
        ("aB3x", "Ab3X"),
        ("7", "007"),
        ("12e345", "120e344"),
        ("1.5", "1.50"),
        ("straße", "STRASSE"),
        ("e\u0301", "é"),
    ],
)
def test_a_removal_compares_values_exactly(ix, asked, other):
    csv = f"rid,hotel,user,review\n{asked},A,{asked},quiet\n{other},B,{other},quiet\n"
    for condition, left in ((f"rid={asked}", "B"), (f"user={asked}", "B"), (f"rid!={asked}", "A")):
        ix.build(csv, "--key", "rid", "--keep", "user", "--restore-erased")
        ix.remove("--where", condition)
        assert ix.held() == left


def test_a_removal_compares_ids_exactly(ix, plaudit):
    ix.build("hotel,review\nInn,a\nINN,a\n7,a\n007,a\nCafé,a\n")
    ix.remove("--where", "hotel=Inn|Cafe\u0301")
    ix.remove("--entities", plaudit.write("list.txt", "7\n"))
    assert ix.held() == "007 INN"


USERS = """rid,hotel,user,stars,review
1,A,auth0|55,5.0,quiet
2,B,55,4,quiet bed
3,C,auth0,3,noisy
4,D,,2,quiet
"""


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("rid=1|9", '"9" of'),
        ("rid=1,2", "matches no review"),
        ("user=AUTH0", 'though one has "auth0"'),
        ("stars=5", 'though one has "5.0"'),
        ("hotel=A|a", '"a" of'),
        ("user!=nobody", '"nobody" of'),
        ("review~noisy|noisey", '"noisey" of'),
        ("review!~quite", '"quite" of'),
        ("user=auth0|55", 'user="auth0|55"'),
        ("user=55|auth0|55", 'user="auth0|55"'),
        ("user=", 'write "" for an empty cell'),
        ("user=55|", 'write "" for an empty cell'),
    ],
)
def test_a_removal_that_may_be_mistyped_erases_nothing(ix, condition, message):
    ix.build(USERS, "--key", "rid", "--keep", "user")
    assert message in ix.refuses("--where", condition)


@pytest.mark.parametrize(
    ("flags", "left"),
    [
        (['user="auth0|55"'], "B C D"),
        (['user="auth0"|"55"'], "A D"),
        (['user=""'], "A B C"),
        (["rid=1|9", "--allow-unmatched"], "B C D"),
        (["hotel=A|B", "--where", "stars<5"], "A C D"),
        (['review~bed "quiet bed"'], "A C D"),
    ],
)
def test_a_removal_can_be_spelled_out(ix, flags, left):
    ix.build(USERS, "--key", "rid", "--keep", "user")
    ix.remove("--where", *flags)
    assert ix.held() == left


def test_listed_entities_must_match_unless_the_table_is_for_looking_up(ix, plaudit):
    ix.build(USERS)
    table = "hotel,city\nA,York\nB,YORK\nc,Bath\n"
    assert '"c" of' in ix.refuses("--entities", plaudit.write("hotels.csv", table))
    plaudit("index", "remove", "ix", "--entities", "-", "--where", "city=York", stdin=table)
    assert ix.held() == "B C D"


def test_a_dry_run_changes_nothing(ix):
    ix.build(USERS, "--key", "rid")
    before = ix.files()
    said = ix.remove("--where", "stars<4", "--dry-run")
    assert 'would remove 2 reviews: row 3 of "C" (key 3), row 4 of "D" (key 4)' in said
    assert ix.files() == before
    assert "matches no review" in ix.refuses("--where", "rid=9", "--dry-run")


UK = "hotel,date,review\nApril,23/04/2019,quiet\nDecember,01/12/2019,quiet\n"
DOUBT = "hotel,date,review\nMarch,03/04/2019,quiet\n"
MDY = ["--date-order", "mdy"]


def test_the_date_order_is_only_for_files_in_doubt(ix, plaudit):
    ix.build(UK)
    ix.add(DOUBT)
    assert ix.held("--until", "2019-03", *MDY) == "March"
    plaudit("index", "build", "ix", "-o", "copy", "--since", "2019-04", *MDY)
    assert plaudit.rows("index", "check", "copy")[0]["reviews"] == "2"
    ix.remove("--until", "2019-06", *MDY)
    assert ix.held() == "December"


@pytest.mark.parametrize(
    ("selection", "held"), [([], "April December March"), (["--until", "2019-06"], "April March")]
)
def test_a_file_that_goes_in_settles_its_own_date_order(ix, selection, held):
    ix.build(DOUBT, *MDY, *selection)
    ix.add(UK, *MDY)
    assert ix.held() == held
    assert ix.held("--until", "2019-03") == "March"


def test_dates_that_cannot_be_read_are_warned_of(ix):
    assert "warning: standard input: none of its dates" in ix.build("id,date,text\nA,last week,a\n")


@pytest.mark.parametrize(
    ("csv", "flags"),
    [
        ("hotel,review\n", []),
        ("hotel,review\n,quiet\n", []),
        ("hotel,review\nB,quiet\n", ["--where", "hotel=C"]),
        ("hotel,date,review\nB,2020-01-01,quiet\n", ["--since", "2021"]),
    ],
)
def test_a_build_of_no_reviews_leaves_the_old_index(ix, csv, flags):
    ix.build("hotel,review\nA,quiet\n")
    before = ix.files()
    ix.build(csv, *flags, status=2)
    assert ix.files() == before


def test_a_key_that_each_hotel_numbers_deletes_no_other_hotels_review(ix):
    head = "rid,hotel,review\n"
    assert "--allow-moves" in ix.build(head + "1,A,a\n2,A,a\n1,B,a\n2,B,a\n1,A,b\n", "--key", "rid")
    assert "replaced 1 review" in ix.add(head + "1,C,a\n2,B,b\n")
    assert ix.held() == "A A B B C"
    assert "with --where hotel=ID as well" in ix.refuses("--where", "rid=2")
    ix.remove("--where", "rid=2", "--where", "hotel=B")
    ix.add(head + "2,B,b\n2,C,b\n")
    assert ix.held() == "A A B C C"
    ix.add(head + "1,D,a\n", "--allow-moves")
    assert ix.held() == "A C D"


@pytest.mark.parametrize(
    "key", ["", "nan", "NULL", "<NA>", "#N/A", "#NAME?", "#¡VALOR!", "####", "123456789012345000"]
)
def test_what_is_no_key_replaces_nothing_and_repeats_nothing(ix, key):
    csv = f"rid,hotel,review\n{key},A,one\n{key},A,two\n3,A,three\n"
    assert "2 reviews had no key" in ix.build(csv, "--key", "rid")
    ix.add(f"{csv}{key},A,four\n")
    assert ix.held() == "A A A A"


@pytest.mark.parametrize("key", ["1.23457E+17", "1.23457E17", '"1,23457E+17"', "1.2e+100"])
def test_a_key_in_a_floats_form_is_refused(ix, key):
    assert "lost digits" in ix.build(f"rid,id,text\n{key},A,a\n", "--key", "rid", status=2)


def test_a_long_key_may_end_in_zeros_if_others_do_not(ix):
    csv = "rid,hotel,review\n123456789012345000,A,{0}\n123456789012345678,A,{0}\n"
    ix.build(csv.format("old"), "--key", "rid")
    assert "replaced 2" in ix.add(csv.format("new"))


STATUS = """rid,hotel,status,date,review
1,A,published,2020-01-01,quiet
2,B,rejected,2021-01-01,quiet
3,C,published,2022-01-01,quiet
"""


@pytest.mark.parametrize(
    ("selection", "held"),
    [
        ("--where status=published", "A C"),
        ("--where 3=published", "A C"),
        ("--since 2021", "B C"),
        ("--until 2021 --where status=published", "A"),
        ("--entities hotels.csv", "A B"),
        ("--entities hotels.csv --where city~york", "B"),
    ],
)
def test_add_keeps_to_the_selection_of_the_build(ix, plaudit, selection, held):
    table = plaudit.write("hotels.csv", "hotel,city\nA,Bath\nB,New York\n")
    ix.build(STATUS, "--key", "rid", *selection.split())
    table.unlink()
    plaudit("index", "build", "ix", "-o", "ix")
    assert "as the build did" in ix.add("".join(f"x,{line}\n" for line in STATUS.splitlines()))
    assert ix.held() == held
    ix.add(STATUS, "--ignore-selection")
    assert ix.held() == "A B C"


def test_add_can_narrow_the_selection_and_needs_its_columns(ix):
    ix.build(STATUS, "--key", "rid", "--where", "status=published", "--since", "2021")
    ix.add(STATUS.replace("C", "D") + "4,E,published,2022-01-01,a\n", "--where", "hotel!=E")
    assert ix.held() == "C D"
    message = ix.add("rid,hotel,date,review\n5,F,2022-01-01,a\n", status=2)
    assert "--where status=published --since 2021-01-01" in message
    assert "date" in ix.add("rid,hotel,status,review\n5,F,published,a\n", status=2)


def test_a_date_in_doubt_is_not_guessed_for_the_stored_selection(ix):
    ix.build(UK, "--since", "2019-04")
    assert "--date-order" in ix.add(DOUBT, status=2)
    ix.add(DOUBT, *MDY)
    assert ix.held() == "April December"


EXPORT = f"""rid,hotel,user,date,review
1,A,ann,2020-01-02,quiet
secret-key,Secret Inn,secret-user,2020-01-02,secret {LONG}
3,A,bob,2020-01-02,quiet
"""


@pytest.mark.parametrize("flags", [["--key", "rid"], [], ["--no-text"]])
def test_erased_reviews_stay_out_until_they_are_let_back(ix, plaudit, flags):
    flags = [*flags, "--keep", "user"]
    ix.build(EXPORT, *flags)
    ix.remove("--where", "user=secret-user|bob")
    assert "left out 2 reviews that had been erased" in ix.add(EXPORT)
    assert "left out 2 reviews that had been erased" in ix.build(EXPORT, *flags)
    assert ix.held() == ix.held("--where", "user=ann") == "A"
    assert b"ecret" not in b"".join(ix.files().values())
    plaudit("index", "check", "ix")

    assert "restored 2 reviews" in ix.add(EXPORT, "--restore-erased")
    assert ix.held() == "A A Secret Inn"
    assert "erased" not in ix.build(EXPORT, *flags)


@pytest.mark.parametrize(
    "row",
    [
        "secret-key,Secret Inn,x,2021-05-05,edited since",
        f"secret-key,Renamed Inn,x,2020-01-02,secret {LONG}",
        f"NULL,Secret Inn,x,02/01/2020,Secret! {LONG}",
    ],
)
def test_an_erased_review_is_known_in_another_form(ix, row):
    ix.build(EXPORT, "--key", "rid")
    ix.remove("--where", "rid=secret-key")
    ix.add(f"rid,hotel,user,date,review\n{row}\n")
    assert ix.held() == "A A"


def test_erasing_a_duplicate_by_its_key_leaves_the_original(ix):
    csv = f"rid,hotel,review\n1,A,{LONG}\n2,A,{LONG}\n"
    ix.build(csv, "--key", "rid")
    ix.remove("--where", "rid=2")
    ix.build(csv, "--key", "rid")
    assert ix.held() == "A"


def test_erasures_outlast_other_columns_a_copy_and_a_lost_manifest(ix, plaudit):
    csv = "rid,hotel,user,review\n1,A,u,quiet\n2,B,v,quiet\n"
    ix.build(csv, "--key", "rid")
    ix.remove("--where", "rid=2")
    plaudit("index", "build", "ix", "-o", "copy")
    assert "erased" in plaudit("index", "add", "copy", stdin=csv).stderr
    for flags in ([], ["--keep", "user"], ["--key", "user"]):
        (ix.folder / "plaudit-manifest").unlink()
        ix.build(csv, *flags)
        assert ix.held() == "A"

    (erased,) = ix.folder.glob("plaudit-erased-*")
    erased.write_bytes(b"\xff" + erased.read_bytes()[1:])
    assert "damaged" in plaudit.error("index", "check", "ix")
    assert "damaged" in ix.add(csv, status=2)
    assert "--restore-erased" in ix.build(csv, status=2)
    ix.build(csv, "--restore-erased")
    assert ix.held() == "A B"


def lines(head, rows):
    return "\n".join([head, *rows.split(";"), ""])


@pytest.mark.parametrize("flags", [[], ["--no-text"]])
@pytest.mark.parametrize(
    ("head", "first", "second", "held"),
    [
        ("id,date,text", "A,2024-01-02,by the park", "A,2024-01-02,by the park;B,,a", "A B"),
        ("id,date,text", "A,2024-01-02,quiet", "A,2024-02-01,quiet", "A A"),
        ("id,date,text", "A,2024-01-02 10:00,quiet", "A,2024-01-02 15:00,quiet", "A A"),
        ("id,date,text", "A,2024-01-02,quiet", "A,02/01/2024,Quiet!;B,24/01/2024,a", "A B"),
        ("id,date,text", "A,03/04/2024,quiet", "A,03/04/2024,quiet;B,04/24/2024,a", "A B"),
        ("id,text", "A,a;A,a", "A,a;A,a;A,a;B,a", "A A A B"),
        ("id,text", "A,a;B,a;C,a", "C,a;D,a", "A B C D"),
        ("id,stars,text", "A,5,quiet", "A,4,quiet", "A A"),
        ("id,stars,text", f"A,5,{LONG};A,5,a", f"A,4,{LONG};A,5.0,a;B,1,a", "A A B"),
    ],
)
def test_with_no_key_a_review_that_comes_again_counts_once(ix, flags, head, first, second, held):
    ix.build(lines(head, first), *flags)
    ix.add(lines(head, second))
    assert ix.held() == held


def test_the_files_of_one_build_may_overlap_too(ix, plaudit):
    files = [plaudit.write(f"{n}.csv", "id,text\n" + "A,a\n" * n) for n in (1, 3, 4)]
    assert "left out 4 reviews that an earlier input had" in ix.build("", *files)
    assert ix.held() == "A A A A"
    ix.add("", files[1], "--allow-repeats")
    assert len(ix.held().split()) == 7


def test_a_chance_match_between_undated_files_is_no_repeat(ix):
    def month(name):
        return "id,text\nA,great stay\n" + "".join(f"A,{name} {day}\n" for day in range(20))

    ix.build(month("may"))
    ix.add(month("june"))
    assert len(ix.held().split()) == 42


def test_files_keep_their_mode_owner_and_group(ix):
    def access():
        found = {path.name.split("-")[1]: path.stat() for path in ix.folder.iterdir()}
        found["folder"] = ix.folder.stat()
        return {name: (stat.S_IMODE(s.st_mode), s.st_uid, s.st_gid) for name, s in found.items()}

    ix.build(USERS, "--key", "rid")
    ix.remove("--where", "rid=4")
    ix.folder.chmod(0o750)
    for path in ix.folder.iterdir():
        path.chmod(0o660 if "manifest" in path.name else 0o600)
        if os.geteuid() == 0:
            os.chown(path, 1234, 5678)
    before = access()
    ix.add(USERS)
    assert access() == before
    ix.remove("--where", "rid=1")
    assert access() == before
    ix.build(USERS)
    assert access() == before


def test_files_keep_their_access_list(ix):
    name, anyone = "system.posix_acl_access", 0xFFFFFFFF
    # The owner may write, user 1234 may read, and the file's group may not.
    entries = [(1, 6, anyone), (2, 4, 1234), (4, 0, anyone), (16, 4, anyone), (32, 0, anyone)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    ix.build(USERS, "--key", "rid")
    for path in ix.folder.iterdir():
        os.setxattr(path, name, acl)
    ix.remove("--where", "rid=1")
    assert {os.getxattr(path, name) for path in ix.folder.iterdir()} == {acl}


def test_an_index_of_format_2_is_as_safe_and_becomes_format_3(ix, plaudit):
    shutil.copytree(FIXTURES / "version-2.plaudit", ix.folder)
    columns = ["review_id", "date", "stars", "trip"]
    rows = plaudit.rows(
        "screen", "ix", "--ban", "unheard", "--all", *(f"--keep={c}" for c in columns)
    )
    assert "matches no review" in ix.refuses("--where", "review_id=01")
    ix.remove("--where", "review_id=1")
    assert plaudit.rows("index", "check", "ix")[0]["format_version"] == "3"
    (erased,) = (row for row in rows if row["review_id"] == "1")
    assert "erased" in ix.add(f"review_id,hotel,trip,review\n1,{erased['id']},solo,Fine\n")
    assert len(plaudit.rows("score", "ix", "--words", "a")) == len(rows) - 1


def test_an_index_of_format_3_is_still_read_and_changed(ix, plaudit):
    """It was built from EXPORT and one review with no key, with a selection, and all but one were
    erased. Never write it again: users have its like."""
    shutil.copytree(FIXTURES / "version-3.plaudit", ix.folder)
    assert plaudit.rows("index", "check", "ix")[0]["format_version"] == "3"
    assert ix.held() == ix.held("--where", "user=ann", "--since", "2020") == "A"
    said = ix.add(
        EXPORT
        + f"secret-key,A,x,2020-01-02,secret {LONG}\n"
        + "8,A,cy,2020-01-03 09:30,fine\n9,A,cy,2020-01-03 10:30,fine\n"
        + "5,A,spam,2020-01-02,a\n6,A,x,2019-01-02,a\n7,Unlisted,x,2020-01-02,a\n"
    )
    assert "left out 4 reviews that had been erased" in said
    assert ix.held() == "A A"
