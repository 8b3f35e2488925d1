"""The exported project builds without Python, and states what the worker checked."""

import json
import shutil
import subprocess
from pathlib import Path

import msgspec
import yaml

import leanbridge
from leanbridge import ir
from leanbridge.compiler.module import Module
from leanbridge.compiler.program import Program
from leanbridge.compiler.statement import compile_statement
from leanbridge.exporter.lake_project import assign_module_names
from leanbridge.ir.operations import OPERATIONS
from leanbridge.kernel.declarations import build_verdict_proposition, collect_declarations
from leanbridge.kernel.protocol import Accepted
from leanbridge.library.resolver import Library
from leanbridge.source_text import Text
from leanbridge.syntax.parser import parse_expression
from leanbridge.toolchain.worker import Worker

VERDICTS = ("proved", "refuted", "undefined", "vacuous")
TESTS = Path(__file__).parents[1]
SPECIAL_NAMES_STATEMENT = """
id: a b.c
title: 'Ends -/ a comment /- and "quotes"'
data: {birds: birds.csv}
let: |
  fun(at, end) = at - end
  sum = 3; Claim = 4; x = 1
  shift(v, x) = v + x
claims:
  theorem: fun(3, 5) = -2  # -/
  two words: 3 - 5 < 0 and 1/2 > 0 and sum + Claim = 7 and shift([1], x) = [2]
  labels: len({"a -/ é", '"'}) = 2
  rows: mean(b.mass for b in birds if b.mass != missing and b.kind = "x") = 2
  quantifiers: all(any(k > n for k in Int) for n in Nat)
  over_limit: 9^(9^(9^9)) > 0
"""


def write_library(library):
    library.mkdir()
    (library / "special-names.yaml").write_text(SPECIAL_NAMES_STATEMENT)
    (library / "birds.csv").write_text("kind,mass\nx,1.5\nx,NA\nx,2.5\ny,9\n")
    for topic, case in yaml.load((TESTS / "meaning.yaml").read_text(), yaml.CBaseLoader).items():
        claims = [claim for verdict in VERDICTS for claim in case.get(verdict, "").splitlines()]
        document = {"let": case.get("let", ""), "claims": {f"c{index}": claim for index, claim in enumerate(claims)}}
        (library / f"{topic}.yaml").write_text(json.dumps(document, ensure_ascii=False))
    for name in ("compression-off-sample", "erased-class", "spline-risk"):
        shutil.copy(TESTS.parent / "statements" / f"{name}.yaml", library)
    # The examples of the function reference supply the operations that are still missing.
    covered, claims = collect_operations(library), {}
    for path in sorted((TESTS.parent / "docs/reference").glob("*.yaml")):
        for entry in yaml.load(path.read_text(), yaml.CBaseLoader)["functions"].values():
            claim = Program(Module(), {}).compile_expression(parse_expression(Text.from_string(entry["example"], "")))
            if not (operations := list_operations(claim, "proved")) <= covered:
                covered |= operations
                claims[f"c{len(claims)}"] = entry["example"]
    (library / "reference.yaml").write_text(json.dumps({"claims": claims}, ensure_ascii=False))


def list_operations(claim, verdict):
    roots = [build_verdict_proposition(claim, verdict), *(each.body for each in collect_declarations([claim]))]
    return {node.op for root in roots for node in ir.walk_nodes(root)}


def collect_operations(directory, report=None):
    """The operations in the statements' theorems; with `report`, only in those that the kernel accepted."""
    library, operations = Library(directory), set()
    statuses = (
        {(result.id, claim.name): claim.status for result in report.statements for claim in result.claims}
        if report
        else {}
    )
    for path in directory.glob("*.yaml"):
        for written, claim in compile_statement(library.resolve(path)).claims:
            if (verdict := statuses.get((library.get_id(path), written.name.value), "proved")) != "unknown":
                operations |= list_operations(claim, verdict)
    return operations


def record_accepted_requests(checker, library, monkeypatch):
    """What the workers are sent, reduced to the theorems that give the verdicts."""
    requests, run_exchanges = {}, Worker.run_exchanges

    def record_exchanges(self, exchanges):
        run_exchanges(self, exchanges)
        for exchange in exchanges:
            for index, theorem in enumerate(exchange.request.theorems):
                if isinstance(exchange.responses[index], Accepted) and not theorem.is_lemma:
                    message = exchange.build_message() | {"theorems": [msgspec.to_builtins(theorem)]}
                    requests[exchange.request.statement_id, theorem.name] = message

    monkeypatch.setattr(Worker, "run_exchanges", record_exchanges)
    report = checker.check(library, cache=False, write=False)
    return [requests[result.id, claim.name] for result in report.statements for claim in result.claims if claim.theorem]


def test_export_builds_and_states_what_the_worker_checked(checker, tmp_path, monkeypatch):
    library, output_directory, installation = (
        tmp_path / "statements",
        tmp_path / "output_directory",
        checker.installation,
    )
    write_library(library)
    requests = record_accepted_requests(checker, library, monkeypatch)
    report = leanbridge.export(library, out=output_directory)
    assert not [result.errors for result in report.statements if result.errors]

    def run_command(*command, **environment):
        environment = installation.toolchain.get_environment() | environment
        completed = subprocess.run(
            command, cwd=output_directory, env=environment, capture_output=True, text=True, check=False
        )
        assert completed.returncode == 0, (completed.stdout + completed.stderr)[-6000:]
        return completed.stdout

    # The support library was built from the same sources, so Lake finds it up to date.
    shutil.copytree(
        installation.directory / ".lake/build", output_directory / ".lake/build", ignore=shutil.ignore_patterns("bin")
    )
    assert "warning" not in run_command("lake", "build")

    modules = [
        "Lean",
        "Worker.Trusted.Decode",
        "Worker.Trusted.Protocol",
        *assign_module_names([result.id for result in report.statements]),
    ]
    script = "".join(f"import {module}\n" for module in modules) + (TESTS / "lean/Agreement.lean.in").read_text()
    (output_directory / "Agreement.lean").write_text(script)
    (output_directory / "requests.json").write_text(json.dumps(requests))
    assert f"compared {2 * len(requests)}" in run_command("lean", "Agreement.lean", LEAN_PATH=".lake/build/lib/lean")
    assert OPERATIONS.keys() - collect_operations(library, report) == set()
