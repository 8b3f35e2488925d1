"""Train the softmax classifier of `penguin-classifier.yaml`, and write `weights.csv` beside this file.

The training is ordinary floating point and proves nothing. The statement checks the rounded weights that it writes.
"""

import csv
import math
import random
import statistics
from pathlib import Path

FOLDER = Path(__file__).parent
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
FEATURES = ["bill_length_mm", "flipper_length_mm"]
HELD_OUT = {3, 6, 9}  # the last digits of the held-out records' places
SEED, EPOCHS, RATE, DECAY = 2027, 200, 0.02, 0.001


def training_examples() -> list[tuple[list[float], int]]:
    """Each training bird's scaled features, with a 1 for the bias, and its species."""
    with (FOLDER / "penguins.csv").open(encoding="utf-8", newline="") as file:
        complete = [bird for bird in csv.DictReader(file) if all(bird[name] != "NA" for name in FEATURES)]
    birds = [bird for place, bird in enumerate(complete) if place % 10 not in HELD_OUT]
    columns = [[float(bird[name]) for bird in birds] for name in FEATURES]
    moments = [(statistics.fmean(column), statistics.pstdev(column)) for column in columns]
    scaled = [[(x - mean) / spread for x in column] for column, (mean, spread) in zip(columns, moments, strict=True)]
    return [([*point, 1.0], SPECIES.index(bird["species"])) for *point, bird in zip(*scaled, birds, strict=True)]


def weights_csv() -> str:
    """Stochastic gradient descent on the cross-entropy, with weight decay. One row for each species."""
    rng, examples = random.Random(SEED), training_examples()
    weights = [[0.0] * (len(FEATURES) + 1) for _ in SPECIES]
    for _ in range(EPOCHS):
        for point, species in sorted(examples, key=lambda _: rng.random()):
            odds = [math.exp(sum(w * x for w, x in zip(row, point, strict=True))) for row in weights]
            for index, row in enumerate(weights):
                error = odds[index] / sum(odds) - (index == species)
                row[:] = [w - RATE * (error * x + DECAY * w) for w, x in zip(row, point, strict=True)]
    return "".join(",".join(f"{w:.4f}" for w in row) + "\n" for row in weights)


if __name__ == "__main__":
    (FOLDER / "weights.csv").write_text(weights_csv(), encoding="utf-8")
