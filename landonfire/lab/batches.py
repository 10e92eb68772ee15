"""Play a range of seeds, and give the results in order, whoever played them."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from itertools import islice

from .trials import CRASHED, Result, Trial
from .workers import Workers

_CHUNK = 10  # games a task
_AHEAD = 4  # tasks in hand for each worker, which is all that memory ever holds

Task = tuple[Trial, range]


def play(workers: Workers, trials: Sequence[Trial], seeds: range) -> Iterator[tuple[Result, ...]]:
    """For each seed in turn, its result under each trial.

    Whenever this is stopped, what it has given is the first so many seeds of every trial, so
    a part of a batch is as fair a sample as the whole.
    """
    size = max(1, min(_CHUNK, len(seeds) * len(trials) // (2 * workers.count)))
    chunks = (seeds[start : start + size] for start in range(0, len(seeds), size))
    results = _in_order(workers, ((trial, chunk) for chunk in chunks for trial in trials))
    while group := list(islice(results, len(trials))):
        yield from zip(*group, strict=True)


def _in_order(workers: Workers, tasks: Iterator[Task]) -> Iterator[list[Result]]:
    waiting: deque[Task] = deque()
    futures: deque[Future[list[Result]]] = deque()
    while True:
        waiting.extend(islice(tasks, _AHEAD * workers.count - len(waiting)))
        if not waiting:
            return
        try:
            futures.extend(workers.submit(*task) for task in list(waiting)[len(futures) :])
            results = futures.popleft().result()
        except workers.deaths:
            # Any game in hand may be the killer. The oldest task's are tried one by one, alone.
            futures.clear()
            workers.recover()
            results = [_alone(workers, waiting[0][0], seed) for seed in waiting[0][1]]
        waiting.popleft()
        yield results


def _alone(workers: Workers, trial: Trial, seed: int) -> Result:
    try:
        return workers.submit(trial, range(seed, seed + 1)).result()[0]
    except workers.deaths:
        workers.recover()
        return Result(seed, CRASHED, problem="the process that played it died")
