"""How the bots use the optional rules. Each choice is made from the orders that are legal."""

from collections.abc import Iterator, Mapping

from ...game import Game
from ...rules.queries import (
    ARTILLERY,
    CAVALRY,
    LINE,
    RESERVE,
    Army,
    Order,
    View,
    arm_of,
    french_roads,
)
from ...world.components import ELITE, INFANTRY
from .evaluation import Worth

_THIN_LINE = 4
_RICH = 9  # AP


def _legal(game: Game, army: Army) -> Iterator[Order]:
    return (order for order in game.legal_orders() if order.general == army.id)


def _output(view: View, city: str) -> int:
    return view.chits.get("output", {}).get(city, 0)


def _is_frigate(view: View, order: Order) -> bool:
    return order.verb == "play" and view.scenario.assets[order.card].effect.kind == "optional"


def _wants_elite(view: View, army: Army) -> bool:
    """Tell whether he could replace an elite step's two regiments at once, for nothing."""
    scenario = view.scenario
    full = 3 < army.regiments == scenario.generals[army.id].regiments
    return full and army.town == scenario.board.capital and _output(view, army.town) >= 3


def support_posts(game: Game, worth: Worth, posts: Mapping[str, str]) -> dict[str, str]:
    """Return posts next to a close battle, for spare generals who could march to its guns."""
    view, scenario, found = worth.view, worth.scenario, dict[str, str]()
    for field in worth.french_towns if "march-to-the-guns" in scenario.rules else ():
        ours = sum(a.strength for a in view.generals.values() if field in (a.town, posts.get(a.id)))
        theirs = sum(army.regiments for army in view.french.values() if army.town == field)
        for army in view.generals.values():
            if 0 < ours < 1.5 * theirs and army.id not in (*posts, *found) and army.town != field:
                costs = {army.town: 0, **game.routes(army.id).costs}
                taken = {*worth.enemy_towns, *found.values()}
                near = [
                    t for t in scenario.board.neighbours[field] if t in costs and t not in taken
                ]
                near = [t for t in near if t == army.town or not worth.is_stuck(army, t)]
                camp = min(near, key=costs.__getitem__, default=None)
                if camp and costs[camp] + scenario.optional.join_cost <= army.ap:
                    found[army.id], ours = camp, ours + army.strength
    return found


def urgent_optional_order(game: Game, worth: Worth, army: Army, spare: int) -> Order | None:
    """Return an order that beats any job: a cheap elite step, a repair or a needed replacement."""
    view, scenario = worth.view, worth.scenario
    if army.town == scenario.board.capital and army.ap >= _RICH and _wants_elite(view, army):
        elite = Order("elite", army.id, arm=INFANTRY)
        if elite in game.legal_orders() and game.cost(elite) <= spare:
            return elite
    failing = 2 * army.regiments <= scenario.generals[army.id].regiments
    if not (failing or any(scenario.assets[c].effect.kind == "optional" for c in army.hand)):
        return None
    offers = [
        order
        for order in _legal(game, army)
        if (order.verb == "replace" and failing and not worth.recruits(army.town, 1))
        or (_is_frigate(view, order) and order.town in view.pillaged)
    ]
    offers = [order for order in offers if game.cost(order) <= spare]
    return max(offers, key=lambda order: _output(view, order.town), default=None)


def leftover_ap_order(game: Game, worth: Worth, army: Army) -> Order | None:
    """Return the best use of the AP that are left, once he has gone as far as he will."""
    view, best, most = worth.view, None, 0.0
    if army.town in worth.french_towns:
        return None
    for order in _legal(game, army):
        if (value := _leftover_order_worth(view, army, order)) > most:
            best, most = order, value
    return best


def _leftover_order_worth(view: View, army: Army, order: Order) -> float:
    scenario, here = view.scenario, army.town
    match order.verb:
        case "repair":
            return (
                0 if here in view.chits.get("scorched", ()) and _on_french_road(view, here) else 9
            )
        case "replace":
            return 5 + _output(view, order.town) / 10
        case "elite":
            return 3.0 * (order.arm == INFANTRY and _wants_elite(view, army))
        case "bombard":
            return 2.0 * bool(_output(view, here) and here != scenario.board.capital)
        case "pillage":
            safe = 3 * len(view.pillaged) < scenario.endings.markers
            return 1.0 * (
                safe and "road-network" in scenario.rules and _serves_the_french(view, here)
            )
        case "play" if (
            order.town == here and scenario.assets[order.card].effect.kind == "against-french"
        ):
            # Mortars, against a city that he cannot clear and must leave to arm the rebels.
            shelling = army.ap > scenario.costs.play and not view.french
            return 2.5 * bool(shelling and _output(view, here) and here != scenario.board.capital)
    return 0


def _on_french_road(view: View, town: str) -> bool:
    return any(town == stage.town for name in view.french for stage in french_roads(view, name))


def _serves_the_french(view: View, town: str) -> bool:
    """Tell whether a town is on the French march, and on the roads of an enemy-held city."""
    board, ours = view.scenario.board, {army.town for army in view.generals.values()}
    cities = [t for t in board.neighbours[town] if board.towns[t].city and t not in ours]
    return any(city in view.bands for city in cities) and _on_french_road(view, town)


def _arm_value(kind: str) -> int:
    return 3 if kind.startswith(ELITE) else {ARTILLERY: 2, CAVALRY: 1}.get(kind, 0)


def _line(view: View, town: str) -> int:
    armies = [army.id for army in view.generals.values() if army.town == town]
    return sum(each.stance != RESERVE for name in armies for each in view.regiments[name])


def reserve_order(game: Game, view: View, town: str) -> Order | None:
    """Keep a general with his last regiments out of the line, where the rest can spare them."""
    french = sum(army.regiments for army in view.french.values() if army.town == town)
    for order in game.legal_orders():
        army = view.generals.get(order.general)
        if army and order.verb == "reserve" and army.strength <= 2:
            standing = sum(each.stance == LINE for each in view.regiments[army.id])
            if _line(view, town) - standing >= french:
                return order
        elif order.verb == "withdraw" and _line(view, town) < french:
            return order
    return None


def answer(game: Game, view: View) -> Order | None:
    """Choose among the orders that only an optional rule offers, if those are what is offered."""
    asked, legal = view.question, game.legal_orders()
    assert asked
    field = asked.town or ""
    french = view.french_in.get(field, ())
    match legal[0].verb:
        case "lose" | "give":
            # A general's last regiment goes last; otherwise the cheapest, from the largest army.
            def pain(order: Order) -> tuple[bool, bool, int, int]:
                army = view.generals[order.general]
                others = asked.general not in (None, army.id)
                return army.strength == 1, others, _arm_value(order.arm), -army.strength

            return min(legal, key=pain)
        case "join":
            needed = _line(view, field) < 3 * sum(army.regiments for army in french)
            return legal[0] if needed else legal[-1]
        case "commit":
            return legal[0] if _line(view, field) < _THIN_LINE else legal[-1]
        case "raid":
            # What the French brought is known and their line is seen, so the rest can be counted.
            held = [arm_of(each) for each in view.regiments[french[0].id] if each.stance == RESERVE]
            return Order("raid", arm=max(held, key=lambda arm: (_arm_value(arm), held.count(arm))))
    return None
