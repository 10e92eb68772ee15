"""The event deck and what its cards do (2.3, section 9)."""

from collections.abc import Mapping, Sequence

from ...scenario.schema import Asset, Event, Scenario
from ...world.components import Drawn, InPlay, Piles
from ...world.pieces import EVENTS
from ...world.progress import Phase, Step, next_events_turn
from ...world.reports import EventDrawn, Reshuffled
from ...world.world import World
from ..core.language.conditions import conditions_hold
from ..core.language.effects import schedule_script, subject_name
from ..core.menus import Dialog, DialogOption, Menu
from ..core.systems import System, step
from .effect_runner import run_scripted_effect, script_sentences
from .effects.tracks_and_events import schedule_effects


def every_copy(cards: Mapping[str, Event] | Mapping[str, Asset]) -> list[str]:
    return [name for name, card in cards.items() for _ in range(card.copies)]


def stack_events(world: World, cards: Sequence[str], sailings: int) -> None:
    """Shuffle a sailing card into each of the top piles (2.3)."""
    rules, chance = world.scenario.event_deck, world.chance
    deck, size = chance.shuffled("events", cards), rules.pile_size
    piles = [
        chance.shuffled("events", [*deck[pile * size : (pile + 1) * size], rules.sailing or ""])
        for pile in range(sailings)
    ]
    piles.append(deck[sailings * size :])
    world.put(EVENTS, Piles(tuple(tuple(pile) for pile in piles if pile)))


def sailing_chance(world: World) -> float:
    """Return the chance that the next event launches an expedition. A player can count it too."""
    turns = [world.scenario.expeditions[each].turn for each in world.unsailed]
    if next_events_turn(world.turn, world.phase) in turns:
        return 1.0
    if not (world.events.piles and None in turns):
        return 0.0
    pile = world.events.piles[0]
    return min(1, pile.count(world.scenario.event_deck.sailing or "")) / len(pile)


def draw_event(world: World) -> None:
    deck, events = world.events, world.scenario.events
    if not deck.piles:
        stack_events(world, every_copy(events), sailings=0)
        world.put(EVENTS, Drawn())
        world.report(Reshuffled("2.3", "event", "events"))
    if not conditions_hold(world, events[deck.piles[0][0]].if_):
        _bring_up_one_that_can_come(world)
    (name, *rest), below = deck.piles[0], deck.piles[1:]
    world.put(EVENTS, Piles((tuple(rest), *below) if rest else below))
    world.put(EVENTS, Drawn((*deck.drawn, name)))
    if deck.in_play or events[name].stays:
        world.put(EVENTS, InPlay((name,) if events[name].stays else ()))
    world.report(EventDrawn("9", "event", name, bool(deck.in_play), sailing_chance(world)))
    schedule_effects(world, name)


def _bring_up_one_that_can_come(world: World) -> None:
    """Swap the top event, whose conditions fail, with the lowest that can come (11.4)."""
    events, piles = world.scenario.events, [list(pile) for pile in world.events.piles]
    for pile in reversed(piles):
        for place, name in reversed(list(enumerate(pile))):
            if name != world.scenario.event_deck.sailing and conditions_hold(
                world, events[name].if_
            ):
                piles[0][0], pile[place] = name, piles[0][0]
                world.put(EVENTS, Piles(tuple(map(tuple, piles))))
                return


class Dilemma(Menu):
    """An event that offers courses (11.4)."""

    kind = "choice"

    def options(self, world: World, step: Step) -> Sequence[str]:
        event = world.scenario.events.get(step.who)
        courses = event.choices.items() if event else ()
        return [
            key
            for key, each in courses
            if conditions_hold(world, each.if_, step.town, step.subject)
        ]

    def choose(self, world: World, step: Step, option: str) -> None:
        schedule_script(world, f"choice:{step.who}.{option}", step.town, step.subject)

    def dialog(self, world: World, step: Step) -> Dialog:
        scenario, event = world.scenario, world.scenario.events[step.who]
        leader = subject_name(step.subject, "leader")
        options = [DialogOption(o, event.choices[o.option].name) for o in self.targets(world)]
        title, text = event.name, event.history
        if who := scenario.leaders.get(leader):
            title = title if who.name in title else f"{title}: {who.name}"
            text = f"{text} {who.history}".strip()
        return Dialog(title, text, tuple(options), step.who, leader)


def course_sentences(
    scenario: Scenario, step: Step, course: str, notes: Mapping[int, str]
) -> tuple[str, ...]:
    """Return what a course of the dilemma that this step asks would do."""
    effects = scenario.events[step.who].choices[course].do
    general = subject_name(step.subject, "general")
    sentences = script_sentences(scenario, effects, general=bool(general), notes=notes)
    return tuple(sentences) or ("Nothing happens.",)


def _is_an_effect(world: World, step: Step) -> bool:
    event = world.scenario.events.get(step.who)
    return event is not None and step.number < len(event.effects)


class EventSystem(System):
    """One event is drawn each turn (9)."""

    phase = Phase.EVENT

    def process(self, world: World) -> None:
        draw_event(world)

    @step("event", _is_an_effect)
    def take_effect(self, world: World, step: Step) -> None:
        run_scripted_effect(world, step, "9", f"event:{step.who}")


class DilemmaSystem(System):
    menus = (Dilemma(),)

    def serves(self, scenario: Scenario) -> bool:
        return any(event.choices for event in scenario.events.values())
