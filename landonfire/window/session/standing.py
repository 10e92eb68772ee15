"""Runs of orders that one click gives. Each order is found once the one before is carried out."""

from collections.abc import Collection, Iterable, Iterator

from ...game import Game
from ...rules.queries import DrawCards, EndlessChain, Order
from ...saves.settings import Standing

FIGHT = Order("fight")
_EVEN = 0.5  # odds above this are worth fighting on at, whatever they were at first


def asked(game: Game) -> str:
    question = game.view().question
    return question.kind if question else ""


def free_recruits(game: Game, general: str) -> Iterator[Order]:
    """Under an optional rule a regiment may have another price than AP, or a choice of arm."""
    order = Order("recruit", general)
    while not game.scenario.rules and game.allows(order) and not game.cost(order):
        yield order


def recruiting(game: Game, march: Iterable[Order]) -> Iterator[Order]:
    for order in march:
        yield order
        yield from free_recruits(game, order.general)


def free_draws(game: Game) -> Iterator[Order]:
    """Abilities that cost nothing, do nothing but draw, and force no discard."""
    scenario = game.scenario
    for name, army in game.view().generals.items():
        ability, order = scenario.generals[name].ability, Order("ability", name)
        if ability and isinstance(ability.effect, DrawCards) and not ability.do:
            room = len(army.hand) + ability.effect.cards <= scenario.hand.limit
            if room and game.allows(order) and not game.cost(order):
                yield order


def evenly(game: Game) -> list[Order]:
    """Each regiment of the loss in hand, from the strongest army; of equals, one with no guns."""
    trial, orders = game.fork(seed=0), list[Order]()
    first = game.view().question
    assert first
    while True:
        view, question = trial.view(), trial.view().question
        if not question or (question.kind, question.losses) != ("lose", first.losses - len(orders)):
            break
        spare = {name: (army.strength, -len(army.waiting)) for name, army in view.generals.items()}
        orders.append(max(trial.legal_orders(), key=lambda order: spare[order.general]))
        try:
            trial.apply(orders[-1])
        except EndlessChain:  # Giving the order in earnest will say so.
            break
    # Each army's losses make one line of the log, if they come together.
    return sorted(orders) if view.generals.keys() == game.view().generals.keys() else orders


def shared_losses(game: Game) -> Iterator[Order]:
    while asked(game) == "lose":
        yield from evenly(game)


def _chance(game: Game) -> float:
    odds = game.preview(FIGHT).battle
    return odds.victory if odds else 0


def least_odds(game: Game) -> float:
    """Below which a battle that is being fought out comes back to the player."""
    return min(_EVEN, _chance(game))


def fought_out(game: Game) -> Iterator[Order]:
    least, question = least_odds(game), game.view().question
    while True:
        yield FIGHT
        while (now := game.view().question) and question and now.town == question.town:
            if now.kind != "lose":
                break
            yield from evenly(game)
        if asked(game) != "round" or not game.allows(FIGHT) or _chance(game) < least:
            return


def retreating(game: Game, first: Order) -> Iterator[Order]:
    """His retreat, and that of each other army that may take the same road."""
    yield first
    for name in game.view().generals:
        if asked(game) == "retreat" and game.allows(order := first._replace(general=name)):
            yield order


def within_call(game: Game, town: str) -> list[str]:
    """The generals who could march to a town now."""
    return [name for name in game.view().generals if town in game.routes(name)]


def rallying(game: Game, town: str, standing: Collection[Standing]) -> Iterator[Order]:
    for name in within_call(game, town):
        if route := game.routes(name).get(town):
            yield from recruiting(game, route.orders) if "recruit" in standing else route.orders


def would_strand(game: Game, attack: Order) -> int:
    """The regiments that attrition would take if this attack failed, when he can step out of the
    town now but could not then. Otherwise 0.
    """
    view = game.view()
    army = view.generals[attack.general]
    if not (game.allows(attack) and game.scenario.generals[army.id].suffers_attrition):
        return 0
    hostile = {*view.bands, *(each.town for each in view.french.values())}
    ways_out = [cost for town, cost in game.routes(army.id).costs.items() if town not in hostile]
    preview = game.preview(attack)
    sure = preview.attack and not any(preview.attack.dispersed[:-1])
    if sure or not ways_out or army.ap - preview.cost >= min(ways_out):
        return 0
    return game.outlook().attrition.get(army.town, 0)
