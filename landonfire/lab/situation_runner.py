"""Play a situation, and compare what follows with what was expected."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..game import ScriptedGame
from ..rules.core.orders import IllegalOrder
from ..rules.positions.pieces import pieces_to_file
from ..rules.positions.position import SEA
from ..rules.ruleset import ruleset_of
from ..rules.turn.scheduler import EndlessChain
from ..rules.view.view import View
from ..world.chance import OffScript, Script
from ..world.components import INFANTRY
from ..world.progress import Phase
from .situations import NO_OUTCOME, Situation


def failures(situation: Situation) -> list[str]:
    """Play a situation, and say how it differs from what was expected."""
    written = situation.written
    script = Script(written.dice, written.picks)
    try:
        game, found = _play(situation, script)
    except (OffScript, IllegalOrder, EndlessChain) as error:
        return [str(error)]
    if script.dice:
        found.append(f"too many dice: {list(script.dice)} were never rolled")
    if script.picks:
        found.append(f"too many picks: {', '.join(script.picks)} never needed")
    expected = _stated(written.expect)
    actual = describe(game.view(), game.about_to_begin)
    return found + list(_differences(expected, actual))


def _play(situation: Situation, script: Script) -> tuple[ScriptedGame, list[str]]:
    written, found = situation.written, []
    orders, refused = list(written.orders), written.expect.refused
    until = None if refused else written.until
    game = ScriptedGame(situation.scenario, written.given, script, None if orders else until)
    for number, order in enumerate(orders, 1):
        last, refusal = number == len(orders), game.why_not(order)
        if last and refused:
            if refusal is None:
                found.append(f"refused: expected rule {refused}, but `{order}` is allowed")
            elif refused not in refusal.rules:
                found.append(f"refused: expected rule {refused}, got: {refusal}")
        elif refusal:
            raise IllegalOrder(f"order {number}, `{order}`, was refused: {refusal}")
        else:
            game.apply(order, until if last else None)
    if until and (asked := game.view().question):
        view = game.view()
        found.append(
            f"until: after the last order, {until} did not begin before the next decision "
            f"({asked.kind}, in the {view.phase} phase of turn {view.turn})"
        )
    return game, found


def describe(view: View, about_to_begin: Phase | None = None) -> dict[str, Any]:
    """Return a view's position under the keys that a situation uses."""
    generals: dict[str, Any] = {name: {"out": True} for name in view.scenario.generals}
    for name, army in view.generals.items():
        used = "used" if army.ability_used else "ready"
        generals[name] = {
            "at": army.town,
            "ap": army.ap,
            "regiments": army.regiments,
            "attached": sum(r.attached and r.kind == INFANTRY for r in view.regiments[name]),
            "hand": army.hand,
            "waiting": army.waiting,
            "ability": "waiting" if army.ability_waiting else used,
            "halted": army.halted,
            "links": army.links,
            **_arms(view, name),
        }
    french: dict[str, Any] = {name: {"out": True} for name in view.destroyed}
    for name, invader in view.french.items():
        french[name] = {
            "at": invader.town or SEA,
            "regiments": invader.regiments,
            "sailed": invader.sailed,
            **({"goal": invader.goal} if view.scenario.expeditions[name].target else {}),
            **_arms(view, name),
        }
    return {
        "turn": view.turn,
        "phase": str(about_to_begin or view.phase),
        "outcome": str(view.outcome or NO_OUTCOME),
        "generals": generals,
        "french": french,
        "bands": {t: dict(Counter(b.faction for b in bands)) for t, bands in view.bands.items()},
        "pillaged": view.pillaged,
        "garrisons": view.garrisons,
        "in_play": view.in_play,
        "played": view.played,
        "discards": view.discards,
        "capital_room": view.capital_room,
        "objective": view.objective or NO_OUTCOME,
        "tracks": dict(view.tracks),
        "plots": {town: plot.faction for town, plot in view.plots.items()},
        "leaders": {name: {"captured": True} for name in view.captured}
        | {
            n: {"at": each.town, "risen": each.risen, "next": each.next}
            for n, each in view.leaders.items()
        },
        "pieces": pieces_to_file(view.pieces),
        "chits": {kind: dict(view.chits.get(kind, {})) for kind in ruleset_of(view.scenario).chits},
    }


def _arms(view: View, army: str) -> dict[str, dict[str, int]]:
    regiments = view.regiments[army]
    own = [each.kind for each in regiments if not each.attached or each.kind != INFANTRY]
    posted = {
        s: [each.kind for each in regiments if each.stance == s] for s in ("reserve", "fresh")
    }
    return {key: dict(Counter(kinds)) for key, kinds in {"arms": own, **posted}.items()}


def _stated(section: object) -> dict[str, Any]:
    return {k: v for k, v in vars(section).items() if v is not None and k != "refused"}


def _differences(wishes: dict[str, Any], actual: dict[str, Any]) -> Iterator[str]:
    for key, value in wishes.items():
        if key in ("bands", "chits"):
            for name, counts in value.items():
                yield from _compare(f"{key}.{name}", counts, actual[key].get(name, {}))
        elif key == "tracks":
            for name, number in value.items():
                yield from _compare(f"tracks.{name}", number, actual[key][name])
        elif key == "leaders":
            for name, leader in value.items():
                found = {"captured": False, **actual[key].get(name, {})}
                for part, expected in _stated(leader).items():
                    yield from _compare(f"leaders.{name}.{part}", expected, found.get(part))
        elif key == "pieces":
            for kind, pieces in value.items():
                yield from _piece_differences(f"pieces.{kind}", pieces, actual[key].get(kind, {}))
        elif key in ("generals", "french"):
            for name, piece in value.items():
                found = {"out": False, **actual[key].get(name, {})}
                for part, expected in _stated(piece).items():
                    if part in found:
                        yield from _compare(f"{key}.{name}.{part}", expected, found[part])
                    else:
                        state = "is out" if found["out"] else "has not sailed"
                        wanted = _shown(expected)
                        yield f"{key}.{name}.{part}: expected {wanted}, but {name} {state}"
        else:
            yield from _compare(key, value, actual[key])


def _piece_differences(at: str, expected: Mapping[str, Any], got: dict[str, Any]) -> Iterator[str]:
    """Compare pieces of one kind. The ids must match, but only the stated keys are checked."""
    yield from _compare(at, tuple(expected), tuple(got))
    for name in expected.keys() & got.keys():
        for key, value in expected[name].items():
            yield from _compare(f"{at}.{name}.{key}", value, got[name].get(key, "no such key"))


def _compare(key: str, expected: object, got: object) -> Iterator[str]:
    if _shown(expected) != _shown(got):
        yield f"{key}: expected {_shown(expected)}, got {_shown(got)}"


def _shown(value: object) -> str:
    """Format a value as a situation would write it, with lists and tables sorted."""
    if isinstance(value, tuple):
        return f"[{', '.join(sorted(value))}]"
    if isinstance(value, dict):
        entries = (f"{key} = {count}" for key, count in sorted(value.items()) if count)
        return "{" + ", ".join(entries) + "}"
    return str(value).lower()
