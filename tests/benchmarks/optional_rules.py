"""What each optional rule does to the doctrine's win rate, and how often it comes into play.

`python tests/benchmarks/optional_rules.py [GAMES] [RULE...]` prints the table of
docs/optional-rules.md. Each rule is set against `1796` with only the rules that it needs, on the
same seeds. It exits with 1 if a rule never comes into play.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from landonfire import Game, load_scenario
from landonfire import reports as r
from landonfire.lab.intervals import paired_interval, wilson_interval
from landonfire.players import BOTS
from landonfire.rules.optional.town_control import BRITISH, Control
from landonfire.rules.queries import network_of
from landonfire.scenario.optional import OPTIONAL_RULES

FIRST_SEED = 400_000


def cited(*rules):
    return lambda game, order, told: any(report.rule in rules for report in told)


def crossed_by_ferry(game, order, told):
    moves = [m for m in told if isinstance(m, r.FrenchMarched) or getattr(m, "way", "") == "march"]
    return any(m.town not in game.scenario.board.neighbours[m.origin] for m in moves)


def cut_a_road_move_short(game, order, told):
    if order.verb != "move":
        return False
    view, moved = game.view(), next(each for each in told if isinstance(each, r.Moved))
    network = network_of(view, Control.of(view), BRITISH)
    on_road = {moved.origin, moved.town} <= network.roads - network.hostile
    return on_road and moved.town in network.zones


def kept_a_general_from_recruiting(rule):
    def happened(game, order, told):
        refusals = (game.why_not(f"recruit {name}") for name in game.view().generals)
        return any(refusal and refusal.rule == rule for refusal in refusals)

    return happened


def chit_set(kind):
    return lambda game, order, told: any(
        getattr(each, "chit", "") == kind and each.number for each in told
    )


# What counts as coming into play, in words and as a test of each order's reports.
SIGNS = {
    "road-network": (
        "A road move, or a stop on rough ground",
        cited("road-network.2", "road-network.5"),
    ),
    "ferries": ("A crossing", crossed_by_ferry),
    "zones-of-control": ("A road move enters a zone", cut_a_road_move_short),
    "sieges": ("A general cannot recruit", kept_a_general_from_recruiting("sieges")),
    "sieges-by-road": (
        "A general cannot recruit",
        kept_a_general_from_recruiting("sieges-by-road"),
    ),
    "pillage-attacks": ("A pillage attack", cited("pillage-attacks.2")),
    "booty": ("A landing gains a regiment", cited("booty")),
    "city-supply": ("A regiment is lost for want of supply", cited("city-supply.2")),
    "front-line-replacements": ("A replacement", cited("front-line-replacements")),
    "combat-sequence": ("A volley", cited("combat-sequence")),
    "infrastructure-damage": ("A destruction marker", chit_set("destruction")),
    "elite-units": ("An elite step is raised", cited("elite-units")),
    "shore-batteries": ("Batteries fire", cited("shore-batteries")),
    "march-to-the-guns": ("An army joins", cited("march-to-the-guns")),
    "reserves": ("A reserve is committed", cited("reserves.2")),
}


@cache
def scenario_with(rule):
    return load_scenario(rules=filter(None, [rule]))


def play(rule, seed):
    """Whether the doctrine won, and whether the rule came into play."""
    game, bot, seen = (
        Game(scenario_with(rule), seed, history=False),
        BOTS["doctrine"](seed),
        not rule,
    )
    while game.outcome is None:
        told = game.apply(order := bot.choose(game))
        seen = seen or SIGNS[rule][1](game, order, told)
    return game.outcome == "victory", seen


def main(games="1000", *rules):
    seeds, missed = range(FIRST_SEED, FIRST_SEED + int(games)), False
    with ProcessPoolExecutor() as pool:

        @cache
        def results(rule):
            return list(pool.map(play, [rule] * len(seeds), seeds, chunksize=20))

        print(f"With none: {sum(won for won, _ in results('')) / len(seeds):.1%}")
        for rule in rules or OPTIONAL_RULES:
            pairs = list(zip(results(OPTIONAL_RULES[rule].needs), results(rule), strict=True))
            gained = sum(b[0] and not a[0] for a, b in pairs)
            lost = sum(a[0] and not b[0] for a, b in pairs)
            wins, seen = map(sum, zip(*results(rule), strict=True))
            rate = "{:.1%} ({:.1%} to {:.1%})".format(
                wins / len(seeds), *wilson_interval(wins, len(seeds))
            )
            change = [
                100 * each
                for each in (
                    (gained - lost) / len(seeds),
                    *paired_interval(gained, lost, len(seeds)),
                )
            ]
            effect = "{:+.1f} ({:+.1f} to {:+.1f})".format(*change)
            print(
                f"| `{rule}` | {rate} | {effect} | {SIGNS[rule][0]} | {seen / len(seeds):.1%} |",
                flush=True,
            )
            missed |= not seen
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
