"""A battle as it is watched: the field, the commanders, the odds, and the orders that decide it."""

from collections.abc import Callable
from functools import partial

from ....rules.queries import FRENCH, BattleOdds, Panel, battle_in, intent_of, today
from ....scenario.phrasing import counted, odds_words
from ....text import glossary
from ....text.announcements import Announcement, vignette_for
from ....world import reports as r
from ....world.kinds import Piece
from ...session.controller import Controller
from ...session.playback import DICE_REPORTS
from ...ui.cached_scene import Scene
from ...ui.canvas import Box, Canvas
from ...ui.theme import ASIDE, BRIGHT, GOLD, STRONG, TITLE
from ...ui.widgets import button, cut_bottom, cut_top, panel
from ..decorations import DIM, invader_colour, leather_panel, on_paper
from ..order_buttons import draw_roll
from .combatants import Combatants, combatants_in
from .field import Battlefield
from .intents import draw_intents
from .losses import draw_losses
from .round_controls import draw_round_buttons, draw_round_odds
from .tactics import draw_tactics
from .troops import FALL, FORMING, VOLLEY, BattleLine, uniforms

_SWING = 0.7  # seconds that the odds take to move
_LONG_AGO = -100.0
_LONG_ODDS = 0.3  # Below these, the bar also says what a day may do short of victory.


