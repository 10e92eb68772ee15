"""What the generals do without being told, each with its switch."""

from functools import partial

from ....saves.settings import Standing
from ...ui.canvas import Box, Canvas
from ...ui.theme import BODY
from ...ui.widgets import cut_top, toggle
from ..dialog import Choice, Dialog
from ..screen import ScreenStack

_ORDERS: dict[Standing, str] = {
    "recruit": "Where recruits are free, a general who comes by fills his ranks.",
    "draw": "A free draw is taken as the turn opens, if the hand has room.",
    "aim": "A card or an ability with only one target is played on one click.",
    "together": "Armies that retreat go together.",
    "share": "Losses fall on the strongest armies, without asking.",
}
_ROW = 40


class StandingOrders(Dialog):
    figure_height = _ROW * len(_ORDERS)

    def __init__(self, stack: ScreenStack) -> None:
        text = [("The log tells what these do. They hold for all your games.", BODY.at(15))]
        super().__init__(stack, "Standing orders", text, [Choice("back", "Done")], 600)

    def _switch(self, name: Standing) -> None:
        wanted = {*self._stack.settings.standing} ^ {name}
        self._stack.preferences.change(standing=tuple(each for each in _ORDERS if each in wanted))

    def figure(self, canvas: Canvas, box: Box) -> None:
        height = box.height / len(_ORDERS)
        for name, words in _ORDERS.items():
            row, on = cut_top(box, height - 8, 8), name in self._stack.settings.standing
            switch, place = partial(self._switch, name), Box(row.topleft, (56, row.height))
            toggle(canvas, f"standing:{name}", place, "On" if on else "Off", switch, down=on)
            canvas.text(words, (row.left + 68, row.centery), BODY.at(15), room=row.width - 68)
