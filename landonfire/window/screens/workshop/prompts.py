"""Small dialogs that ask for one thing: a pick from a list, or a name."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from ....art.drawings import drawing
from ....scenario.period import PERIODS
from ....workshop.creating.csv_sheet import simplified
from ....workshop.creating.template import PERIOD
from ...ui.canvas import TIGHT, Box, Canvas, Point
from ...ui.scrolling import Scroller
from ...ui.theme import ASIDE, BLUE, BODY, GOLD, INK, STRONG
from ...ui.widgets import Field, cut_bottom, cut_top, grid, split_columns, tile
from ..dialog import BACK, Choice, Dialog
from ..screen import ScreenStack

_COLOURS = (
    *("#7a1410", "#a3480f", "#8a6d12", "#1f4d2b", "#175a5c", "#1b2f66", "#4b2468", "#17130f"),
    *("#b0241b", "#e8681c", "#d9a12b", "#2f7d4f", "#2a8c8f", "#23458c", "#7447a0", "#6b6257"),
    *("#e58a7d", "#f3b27c", "#f2dc7a", "#93c48a", "#8fcfca", "#8fabde", "#c6a3dc", "#ffffff"),
)
_FEW = 9  # options, which need no searching


@lru_cache(maxsize=2**14)
def _plain(text: str) -> str:
    """Return a name without accents or punctuation, for searching."""
    return simplified(text).replace("-", " ")


class PickList(Dialog):
    """Typing narrows the list, and Enter takes the first that is left."""

    scroller: Scroller
    field: Field

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        options: Mapping[str, str],
        take: Callable[[str], object],
        *,
        notes: Mapping[str, str] | None = None,
        chosen: object = None,
    ) -> None:
        nothing = "" if options else "There is none yet. Add one on its own page first."
        super().__init__(stack, title, [(nothing, BODY.at(15))], [BACK], 560)
        self._options, self._notes, self._chosen, self._on_pick = options, notes or {}, chosen, take
        self.scroller, self.field = Scroller("options"), Field(hint="Type to search")
        self._step = 46 if notes else 30
        self.figure_height = min(440, len(options) * self._step + 12 + 36 * (len(options) > _FEW))

    @property
    def least(self) -> Point:
        return TIGHT

    def _found(self) -> list[str]:
        """Return the options that have every typed word, the closest first."""
        sought = _plain(self.field.text)
        names = {key: _plain(f"{name} {key}") for key, name in self._options.items()}

        def has_all(text: str) -> bool:
            return all(word in text for word in sought.split())

        found = (
            key for key in names if has_all(f"{names[key]} {_plain(self._notes.get(key, ''))}")
        )
        return sorted(
            found,
            key=lambda key: (
                not names[key].startswith(sought),
                sought not in names[key],
                not has_all(names[key]),
            ),
        )

    def _pick(self, option: str) -> None:
        self._stack.pop()
        self._on_pick(option)

    def key(self, name: str) -> bool:
        if name == "return" and self.field.text:
            for first in self._found()[:1]:
                self._pick(first)
            return True
        return super().key(name)

    def figure(self, canvas: Canvas, box: Box) -> None:
        if len(self._options) > _FEW or self.field.text:
            self.field.draw(canvas, "search", cut_top(box, 28, 8), lambda: None, active=True)
        box.height -= 8
        if not (found := self._found()) and self.field.text:
            canvas.text("Nothing has those words.", box.center, ASIDE.at(15), "centre")
        for _, option, row in self.scroller.rows(canvas, box, found, lambda _: self._step):
            pick, down = partial(self._pick, option), option == self._chosen
            room = tile(canvas, f"pick:{option}", cut_top(row, self._step - 3), pick, down=down)
            y = room.top + 8
            canvas.text(self._options[option], (room.left, y), STRONG, room=room.width)
            if note := self._notes.get(option):
                canvas.text(note, (room.left, y + 17), ASIDE.at(13), room=room.width)


class NamePrompt(Dialog):
    figure_height = 46
    field: Field

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        take: Callable[[str], object],
        hint: str = "Its name",
        verb: str = "Add",
    ) -> None:
        super().__init__(stack, title, [], [BACK, Choice("confirm", verb, self._finish, False)])
        self.field, self._on_name = Field(hint=hint, most=80), take

    @property
    def home(self) -> str:
        return "field:name"

    def _finish(self) -> None:
        if name := " ".join(self.field.text.split()):
            self._stack.pop()
            self._on_name(name)

    def figure(self, canvas: Canvas, box: Box) -> None:
        self.field.draw(canvas, "name", cut_top(box, 32), lambda: None, active=True)


class WarPrompt(NamePrompt):
    """It asks for a new war's title, and for its period by sight."""

    QUESTION = "What is your war called?"
    figure_height = 190

    def __init__(
        self, stack: ScreenStack, take: Callable[[str, str], object], title: str = ""
    ) -> None:
        super().__init__(stack, self.QUESTION, lambda name: take(name, self._period), verb="Begin")
        self.field, self._period = Field(title[:80], "Its title", most=80), PERIOD

    def figure(self, canvas: Canvas, box: Box) -> None:
        super().figure(canvas, cut_top(box, 32, 12))
        cells = split_columns(cut_top(box, 132), len(PERIODS), 8)
        for (period, name), cell in zip(PERIODS.items(), cells, strict=True):
            choose = partial(setattr, self, "_period", period)
            room = tile(canvas, f"period:{period}", cell, choose, down=period == self._period)
            canvas.text(name, cut_bottom(room, 20).center, STRONG.at(15), "centre")
            soldier = drawing("battle", "infantry-firing", period).replace("COAT", BLUE)
            canvas.svg(soldier, Box(0, 0, 1, 1).fit(room), "15 15 105 105")


class ColourPicker(Dialog):
    figure_height = 130

    def __init__(self, stack: ScreenStack, take: Callable[[str], object]) -> None:
        super().__init__(stack, "Choose a colour", [], [BACK], 480)
        self._on_colour = take

    def figure(self, canvas: Canvas, box: Box) -> None:
        for colour, place in zip(_COLOURS, grid(box, 3, 34, 5, 8, 5), strict=True):
            take = partial(self._take, Choice(colour, "", partial(self._on_colour, colour)))
            pointed = canvas.hot(f"pick:{colour}", place, take)
            canvas.fill(place, colour, 3)
            canvas.outline(place, GOLD if pointed else INK, 3 if pointed else 1, 3)
