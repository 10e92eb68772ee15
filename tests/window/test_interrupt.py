import gc

import pytest

from landonfire.window import desktop
from landonfire.window.screens.screen import Screen


def test_ctrl_c_lets_each_screen_stop_its_work(monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    left = []

    class Busy(Screen):
        def update(self, now):
            raise KeyboardInterrupt

        def leave(self):
            left.append(self)

    with pytest.raises(KeyboardInterrupt):
        desktop.run(lambda stack: stack.show(Busy()))
    assert len(left) == 1
