"""The function reference is complete and current, and Lean proves its examples."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

reference = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "docs/reference/generate.py")))
SECTIONS = reference.load_sections()


def test_each_public_name_has_one_entry():
    documented = [name for section in SECTIONS for name in section["functions"]]
    assert sorted(documented) == sorted(reference.list_public_names())


def test_page_is_current():
    assert reference.PAGE_PATH.read_text() == reference.render_page(), "run `make docs`"


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section["title"])
def test_examples_are_proved(check_claims, section):
    examples = {name: entry["example"] for name, entry in section["functions"].items()}
    assert [name for name, example in examples.items() if name not in example] == []
    assert [
        (result.text, result.message) for result in check_claims(*examples.values()) if not result.as_expected
    ] == []
