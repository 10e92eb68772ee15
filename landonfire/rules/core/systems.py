"""What a system is. Every rule, optional or not, is added to the game as one."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from ...scenario.schema import Scenario
from ...world import reports as r
from ...world.progress import Phase, Step
from ...world.store import Processor
from ...world.world import World
from .menus import Menu
from .optional_rule_chits import ChitKind
from .questions import QuestionRules, Validator, names_nobody
from .verbs import Verb

Work = Callable[[World, Step], None]
_Method = TypeVar("_Method", bound=Callable[..., None])


class System(Processor):
    """A rule, or a group of them. It keeps no state, so one instance serves every game.

    Besides what is declared here, it may mark methods with `@step` and `@modifies`. Of two systems
    that work in one phase, or that react, the one with the higher `priority` goes first.
    """

    phase: ClassVar[Phase | None] = None  # `process` runs in this phase,
    reacts: ClassVar[bool] = False  # or else after each order and step, to read `world.news`.
    questions: ClassVar[Mapping[str, QuestionRules]] = {}
    menus: ClassVar[tuple[Menu, ...]] = ()
    verbs: ClassVar[Mapping[str, tuple[Verb, ...]]] = {}  # More answers, by kind of question.
    forms: ClassVar[Mapping[str, str]] = {}  # The notation that follows each new verb.
    chits: ClassVar[Mapping[str, ChitKind]] = {}
    regiment_kinds: ClassVar[tuple[str, ...]] = ()
    loss_causes: ClassVar[Mapping[str, str]] = {}  # The cause that is reported, by rule.

    def serves(self, scenario: Scenario) -> bool:
        """Tell whether this system is part of a scenario's rules."""
        return True

    def process(self, world: World) -> None:
        raise NotImplementedError

    def hear(self, world: World, report: r.Report) -> None:
        """Answer one report. Every system hears each report before any hears the next."""

    def adapt(self, verb: Verb) -> Verb:
        """Return another system's verb, or one to stand in its place."""
        return verb

    def marked(self, mark: str) -> Iterator[Any]:
        """Yield its methods that a decorator has given this attribute."""
        for name, _ in inspect.getmembers(type(self), lambda each: hasattr(each, mark)):
            yield getattr(self, name)


def step(name: str, is_valid: Validator = names_nobody) -> Callable[[_Method], _Method]:
    """Mark a system's method as the work of a step. A later system may take a step over."""

    def marked(method: _Method) -> _Method:
        vars(method).update(step=name, is_valid=is_valid)
        return method

    return marked
