"""The `landonfire` command."""

import io
import multiprocessing
import sys
from contextlib import nullcontext
from pathlib import Path

import typer

from ..lab.batches import WorkersLost
from ..players import UnknownBot
from ..scenario import BadFile
from . import authoring, check_commands, debrief, lab, packages, play, printing, review, tune
from .desktop_launch import dropped_files, failures_shown, open_files, stderr_is_hidden
from .terminal import BAD_INPUT, FAILED, INTERRUPTED, BadInput, complain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.root_command)
app.command()(play.play)
app.command()(play.replay)
app.command()(debrief.debrief)
app.command()(play.edit)
app.command()(check_commands.validate)
app.command()(check_commands.check)
for command in (lab.simulate, lab.compare, lab.sweep, tune.tune, review.review):
    app.command()(command)
app.command()(authoring.new_scenario)
app.command("print")(printing.print_kit)
app.command()(authoring.export)
app.command()(packages.pack)
app.command()(packages.install)

_COMMANDS = {
    each.name or each.callback.__name__.replace("_", "-")
    for each in app.registered_commands
    if each.callback
}


def main() -> None:
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack a scenario's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    dropped = dropped_files(sys.argv[1:], _COMMANDS)
    unseen = stderr_is_hidden(opens_window=bool(dropped) or len(sys.argv) == 1)
    with failures_shown() if unseen else nullcontext():
        _run(dropped)


def _run(dropped: list[Path]) -> None:
    try:
        if [path.suffix.lower() for path in dropped] == [".json"]:
            app(["play", "--load", str(dropped[0])], prog_name="landonfire")
        elif dropped:
            open_files(dropped)
            sys.exit()
        else:  # Typer expands wildcards on Windows only when it reads the arguments itself
            app(None, prog_name="landonfire")
    except (BadFile, BadInput, UnknownBot) as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except WorkersLost as error:
        complain(f"Stopped: {error}.")
        sys.exit(FAILED)
    except OSError as error:
        if error.strerror is None:
            raise
        complain(f"{error.filename or 'A file could not be written'}: {error.strerror}")
        sys.exit(BAD_INPUT)
