"""Play a range of seeds with one bot, and say how each game went. Workers run this."""

import json
import sys
import threading
import traceback
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from ..game import Game
from ..players import find_bot
from ..players.doctrine import Doctrine
from ..players.giving_orders import bot_orders
from ..rules.core.orders import IllegalOrder
from ..rules.turn.scheduler import EndlessChain
from ..scenario import Scenario
from ..scenario.loading import scenario_from
from ..world.chance import stable_hash
from .game_stats import Counts, StatsCollector

CRASHED = "crashed"
TURN_LIMIT = "turn-limit"
MOST_TURNS = 200  # unless a command is given another limit

Answers = tuple[tuple[str, str], ...]  # some dilemmas, each with the course to take

# A cluster's workers run tasks in threads, and standard output is redirected for them all.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class RunSpec:
    """The scenario and the bot of a run, as plain data that can be sent to any worker."""

    document: str  # the scenario, as JSON
    bot: str
    turn_limit: int = MOST_TURNS
    with_stats: bool = False  # also count what happened, for a report
    orders: bool = False  # also keep each game's orders, for a save
    answers: Answers = ()  # that the doctrine has learnt for this scenario

    @classmethod
    def of(
        cls, scenario: Scenario, bot: str, turn_limit: int, *, with_stats: bool = False
    ) -> "RunSpec":
        find_bot(bot, scenario)  # so that a wrong name is refused before any game
        return cls(json.dumps(scenario.document()), bot, turn_limit, with_stats)

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self.document)


@lru_cache(maxsize=8)
def scenario_of(document: str) -> Scenario:
    return scenario_from(json.loads(document), "the batch", whole=True)


@dataclass(frozen=True)
class GameResult:
    """How one game went. Its `outcome` is an ending of rule 1, `crashed` or `turn-limit`."""

    seed: int
    outcome: str
    turns: int = 0
    decisions: int = 0
    french_destroyed: int = 0
    generals_left: int = 0
    pillaged: int = 0
    bands: int = 0
    problem: str = ""
    stats: Counts = field(default_factory=Counter, repr=False)
    orders: tuple[str, ...] = field(default=(), repr=False)
    objective: str = ""  # the one that ended it, if any did

    @property
    def finished(self) -> bool:
        return self.outcome not in (CRASHED, TURN_LIMIT)

    @property
    def won(self) -> bool:
        return self.outcome == "victory"


def play_seeds(spec: RunSpec, seeds: range) -> list[GameResult]:
    # A bot's own printing must not get into the JSON on standard output.
    with _one_at_a_time, redirect_stdout(sys.stderr):
        return [_play(spec, seed) for seed in seeds]


def _play(spec: RunSpec, seed: int) -> GameResult:
    scenario, orders, turn = spec.scenario, list[object](), 1
    stats = StatsCollector() if spec.with_stats else None
    try:
        game = Game(scenario, seed, history=spec.with_stats)
        bot = find_bot(spec.bot, scenario)(stable_hash(f"bot/{seed}"))
        if isinstance(bot, Doctrine):
            bot.learnt = dict(spec.answers)
        if stats:
            stats.add_reports(game, game.history[0].reports)
        for order in bot_orders(bot, game, until=spec.turn_limit + 1):
            if stats:
                stats.add_order(game, order)
            reports = game.apply(order)
            orders.append(order)
            turn = game.turn
            if stats:
                stats.add_reports(game, reports)
    except (Exception, SystemExit) as error:
        result = GameResult(seed, CRASHED, turn, len(orders), problem=_crash_message(error))
    else:
        view, outcome = game.view(), game.outcome
        result = GameResult(
            seed,
            str(outcome or TURN_LIMIT),
            turns=view.turn,
            decisions=len(orders),
            french_destroyed=len(view.destroyed),
            generals_left=len(view.generals),
            pillaged=len(view.pillaged),
            bands=sum(map(len, view.bands.values())),
            problem="" if outcome else f"still going after {spec.turn_limit} turns",
            stats=stats.finish(game) if stats and outcome else Counter(),
            objective=next(iter(view.pieces_of("objective")), ""),
        )
    return replace(result, orders=tuple(map(str, orders))) if spec.orders else result


def _crash_message(error: BaseException) -> str:
    if isinstance(error, IllegalOrder):
        return f"the bot chose an order that was refused. {type(error).__name__}: {error}"
    if isinstance(error, EndlessChain):
        return str(error)
    where = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(where.filename).name}, line {where.lineno}"
    return f"{type(error).__name__}: {str(error)[:300]} ({place})"


def replay_seed(spec: RunSpec, result: GameResult) -> Game:
    """Replay a game of a batch from its orders, to give it a history."""
    game = Game(spec.scenario, result.seed)
    for order in result.orders:
        game.apply(order)
    return game
