"""The odds at a glance: every fight that is in reach, and what the turn's end will bring."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ....players.giving_orders import give_as_far_as_legal
from ....rules.queries import BattleOdds, Order, Panel, Preview, attack_cost, battle_in
from ....scenario.phrasing import counted, percent
from ....text import descriptions, glossary, warnings
from ...map.piece_drawing import initials
from ...panels.decorations import invader_colour, on_paper
from ...session.controller import Controller
from ...session.order_sequences import FIGHT
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.theme import ALARM, ASIDE, BODY, GOLD, INK, STRONG
from ...ui.widgets import cut_top
from ..dialog import Choice, Dialog
from ..screen import ScreenStack

_COLUMNS = {
    "General": 0,
    "Town": 0.19,
    "Enemy": 0.39,
    "AP": 0.52,
    "To win": 0.58,
    "On average": 0.7,
}


class FightRow(NamedTuple):
    general: str
    who: str
    town: str
    battle: bool
    enemy: str
    cost: int
    chance: float
    mean: str


def fights(controller: Controller) -> Iterator[FightRow]:
    """Yield each general's fights, in his own town and in every town that he can reach."""
    view, scenario = controller.game.view(), controller.scenario
    french = {
        a.town: scenario.expeditions[a.id].name for a in reversed([*view.french.values()]) if a.town
    }
    for name, army in view.generals.items():
        who = scenario.generals[name].name
        routes, attack = controller.game.routes(name), Order("attack", name)
        here = controller.preview((attack,)).attack if attack in controller.legal else None
        found = [(army.town, 0, Preview(0, here, battle_in(view, army.town, False)))]
        found += [
            (town, routes.costs[town], controller.preview(routes[town].orders))
            for town in routes
            if town in view.bands or town in french
        ]
        for town, march, odds in found:
            if battle := odds.battle:
                enemy, toll = french[town], _toll(battle)
                yield FightRow(name, who, town, True, enemy, march, battle.victory, toll)
            bands = len(view.bands.get(town, ()))
            cost = march + attack_cost(view, town)
            if odds.attack and cost <= army.ap:
                enemy, mean = counted(bands, "band"), f"{odds.attack.mean:.1f} dispersed"
                yield FightRow(name, who, town, False, enemy, cost, odds.attack.clears, mean)


def joint_battles(controller: Controller) -> Iterator[FightRow]:
    """Yield each battle that several generals could reach and fight together."""
    view, scenario = controller.game.view(), controller.scenario
    for invader in view.french.values():
        trial, going, spent = controller.game.fork(seed=0), [], 0
        for name in view.generals if invader.town else ():
            route = trial.routes(name).get(invader.town or "")
            give_as_far_as_legal(trial, route.orders if route else ())
            if (army := trial.view().generals.get(name)) and army.town == invader.town:
                going.append(name)
                spent += route.cost if route else 0
        odds = battle_in(trial.view(), invader.town or "", False)
        if invader.town and odds and len(going) > 1 and spent:
            who = ", ".join(initials(scenario, g) for g in going) + " together"
            enemy = scenario.expeditions[invader.id].name
            yield FightRow(
                going[0], who, invader.town, True, enemy, spent, odds.victory, _toll(odds)
            )


def _toll(odds: BattleOdds) -> str:
    return f"you lose {odds.mean_losses:.1f}, he keeps {odds.mean_french_left:.1f}"


class OddsDialog(Dialog):
    scroller: Scroller

    def __init__(
        self, stack: ScreenStack, controller: Controller, show: Callable[[str], object]
    ) -> None:
        odds = controller.preview((FIGHT,)).battle if FIGHT in controller.legal else None
        text = [(descriptions.battle(odds), STRONG.at(15))] if odds else []
        if controller.panel == Panel.ORDERS:
            view, forecast = controller.game.view(), controller.finish_forecast()
            danger = warnings.danger(view, forecast)
            safe = "Defeat this turn is very unlikely: no trial ends in it."
            style = STRONG.at(15).in_(ALARM if danger else INK)
            text.append((danger[0] if danger else safe, style))
            text += [(line, BODY.at(15)) for line in warnings.expected_losses(view, forecast)]
        if {"combat-sequence", "march-to-the-guns"}.intersection(controller.scenario.rules):
            caveat = "Under these optional rules, the odds of a battle are estimates."
            text.append((caveat, ASIDE.at(14)))
        super().__init__(stack, "The odds", text, [Choice("back", "Close")], 800)
        self._controller, self._show, self.scroller = controller, show, Scroller()
        self._fights: list[FightRow] = []
        if controller.takes("attack"):
            self._fights += joint_battles(controller)
            self._fights += sorted(
                fights(controller),
                key=lambda f: (not f.battle, f.general != controller.chosen, f.cost),
            )
        self.figure_height = 32 + 22 * min(16, len(self._fights))

    def key(self, name: str) -> bool:
        return super().key("escape" if name == "o" else name)

    def _choose(self, fight: FightRow) -> None:
        self._stack.pop()
        self._controller.choose(fight.general)
        self._show(fight.town)

    def figure(self, canvas: Canvas, box: Box) -> None:
        head, scenario, width = cut_top(box, 26), self._controller.scenario, box.width - 30
        if not self._fights:
            canvas.text("No other fight is in reach.", head.move(10, 0).midleft, ASIDE.at(15))
            return
        for title, share in _COLUMNS.items():
            canvas.text(title, (head.left + 10 + share * width, head.centery), ASIDE.at(14))
        for number, fight, row in self.scroller.rows(canvas, box, self._fights, lambda _: 22):
            if canvas.hot(f"fight:{number}", row, partial(self._choose, fight), group="fights"):
                canvas.fill(row, GOLD, 3)
            town, chance = glossary.town(scenario, fight.town), percent(fight.chance)
            cells = fight.who, town, fight.enemy, str(fight.cost), chance, fight.mean
            shares = [*_COLUMNS.values(), 1]
            style = STRONG.in_(on_paper(invader_colour(scenario))) if fight.battle else BODY
            for place, cell in enumerate(cells):
                at = row.left + 10 + shares[place] * width, row.centery
                canvas.text(cell, at, style, room=(shares[place + 1] - shares[place]) * width - 8)
