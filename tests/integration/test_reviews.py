"""Reviews across renames, merges, line endings, citations and the upgrade from record format 1."""

import json
import subprocess
import sys

import pytest
from record_helpers import (
    add_review,
    convert_line_endings,
    copy_format_1_library,
    read_files,
    read_predicate,
    read_stale_flags,
)


@pytest.fixture
def reviewed(write):
    path = write("claims:\n  a: 1 + 1 = 2\n")
    add_review(path)
    return path


def read_reviewers(path):
    return [(review["by"], review["stale"]) for review in read_predicate(path)["evidence"]["reviews"]]


@pytest.mark.parametrize("new_name", ["renamed.yaml", "topic/example.yaml", "topic/other.yml"])
@pytest.mark.parametrize("checks_file", [False, True])
def test_renamed_statement_keeps_its_review(checker, reviewed, new_name, checks_file):
    library = reviewed.parent
    (library / "topic").mkdir()
    renamed = reviewed.rename(library / new_name)
    before = read_files(library)
    assert checker.check(library, frozen=True).exit_status == 1
    assert read_files(library) == before
    assert not checker.check(renamed if checks_file else library).warnings
    assert read_stale_flags(renamed) == [False]
    assert list(library.rglob("*.json")) == [renamed.with_suffix(".provenance.json")]
    assert checker.check(library, frozen=True).ok


def test_renumbered_statements_keep_their_reviews(checker, write):
    first, second = (write(f"claims: {{a: {number} > 0}}", f"s{number}.yaml") for number in (1, 2))
    add_review(first, "first")
    add_review(second, "second")
    third = second.rename(second.with_name("s3.yaml"))
    first.rename(second)
    assert not checker.check(first.parent).warnings
    assert read_reviewers(third) == [("second", False)]
    assert read_reviewers(second) == [("second", True), ("first", False)]


def test_orphan_that_a_merge_restores_adds_its_reviews(checker, reviewed):
    record_path = reviewed.with_suffix(".provenance.json")
    original = record_path.read_bytes()
    add_review(reviewed, "other branch")
    from_other_branch = record_path.read_bytes()
    record_path.write_bytes(original)
    renamed = reviewed.rename(reviewed.with_name("renamed.yaml"))
    checker.check(renamed.parent)
    record_path.write_bytes(from_other_branch)
    checker.check(renamed.parent)
    assert read_reviewers(renamed) == [("a test", False), ("other branch", False)]


