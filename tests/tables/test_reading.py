"""Files as people save them give the same table as a clean file, or a message that says where."""

import csv
import datetime
import io
import unicodedata

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annlab.data import tables, workbooks
from annlab.data.tables import MAX_BYTES, read_table

CLEAN = "name,town,mass\nZoë,Málaga,39.1\nRené,Köln,-3.75\nAda,York,1250\n"
EXPECTED = {
    "name": ["Zoë", "René", "Ada"],
    "town": ["Málaga", "Köln", "York"],
    "mass": [39.1, -3.75, 1250],
}
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def contents(data):
    table = read_table(data.encode() if isinstance(data, str) else data)
    return {column.name: column.values.tolist() for column in table.columns}


def workbook(rows, formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for column, form in zip(book.active.columns, formats, strict=False):
        for cell in column:
            cell.number_format = form
    book.save(file)
    return file.getvalue()


SAME = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows encoding": CLEAN.encode("cp1252"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
    "semicolons and decimal commas": GERMAN,
    "all of Excel's habits": ("sep=;\n" + GERMAN).replace("\n", "\r\n").encode("cp1252"),
    "thousands": GERMAN.replace("1250", "1.250"),
    "quoted thousands": CLEAN.replace("1250", '"1,250"'),
    "bars": CLEAN.replace(",", "|"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "title": "Our survey\n\n" + CLEAN,
    "padded title": "Our survey,,\n" + CLEAN,
    "title with a comma": "Survey, 2024\n" + CLEAN,
    "the same above semicolons": "Survey, 2024\n" + GERMAN,
    "header again": CLEAN.replace("Ada", "name,town,mass\nAda"),
    "total": CLEAN + "Total,,1285.35\n",
    "total and mean": CLEAN + "Total,,1285.35\nMean,,428.45\n",
    "laid out with spaces": "# A survey\n" + CLEAN.replace(",", "   ").replace("Ada", "  Ada"),
    "workbook": workbook([["Survey"], [], list(EXPECTED), *zip(*EXPECTED.values(), strict=True)]),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_reads_as_the_clean_one(name):
    assert contents(SAME[name]) == EXPECTED


@pytest.mark.parametrize(("name", "line"), [("title", 1), ("header again", 4), ("total", 5)])
def test_a_skipped_line_is_reported(name, line):
    (note,) = read_table(SAME[name].encode()).notes
    assert note.startswith(f"Line {line} ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("cell", ["£", "é", "°C ±½", "A’s – B", "€§¶" * 40])
def test_short_or_symbolic_text_is_not_garbled(cell, encoding):
    table = read_table(f"a,b\n{cell},1".encode(encoding))
    assert table.column("a").values.tolist() == [cell]
    assert bool(table.notes) == (encoding == "cp1252")


def test_total_may_be_a_category():
    assert contents("cover,n\nTotal,1\nPartial,2\nTotal,3")["n"] == [1, 2, 3]


def test_na_is_a_category_in_text_and_a_gap_in_numbers():
    found = contents("region,n\nNA,1\nNone,NA\nEU,None\n,4\nEU,\n")
    assert found["region"] == ["NA", "None", "EU", "", "EU"]
    np.testing.assert_array_equal(found["n"], [1, np.nan, np.nan, 4, np.nan])


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("1e-3", 0.001),
        ("−2", -2),
        (".5", 0.5),
        ("0,125", 0.125),
        ("1 234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("-$1,234.50", -1234.5),
        ("3,5 €", 3.5),
        ("(20)", -20),
        ("12%", 0.12),
        ("71.3 kg", 71.3),
        ("−4 °C", -4),
        ("85 m2", 85),
        ("R$ 1,23,456.5", 123456.5),
        ("$-3", -3),
    ],
)
def test_ways_to_spell_a_number(cell, number):
    assert contents(f"a;b\nx;{cell}")["b"] == [number]


@pytest.mark.parametrize("cell", ["1_000", "2024-01-02", "1.2.3", "12 34", "1$2", "A12"])
def test_what_only_resembles_a_number_is_text(cell):
    assert contents(f"a,b\nx,{cell}")["b"] == [cell]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;b\nx;7\ny;1.234", r"Line 3, column 'b'.*1\.234 or 1234"),
        ('a,b\nx,"1,234"', r"Line 2, column 'b'.*1234 or 1\.234"),
        ("a;b\nx;1,5\n\ny;2.5", "Line 4, column 'b'.*different decimal marks"),
        ("a,b\n" + "x,1\n" * 4 + "y,1O", "Line 6, column 'b': '1O' and '1' differ in unit"),
        ("a,b\n" + "x,1\n" * 4 + "y,one", "Line 6, column 'b': 'one' is not a number"),
        ("a,b\nx,50%\ny,50", "Line 3, column 'b'.*one unit"),
        ("a,b\nx,71 kg\ny,150 lb", "Line 3, column 'b'.*one unit"),
        ("a\tb\nx\t1.234", "could mean"),
        ("a,b\n" + "x,1\n" * 4 + "y,inf", "Line 6, column 'b': 'inf'"),
        ("a,b\nx,$1\ny,£2", "Line 3, column 'b'.*one currency"),
        ('a,b\n"two\nlines",1\nx,2\ny,3,5', "Line 5 ends at column 3.*quotation marks"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8", "Line 3 ends at column 2"),
        ('a,b\n1,2\n"3,4\n5,6', "Line 3 .*never closed"),
        ("a,b,a\n1,2,3", "'a' more than once .column 1 and 3"),
        ("a,b\nx,1e999", "too large"),
        ("a,b\n", "No rows follow"),
        (" \n", "empty"),
        ("", "empty"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00xl/workbook.xml", "save it as CSV"),
    ],
)
def test_doubt_gets_a_message(text, message):
    with pytest.raises(ValueError, match=message):
        contents(text)


def test_the_size_limit():
    with pytest.raises(ValueError, match="limit of 200 MB"):
        read_table(bytes(MAX_BYTES + 1))


def test_headers_may_be_years_or_missing():
    assert list(contents("2021,2022\n5,7")) == ["2021", "2022"]
    assert list(contents(",y\n0,a\n1,b")) == ["column 1", "y"]


def test_a_last_column_that_is_mostly_empty():
    assert contents("Survey\na,b,note\n1,2,\n3,4,\n5,6,odd")["note"] == ["", "", "odd"]


def test_finding_a_column():
    table = read_table(b"Body Mass,species,x,X\n1,a,2,3")
    assert table.column("body_mass").name == "Body Mass"
    assert table.column("X").values == [3]
    with pytest.raises(ValueError, match="Did you mean 'species'"):
        table.column("speceis")
    with pytest.raises(ValueError, match="The columns are 'Body Mass', 'species'"):
        table.column("q")


@QUICK
@given(
    st.lists(
        st.tuples(st.text('ab é,;"\n', max_size=6), st.floats(-1e12, 1e12)), min_size=1, max_size=6
    ),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_is_read_back(rows, delimiter):
    rows = [("first", 0.5)] + [(f"<{text}>", number) for text, number in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("text", "number"), *rows])
    assert list(zip(*contents(file.getvalue()).values(), strict=True)) == rows


@QUICK
@given(st.binary(max_size=30) | st.text('a1,;."\n\t -', max_size=30).map(str.encode))
def test_any_bytes_give_an_even_table_or_a_message(data):
    try:
        table = read_table(data)
        lengths = {len(column.values) for column in table.columns}
    except ValueError as error:
        assert str(error).endswith(".") and str(error)[0].isupper()
    else:
        assert lengths == {len(table)}


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("rent\tqm\n2.100\t140\n611\t41", [2100, 611]),
        ('rent,options\n"1,450","1,3"\n611,1', [1450, 611]),
        ("rent,qm\n2.100,140\n611,41", [2100, 611]),
        ("rent,qm\n2.100,140\n6.110,41", [2.1, 6.11]),
        ("rent\tqm\n2.100\t140\n0.611\t41", [2.1, 0.611]),
        ("rent;rooms\n" + "".join(f"2.100;{n},5\n" for n in range(11)), [2100] * 11),
        ("rent,rooms\n" + "".join(f'"2,100",{n}.5\n' for n in range(11)), [2100] * 11),
    ],
)
def test_a_columns_own_cells_say_what_its_marks_mean(text, numbers):
    assert contents(text)["rent"] == numbers


