"""What a system is: the work of a phase, the steps and questions that it owns, or a reaction."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar, TypeVar

from ...scenario.schema import Scenario
from ...world import reports as r
from ...world.progress import Phase, Step
from ...world.store import Processor
from ...world.world import World
from .menus import Menu
from .questions import Answers, Soundness, names_nobody
from .verbs import Verb

Work = Callable[[World, Step], None]
_Method = TypeVar("_Method", bound=Callable[..., None])

# The commonest reports. Where they are all the news, the reacting systems seldom need to run.
ROUTINE = frozenset[type](
    {
        *(r.PhaseBegan, r.Mustered, r.Picked, r.Paid, r.Moved, r.Attacked, r.BandDispersed),
        *(r.Pacified, r.RegimentsRaised, r.CardsDrawn, r.CardsSpent, r.CardDiscarded),
        r.CardsReturned,
    }
)


class System(Processor):
    """It keeps no state, so one serves every game. Of two, the higher `priority` goes first."""

    phase: ClassVar[Phase | None] = None  # in which `process` runs
    reacts: ClassVar[bool] = False  # or else it runs after each order and step, on `world.news`
    questions: ClassVar[Mapping[str, Answers]] = {}
    menus: ClassVar[tuple[Menu, ...]] = ()
    verbs: ClassVar[Mapping[str, tuple[Verb, ...]]] = {}  # more answers to others' questions

    def serves(self, scenario: Scenario) -> bool:
        return True

    def ignores(self, scenario: Scenario) -> frozenset[type]:
        """If it reacts: kinds of report that never give it work. It may still be handed them."""
        return frozenset()

    def process(self, world: World) -> None:
        raise NotImplementedError

    def steps(self) -> Iterator[tuple[str, Work, Soundness]]:
        for name, method in inspect.getmembers(type(self), lambda each: hasattr(each, "step")):
            yield method.step, getattr(self, name), method.sound


def step(name: str, sound: Soundness = names_nobody) -> Callable[[_Method], _Method]:
    """Mark a system's method as the work of a step. `sound` checks one that came from a file."""

    def marked(method: _Method) -> _Method:
        vars(method).update(step=name, sound=sound)
        return method

    return marked
