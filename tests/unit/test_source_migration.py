"""Migration of YAML text and data options. The expected meanings are those of release 0.1.0."""

import pytest

from leanbridge import limits
from leanbridge.migration.data_options import migrate_data_options
from leanbridge.migration.yaml_text import migrate_yaml_text
from leanbridge.sources.yaml_reader import parse_statement

LONG_COMMENT = "# " + "word " * 14 + "where"


def encode_windows(source):
    return ("\ufeff# kept\n" + source + "\n").replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("title: Problem #3", "title: 'Problem' #3"),
        ("title: Jo's dice # draft\ntext: #1", "title: 'Jo''s dice' # draft\ntext: '' #1"),
        ("sources:\n- Ross #12\n- ~", "sources:\n- 'Ross' #12\n- '~'"),
        ("title: null\nsymbols: {a: ~}", "title: 'null'\nsymbols: {a: '~'}"),
        ("inputs: {a: null, b: [null]}", "inputs: {a: 'null', b: [null]}"),
        ("claims:\n  <<: 1 = 1", "claims:\n  '<<': 1 = 1"),
        ("# note\u2028kind: false-statement", "# note\nkind: false-statement"),
        ("let: |\n  a = 1 # one\u2028  pi = 3", "let: |\n  a = 1 # one pi = 3"),
        ("let: |\n  a = 1 # one\x85  pi = 3", "let: |\n  a = 1 # one\n  pi = 3"),
        (f"let: >\n  a = 1 {LONG_COMMENT}\n  pi = 3", f"let: |\n  a = 1 {LONG_COMMENT}\n  pi = 3"),
        ('let: "a = 1\\nb = 2 # or\n  pi = 3"', 'let: "a = 1\\nb = 2 # or pi = 3"'),
        ("title: Dice  # draft\nlet:\n  a = 1\n  b = 2\nclaims:\n  c: a < b #1", None),
        ("title: null\nlet: null", None),
        ("title: [", None),
    ],
)
def test_yaml_text_keeps_its_meaning(tmp_path, before, after):
    path = tmp_path / "example.yaml"
    migrated = migrate_yaml_text(encode_windows(before), path)
    assert migrated == encode_windows(after or before)
    assert migrate_yaml_text(migrated, path) == migrated
    if after:
        assert parse_statement(migrated, path).id.value == "example"


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("a,b\n1,x\n", None),
        ("1,2\n3,4\n", None),
        ('a,b\n"1,5",2\n', None),
        ("a,b\n1,2,3\n", None),
        ("0,1\n1,0\n", "header: false"),
        ("2020,2021\n5,6\n", "header: false"),
        ("price\n1,234\n2,345\n", "header: false"),
        ("5.1,setosa\n4.9,setosa\n", "header: true"),
        ("name,\nann,1\nbob,2\n", "header: true, skip_lines: 1"),
        ("1.5 2.5\n3.5 4.5\n", "header: true, delimiter: ','"),
        ("a,b\n1,2\n,\n3,4\n", "skip_empty_rows: true"),
        ('code,n\n"NA",1\nUS,2\n', "missing: [NA]"),
        ("id,rate,n\n007,5%,1\n7,10%,2\n", 'types: {"id": number, "rate": string}'),
    ],
)
def test_data_options_keep_the_table(tmp_path, table, options):
    (tmp_path / "t.csv").write_text(table)
    path, content = tmp_path / "example.yaml", encode_windows("data:\n  t: t.csv  # source")
    expected = encode_windows(f"data:\n  t: {{path: t.csv, {options}}}  # source") if options else content
    assert migrate_data_options(content, path) == (expected, {})
    assert migrate_data_options(expected, path) == (expected, {})
    assert parse_statement(expected, path).data[0].value.value == "t.csv"


def test_table_that_no_option_keeps_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DATA_ROWS", 2)
    (tmp_path / "t.csv").write_text("x\n1\n2\n3\n")
    content = b"data: {t: t.csv, absent: absent.csv}"
    migrated, reasons = migrate_data_options(content, tmp_path / "example.yaml")
    assert (migrated, list(reasons)) == (content, ["t"])
    assert "limit of 2 rows" in reasons["t"]
