"""JUnit XML, annotations, the job summary, and the changes that a frozen run reports."""

import json
import os
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from leanbridge.errors import Position
from leanbridge.reporting import github, junit, markdown
from leanbridge.reporting.cases import Case, Finding, Suite

SPECIAL_CHARACTERS = (
    "]]> <b a='1'>&amp; \x00\x1b\ufffe\udc80 %0A, a: b\r\n::error::forged\n```\n# [x](http://a.invalid) | ` @me"
)
SUITES = [
    Suite(
        SPECIAL_CHARACTERS,
        [
            Case(
                SPECIAL_CHARACTERS,
                "failed",
                [Finding(SPECIAL_CHARACTERS, Position(SPECIAL_CHARACTERS))],
                Position(SPECIAL_CHARACTERS),
            )
        ],
    )
]


def test_one_run_writes_every_format(run, write, tmp_path):
    write("claims:\n  right: 1 = 1\n  wrong: 1/3 = 1/2\n", "a.yaml")
    write("claims:\n  b: 2 = oops\n", "b.yaml")
    write("let: x = 1", "c.yaml")
    environment = os.environ | {"GITHUB_WORKSPACE": str(tmp_path)}
    (tmp_path / "summary.md").write_text("earlier output")
    process = run("check", "--junit", "out/junit.xml", "--summary", "summary.md", "--annotations", env=environment)
    assert process.returncode == 2

    root = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    wrong = root.find("testsuite[@name='a']/testcase[@name='wrong']")
    assert (wrong.get("file"), wrong.get("line")) == ("statements/a.yaml", "3")
    assert wrong[0].get("message") == "refuted, expected proved: 1/3 = 1/2"

    stop, *log, resume, first, second = process.stdout.splitlines()
    assert (resume, log[0].split()[0]) == (stop.replace("::stop-commands", "") + "::", "failed")
    assert first.startswith("::error file=statements/a.yaml,line=3,col=1,title=a%3A wrong::refuted, expected proved")
    assert second == "::error file=statements/b.yaml,line=2,col=10,title=b%3A (file)::unknown name `oops`"

    summary = (tmp_path / "summary.md").read_text()
    assert summary.startswith("earlier output\n## leanbridge")
    assert "3 statements: " in summary
    assert "a: wrong (statements/a.yaml:3)" in summary

    process = run("check", "--json", "--annotations", env=environment)
    assert (len(json.loads(process.stdout)["statements"]), process.stderr.splitlines()[-1]) == (3, second)
    assert "cannot be written" in run("check", "--junit", "statements").stderr


def test_user_text_is_escaped_in_xml():
    root = ElementTree.fromstring(junit.format_junit_xml(SUITES).encode())
    assert [element.tag for element in root.iter()] == ["testsuites", "testsuite", "testcase", "failure"]
    assert "]]> <b a='1'>&amp; \\x00" in root.find(".//failure").text


def test_user_text_is_escaped_in_annotations():
    (line,) = github.format_annotated_log("", SUITES).splitlines()
    properties, _, message = line.removeprefix("::error ").partition("::")
    assert [entry.partition("=")[0] for entry in properties.split(",")] == ["file", "line", "col", "title"]
    assert "%250A, a: b\\r%0A::error::forged" in message


def test_user_text_is_escaped_in_markdown():
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown.format_job_summary(["totals"], SUITES))
    leaves = [leaf for token in tokens for leaf in token.children or [token] if "@me" in leaf.content]
    assert [leaf.type for leaf in leaves] == ["code_inline", "fence"]
    assert all(leaf.content.startswith("]]> <b") for leaf in leaves)


def test_summary_of_many_long_failures_is_under_1_mib():
    cases = [Case("𝑥" * 5000, "failed", [Finding("`" * 5000)]), Case("a", "failed", [Finding("𝑥" * 5000)])]
    assert len(markdown.format_job_summary([], [Suite("s", cases * 500)]).encode()) < 2**20


def test_frozen_run_lists_record_changes(checker, write):
    def get_record_changes():
        return checker.check(path, frozen=True).statements[0].record_changes

    write("let: n = 2", "base.yaml")
    path = write("uses: [base]\nclaims: {same: 1 = 1, flips: n = 2, edited: 2 = 2, gone: 3 = 3}")
    assert get_record_changes() == ["there is no record"]
    checker.check(path)
    assert get_record_changes() == []

    record = path.with_name("example.provenance.json")
    content = record.read_text()
    record.write_text(content + "\n")
    assert get_record_changes() == ["its layout or an unknown field differs"]
    record.write_text(content.replace('"tools"', '"fools"'))
    assert get_record_changes() == ["the stored record is incomplete"]
    record.write_text(content.replace(checker.installation.toolchain.version, "4.0.0"))
    assert get_record_changes()[0].startswith("lean: 4.0.0 ")

    record.write_text(content)
    write("let: n = 3", "base.yaml")
    write("uses: [base]\nclaims: {same: 1 = 1, flips: n = 2, edited: 4 = 4, added: 5 = 5}")
    assert get_record_changes() == [
        "status: verified -> failed",
        "the statement's file changed",
        "claim `flips`: proved -> refuted",
        "claim `edited`: still proved; changed: text, statement",
        "claim `added`: new, proved",
        "claim `gone`: removed",
        "dependency `base`: changed",
        "the Lean definitions changed",
    ]
