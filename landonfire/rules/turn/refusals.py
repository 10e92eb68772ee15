"""Put a refusal, or a question, into words."""

from dataclasses import dataclass

from ...world.progress import Step
from ...world.world import World
from ..core.menus import Dialog, Option
from ..core.orders import Order
from ..core.ruleset import rules_in
from ..core.verbs import RefusalReason
from .questions import cost, legal_orders, question


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why an order cannot be given.

    `rules` are all that forbid it, the most particular first: an attack on an empty town
    breaks 3.7, and also 3.2, since it would have no effect.
    """

    rules: tuple[str, ...]
    reason: str

    @property
    def rule(self) -> str:
        return self.rules[0]

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})."


def word(world: World, order: Order, bar: RefusalReason) -> Refusal:
    scenario, steps = world.scenario, world.progress.steps
    step = steps[-1] if steps else Step("")
    commander, asked = scenario.generals.get(order.general), scenario.generals.get(step.who)
    general, card = world.generals.get(order.general), scenario.assets.get(order.card)
    means = card or (commander and commander.ability)
    bands = len(world.bands.get(general.town, ())) if general else 0

    menu = rules_in(world).menus.get(step.name)

    def named(town: str) -> str:
        return world.board.towns[town].name if town else ""

    facts = {
        "general": commander and commander.name,
        "ap": general and general.ap,
        "here": general and named(general.town),
        "bands": "1 band" if bands == 1 else f"{bands} bands",
        "town": named(order.town),
        "city": named(order.town or (general.town if general else "")),
        "card": card and card.name,
        "means": means and means.name,
        "rule": commander.rule if commander and not card else "10",
        "cost": cost(world, order),
        "asked": asked and asked.name,
        "field": named(step.town),
        "french": scenario.sides.french,
        "rebels": scenario.sides.rebels,
        "options": " or ".join(menu.options(world, step)) if menu else "",
        "hand_limit": scenario.hand.limit,
        "in_play": " and ".join(scenario.events[event].name for event in world.in_play),
    }
    return Refusal(tuple(rule.format_map(facts) for rule in bar.rules), bar.words.format_map(facts))


def dialog(world: World) -> Dialog | None:
    """A question that is no menu has its orders for options, and its refusal for a text."""
    if not (asked := question(world)):
        return None
    rules = rules_in(world)
    if menu := rules.menus.get(asked.kind):
        return menu.dialog(world, world.progress.steps[-1])
    otherwise = rules.questions[asked.kind].answers.otherwise
    text = "" if asked.kind == "orders" else f"{word(world, Order(''), otherwise).reason}."
    options = (Option(order, str(order).capitalize()) for order in legal_orders(world))
    return Dialog(asked.kind.capitalize(), text, tuple(options))
