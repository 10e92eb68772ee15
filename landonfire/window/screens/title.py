"""The title screen."""

from datetime import date
from functools import lru_cache, partial

from ... import __version__
from ...saves.catalogue import catalogue
from ...saves.game_codes import todays_terms
from ...saves.player_record import Record as Entries
from ...saves.save_list import list_saves, summarise_save
from ...saves.scenario_list import built_in_offer
from ...scenario import BadFile
from ...scenario.levels import ladder
from ..session.puzzles import raw_puzzles
from ..ui.canvas import TIGHT, Box, Canvas, Point
from ..ui.theme import ASIDE, BRIGHT, GOLD, HEADING, PAPER, TITLE, WARNING
from ..ui.widgets import button, cut_top, split_columns
from .dialog import Choice
from .learning.first_game import begin_first_game
from .learning.positions import Positions
from .learning.tutorial import Tutorial
from .menus.record import Record, read_record_and_warn
from .menus.saved_games import SaveList, open_file, summary
from .menus.settings import SettingsDialog
from .menus.text_screens import open_credits, open_rulebook
from .menus.title_picture import title_picture
from .screen import Screen, ScreenStack
from .setup.game_code import EnterCode, Today
from .setup.ladder import Ladder, rungs_won
from .setup.new_game import NewGame

_picture = lru_cache(maxsize=2)(title_picture)  # in a window, and on the whole screen
_PITCH = "Four armies. A country about to rise. A fleet on its way."
_MOST_SAVES = 12  # that are read in the search for an unfinished game

_Entry = tuple[Choice, str]  # with a note on what it holds


