"""Find hard positions in the doctrine's games of The Rising: python tools/find_positions.py [GAMES]

A position is hard if the doctrine misses its goal on every seed, marching alone cannot reach it,
and a search finds a way that needs no luck.
Each is printed in the form of data/positions.toml, without its words.
"""

import sys
from collections.abc import Iterator
from multiprocessing import Pool
from typing import Any, NamedTuple

import tomlkit

from landonfire import Game, IllegalOrder, load_scenario
from landonfire.players.doctrine import Doctrine
from landonfire.rules.queries import Order, View, choice_order
from landonfire.window.session.puzzles import Puzzle, is_over, puzzle_from, puzzle_rules
from landonfire.world import reports as r

BEAM, DEPTH, SEEDS = 10, 9, 12
_NO_WORDS = dict.fromkeys(("title", "brief", "hint", "lesson"), "?")


def given_of(view: View) -> dict[str, Any]:
    """Return a position as a puzzle gives it, without the cards that puzzles leave out."""
    cards = puzzle_rules().assets
    return {
        "tracks": dict(view.tracks),
        "pillaged": list(view.pillaged),
        "garrisons": list(view.garrisons),
        "bands": {
            town: {band.faction: [b.faction for b in bands].count(band.faction) for band in bands}
            for town, bands in view.bands.items()
        },
        "plots": {town: plot.faction for town, plot in view.plots.items()},
        "leaders": {
            name: {"at": leader.town} | ({"next": leader.next} if leader.next else {})
            for name, leader in view.leaders.items()
            if leader.risen
        },
        "generals": {
            name: {"at": army.town, "ap": army.ap, "hand": [c for c in army.hand if c in cards]}
            for name, army in view.generals.items()
        },
    }


class Line(NamedTuple):
    faults: float  # how far from the goal it would be to end the turn here
    game: Game
    orders: tuple[Order, ...]


def _faults(game: Game, captures: int) -> float:
    fork = game.fork(seed=0)
    reports = fork.apply("end") if fork.allows(Order("end")) else None
    if reports is None or fork.outcome:
        return 99
    view = game.view()
    harm = sum(
        isinstance(each, r.Pillaged | r.RegimentsLost)
        or (isinstance(each, r.PieceRemoved) and each.cause == "hatched")
        for each in reports
    )
    spare = sum(army.ap + len(army.hand) for army in view.generals.values())
    return harm + max(0, captures - len(view.captured)) - spare / 100


def _deeds(game: Game, general: str) -> Iterator[tuple[Order, ...]]:
    """Yield what a general can do where he stands with no luck."""
    attack = Order("attack", general)
    for order in game.legal_orders():
        if order.general == general and order.verb in ("play", "pacify", "ability"):
            yield (order,)
            if order.verb == "ability" and not order.town:
                yield order, attack
    yield (attack,)


def _after(line: Line, orders: tuple[Order, ...], captures: int) -> Line | None:
    game = line.game.fork(seed=0)
    for order in orders:
        if not game.allows(order):
            return None
        odds = game.preview(order).attack if order.verb == "attack" else None
        if odds and odds.dispersed[-1] < 1 - 1e-9:
            return None
        game.apply(order)
    if game.allows(spare := choice_order("spare")):
        game.apply(spare)
        orders += (spare,)
    return Line(_faults(game, captures), game, line.orders + orders)


def _steps(line: Line, captures: int, *, marches_only: bool) -> Iterator[Line | None]:
    view = line.game.view()
    wanted = {*view.plots, *(t for t, bands in view.bands.items() if len(bands) > 1)}
    wanted |= {town for each in view.leaders.values() for town in (each.town, each.next)}
    for general in view.generals:
        routes = line.game.routes(general)
        for march in [(), *(tuple(routes.orders(town)) for town in routes if town in wanted)]:
            there = _after(line, march, captures) if march else line
            yield there if march else None
            for deed in _deeds(there.game, general) if there and not marches_only else ():
                yield there and _after(there, deed, captures)


def search(puzzle: Puzzle, *, marches_only: bool = False) -> list[str] | None:
    """Return orders that reach the goal, if a beam search finds any."""
    captures, start = puzzle.goal.capture, puzzle.game()
    beam = [Line(_faults(start, captures), start, ())]
    for _ in range(DEPTH):
        lines = [n for line in beam for n in _steps(line, captures, marches_only=marches_only) if n]
        distinct = {frozenset(line.orders): line for line in lines}.values()
        best = sorted(distinct, key=lambda line: line.faults)[:BEAM]
        if not best or best[0].faults > beam[0].faults + 0.5:
            return None
        if (beam := best)[0].faults <= 0:
            return [*map(str, beam[0].orders), "end"]
    return None


def succeeds(puzzle: Puzzle, orders: list[str], seed: int) -> bool:
    """Tell whether these orders, and then the doctrine's, reach the goal."""
    game, bot = puzzle.game(seed), Doctrine(seed)
    for order in orders:
        game.apply(order)
    while not is_over(game):
        game.apply(bot.choose(game))
    return not puzzle.goal.missed(game)


def hard_positions(seed: int) -> list[dict[str, Any]]:
    game, bot, turn, found = Game(load_scenario("the-rising"), seed), Doctrine(seed), 1, []
    while not game.outcome and game.turn < 8:
        view = game.view()
        if game.turn > turn and view.question and view.question.kind == "orders":
            turn, given = game.turn, given_of(view)
            goal = {"foil": len(view.plots), "unburnt": True, "unharmed": True}
            goal["capture"] = min(1, len(given["leaders"]))
            entry = {"origin": f"seed {seed}, turn {turn}", "goal": goal, "given": given}
            if not view.french_in and (solution := _hard_solution(entry)):
                found.append(entry | {"solution": solution})
        game.apply(bot.choose(game))
    return found


def _hard_solution(entry: dict[str, Any]) -> list[str] | None:
    puzzle = puzzle_from(entry | _NO_WORDS | {"solution": []})
    if puzzle.game().outcome or any(succeeds(puzzle, [], seed) for seed in range(SEEDS)):
        return None
    solution = None if search(puzzle, marches_only=True) else search(puzzle)
    if not (solution and _is_sure(puzzle, solution)):
        return None
    for place in reversed(range(len(solution) - 1)):
        if _is_sure(puzzle, shorter := solution[:place] + solution[place + 1 :]):
            solution = shorter
    return solution


def _is_sure(puzzle: Puzzle, orders: list[str]) -> bool:
    try:
        return all(succeeds(puzzle, orders, seed) for seed in range(SEEDS))
    except IllegalOrder:
        return False


if __name__ == "__main__":
    with Pool() as pool:
        for entries in pool.imap(hard_positions, range(int(sys.argv[1]) if sys.argv[1:] else 60)):
            for each in entries:
                print(tomlkit.dumps({"positions": {each["origin"]: each}}), flush=True)