def test_unmatched_orphan_is_reported_and_kept(reviewed, write, run, tmp_path):
    record_path = reviewed.with_suffix(".provenance.json")
    content = record_path.read_bytes()
    reviewed.unlink()
    write("claims: {a: 2 = 2}", "other.yaml")
    write("{}", ".hidden/old.provenance.json")
    plain, frozen = run("check"), run("check", "--frozen", "--json", "--junit", "report.xml")
    assert (plain.returncode, frozen.returncode) == (0, 1)
    assert "example.provenance.json: warning: this record is orphaned" in plain.stdout
    assert [warning["path"] for warning in json.loads(frozen.stdout)["warnings"]] == [
        "statements/example.provenance.json"
    ]
    assert "orphaned" in (tmp_path / "report.xml").read_text()
    command = [sys.executable, "-m", "pytest", "--leanbridge", "--leanbridge-frozen", "statements"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert "orphaned" in output and "1 failed, 2 passed" in output
    assert record_path.read_bytes() == content


@pytest.mark.parametrize(
    ("merged", "expected"),
    [
        ('"by": "other",\n"by": "a test",', 'duplicate key "by"'),
        ('\n<<<<<<< HEAD\n"by": "other",\n=======\n"by": "a test",\n>>>>>>> branch\n', "merge conflict marker"),
        ('"by": "other"\n"by": "a test",', "delimiter: line"),
    ],
)
def test_badly_merged_record_is_refused(checker, reviewed, merged, expected):
    record_path = reviewed.with_suffix(".provenance.json")
    record_path.write_text(content := record_path.read_text().replace('"by": "a test",', merged))
    report = checker.check(reviewed)
    assert report.exit_status == 2
    assert expected in report.statements[0].record_error
    assert "keep the reviews of both sides" in report.statements[0].record_error
    assert record_path.read_text() == content


@pytest.mark.parametrize("cache", [False, True])
def test_line_endings_and_byte_order_marks_do_not_count(checker, write, cache):
    write("5,7\n9,4\n", "m.csv")
    write("data: {M: m.csv}\nlet: |\n  k = M[1][1]\n", "base.yaml")
    path = write("uses: [base]\nclaims:\n  a: k = 4\n")
    add_review(path)
    checker.check(path.parent)
    convert_line_endings(path.parent, b"\r\n")
    for file, content in read_files(path.parent).items():
        file.write_bytes(b"\xef\xbb\xbf" + content)
    before = read_files(path.parent)
    assert checker.check(path.parent, frozen=True, cache=cache).ok
    assert checker.check(path.parent, cache=cache).ok
    assert read_files(path.parent) == before


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lemma.yaml", "title: Edited"),
        ("lemma.yaml", "claims: ["),
        ("base.yaml", "let: k = 1 + 1"),
        ("deep.yaml", "title: Edited"),
        ("duplicate.yaml", "id: lemma"),
        ("mentioned.yaml", "id: gone"),  # the lemma is unchanged, but fails its precheck
    ],
)
def test_cited_lemma_that_changes_or_fails_makes_the_review_stale(checker, write, name, content):
    write("let: k = 2", "base.yaml")
    write("", "mentioned.yaml")
    write("facts: {F1: {uses: [example]}}", "deep.yaml")  # closes a cycle of citations
    write("text: See [[mentioned]].\nuses: [base]\nfacts: {F1: {uses: [deep]}}\nclaims: {a: k = 2}", "lemma.yaml")
    path = write("facts: {F1: {uses: [lemma]}}\nclaims: {a: 1 = 1}")
    add_review(path)
    checker.check(path.parent)
    assert read_stale_flags(path) == [False]
    original = read_files(path.parent).get(path.with_name(name), b"")
    write(content, name)
    assert not checker.check(path, frozen=True).ok
    checker.check(path)
    assert read_stale_flags(path) == [True]
    write(original, name)
    checker.check(path)
    assert read_stale_flags(path) == [False]


@pytest.mark.parametrize("ending", [None, b"\n", b"\r\n"])
def test_format_1_reviews_keep_their_state(checker, tmp_path, ending):
    library = copy_format_1_library("unchanged", tmp_path)
    if ending:
        convert_line_endings(library, ending)
    (original,) = json.loads((library / "reviewed.provenance.json").read_text())["predicate"]["evidence"]["reviews"]
    assert checker.check(library, frozen=True).exit_status == 1
    report = checker.check(library)
    assert report.ok and not report.warnings
    flags = [read_stale_flags(library / f"{name}.yaml") for name in ("reviewed", "mixed", "edited")]
    assert flags == [[False], [False], [True]]
    (upgraded,) = read_predicate(library / "reviewed.yaml")["evidence"]["reviews"]
    assert upgraded == original | {"content": upgraded["content"], "content_format": 2}
    assert checker.check(library, frozen=True, cache=False).ok

    edited = library / "edited.yaml"
    edited.write_bytes(edited.read_bytes().partition(b"title")[0])
    (library / "lemma.yaml").write_text("title: Edited")
    checker.check(library)
    assert (read_stale_flags(edited), read_stale_flags(library / "reviewed.yaml")) == ([False], [True])


def test_format_1_review_follows_a_rename(checker, tmp_path):
    library = copy_format_1_library("unchanged", tmp_path)
    convert_line_endings(library, b"\r\n")
    renamed = (library / "reviewed.yaml").rename(library / "renamed.yaml")
    assert not checker.check(library).warnings
    assert read_stale_flags(renamed) == [False]