class Title(Screen):
    def __init__(self, stack: ScreenStack) -> None:
        self._stack, self._flagship = stack, built_in_offer(catalogue().flagship)
        assert self._flagship.scenario, self._flagship.faults
        self._scenario = self._flagship.scenario
        self._menu = ""  # the id of the entry whose own entries are showing
        self._record: Entries | None = None
        self._look_for_saves()

    @property
    def least(self) -> Point:
        return TIGHT

    def uncovered(self) -> None:
        self._look_for_saves()

    def update(self, now: float) -> bool:
        if self._record is not None:
            return False
        self._record = read_record_and_warn(
            self._stack
        )  # only now can a message lie over this screen
        return True

    def _look_for_saves(self) -> None:
        """Find the newest unfinished game. A save that cannot be read may be one."""
        saves = sorted(list_saves(), key=lambda save: not save.automatic)
        self._has_played, self._latest = bool(saves), None
        self._about = "" if saves else "Learn as you go. No rules to read first."
        for save in saves[:_MOST_SAVES]:
            try:
                if summarise_save(save.path).outcome:
                    continue
                self._about = summary(save.path)
            except BadFile:
                self._about = "The last save cannot be read."
            self._latest = save
            return

    def _main_choice(self) -> Choice:
        stack = self._stack
        if self._latest:
            return Choice("continue", "Continue", self._continue)
        if self._has_played:
            return self._new_game()
        return Choice(
            "first-game", f"Play {self._scenario.title}", partial(begin_first_game, stack)
        )

    def _new_game(self) -> Choice:
        return Choice("new-game", "New game", lambda: self._stack.push(NewGame(self._stack)))

    def _continue(self) -> None:
        self._look_for_saves()  # another window may have saved since
        if self._latest:
            open_file(self._stack, self._latest.path)

    def _open(self, menu: str) -> None:
        self._menu = menu
        if self._stack.focus:
            self._stack.focus = self._entries()[0][0].key

    def key(self, name: str) -> bool:
        if name == "return" and (action := self._main_choice().action):
            action()
        if name == "escape":
            self._open("")
        return name in ("return", "escape")

    def read(self, rule: str) -> None:
        open_rulebook(self._stack, self._scenario, rule)

    def _entries(self) -> list[_Entry]:
        menus = {"challenges": self._challenges, "learn": self._learning, "more": self._others}
        if self._menu:
            back = Choice("title", "Back", partial(self._open, ""))
            return [*menus[self._menu](), (back, "")]

        def opens(menu: str) -> Choice:
            return Choice(menu, menu.capitalize(), partial(self._open, menu))

        entries = [
            (self._new_game(), ""),
            (opens("challenges"), "today’s game, ladder, positions"),
            (opens("learn"), "a coach, lessons, the rules"),
            (Choice("workshop", "Workshop", self._open_workshop), "draw your own war"),
            (opens("more"), "saves, record, settings"),
        ]
        return [entry for entry in entries if entry[0].key != self._main_choice().key]

    def _challenges(self) -> list[_Entry]:
        stack, record, rungs = self._stack, self._record or Entries(), ladder(self._scenario)
        today = todays_terms(date.today())
        done = any(g.seed == today.seed and g.source == today.offer.name for g in record.games)
        climbed = rungs_won(record, self._flagship)
        day = "played" if done else f"{date.today().day} {date.today():%B}"
        solved = f"{len(record.solved)} of {len(raw_puzzles())} solved"
        climb = Choice("ladder", "The ladder", lambda: stack.push(Ladder(stack, self._flagship)))
        return [
            (Choice("today", "Today’s game", lambda: stack.push(Today(stack))), day),
            (climb, f"{climbed} of {len(rungs)} rungs"),
            (Choice("positions", "Positions", lambda: stack.push(Positions(stack))), solved),
            (
                Choice("code", "Enter a code", lambda: stack.push(EnterCode(stack))),
                "a friend’s game",
            ),
        ]

    def _learning(self) -> list[_Entry]:
        stack = self._stack
        coached = Choice("coached", "Coached game", partial(begin_first_game, stack))
        return [
            (coached, "each rule as you need it"),
            (
                Choice("tutorial", "Lessons", lambda: stack.show(Tutorial(stack))),
                "the classic rules",
            ),
            (Choice("rules", "Rules", lambda: self.read("")), ""),
        ]

    def _others(self) -> list[_Entry]:
        stack = self._stack
        return [
            (Choice("load", "Saved games", lambda: stack.push(SaveList(stack))), "load or replay"),
            (Choice("record", "Your record", lambda: stack.push(Record(stack))), ""),
            (Choice("settings", "Settings", lambda: stack.push(SettingsDialog(stack))), ""),
            (Choice("credits", "Credits", lambda: open_credits(stack)), ""),
        ]

    def _open_workshop(self) -> None:
        from .workshop.start_dialog import WorkshopStart  # a player's start does not pay for it

        self._stack.push(WorkshopStart(self._stack))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.blit(_picture(canvas.surface.size))
        unit = min(1.0, canvas.box.height / 700)  # the heading gives way; the choices do not
        tight, margin = canvas.cramped, 70 * unit**2
        box = Box(margin, 0, 380, min(canvas.box.height - 12, 340 + 190 * unit))
        box.centery = canvas.box.centery
        name = cut_top(box, 104 * unit).move(-4, 0)
        canvas.text("Land on Fire", name.midleft, TITLE.at(108 * unit).in_("#f8e7bd"))
        canvas.text(
            self._scenario.subtitle,
            cut_top(box, 34 * unit).midleft,
            HEADING.at(29 * unit).in_(GOLD),
        )
        if not tight:
            canvas.text(_PITCH, cut_top(box, 30, 70 * unit - 42).midleft, ASIDE.at(19).in_(PAPER))
        first = self._main_choice()
        cut_top(box, 4)
        place = cut_top(box, 36 if tight else 52)
        button(canvas, first.key, place, first.label, first.action, primary=True, size=23)
        about = cut_top(box, 24, 0 if tight else 14)
        canvas.text(self._about, about.center, ASIDE.at(15).in_(PAPER), "centre", room=box.width)
        for choice, note in self._entries():
            _entry(canvas, cut_top(box, 32 if tight else 46), choice, note)
        corner = canvas.box.inflate(-16, -22).bottomright
        taken = canvas.text(__version__, corner, ASIDE.at(13).in_("#d9c9a4"), "right")
        leave = Box(corner[0] - taken - 84, corner[1] - 22, 72, 28)
        button(canvas, "quit", leave, "Quit", self._stack.quit)
        if trouble := self._stack.preferences.trouble:
            _, right = split_columns(canvas.box.inflate(-20, -20), 2, canvas.box.width * 0.3)
            right.height = canvas.height_of(trouble[:260], ASIDE, right.width) + 4
            canvas.fill(right.inflate(10, 6), "#120a05", 3)
            canvas.paragraph(trouble[:260], right.topleft, right.width, ASIDE.in_(WARNING))


def _entry(canvas: Canvas, row: Box, choice: Choice, note: str) -> None:
    if pointed := canvas.hot(choice.key, row, choice.action):
        canvas.veil(row, GOLD, 0.18)
        canvas.fill(Box(row.topleft, (3, row.height)), GOLD)
    style = HEADING.at(min(26, row.height * 0.76)).in_(GOLD if pointed else BRIGHT)
    canvas.text(choice.label, (row.left + 10, row.centery), style)
    canvas.text(note, (row.right - 8, row.centery + 1), ASIDE.at(15).in_("#d9c9a4"), "right")
    canvas.veil(Box(row.left, row.bottom - 1, row.width, 1), GOLD, 0.35)
