"""The penguin statement's weights are what its script trains."""

import runpy
from pathlib import Path

DIRECTORY = Path(__file__).parents[2] / "statements" / "penguins"


def test_the_script_gives_the_committed_weights():
    script = runpy.run_path(str(DIRECTORY / "train.py"))
    assert len(script["training_examples"]()) == 240
    assert script["weights_csv"]() == (DIRECTORY / "weights.csv").read_text()
