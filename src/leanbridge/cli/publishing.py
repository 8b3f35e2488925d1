"""`leanbridge site` and `leanbridge serve`."""

from pathlib import Path

import click

from leanbridge import api
from leanbridge.cli.common import (
    exit_with_report,
    jobs_option,
    out_option,
    paths_argument,
    print_line,
    progress,
    timeout_option,
)
from leanbridge.cli.terminal import escape_control_characters, format_report


@click.command()
@paths_argument
@out_option
@jobs_option
@timeout_option
def site(paths: tuple[Path, ...], out: Path, jobs: int | None, timeout: float | None) -> None:
    """Check statements, and write the static site."""
    report = api.build_site(*paths, out=out, jobs=jobs, timeout=timeout, progress=progress)
    print_line(escape_control_characters(f"Wrote the site; open {out / 'index.html'}"))
    exit_with_report(report)


@click.command()
@paths_argument
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8000 or, if that is taken, any.")
@jobs_option
@timeout_option
def serve(paths: tuple[Path, ...], port: int | None, jobs: int | None, timeout: float | None) -> None:
    """Serve the site on this machine, and check again on each edit."""
    with api.serve(
        *paths,
        port=port,
        jobs=jobs,
        timeout=timeout,
        progress=progress,
        on_check=lambda report: print_line(format_report(report)),
    ) as live_site:
        print_line(f"Serving {live_site.url} until Ctrl-C")
        live_site.wait()
