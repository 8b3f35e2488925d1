"""Create the files of a new library. An existing file is never changed."""

import json
import os
import re
from pathlib import Path

from leanbridge import api
from leanbridge.errors import UsageError
from leanbridge.library.discovery import find_statement_files
from leanbridge.scaffold.install_source import find_git_requirement, repack_wheel

SCHEMA_PATH = Path(__file__).parents[1] / "sources" / "statement.schema.json"
WORKFLOW_NAME = ".github/workflows/leanbridge.yml"
_WHEEL_DIRECTORY = ".github/leanbridge"
_SCHEMA_COPY_NAME = ".vscode/statement.schema.json"
_EXAMPLE_NAME = "statements/two-dice.yaml"
_INDEX_REQUIREMENT = re.compile(r"\s*leanbridge\s*(\[[^]]*\])?\s*([<>=!~].*)?", re.IGNORECASE)


def create_scaffold(directory: Path, source: str | None = None) -> dict[str, bool]:
    """Write the missing files. Return each file's path relative to `directory`, and whether it was created.

    `source` is the requirement that the workflow installs. The default is the git URL of this installation or, without
    one, a wheel of it that is written into `directory`.
    """
    if source and _INDEX_REQUIREMENT.fullmatch(source):
        raise UsageError("`--source` must be a URL or a path: the name `leanbridge` on PyPI is not this project")
    files = {}
    source = source or find_git_requirement()
    if not source and not os.path.lexists(directory / WORKFLOW_NAME):
        wheel_name, wheel = repack_wheel()
        source = f"{_WHEEL_DIRECTORY}/{wheel_name}"
        files[source] = wheel
    files |= {name: text.encode() for name, text in _render_templates(source).items()}

    created = {}
    if not ((directory / "statements").is_dir() and any(find_statement_files(directory / "statements"))):
        api.new(directory / _EXAMPLE_NAME)
        created[_EXAMPLE_NAME] = True
    for name, content in files.items():
        path = directory / name
        created[name] = not os.path.lexists(path)
        if created[name]:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except OSError as error:
                raise UsageError(f"{path} cannot be written: {error.strerror}") from None
    return created


def _render_templates(source: str | None) -> dict[str, str]:
    def read_template(name: str) -> str:
        return Path(__file__).with_name(name).read_text()

    settings = {"yaml.schemas": {f"./{_SCHEMA_COPY_NAME}": ["**/statements/**/*.yaml", "**/statements/**/*.yml"]}}
    return {
        _SCHEMA_COPY_NAME: SCHEMA_PATH.read_text(),
        ".vscode/settings.json": json.dumps(settings, indent=2) + "\n",
        ".pre-commit-config.yaml": read_template("pre-commit-config.yaml"),
        WORKFLOW_NAME: read_template("workflow.yml").replace('SOURCE: ""', f"SOURCE: {json.dumps(source)}"),
    }