def test_a_list_of_options_does_not_decide_another_columns_mark():
    text = "rent,options\n" + "".join(f'"1,458","{n},9"\n' for n in range(20))
    with pytest.raises(ValueError, match=r"column 'rent'.*1458 or 1\.458.*--decimal"):
        contents(text)
    assert read_table(text.encode(), decimal=".").column("rent").values[0] == 1458


@pytest.mark.parametrize("between", [",", "\t", " ", "   ", " \t"])
def test_columns_with_no_header_are_numbered_from_1(between):
    text = "5.1,3.5,setosa\n4.9,3,setosa\n7,3.2,versicolor\n".replace(",", between)
    assert contents(text) == {
        "1": [5.1, 4.9, 7],
        "2": [3.5, 3, 3.2],
        "3": ["setosa", "setosa", "versicolor"],
    }


def test_messages_with_no_header_and_stray_quotation_marks():
    lines = [f'{["ham", "spam"][n % 2]}\t"Hello", she said {n}' for n in range(20)]
    found = contents("\n".join(lines))
    assert found["2"] == [line.split("\t")[1] for line in lines]


def test_the_user_has_the_last_word_on_the_header():
    assert read_table(b"400,402,410\n1,2,3", header=True).names == ["400", "402", "410"]
    assert len(read_table(b"1,2,3\n4,5,9", header=False)) == 2


