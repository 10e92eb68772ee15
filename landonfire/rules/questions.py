"""The decisions that the game stops for, and the orders that answer each."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ..world.components import General, Step
from ..world.entities import World
from ..world.reports import Question
from .abilities import UseAbility
from .assets import Play
from .attack import Attack
from .battle import Disengage, Fight, Retreat
from .hands import Discard, Draw
from .marching import Move, Sail
from .notation import Order, only
from .pillage import Pacify
from .regiments import Lose, Recruit, bearers
from .verbs import Bar, Call, Verb


class End(Call):
    name = "end"

    def act(self, world: World) -> None:
        world.progress.steps.pop()


class Answers(NamedTuple):
    generals: Callable[[World, Step], Iterable[General]]  # who may be ordered
    verbs: tuple[Verb, ...]
    calls: tuple[Call, ...]
    otherwise: Bar  # for any other order


def _present(world: World, step: Step) -> Iterable[General]:
    return world.armies_in(step.town)


_ATTACK, _PLAY, _FIGHT = Attack(), Play(), Fight()

QUESTIONS = {
    "orders": Answers(
        lambda world, step: world.generals.values(),
        (Move(), Sail(), _ATTACK, _PLAY, Draw(), Recruit(), Pacify(), UseAbility()),
        (End(),),
        Bar("3.2", "That is not an order for this phase"),
    ),
    "discard": Answers(
        lambda world, step: [world.generals[step.who]],
        (Discard(),),
        (),
        Bar("3.10", "{asked} must first discard down to {hand_limit} cards"),
    ),
    "lose": Answers(
        lambda world, step: bearers(world, step.town, step.rule),
        (Lose(),),
        (),
        Bar("4.6", "First choose an army in {field} that can take the loss"),
    ),
    "prelude": Answers(
        _present,
        (_ATTACK, _PLAY),
        (_FIGHT,),
        Bar("6.2", "The armies in {field} may attack rebels or play combat cards, then must fight"),
    ),
    "round": Answers(
        _present,
        (),
        (_FIGHT, Disengage()),
        Bar("6.5 6.2", "The battle at {field} has opened: fight on, or disengage"),
    ),
    "retreat": Answers(
        _present,
        (Retreat(),),
        (),
        Bar("6.6", "The armies in {field} must first retreat"),
    ),
}

VERBS = {verb.name: verb for answers in QUESTIONS.values() for verb in answers.verbs}
CALLS = {call.name: call for answers in QUESTIONS.values() for call in answers.calls}

OVER = Bar("1", "The game is over")
OUT = Bar("4.5", "{general} is out of the game")
EXEMPT = Bar("5.4 4.6 {rule}", "{general} takes no share of attrition")
# In the orders phase, these verbs are refused by their own rules.
UNASKED = {
    "discard": Bar("3.10", "A general discards only when he holds more than {hand_limit} cards"),
    "lose": Bar("4.6", "There is no loss to assign"),
    "fight": Bar("6.1 6.2", "Battles are fought once the orders have ended"),
    "disengage": Bar("6.5", "No battle is being fought"),
    "retreat": Bar("6.6", "An army retreats only when it disengages from a battle"),
}


@lru_cache(maxsize=1024)
def _as_question(step: Step) -> Question:
    return Question(step.name, step.town or None, step.who or None, step.number)  # type: ignore[arg-type]


def question(world: World) -> Question | None:
    steps = world.progress.steps
    if not steps or steps[-1].name not in QUESTIONS:
        return None
    return _as_question(steps[-1])


def _orders_of(world: World, general: General, verbs: tuple[Verb, ...]) -> list[Order]:
    orders: list[Order] = []
    for verb in verbs:
        if verb.gate(world, general) is None:
            orders += verb.targets(world, general)
    return orders


def legal_orders(world: World) -> list[Order]:
    if not world.progress.steps:
        return []
    step = world.progress.steps[-1]
    generals, verbs, calls, _ = QUESTIONS[step.name]
    orders: list[Order] = []
    # In the orders phase, a general's orders stand until he acts or a piece comes or goes.
    memo = world.memo if step.name == "orders" else {}
    for general in generals(world, step):
        if (listed := memo.get(general.id)) is None:
            listed = memo[general.id] = _orders_of(world, general, verbs)
        orders += listed
    for call in calls:
        if call.gate(world) is None:
            orders += only(call.name)
    return orders


def bar(world: World, order: Order) -> Bar | None:
    """What keeps this order out of `legal_orders`."""
    if not world.progress.steps:
        return OVER
    step = world.progress.steps[-1]
    answers = QUESTIONS[step.name]
    general, verb = world.generals.get(order.general), VERBS.get(order.verb)
    if general is None or verb is None or verb not in answers.verbs:
        call = CALLS.get(order.verb)
        if call and call in answers.calls and order in only(call.name):
            return call.gate(world)
        if order.general and general is None:
            return OUT
        return (UNASKED.get(order.verb) if step.name == "orders" else None) or answers.otherwise
    if step.name != "orders" and general not in answers.generals(world, step):
        if step.town and general.town != step.town:
            return Bar(" ".join(answers.otherwise.rules), "{general} is not in {field}")
        return EXEMPT if step.name == "lose" else answers.otherwise
    if barred := verb.gate(world, general):
        return barred
    return None if order in verb.targets(world, general) else verb.miss(world, general, order)


def cost(world: World, order: Order) -> int:
    """The AP that an order asks, whether or not it can be given."""
    general = world.generals.get(order.general)
    return VERBS[order.verb].cost(world, general, order) if general else 0
