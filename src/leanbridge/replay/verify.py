"""Replay verdicts: build the export, recheck it with `leanchecker`, and audit its theorems and axioms."""

from collections.abc import Sequence
from dataclasses import dataclass

from leanbridge.errors import Position
from leanbridge.exporter.lake_project import assign_module_names
from leanbridge.kernel.protocol import ALLOWED_AXIOMS
from leanbridge.replay.project import AuditedDeclaration, Project, StageFailure
from leanbridge.reporting.cases import Case, Finding, Suite
from leanbridge.results import Report, StatementResult


@dataclass(slots=True)
class ReplayResult:
    """A check's report, with the result of each replay stage."""

    report: Report
    stages: list[Case]
    module_count: int
    declaration_count: int
    theorem_count: int

    @property
    def confirmed(self) -> bool:
        """Whether every stage passed."""
        return not any(stage.findings for stage in self.stages)

    @property
    def exit_status(self) -> int:
        """The exit status of the check, and at least 1 if a stage failed."""
        return max(self.report.exit_status, 0 if self.confirmed else 1)

    def build_suites(self) -> list[Suite]:
        """Return the suites that are appended to those of the statements."""
        return [Suite("(replay)", self.stages)]

    def __str__(self) -> str:
        if not self.confirmed:
            return "replay failed at: " + ", ".join(stage.name for stage in self.stages if stage.findings)
        counts = f"theorems: {self.theorem_count:,}, modules: {self.module_count:,}"
        return f"replay confirmed every verdict ({counts}, declarations: {self.declaration_count:,})"


def verify_project(project: Project, report: Report) -> ReplayResult:
    """Replay the export of the valid statements in `report`. One module's failure does not stop the others."""
    valid = [statement for statement in report.statements if not statement.errors]
    statements = dict(zip(assign_module_names([statement.id for statement in valid]), valid, strict=True))

    def convert_to_findings(failures: Sequence[StageFailure]) -> list[Finding]:
        return [
            Finding(
                f"{module}: {message}" if module else message,
                Position(str(statements[module].path)) if module in statements else None,
            )
            for module, message in failures
        ]

    findings = {"lake build": convert_to_findings(project.build())}
    built = [module for module in project.list_modules() if project.is_built(module)]
    findings["leanchecker"] = convert_to_findings(project.recheck(built))
    declarations = project.audit(built)
    if isinstance(declarations, StageFailure):
        findings["audit"], declarations = convert_to_findings([declarations]), []
    else:
        findings["axioms"] = convert_to_findings(_find_disallowed_axioms(declarations))
        findings["theorems"] = _find_missing_theorems(declarations, statements)
    stages = [
        Case(name, "failed" if stage_findings else "passed", stage_findings)
        for name, stage_findings in findings.items()
    ]
    theorem_count = sum(bool(claim.theorem) for statement in valid for claim in statement.claims)
    return ReplayResult(report, stages, len(built), len(declarations), theorem_count)


def _find_disallowed_axioms(declarations: Sequence[AuditedDeclaration]) -> list[StageFailure]:
    """Return, for each module and disallowed axiom, the first declaration that depends on it."""
    first: dict[tuple[str, str], AuditedDeclaration] = {}
    for declaration in sorted(declarations):
        for axiom in declaration.axioms:
            if axiom not in ALLOWED_AXIOMS:
                first.setdefault((declaration.module, axiom), declaration)
    return [
        StageFailure(module, f"`{'.'.join(declaration.name)}` depends on `{axiom}`")
        for (module, axiom), declaration in first.items()
    ]


def _find_missing_theorems(
    declarations: Sequence[AuditedDeclaration], statements: dict[str, StatementResult]
) -> list[Finding]:
    theorems = {(declaration.module, declaration.name) for declaration in declarations if declaration.is_theorem}
    return [
        Finding(f"{module} has no theorem `{claim.theorem}`", Position(str(statement.path), claim.line))
        for module, statement in statements.items()
        for claim in statement.claims
        if claim.theorem and (module, ("Statement", statement.id, "Claim", claim.name)) not in theorems
    ]
