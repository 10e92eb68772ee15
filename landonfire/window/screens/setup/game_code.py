"""Games whose terms are given: by a friend's code, or by the date."""

from datetime import date
from functools import partial

from ....game import Game
from ....lab.job_runner import JobRunner
from ....saves.game_codes import EXAMPLE, BadCode, Terms, code_of, decode, terms_of, todays_terms
from ....saves.player_record import read_record
from ....scenario.optional import OPTIONAL_RULES
from ....scenario.phrasing import listed
from ...map.portraits import vignette
from ...session.par import Par
from ...ui import keyboard
from ...ui.canvas import Box, Canvas
from ...ui.theme import ALARM, ASIDE, BODY, GREEN, HEADING, STRONG
from ...ui.widgets import Field, cut_top
from ..dialog import BACK, Choice, Page, tell
from ..menus.record import REPLAY_MARK, result_words, warn_of_damage
from ..screen import ScreenStack
from .launch import launch


def _described(terms: Terms) -> str:
    scenario = terms.offer.scenario
    assert scenario
    level = f", {scenario.difficulties[terms.level].name}" if terms.level else ""
    rules = listed([OPTIONAL_RULES[rule].name for rule in terms.rules or ()]) or "no optional rule"
    rules = f", with {rules}" if terms.rules is not None else ""
    return f"{scenario.title}{level}, seed {terms.seed}{rules}."


def share(stack: ScreenStack, code: str) -> None:
    copied = "It has been copied, ready to paste. " if keyboard.copy(code) else ""
    how = "A friend who gives it to Enter a code, under Challenges, gets the same game."
    tell(stack, code, copied + how)


def share_game(stack: ScreenStack, game: Game) -> None:
    if terms := terms_of(game):
        share(stack, code_of(terms))
    else:
        why = "No scenario on the list begins this game. Send your friend a save instead."
        tell(stack, "This game has no code", why)


class EnterCode(Page):
    figure_height = 120
    field: Field

    def __init__(self, stack: ScreenStack) -> None:
        choices = [
            BACK,
            Choice("paste", "Paste", self._paste, closes=False),
            Choice("begin", "Take command", self._begin, closes=False),
        ]
        text = "A code carries a game’s scenario, level, rules and dice. Its menu gives one."
        super().__init__(stack, "A game code", [(text, BODY.at(15))], choices, 640)
        self.field, self._read = Field(hint=EXAMPLE, most=300), ""
        self._terms: Terms | None = None
        self._fault = self._doubt = ""

    def _paste(self) -> None:
        self.field.text = ""
        self.field.type(" ".join(keyboard.clipboard_text().split()))

    def update(self, now: float) -> bool:
        """Recognise a good code as it is typed. A bad one gets no message until it is tried."""
        if changed := self.field.text != self._read:
            self._take_in()
            self._fault = ""
        return changed

    def _take_in(self) -> None:
        self._read = self.field.text
        try:
            self._terms, self._doubt = decode(self._read)
        except BadCode as error:
            self._terms, self._doubt, self._fault = None, "", str(error)

    def _begin(self) -> None:
        self._take_in()
        if self._terms:
            launch(self._stack, self._terms)

    def figure(self, canvas: Canvas, box: Box) -> None:
        box = box.inflate(-20, 0)
        self.field.draw(canvas, "code", cut_top(box, 34, 8), lambda: None, active=True)
        text = _described(self._terms) if self._terms else self._fault
        box.top = canvas.paragraph(
            text[:260], box.topleft, box.width, STRONG.at(15).in_(GREEN if self._terms else ALARM)
        )
        if self._doubt:
            canvas.paragraph(self._doubt[:260], box.topleft, box.width, BODY.at(15).in_(ALARM))


class Today(Page):
    figure_height = 317

    def __init__(self, stack: ScreenStack) -> None:
        day, self._record = date.today(), read_record()
        self._terms = todays_terms(day)
        self._code = code_of(self._terms)
        first = next((g for g in self._record.games[::-1] if g.code == self._code), None)
        self._result = f"Your first try: {result_words(first)}. {REPLAY_MARK}" if first else ""
        copy = Choice("share", "Copy its code", partial(share, stack, self._code), closes=False)
        label = "Play it again" if first else "Take command"
        begin = Choice("begin", label, partial(launch, stack, self._terms), closes=False)
        super().__init__(stack, f"The game of {day.day} {day:%B %Y}", [], [BACK, copy, begin], 640)
        self._scenario = self._terms.load()
        self._par, self._runner = Par(self._scenario, self._terms.seed or 0), JobRunner()
        self._par_shown = False
        self._runner.begin(self._par.work)

    def leave(self) -> None:
        self._runner.close()

    def update(self, now: float) -> bool:
        shown, self._par_shown = self._par_shown, self._par.is_known
        return warn_of_damage(self._stack, self._record) or shown != self._par_shown

    def figure(self, canvas: Canvas, box: Box) -> None:
        vignette(canvas, self._scenario, "landing", cut_top(box, box.height - 127, 6), "ship")
        lines = (
            (_described(self._terms), HEADING.at(21)),
            ("Everyone has the same dice, cards and enemies today.", BODY.at(15)),
            (self._runner.trouble or self._par.words(), STRONG.at(15)),
            (self._result or f"Its code is {self._code}.", ASIDE.at(15)),
        )
        for text, style in lines:
            canvas.text(text, cut_top(box, 27).center, style, "centre", room=box.width)
