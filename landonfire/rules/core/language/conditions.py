"""Whether the conditions of a trigger, an event or an objective hold."""

from collections.abc import Iterable

from ....scenario.language import HERE, NAMEABLE, Condition
from ..game_state import GameState
from .effects import subject_name
from .tracks import track_value


def _where(state: GameState, what: str, faction: str | None) -> Iterable[str | None]:
    """Return the town of each thing of this kind."""
    match what:
        case "pillaged":
            return state.pillaged
        case "bands":
            return [
                b.town
                for each in state.bands.values()
                for b in each
                if faction in (None, b.faction)
            ]
        case "plots":
            return state.pieces_of("plot")
        case "leaders":
            return [each.town for each in state.pieces_of("leader").values() if each.risen]
        case "generals":
            return [army.town for army in state.generals.values()]
        case "regiments":
            return [
                army.town for name, army in state.generals.items() for _ in state.regiments[name]
            ]
        case "french":
            return [army.town for army in state.french.values() if army.town]
        case "fleets":
            return [None for army in state.french.values() if not army.town]
        case "landed":
            return [*state.destroyed, *_where(state, "french", None)]
        case "captured":
            return state.pieces_of("captive")
    return state.destroyed


def count_for(state: GameState, condition: Condition, here: str = "") -> int:
    if condition.count == "turn":
        return state.turn
    if condition.track:
        return track_value(state, condition.track)
    if condition.leader:
        return int(condition.leader in state.pieces_of("captive"))
    found = _where(state, condition.count or "", condition.faction)
    if not condition.in_:
        return len(list(found))
    towns = state.scenario.board.towns_in(here if each == HERE else each for each in condition.in_)
    return sum(town in towns for town in found)


def conditions_hold(
    state: GameState, conditions: Iterable[Condition], town: str = "", subject: str = ""
) -> bool:
    for each in conditions:
        if each.count:
            if not each.admits(count_for(state, each, town)):
                return False
        elif (each.town and town not in state.scenario.board.towns_in(each.town)) or any(
            getattr(each, what) not in (None, subject_name(subject, what)) for what in NAMEABLE
        ):
            return False
    return True
