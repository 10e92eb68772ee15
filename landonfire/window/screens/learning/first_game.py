"""The first game: a real one at an easy level, with a coach who tells each rule as it arises."""

from ....game import Game
from ....saves.autosave import Autosave
from ....saves.catalogue import catalogue
from ....saves.seed_marks import SeedMarks
from ....scenario import Scenario, load_scenario
from ....scenario.phrasing import counted
from ....text import glossary
from ....text.coach import Hint, hints
from ...map.portraits import vignette
from ...ui.canvas import Box, Canvas
from ...ui.theme import BLUE, BODY, STRONG
from ...ui.widgets import cut_bottom
from ..dialog import Choice, Page
from ..game.play import Play
from ..screen import ScreenStack
from ..setup.launch import goal
from .coach_note import CoachedPlay, CoachNote

_COACHED, _DISMISSED = "coached", "no more"  # kept with the rules that have been taught


class FirstGame(CoachedPlay):
    def __init__(self, stack: ScreenStack, game: Game, autosave: Autosave | None) -> None:
        super().__init__(stack, game, autosave)
        self.hint: Hint | None = None
        self._moves = self.controller.moves
        self._thought: object = None
        self.seed.taught.add(_COACHED)

    def update(self, now: float) -> bool:
        moving, controller = super().update(now), self.controller
        forecast, taught = controller.fresh_forecast, len(self.seed.taught)
        state = controller.moves, controller.waiting, controller.chosen, taught, forecast
        if state == self._thought:
            return moving
        if not controller.waiting:
            self._choose_hint()
        # While an order is being shown the note stays, so that the column does not jump.
        enemys_turn = controller.waiting and controller.shown.phase != "orders"
        self.note = self._make_note(self.hint) if self.hint and not enemys_turn else None
        self._thought = None if controller.waiting else state
        return moving or not controller.waiting

    def _choose_hint(self) -> None:
        taught, last, moves = self.seed.taught, self.hint, self.controller.moves
        game, forecast = self.controller.game, self.controller.fresh_forecast
        offered = [] if _DISMISSED in taught else list(hints(game, forecast))
        pending = last and last.is_task and any(hint.rule == last.rule for hint in offered)
        if last and moves != self._moves and not pending:
            taught.add(last.rule)
        self.hint, self._moves = next((h for h in offered if h.rule not in taught), None), moves

    def _make_note(self, hint: Hint) -> CoachNote:
        unchosen = hint.general not in ("", self.controller.chosen)
        show = (f"general:{hint.general}",) if unchosen else hint.show
        label = "Skip this" if hint.is_task else "Got it"
        choices = [
            Choice("no-coach", "No more hints", lambda: self.seed.taught.add(_DISMISSED)),
            Choice("next", label, self._pass),
        ]
        main = "" if hint.is_task else "next"
        return CoachNote(hint.title, hint.text, hint.instruction, show, choices, main)

    def _pass(self) -> None:
        if self.hint:
            self.seed.taught.add(self.hint.rule)

    def prompt(self) -> str:
        """Repeat the coach's task above the map, where the player looks for what to do."""
        hint = self.hint
        sent = hint and hint.is_task and hint.general and not self.controller.aim
        return f"{hint.title}. {hint.instruction}" if hint and sent else super().prompt()

    def warnings(self) -> list[str]:
        """Warn only of losses in the first turn, as other rules have not been taught yet."""
        return super().warnings() if self.controller.game.turn > 1 else self.loss_warnings()


class GoalPage(Page):
    """The page that states the goal of the first game, before any rule is taught."""

    figure_height = 380

    def __init__(self, stack: ScreenStack, scenario: Scenario) -> None:
        self._scenario, title = scenario, scenario.subtitle or scenario.title
        super().__init__(stack, title, [], [Choice("back", "Take command")], 680)
        armies = counted(
            scenario.staff.size if scenario.staff else len(scenario.generals), "army", "armies"
        )
        capital = glossary.capital(scenario)
        fleets = (
            f"You command {armies}. The {scenario.sides.french} are coming, and if they reach "
            f"{capital} you lose. Until they land, keep the country from burning."
        )
        note = "A blue note, on the right, will tell you each rule as you need it."
        self._lines = (
            (goal(scenario), STRONG.at(22)),
            (fleets, BODY.at(17)),
            (note, STRONG.at(16).in_(BLUE)),
        )

    def figure(self, canvas: Canvas, box: Box) -> None:
        box.height -= 8
        for text, style in reversed(self._lines):
            row = cut_bottom(box, canvas.height_of(text, style, box.width) + 8)
            canvas.paragraph(text, row.topleft, row.width, style, "centre")
        vignette(canvas, self._scenario, "landing", box.inflate(0, -10), "ship")


def begin_first_game(stack: ScreenStack) -> None:
    scenario = load_scenario(catalogue().flagship, difficulty=catalogue().first_level)
    stack.begin(Game(scenario), play=FirstGame)
    stack.push(GoalPage(stack, scenario))


def play_screen_for(stack: ScreenStack, game: Game, autosave: Autosave | None) -> Play:
    """Return the screen for a game, with the coach if the game was begun with him."""
    taught = SeedMarks(game).taught
    coached = _COACHED in taught and _DISMISSED not in taught
    return (FirstGame if coached else Play)(stack, game, autosave)
