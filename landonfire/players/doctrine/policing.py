"""One general's next job: rebels to attack, a town to pacify, ranks to fill, or his post."""

from collections.abc import Container, Mapping

from ...game import Game
from ...rules.planning import pacify_cost, recruit_cost
from ...rules.queries import Army, Order, is_foiled
from .card_play import before_attacking, before_battle, best_use, can_draw, keeping
from .evaluation import Worth
from .optional_rules import first_errand

Plan = list[Order]
_FAR = 99


def ap_to_keep(worth: Worth, army: Army, post: str) -> dict[str, int]:
    """In each town, what he needs to reach his post, play his guns and attack the bands there."""
    view, scenario = worth.view, worth.scenario
    guns = sum([scenario.assets[card].effect.kind == "against-french" for card in army.hand])
    extra = guns * scenario.costs.play + len(view.bands.get(post, ()))
    if worth.story.manoeuvres and not worth.french_towns:
        extra = len(view.bands.get(post, ()))
    extra += scenario.costs.engage * (post in worth.french_towns)
    if "march-to-the-guns" in scenario.rules and post not in worth.french_towns:
        near = not set(worth.french_towns).isdisjoint(scenario.board.neighbours[post])
        extra += scenario.optional.join_cost * near
    # The way to the post costs the same as the way from it, unless he could not set out.
    costs = worth.ways_from(army.id, post, army.ap, extra)
    if worth.optional:
        return {t: cost for t, cost in costs.items() if t == post or not worth.is_stuck(army, t)}
    return costs


def spare_ap(army: Army, keep: Mapping[str, int] | None) -> int:
    return army.ap if keep is None else army.ap - keep.get(army.town, _FAR)


def next_plan(game: Game, worth: Worth, army: Army, post: str | None, beat: Container[str]) -> Plan:
    """Orders up to his next roll or choice, or none if he is done. He takes jobs in `beat`."""
    here, weights = army.town, worth.weights
    if here in worth.french_towns:
        order = battle_preparation(worth, army, ability=True)
        return [order] if order else []
    keep = ap_to_keep(worth, army, post) if post else None
    spare, among_bands = spare_ap(army, keep), here in worth.bands
    if worth.optional and (order := first_errand(game, worth, army, spare)):
        return [order]
    if order := on_the_spot(worth, army, spare):
        return [order]
    # A good job in hand is not worth the trouble of looking for a better.
    if among_bands and _best_job(worth, army, {}, keep, weights.good_return):
        return [attack(worth, army, spare)]
    if not army.ap and army.links and not among_bands:
        return []
    routes = game.routes(army.id)
    costs = routes.costs
    if beat is not worth.scenario.board.towns:
        costs = {town: cost for town, cost in costs.items() if town in beat}
    town = _best_job(worth, army, costs, keep, weights.least_return)
    if town and town != here:
        return routes.orders(town)
    if town and (order := _work(worth, army, spare)):
        return [order]
    if post and post in routes:
        return routes.orders(post)
    if among_bands:
        return _disentangle(worth, army, routes.costs, game, stay=here == post)
    exposed = not post and worth.story.manoeuvres and worth.view.french and worth.astray(here) > 1
    if exposed and (town := resting_place(worth, army, costs)):
        return routes.orders(town)
    if order := with_idle_ap(worth, army, spare):
        return [order]
    town = None if post else resting_place(worth, army, costs)
    return routes.orders(town) if town else []


def battle_preparation(worth: Worth, army: Army, *, ability: bool) -> Order | None:
    """Guns first; then every band dispersed is a regiment saved (6.3)."""
    view = worth.view
    if order := before_battle(worth, army, ability=ability):
        return order
    price = len(view.bands.get(army.town, ())) * view.scenario.costs.attack
    if 0 < price <= army.ap and worth.may_attack(army):
        aid = before_attacking(worth, army, army.ap - price, ability=ability)
        return aid or Order("attack", army.id)
    return None


def _missing(worth: Worth, army: Army) -> int:
    return worth.scenario.generals[army.id].regiments - army.regiments


def _can_recruit(worth: Worth, army: Army, spare: int) -> bool:
    return (
        _missing(worth, army) > 0
        and worth.recruits(army.town, 1) > 0
        and army.town not in worth.enemy_towns
        and recruit_cost(worth.scenario, army.town) <= max(0, spare)
    )


