"""The end of a game: a page of history, from any turn of which it can be played again."""

from functools import partial

from ....game import rewound_game
from ....saves.scenario_list import available_scenarios
from ....saves.seed_marks import SeedMarks
from ....scenario.levels import ladder
from ....text import glossary, grade
from ....text.announcements import vignette_for
from ....text.chronicle import Chronicle, LeaderFate
from ....text.log import ending
from ....world import reports as r
from ...map.portraits import medallion, vignette
from ...session.autosave import result_of
from ...session.debriefing import Debriefing
from ...session.feats import FEATS
from ...ui.canvas import Box, Canvas, Tip
from ...ui.scrolling import Pane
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
    SCARLET,
    SMALL,
    STRONG,
)
from ...ui.widgets import button, cut_bottom, cut_top, split_columns, stars
from ..dialog import Choice, Page, tell
from ..menus.game_charts import draw_campaign, draw_luck
from ..menus.record import REPLAY_MARK, marks_words
from ..screen import ScreenStack
from ..setup.game_code import share
from ..setup.ladder import Ladder
from ..setup.new_game import NewGame

_PROSE = BODY.at(15.5)
_CHAPTER, _PLATE, _TIMELINE = 30, 400, 100  # heights


class Ending(Page):
    figure_height = 560
    scroller: Pane

    def __init__(self, stack: ScreenStack, debriefing: Debriefing) -> None:
        self._debriefing, self._game = debriefing, (game := debriefing.game)
        self._chronicle = Chronicle(game)
        self._result = result = result_of(game, SeedMarks(game).marks)
        headline, self._cause = ending(game.scenario, self._chronicle.ended)
        onward = Choice("new-game", "New game", lambda: stack.push(NewGame(stack)), closes=False)
        if result.level_id in ladder(game.scenario):
            offer = next(each for each in available_scenarios() if each.name == result.source)
            onward = Choice("ladder", "The ladder", lambda: stack.push(Ladder(stack, offer)), False)
        choices = [
            Choice("look", "See the map"),
            Choice("home", stack.home_name, stack.go_home),
        ]
        if game.history:
            choices.append(Choice("watch", "Replay", lambda: stack.watch(game), closes=False))
        if result.code:
            choices.append(Choice("share", "Game code", partial(share, stack, result.code), False))
        title = headline if result.won else f"Defeat: {headline}"
        debrief = Choice("debrief", "The debrief", partial(stack.debrief, debriefing), False)
        super().__init__(stack, title, [], [*choices, onward, debrief], 1200)
        self.scroller, self._chapters = Pane(), self._chronicle.chapters()
        self._picked: int | None = None
        self._seen: object = None
        debriefing.resume()

    def uncovered(self) -> None:
        self._debriefing.resume()

    def leave(self) -> None:
        self._debriefing.close()

    def update(self, now: float) -> bool:
        seen, self._seen = self._seen, self._debriefing.state
        return seen != self._seen

    @property
    def _turn(self) -> int:
        """The turn to play again from: the one picked, or else the worst, or else the last."""
        found = self._debriefing.found
        return self._picked or (
            found.mistakes[0].turn if found and found.mistakes else self._game.turn
        )

    def _lesson(self) -> str:
        """Return the debrief in a line."""
        found = self._debriefing.found
        if found and found.mistakes:
            return f"{found.mistakes[0].heading}. The debrief shows why."
        if found and found.done == 1:
            return "No one decision was clearly a mistake. The debrief has more to say."
        return self._debriefing.trouble or "The debrief is still being worked out."

    def _play_again(self) -> None:
        if game := rewound_game(self._game, self._chronicle.starts[self._turn]):
            self._stack.begin(game)
        else:
            tell(self._stack, "Not from here", "This game was played under other rules.")

    def figure(self, canvas: Canvas, box: Box) -> None:
        box.height -= 6
        if canvas.cramped:
            prose = self._prose_height(canvas, box.width - 30)
            with self.scroller.showing(canvas, box, _PLATE + prose + _TIMELINE + 16) as sheet:
                self._plate(canvas, cut_top(sheet, _PLATE - 40, 8))
                self._prose(canvas, cut_top(sheet, prose + 40, 8))
                self._timeline(canvas, sheet)
            return
        self._timeline(canvas, cut_bottom(box, _TIMELINE, 8))
        plate = Box(box.topleft, (box.width * 0.38, box.height))
        self._plate(canvas, plate)
        page = Box(plate.right + 26, box.top, box.width - plate.width - 26, box.height)
        canvas.line((page.left - 13, page.top), (page.left - 13, page.bottom), RULE, 0.6)
        height = self._prose_height(canvas, page.width - 30)
        with self.scroller.showing(canvas, page, height) as sheet:
            self._prose(canvas, Box(sheet.topleft, (page.width - 30, sheet.height)))

    def _plate(self, canvas: Canvas, whole: Box) -> None:
        box, result, fates = whole.copy(), self._result, self._chronicle.fates[:6]
        if fates:
            places = split_columns(cut_bottom(box, 100, 4), len(fates), 2)
            for fate, place in zip(fates, places, strict=True):
                self._fate(canvas, place, fate)
        terms = ", ".join(filter(None, (result.scenario, result.level, marks_words(result.marks))))
        lines = [(terms, ASIDE.at(14.5))]
        if par := self._debriefing.par:
            lines.append((par.words(self._game.view()), BODY.at(15)))
        if result.feats:
            named = ", ".join(FEATS[feat].name for feat in result.feats)
            label = "Feats" if len(result.feats) > 1 else "Feat"
            lines.append((f"{label}: {named}", STRONG.at(15).in_(GREEN)))
        for text, style in reversed(lines):
            row = cut_bottom(box, canvas.height_of(text, style, box.width) + 4)
            canvas.paragraph(text, row.topleft, row.width, style, "centre")
        if result.won:
            row = cut_bottom(box, 30)
            canvas.text(result.grade, row.center, HEADING.at(26), "centre", room=box.width)
            self._stars(canvas, cut_bottom(box, 50))
        burned = result.outcome == "anarchy"
        flagged, plain = ("victory", "harvest") if result.won else ("defeat", "burning-town")
        picture = plain if burned else vignette_for(self._game.scenario, flagged) or plain
        emblem = "honour" if result.won else "flame"
        vignette(canvas, self._game.scenario, picture, box.inflate(0, -6), emblem)

    def _stars(self, canvas: Canvas, row: Box) -> None:
        reasons = grade.star_reasons(self._game.view())
        for (reason, earned), cell in zip(
            reasons.items(), split_columns(row, len(reasons), 0), strict=True
        ):
            stars(canvas, (cell.centerx - 16, cell.top + 16), earned, 1, 32)
            style = STRONG.at(13.5) if earned else ASIDE.at(13.5)
            canvas.text(reason, (cell.centerx, cell.bottom - 9), style, "centre", room=cell.width)

    def _fate(self, canvas: Canvas, box: Box, fate: LeaderFate) -> None:
        scenario = self._game.scenario
        leader = scenario.leaders[fate.leader]
        canvas.hot(f"fate:{fate.leader}", box, tip=partial(Tip, leader.name, [leader.history]))
        medallion(canvas, scenario, fate.leader, (box.centerx, box.top + 33), 64)
        end = f"“{fate.course}”" if fate.course else "Taken" if fate.taken else "At large"
        for text, style, y in ((leader.name, STRONG.at(13), 75), (end, ASIDE, 91)):
            canvas.text(text, (box.centerx, box.top + y), style, "centre", room=box.width)

    def _prose_height(self, canvas: Canvas, width: float) -> float:
        text = sum(_CHAPTER + canvas.height_of(t, _PROSE, width) for _, t in self._chapters)
        return text + canvas.height_of(self._cause, STRONG.at(17.5), width) + 4

    def _prose(self, canvas: Canvas, box: Box) -> None:
        y = canvas.paragraph(self._cause, box.topleft, box.width, STRONG.at(17.5))
        for heading, text in self._chapters:
            canvas.text(heading, (box.left, y + _CHAPTER - 11), HEADING.in_(SCARLET))
            y = canvas.paragraph(text, (box.left, y + _CHAPTER), box.width, _PROSE)

    def _timeline(self, canvas: Canvas, box: Box) -> None:
        chronicle = self._chronicle
        canvas.fill(box, BRIGHT, 4)
        canvas.outline(box, RULE, 0.8, 4)
        box = box.inflate(-20, -8)
        canvas.text(self._lesson(), cut_top(box, 26, 2).midleft, STRONG.at(16.5), room=box.width)
        turns = [*chronicle.starts][-24:]
        if self._turn in chronicle.starts:
            again = Box(box.right - 180, box.centery - 17, 180, 34)
            label = f"Play again from turn {self._turn}"
            tip = partial(Tip, label, ["The dice to come are the same."], REPLAY_MARK)
            button(canvas, "again", again, label, self._play_again, tip=tip)
        box.width -= 192
        for turn, cell in zip(turns, split_columns(box, max(len(turns), 6), 0), strict=False):
            self._stop(canvas, cell, turn)

    def _stop(self, canvas: Canvas, cell: Box, turn: int) -> None:
        """Draw one turn of the timeline, under emblems of what happened in it."""
        scenario, chosen = self._game.scenario, turn == self._turn
        signs: list[tuple[str, str]] = []
        for report in (report for when, report in self._chronicle.dated if when == turn):
            match report:
                case r.Landed(expedition=name):
                    way = glossary.approach(scenario, name)
                    signs.append((way.emblem, f"{scenario.expeditions[name].name} {way.landed}."))
                case r.FrenchDestroyed(expedition=name):
                    signs.append(("sabre", f"{scenario.expeditions[name].name} was beaten."))
                case r.Disengaged(town=town):
                    name = scenario.board.towns[town].name
                    signs.append(("muskets", f"You fought at {name}, and fell back."))
                case r.Pillaged(town=town):
                    signs.append(("flame", f"{scenario.board.towns[town].name} burned."))
        tip = partial(Tip, f"Turn {turn}", [words for _, words in signs[:8]])
        choose = partial(setattr, self, "_picked", turn)
        pointed = canvas.hot(f"turn:{turn}", cell, choose, tip, "turns")
        at = cell.centerx, cell.bottom - 16
        canvas.fill(Box(cell.left, at[1], cell.width + 0.5, 1.2), FAINT)
        canvas.circle(at, 14 if chosen else 11, INK if chosen else GOLD if pointed else BRIGHT)
        canvas.circle(at, 14 if chosen else 11, INK, 1)
        canvas.text(str(turn), at, (STRONG.at(15).in_(BRIGHT) if chosen else SMALL), "centre")
        emblems = [*dict.fromkeys(emblem for emblem, _ in signs)]
        size = min(24, cell.width / max(1, len(emblems)))
        for place, emblem in enumerate(emblems):
            x = at[0] + size * (place - (len(emblems) - 1) / 2)
            canvas.art(emblem, (x, cell.top + 16), size)


class FiguresPage(Page):
    figure_height = 280
    scroller: Pane

    def __init__(self, stack: ScreenStack, chronicle: Chronicle) -> None:
        super().__init__(stack, "The figures", [], width=920)
        self._turns, self._dice = chronicle.turns, grade.dice_rolled(chronicle.all(r.Report))
        self.scroller = Pane()

    def figure(self, canvas: Canvas, box: Box) -> None:
        box.height -= 8
        if canvas.cramped:
            with self.scroller.showing(canvas, box, 440) as sheet:
                draw_campaign(canvas, cut_top(sheet, 220, 10), self._turns)
                draw_luck(canvas, sheet, self._dice)
        else:
            draw_campaign(canvas, Box(box.topleft, (box.width * 0.6, box.height)), self._turns)
            luck = Box(box.left + box.width * 0.63, box.top, box.width * 0.37, box.height)
            draw_luck(canvas, luck, self._dice)
