"""The question in hand: which orders answer it, and what bars the rest."""

from functools import lru_cache

from ...world.progress import Step
from ...world.reports import Question
from ...world.world import World
from ..core.orders import Order
from ..core.ruleset import Ruleset, rules_in
from ..core.verbs import RefusalReason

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
    step, rules = world.progress.steps[-1], rules_in(world)
    asking = rules.questions[step.name]
    orders: list[Order] = []
    for general in asking.answers.generals(world, step):
        for verb in asking.verbs.values():
            if verb.gate(world, general) is None:
                orders += verb.targets(world, general)
    for call in asking.answers.calls:
        if call.gate(world) is None:
            orders += call.targets(world)
    return orders


def bar(world: World, order: Order) -> RefusalReason | None:
    """What keeps this order out of `legal_orders`."""
    if not (steps := world.progress.steps):
        return OVER
    rules: Ruleset = world.ruleset
    step = steps[-1]
    asking = rules.questions[step.name]
    general, verb = world.generals.get(order.general), asking.verbs.get(order.verb)
    answers = asking.answers
    if general is None or verb is None:
        call = asking.calls.get(order.verb)
        if call and order in call.targets(world):
            return call.gate(world)
        if order.general and general is None:
            return OUT
        return (UNASKED.get(order.verb) if step.name == "orders" else None) or answers.otherwise
    if step.name != "orders" and general not in answers.generals(world, step):
        if step.town and general.town != step.town:
            return RefusalReason(" ".join(answers.otherwise.rules), "{general} is not in {field}")
        return EXEMPT if step.name == "lose" else answers.otherwise
    if barred := verb.gate(world, general):
        return barred
    return None if order in verb.targets(world, general) else verb.miss(world, general, order)


def cost(world: World, order: Order) -> int:
    """The AP that an order asks, whether or not it can be given."""
    general = world.generals.get(order.general)
    for asking in rules_in(world).questions.values():
        if general and order.verb in asking.verbs:
            return asking.verbs[order.verb].cost(world, general, order)
    return 0


def is_still_open(world: World, step: Step) -> bool:
    """A trigger may have settled a question while it waited, or left it no answer."""
    sound = rules_in(world).soundness.get(step.name)
    return (not sound or sound(world, step)) and bool(legal_orders(world))
