"""The calculations in GSM8K's solutions, a statement for each problem. The data is not part of this project."""

import json
import re
from pathlib import Path

from cases import Case, make_case

TEST_SET = "gsm8k-test.txt"  # a problem a line: `16-3-4=9; 9*2=18`
MODEL_STEPS = "gsm8k-model-steps.json"  # for each solution, pairs of a calculation and its verdict


def load_calculations(directory: Path) -> list[Case]:
    """Load the test set, in which every calculation is true."""
    lines = (directory / TEST_SET).read_text().splitlines()
    return [_make_statement([(step.strip(), "proved") for step in line.split(";")]) for line in lines if line.strip()]


def load_model_steps(directory: Path) -> list[Case]:
    """Load the model solutions, in which each calculation has a listed verdict."""
    return [_make_statement(steps) for steps in json.loads((directory / MODEL_STEPS).read_bytes())]


def _make_statement(steps):
    return make_case(
        (f"step_{index}", step, _translate_to_lean(step), *([] if verdict == "proved" else [verdict]))
        for index, (step, verdict) in enumerate(steps)
    )


def _translate_to_lean(step):
    left, _, right = re.sub(r"(?<!\d)\.", "0.", step).partition("=")
    left = re.sub(r"(^|[-+*/(])\+", r"\1", left).replace("/-", "/ -")
    return f"({left} : Rat) = {right}"
