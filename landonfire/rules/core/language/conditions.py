"""Whether the conditions of a trigger, an event or an objective hold."""

from collections.abc import Iterable

from ....scenario.language import HERE, NAMEABLE, Condition
from ..forces import Forces
from .effects import named
from .tracks import level


def _where(forces: Forces, what: str, faction: str | None) -> Iterable[str | None]:
    """The town of each thing of this kind."""
    match what:
        case "pillaged":
            return forces.pillaged
        case "bands":
            return [
                b.town
                for each in forces.bands.values()
                for b in each
                if faction in (None, b.faction)
            ]
        case "plots":
            return forces.pieces_of("plot")
        case "leaders":
            return [each.town for each in forces.pieces_of("leader").values() if each.risen]
        case "generals":
            return [army.town for army in forces.generals.values()]
        case "regiments":
            return [
                army.town for name, army in forces.generals.items() for _ in forces.regiments[name]
            ]
        case "french":
            return [army.town for army in forces.french.values() if army.town]
        case "fleets":
            return [None for army in forces.french.values() if not army.town]
        case "captured":
            return forces.pieces_of("captive")
    return forces.destroyed


def tally(forces: Forces, condition: Condition, here: str = "") -> int:
    if condition.count == "turn":
        return forces.turn
    if condition.track:
        return level(forces, condition.track)
    found = _where(forces, condition.count or "", condition.faction)
    if not condition.in_:
        return len(list(found))
    towns = forces.scenario.board.towns_in(here if each == HERE else each for each in condition.in_)
    return sum(town in towns for town in found)


def hold(
    forces: Forces, conditions: Iterable[Condition], town: str = "", subject: str = ""
) -> bool:
    for each in conditions:
        if each.count:
            if not each.admits(tally(forces, each, town)):
                return False
        elif (each.town and town not in forces.scenario.board.towns_in(each.town)) or any(
            getattr(each, what) not in (None, named(subject, what)) for what in NAMEABLE
        ):
            return False
    return True
