"""Run a batch from the command line: its workers, its progress bar, Ctrl-C and its files."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

import typer
from rich import progress

from ..lab import batches
from ..lab.csv_writer import ResultsWriter
from ..lab.learning import Learner
from ..lab.tallies import Difference, Tally
from ..lab.variations import Variation
from ..lab.workers import (
    ClusterWorkers,
    LocalWorkers,
    NoCluster,
    Workers,
    all_cores,
    interrupts_held,
)
from ..scenario.files.safe_write import write_whole
from ..scenario.phrasing import counted
from .output_checks import check_result_file
from .terminal import FAILED, INTERRUPTED, BadInput, complain, err, note

_SEEDS_SHOWN = 20


def allow_local_bots() -> None:
    """Let a user's bot be imported from the current folder, by the workers too."""
    sys.path.append(str(Path.cwd()))


@contextmanager
def open_workers(count: int | None, cluster: str | None) -> Iterator[Workers]:
    if cluster and not find_spec("distributed"):
        need, install = "--cluster needs the cluster extra", 'pip install ".[cluster]"'
        if hasattr(sys, "frozen"):
            raise BadInput(f"{need}, which is not in the desktop app. In a clone, run: {install}")
        raise BadInput(f"{need}. In a clone, run: {install}; or anywhere: pip install distributed")
    try:
        workers: Workers = (
            ClusterWorkers(cluster) if cluster else LocalWorkers(count or all_cores())
        )
    except NoCluster as error:
        raise BadInput(str(error)) from None
    with closing(workers):
        yield workers


def progress_bar(label: str, *, counts: bool = True) -> progress.Progress:
    return progress.Progress(
        progress.TextColumn(label, markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn() if counts else progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=err,
        transient=True,
        disable=not err.is_terminal,
    )


@dataclass
class Batch:
    """Several runs that are played on the same seeds, and the files that they write."""

    tallies: Sequence[Tally]
    seeds: range
    csv: Path | None = None
    report: Path | None = None
    difference: Difference | None = None
    variations: Sequence[Variation] = ()
    learner: Learner = field(default_factory=Learner)
    interrupted: bool = False
    mishap: str = ""  # what interrupted it, if Ctrl-C did not

    def __post_init__(self) -> None:
        if self.report:
            check_result_file(self.report, "HTML")
        if self.csv:
            check_result_file(self.csv, "CSV")
        if self.csv and self.report and self.csv.resolve() == self.report.resolve():
            raise BadInput(f"{self.csv}: --csv and --report need a file each")

    def play(self, workers: Workers, label: str = "Playing") -> None:
        """Play every seed. If that is interrupted, the tallies hold the seeds that finished."""
        try:
            self._play(workers, label)
        except KeyboardInterrupt:
            self.interrupted = True
        except batches.WorkersLost as error:
            self.interrupted, self.mishap = True, str(error)
        except OSError as error:
            if error.filename or not self.csv:  # it could not be opened, so nothing was played
                raise
            self.interrupted, self.mishap = True, f"{self.csv}: {error.strerror}"
            self.csv = None

    def _play(self, workers: Workers, label: str) -> None:
        with ExitStack() as stack:
            rows = None
            if self.csv:
                # The byte-order mark tells Excel that this is UTF-8.
                file = stack.enter_context(self.csv.open("w", encoding="utf-8-sig", newline=""))
                rows = ResultsWriter(file, self.tallies)
            self._teach(workers)
            bar = stack.enter_context(progress_bar(label))
            task = bar.add_task("", total=len(self.seeds) * len(self.tallies))
            for results in batches.play(workers, [t.spec for t in self.tallies], self.seeds):
                with interrupts_held():  # a seed is counted everywhere, or nowhere
                    for tally, result in zip(self.tallies, results, strict=True):
                        tally.add(result)
                    if self.difference:
                        self.difference.add(*results)
                    if rows:
                        rows.add(results)
                bar.advance(task, len(results))

    def _teach(self, workers: Workers) -> None:
        with progress_bar("Learning the dilemmas", counts=False) as bar:
            for tally in bar.track(self.tallies):
                tally.spec = self.learner.taught(workers, tally.spec)

    def print_json(self, summary: dict[str, object]) -> None:
        print(json.dumps({**summary, "seed": self.seeds.start, "interrupted": self.interrupted}))

    def conclude(self) -> None:
        """Write the report, name every game that went wrong, and exit to match."""
        if self.report:
            from ..lab.report import page

            text = page(
                self.tallies,
                self.seeds,
                difference=self.difference,
                variations=self.variations,
                interrupted=self.interrupted,
            )
            write_whole(self.report, text)
        for path in filter(None, (self.csv, self.report)):
            note(f"Wrote {path}.")
        for tally in self.tallies:
            _name_problems(tally)
        if self.interrupted:
            played = self.tallies[0].finished + self.tallies[0].unfinished
            why = f"Stopped: {self.mishap}. These" if self.mishap else "Interrupted: these"
            complain(f"{why} are the first {played:,} of {counted(len(self.seeds), 'seed')}.")
            raise typer.Exit(FAILED if self.mishap else INTERRUPTED)
        if any(tally.problems for tally in self.tallies):
            raise typer.Exit(FAILED)


def _name_problems(tally: Tally) -> None:
    if tally.problems:
        games = counted(tally.unfinished, "game")
        complain(f"{tally.full_label}: {games} did not finish, and count in no rate.")
    for (kind, message), seeds in list(tally.problems.items())[:_SEEDS_SHOWN]:
        shown = ", ".join(map(str, seeds[:_SEEDS_SHOWN]))
        if len(seeds) > _SEEDS_SHOWN:
            shown += ", …"
        complain(f"  {kind}, {'seeds' if len(seeds) > 1 else 'seed'} {shown}: {message}")
    if tally.unfinished > _SEEDS_SHOWN:
        complain("  --json and --csv list every seed.")
