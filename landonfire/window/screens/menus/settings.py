"""The settings, which take effect and are kept as they are changed."""

from functools import partial
from typing import get_args, get_type_hints

from ....saves.settings import Settings
from ...ui.canvas import TEXT_SIZES, Box, Canvas
from ...ui.theme import ALARM, ASIDE, STRONG
from ...ui.widgets import cut_top, options
from ..dialog import Choice, Page
from ..screen import ScreenStack

_LABELS = {
    "text_size": "Text size",
    "speed": "The enemy's turn",
    "motion": "Motion",
    "sound": "Sound",
    "display": "Display",
}


def _label(name: str, value: str) -> str:
    return f"{TEXT_SIZES[value]:.0%}" if name == "text_size" else value.capitalize()


class SettingsDialog(Page):
    figure_height = 42 * len(_LABELS) + 52

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack, "Settings", [], [Choice("back", "Done")], 720)

    def _change(self, name: str, value: str) -> None:
        self._stack.preferences.change(**{name: value})
        if name == "sound":
            self._stack.sound("dice")

    def figure(self, canvas: Canvas, box: Box) -> None:
        stack, kinds = self._stack, get_type_hints(Settings)
        for name, label in _LABELS.items():
            row = cut_top(box, 30, 5) if canvas.cramped else cut_top(box, 34, 8)
            canvas.text(label, row.midleft, STRONG.at(15))
            row.update(row.left + 150, row.top, row.width - 150, row.height)
            labels = {value: _label(name, value) for value in get_args(kinds[name])}
            chosen = getattr(stack.settings, name)
            options(canvas, name, row, labels, chosen, partial(self._change, name))
        if trouble := stack.preferences.trouble:
            canvas.paragraph(trouble[:260], box.topleft, box.width, STRONG.at(12.5).in_(ALARM))
        else:
            text = "With motion reduced, nothing slides, tumbles or pulses."
            canvas.text(text, cut_top(box, 24).center, ASIDE.at(14), "centre")
