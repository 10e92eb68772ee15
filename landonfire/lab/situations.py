"""Situations: a position, some orders, scripted dice, and what must follow."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..game import Rehearsal
from ..rules.chits import misplaced_chits
from ..rules.notation import IllegalOrder, MalformedOrder, parse_order
from ..rules.points import plugged
from ..rules.position import SEA, PhaseName, Pieces, Position, arrange, contradictions, lower_case
from ..rules.soundness import unsound_steps
from ..rules.view import View
from ..scenario import BadFile, Fault, Scenario, load_scenario
from ..scenario.documents import locate, read_toml, refuse_network_path
from ..scenario.faults import dotted
from ..scenario.loading import scenario_from
from ..scenario.optional import OPTIONAL_RULES, clashes
from ..scenario.schema import OptionalRuleId
from ..scenario.shapes import MOST_FAULTS, Misfit, fit
from ..scenario.values import Face, Text, TownId, as_text, reference, section
from ..world.chance import OffScript, Script
from ..world.components import INFANTRY, Outcome, Phase

NO_OUTCOME = "none"


@section
class Expectation(Pieces):
    outcome: Annotated[str, BeforeValidator(lower_case), reference("outcome")] | None = None
    refused: Annotated[Text, BeforeValidator(as_text)] | None = None


@section
class Written:
    """A situation file."""

    format: Literal[1] = 1
    title: Text = ""
    scenario: object = "1796"
    """A name, a path, or the whole scenario as a table."""
    rules: tuple[OptionalRuleId, ...] = ()
    orders: Annotated[tuple[str, ...], Field(max_length=5000)] = ()
    dice: tuple[Face, ...] = ()
    picks: tuple[TownId, ...] = ()
    until: PhaseName | None = None
    given: Position = field(default_factory=Position)
    expect: Expectation = field(default_factory=Expectation)


@dataclass(frozen=True)
class Situation:
    path: Path
    scenario: Scenario
    written: Written


def load_situation(
    path: Path,
    settings: Mapping[str, object] | None = None,
    more_rules: Iterable[str] = (),
    *,
    to_check: bool = True,
) -> Situation:
    """One that is only to be played needs no [expect]. Raises BadFile."""
    document = read_toml(path)
    rules, source = document.get("rules"), document.get("scenario", Written.scenario)
    named, misfits = fit(tuple[OptionalRuleId, ...], rules or (), {"optional rule": OPTIONAL_RULES})
    for a, b in clashes(named or ()):
        raise BadFile([Fault(str(path), "rules", f"{a} and {b} exclude each other; choose one")])
    rules = (*(named or ()), *more_rules)
    if isinstance(source, dict):
        scenario = scenario_from(source, f"{path}, its scenario", settings, rules)
    else:
        try:
            refuse_network_path(str(source))
            scenario = load_scenario(locate(str(source), path.parent), settings, rules=rules)
        except (LookupError, OSError) as error:
            raise BadFile([Fault(str(path), "scenario", str(error))]) from None
    known = {**scenario.known, "outcome": [*map(str, Outcome), NO_OUTCOME]}
    written, misfits = fit(Written, document, known)
    if written:
        misfits += islice(_misfits(scenario, written), MOST_FAULTS)
        misfits += _unchecked(written, document) if to_check else ()
    if misfits or not written:
        raise BadFile(Fault(str(path), dotted(key), cause) for key, cause in misfits)
    return Situation(path, scenario, written)


def _misfits(scenario: Scenario, written: Written) -> Iterator[Misfit]:
    found = [
        (("given", *key), cause)
        for key, cause in islice(contradictions(scenario, written.given), MOST_FAULTS)
    ]
    yield from found
    for key, cause in misplaced_chits(scenario, written.expect.chits):
        yield ("expect", *key), cause
    if written.given.steps and not found:
        for cause in unsound_steps(arrange(scenario, written.given, seed=0)):
            yield ("given", "steps"), cause
    for place, text in enumerate(written.orders):
        try:
            parse_order(text, scenario)
        except MalformedOrder as error:
            yield ("orders", place), str(error)


def _unchecked(written: Written, document: dict[str, Any]) -> Iterator[Misfit]:
    expect = written.expect
    if expect == Expectation():
        state = "empty" if "expect" in document else "missing"
        yield ("expect",), f"is {state}, so nothing would be checked"
        return
    for side in ("generals", "french"):
        for name, stated in document["expect"].get(side, {}).items():
            if not stated:
                yield ("expect", side, name), "is empty, so nothing would be checked"
    if expect.refused is not None and not written.orders:
        yield ("expect", "refused"), "needs an order to refuse"
    if isinstance(number := document["expect"].get("refused"), float) and str(number) == "3.1":
        yield ("expect", "refused"), 'write "3.1" or "3.10" in quotes: as numbers they are the same'


def failures(situation: Situation) -> list[str]:
    """Play a situation, and say how it differs from what was expected."""
    written = situation.written
    script = Script(written.dice, written.picks)
    try:
        game, found = _play(situation, script)
    except (OffScript, IllegalOrder) as error:
        return [str(error)]
    if script.dice:
        found.append(f"too many dice: {list(script.dice)} were never rolled")
    if script.picks:
        found.append(f"too many picks: {', '.join(script.picks)} never needed")
    stated = _stated(written.expect)
    actual = describe(game.view(), game.about_to_begin)
    return found + list(_differences(stated, actual))


def _play(situation: Situation, script: Script) -> tuple[Rehearsal, list[str]]:
    written, found = situation.written, []
    orders, refused = list(written.orders), written.expect.refused
    until = None if refused else written.until
    game = Rehearsal(situation.scenario, written.given, script, None if orders else until)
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
    """A view in the keys of a situation."""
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
        "chits": {
            kind: dict(view.chits.get(kind, {})) for kind in plugged(view.scenario.rules).chits
        },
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


def _differences(stated: dict[str, Any], actual: dict[str, Any]) -> Iterator[str]:
    for key, value in stated.items():
        if key in ("bands", "chits"):
            for name, counts in value.items():
                yield from _compare(f"{key}.{name}", counts, actual[key].get(name, {}))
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


def _compare(key: str, expected: object, got: object) -> Iterator[str]:
    if _shown(expected) != _shown(got):
        yield f"{key}: expected {_shown(expected)}, got {_shown(got)}"


def _shown(value: object) -> str:
    """As a situation would write it, with lists and tables sorted."""
    if isinstance(value, tuple):
        return f"[{', '.join(sorted(value))}]"
    if isinstance(value, dict):
        return (
            f"{{{', '.join(f'{key} = {count}' for key, count in sorted(value.items()) if count)}}}"
        )
    return str(value).lower()
