"""Write checked statements as a Lake project that needs no Python."""

import hashlib
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from leanbridge import limits
from leanbridge.compiler.statement import CompiledStatement
from leanbridge.errors import UsageError
from leanbridge.exporter import source_printer
from leanbridge.kernel import names
from leanbridge.kernel.declarations import Declaration, collect_declarations
from leanbridge.output_directory import sync_directory
from leanbridge.results import ClaimResult, StatementResult
from leanbridge.toolchain.fingerprint import read_lean_sources

MANIFEST_NAME = ".leanbridge-export"
_LAKEFILE = f"""-- Written by `leanbridge export`.
import Lake
open Lake DSL

package leanbridge where
  srcDir := "lean"
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`warningAsError, true⟩]

lean_lib LeanBridge where
  globs := #[.andSubmodules `LeanBridge]

@[default_target]
lean_lib Statements where
  globs := #[.submodules `Statements]
  leanOptions := #[⟨`maxRecDepth, .ofNat 1000000⟩, ⟨`maxHeartbeats, .ofNat 0⟩, ⟨`linter.all, false⟩,
    ⟨`synthInstance.maxSize, .ofNat 1000000⟩, ⟨`synthInstance.maxHeartbeats, .ofNat 0⟩]
  moreLeanArgs := #["--tstack={limits.LEAN_STACK_BYTES // 1024}"]
"""
_PRELUDE_MODULE = "Statements.Prelude"


def render_project(
    statements: Sequence[tuple[CompiledStatement, StatementResult]], *, include_unknown: bool = False
) -> dict[str, bytes]:
    """Return the content of each file of the project, keyed on its relative path.

    With `include_unknown`, the modules also hold the definitions that only `unknown` claims need.
    """
    ids = [result.id for _, result in statements]
    if len(set(ids)) < len(ids):
        raise UsageError("statements of different libraries share an id; export each library to its own directory")
    files = {name: content for name, content in read_lean_sources().items() if not name.startswith("lean/Worker/")}
    files["lakefile.lean"] = _LAKEFILE.encode()
    prelude: dict[tuple[str, bool], Declaration] = {}
    for (compiled, result), module in zip(statements, assign_module_names(ids), strict=True):
        decided_claims = [
            claim
            for (_, claim), claim_result in zip(compiled.claims, result.claims, strict=True)
            if claim_result.theorem
        ]
        declarations = collect_declarations(
            [claim for _, claim in compiled.claims] if include_unknown else decided_claims
        )
        prelude |= {
            (declaration.function.name, declaration.is_domain): declaration
            for declaration in declarations
            if declaration.function.in_prelude
        }
        files[get_module_path(module)] = _format_statement_module(compiled, result, declarations).encode()
    heading = "The built-in functions of the notation that the statements use."
    definitions = map(source_printer.print_definition, prelude.values())
    files[get_module_path(_PRELUDE_MODULE)] = format_module(["LeanBridge"], heading, "Prelude", definitions).encode()
    return files


def write_project(files: Mapping[str, bytes], output_directory: Path) -> set[str]:
    """Write `files` to a new or empty directory, or update an earlier export. Return the paths of deleted files."""
    if not (output_directory / MANIFEST_NAME).exists() and any(output_directory.glob("*")):
        raise UsageError(
            f"{output_directory} has no {MANIFEST_NAME} manifest, so it may hold edits or files that `export` "
            "did not write; choose a new or empty directory"
        )
    return sync_directory(output_directory, files, MANIFEST_NAME)


def assign_module_names(ids: Sequence[str]) -> list[str]:
    """Return a module name for each id. The names are distinct on a case-insensitive file system too."""
    stems = ["".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", id_))[:100] for id_ in ids]
    used_names, modules = {"prelude"}, []
    for id_, stem in zip(ids, stems, strict=True):
        name = stem if stem[:1].isalpha() and stem not in names.KEYWORDS else f"S{stem}"
        if name.lower() in used_names:
            name += "_" + hashlib.sha256(id_.encode()).hexdigest()[:8]
        used_names.add(name.lower())
        modules.append(f"Statements.{name}")
    return modules


def get_module_path(module: str) -> str:
    """Return the path of a module's source file, relative to the project."""
    return f"lean/{module.replace('.', '/')}.lean"


def _escape_comment(text: str) -> str:
    """Put `text` on one line, and break up any comment delimiter in it."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split()).replace("/-", "/ -").replace("-/", "- /")


def format_module(imports: Sequence[str], heading: str, namespace: str, blocks: Iterable[str]) -> str:
    """Return the source of a module that declares `blocks` in `namespace`."""
    import_lines = "\n".join(f"import {module}" for module in imports)
    scope = f"noncomputable section\nopen LeanBridge\nnamespace {namespace}"
    return "\n\n".join([import_lines, f"/-! {_escape_comment(heading)} -/", scope, *blocks, f"end {namespace}"]) + "\n"


def _format_statement_module(
    compiled: CompiledStatement, result: StatementResult, declarations: Sequence[Declaration]
) -> str:
    title = compiled.resolved.statement.title
    imports = [_PRELUDE_MODULE]
    if any(claim.proof for claim in result.claims):
        imports.append("LeanBridge.Tactic")
    definitions = [
        source_printer.print_definition(declaration)
        for declaration in declarations
        if not declaration.function.in_prelude
    ]
    heading = f"{title.value} ({result.path.name})" if title else result.path.name
    theorems = dict.fromkeys(
        theorem for claim in result.claims for theorem in (*_format_lemmas(claim), _format_theorem(claim))
    )
    return format_module(imports, heading, names.get_namespace(result.id), [*definitions, *theorems])


def _format_tactic_block(tactics: str) -> str:
    return "by\n" + textwrap.indent(tactics.rstrip(), "  ")


def format_lemma(heading: str, tactics: str) -> str:
    """Return the source of a theorem. `heading` is `name : statement`."""
    return f"theorem {heading} := {_format_tactic_block(tactics)}"


def _format_lemmas(claim: ClaimResult) -> list[str]:
    return [format_lemma(heading, tactics) for heading, tactics in claim.lemmas or []]


def _format_theorem(claim: ClaimResult) -> str:
    description = f"`{_escape_comment(claim.text)}` is {claim.status}."
    if not claim.theorem:
        return f"-- {_escape_comment(claim.name)}: {description} There is no theorem."
    # `check` accepts a user's proof that has warnings, so the build must accept it too.
    options = "set_option warningAsError false in\n" if claim.lemmas is not None else ""
    heading = f"protected theorem Claim.{names.quote_name(claim.name)}"
    proof = _format_tactic_block(claim.proof or "decide +kernel")
    return f"{options}/-- {description} -/\n{heading} :\n    {claim.statement} := {proof}"
