"""The parts of the soak that are tests, run for many more seeds."""

from collections import Counter
from pathlib import Path

import pytest

from tests.soak.tally import listed

TESTS = Path(__file__).parents[1]
MONKEY = f"{TESTS}/window/test_monkey.py::test_a_monkey_finds_no_crash_and_no_dead_end"


class Watcher:
    def __init__(self):
        self.inputs, self.rounds, self.failed = Counter(), 0, []

    def pytest_runtest_logreport(self, report):
        if report.when == "call":
            self.rounds += 1
            self.inputs.update(screen for _, screen in report.user_properties)
        if report.failed:
            self.failed.append(report.nodeid)


def _watched(tests, workers, options):
    watcher = Watcher()
    options += f" -q --tb=short -n {workers if workers > 1 else 0}"
    options += " -Wignore::pytest.PytestAssertRewriteWarning"  # the harness is already imported
    return watcher, int(pytest.main([*tests, *options.split()], [watcher]))


def soak_screens(seeds, workers, screens):
    """With no `screens` named, the monkey starts from each one."""
    tests = [f"{MONKEY}[{seed}-{screen}]" for seed in seeds for screen in screens] or [MONKEY]
    watcher, status = _watched(tests, workers, f"--rounds {seeds.start} {seeds.stop}")
    print(listed("inputs", watcher.inputs))
    for test in watcher.failed:
        seed, _, screen = test.partition("[")[2].removesuffix("]").partition("-")
        print(f'FAILED: python -m tests.soak --screens "{screen}" --seeds {seed}')
    inputs, failed = watcher.inputs.total(), len(watcher.failed)
    print(f"{watcher.rounds:,} rounds, {inputs:,} inputs, {failed:,} failed")
    return status


def soak_tests(times, workers):
    watcher, status = _watched([str(TESTS)], workers, f"-m seeded --longer {times}")
    for test in watcher.failed:
        print(f'FAILED: python -m pytest "{test}" --longer {times}')
    return status
