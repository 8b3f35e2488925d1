"""`leanbridge check`."""

import json
import re
from pathlib import Path

import click

from leanbridge.cli.common import jobs_option, paths_argument, print_line, progress, set_option, timeout_option
from leanbridge.cli.outputs import ReportOptions, add_report_options
from leanbridge.cli.terminal import escape_control_characters, format_report
from leanbridge.errors import UsageError
from leanbridge.runner.checker import Checker
from leanbridge.runner.watch import Watcher
lazy from leanbridge.cli.git_index import find_untracked_dependencies


def _parse_shard(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)):
        raise click.BadParameter("expected I/N, such as 2/4")
    return int(match[1]), int(match[2])


@click.command()
@paths_argument
@click.option("--json", "as_json", is_flag=True, help="Print only a JSON report.")
@set_option
@jobs_option
@timeout_option
@click.option("--no-cache", is_flag=True, help="Check every claim again.")
@click.option("--frozen", is_flag=True, help="Write nothing; fail where a record differs from this run's results.")
@click.option("--tracked", is_flag=True, help="Fail where git tracks a statement but not its record or a dependency.")
@click.option("--watch", is_flag=True, help="Check again on each save, with Lean kept warm, until Ctrl-C.")
@click.option("--verbose", "-v", is_flag=True, help="List every statement and claim.")
@click.option(
    "--shard", default="1/1", callback=_parse_shard, metavar="I/N", help="Check part I of N, for a CI matrix."
)
@click.option("--scheduler", metavar="ADDRESS", help="Check on the workers of this Dask scheduler.")
@add_report_options
def check(
    paths: tuple[Path, ...],
    *,
    as_json: bool,
    inputs: dict[str, str],
    jobs: int | None,
    timeout: float | None,
    no_cache: bool,
    frozen: bool,
    tracked: bool,
    watch: bool,
    verbose: bool,
    shard: tuple[int, int],
    scheduler: str | None,
    outputs: ReportOptions,
) -> None:
    """Check statements (default: statements/) and write their records."""

    def run_check() -> int:
        report = checker.check(*paths, inputs=inputs, cache=not no_cache, frozen=frozen, shard=shard)
        log = json.dumps(report.to_json()) if as_json else format_report(report, verbose=verbose)
        outputs.write_reports(log, report, log_is_json=as_json)
        untracked = find_untracked_dependencies(paths) if tracked else {}
        for dependency, dependent in untracked.items():
            message = f"{dependency} is not tracked by git, but {dependent} requires it; add it with `git add`"
            print_line(escape_control_characters(message), err=True)
        return max(report.exit_status, 1 if untracked else 0)

    with Checker(jobs=jobs, timeout=timeout, scheduler=scheduler, progress=progress) as checker:
        watcher = Watcher(paths) if watch else None
        if watcher:
            watcher.start()
        exit_status = run_check()
        while watcher:
            print_line("Waiting for a change; Ctrl-C ends.", err=True)
            watcher.wait()
            try:
                run_check()
            except UsageError as error:  # for example, a file that an editor has temporarily removed
                print_line(escape_control_characters(error), err=True)
    raise click.exceptions.Exit(exit_status)
