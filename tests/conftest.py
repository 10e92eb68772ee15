import os

import pytest
from hypothesis import settings

from landonfire import load_scenario

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

pytest.register_assert_rewrite("tests.harness", "tests.window.driver")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--games", type=int, default=80, help="how many games the random-play harness plays"
    )
    parser.addoption("--mutants", type=int, default=160, help="files of each kind to fuzz")
    parser.addoption("--prods", type=int, default=150, help="the monkey's inputs on each screen")


@pytest.fixture(scope="session")
def scenario():
    return load_scenario("1796")


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test writes among the user's own saves."""
    monkeypatch.setenv("LANDONFIRE_HOME", str(folder := tmp_path / "Éire 测试"))
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    return folder
