from concurrent.futures import Future
from pathlib import Path

import pytest

from landonfire import load_scenario
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.lab.tallies import Tally

HERE = Path(__file__).parent


class InProcess:
    """Workers that play at once, and count their games."""

    count, chunk, deaths, gone, games = 1, 10, (), False, 0

    def submit(self, spec, seeds):
        self.games += len(seeds)
        (future := Future()).set_result(play_seeds(spec, seeds))
        return future


@pytest.fixture
def in_process():
    return InProcess()


@pytest.fixture(scope="session")
def parish():
    def parish(settings=None, file="parish.toml"):
        return load_scenario(HERE / file, settings)

    return parish


@pytest.fixture(scope="session")
def played():
    def played(scenario, games, bot="doctrine", label=""):
        tally = Tally(label, RunSpec.of(scenario, bot, 30, with_stats=True))
        for result in play_seeds(tally.spec, range(games)):
            tally.add(result)
        return tally

    return played
