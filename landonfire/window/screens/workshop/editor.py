"""The editor: forms on the left, the map in the middle, and the live balance on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ....game import Game
from ....lab.job_runner import JobRunner
from ....scenario import Fault, Scenario
from ....scenario.faults import dotted_key
from ....scenario.files.safe_write import is_read_only
from ....scenario.phrasing import printable
from ....workshop.balance.live import LiveBalance
from ....workshop.document.draft import Draft
from ....workshop.document.labels import describe_fault
from ....workshop.editing.map_edits import TOWNS
from ....workshop.editing.pack_checks import PackChecks, level_faults
from ...ui.cached_scene import Scene
from ...ui.canvas import Box, Canvas, Hotspot, Point, Tip
from ...ui.theme import ASIDE, GOLD, HEADING, PAPER, STRONG, WARNING
from ...ui.widgets import Field, button, cut_bottom, cut_top, split_columns
from ..dialog import Choice, tell
from ..menus.text_screens import open_rulebook
from ..screen import Screen, ScreenStack
from . import commands
from .balance_panel import FindingsPanel, draw_balance
from .card_table import CardTable
from .editor_state import EditorState
from .export import offer_kit, offer_package
from .form import Form
from .make_fair import MakeFair
from .maps.map_editor import MapEditor
from .reporting import Reporting

_TOOL_KEYS = {"m": "move", "t": "town", "n": "name", "r": "road", "p": "stamp"}
_FILE_POLL = 0.5  # seconds between looks at the file
_FIGURES_POLL = 0.15  # and at the figures


class Editor(Screen):
    def __init__(self, stack: ScreenStack, draft: Draft) -> None:
        self._stack, self.editing = stack, EditorState(stack, draft)
        self.board = MapEditor(self.editing)
        self.form = Form(self.editing, self.board.trace)
        self._findings = FindingsPanel(self.editing)
        self.balance, self.background = LiveBalance(), JobRunner()
        self._scene = Scene()
        self._measured: Scenario | None = None  # whose games are being played
        self._checks = PackChecks(draft)
        self.pack_faults: tuple[Fault, ...] = ()  # to packing it
        self.figures, self._review = self.balance.figures, self.balance.review
        self._looked = self._refreshed = 0.0
        self._drawn: object = None
        self._columns = Box(), Box(), Box()
        self._owed = ""  # a hotspot to press once it has been drawn again,
        self._pressed: Callable[[], object] | None = None  # and then its action
        self._cards = CardTable(self.editing)
        self._say_how_it_is_saved()

    def _say_how_it_is_saved(self) -> None:
        if is_read_only(path := self.editing.draft.path):
            self.editing.warn(f"{path.name} is read-only: you can look, but not change it.")
        else:
            self.editing.say("Every change is saved as you make it.")

    @property
    def field(self) -> Field | None:  # type: ignore[override]
        return self.editing.typing.box if self.editing.typing else None

    @property
    def home(self) -> str:
        return f"field:{dotted_key(self.editing.typing.key)}" if self.editing.typing else ""

    def leave(self) -> None:
        self.editing.finish_typing()
        self.background.close()
        self._measured = None

    def update(self, now: float) -> bool:
        editing, draft = self.editing, self.editing.draft
        pressed, self._pressed = self._pressed, None
        if pressed:
            pressed()
        if now - self._looked >= _FILE_POLL:
            self._looked = now
            if draft.refresh():
                editing.say(
                    f"{draft.path.name} was changed outside the workshop, and has been read again."
                )
            self.pack_faults = self._checks.faults()
        if self._measured is not draft.scenario:
            self._measured = draft.scenario
            if draft.scenario:
                self.background.begin(partial(self.balance.job, draft.scenario))
            else:
                self.background.pause()
        if now - self._refreshed >= _FIGURES_POLL:
            self._refreshed = now
            self.figures, self._review = self.balance.figures, self.balance.review
            worst = max((times for _, times in self.figures.heat), default=1)
            self.board.heat = {town: round(10 * times / worst) for town, times in self.figures.heat}
        return bool(pressed) or self._drawn != self._state()

    def do_idle_work(self) -> bool:
        return self.board.viewport.finish()

    def _state(self) -> object:
        return self.board.state, self.figures, self._critic_state()

    def _critic_state(self) -> object:
        review = self._review
        found = review and (review.findings, round(review.done, 2))
        return found, self.background.trouble, self.pack_faults

    def _if_valid(self, act: Callable[[Scenario], object]) -> None:
        if scenario := self.editing.draft.scenario:
            act(scenario)
        else:
            faults = (
                describe_fault(self.editing.draft.document, each)
                for each in self.editing.draft.faults[:5]
            )
            tell(self._stack, "It cannot be played yet", *faults)

    def _make_fair(self, scenario: Scenario) -> None:
        self.editing.draft.drop_placeholder()
        self._stack.push(MakeFair(self.editing, self.background))
        self._measured = None

    def _report(self) -> None:
        self._stack.push(Reporting(self.editing, self.balance, self.background))
        self._measured = None

    def _play(self) -> None:
        self._if_valid(lambda scenario: self._stack.try_out(Game(scenario)))

    def _pack(self, scenario: Scenario) -> None:
        draft = self.editing.draft
        if faults := [
            describe_fault(draft.document, f) for f in level_faults(draft.written, scenario)
        ]:
            tell(self._stack, "It cannot be packed yet", *faults[:5])
        else:
            offer_package(self._stack, draft.path)

    def _commands(self) -> list[Choice]:
        stack, path, able = self._stack, self.editing.draft.path, self._if_valid
        return [
            Choice("find", "Find…", partial(commands.find, self.editing)),
            Choice("undo", "Undo", self.editing.undo),
            Choice("redo", "Redo", self.editing.redo),
            Choice("play", "Play from here", self._play),
            Choice("pack", "Pack…", partial(able, self._pack)),
            Choice("print", "Print…", partial(able, partial(offer_kit, stack, path))),
            Choice("home", "Close", stack.go_home),
        ]

    def key(self, name: str) -> bool:
        editing = self.editing
        if editing.typing:
            if name in ("escape", "ctrl+z"):
                editing.typing = None
                editing.say("")
            elif name in ("return", "ctrl+s"):
                editing.finish_typing()
            if name not in ("ctrl+f", "f5") or not editing.finish_typing():
                return True
        keys: dict[str, Callable[[], object]] = {
            "ctrl+f": partial(commands.find, editing),
            "ctrl+z": editing.undo,
            "ctrl+y": editing.redo,
            "ctrl+shift+z": editing.redo,
            "ctrl+s": self._say_how_it_is_saved,
            "f5": self._play,
            "escape": self._back_out,
            "delete": self._delete_town,
            "=": lambda: self.board.viewport.zoom(1, self.board.viewport.box.center),
            "-": lambda: self.board.viewport.zoom(-1, self.board.viewport.box.center),
        }
        keys |= {letter: partial(self.board.take_tool, tool) for letter, tool in _TOOL_KEYS.items()}
        if act := keys.get(name):
            act()
        return bool(act) or ("page" in name and self.form.scroller.key(name))

    def _back_out(self) -> None:
        if not self.board.cancel():
            self.editing.go_up()

    def _delete_town(self) -> None:
        if self.editing.page[:-1] == TOWNS:
            commands.remove(self.editing, self.editing.page)

    def read(self, rule: str) -> None:
        self._if_valid(lambda scenario: open_rulebook(self._stack, scenario, rule))

    def wheel(self, at: Point, steps: int) -> None:
        left, middle, _ = self._columns
        if middle.collidepoint(at) and self._cards.is_shown:
            self._cards.scroller.scroll(-steps)
        elif middle.collidepoint(at):
            self.board.viewport.zoom(steps, at)
        elif left.collidepoint(at):
            self.form.scroller.scroll(-2 * steps)
        else:
            self._findings.scroller.scroll(-steps)

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        if self.form.scroller.drag(start, at):
            return True
        if self._cards.is_shown:
            return self._cards.scroller.drag(start, at)
        on_map = self.board.viewport.box.collidepoint(start)
        return on_map and self.editing.leave_typing() and self.board.drag(start, by)

    def let_go(self) -> None:
        self.board.let_go()

    def point(self, at: Point) -> bool:
        return self.board.point(at)

    def take_file(self, path: Path) -> bool:
        editing, ending = self.editing, path.suffix.lower()
        if ending in commands.ENDINGS["picture"]:
            if not self.form.take_picture(path):
                commands.import_art(editing, "picture", path, self.board.lay_picture)
        elif ending in commands.ENDINGS["coast"]:
            commands.import_art(editing, "coast", path, partial(editing.set, ("board", "coast")))
        else:
            name = printable(path.name)
            editing.warn(f"{name} is no picture or coast. Close the workshop to open it.")
        return True

    def draw(self, canvas: Canvas) -> None:
        editing, draft, scene = self.editing, self.editing.draft, self._scene
        self.board.viewport.live |= canvas.paced
        box = canvas.box.inflate(-12, -10)
        bar, status = cut_top(box, 30, 5), cut_bottom(box, 18, 4)
        left = Box(box.topleft, (max(350, min(420, box.width * 0.3)), box.height))
        right = Box(0, box.top, max(236, min(300, box.width * 0.21)), box.height)
        right.right = box.right
        middle = Box(left.right + 5, box.top, right.left - left.right - 10, box.height)
        self._columns = left, middle.copy(), right.copy()
        with scene.frame(canvas):
            board, notice = self.board, (editing.notice, editing.alarmed)
            scene.part("bar", bar, draft.revision, self._draw_bar, urgent=True)
            scene.part("status", status, notice, self._draw_status, urgent=True)
            scene.part("form", left, self.form.state, self.form.draw, urgent=True)
            if self._cards.is_shown:
                scene.part("cards", middle, self._cards.state, self._cards.draw, urgent=True)
            else:
                if not scene.kept("map"):  # The cards were here, and the gap must be wiped.
                    scene.part("wipe", middle, None, lambda *_: None)
                tools, tool = cut_top(middle, 43, 4), (board.tool, board.shows_heat)
                scene.part("tools", tools, tool, board.draw_tools, urgent=True)
                scene.part("map", middle, board.state, board.draw, hover=False, urgent=True)
            findings = self._findings.scroller.first, draft.revision
            if draft.scenario:
                fair = partial(self._if_valid, self._make_fair)
                balance = partial(
                    draw_balance, figures=self.figures, make_fair=fair, report=self._report
                )
                top = cut_top(right, min(320, right.height * 0.58), 4)
                scene.part("balance", top, self.figures, balance)
                scene.part("critic", right, (findings, self._critic_state()), self._draw_critic)
            else:
                scene.part("faults", right, findings, self._findings.draw_faults)
        if not self._cards.is_shown:
            self.board.draw_hover(canvas)
        self._drawn = self._state()
        if self._owed:
            actions = {spot.key: spot.action for spot in canvas.hotspots}
            self._owed, self._pressed = "", actions.get(self._owed)
        canvas.hotspots[:] = map(self._after_typing, canvas.hotspots)

    def _after_typing(self, spot: Hotspot) -> Hotspot:
        """Return a hotspot that first finishes whatever is being typed."""
        typing, action = self.editing.typing, spot.action
        if not (typing and action) or spot.key == self.home:
            return spot
        return spot._replace(action=partial(self._leave_typing_for, spot.key, action))

    def _leave_typing_for(self, key: str, action: Callable[[], object]) -> None:
        """Finish typing and act. If that changed an id, the press is made on the new form."""
        editing = self.editing
        editing.renamed = None
        if not editing.leave_typing():
            return
        if editing.renamed is None:
            action()
            return
        old, new = editing.renamed
        keys = (dotted_key(old), dotted_key(new)), (f"town:{old[-1]}", f"town:{new[-1]}")
        self._owed = key.replace(*keys[0]).replace(*keys[1])

    def _draw_critic(self, canvas: Canvas, box: Box) -> None:
        if self.pack_faults:
            self._findings.draw_pack_faults(canvas, box, self.pack_faults)
        else:
            self._findings.draw_review(canvas, box, self._review, self.background.trouble)

    def _draw_bar(self, canvas: Canvas, box: Box) -> None:
        draft, row = self.editing.draft, Box(box.right - 680, box.top, 680, box.height)
        room, left, y = box.width - row.width - 20, box.left + 4, box.centery
        title, name = printable(str(draft.document.get("title", ""))), printable(draft.path.name)
        taken = canvas.text(title, (left, y), HEADING.at(25).in_(GOLD), room=room * 0.65) + 12
        canvas.text(name, (left + taken, y + 2), ASIDE.at(14).in_(PAPER), room=room - taken)
        about = partial(Tip, "Its file", [printable(str(draft.path))])
        canvas.hot("about:file", Box(box.topleft, (room, box.height)), tip=about, group="mouse")
        histories = {"undo": draft.undo_label, "redo": draft.redo_label}
        for (key, label, action, _), place in zip(
            self._commands(), split_columns(row, 7, 5), strict=True
        ):
            what, main = histories.get(key), key == "play"
            tip = partial(Tip, label, [what]) if what else None
            button(canvas, key, place, label, action, tip=tip, enabled=what != "", primary=main)

    def _draw_status(self, canvas: Canvas, box: Box) -> None:
        editing = self.editing
        style = STRONG.in_(WARNING) if editing.alarmed else ASIDE.at(14.5).in_(PAPER)
        canvas.text(
            printable(editing.notice), (box.left + 4, box.centery), style, room=box.width - 8
        )