class BattleScene:
    def __init__(self, controller: Controller, town: str) -> None:
        self._controller, self.town = controller, town
        self._sides: Combatants = combatants_in(controller.playback, town)
        self._field = Battlefield(town)
        self._fell: dict[int, float] = {}
        self._volleys = [(_LONG_AGO, ""), (_LONG_AGO, "")]  # when each side fired, and what arm
        self._owed = False  # The enemy has yet to return fire, which has no report.
        self.sounds: list[str] = []  # Sounds that no report causes wait here to be played.
        self._odds: BattleOdds | None = None
        self._swing: tuple[float, float, float] | None = None  # when, from and to
        self._seen: tuple[object, object, str] = None, None, ""
        self._until, self._moving = _LONG_AGO, False
        self._day: Piece | None = None  # It is kept after the battle, while the result is shown.
        self._round = 0  # The index of the round of a day that is being fought.
        self._formations = ("line", "line", _LONG_AGO)  # His last, his present, and since when.
        self._manner = "fire"

    def update(self, now: float) -> bool:
        controller, playback = self._controller, self._controller.playback
        shown, item, asked = self._seen
        if shown is not playback.shown or item is not playback.item or asked != controller.asked:
            self._seen = playback.shown, playback.item, controller.asked
            self._follow(now if playback.animated and playback.speed != "instant" else _LONG_AGO)
        moved, self._moving = self._moving, now <= self._until
        return moved or self._moving  # and one frame more, in which all is at rest

    def do_idle_work(self) -> bool:
        return next(self._field.rehearsal, self) is not self

    def _follow(self, now: float) -> None:
        controller, playback = self._controller, self._controller.playback
        before = {u.id for u in (*self._sides.ours.units, *self._sides.theirs.units) if u.fallen}
        self._sides = sides = combatants_in(playback, self.town)
        for unit in (*sides.ours.units, *sides.theirs.units):
            if unit.fallen and unit.id not in before:
                self._fell[unit.id] = now
                self._until = max(self._until, now + FALL)
        report = playback.item.reports[0] if playback.item else None
        answered = isinstance(report, r.RegimentsLost) or controller.panel == Panel.ARMY
        if isinstance(report, r.RoundFought):
            self._fire(0, "", now)
        elif isinstance(report, r.Volley):
            self._fire(int(report.side == FRENCH), report.arm, now)
        elif answered and self._owed:
            self._fire(1, "", now)
            self.sounds.append("volley")
        self._owed = isinstance(report, r.RoundFought) or (self._owed and not answered)
        self._follow_the_day(report, now)
        self._weigh(report, now)

    def _follow_the_day(self, report: r.Report | None, now: float) -> None:
        """Keep to the round that is being shown, and have him form up as the next begins."""
        scenario, view = self._controller.scenario, self._controller.shown
        self._day = day = view.pieces_of("day").get(self.town) or self._day
        if isinstance(report, r.Chose) and report.question == "tactic":
            self._manner = scenario.tactics[report.option].manner
        if day and (report is None or isinstance(report, r.Disengaged)):
            self._round, self._manner = len(day.tactics), "fire"
        if day and self._round < len(day.intents):
            formation = intent_of(scenario, day.commander, day.intents[self._round]).formation
            if formation != self._formations[1]:
                self._formations = self._formations[1], formation, now
                self._until = max(self._until, now + FORMING)

    def _fire(self, side: int, arm: str, now: float) -> None:
        self._volleys[side] = now, arm
        self._until = max(self._until, now + VOLLEY)

    def _weigh(self, report: r.Report | None, now: float) -> None:
        """Update the odds between rounds only. In mid-round they would flatter whoever fired."""
        controller, view, sides = self._controller, self._controller.shown, self._sides
        question = None if report else view.question
        waits = controller.rules.questions[question.kind] if question else None
        if waits and waits.panel in (Panel.BATTLE, Panel.TACTICS):
            self._odds = (
                battle_in(view, self.town, "disengage" in waits.army_wide_verb_named) or self._odds
            )
        elif isinstance(report, r.BattleBegan | r.RoundFought) and not controller.scenario.battle:
            self._odds = battle_in(view, self.town, isinstance(report, r.RoundFought)) or self._odds
        chance = self._odds.victory if self._odds else None
        if not (sides.ours.standing and sides.theirs.standing):
            chance = float(bool(sides.ours.standing))
        elif isinstance(report, r.Disengaged) and controller.scenario.battle:
            chance = 0.0
        if chance is not None and (not self._swing or chance != self._swing[2]):
            self._swing = now, self._chance(now) if self._swing else chance, chance
            self._until = max(self._until, now + _SWING)

    def _chance(self, now: float) -> float:
        assert self._swing
        began, start, end = self._swing
        share = max(0, min(1, (now - began) / _SWING))
        return end if share == 1 else start + (end - start) * (1 - (1 - share) ** 2)

    def result(self) -> Announcement | None:
        """Return the announcement of victory or defeat, while the deciding report is shown."""
        scenario, item = self._controller.scenario, self._controller.playback.item
        sides = self._sides
        report, town = item and item.reports[0], glossary.town(scenario, self.town)
        cost = f"You have lost {counted(sides.ours.fallen, 'regiment')}."
        if isinstance(report, r.FrenchDestroyed):
            name = scenario.expeditions[report.expedition].name
            title = f"{name} is beaten" if sides.theirs.standing else f"Victory at {town}"
            cost = cost if sides.ours.fallen else "You have not lost a regiment."
            text = f"{name}'s army is destroyed. {cost}"
            return Announcement(title, text, vignette_for(scenario, "victory"), "honour", 0)
        if isinstance(report, r.GeneralLost) and not sides.ours.standing:
            left = f"The {scenario.sides.french} hold the field with {sides.theirs.standing}."
            picture = vignette_for(scenario, "defeat")
            return Announcement(f"Defeat at {town}", f"{cost} {left}", picture, "rubble", 0)
        return None

    def draw(
        self, scene: Scene, over: Box, now: float, look: Callable[[], object], advised: str
    ) -> None:
        """Draw the battle in place of the map. `advised` is the advisor's tactic, if any."""
        controller, playback, sides = self._controller, self._controller.playback, self._sides
        box, rolling = over.copy(), playback.tumble(now, *DICE_REPORTS)
        head = cut_top(box, 44, 2)
        scene.part("battle", head, (self.town, sides.rounds), partial(self._head, look=look))
        state: object = (
            playback.roll,
            rolling,
            controller.asked,
            controller.moves,
            playback.log[-4:],
            advised,
        )
        if controller.scenario.battle:
            foot = cut_bottom(box, 222 if over.height > 600 else 150, 2)
            row = cut_bottom(box, 90, 2)
            scene.part("battle:intents", row, (self._day, self._round), self._intents)
        else:
            foot = cut_bottom(box, 146 if over.height > 600 else 136, 2)
        scene.part(
            "battle:orders", foot, (state, self._odds), partial(self._orders, advised=advised)
        )
        state = self._swing and self._chance(now), self._odds
        scene.part("battle:odds", cut_bottom(box, 30, 2), state, self._balance)
        state = self.town, sides, playback.shown, self._round, self._moving and now
        scene.part("battle:field", box, state, self._draw_field, hover=False, urgent=True)

    def _head(self, canvas: Canvas, box: Box, look: Callable[[], object]) -> None:
        head = leather_panel(canvas, box)
        title = f"The Battle of {glossary.town(self._controller.scenario, self.town)}"
        canvas.text(title, head.center, TITLE.at(32).in_(GOLD), "centre", room=head.width - 150)
        if (rounds := self._sides.rounds) and not self._controller.scenario.battle:
            canvas.text(f"Round {rounds}", head.midleft, ASIDE.at(15).in_(DIM))
        corner = Box(head.right - 68, head.centery - 13, 68, 26)
        button(canvas, "look", corner, "Map", look, note="K")

    def _draw_field(self, canvas: Canvas, box: Box) -> None:
        view, sides = self._controller.shown, self._sides
        lines = [
            BattleLine(side, uniform, facing, max(0, canvas.now - when), arm)
            for side, uniform, facing, (when, arm) in zip(
                (sides.ours, sides.theirs),
                uniforms(view.scenario)[:2],
                (1, -1),
                self._volleys,
                strict=True,
            )
        ]
        was, formation, since = self._formations
        formed = min(1, max(0, canvas.now - since) / FORMING)
        lines = [
            lines[0]._replace(manner=self._manner),
            lines[1]._replace(formation=formation, was=was, formed=formed),
        ]
        falling = {n: canvas.now - at for n, at in self._fell.items() if canvas.now - at < FALL}
        battle = view.scenario.battle
        dusk = self._round / battle.rounds if battle else 0.0
        self._field.draw(canvas, box, view, lines, sides.rounds, falling, dusk)

    def _intents(self, canvas: Canvas, row: Box) -> None:
        if self._day:
            draw_intents(canvas, row, self._controller.shown, self._day, self._round)

    def _balance(self, canvas: Canvas, bar: Box) -> None:
        if not self._swing:
            return
        scenario, chance = self._controller.scenario, self._chance(canvas.now)
        ours, theirs = on_paper(scenario.sides.british_colour), on_paper(invader_colour(scenario))
        canvas.fill(bar, theirs)
        canvas.fill(Box(bar.topleft, (bar.width * chance, bar.height)), ours)
        x = bar.left + bar.width * chance
        canvas.fill(Box(x - 2, bar.top, 4, bar.height).clamp(bar), GOLD)
        canvas.outline(bar, GOLD, 1)
        odds, style = self._odds, STRONG.at(17).in_(BRIGHT)
        text = f"{odds_words(chance, estimated=bool(odds and odds.estimated))} to win".capitalize()
        text += " by night" if scenario.battle else ""
        # A day that is not won can still be well spent.
        if odds and odds.is_a_day and chance < _LONG_ODDS:
            text += f", but you may leave him with about {max(1, round(odds.mean_french_left))}"
        if chance > 0.5:
            canvas.text(text, (x - 10, bar.centery), style, "right")
        else:
            canvas.text(text, (x + 10, bar.centery), style, room=bar.right - x - 20)

    def _orders(self, canvas: Canvas, sheet: Box, advised: str) -> None:
        controller, playback = self._controller, self._controller.playback
        box = panel(canvas, sheet)
        deciding = controller.panel in (Panel.BATTLE, Panel.TACTICS)
        opened = controller.panel == Panel.TACTICS
        if deciding and self._day and (now := today(controller.shown, self.town, opened=opened)):
            draw_tactics(canvas, controller, box.inflate(8, 4), self.town, now, advised)
            return
        if playback.roll:
            draw_roll(canvas, controller, cut_top(box, 24, 3))
        if controller.panel == Panel.ARMY:
            draw_losses(canvas, controller, box, columns=4)
        elif deciding and self._odds:
            draw_round_buttons(canvas, controller, cut_bottom(box, 34, 3))
            draw_round_odds(canvas, controller, box, self._odds)
        else:
            y, rolling = box.bottom, playback.tumble(canvas.now, *DICE_REPORTS)
            for item in reversed(playback.log[-4:]) if not rolling else ():
                if (y := y - 19) > box.top - 2:
                    style = STRONG.at(15) if item is playback.log[-1] else ASIDE.at(14)
                    canvas.text(item.text, (box.centerx, y + 9), style, "centre", room=box.width)
                if isinstance(item.reports[0], r.BattleBegan):
                    break
