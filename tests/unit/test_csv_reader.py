"""The CSV reader, without Lean: layouts, cell types, options and limits."""

from fractions import Fraction

import pytest

from leanbridge import limits
from leanbridge.errors import SourceError
from leanbridge.ir.types import MATRIX
from leanbridge.source_text import SourceFile
from leanbridge.sources.csv_reader import parse_table
from leanbridge.sources.model import CsvOptions


def read_table(content, **options):
    """Return a matrix as a list of rows, and any other table as a dictionary of its usable columns."""

    def convert_cell(cell):
        return float(cell[0] * Fraction(10) ** cell[1]) if isinstance(cell, tuple) else cell

    table = parse_table(SourceFile("t.csv", content), CsvOptions(**options))
    if table.type is MATRIX:
        return [list(map(convert_cell, row)) for row in table.rows]
    return {
        name: error or [convert_cell(row[0 if is_numeric else 1][index]) for row in table.rows]
        for name, is_numeric, index, error in table.type.element.columns
    }


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name,\nann,1\n", {"name": ["ann"], "": [1]}),
        (",mass\n0,1.5\n1,2.5\n", {"": [0, 1], "mass": [1.5, 2.5]}),
        ("name,city\nann,Rome\nbob,Oslo\n", {"name": ["ann", "bob"], "city": ["Rome", "Oslo"]}),
        ("a,b\n1,x\n,\n2,y\n,\n", {"a": [1, None, 2, None], "b": ["x", None, "y", None]}),
        ('a\n1\n""\n2\n\n', {"a": [1, None, 2]}),
        ("rate\n5%\n12.5 %\n-1%\n", {"rate": [0.05, 0.125, -0.01]}),
        ("a;rate\n1;2,5%\n", {"a": [1], "rate": [0.025]}),
        ('code,n\n"NA",1\nNA,2\nUS,NA\n', {"code": ["NA", None, "US"], "n": [1, 2, None]}),
        ('code\n"NA"\n', {"code": ["NA"]}),
        ('"sex","n"\n"NA","NA"\n"f","2"\n', {"sex": [None, "f"], "n": [None, 2]}),
        ('a,b\n"x,""NA"",y",1\n', {"a": ['x,"NA",y'], "b": [1]}),
        ("id,x\n007,0\n7,0.5\n", {"id": ["007", "7"], "x": [0, 0.5]}),
        ("Birds, 2026\nkind,mass,wing\nx,1,2\n", {"kind": ["x"], "mass": [1], "wing": [2]}),
        ("Birds,,\n,,\n,kind,mass\n,x,1\n", {"kind": ["x"], "mass": [1]}),
        ("# by a, b\nkind,mass\nx,1\n", {"kind": ["x"], "mass": [1]}),
        ("1.0e+00 2.5e+00\n3.0e+00 -4.0e-01\n", [[1, 2.5], [3, -0.4]]),
        ("  1   20\n 30    4\n", [[1, 20], [30, 4]]),
        ("1.0e+00\n2.0e+00\n", [[1], [2]]),
        ("# three words here\n1.5 2\n3 4\n", [[1.5, 2], [3, 4]]),
        ("# run 1\n# x y\n1.5 2\n3 4\n", {"# x": [1.5, 3], "x": [1.5, 3], "y": [2, 4]}),
        ("# x,y\n1.5,2\n", {"# x": [1.5], "x": [1.5], "y": [2]}),
        ("1,0\n0.5,0.5\n", [[1, 0], [0.5, 0.5]]),
        ("1,2,3\n4,5,6\n", [[1, 2, 3], [4, 5, 6]]),
    ],
)
def test_unambiguous_file_needs_no_option(content, expected):
    assert read_table(content) == expected


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("price\n1,234\n2,345\n", {"decimal": "."}, {"price": [1234, 2345]}),
        ("price\n1,234\n2,345\n", {"decimal": ","}, {"price": [1.234, 2.345]}),
        ("price\n1,234\n2,345\n", {"header": False}, [[1, 234], [2, 345]]),
        ("price\n999\n1,234,567.50\n", {"decimal": "."}, {"price": [999, 1234567.5]}),
        ("x\n1,5\n2,5\n", {"decimal": ",", "delimiter": ";"}, {"x": [1.5, 2.5]}),
        ("x\n1,5\n2,5\n", {"header": True}, {"x": [1.5, 2.5]}),
        ("a;b\n1.234;2\n", {"decimal": ","}, {"a": [1234], "b": [2]}),
        ("0,1\n5,6\n", {"header": True}, {"0": [5], "1": [6]}),
        ("0,1\n5,6\n", {"header": False}, [[0, 1], [5, 6]]),
        ("0\n1.5\n", {"header": True}, {"0": [1.5]}),
        (",0,1\n0,5,6\n", {"header": True}, {"": [0], "0": [5], "1": [6]}),
        ("2020,2021\n5,6\n", {"header": True}, {"2020": [5], "2021": [6]}),
        ("1990,2005\n5,6\n", {"header": True}, {"1990": [5], "2005": [6]}),
        ("land,2020\nPeru,6\n", {"header": True}, {"land": ["Peru"], "2020": [6]}),
        ('"10","20"\n5,6\n', {"header": True}, {"10": [5], "20": [6]}),
        ("5.1,setosa\n4.9,virginica\n", {"header": False}, {"column1": [5.1, 4.9], "column2": ["setosa", "virginica"]}),
        ("1.5-\n2\n", {"header": True}, {"1.5-": [2]}),
        ("A1\nB2\n", {"header": False}, {"column1": ["A1", "B2"]}),
        ("NA,ann\n4,bob\n", {"header": False}, {"column1": [None, 4], "column2": ["ann", "bob"]}),
        ("H\nT\nH\n", {"header": False}, {"column1": ["H", "T", "H"]}),
        ("2024-01-01\n2024-01-02\n", {"header": False}, {"column1": ["2024-01-01", "2024-01-02"]}),
        ("007,1\n7,2\n", {"header": False}, {"column1": ["007", "7"], "column2": [1, 2]}),
        ("nan,1\n2,3\n", {"header": False, "missing": ("nan",)}, {"column1": [None, 2], "column2": [1, 3]}),
        ("Birds, 2026\nkind,mass\nx,1\n", {"skip_lines": 1}, {"kind": ["x"], "mass": [1]}),
        ("Birds, by mass, 2026\nkind,mass\nx,1\n", {"skip_lines": 1}, {"kind": ["x"], "mass": [1]}),
        ("Birds, all\nkind,site\nx,y\n", {"skip_lines": 1}, {"kind": ["x"], "site": ["y"]}),
        ("Weights,\n1,2\n3,4\n", {"skip_lines": 1}, [[1, 2], [3, 4]]),
        ("name,\nann,x\nbob,y\n", {"header": True}, {"name": ["ann", "bob"], "": ["x", "y"]}),
        ("name\nDoe, Jo\nRoe, Al\n", {"delimiter": ";"}, {"name": ["Doe, Jo", "Roe, Al"]}),
        ("1 234\n2 345\n", {"delimiter": " "}, [[1, 234], [2, 345]]),
        ("x\n1\n\n2\n3\n", {"skip_empty_rows": False}, {"x": [1, None, 2, 3]}),
        ("x\n1\n2\n\n3\n", {"skip_empty_rows": True}, {"x": [1, 2, 3]}),
        ("1,2\n,\n3,4\n", {"skip_empty_rows": True}, [[1, 2], [3, 4]]),
    ],
)
def test_ambiguous_file_is_rejected_with_the_option_that_resolves_it(content, options, expected):
    with pytest.raises(SourceError) as raised:
        read_table(content)
    explanation = raised.value.message.partition("Options go in")[0]
    assert f"`{next(iter(options))}" in explanation
    assert read_table(content, **options) == expected


def test_column_options_override_inference():
    content = "month,code,mass\n01,1,?\n12,A,2\n"
    assert "`?` on line 2" in read_table(content)["mass"]
    table = read_table(content, types=(("month", "number"), ("code", "string")), missing=("?",))
    assert table == {"month": [1, 12], "code": ["1", "A"], "mass": [None, 2]}
    with pytest.raises(SourceError, match="did you mean `month`"):
        read_table(content, types=(("mont", "number"),))


def test_row_limit_is_reported_at_the_first_excess_row(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DATA_ROWS", 3)
    assert read_table("x\n1\n2\n3\n") == {"x": [1, 2, 3]}
    with pytest.raises(SourceError, match=r"t\.csv:5:.*limit of 3 rows"):
        read_table("x\n" + "1\n" * 10 + '"')


@pytest.mark.parametrize("content", ["1,2\n" * 6, "1," * 20])
def test_cell_limit_is_enforced(monkeypatch, content):
    monkeypatch.setattr(limits, "MAX_DATA_CELLS", 10)
    with pytest.raises(SourceError, match="limit of 10 cells"):
        read_table(content)
