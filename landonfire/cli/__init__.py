"""The `landonfire` command."""

import multiprocessing
import sys

import typer

from ..scenario import BadFile
from . import files
from .terminal import BAD_INPUT, complain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(files.validate)
app.command()(files.check)


def main() -> None:
    multiprocessing.freeze_support()
    try:
        app(prog_name="landonfire")
    except BadFile as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
