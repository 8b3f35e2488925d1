"""What the notation means. Every verdict here comes from the kernel."""

from pathlib import Path

import pytest
import yaml

VERDICTS = ("proved", "refuted", "undefined", "vacuous")
CASES = yaml.load((Path(__file__).parents[1] / "meaning.yaml").read_text(), yaml.CBaseLoader)


@pytest.mark.parametrize("topic", CASES)
def test_meaning(check_claims, topic):
    case = CASES[topic]
    expected = {claim: verdict for verdict in VERDICTS for claim in case.get(verdict, "").splitlines()}
    results = check_claims(*expected, let=case.get("let", ""))
    assert {result.text: result.status for result in results} == expected, [
        (result.text, result.message) for result in results if result.status != expected[result.text]
    ]
