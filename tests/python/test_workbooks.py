"""Workbooks give what the same rows give as CSV."""

import datetime
import subprocess
import sys

import openpyxl
import plaudit
import pytest
import python_calamine

RANK = ["rank", "--lexicon", "words.csv", "--by", "fair"]


@pytest.fixture
def expected(command):
    return command(*RANK, "reviews.csv").stdout


def rows_of(table):
    return [table.column_names, *(list(row.values()) for row in table.to_pylist())]


def write_workbook(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save("book.xlsx")


def totals(**options):
    ranking = plaudit.rank("book.xlsx", words="view", **options)
    return dict(zip(ranking["id"].to_pylist(), ranking["total"].to_pylist(), strict=True))


def add_stray_cell(place):
    workbook = openpyxl.load_workbook("book.xlsx")
    workbook.active[place] = " "
    workbook.save("book.xlsx")


def test_a_workbook_as_people_keep_it(command, reviews, expected):
    header, *rows = rows_of(reviews)
    write_workbook(
        Notes=[["Made by", "the front desk"]],
        Empty=[],
        May=[["Guest reviews"], ["Printed", "in June"], [], header, *rows[:6], [], *rows[6:9]],
        June=[[None, *row[::-1]] for row in [header, *rows[9:]]],
    )
    result = command(*RANK, "book.xlsx")
    assert result.stdout == expected
    assert 'left out the sheet "Notes"' in result.stderr


@pytest.mark.parametrize("stray", ["C9", "Z1048576"])
def test_cells_read_as_they_look(stray):
    write_workbook(
        Sheet=[
            ["Title"],
            ["place", "said", "extra"],
            [42, "view", datetime.date(2020, 1, 2)],
            ["0042", 5, 4.5],
            [123456789012345, None, True],
        ]
    )
    add_stray_cell(stray)
    scores = plaudit.score("book.xlsx", id="place", text="said", words="view", keep="extra")
    assert scores["id"].to_pylist() == ["42", "0042", "123456789012345"]
    assert scores["extra"].to_pylist() == ["2020-01-02", "4.5", "TRUE"]


def test_a_file_that_is_cut_off(command, folder, reviews):
    write_workbook(Reviews=rows_of(reviews))
    (folder / "book.xlsx").write_bytes((folder / "book.xlsx").read_bytes()[:-100])
    message = command(*RANK, "book.xlsx", status=2).stderr
    assert "book.xlsx: cannot read it" in message and "Traceback" not in message


def test_the_options_for_headers_apply_and_those_for_text_do_not():
    write_workbook(Sheet=[["Haus", "Meinung"], ["a", 'view; "view\\"']])
    assert totals(id=1, text=2, separator=";", quoting="none", encoding="utf-16le") == {"a": 2}
    assert totals(id=1, text=2, header=False) == {"a": 2, "Haus": 0}
    assert totals(id=1, text=2, header=False, skip_lines=1) == {"a": 2}


@pytest.mark.parametrize("id", [1234567890123456789, 1234567890123450])
def test_an_id_that_excel_has_rounded_is_refused_at_its_row(id):
    write_workbook(May=[[], ["hotel", "review"], ["a", "two\nlines"], [], [id, "view"]])
    with pytest.raises(plaudit.Error, match=r'sheet "May", row 5: the id 1.2\S+ has lost digits'):
        totals()


def test_totals_and_repeated_headers_are_no_entities():
    header = ["hotel", "review", "stars"]
    write_workbook(Sheet=[header, ["a", "view", 5], header, ["b", "view", 4], ["Total", None, 9]])
    with pytest.warns(plaudit.InputWarning, match="left out 1 row"):
        assert totals() == {"a": 1, "b": 1}


def test_sheets_may_spell_the_header_differently():
    write_workbook(
        May=[["hotel_id", "review"], ["a", "view"]], June=[["REVIEW ", "Hotel ID"], ["view", "b"]]
    )
    assert totals() == {"a": 1, "b": 1}


@pytest.mark.parametrize("real_name", ["review", "Reviews"])
def test_a_summary_gives_way_to_the_reviews(real_name):
    summary = [["Hotel", "Reviews", "Mean"], *([f"h{n}", 100 + n, 4.5] for n in range(20))]
    write_workbook(Summary=summary, Data=[["hotel", real_name], ["a", "view"]])
    with pytest.warns(plaudit.InputWarning, match='left out the sheet "Summary"'):
        assert totals() == {"a": 1}


@pytest.mark.parametrize("counts", [[12, 7, "n/a"], [None, None, None]])
def test_a_summary_with_gaps_is_not_added(counts):
    summary = [["Hotel", "Reviews"], *([f"h{n}", count] for n, count in enumerate(counts))]
    write_workbook(Summary=summary, Data=[["hotel", "reviews"], ["a", "view"]])
    with pytest.warns(plaudit.InputWarning, match='left out the sheet "Summary"'):
        assert totals() == {"a": 1}


def test_a_summary_alone_gets_a_warning():
    write_workbook(Summary=[["Hotel", "Reviews"], ["a", 12]])
    with pytest.warns(plaudit.InputWarning, match="numbers in place of texts"):
        assert totals() == {"a": 0}


def test_a_summary_is_not_read_for_want_of_well_known_names():
    write_workbook(
        Summary=[["Hotel", "Reviews"], *([f"h{n}", n] for n in range(20))],
        Data=[["Bericht"], ["Haus", "Meinung"], ["a", "view"]],
    )
    with pytest.warns(plaudit.InputWarning), pytest.raises(plaudit.Error, match='"Meinung"'):
        totals()


@pytest.mark.parametrize("stray", ["Z1048576", "XFD1048576", "XFD2"])
def test_a_stray_cell_costs_no_memory(stray):
    write_workbook(Sheet=[["hotel", "review"], *[["a", "view"]] * 2000])
    add_stray_cell(stray)
    script = (
        "import plaudit; print(plaudit.rank('book.xlsx', words='view')['hits'][0]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    hits, kilobytes = subprocess.check_output([sys.executable, "-c", script]).split()
    assert int(hits) == 2000 and int(kilobytes) < 400_000


def test_the_command_writes_a_workbook_in_which_text_stays_text(command, tmp_path):
    ids = ["=1+1", "007", "a\x1b_x0041_", "酒店"]
    (tmp_path / "in.csv").write_text("hotel,review\n" + "".join(f"{id},good\n" for id in ids))
    job = ["score", "in.csv", "--words", "good"]
    command(*job, "-o", "out.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    assert ",".join(cell.value for cell in header) == command(*job).stdout.splitlines()[0]
    assert [(row[0].value, row[1].data_type) for row in rows] == [(n, "s") for n in range(1, 5)]
    sheet = python_calamine.load_workbook(tmp_path / "out.xlsx").get_sheet_by_index(0)
    assert [row[1] for row in sheet.to_python()[1:]] == ids


def test_a_cell_too_long_for_a_workbook_is_refused(command, tmp_path):
    (tmp_path / "in.csv").write_text(f"hotel,review\n{'x' * 40_000},good\n")
    result = command("rank", "in.csv", "--words", "good", "-o", "out.xlsx", status=2)
    assert 'one in "id" has more' in result.stderr
    assert not (tmp_path / "out.xlsx").exists()
