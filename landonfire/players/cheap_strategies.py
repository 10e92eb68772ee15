"""Cheap strategies, for trying to break a scenario. Each is the doctrine with one fixed idea."""

from dataclasses import replace

from ..game import Game
from ..rules.queries import Army, Order, View
from .doctrine import Doctrine
from .doctrine.answers import fixed_course
from .doctrine.card_play import can_draw, worth_in_hand
from .doctrine.evaluation import Worth
from .doctrine.next_job import Plan, next_plan
from .doctrine.weights import Weights


class Homebody(Doctrine):
    """Sits within two links of the capital, and leaves only for the French or an errand."""

    def plan(self, game: Game, worth: Worth, army: Army, post: str | None) -> Plan:
        board = worth.scenario.board
        home = set(board.within(board.capital, 2))
        if plan := next_plan(game, worth, army, post, home):
            return plan
        routes = game.routes(army.id)
        safe = [town for town in routes if town not in worth.enemy_towns]
        if post or army.town in home or not safe:
            return []
        best = min([army.town, *safe], key=board.from_capital.__getitem__)
        return routes.orders(best) if best != army.town else []


class BigStack(Doctrine):
    """The slowest general leads, and those with no errand end each turn with him."""

    _leader = (0, "")  # the turn, and who leads in it

    def plan(self, game: Game, worth: Worth, army: Army, post: str | None) -> Plan:
        view = worth.view
        if not post and (self._leader[0] != view.turn or self._leader[1] not in view.generals):
            self._leader = view.turn, army.id
        if not post and self._leader[1] != army.id:
            camp = view.generals[self._leader[1]].town
            post = camp if camp == army.town or camp in game.routes(army.id) else None
        return super().plan(game, worth, army, post)


class HitAndRun(Doctrine):
    """Fights the French one round at a time, and breaks off unless the next should finish them."""

    def answer(self, game: Game, worth: Worth) -> Order:
        if Order("disengage") in (legal := game.legal_orders()):
            odds = game.preview(legal[0]).battle
            if not (odds and odds.next_round > 0.75):
                return Order("disengage")
            if Order("fight") in legal:
                return Order("fight")
        return super().answer(game, worth)


class Digger(Doctrine):
    """Draws in every port until he holds one card, while any copy can still be drawn."""

    def __init__(self, seed: int, card: str) -> None:
        super().__init__(seed)
        self._card = card

    def plan(self, game: Game, worth: Worth, army: Army, post: str | None) -> Plan:
        view, scenario, card = worth.view, worth.scenario, self._card
        seen = view.played.count(card) + sum(a.hand.count(card) for a in view.generals.values())
        wanted = card not in army.hand and seen < scenario.assets[card].copies
        # He keeps the AP to play it, and to march away from any rebels.
        free = not post and army.ap > scenario.costs.draw + scenario.costs.play
        if wanted and free and army.town not in worth.enemy_towns and can_draw(view, army):
            return [Order("draw", army.id)]
        return super().plan(game, worth, army, post)

    def answer(self, game: Game, worth: Worth) -> Order:
        legal = game.legal_orders()
        if legal[0].verb == "discard":
            return min(
                legal, key=lambda o: (o.card == self._card, worth_in_hand(worth.view, o.card))
            )
        return super().answer(game, worth)


class IgnoresPlots(Doctrine):
    """Sends nobody to foil a plot."""

    def adjust_weights(self, usual: Weights) -> Weights:
        return replace(usual, plot=0)


class IgnoresLeaders(Doctrine):
    """Treats a leader's bands as any others."""

    def adjust_weights(self, usual: Weights) -> Weights:
        return replace(usual, leader=0)


class IgnoresDesigns(Doctrine):
    """Treats the towns of a design as any others."""

    def adjust_weights(self, usual: Weights) -> Weights:
        return replace(usual, design=0)


class ShunsProvince(Doctrine):
    """Leaves one province to itself, though it will meet the French there, and hold the capital."""

    def __init__(self, seed: int, province: str) -> None:
        super().__init__(seed)
        self._province = province

    def appraise(self, view: View) -> Worth:
        worth = super().appraise(view)
        board = view.scenario.board
        worth.shunned = board.towns_in([self._province]) - {board.capital}
        return worth

    def plan(self, game: Game, worth: Worth, army: Army, post: str | None) -> Plan:
        return next_plan(game, worth, army, post, worth.scenario.board.towns.keys() - worth.shunned)


class OnTheBeach(Doctrine):
    """Meets the French as soon as it can bring a force that has a chance."""

    def adjust_weights(self, usual: Weights) -> Weights:
        return replace(usual, stand_off=100, another_day=usual.another_day + 100)


class AtTheGate(Doctrine):
    """Lets the French march until they would otherwise take the capital."""

    def adjust_weights(self, usual: Weights) -> Weights:
        return replace(usual, stand_off=-200, far_off=-200, last_days=-200)


class FirstChoice(Doctrine):
    """Takes the first course of every dilemma, unless that loses the game on the spot."""

    place = 0

    def answer(self, game: Game, worth: Worth) -> Order:
        course = game.legal_orders()[self.place].option
        return fixed_course(game, course) or super().answer(game, worth)


class LastChoice(FirstChoice):
    """Takes the last course likewise."""

    place = -1


class _OfOneMind(Doctrine):
    """Terror is whatever moves a track the way that does harm."""

    taste: float  # in AP, for each step of it

    def appraise(self, view: View) -> Worth:
        worth = super().appraise(view)
        worth.goals.bias = self.taste
        return worth


class AlwaysTerror(_OfOneMind):
    """Takes the harsh course, and uses every harsh card that does anything, short of losing."""

    taste = 3.0


class NeverTerror(_OfOneMind):
    """Never takes a harsh course or uses a harsh card, and weighs the mild ones as usual."""

    taste = -500.0
