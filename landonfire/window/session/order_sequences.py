"""The sequences of orders that one click gives. Each is lazy, as an order depends on the last."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ...game import Game, default_answer
from ...players.giving_orders import try_to_give
from ...rules.queries import DrawCards, Order, Panel, attrition_losses, ruleset_of
from ...saves.settings import Standing

FIGHT = Order("fight")
_EVEN = 0.5  # odds above this are worth fighting on at, whatever they were at first


def panel_of(game: Game) -> Panel | None:
    question = game.view().question
    return ruleset_of(game.scenario).questions[question.kind].panel if question else None


def free_recruits(game: Game, general: str) -> Iterator[Order]:
    """Yield recruit orders while they are free. Optional rules may add other prices."""
    order = Order("recruit", general)
    while not game.scenario.rules and game.allows(order) and not game.cost(order):
        yield order


def recruiting(game: Game, march: Iterable[Order]) -> Iterator[Order]:
    for order in march:
        yield order
        yield from free_recruits(game, order.general)


def free_draws(game: Game) -> Iterator[Order]:
    """Yield the abilities that cost nothing, do nothing but draw, and force no discard."""
    scenario = game.scenario
    for name, army in game.view().generals.items():
        ability, order = scenario.generals[name].ability, Order("ability", name)
        if ability and isinstance(ability.effect, DrawCards) and not ability.do:
            room = len(army.hand) + ability.effect.cards <= scenario.hand.limit
            if room and game.allows(order) and not game.cost(order):
                yield order


def filling(game: Game, general: str) -> Iterator[Order]:
    """Yield draws for as long as his hand has room for all that they bring."""
    hand, order = game.scenario.hand, Order("draw", general)
    while game.allows(order) and len(game.view().generals[general].hand) + hand.draw <= hand.limit:
        yield order


def even_losses(game: Game) -> list[Order]:
    """Return the default answers that share out the whole of the loss in hand."""
    trial, orders, first = game.fork(seed=0), list[Order](), game.view().question
    assert first
    while trial.view().question == replace(first, losses=first.losses - len(orders)):
        orders.append(default_answer(trial))
        if not try_to_give(trial, orders[-1]):
            break
    # Each army's losses make one line of the log, if they come together.
    return sorted(orders) if trial.view().generals.keys() == game.view().generals.keys() else orders


def shared_losses(game: Game) -> Iterator[Order]:
    while panel_of(game) == Panel.ARMY:
        yield from even_losses(game)


def _chance(game: Game) -> float:
    odds = game.preview(FIGHT).battle
    return odds.victory if odds else 0


def least_odds(game: Game) -> float:
    """Return the odds below which a battle that is being fought out comes back to the player."""
    return min(_EVEN, _chance(game))


def fought_out(game: Game) -> Iterator[Order]:
    least, first = least_odds(game), game.view().question

    def in_this_battle() -> bool:
        now = game.view().question
        return bool(now and first and now.town == first.town)

    while True:
        yield FIGHT
        while in_this_battle() and panel_of(game) == Panel.ARMY:
            yield from even_losses(game)
        if not (in_this_battle() and game.allows(FIGHT)) or _chance(game) < least:
            return


def retreating(game: Game, first: Order) -> Iterator[Order]:
    """Yield one army's retreat, and then that of each other that may take the same road."""
    yield first
    for name in game.view().generals:
        if game.allows(order := first._replace(general=name)):
            yield order


def generals_in_reach(game: Game, town: str) -> list[str]:
    """Return the generals who could march to a town now."""
    return [name for name in game.view().generals if town in game.routes(name)]


def rallying(game: Game, town: str, standing: Collection[Standing]) -> Iterator[Order]:
    for name in generals_in_reach(game, town):
        if route := game.routes(name).get(town):
            yield from recruiting(game, route.orders) if "recruit" in standing else route.orders


def attrition_risk(game: Game, attack: Order) -> int:
    """Return the attrition that he risks if this attack leaves him no AP to march out."""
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
    return attrition_losses(view, army.town)
