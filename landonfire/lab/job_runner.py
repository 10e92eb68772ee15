"""One job at a time, on a thread of its own and on workers that give way to the window."""

from collections.abc import Callable, Generator
from contextlib import closing, suppress
from queue import SimpleQueue
from threading import Thread

from ..saves.user_folder import log_error
from .workers import LocalWorkers, all_cores

Job = Callable[[LocalWorkers], Generator[None]]  # it yields wherever it may be dropped


class JobRunner:
    def __init__(self) -> None:
        self.trouble = ""  # why the last job stopped short
        self._jobs: SimpleQueue[Job | None] | None = None
        self._thread: Thread | None = None

    def begin(self, job: Job) -> None:
        """Start a job, in place of whatever is being done."""
        self.trouble = ""
        if not self._jobs:
            self._jobs = SimpleQueue()
            self._thread = Thread(target=self._work, args=(self._jobs, self._thread), daemon=True)
            self._thread.start()
        self._jobs.put(job)

    def pause(self) -> None:
        """Drop the job, and keep the workers."""
        self.begin(_nothing)

    def close(self) -> None:
        """Stop the workers within a moment. The next job starts new ones."""
        if self._jobs:
            self._jobs.put(None)
        self._jobs = None

    def _work(self, jobs: SimpleQueue[Job | None], last: Thread | None) -> None:
        if last:
            last.join()

        def unwanted() -> bool:
            """Tell whether a newer job has come, or the runner has been closed."""
            return not jobs.empty()

        with closing(LocalWorkers(all_cores(), gently=True, unwanted=unwanted)) as workers:
            while job := jobs.get():
                try:
                    workers.abandon()
                    with closing(job(workers)) as steps:
                        while not unwanted() and next(steps, True) is None:
                            pass
                except Exception as error:  # No other thread would hear of it.
                    if not unwanted():
                        self.trouble = f"The games have stopped: {error}."
                        with suppress(OSError):
                            log_error(error)


def _nothing(workers: LocalWorkers) -> Generator[None]:
    yield
