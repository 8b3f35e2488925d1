"""Build the record of a statement, an in-toto Statement. `record.schema.json` describes it."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from leanbridge.library.resolved import ResolvedStatement
from leanbridge.results import ClaimResult, StatementResult
from leanbridge.sources.model import Provenance
from leanbridge.version import __version__

type Json = dict[str, Any]
STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:leanbridge:provenance"
FORMAT = 2


def build_record(
    result: StatementResult,
    resolved: ResolvedStatement | None,
    file_digest: str,
    lean_version: str,
    reviews: Sequence[Json] = (),
    baseline: Json | None = None,
) -> Json:
    """Return the record of `result`. It has no timestamp and no absolute path, so it is reproducible.

    `baseline` is what `leanbridge migrate` still needs of a format 1 record.
    """
    origin = resolved.statement.provenance if resolved else Provenance()
    pipeline = {"pipeline": origin.pipeline} if origin.pipeline else {}
    return {
        "_type": STATEMENT_TYPE,
        "subject": [_describe_resource(result.path.name, file_digest)],
        "predicateType": PREDICATE_TYPE,
        "predicate": {
            "format": FORMAT,
            "id": result.id,
            "status": result.status,
            "origin": {"statement": origin.statement, "proof": origin.proof, **pipeline},
            "evidence": {
                "lean": {"definitions": result.definitions, "claims": list(map(_describe_claim, result.claims))},
                "precheck": _describe_precheck(result),
                "reviews": list(reviews),
            },
            "dependencies": _describe_dependencies(resolved) if resolved else [],
            "tools": {"leanbridge": {"version": __version__}, "lean": {"version": lean_version}},
            **({"format_1": baseline} if baseline else {}),
        },
    }


def _describe_resource(name: str, digest: str) -> Json:
    return {"name": name, "digest": {"sha256": digest}}


def _describe_dependencies(resolved: ResolvedStatement) -> list[Json]:
    manifests = [member.manifest for member in resolved.compute_closure()]
    data = {file.name: file.digest for manifest in manifests for file in manifest.data}
    return [
        *({"kind": "statement", **_describe_resource(used.id, used.file_digest)} for used in manifests[:-1]),
        *({"kind": "data", **_describe_resource(name, digest)} for name, digest in data.items()),
    ]


def _describe_claim(claim: ClaimResult) -> Json:
    entry: Json = {"name": claim.name, "text": claim.text, "expect": claim.expect, "verdict": claim.status}
    if claim.message:
        entry["message"] = claim.message
    if claim.counterexample:
        entry["counterexample"] = dict(claim.counterexample)
    if claim.theorem:
        entry |= {"theorem": claim.theorem, "statement": claim.statement, "axioms": list(claim.axioms)}
    return entry


def _describe_precheck(result: StatementResult) -> Json:
    problems = [{"line": problem.position.line, "message": problem.message} for problem in result.precheck]
    return {"status": "not-run" if result.errors else "fail" if problems else "pass", "problems": problems}


def serialize_record(record: Json) -> bytes:
    """Return `record` as indented JSON."""
    # The standard library indents in pure Python. A file name that is not valid Unicode contains surrogates.
    indented = msgspec.json.format(json.dumps(record, ensure_ascii=False).encode(errors="surrogatepass"), indent=2)
    return indented.decode(errors="surrogatepass").encode(errors="backslashreplace") + b"\n"
