"""One invented scenario, put through the bots, the advisor, the forecast and the debrief."""

from collections import Counter
from itertools import islice
from random import Random

from landonfire import EndlessChain, Game
from landonfire.lab.debrief import CannotDebrief, debriefs
from landonfire.players.advisor import advise
from landonfire.players.giving_orders import MOST_ORDERS, EndlessTurn
from landonfire.text.forecast import forecast_lines
from landonfire.text.log import log_items
from landonfire.text.scenario_rules import trigger_words
from landonfire.text.warnings import end_of_turn
from tests.lab.debriefed import here
from tests.soak.games import CHECKS, Hands, bots_of, one_of, play_and_resume
from tests.soak.inventing import invented

CASTS = {"doctrine alone": 5, "with a cheap strategy": 4, "with the planner": 1}
SETTLED = 0.1  # the share of debriefs that go on to whole games, which are dear


class Watched(Hands):
    """Hands that keep a position of each kind of question, and stop a turn that has no end."""

    def __init__(self, names, scenario, random):
        super().__init__(names, scenario, random)
        self.positions, self.asked, self.orders = {}, Counter(), Counter()

    def choose(self, game):
        kind = game.view().question.kind
        self.asked[kind] += 1
        self.orders[game.turn] += 1
        if self.orders[game.turn] > MOST_ORDERS:
            raise EndlessTurn
        if self.random.random() * self.asked[kind] < 1:
            self.positions[kind] = game.copy()
        return super().choose(game)


def check_advice(game):
    advice = advise(game)
    assert advice.orders
    assert advice.reason
    trial = game.copy()
    try:
        for order in advice.orders:
            trial.apply(order)
    except EndlessChain:
        return "its triggers run away"
    return "given"


def check_forecast(game):
    forecast = game.forecast()
    forecast_lines(game.view(), forecast)
    end_of_turn(game, forecast)
    return "made"


def check_debrief(game, settle):
    try:
        *_, last = islice(debriefs(game, here, budget=1), None if settle else 1)
    except CannotDebrief as reason:
        return "declined, as " + (
            "its triggers run away" if "never stop" in str(reason) else str(reason)
        )
    assert last.summary
    assert all(lesson.sentence for lesson in last.lessons)
    return "settled" if settle else "first figures"


def soak(seed):
    """Try one scenario, and count what it covered, by heading and item. Raises if it fails.

    Triggers that run away are the scenario's fault, and the game is right to say so.
    """
    base, scenario = invented(seed)
    assert all(trigger_words(scenario, name) for name in scenario.triggers)
    random, seen = Random(f"story {seed}"), Counter([("base", base)])
    hands = Watched(bots_of(one_of(CASTS, random), scenario, random), scenario, random)
    try:
        game = Game(scenario, seed)
    except EndlessChain:
        return seen + Counter([("ending", "its triggers run away at the set-up")])
    try:
        if game.outcome is None:
            seen += play_and_resume(game, hands, one_of(CHECKS, random), random)
    except EndlessTurn:
        seen["ending", f"a turn never ends, in seed {seed}"] += 1
    except EndlessChain:
        seen["ending", "its triggers run away"] += 1

    reports = [report for entry in game.history for report in entry.reports]
    log_items(scenario, reports)
    causes = {report.cause.partition("trigger:on-")[2] for report in reports}
    seen.update(("trigger fired on", moment) for moment in causes if moment)
    for position in hands.positions.values():
        seen["advice", check_advice(position)] += 1
    if position := hands.positions.get("orders"):
        seen["forecast", check_forecast(position)] += 1
    seen["debrief", check_debrief(game, random.random() < SETTLED)] += 1
    return seen
