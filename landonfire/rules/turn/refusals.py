"""Put a refusal, or a question, into words."""

from dataclasses import dataclass

from ...scenario.phrasing import counted
from ...world.progress import Step
from ...world.world import World
from ..core.menus import Dialog, DialogOption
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


def word_refusal(world: World, order: Order, reason: RefusalReason) -> Refusal:
    facts = _facts(world, order)
    return Refusal(tuple(r.format_map(facts) for r in reason.rules), reason.words.format_map(facts))


def prompt(world: World, general: str) -> str:
    """Return what the player is asked to do, with this general chosen."""
    step = world.progress.steps[-1]
    words = rules_in(world).questions[step.name].prompt
    return (words if isinstance(words, str) else words(step)).format_map(
        _facts(world, Order("", general))
    )


def _facts(world: World, order: Order) -> dict[str, object]:
    """Return what the words of a refusal or a prompt may name."""
    scenario, steps = world.scenario, world.progress.steps
    step = steps[-1] if steps else Step("")
    commander, asked = scenario.generals.get(order.general), scenario.generals.get(step.who)
    general, card = world.generals.get(order.general), scenario.assets.get(order.card)
    means = card or (commander and commander.ability)
    bands = len(world.bands.get(general.town, ())) if general else 0

    menu = rules_in(world).menus.get(step.name)
    options = menu.dialog(world, step).options if menu else ()

    def named(town: str) -> str:
        return world.board.towns[town].name if town else ""

    return {
        "general": commander and commander.name,
        "ap": general and general.ap,
        "here": general and named(general.town),
        "bands": counted(bands, "band"),
        "town": named(order.town),
        "city": named(order.town or (general.town if general else "")),
        "card": card and card.name,
        "means": means and means.name,
        "rule": commander.rule if commander and not card else "10",
        "cost": cost(world, order),
        "asked": asked and asked.name,
        "arm": step.arm,
        "hits": counted(step.number, "hit"),
        "field": named(step.town),
        "french": scenario.sides.french,
        "rebels": scenario.sides.rebels,
        "options": " or ".join(f"“{each.label}”" for each in options),
        "hand_limit": scenario.hand.limit,
        "in_play": " and ".join(scenario.events[event].name for event in world.in_play),
    }


def dialog(world: World) -> Dialog | None:
    """Return the question in hand as a dialog. One that is no menu has its orders for options."""
    if not (asked := question(world)):
        return None
    rules = rules_in(world)
    if menu := rules.menus.get(asked.kind):
        return menu.dialog(world, world.progress.steps[-1])
    refusal = rules.questions[asked.kind].refusal
    text = "" if asked.kind == "orders" else f"{word_refusal(world, Order(''), refusal).reason}."
    options = (DialogOption(order, str(order).capitalize()) for order in legal_orders(world))
    return Dialog(asked.kind.capitalize(), text, tuple(options))
