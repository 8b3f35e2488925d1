"""The `leanbridge` program: its commands, and the exit status of each error."""

import io
import os
import sys

import click

from leanbridge.cli import authoring, check, ci, migrate, proofs, publishing
from leanbridge.cli.common import print_line
from leanbridge.cli.terminal import escape_control_characters, format_source_error
from leanbridge.errors import LeanbridgeError, LeanUnavailable, SourceError
from leanbridge.recursion import configure_own_process
from leanbridge.version import __version__

_INTERRUPTED_EXIT_STATUS = 130


class _ErrorHandlingGroup(click.Group):
    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except SourceError as error:
            print_line(format_source_error(error), err=True)
            ctx.exit(2)
        except LeanbridgeError as error:
            print_line(click.style("error: ", fg="red", bold=True) + escape_control_characters(error), err=True)
            ctx.exit(3 if isinstance(error, LeanUnavailable) else 2)
        except KeyboardInterrupt:
            print_line("Interrupted.", err=True)
            os._exit(_INTERRUPTED_EXIT_STATUS)  # `sys.exit` would wait for running threads


@click.group(cls=_ErrorHandlingGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="leanbridge")
def cli() -> None:
    """Have Lean's kernel prove or refute the claims of worked examples."""


for _command in (
    check.check,
    authoring.setup,
    authoring.new,
    authoring.evaluate,
    proofs.goal,
    proofs.dojo,
    authoring.export,
    publishing.site,
    publishing.serve,
    authoring.review,
    migrate.migrate,
    ci.replay,
    ci.nightly,
    ci.init,
    ci.schema,
):
    cli.add_command(_command)


def main() -> None:
    """Run the command line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    configure_own_process()
    cli(prog_name="leanbridge")
