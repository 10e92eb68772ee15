"""The debrief: the chart of a game, and its mistakes and best turn, each shown on the map."""

from functools import partial

from ....game import Game
from ....lab.debrief import Debrief, Decision, Lesson
from ....scenario import Scenario
from ....text.chronicle import Chronicle
from ....world import reports as r
from ....world.progress import Outcome
from ...map.map_view import MapView
from ...panels.chance_chart import BEST, LOOSEST, TURNING, draw_badge, draw_chances
from ...session.controller import Spectator
from ...session.debriefing import Debriefing
from ...ui.cached_scene import Scene
from ...ui.canvas import Box, Canvas, Point, Tip
from ...ui.scrolling import Passage, Reader
from ...ui.theme import ALARM, ASIDE, BODY, BRIGHT, GOLD, SHADE, STRONG, TITLE
from ...ui.widgets import button, cut_bottom, cut_left, cut_top, panel, split_columns, tile
from ..game.ending import FiguresPage
from ..game.game_screen import GAP, columns_of
from ..screen import Screen, ScreenStack
from .second_try import SecondTry
from .show_me import ShowMe

_SIDES = {"yours": "What you did", "bots": "What the bot does"}
_ROW = 29


def _passages(lesson: Lesson) -> list[Passage]:
    parts = (lesson.yours, BODY), (lesson.instead, BODY), (lesson.effect, STRONG)
    return [Passage(words, style.at(15)) for words, style in parts if words]


