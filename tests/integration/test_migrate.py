"""`leanbridge migrate`, on libraries that release 0.1.0 checked and reviewed."""

from dataclasses import replace

import pytest
from record_helpers import (
    add_review,
    convert_line_endings,
    copy_format_1_library,
    read_files,
    read_predicate,
    read_stale_flags,
)

import leanbridge
from leanbridge import files
from leanbridge.migration import migrate
from leanbridge.runner import recording

REWRITTEN = {"keyword", "repeat", "table", "title", "user", "years"}


@pytest.fixture
def library(tmp_path):
    return copy_format_1_library("changed", tmp_path)


def assert_migrated(checker, library):
    """Assert that every statement but `wrong`, whose old verdict was wrong, has its verdicts and a current review."""
    report = checker.check(library, frozen=True)
    assert not report.warnings
    for result in report.statements:
        expected = ("failed", [True]) if result.id == "wrong" else ("verified", [False])
        assert (result.status, read_stale_flags(result.path)) == expected, result.id
        assert not result.record_differs
        assert ("format_1" in read_predicate(result.path)) == (result.id == "wrong")


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("check_count", [0, 2])
def test_migration_keeps_verdicts_reviews_and_layout(checker, library, check_count, ending):
    convert_line_endings(library, ending)
    original = (library / "table.yaml").read_bytes()
    for _ in range(check_count):
        checker.check(library)
    report = leanbridge.migrate(library)
    assert {path.stem for path in report.rewritten_files} == REWRITTEN
    assert [(claim.name, claim.old_verdict, claim.new_verdict) for claim in report.changed_claims] == [
        ("order", "proved", "refuted")
    ]
    assert (library / "table.yaml").read_bytes() == original.replace(b"sum(M)", b"sum(M, axis=0)")
    assert_migrated(checker, library)

    migrated = read_files(library)
    second_report = leanbridge.migrate(library)
    assert (second_report.rewritten_files, second_report.changed_claims) == ([], report.changed_claims)
    assert read_files(library) == migrated


def test_check_before_migration_points_to_it_and_marks_reviews_stale(checker, library):
    for _ in range(2):
        report = checker.check(library)
        messages = {result.id: result.errors[0].message for result in report.statements if result.errors}
        messages |= {warning.path.stem: warning.message for warning in report.warnings}
        assert {name for name, message in messages.items() if "leanbridge migrate" in message} == {*REWRITTEN, "wrong"}
        assert all(read_stale_flags(result.path) == [True] for result in report.statements)


@pytest.mark.parametrize("write_count", [3, 9, 12, 16])
@pytest.mark.parametrize("checks_between", [False, True])
def test_interrupted_migration_is_completed_by_the_next(checker, library, monkeypatch, write_count, checks_between):
    remaining_writes = iter(range(write_count))

    def write_or_interrupt(*arguments, **options):
        if next(remaining_writes, None) is None:
            raise KeyboardInterrupt
        files.write_atomically(*arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(migrate, "write_atomically", write_or_interrupt)
        patch.setattr(recording, "write_atomically", write_or_interrupt)
        leanbridge.migrate(library)
    if checks_between:
        checker.check(library)
    assert [claim.name for claim in leanbridge.migrate(library).changed_claims] == ["order"]
    assert_migrated(checker, library)


def test_library_can_be_migrated_one_file_at_a_time(checker, library):
    assert leanbridge.migrate(library / "table.yaml").rewritten_files == [library / "table.yaml"]
    assert read_stale_flags(library / "citer.yaml") == [False]
    for path in sorted(library.glob("*.yaml")):
        leanbridge.migrate(path)
    assert_migrated(checker, library)


def test_statements_of_the_current_release_are_left_alone(checker, write):
    keyword_call = "let: |\n  b = false\n  f(b) = 1 if b else 2\nclaims:\n  a: f(b=false) = 2\n"
    checked = write(keyword_call, "checked.yaml")
    add_review(checked)
    broken = write("claims:\n  a: 1 = 1\n", "broken.yaml")
    checker.check(broken)
    write("title: Problem #4\n", "broken.yaml")
    write(keyword_call + "# never checked\n", "unchecked.yaml")
    before = read_files(checked.parent)
    assert leanbridge.migrate(checked.parent).exit_status == 0
    assert read_files(checked.parent) == before


def test_invalid_statement_without_a_record_is_migrated(checker, write):
    path = write("title: Problem #4\nclaims:\n  a: 1 = 1\n")
    assert leanbridge.migrate(path).rewritten_files == [path]
    assert checker.check(path, frozen=True).ok


def test_stale_review_stays_stale(tmp_path):
    library = copy_format_1_library("unchanged", tmp_path)
    report = leanbridge.migrate(library)
    assert (report.exit_status, report.rewritten_files) == (0, [])
    assert [read_stale_flags(library / f"{name}.yaml") for name in ("reviewed", "edited")] == [[False], [True]]


def test_damaged_record_stops_the_migration_before_any_statement_changes(library):
    (library / "user.provenance.json").write_text("<<<<<<< HEAD\n")
    before = {path: path.read_bytes() for path in library.glob("*.yaml")}
    with pytest.raises(leanbridge.LeanbridgeError, match="conflict marker"):
        leanbridge.migrate(library)
    assert {path: path.read_bytes() for path in before} == before


def test_command_lists_the_claims_that_it_cannot_keep(run, library):
    process = run("migrate")
    assert process.returncode == 1
    assert "Rewrote statements/table.yaml" in process.stdout
    assert "statements/wrong.yaml: order: was proved, is now refuted" in process.stdout


def test_old_verdict_of_a_claim_that_became_unknown_is_kept_for_migration(checker, tmp_path):
    library = copy_format_1_library("unchanged", tmp_path)
    path = library / "mixed.yaml"
    (entry,) = checker.run([path])
    (claim,) = entry.result.claims
    entry.result = replace(entry.result, claims=[replace(claim, status="unknown")])  # as after a timeout
    checker.create_record_writer().update_records([entry])
    assert read_predicate(path)["format_1"]["verdicts"] == {"corner": "proved"}
    assert read_stale_flags(path) == [False]


def test_undone_edit_of_an_old_statement_is_migrated(checker, library):
    path = library / "title.yaml"
    original = path.read_bytes()
    path.write_text("claims: {other: 2 = 2}")
    checker.check(path)
    path.write_bytes(original)
    checker.check(path)
    leanbridge.migrate(library)
    assert_migrated(checker, library)
