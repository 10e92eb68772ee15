"""The question in hand: which orders answer it, and why the rest are refused."""

from functools import lru_cache

from ...world.progress import Step
from ...world.reports import Question
from ...world.world import World
from ..core.orders import Order
from ..core.ruleset import rules_in
from ..core.verbs import RefusalReason, added_refusal

OVER = RefusalReason("1", "The game is over")
OUT = RefusalReason("4.5", "{general} is out of the game")
EXEMPT = RefusalReason("5.4 4.6 {rule}", "{general} takes no share of attrition")
# In the orders phase, these verbs are refused by their own rules.
UNASKED = {
    "choose": RefusalReason("11.4", "There is nothing to choose"),
    "discard": RefusalReason(
        "3.10", "A general discards only when he holds more than {hand_limit} cards"
    ),
    "lose": RefusalReason("4.6", "There is no loss to assign"),
    "fight": RefusalReason("6.1 6.2", "Battles are fought once the orders have ended"),
    "disengage": RefusalReason("6.5", "No battle is being fought"),
    "retreat": RefusalReason("6.6", "An army retreats only when it disengages from a battle"),
}

_ORDERS = Question("orders")


@lru_cache(maxsize=1024)
def _as_question(step: Step) -> Question:
    return Question(step.name, step.town or None, step.who or None, step.number, step.arm or None)


def question(world: World) -> Question | None:
    steps = world.progress.steps
    if not steps:
        return None
    if steps[-1].name == "orders":
        return _ORDERS
    step, rules = steps[-1], rules_in(world)
    if step.name in rules.menus:
        return Question(step.name, step.town or None, about=step.who or None)
    return _as_question(step) if step.name in rules.questions else None


def legal_orders(world: World) -> list[Order]:
    if not world.progress.steps:
        return []
    step = world.progress.steps[-1]
    asked = rules_in(world).questions[step.name]
    orders: list[Order] = []
    for general in asked.generals(world, step):
        for verb in asked.verbs:
            if verb.gate(world, general) is None:
                orders += verb.targets(world, general)
    if added_refusal in world.modifiers:
        orders = [order for order in orders if not added_refusal(world, order)]
    for wide_verb in asked.army_wide_verbs:
        if wide_verb.gate(world) is None:
            orders += wide_verb.targets(world)
    return orders


def default_answer(world: World) -> Order:
    """Return how a player with no preference answers the question in hand."""
    asked = rules_in(world).questions[world.progress.steps[-1].name]
    return asked.default(world, legal_orders(world))


def refusal_for(world: World, order: Order) -> RefusalReason | None:
    """Return what keeps this order out of `legal_orders`, if anything does."""
    if not (steps := world.progress.steps):
        return OVER
    step = steps[-1]
    asked = rules_in(world).questions[step.name]
    general, verb = world.generals.get(order.general), asked.verb_named.get(order.verb)
    if general is None or verb is None:
        wide_verb = asked.army_wide_verb_named.get(order.verb)
        if wide_verb and order in wide_verb.targets(world):
            return wide_verb.gate(world)
        if order.general and general is None:
            return OUT
        return (UNASKED.get(order.verb) if step.name == "orders" else None) or asked.refusal
    if step.name != "orders" and general not in asked.generals(world, step):
        if step.town and general.town != step.town:
            return RefusalReason(" ".join(asked.refusal.rules), "{general} is not in {field}")
        return EXEMPT if step.name == "lose" else asked.refusal
    if refusal := verb.gate(world, general) or added_refusal(world, order):
        return refusal
    return (
        None
        if order in verb.targets(world, general)
        else verb.target_refusal(world, general, order)
    )


def cost(world: World, order: Order) -> int:
    """Return the AP that an order asks, whether or not it can be given."""
    general = world.generals.get(order.general)
    for asked in rules_in(world).questions.values():
        if general and order.verb in asked.verb_named:
            return asked.verb_named[order.verb].cost(world, general, order)
    return 0


def is_still_open(world: World, step: Step) -> bool:
    """Tell whether a question can still be asked. A trigger may have settled it while it waited."""
    return rules_in(world).validators[step.name](world, step) and bool(legal_orders(world))
