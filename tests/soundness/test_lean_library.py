"""The Lean library: its axioms, the structure of its specification, and the examples in `tests/lean`."""

import re
import subprocess
from pathlib import Path

import pytest

from leanbridge.toolchain.package_files import PROJECT_DIRECTORY

LEAN_TESTS = Path(__file__).parents[1] / "lean"
LIBRARY_DIRECTORY = PROJECT_DIRECTORY / "lean" / "LeanBridge"
LIBRARY_PATHS = sorted(LIBRARY_DIRECTORY.rglob("*.lean"))


@pytest.fixture
def run_lean(checker):
    def run_lean_file(path):
        installation = checker.installation
        environment = installation.toolchain.get_environment() | {"LEAN_PATH": installation.search_path[1]}
        return subprocess.run(["lean", path], env=environment, capture_output=True, text=True, check=False)

    return run_lean_file


@pytest.mark.parametrize(("template", "min_count"), [("Axioms.lean.in", 1000), ("Spec.lean.in", 10)])
def test_library_passes_audit(run_lean, tmp_path, template, min_count):
    modules = [".".join(path.relative_to(LIBRARY_DIRECTORY.parent).with_suffix("").parts) for path in LIBRARY_PATHS]
    imports = "".join(f"import {module}\n" for module in ["Lean", *modules])
    audit_path = tmp_path / "Audit.lean"
    audit_path.write_text(imports + (LEAN_TESTS / template).read_text())
    process = run_lean(audit_path)
    assert process.returncode == 0, process.stdout
    assert int(re.search(r"checked (\d+)", process.stdout)[1]) >= min_count


def test_specification_contains_no_proofs():
    paths = [LIBRARY_DIRECTORY / "Spec.lean", *(LIBRARY_DIRECTORY / "Spec").rglob("*.lean")]
    sources = {path.name: re.sub(r"(?s)/-.*?-/", "", path.read_text()) for path in paths}
    assert [name for name, source in sources.items() if re.search(r"\b(theorem|example|by)\b", source)] == []


def test_no_module_disables_kernel_type_checking():
    assert [path.name for path in LIBRARY_PATHS if "skipKernelTC" in path.read_text()] == []


@pytest.mark.parametrize("path", sorted(LEAN_TESTS.glob("*.lean")), ids=lambda path: path.stem)
def test_lean_examples_compile(run_lean, path):
    process = run_lean(path)
    assert (process.returncode, process.stdout) == (0, "")
