"""A fast, sensible player, for any scenario.

Each turn it posts against the French the generals that give the best odds for their AP. Each
general then does the jobs that return most for each AP, keeping enough to reach his post.
"""

from collections.abc import Mapping

from ...game import Game
from ...rules.planning import expected_bands
from ...rules.queries import Army, Order, View
from ...scenario.value_types import FrozenDict
from .answers import answer, fixed_course
from .card_play import best_card_order, free_card_order
from .errands import Errand, assign_errands
from .evaluation import Worth
from .free_recruiting import detour_to_recruit, free_recruit, stop_to_recruit
from .interception import interception_plans
from .next_job import Plan, attack_order, next_plan
from .optional_rules import leftover_ap_order
from .repeats import Repeats, plan_after_giving_up
from .weights import Weights, weights_for


class Doctrine:
    """What it has planned is checked before it is given, so it can take over any position."""

    learnt: Mapping[str, str] = FrozenDict()  # the course to take in some dilemmas, if it is open

    def __init__(
        self, seed: int = 0, weights: Weights | None = None, posts: Mapping[str, str] | None = None
    ) -> None:
        """Any `posts` are used in place of its own choice, for the first turn that it plays."""
        self._seed, self._given_posts = seed, posts
        self._weights = weights
        self._hunts: dict[str, str] = {}
        self._errands: dict[str, str] = {}  # the posts that are not against the French
        self._turn = 0
        self._posts: Mapping[str, str] = {}
        self._to_act: list[str] | None = None  # the generals with orders still to come
        self._cards_checked_at: tuple[object, ...] = ()
        self._finished = ("", 0)  # who has begun his last errands, and in which turn
        self._march: list[Order] = []  # the rest of a route, last link first
        self._repeats = Repeats()

    def choose(self, game: Game) -> Order:
        if self._march:
            if game.allows(order := self._march.pop()):
                return order
            self._march = []
        view = game.view()
        if (turn := game.turn) == self._turn and view.scenario is self._worth.scenario:
            self._worth.update_view(view)
        else:
            self._turn, self._to_act, self._repeats = turn, None, Repeats()
            self._worth: Worth = self.appraise(view)
        asked = view.question
        order = (
            self.answer(game, self._worth)
            if asked and asked.kind != "orders"
            else self._order(game, self._worth)
        )
        self._worth.release_view()
        return order

    def _order(self, game: Game, worth: Worth) -> Order:
        view = worth.view
        if self._to_act is None:
            for each in view.generals.values():
                order = free_card_order(worth, each)
                if order and game.allows(order) and not self._repeats.is_futile(each, order):
                    return order
                if worth.goals.is_mobile and (order := free_recruit(game, view, each)):
                    return order
            given, self._given_posts = self._given_posts, None
            self._posts = self.choose_posts(game, worth) if given is None else given
            self._hunts, self._errands = {}, {}
            if worth.goals.is_mobile:
                self._run_errands(assign_errands(game, worth, self._posts)[0][1])
            # Those with fewest AP have fewest choices, so they choose first.
            self._to_act = sorted(
                view.generals,
                key=lambda g: (g not in self._hunts, g in self._posts, view.generals[g].ap),
            )
        while self._to_act:
            army = view.army(self._to_act[0])
            order = self._order_for(game, worth, army) if army else None
            if army and order and not self._repeats.is_futile(army, order):
                return order
            del self._to_act[0]
            self._cards_checked_at, self._march = (), []
            if self._to_act:
                worth.appraise()
            if (
                army
                and order
                and (plan := plan_after_giving_up(game, worth, army, self._posts.get(army.id)))
            ):
                self._march = list(plan[:0:-1])
                return plan[0]
        self._to_act = None  # if it is asked again, the turn was not ended after all
        return Order("end")

    @property
    def battle_posts(self) -> set[str]:
        """The towns in which it means to meet the French this turn."""
        return {town for name, town in self._posts.items() if name not in self._errands}

    def _run_errands(self, errands: Mapping[str, Errand]) -> None:
        self._hunts = {name: town for name, (town, hunt) in errands.items() if hunt}
        self._errands = {name: town for name, (town, hunt) in errands.items() if not hunt}
        self._posts = {**self._posts, **self._errands}

    def _order_for(self, game: Game, worth: Worth, army: Army) -> Order | None:
        # Only a card drawn, or a port entered, can offer something new.
        if (now := (army.hand, army.town)) != self._cards_checked_at:
            if (order := free_card_order(worth, army)) and game.allows(order):
                return order
            self._cards_checked_at = now
        busy = not worth.optional or self._finished != (army.id, self._turn)
        plan = self._errand(game, worth, army) if worth.goals.is_mobile else None
        plan = plan or (self.plan(game, worth, army, self._posts.get(army.id)) if busy else None)
        if plan and game.allows(plan[0]):
            if worth.goals.is_mobile:
                plan = stop_to_recruit(worth.view, army, plan)
            self._march = list(plan[:0:-1])
            return plan[0]
        if worth.optional and (order := leftover_ap_order(game, worth, army)):
            self._finished = army.id, self._turn
            return order
        return None

    def _errand(self, game: Game, worth: Worth, army: Army) -> Plan | None:
        """Return his orders for a hunt or a plot, dropping an errand that has become moot."""
        view, post = worth.view, self._errands.get(army.id)
        if not post and (field := self._posts.get(army.id)) and army.town not in worth.french_towns:
            return detour_to_recruit(game, worth, army, field)
        town = self._hunts.get(army.id) or post
        if town and town in view.bands:
            price = len(view.bands[town]) * view.scenario.costs.attack
            if town == army.town and price <= army.ap and worth.may_attack(army):
                return [
                    best_card_order(worth, army, army.ap, idle=False)
                    or attack_order(worth, army, army.ap)
                ]
            routes = game.routes(army.id)
            if town in routes and routes.costs[town] + price <= army.ap:
                return routes.orders(town)
        self._hunts.pop(army.id, None)
        stakes, bands = worth.design, len(view.bands.get(post or "", ()))
        if post in stakes.standing and (
            not bands or (stakes.to_break and army.strength > bands + 1)
        ):
            return None
        if post and (post in view.bands or post not in worth.goals.coming):
            del self._errands[army.id]
            self._posts = {name: each for name, each in self._posts.items() if name != army.id}
        return None

    def appraise(self, view: View) -> Worth:
        weights = self._weights or self.adjust_weights(weights_for(view.scenario))
        return Worth(view, weights, expected_bands(view.scenario, view.turn))

    def adjust_weights(self, usual: Weights) -> Weights:
        return usual

    def choose_posts(self, game: Game, worth: Worth) -> Mapping[str, str]:
        return interception_plans(game, worth)[0][1]

    def plan(self, game: Game, worth: Worth, army: Army, post: str | None) -> Plan:
        return next_plan(game, worth, army, post, worth.scenario.board.towns)

    def answer(self, game: Game, worth: Worth) -> Order:
        asked = worth.view.question
        course = self.learnt.get(asked.about or "") if asked and not worth.goals.bias else None
        return fixed_course(game, course) or answer(game, worth, self._seed)
