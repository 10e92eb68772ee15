"""The `landonfire` command."""

import io
import multiprocessing
import sys
from pathlib import Path

import typer

from ..lab.batches import WorkersLost
from ..players import UnknownBot
from ..scenario import BadFile
from . import designing, files, lab, packages, play, printing, review, tune
from .terminal import BAD_INPUT, FAILED, BadInput, complain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.front_door)
app.command()(play.play)
app.command()(play.replay)
app.command()(play.edit)
app.command()(files.validate)
app.command()(files.check)
for command in (lab.simulate, lab.compare, lab.sweep, tune.tune, review.review):
    app.command()(command)
app.command()(designing.new_scenario)
app.command("print")(printing.print_kit)
app.command()(designing.export)
app.command()(packages.pack)
app.command()(packages.install)

_ON_THE_ICON = {".json": ["play", "--load"], ".lof": ["install"]}  # what a dropped file asks for


def main() -> None:
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack a scenario's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    # Typer expands wildcards on Windows only when it is left to read the arguments itself.
    dropped = len(sys.argv) == 2 and _ON_THE_ICON.get(Path(sys.argv[1]).suffix.lower())
    arguments = [*dropped, sys.argv[1]] if dropped else None
    try:
        app(arguments, prog_name="landonfire")
    except (BadFile, BadInput, UnknownBot) as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
    except WorkersLost as error:
        complain(f"Stopped: {error}.")
        sys.exit(FAILED)
    except OSError as error:
        if error.strerror is None:
            raise
        complain(f"{error.filename or 'A file could not be written'}: {error.strerror}")
        sys.exit(BAD_INPUT)
