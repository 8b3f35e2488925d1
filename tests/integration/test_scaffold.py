"""`init`, the schema of statement files, and the pre-commit hooks."""

import json
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import jsonschema
import pytest
import yaml

from leanbridge.errors import SourceError
from leanbridge.scaffold.install_source import find_git_requirement
from leanbridge.scaffold.project import SCHEMA_PATH, WORKFLOW_NAME
from leanbridge.sources.yaml_document import YamlDocument
from leanbridge.sources.yaml_reader import parse_statement

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads(SCHEMA_PATH.read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
ALL_KEYS_STATEMENT = b"""
kind: lemma
provenance: {statement: human}
sources: [{url: u}, plain]
facts: {F1: {text: t}, F2: plain}
inputs: {v: [1, 2], s: {1, 2}}
data: {t: {path: t.csv, header: true, decimal: ",", types: {a: number}}}
claims: {a: {claim: 1 = 1, expect: proved}, b: true}
steps: [{id: 1.1, by: given}]
"""


def iterate_allowed_sets(node, keyword):
    """Yield the set of keys or values that each subschema allows."""
    if isinstance(node, dict) and keyword in node:
        yield frozenset(node[keyword])
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from iterate_allowed_sets(child, keyword)


@pytest.mark.parametrize(("method", "keyword"), [("read_fields", "properties"), ("read_choice", "enum")])
def test_schema_matches_reader_keys_and_values(monkeypatch, method, keyword):
    reader_sets, original = set(), getattr(YamlDocument, method)

    def record_call(self, node, description, words, *errors):
        reader_sets.add(frozenset(words))
        return original(self, node, description, words, *errors)

    monkeypatch.setattr(YamlDocument, method, record_call)
    parse_statement(ALL_KEYS_STATEMENT, Path("example.yaml"))
    assert reader_sets == set(iterate_allowed_sets(SCHEMA, keyword))


def test_schema_accepts_repository_statements():
    VALIDATOR.check_schema(SCHEMA)
    cases = [path for path in (ROOT / "tests/cases").rglob("*.yaml") if path.parent.name != "invalid"]
    files = [*(ROOT / "statements").rglob("*.yaml"), *cases, SCHEMA_PATH.with_name("template.yaml")]
    assert len(files) > 30
    for content in [ALL_KEYS_STATEMENT, *(path.read_bytes() for path in files)]:
        for loader in (yaml.CBaseLoader, yaml.CSafeLoader):  # an editor reads `1.1` as a number
            VALIDATOR.validate(yaml.load(content, loader))


@pytest.mark.parametrize(
    "text",
    ["clams: {}", "kind: poem", "claims: {a: {expect: proved}}", "claims: {a: }", "claims: [a]", "steps: [{by: a}]"],
)
def test_schema_and_reader_reject_invalid_statement(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))
    with pytest.raises(SourceError):
        parse_statement(text.encode(), Path("example.yaml"))


def test_init_writes_the_given_source_and_the_schema(run, tmp_path):
    assert run("init", "--source", "git+https://example.invalid/leanbridge@v1").returncode == 0
    workflow = yaml.safe_load((tmp_path / WORKFLOW_NAME).read_text())
    assert workflow["env"] == {"LEANBRIDGE_SOURCE": "git+https://example.invalid/leanbridge@v1"}
    (schema,) = json.loads((tmp_path / ".vscode/settings.json").read_text())["yaml.schemas"]
    assert (tmp_path / schema).read_text() == run("schema").stdout


@pytest.mark.parametrize("source", ["leanbridge", "leanbridge==0.2.0", "LeanBridge[distributed] >= 0.2"])
def test_init_rejects_the_pypi_name_as_source(run, tmp_path, source):
    assert run("init", "--source", source).returncode == 2
    assert not any(tmp_path.iterdir())


def test_workflow_source_is_installable_without_the_original_clone_or_wheel(run, tmp_path):
    assert run("init").returncode == 0
    source = yaml.safe_load((tmp_path / WORKFLOW_NAME).read_text())["env"]["LEANBRIDGE_SOURCE"]
    target = tmp_path / "installed"
    pip_options = ["--no-deps", "--no-index", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *pip_options, source], cwd=tmp_path, check=True)
    # The installed copy has the same package data, Lean sources and metadata, so it repacks to the same bytes.
    environment = os.environ | {"PYTHONPATH": str(target)}
    subprocess.run([target / "bin/leanbridge", "init", "second"], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "second" / source).read_bytes() == (tmp_path / source).read_bytes()
    assert (target / "leanbridge/lake/lean/LeanBridge.lean").is_file()


@pytest.mark.parametrize("hook_id", ["scaffold", "leanbridge", "leanbridge-frozen"])
def test_hook_rejects_a_commit_without_a_record_or_dependency(run, write, tmp_path, hook_id):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "PRE_COMMIT_HOME": str(tmp_path / ".git/pre-commit")}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run_git(command, expected_status=0):
        arguments = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *command.split()]
        process = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert process.returncode == expected_status, process.stderr
        return process.stderr

    write("x\n1\n", "rows.csv")
    write("data: {rows: rows.csv}", "base.yaml")
    write("uses: [base]", "dependent.yaml")
    write("title: An untracked draft", "draft.yaml")
    run("init", "--source", "unused.whl")
    if hook_id != "scaffold":
        hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        # As a system hook it runs this installation, where pre-commit would otherwise download the dependencies.
        system_hooks = [
            hook | {"language": "system", "language_version": "default"} for hook in hooks if hook["id"] == hook_id
        ]
        (tmp_path / ".pre-commit-config.yaml").write_text(
            json.dumps({"repos": [{"repo": "local", "hooks": system_hooks}]})
        )
    run("check")
    run_git("init")
    subprocess.run(["pre-commit", "install"], cwd=tmp_path, env=environment, check=True)

    run_git("add .pre-commit-config.yaml statements/dependent.yaml statements/base.yaml")
    output = run_git("commit -m incomplete", expected_status=1)
    assert "dependent.provenance.json is not tracked" in output
    assert "rows.csv is not tracked" in output
    run_git("add statements/*.csv statements/base.* statements/dependent.*")
    run_git("commit -m complete")
    run_git("rm statements/base.*")
    assert "has the id `base`" in run_git("commit -m deletion", expected_status=1)


def test_init_keeps_existing_files(run, write, tmp_path):
    existing = write("claims: {a: 1 = 1}")
    (tmp_path / ".pre-commit-config.yaml").write_text("mine")
    assert "Kept .pre-commit-config.yaml" in run("init").stdout
    assert (tmp_path / ".pre-commit-config.yaml").read_text() == "mine"
    assert list(existing.parent.iterdir()) == [existing]
    assert run("init", existing).returncode == 2


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://example.invalid/x", "git+https://example.invalid/x@abc"),
        ("https://token@example.invalid/x", None),
        ("file:///home/x", None),
    ],
)
def test_git_requirement_needs_https_url_without_credentials(monkeypatch, tmp_path, url, source):
    (tmp_path / "direct_url.json").write_text(json.dumps({"url": url, "vcs_info": {"commit_id": "abc"}}))
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.PathDistribution(tmp_path))
    assert find_git_requirement() == source
