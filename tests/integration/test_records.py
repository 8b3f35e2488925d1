"""Records, reviews and the cache."""

import hashlib
import json
import math

import pytest
from record_helpers import read_predicate

import leanbridge
from leanbridge.library.discovery import get_record_path
from leanbridge.records.record import serialize_record
from leanbridge.toolchain.worker import Worker

STATEMENT = """
provenance: {statement: ai-generated, proof: human}
uses: [base]
inputs: {n: 1}
data: {M: m.csv}
claims:
  sum: k + n + M[0][0] = 6
  false_claim: {claim: k = 0, expect: refuted}
"""


@pytest.fixture
def statement(write, tmp_path):
    write(f"# {tmp_path}\nlet: k = 2", "base.yaml")
    write("3\n", "m.csv")
    return write(STATEMENT)


def test_record_separates_origin_from_evidence(checker, statement):
    checker.check(statement)
    subject = json.loads(get_record_path(statement).read_bytes())["subject"]
    assert subject == [
        {"name": "example.yaml", "digest": {"sha256": hashlib.sha256(statement.read_bytes()).hexdigest()}}
    ]
    predicate = read_predicate(statement)
    assert (predicate["status"], predicate["origin"]) == ("verified", {"statement": "ai-generated", "proof": "human"})
    assert [dependency["name"] for dependency in predicate["dependencies"]] == ["base", "m.csv"]
    assert predicate["tools"]["lean"] == {"version": checker.installation.toolchain.version}
    false_claim = predicate["evidence"]["lean"]["claims"][1]
    assert (false_claim["text"], false_claim["verdict"], false_claim["statement"]) == ("k = 0", "refuted", "¬(k = 0)")
    assert "def k : ℝ := 2" in predicate["evidence"]["lean"]["definitions"]


def test_unchanged_record_is_not_rewritten(checker, statement):
    checker.check(statement)
    before = get_record_path(statement).stat()
    checker.check(statement)
    checker.check(statement, cache=False)
    assert not checker.check(statement, inputs={"n": 2}).ok
    after = get_record_path(statement).stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_forged_record_does_not_change_a_verdict(checker, write):
    statement = write("claims: {a: 1 = 2}")
    checker.check(statement)
    original = get_record_path(statement).read_text()
    forged = original.replace('"refuted"', '"proved"').replace('"failed"', '"verified"')
    get_record_path(statement).write_text(forged)
    (result,) = checker.check(statement, frozen=True).statements
    assert (result.status, result.record_differs) == ("failed", True)
    assert get_record_path(statement).read_text() == forged
    checker.check(statement)
    assert get_record_path(statement).read_text() == original


def test_frozen_fails_without_a_record_and_writes_none(checker, statement):
    assert checker.check(statement, frozen=True).exit_status == 1
    assert not get_record_path(statement).exists()


def test_cached_check_starts_no_process(checker, statement, monkeypatch):
    first = checker.check(statement)
    monkeypatch.setattr(Worker, "start", lambda _: pytest.fail("a worker was started"))
    monkeypatch.setattr("subprocess.Popen", lambda *_, **__: pytest.fail("a process was started"))
    second = leanbridge.check(statement)
    assert second.statements[0].cached
    assert second.to_json() == first.to_json()


@pytest.mark.parametrize(("name", "content"), [("base.yaml", "let: k = 7"), ("m.csv", "4\n")])
def test_edited_dependency_invalidates_verdict_and_reviews(checker, statement, write, name, content):
    leanbridge.review(statement, role="judge", by="a test", verdict="pass")
    write(content, name)
    assert checker.check(statement).statements[0].status == "failed"
    assert read_predicate(statement)["evidence"]["reviews"][0]["stale"]


def test_review_is_kept_and_is_stale_for_other_content(checker, statement):
    def check_content(content):
        statement.write_bytes(content)
        checker.check(statement)
        predicate = read_predicate(statement)
        return predicate["status"], [(review["role"], review["stale"]) for review in predicate["evidence"]["reviews"]]

    original = statement.read_bytes()
    for role in ("judge", "owner", "owner"):
        leanbridge.review(statement, role=role, by="a test", verdict="pass")
    assert check_content(original) == ("verified", [("judge", False), ("owner", False)])
    assert check_content(original + b"title: Edited\n") == ("verified", [("judge", True), ("owner", True)])
    assert check_content(b"claims: [") == ("invalid", [("judge", True), ("owner", True)])
    assert check_content(original) == ("verified", [("judge", False), ("owner", False)])


REVIEW = {"role": "judge", "by": "a test", "verdict": "pass", "date": "2027-01-01", "content": "0"}


def test_serialization_matches_indented_json():
    record = {"texts": ["é\u2028\x01\x7f", "not Unicode: \udc80"], "empty": [[], {}], "large": 10**30}
    indented = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
    assert serialize_record(record) == indented.encode(errors="backslashreplace")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<<<<<<< HEAD", "damaged"),
        ("", "damaged"),
        ("[]", "damaged"),
        (json.dumps({"predicate": {"format": 1, "evidence": {"reviews": [REVIEW | {"score": math.nan}]}}}), "damaged"),
        ('{"predicate": {"format": 3}}', "newer"),
    ],
)
def test_unreadable_record_is_reported_and_kept(checker, statement, content, expected):
    get_record_path(statement).write_text(content)
    report = checker.check(statement)
    assert report.exit_status == 2
    assert expected in report.statements[0].record_error
    assert get_record_path(statement).read_text() == content


@pytest.mark.parametrize(("version", "is_current"), [("4.33.7", True), ("4.34.0", False)])
def test_only_the_patch_version_of_lean_may_differ(checker, statement, version, is_current):
    checker.check(statement)
    record_path, own_version = get_record_path(statement), checker.installation.toolchain.version
    record_path.write_text(record_path.read_text().replace(own_version, version))
    assert checker.check(statement, frozen=True).ok == is_current
    statement.write_text(statement.read_text() + "title: Edited")
    checker.check(statement)
    assert read_predicate(statement)["tools"]["lean"] == {"version": own_version}


def test_frozen_with_inputs_is_refused(checker, statement):
    with pytest.raises(leanbridge.UsageError, match="cannot be combined"):
        checker.check(statement, frozen=True, inputs={"n": 1})
