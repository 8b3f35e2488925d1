"""CSV data files checked end to end."""

import pytest

CANONICAL = "kind,body mass,wing\nx,1.5,10\ny,NA,20\nx,-2.25,\n"
CLAIMS = """
data: {birds: birds.csv}
claims:
  count: len(birds) = 3 and birds[1].kind = "y"
  known: '[b["body mass"] for b in birds if b["body mass"] != missing] = [1.5, -2.25]'
  absent: birds[2].wing = missing and count(w = missing for w in [b.wing for b in birds]) = 1
  missing_sum: {claim: sum(b.wing for b in birds) = 30, expect: undefined}
  not_equal: {claim: 'birds[2].wing != 5', expect: undefined}
"""


@pytest.mark.parametrize(
    "content",
    [
        CANONICAL,
        "\ufeff" + CANONICAL.replace("\n", "\r\n"),
        CANONICAL.replace(",", ";").replace(".", ","),
        CANONICAL.replace(",", "\t"),
        "sep=;\n" + CANONICAL.replace(",", ";"),
        '"kind","body mass","wing"\n"x","1.5","10"\n"y","NA","20"\n"x","-2.25",""\n',
        CANONICAL.replace("\n", "\n\n"),
        CANONICAL.replace(",", " , "),
        CANONICAL.replace("\n", ",,\n"),
        CANONICAL.replace("kind", "Kind"),
        "Birds of 2026\n\n" + CANONICAL,
        "Birds of 2026,,\n" + CANONICAL,
        "Birds, 2026\n" + CANONICAL.replace(",", ";"),
    ],
)
def test_file_variant_gives_the_canonical_result(check, write, content):
    write(content.encode(), "birds.csv")
    result = check(CLAIMS)
    assert result.status == "verified", result.errors or result.claims


@pytest.mark.parametrize("content", ["1,2\n3,4.5\n", "Weights\n1,2\n3,4.5\n", "1;2\n3;4,5\n"])
def test_numeric_file_is_a_matrix(check, write, content):
    write(content, "m.csv")
    assert check("data: {M: m.csv}\nclaims:\n  a: M @ [1, 2] = [5, 12]").status == "verified"


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        ("a,b\n1,2\noops,3\n", "`oops` on line 3"),
        ('a,b\n"1,5",2\n', "`1,5` on line 2"),
        ("a;b\n1,234;2\n", "thousands"),
        ("a;b\n1,5;2.5\n", "decimal comma"),
        ("a,b\n1,2\n3,4,5\n", "3 cells"),
        ("a,a\n1,2\n", "2 columns"),
        ("aa,b\n1,2\n", "did you mean `aa`?"),
        ("1,2\n3,\n", "matrix"),
        ('a,b\n"1,2\n', "not valid CSV"),
        ("", "empty"),
    ],
)
def test_invalid_or_ambiguous_file_is_rejected(check, write, content, expected_message):
    write(content, "t.csv")
    assert expected_message in check("data: {t: t.csv}\nclaims:\n  a: t[0].a = 1").errors[0].message


def test_unused_mixed_column_is_not_an_error(check, write):
    write("a,b\n1,2\n3,oops\n", "t.csv")
    assert check("data: {t: t.csv}\nclaims:\n  a: sum(r.a for r in t) = 4").status == "verified"


@pytest.mark.parametrize("path", ["../outside.csv", "link.csv", "{root}/outside.csv"])
def test_file_outside_the_library_is_rejected(check, write, tmp_path, path):
    (tmp_path / "outside.csv").write_text("1\n")
    write("", "keep.txt").with_name("link.csv").symlink_to(tmp_path / "outside.csv")
    assert "outside the library" in check(f"data:\n  t: {path.format(root=tmp_path)}\n").errors[0].message


def test_changed_option_invalidates_the_cached_verdict(checker, write):
    write("0,1\n5,6\n", "t.csv")
    statuses = []
    for header in ("true", "false"):
        path = write(f"data:\n  t: {{path: t.csv, header: {header}}}\nclaims:\n  a: len(t) = 1\n")
        statuses.append(checker.check(path).statements[0].claims[0].status)
    assert statuses == ["proved", "refuted"]


def test_percentages_ids_and_empty_rows_have_their_values(check, write):
    write('id,rate,code\n007,5%,"NA"\n7,10%,NA\n,,\n', "t.csv")
    claim = 'len(t) = 3 and t[0].id != t[1].id and t[0].rate + t[1].rate = 0.15 and t[0].code = "NA"'
    assert check(f"data: {{t: t.csv}}\nclaims:\n  a: {claim}\n  b: t[2].id = missing").status == "verified"


def test_data_matrices_broadcast_by_their_static_shapes(check, write):
    write("1.5,2\n3,4\n", "m.csv")
    write("10.5,20\n", "row.csv")
    result = check("data: {M: m.csv, R: row.csv}\nclaims:\n  a: M[0] + M[1] = [4.5, 6]\n  b: (M + R)[1] = [13.5, 24]")
    assert result.status == "verified"
    assert ["broadcast" in claim.statement for claim in result.claims] == [False, True]
