"""Choose a scenario and a level."""

from functools import partial

from ...game import Game
from ...scenario import Scenario, load_scenario
from ...scenario.documents import built_in_scenarios
from ..canvas import Box, Canvas
from ..theme import ASIDE, BODY, HEADING, STRONG
from ..widgets import across, button, cut, cut_bottom
from .dialog import Choice, Dialog
from .screen import Stage


class NewGame(Dialog):
    figure_height = 330

    def __init__(self, stage: Stage, playing: Scenario) -> None:
        choices = [Choice("back", "Go back"), Choice("begin", "Take command", self._begin)]
        super().__init__(stage, "A new game", [], choices, width=780)
        self._scenarios = {name: load_scenario(name) for name in built_in_scenarios()}
        titles = {scenario.title: name for name, scenario in self._scenarios.items()}
        self._name = titles.get(playing.title, next(iter(self._scenarios)))
        self._level = "normal"

    def _begin(self) -> None:
        self._stage.begin(Game(load_scenario(self._name, difficulty=self._level)))

    def figure(self, canvas: Canvas, box: Box) -> None:
        scenario = self._scenarios[self._name]
        levels = cut_bottom(box, 70)
        shelf = Box(box.topleft, (210, box.height))
        for name, each in self._scenarios.items():
            choose, chosen = partial(setattr, self, "_name", name), name == self._name
            button(
                canvas, f"scenario:{name}", cut(shelf, 36, 8), each.title, choose, primary=chosen
            )
        page = Box(box.left + 234, box.top, box.width - 234, box.height)
        canvas.text(scenario.title, cut(page, 30).midleft, HEADING.at(24), room=page.width)
        canvas.text(scenario.subtitle, cut(page, 22, 6).midleft, ASIDE.at(15), room=page.width)
        canvas.paragraph(scenario.briefing, page.topleft, page.width, BODY.at(16))

        places = across(cut(levels, 32, 6), len(scenario.difficulties), 8)
        for (name, level), place in zip(scenario.difficulties.items(), places, strict=True):
            choose, chosen = partial(setattr, self, "_level", name), name == self._level
            button(canvas, f"level:{name}", place, level.name, choose, primary=chosen)
        words = scenario.difficulties[self._level].description
        canvas.text(
            f"{words} No level loads the dice.", levels.center, STRONG, "centre", room=levels.width
        )
