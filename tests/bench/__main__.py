"""Run leanbridge beside idiomatic Lean, on the same claims and cores. `docs/speed.md` has the method.

The exit status is 1 if leanbridge gives a claim another verdict than the expected one. A missed target is only printed.
"""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from measure import Cost, Failed
from rows import GB, Comparison, Rows, Skipped
from runner import create_runner


def _format_cost(name: str, cost: Cost | Failed) -> str:
    if isinstance(cost, Failed):
        return f"  {name:20} did not complete: {cost}"
    return f"  {name:20} {cost.wall:9.3f} s wall {cost.cpu:9.3f} s CPU {cost.memory / 2**20:7,.0f} MB"


def _format_conclusions(comparison: Comparison) -> list[str]:
    measured, conclusions = comparison.cost, []
    completed = {name: cost for name, cost in comparison.baselines.items() if isinstance(cost, Cost)}
    if completed:
        name, best = min(completed.items(), key=lambda entry: entry[1].wall)
        wall, cpu = best.wall / measured.wall, best.cpu / measured.cpu
        if comparison.max_slowdown:
            conclusions.append(f"{1 / wall:.2f}x the time of {name} ({1 / cpu:.2f}x in CPU)")
            conclusions.append(
                _format_target(f"at most {comparison.max_slowdown:g}x", 1 / wall <= comparison.max_slowdown)
            )
        else:
            conclusions.append(f"{wall:.1f}x the speed of {name} ({cpu:.1f}x in CPU)")
            if comparison.min_speedup:
                conclusions.append(_format_target(f"{comparison.min_speedup:g}x", wall >= comparison.min_speedup))
    elif comparison.baselines:
        conclusions.append("completes where the baseline does not, within the limit shown")
    if comparison.memory:
        conclusions.append(_format_target(f"within {comparison.memory // GB} GB", measured.memory <= comparison.memory))
    return [*conclusions, comparison.note] if comparison.note else conclusions


def _format_target(description: str, is_met: bool) -> str:
    return f"target {description}: {'met' if is_met else 'MISSED'}"


def _print_comparison(comparison: Comparison) -> None:
    costs = [_format_cost(name, cost) for name, cost in {"leanbridge": comparison.cost, **comparison.baselines}.items()]
    print(
        "",
        comparison.title,
        *costs,
        *(f"  => {conclusion}" for conclusion in _format_conclusions(comparison)),
        sep="\n",
        flush=True,
    )


def main() -> int:
    parser = argparse.ArgumentParser("make bench", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(Rows.NAMES)} (default: all)")
    parser.add_argument("--gsm8k", type=Path, metavar="DIR", help="the directory of the GSM8K files")
    parser.add_argument("--repl", type=Path, metavar="DIR", help="a built checkout of leanprover-community/repl")
    parser.add_argument("--full", action="store_true", help="run the baselines in full, not on a sample")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(Rows.NAMES):
        parser.error(f"no row is named {', '.join(sorted(unknown))}; the rows are {', '.join(Rows.NAMES)}")
    status = 0
    with tempfile.TemporaryDirectory(prefix="leanbridge-bench-") as temporary_directory:
        runner = create_runner(Path(temporary_directory), options.repl and options.repl.resolve())
        rows = Rows(runner, 1 if options.full else 0.2, options.gsm8k)
        print(
            f"{runner.core_count} cores ({platform.machine()}), load {os.getloadavg()[0]:.1f}, "
            f"Python {platform.python_version()}, Lean {runner.toolchain.version}. "
            "Memory is the peak of the largest process."
        )
        for name in options.rows or Rows.NAMES:
            try:
                for comparison in getattr(rows, f"measure_{name}")():
                    _print_comparison(comparison)
            except (Skipped, Failed) as reason:
                print(f"\n{name}: {'skipped' if isinstance(reason, Skipped) else 'FAILED'}: {reason}", flush=True)
                status |= isinstance(reason, Failed)
    return status


raise SystemExit(main())
