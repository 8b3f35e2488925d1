"""Discovery of statement files, and resolution of their dependencies."""

import json
import os
import random
import sys
import weakref

import pytest

import leanbridge
from leanbridge.library.resolver import Library
from leanbridge.records.content_graph import ContentGraph


@pytest.fixture
def check_files(checker, write):
    def check_library(**files):
        paths = [write(content, f"{name.replace('__', '/')}.yaml") for name, content in files.items()]
        return {result.path.stem: result for result in checker.check(paths[0].parent, write=False).statements}

    return check_library


def test_uses_imports_definitions_but_not_transitively(check_files):
    results = check_files(
        base="let: k = 2",
        deep__middle="id: mid\nuses: [base]\ninputs: {n: 3}\nlet: f(x) = k * n * x",
        top="uses: [mid]\nlet: k = 5\nclaims: {a: f(k) = 30 and n = 3}",
        indirect="uses: mid\nclaims: {a: k = 2}",
    )
    assert (results["top"].status, results["indirect"].status) == ("verified", "invalid")


def test_invalid_file_invalidates_only_its_dependents(check_files):
    results = check_files(
        invalid_base="let: k = undefined_name",
        user="uses: [invalid_base]",
        transitive="uses: [user]",
        valid="claims: {a: 1 = 1}",
    )
    assert {name for name, result in results.items() if result.status == "invalid"} == {
        "invalid_base",
        "user",
        "transitive",
    }
    assert "undefined_name" in results["transitive"].errors[0].message
    assert results["valid"].status == "verified"


def test_name_conflicts_duplicate_ids_and_cycles_are_errors(check_files):
    results = check_files(
        a="let: k = 1", b="let: k = 2", both="uses: [a, b]", x="uses: [y]", y="uses: [x]", p="id: q", q=""
    )
    assert "both define `k`" in results["both"].errors[0].message
    assert "cycle" in results["x"].errors[0].message
    assert "cycle" in results["y"].errors[0].message
    assert results["p"].status == results["q"].status == "invalid"


def test_ids_resolve_across_the_whole_library(checker, write):
    write("id: named\nlet: k = 2", "one/base.yml")
    assert checker.check(write("uses: [named]\nclaims: {a: k = 2}", "two/top.yaml"), write=False).ok


def test_empty_selection_is_an_error(checker, tmp_path):
    for path in (tmp_path, tmp_path / "absent.yaml"):
        with pytest.raises(leanbridge.UsageError):
            checker.check(path)


def test_yaml_and_yml_with_one_stem_are_invalid_and_leave_the_record(checker, write):
    first = write("id: first\nclaims: {a: 1 = 1}", "a.yaml")
    assert checker.check(first).ok
    record = first.with_suffix(".provenance.json").read_bytes()
    write("id: second\nclaims: {a: 2 = 2}", "a.yml")
    report = checker.check(first.parent)
    assert [result.status for result in report.statements] == ["invalid", "invalid"]
    assert "share the record a.provenance.json" in report.statements[0].errors[0].message
    assert first.with_suffix(".provenance.json").read_bytes() == record


@pytest.mark.parametrize(
    ("target", "exit_status"),
    [("../outside", 2), ("../absent", 2), ("..", 2), ("../figures", 0), ("topic", 0), (".", 0)],
)
def test_linked_directory_is_reported_if_it_may_hide_statements(checker, write, tmp_path, target, exit_status):
    library = write("claims: {a: 1 = 1}", "topic/inside.yaml").parent.parent
    write("claims: {a: 1 = 2}", "../outside/nested/wrong.yaml")
    write("", "../figures/plot.svg")
    (library / "link").symlink_to(target)
    report = checker.check(library)
    assert report.exit_status == exit_status
    assert [result.status for result in report.statements] == ["verified", "invalid"][: 2 if exit_status else 1]
    assert [path.name for path in tmp_path.rglob("*.json")] == ["inside.provenance.json"]


def test_unreadable_directory_is_reported(checker, write, monkeypatch):
    library = write("claims: {a: 1 = 1}").parent
    private, scandir = write("claims: {a: 1 = 2}", "private/wrong.yaml").parent, os.scandir

    def deny_private(path):  # file modes do not restrict root
        if path == private:
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", deny_private)
    report = checker.check(library)
    assert (report.exit_status, report.statements[0].status) == (2, "verified")
    assert str(report.statements[1].errors[0]).endswith("private:1:1: cannot list this directory: Permission denied")


def test_uses_chain_longer_than_the_recursion_limit_resolves(write):
    length = sys.getrecursionlimit() + 100
    base = write("let: k = 1", "s0.yaml")
    for index in range(1, length):
        top = write(f"uses: [s{index - 1}]", f"s{index}.yaml")
    library = Library(base.parent)
    resolved = library.resolve(top)
    assert len(resolved.compute_closure()) == length
    assert weakref.ref(library.resolve(base))() is resolved.compute_closure()[0]
    edited = Library(base.parent, {base: b"let: k = 2"})
    assert edited.resolve(top).manifest.digest != resolved.manifest.digest
    assert ContentGraph(edited).compute_digest(top) != ContentGraph(library).compute_digest(top)


def test_input_of_a_dependency_reaches_the_cache_key(checker, write):
    library = write("inputs: {n: 1}", "base.yaml").parent
    write("uses: [base]\nclaims: {a: n = 1}")
    assert checker.check(library).ok
    assert checker.check(library, inputs={"n": 2}).statements[1].claims[0].status == "refuted"


@pytest.mark.parametrize("seed", range(20))
def test_content_digest_changes_exactly_where_the_edit_is_reachable(write, seed):
    generator = random.Random(seed)
    edges = [generator.sample(range(7), generator.randrange(3)) for _ in range(7)]
    paths = [
        write(json.dumps({"facts": {"F1": {"uses": [f"s{target}" for target in targets]}}}), f"s{index}.yaml")
        for index, targets in enumerate(edges)
    ]
    reaching = {0}
    for _ in edges:
        reaching |= {index for index, targets in enumerate(edges) if reaching & set(targets)}

    def compute_digests(contents):
        graph = ContentGraph(Library(paths[0].parent, contents))
        return {index: graph.compute_digest(paths[index]) for index in generator.sample(range(7), 7)}

    original, edited = compute_digests({}), compute_digests({paths[0]: paths[0].read_bytes() + b" # edited"})
    assert compute_digests({}) == original
    assert {index for index in original if original[index] != edited[index]} == reaching
