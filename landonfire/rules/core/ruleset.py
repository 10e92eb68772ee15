"""All the rules of one scenario, gathered into the tables that a world is played by."""

from dataclasses import dataclass

from ...world.world import World
from .hooks import Hooks
from .menus import Menu
from .questions import Answers, Soundness
from .systems import System, Work
from .verbs import Call, Verb


@dataclass(frozen=True, slots=True)
class Asking:
    """A question's answers, with those of the optional rules, and each by its name."""

    answers: Answers
    verbs: dict[str, Verb]
    calls: dict[str, Call]


@dataclass(frozen=True, slots=True)
class Ruleset:
    hooks: Hooks
    steps: dict[str, Work]
    questions: dict[str, Asking]
    menus: dict[str, Menu]
    forms: dict[str, str]  # what follows each verb
    phases: dict[str, tuple[System, ...]]
    reactors: tuple[System, ...]
    ignored: frozenset[type]  # kinds of report, by all of the reactors
    soundness: dict[str, Soundness]  # of each step and question of the systems


def rules_in(world: World) -> Ruleset:
    ruleset: Ruleset = world.ruleset
    return ruleset
