"""The record: results by scenario and level, each game, the leaders met, and the feats."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import PurePath
from typing import TypeVar

from ....saves import player_record as stored
from ....saves.catalogue import catalogue
from ....saves.player_record import FinishedGame, read_record
from ....saves.scenario_list import available_scenarios, built_in_offer
from ....saves.seed_marks import ADVICE, ALTERED, AUTO, REPLAYED
from ....saves.user_folder import saves_folder
from ....scenario import Scenario
from ....scenario.phrasing import counted
from ....text import descriptions
from ....text.chronicle import losing_track
from ....text.grade import STARS
from ...map.portraits import medallion
from ...session.feats import FEATS
from ...ui.canvas import Box, Canvas, Tip
from ...ui.scrolling import Scroller
from ...ui.theme import (
    ASIDE,
    BODY,
    BRIGHT,
    FAINT,
    GOLD,
    GREEN,
    HEADING,
    INK,
    RULE,
    SHADE,
    SMALL,
    STRONG,
)
from ...ui.widgets import button, cut_top, options, split_columns, stars
from ..dialog import Page, tell
from ..screen import ScreenStack
from .saved_games import open_file, watch

T = TypeVar("T")
_MARKS = {ADVICE: "with advice", AUTO: "with Auto", REPLAYED: "seed replayed", ALTERED: "altered"}
REPLAY_MARK = "The new result will be marked “seed replayed”."


def marks_words(marks: Iterable[str]) -> str:
    shown = set(marks)
    shown -= {ADVICE} if AUTO in shown else set()  # Auto is advice, followed
    return ", ".join(words for mark, words in _MARKS.items() if mark in shown)


def best_win(games: Iterable[FinishedGame]) -> FinishedGame | None:
    wins = (game for game in games if game.won)
    return max(wins, key=lambda game: (game.stars, -len(game.marks)), default=None)


def result_words(game: FinishedGame) -> str:
    marks = marks_words(game.marks)
    return f"{descriptions.outcome(game.outcome)} in turn {game.turns}" + (
        f" ({marks})" if marks else ""
    )


def warn_of_damage(stack: ScreenStack, player_record: stored.Record) -> bool:
    """Tell the player, once, of any damage to his record. Return whether there was any."""
    troubles, player_record.troubles = player_record.troubles, []
    if troubles:
        more = [f"And {len(troubles) - 3} more."] if len(troubles) > 3 else []
        kept = f"The rest is sound: {counted(len(player_record.games), 'game')}."
        tell(stack, "Part of your record cannot be read", *troubles[:3], *more, kept)
    return bool(troubles)


def read_record_and_warn(stack: ScreenStack) -> stored.Record:
    warn_of_damage(stack, player_record := read_record())
    return player_record


class Record(Page):
    figure_height = 530
    scroller: Scroller

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack, "Your record", [], width=1060)
        self._record = read_record()
        games = self._games = self._record.games
        self._tallies: dict[tuple[str, str], list[FinishedGame]] = {}
        for game in sorted(games, key=lambda game: game.scenario):
            self._tallies.setdefault((game.scenario, game.level), []).append(game)
        self._leaders: list[tuple[Scenario, str, list[bool]]] = []
        for offer in available_scenarios():
            if scenario := offer.scenario:
                met = [each for game in games if game.source == offer.name for each in game.leaders]
                for name in scenario.leaders:
                    captures = [each.captured for each in met if each.leader == name]
                    self._leaders.append((scenario, name, captures))
        self._feats = {feat: game.date for game in games for feat in game.feats if feat in FEATS}
        flagship = built_in_offer(catalogue().flagship).scenario
        track = losing_track(flagship) if flagship else None
        self._track = flagship.tracks[track[0]].name if flagship and track else "unrest"
        self._turn_to("results")

    def update(self, now: float) -> bool:
        return warn_of_damage(self._stack, self._record)

    def _turn_to(self, tab: str) -> None:
        self._tab, self.scroller = tab, Scroller()

    def figure(self, canvas: Canvas, box: Box) -> None:
        met = sum(bool(meetings) for _, _, meetings in self._leaders)
        tabs = {
            "results": f"Results: {sum(game.won for game in self._games)} won",
            "games": f"Games: {len(self._games)}",
            "leaders": f"Leaders: {met} of {len(self._leaders)}",
            "feats": f"Feats: {len(self._feats)} of {len(FEATS)}",
        }
        options(canvas, "tab", cut_top(box, 30, 8), tabs, self._tab, self._turn_to)
        box.height -= 6
        if self._tab == "leaders":
            self._grid(
                canvas, box, self._leaders, (190, 106 if canvas.cramped else 160), self._leader
            )
        elif self._tab == "feats":
            self._grid(canvas, box, list(FEATS), (280, 71 if canvas.cramped else 118), self._feat)
        elif not self._games:
            words = "Finish a game, and it will be written here."
            canvas.text(words, box.center, ASIDE.at(17), "centre")
        elif self._tab == "games":
            for number, game, row in self.scroller.rows(canvas, box, self._games, lambda _: 48):
                self._game(canvas, row, number, game)
        else:
            tallies = [*self._tallies.values()]
            for _, games, row in self.scroller.rows(canvas, box, tallies, lambda _: 48):
                _tally(canvas, row, games)

    def _grid(
        self,
        canvas: Canvas,
        box: Box,
        items: Sequence[T],
        least: tuple[int, int],
        draw: Callable[[Canvas, Box, T], None],
    ) -> None:
        columns = max(1, int(box.width // least[0]))
        rows = [items[n : n + columns] for n in range(0, len(items), columns)]
        for _, shelf, row in self.scroller.rows(canvas, box, rows, lambda _: least[1]):
            for item, place in zip(
                shelf, split_columns(cut_top(row, least[1] - 6), columns), strict=False
            ):
                draw(canvas, place, item)

    def _leader(self, canvas: Canvas, box: Box, item: tuple[Scenario, str, list[bool]]) -> None:
        scenario, name, meetings = item
        leader, high = scenario.leaders[name], box.height - 46
        at = box.centerx, box.top + 5 + high / 2
        canvas.fill(box, BRIGHT if meetings else SHADE, 4)
        if meetings:
            tip = partial(Tip, leader.name, [leader.history])
            canvas.hot(f"leader:{scenario.title}:{name}", box, tip=tip)
            medallion(canvas, scenario, name, at, high)
        else:
            oval = f'<ellipse cx="28" cy="33" rx="26" ry="31" fill="none" stroke="{RULE}"/>'
            canvas.svg(
                oval, Box(at[0] - high * 0.42, at[1] - high / 2, high * 0.84, high), "0 0 56 66"
            )
            canvas.text("?", at, HEADING.at(32).in_(FAINT), "centre")
        title = leader.name if meetings else "Not yet met"
        about = f"Met {len(meetings)}, taken {sum(meetings)}" if meetings else scenario.title
        canvas.text(
            title, (box.centerx, box.bottom - 30), STRONG.at(15), "centre", room=box.width - 8
        )
        canvas.text(about, (box.centerx, box.bottom - 13), ASIDE, "centre", room=box.width - 8)

    def _feat(self, canvas: Canvas, box: Box, name: str) -> None:
        feat, when = FEATS[name], self._feats.get(name, "")
        canvas.fill(box, BRIGHT if when else SHADE, 4)
        radius = min(34, box.height * 0.36)
        at, left = (box.left + radius + 10, box.centery), box.left + 2 * radius + 20
        canvas.circle(at, radius, GOLD if when else RULE, 0 if when else 1.5)
        canvas.art(
            feat.emblem, at, radius * 1.35, INK if when else FAINT, BRIGHT if when else SHADE
        )
        words, wide = feat.words.format(track=self._track), box.right - left - 8
        top = box.centery - (22 + canvas.height_of(words, BODY, wide)) / 2
        taken = canvas.text(when and "Done", (box.right - 8, top + 10), STRONG.in_(GREEN), "right")
        canvas.text(feat.name, (left, top + 10), HEADING.at(19), room=wide - taken - 4)
        canvas.paragraph(words, (left, top + 22), wide, BODY)

    def _game(self, canvas: Canvas, row: Box, number: int, game: FinishedGame) -> None:
        about = ", ".join((game.date, game.code or f"seed {game.seed}", *game.players))
        _two_lines(canvas, row, game, about)
        left, room = row.left + row.width * 0.45, row.width * 0.55 - 92
        result, style = f"{descriptions.outcome(game.outcome)} in turn {game.turns}", STRONG.at(15)
        wide = canvas.text(
            result, (left, row.top + 14), style.in_(GREEN if game.won else INK), room=room
        )
        if game.won:
            stars(canvas, (left + wide + 8, row.top + 14), game.stars, STARS, 15)
        detail = "; ".join(filter(None, (game.grade, marks_words(game.marks))))
        canvas.text(detail, (left, row.top + 33), SMALL.at(13.5), room=room)
        replay = partial(open_file, self._stack, saves_folder() / PurePath(game.save).name, watch)
        button(
            canvas, f"replay:{number}", Box(row.right - 84, row.top + 9, 84, 30), "Replay", replay
        )


def _two_lines(canvas: Canvas, row: Box, game: FinishedGame, about: str) -> None:
    title, room = ", ".join(filter(None, (game.scenario, game.level))), row.width * 0.45 - 14
    canvas.text(title, (row.left + 6, row.top + 14), STRONG.at(15), room=room)
    canvas.text(about, (row.left + 6, row.top + 33), ASIDE.at(13), room=room)
    canvas.line(row.bottomleft, row.bottomright, RULE, 0.6)


def _tally(canvas: Canvas, row: Box, games: Sequence[FinishedGame]) -> None:
    wins, left = [game for game in games if game.won], row.left + row.width * 0.45
    _two_lines(canvas, row, games[0], f"{counted(len(games), 'game')}, {len(wins)} won")
    if best := best_win(games):
        left += stars(canvas, (left, row.centery), best.stars, STARS, 22) + 10
        detail = "; ".join(filter(None, (best.grade, marks_words(best.marks))))
        canvas.text(detail, (left, row.centery), BODY.at(15), room=row.right - left)
    else:
        canvas.text("No win yet", (left, row.centery), ASIDE.at(15))
