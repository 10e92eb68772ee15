"""Who shares the screen, and which generals each commands."""

from functools import partial

from ....scenario import Scenario
from ...ui.canvas import Box, Canvas
from ...ui.theme import ASIDE
from ...ui.widgets import Field, button, cut_top, grid, options, split_columns
from ..dialog import Choice, Page
from ..screen import ScreenStack

MOST = 4


class Party:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.count = max(1, min(MOST, len(names)))
        typed = [*names, *[""] * MOST][:MOST]
        self.fields = [Field(name, f"Player {n}", 20) for n, name in enumerate(typed, 1)]
        self._handed: dict[int, int] = {}  # how often each general has been handed on

    @property
    def names(self) -> tuple[str, ...]:
        """One player needs no name."""
        typed = [field.text.strip() for field in self.fields[: self.count]]
        if typed == [""]:
            return ()
        return tuple(name or f"Player {n}" for n, name in enumerate(typed, 1))

    def hand_on(self, place: int) -> None:
        self._handed[place] = self._handed.get(place, 0) + 1

    def commands(self, scenario: Scenario) -> dict[str, str]:
        """Return the player of each general, dealing the generals out in turn."""
        names = self.names
        return {
            general: names[(place + self._handed.get(place, 0)) % len(names)]
            for place, general in enumerate(scenario.generals if names else ())
        }


class Players(Page):
    figure_height = 260

    def __init__(self, stack: ScreenStack, party: Party, scenario: Scenario) -> None:
        super().__init__(stack, "Who is playing?", [], [Choice("back", "Done")], 700)
        party.count = min(party.count, len(scenario.generals))
        self._party, self._scenario, self.field = party, scenario, party.fields[0]

    @property
    def home(self) -> str:
        return f"field:player:{[*map(id, self._party.fields)].index(id(self.field))}"

    def _count(self, count: str) -> None:
        self._party.count, self.field = int(count), self._party.fields[0]

    def figure(self, canvas: Canvas, box: Box) -> None:
        party, counts = self._party, {"1": "One", "2": "Two", "3": "Three", "4": "Four"}
        counts = dict(list(counts.items())[: len(self._scenario.generals)])
        options(canvas, "players", cut_top(box, 30, 6), counts, str(party.count), self._count)
        for n, place in enumerate(list(split_columns(cut_top(box, 30, 6), MOST, 4))[: party.count]):
            field = party.fields[n]
            enter = partial(setattr, self, "field", field)
            field.draw(canvas, f"player:{n}", place, enter, active=field is self.field)
        if party.count == 1:
            hint = "One player commands every general. A name is only for the record."
            canvas.text(hint, cut_top(box, 24).center, ASIDE.at(14), "centre", room=box.width)
            return
        hint = "You win or lose together. Click a general to hand him to the next player."
        canvas.text(hint, cut_top(box, 22, 6).midleft, ASIDE.at(14), room=box.width)
        places = grid(box, 4, 30, 6, columns=2, apart=6)
        for n, (general, player) in enumerate(party.commands(self._scenario).items()):
            name, hand_on = self._scenario.generals[general].name, partial(party.hand_on, n)
            button(canvas, f"command:{general}", places[n], name, hand_on, note=player)
