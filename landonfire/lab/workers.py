"""Where games are played: the local cores or a Dask cluster, behind one interface."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from ctypes import c_int
from functools import partial
from typing import Any, Protocol, TypeVar

from .runs import GameResult, RunSpec, play_seeds

T = TypeVar("T")

_CONNECT_SECONDS = 10
_CHUNK = 10
_GRACE = 1.5  # seconds for an unwanted game to finish, since a new worker takes as long to start


class Workers(Protocol):
    count: int
    chunk: int  # games a task
    deaths: tuple[type[BaseException], ...]  # what a future raises if its worker died under it

    def submit(self, spec: RunSpec, seeds: range) -> Future[list[GameResult]]: ...

    @property
    def gone(self) -> bool:
        """Tell whether the pending futures may never be answered."""

    def recover(self) -> None:
        """Be ready for more work after a death."""

    def close(self) -> None:
        """Stop all work at once."""


def all_cores() -> int:
    """Count the cores that this process may use, which a container may limit."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


_batch_wanted = c_int()  # In a worker, this is shared with the parent.


def _do_if_wanted(batch: int, work: Callable[[], list[T]]) -> list[T]:
    return work() if batch == _batch_wanted.value else []


def _start_worker(gently: bool, batch_wanted: c_int) -> None:
    """Make a worker ignore Ctrl-C, which the parent handles, and exit when the parent does."""
    global _batch_wanted
    _batch_wanted = batch_wanted
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gently:
        _lower_priority()
    # A game leaves few cycles, so they are sought rarely, and never among the loaded modules.
    gc.freeze()
    gc.set_threshold(20_000)

    def follow() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process, below_normal = c_void_p(-1), 0x4000
        windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block is done. A process started in it ignores Ctrl-C too."""
    mask = getattr(signal, "pthread_sigmask", None)
    heard: list[int] = []
    # Only the main thread is ever interrupted, but any thread hands its mask to a new process.
    if is_main := threading.current_thread() is threading.main_thread():
        handler = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    before = mask(signal.SIG_BLOCK, [signal.SIGINT]) if mask else None
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)
        if is_main:
            signal.signal(signal.SIGINT, handler)
    if heard:
        signal.raise_signal(signal.SIGINT)


class LocalWorkers:
    deaths: tuple[type[BaseException], ...] = (BrokenProcessPool,)

    def __init__(
        self, count: int, *, gently: bool = False, unwanted: Callable[[], bool] = lambda: False
    ) -> None:
        """Start a pool. If `gently`, it has low priority and short tasks, for the window's sake.

        While `unwanted()` is true, a batch stops waiting for its games.
        """
        self._unwanted = unwanted
        self._futures: list[Future[Any]] = []
        self._gently, self.chunk = gently, 2 if gently else _CHUNK
        self.count = min(count, 61) if os.name == "nt" else count  # Windows allows no more
        self._batch = multiprocessing.get_context("spawn").RawValue(c_int)
        self._others = set(multiprocessing.active_children())
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self.count, context, _start_worker, (self._gently, self._batch))

    def submit(self, spec: RunSpec, seeds: range) -> Future[list[GameResult]]:
        return self.start(partial(play_seeds, spec, seeds))

    def start(self, work: Callable[[], list[T]]) -> Future[list[T]]:
        with interrupts_held():
            future = self._pool.submit(_do_if_wanted, self._batch.value, work)
        self._futures = [*(each for each in self._futures if not each.done()), future]
        return future

    @property
    def gone(self) -> bool:
        return self._unwanted()

    def abandon(self) -> None:
        """Stop every pending game. Workers that do not finish theirs in a moment are replaced."""
        self._batch.value += 1
        if wait(self._futures, _GRACE).not_done:
            self.recover()

    def recover(self) -> None:
        self.close()
        self._pool = self._new_pool()

    def close(self) -> None:
        with interrupts_held():
            for process in set(multiprocessing.active_children()) - self._others:
                process.kill()
            if sys.version_info < (3, 11, 5) and (tasks := vars(self._pool)["_call_queue"]):
                # There, a pool waits for ever to finish sending a task to the dead (gh-94777).
                tasks._reader.close()
            self._pool.shutdown()


class NoCluster(Exception):
    """The cluster cannot be reached, or has no worker."""


class ClusterWorkers:
    chunk = _CHUNK

    def __init__(self, address: str) -> None:
        from distributed import Client, KilledWorker

        self.deaths: tuple[type[BaseException], ...] = (KilledWorker,)
        # What goes wrong is raised too; Dask's log would repeat it, with tracebacks.
        for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise NoCluster(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise NoCluster(f"the Dask scheduler at {address} has no worker") from None
        self.count = len(self._client.nthreads())
        self._executor = self._client.get_executor(pure=False)

    def submit(self, spec: RunSpec, seeds: range) -> Future[list[GameResult]]:
        future: Future[list[GameResult]] = self._executor.submit(play_seeds, spec, seeds)
        return future

    @property
    def gone(self) -> bool:
        return bool(self._client.status != "running")

    def recover(self) -> None:
        """Do nothing, since the scheduler replaces a dead worker."""

    def close(self) -> None:
        # The scheduler drops a closed client's work. To cancel it might wait on a dead one.
        with suppress(OSError):
            self._client.close(timeout=_CONNECT_SECONDS)
