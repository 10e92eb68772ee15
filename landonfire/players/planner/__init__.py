"""A player that looks ahead.

For each general it searches whole itineraries. Where the game hangs on a choice (whom to send
against the French, or which plan to follow with an ending near) it plays the rivals out on forks.
Its budget is counted in turns played on forks, so it always repeats itself.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ...game import Game
from ...rules.planning import expected_bands
from ...rules.queries import Army, EndlessChain, Order, View
from ..doctrine import next_job
from ..doctrine.answers import answer
from ..doctrine.card_play import can_draw, free_card_order, use_order
from ..doctrine.errands import Errand, assign_errands, errand_prizes
from ..doctrine.evaluation import Worth
from ..doctrine.free_recruiting import detour_to_recruit, free_recruit
from ..doctrine.interception import interception_plans
from ..doctrine.optional_rules import leftover_ap_order, urgent_optional_order
from ..doctrine.repeats import Repeats, plan_after_giving_up
from ..doctrine.weights import weights_for
from .evaluation import PlannerWorth
from .itinerary import EARTHWORKS, Itinerary, NextAction
from .lookahead import Rival, Thinking, best_rival

T = TypeVar("T")

BUDGET = 24
_ANOTHERS = 0.3  # share of a plot's worth, if a general who has yet to act is meant for it
_CLOSE_PLANS = 3.0  # AP within which plans are rivals
_CLOSE_POSTS = 15.0
_CLOSE_DAYS = 40.0
_CARD = 0.7  # AP, for one drawn
_CARD_BY_THE_DAY = 4.0  # and where battles last a day, in which cards do more
_KEPT = 1.5  # for one kept in hand, which may do better later
_CAMP = 2.2  # for a drill, or for a garrison that may never be needed
_UNWEIGHED = 1.6  # the doctrine rates some cards in its own cheaper AP
# Where battles last a day, it wins more by caring less for fires and more for the French.
_BY_THE_DAY = {
    **{"marker": 3.1, "band": 3.4, "overrun": 6.0, "leader": 6.0, "design": 1.0},
    **{"track": 1.7, "absence": 0.35, "another_day": 26.0},
}


class Plan(NamedTuple):
    """Orders up to the next roll or choice. `post` is where its general is to meet the French."""

    orders: tuple[Order, ...]
    post: str | None = None


def run_to_end(thinking: Thinking[T]) -> T:
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        result: T = done.value
        return result


def appraise(view: View) -> PlannerWorth:
    usual = weights_for(view.scenario)
    weights = replace(
        usual,
        marker=round(usual.marker + 1.4, 2),
        near_pillage=round(usual.near_pillage + 0.06, 2),
    )
    if view.scenario.battle:
        weights = replace(weights, **_BY_THE_DAY)
    return PlannerWorth(view, weights, expected_bands(view.scenario, view.turn))


class Planner:
    """What it has planned is checked before it is given, so it can take over any position."""

    def __init__(self, seed: int = 0, budget: int = BUDGET) -> None:
        self._seed, self._budget = seed, budget
        self._turn: object = None
        self._posts: dict[str, str] | None = None
        self._done: set[str] = set()
        self._errands: dict[str, Errand] = {}
        self._march: list[Order] = []
        self._repeats = Repeats()

    def choose(self, game: Game) -> Order:
        if not (self._march and game.allows(self._march[-1])):
            self._march = list(reversed(run_to_end(self.think(game)).orders))
        return self._march.pop()

    def think(self, game: Game, general: str | None = None) -> Thinking[Plan]:
        """Work out the next plan. For one `general`, it has no orders once he is done."""
        view = game.view()
        if (view.scenario, view.turn) != self._turn:
            self._turn, self._posts, self._done = (view.scenario, view.turn), None, set()
            self._repeats = Repeats()
        worth = appraise(view)
        if view.question and view.question.kind != "orders":
            return Plan((answer(game, worth, self._seed),))
        armies = [army for army in view.generals.values() if general in (None, army.id)]
        for army in armies:
            if (
                army.id not in self._done
                and (order := free_card_order(worth, army))
                and game.allows(order)
                and not self._repeats.is_futile(army, order)
            ):
                return Plan((order,))
        for army in armies if worth.goals.is_mobile else ():
            if order := free_recruit(game, view, army):
                return Plan((order,))
        if self._posts is None:
            self._posts = yield from self._post(game, worth)
            self._errands = (
                assign_errands(game, worth, self._posts)[0][1] if worth.goals.is_mobile else {}
            )
        posts = self._posts
        hunters = {name for name, errand in self._errands.items() if errand.hunt}
        for army in sorted(
            armies, key=lambda army: (army.id not in hunters, army.id in posts, army.ap)
        ):
            if army.id not in self._done:
                orders = yield from self._plan(game, worth, army, posts)
                if orders and self._repeats.is_futile(army, orders[0]):
                    self._done.add(army.id)
                    orders = plan_after_giving_up(game, worth, army, posts.get(army.id))
                if orders and game.allows(orders[0]):
                    return Plan(tuple(orders), posts.get(army.id))
                self._done.add(army.id)
            order = leftover_ap_order(game, worth, army) if worth.optional else None
            if order and not self._repeats.is_futile(army, order):
                return Plan((order,))
        self._turn = None  # if it is asked again, the turn was not ended after all
        return Plan(() if general else (Order("end"),))

    def _post(self, game: Game, worth: Worth) -> Thinking[dict[str, str]]:
        ways = interception_plans(game, worth, most=4)
        # A guess at a day of battle is rough, so forks count for more against it.
        by_the_day = worth.scenario.battle is not None
        limit = ways[0][0] + (_CLOSE_DAYS if by_the_day else _CLOSE_POSTS)
        close = [(price, posts) for price, posts in ways if price < limit]
        rivals = [Rival(-price, (), posts) for price, posts in close]
        if by_the_day:
            best = yield from self._best_of(game, rivals, turns=1, shares=2, doubt=20)
        else:
            shares = 3 if worth.goals.is_mobile else 4
            best = yield from self._best_of(game, rivals, turns=2, shares=shares, doubt=8)
        return close[best][1]

    def _best_of(
        self, game: Game, rivals: Sequence[Rival], *, turns: int, shares: int, doubt: float
    ) -> Thinking[int]:
        """Return the index of the best rival. If a fork never ends, it stops using forks."""
        budget, seed = shares * self._budget, self._seed + game.turn
        try:
            return (
                yield from best_rival(
                    game, rivals, turns=turns, budget=budget, doubt=doubt, seed=seed
                )
            )
        except EndlessChain:
            self._budget = 0
            return 0

    def _plan(
        self, game: Game, worth: Worth, army: Army, posts: dict[str, str]
    ) -> Thinking[list[Order]]:
        post, anywhere = posts.get(army.id), worth.scenario.board.towns
        spare = next_job.spare_ap(army, next_job.ap_to_keep(worth, army, post) if post else None)
        if army.town in worth.french_towns or spare < 0:
            return next_job.next_plan(game, worth, army, post, anywhere)
        if worth.optional and (order := urgent_optional_order(game, worth, army, spare)):
            return [order]
        if post and worth.goals.is_mobile and (plan := detour_to_recruit(game, worth, army, post)):
            return plan
        itinerary = Itinerary(worth, army, post, self._prizes(worth, army))
        if order := _best_order_in_place(game, worth, army, itinerary, post, spare):
            return [order]
        actions = itinerary.actions()
        yield
        close = [action for action in actions[:3] if action.worth > actions[0].worth - _CLOSE_PLANS]
        rivals = [
            Rival(
                action.worth, _orders_for(game, worth, itinerary, action, army, post, spare), posts
            )
            for action in (close if _is_worth_forks(worth) else close[:1])
        ]
        # On a fork the doctrine would not leave him idle, so stopping cannot be tried there.
        if not all(rival.orders for rival in rivals):
            rivals = [
                rivals[0],
                *(rival for rival in rivals[1:] if rival.orders and rivals[0].orders),
            ]
        best = yield from self._best_of(game, rivals, turns=1, shares=1, doubt=2.5)
        return list(rivals[best].orders)

    def _prizes(self, worth: Worth, army: Army) -> dict[str, float]:
        """Return the worth of his ending the turn in each town, given what the others will do."""
        if not worth.goals.is_mobile:
            return {}
        others = [each for each in worth.view.generals.values() if each.id != army.id]
        held = {each.town for each in others if each.id in self._done}
        meant = {
            self._errands[each.id].town
            for each in others
            if each.id in self._errands and each.id not in self._done
        }
        return {
            town: prize * (_ANOTHERS if town in meant else 1)
            for (town, hunt), prize in errand_prizes(worth).items()
            if not hunt and (town not in held or town in worth.view.bands)
        }


def _best_order_in_place(
    game: Game, worth: Worth, army: Army, itinerary: Itinerary, post: str | None, spare: int
) -> Order | None:
    """Return a card, ability, draw or camp order that gains more than his itinerary would."""
    view, scenario = worth.view, worth.scenario
    room = scenario.hand.limit - len(army.hand)
    offers = []
    for card, effect, cost in worth.cards.all.held(army):
        value, town = effect.worth(worth, army)
        value += worth.side_effects_worth(army, card) if value and worth.goals.is_scripted else 0
        value *= _UNWEIGHED if effect.kind in ("attach", "weaken-fleet", "garrison") else 1
        kept = _KEPT * bool(card) * (1 if room > 0 else 0.3)
        offers.append((value - kept, cost, use_order(army, card, town)))
    if order := next_job.camp_order(worth, army, spare):
        value = _CAMP + EARTHWORKS * (order.verb == "entrench" and army.town == post)
        offers.append((value, getattr(scenario.costs, order.verb), order))
    if can_draw(view, army):
        new = min(room, scenario.hand.draw)
        each = _CARD_BY_THE_DAY if scenario.battle else _CARD
        value = each * (new + 0.2 * (scenario.hand.draw - new))
        offers.append((value, scenario.costs.draw, Order("draw", army.id)))
    net = [
        (v - itinerary.price(cost), order)
        for v, cost, order in offers
        if v > 0 and cost <= spare and game.allows(order)
    ]
    best, order = max(net, default=(0, None))
    return order if best > 0 else None


def _is_worth_forks(worth: Worth) -> bool:
    """Tell whether to try a general's plans on forks. Days of battle have better use for them."""
    return not worth.scenario.battle and _ending_near(worth)


