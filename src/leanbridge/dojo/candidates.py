"""Validate candidate proofs from external provers, and write the accepted ones into their statement files."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from leanbridge import limits
from leanbridge.dojo.open_claims import get_full_name, map_open_statements
from leanbridge.dojo.rewrite import write_proofs
from leanbridge.errors import LeanbridgeError, SourceError, UsageError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.runner.checker import Checker
from leanbridge.runner.goals import ProofSession
from leanbridge.runner.loading import PathLike
from leanbridge.source_text import Text
from leanbridge.sources import files
from leanbridge.strategies.proof_script import ProofScript
from leanbridge.strategies.user_proof import ClaimEntry
from leanbridge.toolchain.install import Progress

type Candidates = Mapping[str, Sequence[ProofScript]]


@dataclass(slots=True)
class ClaimImportResult:
    """The result of trying the candidates for one claim."""

    path: Path
    claim: str
    proof: str | None  # the tactic block that gave the expected verdict
    error: str = ""  # why no candidate was accepted, or why the proof was not written


@dataclass(frozen=True, slots=True)
class ImportResult:
    """The result of `import_proofs`."""

    claim_results: list[ClaimImportResult]
    unmatched_names: list[str]  # candidate names that match no open goal
    errors: list[SourceError]  # of the invalid statements

    @property
    def exit_status(self) -> int:
        """2 if a statement is invalid; 1 if a name is unmatched or a claim with candidates has no proof; else 0."""
        return (
            2
            if self.errors
            else int(bool(self.unmatched_names) or any(claim_result.error for claim_result in self.claim_results))
        )


def import_proofs(
    candidates: PathLike,
    *paths: PathLike,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> ImportResult:
    """Try a file of candidate proofs on the unknown claims, and write each accepted one as its claim's `proof:`."""
    candidates_by_name = _read_candidates(Path(candidates))
    with Checker(jobs=jobs, timeout=timeout, progress=progress) as checker:
        checked = checker.run(paths)
        statements = map_open_statements(checker, checked, partial(_import_statement_proofs, candidates_by_name))
    matched_names = {name for _, (_, goal_names) in statements for name in goal_names}
    return ImportResult(
        [claim_result for _, (claim_results, _) in statements for claim_result in claim_results],
        [name for name in candidates_by_name if name not in matched_names],
        [error for entry in checked for error in entry.result.errors],
    )


def _strip_quotes(name: str) -> str:
    """Remove Lean's name quotes, since tools differ in which components they quote."""
    return name.replace("«", "").replace("»", "")


def _read_candidates(path: Path) -> Candidates:
    """Parse `path` as a JSON list or as JSON Lines, and group the proofs by unquoted name."""
    content = files.decode_text(files.read_bytes(path, limits.MAX_DATA_BYTES), path).content
    try:
        is_list = content.lstrip().startswith("[")
        entries = json.loads(content) if is_list else [json.loads(line) for line in content.split("\n") if line.strip()]
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is neither a JSON list nor one JSON object a line: {error}") from None
    candidates_by_name: dict[str, list[ProofScript]] = {}
    for entry_number, entry in enumerate(entries, 1):
        match entry:
            case {"full_name": str(), "proof": None}:
                continue
            case {"full_name": str(name), "proof": str(proof)}:
                pass
            case {"full_name": str(name), "proof": list(tactics)} if all(isinstance(line, str) for line in tactics):
                proof = "\n".join(tactics)
            case _:
                raise UsageError(
                    f"{path}: entry {entry_number} needs a `full_name`, and a `proof` as text or a list of tactics"
                )
        candidates_by_name.setdefault(_strip_quotes(name), []).append(
            ProofScript(Text.from_string(proof.replace("\r\n", "\n"), name))
        )
    return candidates_by_name


def _import_statement_proofs(
    candidates_by_name: Candidates, resolved: ResolvedStatement, proofs: ProofSession
) -> tuple[list[ClaimImportResult], set[str]]:
    claim_results = []
    matched_names: set[str] = set()
    for entry in proofs.context.entries:
        if not entry.result.theorem:
            names = {goal: _strip_quotes(get_full_name(proofs, entry, goal)) for goal in proofs.find_goals(entry)}
            matched_names.update(names.values())
            if any(name in candidates_by_name for name in names.values()):
                error = _prove_claim(
                    proofs, entry, {goal: candidates_by_name.get(name, []) for goal, name in names.items()}
                )
                proof = entry.proof.value if entry.proof and not error else None
                claim_results.append(ClaimImportResult(resolved.statement.path, entry.result.name, proof, error))
    accepted = {claim_result.claim: claim_result.proof for claim_result in claim_results if claim_result.proof}
    try:
        if accepted:
            write_proofs(resolved.statement, accepted)
    except LeanbridgeError as error:
        for claim_result in claim_results:
            claim_result.error = claim_result.error or f"Lean accepts this proof, but {error}:\n{claim_result.proof}"
    return claim_results, matched_names


def _prove_claim(proofs: ProofSession, entry: ClaimEntry, candidates: Candidates) -> str:
    """Prove `entry` with the first accepted candidate for each goal. Return an error message, or "" on success."""
    chosen = {}
    for goal, scripts in candidates.items():
        errors: list[str] = []
        for script in scripts:
            if (conclusion := proofs.try_goal(entry, goal, script)).attempt:
                chosen[goal] = script.tactics
                break
            errors.append(
                f"Candidate {len(errors) + 1} for `{proofs.context.get_goal_name(entry, goal)}`: {conclusion.message}"
            )
        else:
            return "\n".join(errors) or f"There is no candidate for `{get_full_name(proofs, entry, goal)}`."
    cases = [f"case {goal} =>\n{textwrap.indent(tactics, '  ')}" for goal, tactics in chosen.items()]
    entry.proof = Text.from_string("\n".join(cases if len(cases) > 1 else chosen.values()), entry.result.name)
    return "" if proofs.check_user_proof(entry) else entry.result.message
