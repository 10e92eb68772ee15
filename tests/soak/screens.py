"""The window's monkey, for many seeds. It runs under pytest, whose fixtures keep it from harm."""

from collections import Counter
from pathlib import Path

import pytest

from tests.soak.tally import listed

MONKEY = "tests/window/test_monkey.py::test_a_monkey_finds_no_crash_and_no_dead_end"


class Watcher:
    def __init__(self):
        self.inputs, self.rounds, self.failed = Counter(), 0, []

    def pytest_runtest_logreport(self, report):
        if report.when == "call":
            self.rounds += 1
            self.inputs.update(screen for _, screen in report.user_properties)
        if report.failed:
            self.failed.append(report.nodeid.partition("[")[2].removesuffix("]"))


def soak_screens(seeds, workers, screens):
    """With no `screens` named, it starts from each one."""
    watcher, monkey = Watcher(), str(Path(__file__).parents[2] / MONKEY)
    tests = [f"{monkey}[{seed}-{screen}]" for seed in seeds for screen in screens] or [monkey]
    options = f"-q --tb=short -n {workers * (workers > 1)} --rounds {seeds.start} {seeds.stop}"
    imported = (
        "-Wignore::pytest.PytestAssertRewriteWarning"  # the games have brought in the harness
    )
    status = pytest.main([*tests, *options.split(), imported], [watcher])
    print(listed("inputs", watcher.inputs))
    for seed, _, screen in (each.partition("-") for each in watcher.failed):
        print(f'FAILED: python -m tests.soak --screens "{screen}" --seeds {seed}')
    inputs, failed = watcher.inputs.total(), len(watcher.failed)
    print(f"{watcher.rounds:,} rounds, {inputs:,} inputs, {failed:,} failed")
    return int(status)