def _ending_near(worth: Worth) -> bool:
    """Tell whether this turn's risings could lose the game."""
    view, scenario = worth.view, worth.scenario
    ripe = sum(
        len(bands) >= worth.pillage_at[t] and t not in view.pillaged
        for t, bands in view.bands.items()
    )
    coming = expected_bands(scenario, view.turn)
    return len(view.pillaged) + ripe + 2 >= scenario.endings.markers or any(
        view.band_count(name) + coming[name] >= faction.bands
        for name, faction in scenario.factions.items()
    )


def _orders_for(
    game: Game,
    worth: Worth,
    itinerary: Itinerary,
    action: NextAction,
    army: Army,
    post: str | None,
    spare: int,
) -> list[Order]:
    if action.kind in ("aid", "attack", "pacify", "recruit"):
        work = use_order(army, action.card) if action.kind == "aid" else Order(action.kind, army.id)
        return [work] if game.allows(work) else []
    routes = game.routes(army.id)
    town = action.town if action.town in routes else post
    if worth.goals.is_mobile and not post and action.kind in ("stop", "leave"):
        clear = army.town not in worth.view.bands
        town = itinerary.camp(army.town, army.ap)[1] if clear else action.town
        if town in routes:
            return routes.orders(town)
        if army.town in worth.goals.coming or not clear or worth.view.french:
            idle = next_job.idle_ap_order(worth, army, spare)
            return [idle] if idle else []
    elif action.kind == "leave" and not post:
        safe = [town for town in routes if town not in worth.enemy_towns]
        town = max(
            safe, key=lambda t: itinerary.resting(t, army.ap - routes.costs[t]), default=None
        )
    if town and town in routes:
        return routes.orders(town)
    if order := next_job.idle_ap_order(worth, army, spare):
        return [order]
    stays = post or army.town in worth.view.bands
    town = None if stays else next_job.resting_place(worth, army, routes.costs)
    return routes.orders(town) if town else []