@pytest.mark.parametrize("label", ["Sum", "", "Gesamt", "N"])
def test_a_last_row_that_sums_the_others_is_skipped_whatever_its_label(label):
    rows = "".join(f"N,{n},{n / 4}\n" for n in range(1, 21))
    table = read_table(f"region,units,sales\n{rows}{label},210,52.5\n".encode())
    assert (len(table), table.notes[0][:18]) == (20, "Line 22 is a total")


def test_a_series_that_doubles_keeps_its_last_row():
    assert len(contents("n\n" + "\n".join(str(2**k) for k in range(20)))["n"]) == 20


def test_a_workbooks_cells_read_as_they_are_shown():
    rows = [
        list("zpdbn"),
        [640, 0.125, datetime.datetime(2024, 2, 1), True, 2.125],
        [1, 1, None, False, 700],
    ]
    table = read_table(workbook(rows, ["00000", "0.0%"]))
    assert [c.cells[0] for c in table.columns] == ["00640", "12.5%", "2024-02-01", "TRUE", "2.125"]
    assert table.column("n").values.tolist() == [2.125, 700]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", 1000)
    with pytest.raises(ValueError, match="over the limit"):
        read_table(workbook([["a"], [1]]))


def outcome(text):
    try:
        table = read_table(text.encode())
        columns = [
            (c.name, c.cells, list(c.lines), list(map(str, c.values))) for c in table.columns
        ]
    except ValueError as error:
        return str(error)
    return columns, table.notes


CELLS = ["7", "611", "-3", "2.100", "0.5", "1,5", "NA", "", " 4", "inf", "x", '"7"', "5%", "a", "b"]


@settings(QUICK, max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=3), max_size=3),
    st.sampled_from(["3", "0.25", "0,25", "007"]),
    st.sampled_from([*",;\t ", " \t "]),
)
def test_a_long_file_is_read_as_a_short_one_is(late_rows, usual, delimiter):
    rows = [["a", "b"], *[[usual, str(n % 7)] for n in range(210)], *late_rows]
    text = "\n".join(delimiter.join(row) for row in rows)
    row_by_row = outcome(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "LONG_FILE", 0)
        assert outcome(text) == row_by_row


def test_a_long_file_of_plain_numbers_is_not_read_cell_by_cell():
    table = read_table(b"a,b,c\n" + b"1,0.5,yes\n2,NA,no\n" * 60_000)
    assert [column.plain is not None for column in table.columns] == [True, True, False]
