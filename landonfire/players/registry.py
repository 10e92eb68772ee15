"""Find a bot by its name: one of ours, or a user's `module:Class`."""

import inspect
import pkgutil
from collections.abc import Callable
from functools import partial
from typing import cast

from ..scenario import Scenario
from ..scenario.faults import unknown
from .baselines import IdleBot, RandomBot
from .cheap_strategies import (
    AlwaysTerror,
    AtTheGate,
    BigStack,
    Digger,
    FirstChoice,
    HitAndRun,
    Homebody,
    IgnoresDesigns,
    IgnoresLeaders,
    IgnoresPlots,
    LastChoice,
    NeverTerror,
    OnTheBeach,
    ShunsProvince,
)
from .cheap_tactics import AllGenerals, AlwaysFirstTactic, MostHitsNow, RandomTactics
from .doctrine import Doctrine
from .planner import Planner
from .protocol import Bot, BotMaker

BOTS: dict[str, BotMaker] = {
    "doctrine": Doctrine,
    "planner": Planner,
    "idle": IdleBot,
    "random": RandomBot,
    "homebody": Homebody,
    "big-stack": BigStack,
    "hit-and-run": HitAndRun,
    "always-terror": AlwaysTerror,
    "never-terror": NeverTerror,
    "on-the-beach": OnTheBeach,
    "at-the-gate": AtTheGate,
    "ignore-plots": IgnoresPlots,
    "ignore-leaders": IgnoresLeaders,
    "first-choice": FirstChoice,
    "last-choice": LastChoice,
    "ignore-designs": IgnoresDesigns,
    "random-tactics": RandomTactics,
    "first-tactic": AlwaysFirstTactic,
    "most-hits-now": MostHitsNow,
    "all-generals": AllGenerals,
}


class UnknownBot(ValueError):
    """No bot can be made from this name. The message says why."""


def find_bot(name: str, scenario: Scenario) -> BotMaker:
    if ":" in name:
        return _imported(name)
    diggers = {f"dig-{card}": partial(Digger, card=card) for card in scenario.assets}
    shunners = {f"shun-{p}": partial(ShunsProvince, province=p) for p in scenario.board.provinces}
    bots: dict[str, BotMaker] = {**BOTS, **diggers, **shunners}
    if name not in bots:
        raise UnknownBot(f"{unknown('bot', name, bots)} (a bot of your own is named module:Class)")
    return bots[name]


def _imported(name: str) -> BotMaker:
    try:
        kind = pkgutil.resolve_name(name.replace(".py:", ":"))
    except (
        Exception,
        SystemExit,
    ) as error:  # importing runs the user's code, which may fail anyhow
        raise UnknownBot(f"cannot load the bot {name}: {type(error).__name__}: {error}") from None
    if not (inspect.isclass(kind) and callable(getattr(kind, "choose", None))):
        raise UnknownBot(f"{name} is no bot: it should be a class with a method choose(game)")
    made = cast("Callable[..., Bot]", kind)
    return made if _takes_a_seed(kind) else partial(_unseeded, made)


def _takes_a_seed(kind: type) -> bool:
    """Tell whether a class takes an argument. The `__init__` that `typing` adds does not count."""
    for maker in (vars(base).get("__init__") for base in kind.__mro__):
        if inspect.isfunction(maker) and maker.__module__ != "typing":
            taken = list(inspect.signature(maker).parameters.values())[1:]
            return any(each.kind <= each.VAR_POSITIONAL for each in taken)
    return inspect.isfunction(kind.__new__) and bool(inspect.signature(kind).parameters)


def _unseeded(kind: Callable[[], Bot], seed: int) -> Bot:
    return kind()
