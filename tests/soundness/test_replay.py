"""Replay confirms valid verdicts, and detects each way of forging one."""

import shutil
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from leanbridge.cli.main import cli
from leanbridge.replay.project import Project
from leanbridge.replay.runs import run_replay
from leanbridge.replay.verify import verify_project
from leanbridge.results import Report
from leanbridge.runner.cache import VerdictCache
from leanbridge.toolchain.install import Toolchain

DOC_COMMENT, PROOF = "/-- `1 = 1` is proved. -/", "decide +kernel"
# Each edits the exported text of `a: 1 = 1`. Lean exits with 0 on all but the last.
FORGERIES = {
    "sorry": {DOC_COMMENT: "set_option warn.sorry false", PROOF: "sorry"},
    "axiom": {DOC_COMMENT: "axiom cheat : False", PROOF: "exact cheat.elim"},
    "exit": {DOC_COMMENT: "set_option warningAsError false\n#exit"},
    "skip": {DOC_COMMENT: "set_option debug.skipKernelTC true", "= 1 :=": "= 2 :="},
    "broken": {"= 1 :=": "= 2 :="},
}


@pytest.fixture
def edits(checker, monkeypatch):
    """Edits to apply to exported modules. For speed, the library is prebuilt and is not rechecked."""
    module_edits, build, recheck = {}, Project.build, Project.recheck

    def build_with_edits(self):
        for module, replacements in module_edits.items():
            path = self.directory / "lean" / f"{module}.lean"
            text = path.read_text() if path.exists() else ""
            for old, new in replacements.items():
                assert old in text
                text = text.replace(old, new)
            path.write_text(text)
        built = checker.installation.directory / ".lake/build"
        shutil.copytree(built, self.directory / ".lake/build", ignore=shutil.ignore_patterns("bin", "Worker"))
        return build(self)

    def recheck_statements_only(self, modules):
        assert list(modules) == [module for module in self.list_modules() if module != "Statements.Broken"]
        return recheck(self, [module for module in modules if module.startswith(("Statements", "LeanBridge.Extra"))])

    monkeypatch.setattr(Project, "build", build_with_edits)
    monkeypatch.setattr(Project, "recheck", recheck_statements_only)
    return module_edits


def test_each_forgery_is_detected_by_its_stage(edits, write):
    library = write("id: a b.c\nclaims: {a b.c: 1 = 1}", "true.yaml").parent
    for name, replacements in FORGERIES.items():
        write("claims:\n  a: 1 = 1", f"{name}.yaml")
        edits[f"Statements/{name.title()}"] = replacements
    edits["LeanBridge/Extra"] = {
        "": "axiom unused : False\nset_option debug.skipKernelTC true\ntheorem forged : 1 = 2 := by decide +kernel\n"
    }
    result = run_replay(library)
    assert (result.report.exit_status, result.exit_status) == (0, 1)
    messages_by_stage = {stage.name: sorted(finding.message for finding in stage.findings) for stage in result.stages}
    assert {
        stage: [message.partition("\n")[0] for message in messages] for stage, messages in messages_by_stage.items()
    } == {
        "lake build": ["Statements.Broken: the build failed"],
        "leanchecker": [
            "LeanBridge.Extra: leanchecker rejected the module",
            "Statements.Skip: leanchecker rejected the module",
        ],
        "axioms": [
            "LeanBridge.Extra: `unused` depends on `unused`",
            "Statements.Axiom: `Statement.axiom.Claim.a` depends on `Statement.axiom.cheat`",
            "Statements.Sorry: `Statement.sorry.Claim.a` depends on `sorryAx`",
        ],
        "theorems": [
            "Statements.Broken has no theorem `Statement.broken.Claim.a`",
            "Statements.Exit has no theorem `Statement.exit.Claim.a`",
        ],
    }
    assert str(result.stages[-1].findings[-1]).startswith(f"{library / 'exit.yaml'}:2: ")


def test_nightly_confirms_verdicts_reports_changes_and_builds_the_site(edits, checker, write, tmp_path, monkeypatch):
    claims = """
        claims:
          deep: sum(k for k in 1..3000) = 4501500
          slip: {claim: sqrt(2) ≈ 1.42, expect: refuted}
          none: {claim: 1/0 = 1, expect: undefined}
    """
    path = write(claims)
    checker.check(path)
    record = path.with_name("example.provenance.json")
    committed = record.read_bytes().replace(b'"verdict": "refuted"', b'"verdict": "proved"')
    record.write_bytes(committed)
    write("{}", "gone.provenance.json")
    monkeypatch.chdir(tmp_path)
    cache_writes = []
    monkeypatch.setattr(VerdictCache, "store_verdicts", lambda *arguments: cache_writes.append(arguments))

    invocation = CliRunner().invoke(
        cli, ["nightly", "--out", "site", "--junit", "junit.xml", "--summary", "summary.md"]
    )
    assert invocation.exit_code == 1, invocation.output
    for text in (invocation.output, (tmp_path / "summary.md").read_text()):
        assert "replay confirmed every verdict (theorems: 3," in text
        assert "claim `slip`: proved -> refuted" in text
        assert "gone.provenance.json" in text
    failures = ElementTree.parse(tmp_path / "junit.xml").findall(".//failure/..")
    assert [case.get("name") for case in failures] == ["(record)", "records"]
    assert (tmp_path / "site/index.html").exists()
    assert (len(cache_writes), record.read_bytes()) == (1, committed)


def test_silent_programs_with_status_0_fail_every_stage(tmp_path):
    for name in (
        "bin/lake",
        "bin/leanchecker",
        "bin/lean",
        "lean/A.lean",
        "lean/B.lean",
        ".lake/build/lib/lean/A.olean",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("#!/bin/sh\nexit 0\n")
        (tmp_path / name).chmod(0o755)
    result = verify_project(Project(tmp_path, Toolchain(tmp_path, "", ""), 1, lambda _: None), Report([]))
    assert str(result) == "replay failed at: lake build, leanchecker, audit"


def test_nonempty_keep_directory_is_rejected(run, write):
    write("claims: {a: 1 = 1}")
    invocation = run("replay", "--keep", "statements")
    assert (invocation.returncode, "choose a new directory" in invocation.stderr) == (2, True)
