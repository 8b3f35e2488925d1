"""The rows of the benchmark. Each `measure_` method yields the comparisons of one row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

import decompositions
import examples
import gsm8k
import large
import psutil
import shapes
from cases import Case
from measure import Cost, Failed, measure_call
from runner import Runner

import leanbridge

GB = 2**30
_NETWORK_ROWS = 4
_KIND_COUNT = 8  # the first statements of the example library are one of each kind


@dataclass
class Comparison:
    """leanbridge's cost and the baselines' costs. The targets are relative to the fastest baseline."""

    title: str
    cost: Cost
    baselines: dict[str, Cost | Failed] = field(default_factory=dict)
    min_speedup: float | None = None
    max_slowdown: float | None = None
    memory: int | None = None
    note: str = ""


class Rows:
    """`sample_fraction` is the part of a linear workload that the baselines run before extrapolation."""

    NAMES = ("library", "gsm8k", "network", "large", "unchanged", "cold", "warm", "scale", "real", "arrays", "shapes")

    def __init__(self, runner: Runner, sample_fraction: float, gsm8k_directory: Path | None) -> None:
        self.runner, self.sample_fraction, self.gsm8k_directory = runner, sample_fraction, gsm8k_directory

    def _measure_baselines(
        self, cases: Sequence[Case], scale: float = 1, *, repls: bool = True
    ) -> dict[str, Cost | Failed]:
        implementations = {"batch files": self.runner.run_batch_files} | (
            {"warm REPLs": self.runner.run_repls} if self.runner.repl and repls else {}
        )
        return {
            name: _try_measure(partial(implementation, cases, scale))
            for name, implementation in implementations.items()
            if cases[0].lean
        }

    def _add_sampled_baselines(
        self, comparison: Comparison, cases: Sequence[Case], *, repls: bool = True
    ) -> Comparison:
        sample = cases[: round(len(cases) * self.sample_fraction)]
        comparison.baselines = self._measure_baselines(sample, len(cases) / len(sample), repls=repls)
        if comparison.baselines and len(sample) < len(cases):
            comparison.note = f"the baselines ran the first {len(sample):,} statements, and are scaled"
        return comparison

    def _measure_leanbridge(self, cases: Sequence[Case]) -> Cost:
        return self.runner.run_leanbridge(self.runner.write_library(cases))

    @cached_property
    def _large_library(self) -> tuple[list[Case], Path, Cost]:
        cases = examples.generate_library(1000)
        directory = self.runner.write_library(cases)
        return cases, directory, self.runner.run_leanbridge(directory)

    def _require_gsm8k_directory(self) -> Path:
        if not self.gsm8k_directory:
            raise Skipped(f"give --gsm8k a directory with {gsm8k.TEST_SET} and {gsm8k.MODEL_STEPS}")
        return self.gsm8k_directory

    def measure_library(self) -> Iterator[Comparison]:
        cases, _, cost = self._large_library
        yield self._add_sampled_baselines(
            Comparison("1,000 five-claim statements", cost, min_speedup=10 if self.runner.repl else 12.5), cases
        )

    def measure_gsm8k(self) -> Iterator[Comparison]:
        cases = gsm8k.load_calculations(self._require_gsm8k_directory())
        title = f"GSM8K test set: {len(cases):,} files, {_count_claims(cases):,} calculations, all proved"
        yield self._add_sampled_baselines(
            Comparison(title, self._measure_leanbridge(cases), min_speedup=5), cases, repls=False
        )
        cases = gsm8k.load_model_steps(self._require_gsm8k_directory())
        yield Comparison(
            f"GSM8K model steps: {_count_claims(cases):,} calculations, each with its listed verdict",
            self._measure_leanbridge(cases),
        )

    def measure_network(self) -> Iterator[Comparison]:
        cost, sample = (
            self._measure_leanbridge([large.make_network((64, 16, 10), 1000)]),
            large.make_network((64, 16, 10), _NETWORK_ROWS),
        )
        weights = self.runner.run_batch_files([Case("", sample.lean.partition("theorem")[0])])
        baselines = {
            "lean": _try_measure(lambda: self.runner.run_batch_files([sample]).scaled(1000 / _NETWORK_ROWS, weights))
        }
        note = f"the baseline ran {_NETWORK_ROWS} rows, and its theorem's time is scaled"
        yield Comparison("a 64-16-10 ReLU network on 1,000 rows", cost, baselines, min_speedup=100, note=note)
        cost = self._measure_leanbridge([large.make_network((784, 32, 10), 1000)])
        yield Comparison("a 784-32-10 ReLU network on 1,000 rows", cost, memory=4 * GB)

    def measure_large(self) -> Iterator[Comparison]:
        for make_case in (large.make_long_sum, large.make_coin_tosses):
            cost = self._measure_leanbridge(cases := [make_case()])
            # Once the baseline has taken longer than the target allows for, its exact time does not matter.
            baselines = {
                "lean": _try_measure(partial(self.runner.run_batch_files, cases, timeout=round(4 * cost.wall + 20)))
            }
            yield Comparison(_get_title(make_case), cost, baselines, min_speedup=3, memory=2 * GB)

    def measure_unchanged(self) -> Iterator[Comparison]:
        _, directory, first = self._large_library
        second = self.runner.run_leanbridge(directory, cache=True)
        with leanbridge.Checker() as checker:
            checker.check(directory)
            children = psutil.Process().children(recursive=True)
            if any("leanbridge-worker" in " ".join(child.cmdline()) for child in children):
                raise Failed("Lean was started")
        yield Comparison(
            "an unchanged library of 1,000 (no Lean process)", second, {"its first check": first}, min_speedup=8
        )

    def _edit_each_kind(self, comment: str) -> Iterator[Path]:
        cases, directory, _ = self._large_library
        for index, case in enumerate(cases[:_KIND_COUNT]):
            (path := directory / f"s{index}.yaml").write_text(f"{case.yaml}# {comment}\n")
            yield path

    def measure_cold(self) -> Iterator[Comparison]:
        cost = _compute_mean([self.runner.run_leanbridge(path, cache=True) for path in self._edit_each_kind("cold")])
        lean = _compute_mean([self.runner.run_batch_files([case]) for case in self._large_library[0][:_KIND_COUNT]])
        yield Comparison("one edited statement of the 1,000, from a cold start", cost, {"lean": lean}, max_slowdown=2)

    def measure_warm(self) -> Iterator[Comparison]:
        def check_all(comment: str) -> None:
            if not all(checker.check(path).ok for path in self._edit_each_kind(comment)):
                raise Failed("a statement was not verified")

        with leanbridge.Checker() as checker:
            check_all("warming")
            comparison = Comparison(
                "one edited statement of the 1,000, warm",
                measure_call(partial(check_all, "warm")).scaled(1 / _KIND_COUNT),
            )
        if self.runner.repl:
            comparison.baselines["a warm REPL"] = self.runner.run_repls(
                self._large_library[0][:_KIND_COUNT], 1 / _KIND_COUNT, count=1
            )
            comparison.min_speedup = 1
        yield comparison

    def measure_scale(self) -> Iterator[Comparison]:
        baselines = {"1,000 statements": self._large_library[2]}
        yield Comparison(
            "10,000 statements",
            self._measure_leanbridge(examples.generate_library(10_000)),
            baselines,
            max_slowdown=11,
            memory=GB,
        )

    def measure_real(self) -> Iterator[Comparison]:
        trivial = {"a trivial statement": _compute_mean([self._measure_leanbridge([shapes.TRIVIAL]) for _ in range(3)])}
        for make_case in (shapes.make_softmax, shapes.make_roots, shapes.make_normal):
            yield Comparison(
                _get_title(make_case), self._measure_leanbridge([make_case()]), trivial, max_slowdown=10, memory=2 * GB
            )

    def measure_arrays(self) -> Iterator[Comparison]:
        trivial = {"a trivial statement": _compute_mean([self._measure_leanbridge([shapes.TRIVIAL]) for _ in range(3)])}
        for make_case, max_slowdown in (
            (shapes.make_mixture_step, 3),
            (shapes.make_attention, 10),
            (decompositions.make_eigh, 10),
            (decompositions.make_svd, 10),
        ):
            cost = self._measure_leanbridge([make_case()])
            yield Comparison(_get_title(make_case), cost, trivial, max_slowdown=max_slowdown, memory=GB)

    def measure_shapes(self) -> Iterator[Comparison]:
        for shape in (
            shapes.make_recursion,
            shapes.make_sets,
            shapes.make_systems,
            shapes.make_reals,
            shapes.make_quantified,
        ):
            cases = shapes.generate_cases(shape, 100)
            yield self._add_sampled_baselines(
                Comparison(f"100 statements: {_get_title(shape)}", self._measure_leanbridge(cases)), cases
            )


class Skipped(Exception):
    """An input that the row requires is missing."""


def _try_measure(measure: Callable[[], Cost]) -> Cost | Failed:
    try:
        return measure()
    except Failed as failure:
        return failure


def _compute_mean(costs: Sequence[Cost]) -> Cost:
    return sum(costs, Cost()).scaled(1 / len(costs))


def _count_claims(cases: Sequence[Case]) -> int:
    return sum(case.lean.count("theorem ") for case in cases)


def _get_title(make_case: Callable[..., object]) -> str:
    return make_case.__doc__[0].lower() + make_case.__doc__[1:].rstrip(".")