class DebriefScreen(Screen):
    def __init__(self, stack: ScreenStack, debriefing: Debriefing) -> None:
        self._stack, self._debriefing, self._scene = stack, debriefing, Scene()
        self.spectator = Spectator(debriefing.game)
        self._board = MapView(self.spectator)
        self._found: Debrief | None = None
        self._lesson: Lesson | None = None
        self._picked: Lesson | None = None
        self._side = "yours"
        self._seen: object = None
        self._mapped: object = None
        self._text: list[Passage] = []
        self._reader = Reader([])
        debriefing.resume()

    @property
    def war(self) -> Scenario:
        return self._debriefing.game.scenario

    def uncovered(self) -> None:
        self._debriefing.resume()

    def leave(self) -> None:
        self._debriefing.close()

    def key(self, name: str) -> bool:
        if name == "escape":
            self._stack.pop()
        return name == "escape" or ("page" in name and self._reader.key(name))

    def wheel(self, at: Point, steps: int) -> None:
        if self._board.camera.box.collidepoint(at):
            self._board.camera.zoom(steps, at)
        else:
            self._reader.scroll(-steps)

    def drag(self, start: Point, at: Point, by: Point) -> bool:
        return self._board.drag(start, by) or self._reader.drag(start, at)

    def update(self, now: float) -> bool:
        state = self._debriefing.state, self._picked and self._picked.decision.start, self._side
        if changed := state != self._seen:
            self._seen, self._found = state, self._debriefing.found
            self._take_in(self._found.lessons if self._found else ())
        return self._board.update(now) or changed

    def _pick(self, lesson: Lesson) -> None:
        self._picked = lesson

    def _take_in(self, lessons: tuple[Lesson, ...]) -> None:
        """Show the latest word on the decision that was picked, or else the first lesson."""
        start = self._picked and self._picked.decision.start
        latest = (each for each in lessons if each.decision.start == start)
        self._lesson = lesson = next(latest, self._picked) or next(iter(lessons), None)
        self._text = _passages(lesson) if lesson else []
        first, self._reader = self._reader.first, Reader(self._text)
        shown = lesson and (lesson.decision.start, self._side)
        if shown == self._mapped:
            self._reader.first = first
        elif lesson:
            self._map(lesson.decision if self._side == "yours" else lesson.bots)
        else:
            self.spectator.watch(self._debriefing.game)
        self._mapped = shown

    def _map(self, decision: Decision) -> None:
        """Put on the map the position that a decision left, and the marches that led to it."""
        spectator, asked = self.spectator, decision.before.view().question
        spectator.watch(decision.before_last)
        moves = [each for each in decision.own_reports if isinstance(each, r.Moved)]
        spectator.trail = tuple((m.origin, m.town) for m in moves if m.way != "sail")
        spectator.spotlight = asked.town if asked else None

    def draw(self, canvas: Canvas) -> None:
        # The map has the size that it had in play, so that it need not be engraved again.
        left, middle, right = columns_of(canvas)
        middle.right = right.right
        page = Box(left.topleft, (middle.left - left.left - GAP, left.height))
        with self._scene.frame(canvas):
            self._scene.part("page", page, (self._seen, self._reader.first), self._draw_page)
            self._scene.part("sides", cut_top(middle, 24, GAP), self._mapped, self._draw_sides)
            self._board.draw(self._scene, canvas, middle, 1)
        self._board.draw_moving(canvas)
        canvas.map = None  # Tooltips go beside the pointer, since the page must stay in sight.

    def _draw_sides(self, canvas: Canvas, row: Box) -> None:
        if self._lesson and self._lesson.decision.is_orders:
            turn = cut_left(row, 190).move(8, 0).midleft
            words = f"Turn {self._lesson.turn}, as the orders end"
            canvas.text(words, turn, STRONG.at(15.5).in_(BRIGHT), room=176)
            for (side, label), box in zip(_SIDES.items(), split_columns(row, 2, GAP), strict=True):
                choose, shown = partial(setattr, self, "_side", side), side == self._side
                button(canvas, f"side:{side}", box, label, choose, primary=shown)
        else:
            words = f"Turn {self.spectator.game.turn}"
            canvas.text(words, row.center, STRONG.at(15.5).in_(BRIGHT), "centre")

    def _draw_page(self, canvas: Canvas, sheet: Box) -> None:
        box, found, game = panel(canvas, sheet).inflate(-8, 0), self._found, self._debriefing.game
        self._draw_head(canvas, cut_top(box, 36, 2))
        self._draw_buttons(canvas, cut_bottom(box, 32, 6), game)
        if trouble := self._debriefing.trouble:
            canvas.paragraph(trouble, box.move(0, 8).topleft, box.width, STRONG.at(16).in_(ALARM))
            return
        if found is None:
            words = "A bot is playing on from each of your decisions."
            canvas.text(words, box.center, ASIDE.at(17), "centre")
            return
        labels = {each.turn: str(n) for n, each in enumerate(found.mistakes, 1)}
        labels |= {found.turning_point.turn: TURNING} if found.turning_point else {}
        labels |= {found.loosest.turn: LOOSEST} if found.loosest else {}
        labels |= {found.best.turn: BEST} if found.best else {}
        won = game.outcome == Outcome.VICTORY if game.outcome else None
        chart = cut_top(box, box.height * 0.34, 4)
        draw_chances(
            canvas, chart, found.turns, won, labels, lambda turn: self._pick(turn.review())
        )
        for words, style in ((found.summary, BODY.at(14.5)), (found.habits, STRONG.at(14.5))):
            if words:
                place = cut_top(box, canvas.height_of(words, style, box.width), 6)
                canvas.paragraph(words, place.topleft, box.width, style)
        rows = [(each, labels[each.turn]) for each in found.lessons]
        if self._lesson and not any(self._lesson is each for each in found.lessons):
            rows.append((self._lesson, ""))
        for number, (lesson, label) in enumerate(rows):
            self._draw_row(canvas, cut_top(box, _ROW - 3, 3), number, lesson, label)
            if lesson is self._lesson:
                wanted = sum(
                    canvas.height_of(p.text, p.style, box.width - 60) + 7 for p in self._text
                )
                room = box.height - _ROW * (len(rows) - number - 1)
                self._reader.draw(canvas, cut_top(box, min(wanted + 1, room)))

    def _draw_head(self, canvas: Canvas, row: Box) -> None:
        canvas.text("The debrief", row.midleft, TITLE.at(30))
        done = self._found.done if self._found else 0
        if done < 1 and not self._debriefing.trouble:
            bar = Box(row.right - 130, row.centery - 4, 130, 8)
            canvas.fill(bar, SHADE)
            canvas.fill(Box(bar.topleft, (bar.width * done, bar.height)), GOLD)
            canvas.text("Still playing it over", bar.move(-8, 0).midleft, ASIDE.at(14), "right")

    def _draw_row(self, canvas: Canvas, row: Box, place: int, lesson: Lesson, badge: str) -> None:
        pick = partial(self._pick, lesson)
        box = tile(canvas, f"lesson:{place}", row, pick, down=lesson is self._lesson)
        draw_badge(canvas, cut_left(box, 28).move(-3, 0).center, badge)
        canvas.text(lesson.heading, box.midleft, STRONG.at(15), room=box.width)

    def _draw_buttons(self, canvas: Canvas, row: Box, game: Game) -> None:
        stack, lesson = self._stack, self._lesson
        back, figures, show, again = split_columns(row, 4)
        button(canvas, "back", back, "Go back", stack.pop)
        button(
            canvas,
            "figures",
            figures,
            "The figures",
            lambda: stack.push(FiguresPage(stack, Chronicle(game))),
        )
        watch = (lambda: stack.push(ShowMe(stack, lesson))) if lesson else None
        tip = partial(
            Tip, "Show me", ["Watch the bot play this turn, with the reason for each order."]
        )
        button(canvas, "show-me", show, "Show me", watch, tip=tip)
        how = "Make this decision again, and learn how it compares. Nothing is saved or marked."
        tip = partial(Tip, "Try it again", [how])
        retry = (lambda: stack.push(SecondTry(stack, self._debriefing, lesson))) if lesson else None
        button(canvas, "try-again", again, "Try it again", retry, tip=tip, primary=True)
