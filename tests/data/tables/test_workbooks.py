"""A workbook gives what its CSV gives, in each format."""

import re

import pytest
from pandas.testing import assert_frame_equal

from playground.data.tables.reader import read
from playground.data.tables.reading import Reading
from playground.errors import BadInputError
from tests.data.tables.files import (
    Styled,
    ods,
    ods_cell,
    ods_of,
    ods_repeated_row,
    rewritten,
    xls,
    xlsx,
)

each_format = pytest.mark.parametrize("make", [xlsx, xls, ods])
SUMS = [["a", "b", "sum"], [1, 5, "=1+5"], [4, 2, "=4+2"], [3, 9, "=3+9"]]


def same_as_csv(workbook, csv):
    table = read(workbook, Reading())
    assert_frame_equal(table.frame, read(csv, Reading()).frame)
    assert not table.report.doubts
    return table


@each_format
def test_numbers_text_and_gaps_are_read_below_a_title(make):
    rows = [
        ["Pods"],
        [],
        ["cm", "g", "état"],
        [1.234, 3, "mûr"],
        [2.5, None, "vert"],
        [4, 7, "mûr"],
    ]
    table = same_as_csv(make(rows), "Pods\n\ncm,g,état\n1.234,3,mûr\n2.5,,vert\n4,7,mûr")
    assert table.frame["cm"].to_dict() == {4: 1.234, 5: 2.5, 6: 4}


@each_format
def test_a_percent_cell_is_the_number_that_it_shows(make):
    rows = [["x", "share"], [1, Styled(0.07)], [5, Styled(0.01234)], [2, Styled(1)]]
    table = same_as_csv(make(rows), "x,share\n1,7%\n5,1.234%\n2,100%")
    assert table.frame["share"].tolist() == [7, 1.234, 100]


@pytest.mark.parametrize("make", [xlsx, xls])
@pytest.mark.parametrize("number_format", ['0" %"', "0\\%"])
def test_a_percent_sign_that_is_only_a_label_multiplies_nothing(make, number_format):
    rows = [["x", "share"], [1, Styled(7, number_format)], [5, Styled(12, number_format)]]
    assert read(make(rows), Reading()).frame["share"].tolist() == [7, 12]


@each_format
def test_a_hidden_row_is_kept_and_counted(make):
    table = same_as_csv(
        make([["x", "y"], [1, 2], [3, 4], [5, 6]], hidden=[3]), "x,y\n1,2\n3,4\n5,6"
    )
    assert table.report.notes == ["1 hidden row included, as in the sheet's CSV (line 3)."]


@each_format
def test_a_merged_label_stands_in_each_of_its_rows_and_no_further(make):
    rows = [["x", "y", "crop"], [1, 2, "rye"], [3, 4], [5, 6], [7, 8, "oat"], [9, 1], [2, 3]]
    table = read(make(rows, merged=[(2, 4, 2), (5, 6, 2)]), Reading())
    assert table.frame["crop"].fillna("gap").tolist() == [*["rye"] * 3, "oat", "oat", "gap"]


@each_format
def test_formulas_with_no_saved_value_are_named(make):
    [doubt] = read(make(SUMS), Reading()).report.doubts
    assert doubt.startswith("“sum” holds formulas with no saved value.")


def test_formulas_all_saved_as_zero_are_named_unless_they_were_calculated():
    zeros = rewritten(rewritten(xlsx(SUMS), b"<v />", b"<v>0</v>"), b"<v></v>", b"<v>0</v>")
    assert "no saved value" in read(zeros, Reading()).report.doubts[0]
    same_as_csv(rewritten(zeros, b'fullCalcOnLoad="1"', b""), "a,b,sum\n1,5,0\n4,2,0\n3,9,0")


def test_a_sheet_of_nothing_but_formulas_is_refused_with_the_cause():
    with pytest.raises(BadInputError, match="formulas with no saved value"):
        read(xlsx([["a", "b"], ["=1", "=2"], ["=3", "=4"]]), Reading())


@each_format
def test_typed_numbers_share_a_decimal_mark_and_stored_ones_have_no_say(make):
    rows = [["price", "rate"], ["1.200", "0,5"], [2.5, "1,5"], ["3.400", 0.125]]
    table = same_as_csv(make(rows), "price;rate\n1.200;0,5\n2,5;1,5\n3.400;0,125")
    assert table.frame["price"].tolist() == [1200, 2.5, 3400]


@each_format
def test_a_typed_number_that_nothing_settles_is_a_doubt(make):
    raw = make([["price", "rate"], ["1.200", 0.5], ["3.400", 1.5]])
    assert "1.200 could be 1.2 or 1200" in read(raw, Reading()).report.doubts[0]
    assert read(raw, Reading(decimal=",")).frame.iloc[0].tolist() == [1200, 0.5]


def test_an_ods_cell_gives_its_words_without_its_link_or_comment():
    link = b'<text:a xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="#A1">red</text:a>'
    comment = b"<office:annotation><text:p>Check this</text:p></office:annotation>"
    cell = comment + b"<text:p>" + link + b"<text:s/>fox</text:p><text:p>cub</text:p>"
    raw = rewritten(ods([["x", "k"], [1, "fox"], [2, "owl"]]), b"<text:p>fox</text:p>", cell)
    same_as_csv(raw, "x,k\n1,red fox cub\n2,owl")


def test_true_is_a_word_even_where_ods_stores_it_as_one():
    true = b'office:value="1" table:formula="of:=TRUE()"'
    raw = rewritten(ods([["x", "k"], [3, 1], [2, "False"]]), b'office:value="1"', true)
    same_as_csv(raw, "x,k\n3,True\n2,False")


def repeated(columns, rows):
    cells = re.sub(r"rows-spanned=.1.", f'columns-repeated="{columns}"', ods_cell(1.5))
    return ods_of(ods_repeated_row(cells, rows))


def test_repeated_cells_and_rows_are_spelled_out():
    assert read(repeated(3, 2), Reading()).frame.to_numpy().tolist() == [[1.5] * 3] * 2


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (repeated(10**9, 2), "limit is 1,000 columns"),
        (repeated(2, 30_000), "limit is 20,000 rows"),
        (repeated(1000, 10**9), "limit is 2,621,440 cells"),
        (ods_of(" " * 6_000_000), "limit is 5 MB once unpacked"),
        (xls(SUMS)[:900], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_past_a_limit_or_damaged_is_refused(raw, message):
    with pytest.raises(BadInputError, match=message):
        read(raw, Reading())
