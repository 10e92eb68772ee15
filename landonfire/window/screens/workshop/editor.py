"""The editor: forms on the left, the map in the middle, and the live balance on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ....game import Game
from ....scenario import Fault, Scenario
from ....scenario.faults import dotted
from ....scenario.files.writing import is_read_only
from ....scenario.words import printable
from ....workshop.background import Background
from ....workshop.balance import Balance
from ....workshop.board import TOWNS
from ....workshop.checks import Checks, level_faults
from ....workshop.draft import Draft
from ....workshop.names import told
from ...ui.canvas import Box, Canvas, Hotspot, Point, Tip
from ...ui.scene import Scene
from ...ui.theme import ASIDE, GOLD, HEADING, PAPER, STRONG, WARNING
from ...ui.widgets import Field, across, button, cut, cut_bottom
from ..dialog import Choice, tell
from ..menus.reading import open_rulebook
from ..screen import Screen, ScreenStack
from . import commands
from .desk import Desk
from .drawing_board import DrawingBoard
from .fair import MakeFair
from .figures import Remarks, draw_balance
from .form import Form
from .handing_on import offer_kit, offer_package

_TOOL_KEYS = {"m": "move", "t": "town", "r": "road", "p": "stamp"}
_GLANCE = 0.5  # seconds between looks at the file
_REFRESH = 0.15  # and at the figures


class Editor(Screen):
    def __init__(self, stack: ScreenStack, draft: Draft) -> None:
        self._stack, self.desk = stack, Desk(stack, draft)
        self.board = DrawingBoard(self.desk)
        self.form, self._remarks = Form(self.desk, self.board.trace), Remarks(self.desk)
        self.balance, self.background = Balance(), Background()
        self._scene = Scene()
        self._judged: Scenario | None = None  # whose games are being played
        self._checks = Checks(draft)
        self.hindrances: tuple[Fault, ...] = ()  # to packing it
        self.figures, self._review = self.balance.figures, self.balance.review
        self._looked = self._refreshed = 0.0
        self._drawn: object = None
        self._columns = Box(), Box(), Box()
        self._say_how_it_is_saved()

    def _say_how_it_is_saved(self) -> None:
        if is_read_only(path := self.desk.draft.path):
            self.desk.say(
                f"{path.name} is read-only: you can look, but not change it.", alarmed=True
            )
        else:
            self.desk.say("Every change is saved as you make it.")

    @property
    def field(self) -> Field | None:  # type: ignore[override]
        return self.desk.typing.box if self.desk.typing else None

    def leave(self) -> None:
        self.desk.finish_typing()
        self.background.close()
        self._judged = None

    def update(self, now: float) -> bool:
        desk, draft = self.desk, self.desk.draft
        if now - self._looked >= _GLANCE:
            self._looked = now
            if draft.refresh():
                desk.say(
                    f"{draft.path.name} was changed outside the workshop, and has been read again."
                )
            self.hindrances = self._checks.faults()
        if self._judged is not draft.scenario:
            self._judged = draft.scenario
            if draft.scenario:
                self.background.begin(partial(self.balance.job, draft.scenario))
            else:
                self.background.pause()
        if now - self._refreshed >= _REFRESH:
            self._refreshed = now
            self.figures, self._review = self.balance.figures, self.balance.review
            worst = max((times for _, times in self.figures.heat), default=1)
            self.board.heat = {town: round(10 * times / worst) for town, times in self.figures.heat}
        return self._drawn != self._state()

    def do_idle_work(self) -> bool:
        return self.board.ground.finish()

    def _state(self) -> object:
        return self.board.state, self.figures, self._critic_state()

    def _critic_state(self) -> object:
        review = self._review
        found = review and (review.findings, round(review.done, 2))
        return found, self.background.trouble, self.hindrances

    def _if_it_plays(self, act: Callable[[Scenario], object]) -> None:
        if scenario := self.desk.draft.scenario:
            act(scenario)
        else:
            faults = (told(self.desk.draft.document, each) for each in self.desk.draft.faults[:5])
            tell(self._stack, "It cannot be played yet", *faults)

    def _make_fair(self, scenario: Scenario) -> None:
        self.desk.draft.stop_supposing()
        self._stack.push(MakeFair(self.desk, self.background))
        self._judged = None

    def _play(self) -> None:
        self._if_it_plays(lambda scenario: self._stack.try_out(Game(scenario)))

    def _pack(self, scenario: Scenario) -> None:
        draft = self.desk.draft
        if faults := [told(draft.document, f) for f in level_faults(draft.document, scenario)]:
            tell(self._stack, "It cannot be packed yet", *faults[:5])
        else:
            offer_package(self._stack, draft.path)

    def _commands(self) -> list[Choice]:
        stack, path, able = self._stack, self.desk.draft.path, self._if_it_plays
        return [
            Choice("find", "Find…", partial(commands.find, self.desk)),
            Choice("undo", "Undo", self.desk.undo),
            Choice("redo", "Redo", self.desk.redo),
            Choice("play", "Play from here", self._play),
            Choice("pack", "Pack…", partial(able, self._pack)),
            Choice("print", "Print…", partial(able, partial(offer_kit, stack, path))),
            Choice("home", "Close", stack.go_home),
        ]

    def key(self, name: str) -> bool:
        desk = self.desk
        if desk.typing:
            if name in ("escape", "ctrl+z"):
                desk.typing = None
                desk.say("")
            elif name in ("return", "ctrl+s"):
                desk.finish_typing()
            return True
        keys: dict[str, Callable[[], object]] = {
            "ctrl+f": partial(commands.find, desk),
            "ctrl+z": desk.undo,
            "ctrl+y": desk.redo,
            "ctrl+shift+z": desk.redo,
            "ctrl+s": self._say_how_it_is_saved,
            "f5": self._play,
            "escape": self._back_out,
            "delete": self._delete_town,
            "=": lambda: self.board.ground.zoom(1, self.board.ground.box.center),
            "-": lambda: self.board.ground.zoom(-1, self.board.ground.box.center),
        }
        keys |= {letter: partial(self.board.take_tool, tool) for letter, tool in _TOOL_KEYS.items()}
        if act := keys.get(name):
            act()
        return bool(act) or ("page" in name and self.form.scroller.key(name))

    def _back_out(self) -> None:
        if not self.board.cancel():
            self.desk.go_up()

    def _delete_town(self) -> None:
        if self.desk.page[:-1] == TOWNS:
            commands.remove(self.desk, self.desk.page)

    def read(self, rule: str) -> None:
        self._if_it_plays(lambda scenario: open_rulebook(self._stack, scenario, rule))

    def wheel(self, at: Point, steps: int) -> None:
        left, middle, _ = self._columns
        if middle.collidepoint(at):
            self.board.ground.zoom(steps, at)
        elif left.collidepoint(at):
            self.form.scroller.scroll(-2 * steps)
        else:
            self._remarks.scroller.scroll(-steps)

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        if self.form.scroller.drag(start, at):
            return True
        on_map = self.board.ground.box.collidepoint(start)
        return on_map and self.desk.leave_typing() and self.board.drag(start, by)

    def let_go(self) -> None:
        self.board.let_go()

    def point(self, at: Point) -> bool:
        return self.board.point(at)

    def take_file(self, path: Path) -> bool:
        desk, ending = self.desk, path.suffix.lower()
        if ending in commands.ENDINGS["picture"]:
            if not self.form.take_picture(path):
                commands.bring_in(desk, "picture", path, self.board.lay_picture)
        elif ending in commands.ENDINGS["coast"]:
            commands.bring_in(desk, "coast", path, partial(desk.set, ("board", "coast")))
        else:
            desk.say(
                f"{printable(path.name)} is no picture or coast. Close the workshop to open it.",
                alarmed=True,
            )
        return True

    def draw(self, canvas: Canvas) -> None:
        desk, draft, scene = self.desk, self.desk.draft, self._scene
        self.board.ground.live |= canvas.paced
        box = canvas.box.inflate(-12, -10)
        bar, status = cut(box, 30, 5), cut_bottom(box, 18, 4)
        left = Box(box.topleft, (max(350, min(420, box.width * 0.3)), box.height))
        right = Box(0, box.top, max(236, min(300, box.width * 0.21)), box.height)
        right.right = box.right
        middle = Box(left.right + 5, box.top, right.left - left.right - 10, box.height)
        self._columns = left, middle.copy(), right.copy()
        with scene.frame(canvas):
            scene.part("bar", bar, draft.revision, self._draw_bar, urgent=True)
            scene.part(
                "status", status, (desk.notice, desk.alarmed), self._draw_status, urgent=True
            )
            scene.part("form", left, self.form.state, self.form.draw, urgent=True)
            board = self.board
            scene.part(
                "tools",
                cut(middle, 43, 4),
                (board.tool, board.heated),
                board.draw_tools,
                urgent=True,
            )
            scene.part("map", middle, board.state, board.draw, hover=False, urgent=True)
            remarks = self._remarks.scroller.first, draft.revision
            if draft.scenario:
                fair = partial(self._if_it_plays, self._make_fair)
                balance = partial(draw_balance, figures=self.figures, make_fair=fair)
                scene.part(
                    "balance", cut(right, min(320, right.height * 0.58), 4), self.figures, balance
                )
                review = partial(
                    self._remarks.draw_review, review=self._review, trouble=self.background.trouble
                )
                mend = partial(self._remarks.draw_hindrances, faults=self.hindrances)
                state = remarks, self._critic_state()
                scene.part("critic", right, state, mend if self.hindrances else review)
            else:
                scene.part("faults", right, remarks, self._remarks.draw_faults)
        self.board.ring_the_pointed(canvas)
        self._drawn = self._state()
        canvas.hotspots[:] = map(self._after_typing, canvas.hotspots)

    def _after_typing(self, spot: Hotspot) -> Hotspot:
        """To press anything else is to have finished what was being typed."""
        typing, action = self.desk.typing, spot.action
        if not (typing and action) or spot.key == f"field:{dotted(typing.key)}":
            return spot
        return spot._replace(action=lambda: self.desk.leave_typing() and action())

    def _draw_bar(self, canvas: Canvas, box: Box) -> None:
        draft, row = self.desk.draft, Box(box.right - 680, box.top, 680, box.height)
        room = box.width - row.width - 20
        title = printable(str(draft.document.get("title", "")))
        width = canvas.text(
            title, (box.left + 4, box.centery), HEADING.at(25).in_(GOLD), room=room * 0.65
        )
        name = printable(draft.path.name)
        canvas.text(
            name,
            (box.left + width + 16, box.centery + 2),
            ASIDE.at(14).in_(PAPER),
            room=room - width - 12,
        )
        canvas.hot(
            "about:file",
            Box(box.topleft, (room, box.height)),
            tip=lambda: Tip("Its file", [printable(str(draft.path))]),
            group="mouse",
        )
        histories = {"undo": draft.undoes, "redo": draft.redoes}
        for choice, place in zip(self._commands(), across(row, 7, 5), strict=True):
            what = histories.get(choice.key)
            tip = partial(Tip, choice.label, [what]) if what else None
            button(
                canvas,
                choice.key,
                place,
                choice.label,
                choice.action,
                tip=tip,
                enabled=what != "",
                primary=choice.key == "play",
            )

    def _draw_status(self, canvas: Canvas, box: Box) -> None:
        desk = self.desk
        style = STRONG.in_(WARNING) if desk.alarmed else ASIDE.at(14.5).in_(PAPER)
        canvas.text(printable(desk.notice), (box.left + 4, box.centery), style, room=box.width - 8)