def on_the_spot(worth: Worth, army: Army, spare: int) -> Order | None:
    """What is so cheap here that no job elsewhere can beat it."""
    scenario, here = worth.scenario, army.town
    prices, bands, way_out, owed = scenario.costs, 0, 0, 0
    if here in worth.bands:
        bands, way_out = len(worth.bands[here]), prices.move
        owed = way_out + bands * prices.attack * army.halted
    elif scenario.board.towns[here].city and _can_recruit(worth, army, 0):
        return Order("recruit", army.id)
    if here in worth.pillaged and bands < worth.enough[here]:
        # Pacifying comes last if he is staying to fight, since an attack may pillage again.
        left = max(0, spare) - pacify_cost(scenario, army.id) - way_out
        if left >= 0 and not (bands and (army.halted or left >= bands * prices.attack)):
            return Order("pacify", army.id)
    if spare >= owed and (order := best_use(worth, army, spare - owed, idle=False)):
        return order
    if (
        spare - owed > prices.draw + 1
        and len(army.hand) < scenario.hand.limit
        and can_draw(view := worth.view, army)
        and sum([keeping(view, card) for card in army.hand]) / 2 < worth.weights.draw_below
    ):
        return Order("draw", army.id)
    return None


def _best_job(
    worth: Worth, army: Army, costs: Mapping[str, int], keep: Mapping[str, int] | None, least: float
) -> str | None:
    """Of his own town and those in `costs`, the one that gives most for each AP."""
    scenario, bands, pillaged, ap = worth.scenario, worth.bands, worth.pillaged, army.ap
    missing, jobs = _missing(worth, army) if costs or army.town not in bands else 0, [army.town]
    cities = scenario.board.cities if missing else ()
    if costs:
        jobs += filter({*bands, *pillaged, *cities}.__contains__, costs)
    best, most, marker, setting_out = None, least, worth.marker, worth.weights.setting_out
    roaming = keep is None and worth.story.manoeuvres and worth.view.french
    safest = min(map(worth.astray, (army.town, *costs))) if roaming else 0
    attack_cost, fighting = scenario.costs.attack, not worth.optional or worth.may_attack(army)
    for town in jobs:
        march = costs.get(town, 0)
        left = ap - march if keep is None else ap - march - keep.get(town, _FAR)
        if left < 0 or town in worth.french_towns:
            continue
        gain = work = 0.0
        if town in bands:
            price = len(bands[town]) * attack_cost
            if left < price or not fighting:
                continue
            # Even if all went well, it would not be the best.
            value, _, threat = stakes = worth.stakes(town)
            hope = value + threat + marker if town in pillaged else value + threat
            if hope <= most * (march + price + setting_out) and not roaming:
                continue
            if not (fight := _attacking(worth, army, town, stakes, left, keep is not None)):
                continue
            gain, work = fight
        elif town in cities:
            each = recruit_cost(scenario, town)
            raised = min(missing, left // each) if each else missing
            raised = worth.recruits(town, raised) if worth.optional else raised
            gain, work = raised * worth.regiment(army) * worth.weights.home, raised * each
        if town in pillaged:
            pacifying = pacify_cost(scenario, army.id)
            if left - work >= pacifying + (town in bands):
                gain, work = gain + marker, work + pacifying
        if roaming and gain:
            # With AP to spare he can still come away afterwards.
            gain -= (worth.astray(town) - safest) * (0.5 if left - work >= 2 else 1)
        if gain and (rate := gain / (march + work + setting_out)) > most:
            best, most = town, rate
    return best


def _attacking(
    worth: Worth, army: Army, town: str, stakes: tuple[float, float, float], ap: int, posted: bool
) -> tuple[float, float] | None:
    """The gain from fighting a town's bands with so many AP, and the AP that it would take."""
    scenario, bands, (value, clearing, threat) = worth.scenario, len(worth.bands[town]), stakes
    price = bands * scenario.costs.attack
    exposed = scenario.generals[army.id].suffers_attrition
    usable = ap - worth.weights.reserve if exposed else ap
    if usable >= clearing or price >= clearing:
        work, survivors = clearing, 0.0
    else:
        work = usable if usable > price else price
        survivors = bands * (1 - work / clearing)
    gain = value * work / clearing + threat
    if survivors:
        whole, part = int(survivors), survivors % 1
        gain -= worth.threat(town, whole) * (1 - part) + worth.threat(town, whole + 1) * part
    # With no AP left to march away, he suffers for every band that survives.
    stuck = ap - price < scenario.costs.move or (worth.optional and worth.is_stuck(army, town))
    if stuck and exposed and not posted:
        if bands >= army.strength and town != scenario.board.capital:
            return None
        gain -= survivors * worth.regiment(army) * scenario.losses.attrition
    return gain, work


def attack(worth: Worth, army: Army, spare: int) -> Order:
    """The attack on the bands of his town, or first a card that helps it."""
    scenario, bands = worth.scenario, len(worth.bands[army.town])
    way_out = scenario.costs.move * (bands > 1 and scenario.generals[army.id].suffers_attrition)
    left = spare - bands * scenario.costs.attack - way_out
    return before_attacking(worth, army, left, ability=True) or Order("attack", army.id)


def _work(worth: Worth, army: Army, spare: int) -> Order | None:
    if army.town in worth.bands:
        return attack(worth, army, spare)
    if army.town in worth.pillaged and pacify_cost(worth.scenario, army.id) <= spare:
        return Order("pacify", army.id)
    return Order("recruit", army.id) if _can_recruit(worth, army, spare) else None


def _disentangle(
    worth: Worth, army: Army, costs: Mapping[str, int], game: Game, *, stay: bool
) -> Plan:
    """He is among bands with no job in hand: he leaves if staying would hurt, or else fights."""
    view, scenario, here = worth.view, worth.scenario, army.town
    bands = len(view.bands[here])
    loss = bands * scenario.losses.attrition * scenario.generals[army.id].suffers_attrition
    holding = (
        worth.weights.holding
        * worth.marker
        * (bands >= worth.enough[here] and here not in view.pillaged)
    )
    if not stay and (loss >= army.strength or loss * worth.regiment(army) > holding):
        safe = [town for town in costs if town not in worth.enemy_towns]
        if safe:
            return game.routes(army.id).orders(min(safe, key=costs.__getitem__))
    if order := best_use(worth, army, army.ap, idle=True):
        return [order]
    if bands * scenario.costs.attack <= army.ap and worth.may_attack(army):
        return [Order("attack", army.id)]
    if here in view.pillaged and pacify_cost(scenario, army.id) <= army.ap:
        return [Order("pacify", army.id)]
    return []


def with_idle_ap(worth: Worth, army: Army, spare: int) -> Order | None:
    view, scenario = worth.view, worth.scenario
    if _can_recruit(worth, army, spare):
        return Order("recruit", army.id)
    if order := best_use(worth, army, spare, idle=True):
        return order
    wanted = len(army.hand) < scenario.hand.limit or army.ap == scenario.costs.draw
    if wanted and spare >= scenario.costs.draw and can_draw(view, army):
        return Order("draw", army.id)
    return None


def resting_place(worth: Worth, army: Army, costs: Mapping[str, int]) -> str | None:
    """Somewhere better to end the turn: nearer to tomorrow's work, or holding a town."""
    view, scenario, board = worth.view, worth.scenario, worth.scenario.board
    if not costs:
        return None
    pulls = [
        (board.distances(t), sum([worth.band[b.faction] for b in bands]) / 6)
        for t, bands in view.bands.items()
    ]
    pulls += [(board.distances(town), worth.marker / 6) for town in view.pillaged]
    pulls += [(board.from_capital, _missing(worth, army))]
    for invader in view.french.values():
        ports = scenario.expeditions[invader.id].ports
        pulls.append((board.distances(invader.town or max(ports, key=ports.__getitem__)), 6))
    errands = {}
    if worth.story.manoeuvres:
        errands = {
            t: worth.foiling(t) for t in view.plots if t == army.town or not is_foiled(view, t)
        }
        errands |= {
            t: errands.get(t, 0) - worth.astray(t) for t in (army.town, *costs) if view.french
        }
    immune = not scenario.generals[army.id].suffers_attrition

    def appeal(town: str) -> float:
        if (bands := worth.bands.get(town)) and not immune:
            return -1
        pull = sum([weight / (1 + far) for links, weight in pulls if (far := links[town])])
        if bands:
            held = len(bands) >= worth.enough[town] and town not in worth.pillaged
            return pull + 1 + worth.marker * held
        return pull + 0.4 * board.towns[town].port + errands.get(town, 0)

    near = [
        town
        for town in costs
        if town not in worth.french_towns and (costs[town] <= 3 or town in errands)
    ]
    best = max([army.town, *near], key=appeal)
    return None if best == army.town else best
