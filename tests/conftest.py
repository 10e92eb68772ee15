import gc
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from hypothesis import settings

from landonfire import load_scenario

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# What a command prints must not depend on the terminal that the tests were started from.
os.environ["COLUMNS"] = "80"
for name in list(os.environ):
    if name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE") or name.startswith("DASK_"):
        del os.environ[name]

pytest.register_assert_rewrite("tests.harness", "tests.window.driver")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--longer", type=int, default=1, help="multiply each seeded loop by this")
    parser.addoption(
        "--rounds", type=int, nargs=2, default=[0, 1], help="the monkey's first seed, and its stop"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "seeds" in item.fixturenames:
            item.add_marker("seeded")
    # Games make many small objects, and the collector would walk every test's module for each.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def seeds(pytestconfig):
    """A range of so many seeds, or many times more in the soak."""
    return lambda count: range(count * pytestconfig.getoption("longer"))


@pytest.fixture(scope="session")
def scenario():
    return load_scenario("1796")


@pytest.fixture(autouse=True)
def _debriefs_when_asked(monkeypatch):
    """A last page that is left open must not go on playing games under the next test."""
    from tests.window.workshop import Waiting

    for module in ("screens.setup.game_code", "session.debriefing"):
        monkeypatch.setattr(f"landonfire.window.{module}.JobRunner", Waiting)


@pytest.fixture(autouse=True)
def _learns_when_asked(monkeypatch):
    """To learn a new dilemma takes two thousand games, which only the tests of learning want."""
    monkeypatch.setattr("landonfire.lab.learning.best_answers", lambda workers, document: ())


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test writes among the user's own saves."""
    monkeypatch.setenv("LANDONFIRE_HOME", str(folder := tmp_path / "Éire 测试"))
    return folder


def _hear_ctrl_c():
    """A shell's background job ignores SIGINT, and would hand that down."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


@pytest.fixture
def python(tmp_path):
    """Start Python with some arguments. However the test ends, that and its children end too."""
    started = []

    def start(*arguments, **options):
        if os.name != "nt":
            options |= {"start_new_session": True, "preexec_fn": _hear_ctrl_c}
        options = {"cwd": tmp_path, "stdin": subprocess.DEVNULL, **options}
        started.append(psutil.Popen([sys.executable, *arguments], **options))
        return started[-1]

    yield start
    for process in started:
        with suppress(psutil.NoSuchProcess, ProcessLookupError, PermissionError):
            if os.name == "nt":
                for each in (*process.children(recursive=True), process):
                    each.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)  # the group, which outlives its leader
        with process:  # closes its pipes, and waits
            pass
