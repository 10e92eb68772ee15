"""Play a range of seeds, and give the results in order, whoever played them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from .runs import CRASHED, GameResult, RunSpec
from .workers import LocalWorkers, Workers

T = TypeVar("T")

_QUEUED = 4  # tasks queued for each worker, which bounds the memory used
_POLL_SECONDS = 0.2  # seconds between checks for Ctrl-C

Task = tuple[RunSpec, range]


class WorkersLost(Exception):
    """No more games can be played. The results already given still hold."""


def play(
    workers: Workers, specs: Sequence[RunSpec], seeds: range
) -> Iterator[tuple[GameResult, ...]]:
    """Yield, for each seed in turn, its result in each run.

    If this is stopped early, every run has had the same first seeds, so the sample is still fair.
    """
    size = max(1, min(workers.chunk, len(seeds) * len(specs) // (2 * workers.count)))
    chunks = (seeds[start : start + size] for start in range(0, len(seeds), size))
    results = _in_order(workers, ((spec, chunk) for chunk in chunks for spec in specs))
    with _workers_may_be_lost():
        while group := list(islice(results, len(specs))):
            yield from zip(*group, strict=True)


def run_all(workers: LocalWorkers, tasks: Iterable[Callable[[], list[T]]]) -> list[list[T]]:
    """Return the results of some tasks, in their order. Raises WorkersLost."""
    with _workers_may_be_lost():
        return [_awaited(workers, each) for each in [workers.start(task) for task in tasks]]


@contextmanager
def _workers_may_be_lost() -> Iterator[None]:
    try:
        yield
    except CancelledError:
        raise WorkersLost("the scheduler has closed, or has cancelled the games") from None
    except Exception as error:  # a game's own errors are results, so this is the workers'
        raise WorkersLost(_why(error)) from error


def _why(error: Exception) -> str:
    sentence = " ".join(str(error).split()).partition(". ")[0]
    said = f"{type(error).__name__}: {sentence[:200]}"
    if isinstance(error, ImportError) or "deserialization" in said:
        return f"the scheduler and every worker need this version of the game installed ({said})"
    return f"the workers can no longer be reached ({said})"


def _awaited(workers: Workers, future: Future[T]) -> T:
    """Wait in short spells: before Python 3.14, an endless wait on Windows ignores Ctrl-C."""
    while not future.done():
        if workers.gone:
            raise CancelledError
        wait([future], _POLL_SECONDS)
    return future.result(0)


def _in_order(workers: Workers, tasks: Iterator[Task]) -> Iterator[list[GameResult]]:
    waiting: deque[Task] = deque()
    futures: deque[Future[list[GameResult]]] = deque()
    while True:
        waiting.extend(islice(tasks, _QUEUED * workers.count - len(waiting)))
        if not waiting:
            return
        try:
            futures.extend(workers.submit(*task) for task in list(waiting)[len(futures) :])
            results = _awaited(workers, futures.popleft())
        except workers.deaths:
            # Any queued game may have killed the worker, so retry the oldest task's one by one.
            futures.clear()
            workers.recover()
            results = [_play_alone(workers, waiting[0][0], seed) for seed in waiting[0][1]]
        waiting.popleft()
        yield results


def _play_alone(workers: Workers, spec: RunSpec, seed: int) -> GameResult:
    try:
        return _awaited(workers, workers.submit(spec, range(seed, seed + 1)))[0]
    except workers.deaths:
        workers.recover()
        return GameResult(seed, CRASHED, problem="the process that played it died")
