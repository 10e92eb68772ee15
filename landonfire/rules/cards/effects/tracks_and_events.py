"""Effects on the story: a track moves, or an event comes."""

from typing import Literal

from ....scenario.effects import NO_TOWN, Effect, Stays, effect
from ....scenario.phrasing import listed
from ....scenario.schema import Scenario
from ....scenario.value_types import EventId, Signed, TrackId
from ....world.components import InPlay
from ....world.pieces import EVENTS, General
from ....world.progress import Step
from ....world.reports import EventCalled
from ....world.world import World
from ...core.language.conditions import conditions_hold
from ...core.language.effects import Aims, ArmyView, Evaluator, Occasion
from ...core.language.tracks import shift_track, track_value, value_after_shift
from ...core.verbs import RefusalReason

AT_ITS_END = RefusalReason("{rule} 3.2", "{means} can move the track no further")


def schedule_effects(world: World, name: str, town: str = "", subject: str = "") -> None:
    """Schedule an event's effects, and then its dilemma if it has one."""
    event = world.scenario.events[name]
    if conditions_hold(world, event.if_, town, subject):
        if event.choices:
            world.schedule(Step("choice", town, name, subject=subject))
        for number in reversed(range(len(event.effects))):
            world.schedule(Step("event", town, name, number, subject=subject))


@effect
class Shift(Effect):
    """Moves a track, such as a purse, as far as its ends."""

    kind: Literal["shift"] = "shift"
    track: TrackId
    """The track that moves (11.3)."""
    by: Signed
    """How far up it moves; below 0, down (11.3)."""

    emblem = "honour"

    def aims(self, world: World, general: General | None) -> Aims:
        moves = value_after_shift(world, self.track, self.by) != track_value(world, self.track)
        return NO_TOWN if moves else AT_ITS_END

    def act(self, world: World, occasion: Occasion) -> None:
        shift_track(world, self.track, self.by, occasion.rule, occasion.cause)

    def words(self, scenario: Scenario) -> str:
        return f"{scenario.tracks[self.track].name} {'−' if self.by < 0 else '+'}{abs(self.by)}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        return bot.shift_worth(self.track, self.by), ""


@effect
class CallEvent(Effect):
    """An event comes, as if it had been drawn. The deck is not touched."""

    kind: Literal["event"] = "event"
    event: EventId
    """The event or dilemma that comes (11.4)."""

    def events_called(self) -> tuple[str, ...]:
        return (self.event,)

    def act(self, world: World, occasion: Occasion) -> None:
        event = world.scenario.events[self.event]
        if conditions_hold(world, event.if_, occasion.town, occasion.subject):
            if stays := bool(event.stays and self.event not in world.in_play):
                world.put(EVENTS, InPlay((*world.in_play, self.event)))
            world.report(EventCalled(occasion.rule, occasion.cause, self.event, stays))
            schedule_effects(world, self.event, occasion.town, occasion.subject)

    def words(self, scenario: Scenario) -> str:
        event = scenario.events[self.event]
        if event.choices:
            return f"You must choose: {' or '.join(f'“{c.name}”' for c in event.choices.values())}."
        plain = [each.words(scenario) for each in event.effects if not each.events_called()]
        does = " ".join([*plain, stays_words(scenario, event.stays)]).strip()
        return f"{event.name}: {does}" if does else f"{event.name}."

    def worth(self, bot: Evaluator, army: ArmyView) -> tuple[float, str]:
        effects = bot.scenario.events[self.event].effects
        return sum(each.worth(bot, army)[0] for each in effects if not each.events_called()), ""


def stays_words(scenario: Scenario, stays: Stays | None) -> str:
    if not stays:
        return ""
    floor = f" (but at least {stays.least_ap})" if stays.least_ap else ""
    bans = {
        "you cannot sail": stays.no_sailing,
        f"the {scenario.sides.french} cannot land": stays.no_landing,
        f"each general musters {stays.fewer_ap} AP fewer{floor}": stays.fewer_ap,
    }
    return f"Until the next event, {listed([ban for ban in bans if bans[ban]]) or 'calm'}."
