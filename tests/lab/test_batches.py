from concurrent.futures import Future

import pytest

from landonfire.lab import batches
from landonfire.lab.runs import RunSpec, play_seeds
from landonfire.world.chance import OffScript, Script


class Stub:
    """Workers that play at once, up to a seed where `fate` has the future."""

    count, chunk, deaths, gone = 1, 10, (), False

    def __init__(self, fate):
        self.fate = fate

    def submit(self, spec, seeds):
        future = Future()
        if seeds[0] < 2:
            future.set_result(play_seeds(spec, seeds))
        else:
            self.fate(future)
        return future


@pytest.mark.parametrize(
    ("fate", "why"),
    [
        (Future.cancel, "the scheduler has closed"),
        (lambda future: future.set_exception(OSError("closed")), "no longer be reached"),
        (lambda future: future.set_exception(ModuleNotFoundError("landonfire")), "installed"),
    ],
)
def test_lost_workers_cost_only_the_games_to_come(scenario, fate, why):
    results = batches.play(Stub(fate), [RunSpec.of(scenario, "idle", 200)], range(4))
    assert [next(results)[0].seed for _ in range(2)] == [0, 1]
    with pytest.raises(batches.WorkersLost, match=why):
        next(results)


def test_a_future_that_will_never_be_answered_is_given_up(scenario):
    workers = Stub(id)
    workers.gone = True
    with pytest.raises(batches.WorkersLost, match="the scheduler has closed"):
        next(batches.play(workers, [RunSpec.of(scenario, "idle", 200)], range(2, 3)))


def test_no_wait_for_a_game_is_endless(scenario, monkeypatch):
    def interrupted(condition, timeout=None):
        waits.append(timeout)
        raise KeyboardInterrupt

    waits = []
    results = batches.play(Stub(id), [RunSpec.of(scenario, "idle", 200)], range(2, 3))
    with monkeypatch.context() as patch:
        patch.setattr("threading.Condition.wait", interrupted)
        with pytest.raises(KeyboardInterrupt):
            next(results)
    assert 0 < waits[0] < 1


def test_a_missing_pick_is_told_with_its_cause():
    with pytest.raises(
        OffScript, match="picks: rising/clans, for event:muster, needs one from a, b"
    ):
        Script().pick(("a", "b"), "rising/clans", "event:muster")


def test_workers_stop_though_a_large_task_is_still_being_sent(python):
    script = (
        "import time\n"
        "from landonfire.lab.workers import LocalWorkers\n"
        "cores = LocalWorkers(1)\n"
        "cores.submit(bytes(300_000), range(1))\n"
        "time.sleep(0.05)\n"
        "cores.close()"
    )
    assert python("-c", script).wait(60) == 0
