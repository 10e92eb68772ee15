"""Read a situation: a position, some orders, scripted dice, and what must follow."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..rules.core.orders import MalformedOrder
from ..rules.positions.arranging import arrange
from ..rules.positions.position import PhaseName, Pieces, Position, contradictions, lower_case
from ..rules.positions.validity import chit_faults, step_faults
from ..rules.ruleset import parse_order
from ..scenario import BadFile, Scenario, load_scenario
from ..scenario.faults import closest_name
from ..scenario.files.documents import locate, read_toml, refuse_network_path
from ..scenario.loading import scenario_from
from ..scenario.optional import OPTIONAL_RULES, why_not_together
from ..scenario.schema import OptionalRuleId
from ..scenario.validation import MOST_FAULTS, Misfit, bad_file, validate_as
from ..scenario.value_types import Face, Text, TownId, as_text, reference, section
from ..world.progress import Outcome

NO_OUTCOME = "none"


@section
class Expectation(Pieces):
    outcome: Annotated[str, BeforeValidator(lower_case), reference("outcome")] | None = None
    objective: Annotated[str, reference("objective")] | None = None
    refused: Annotated[Text, BeforeValidator(as_text)] | None = None


@section
class SituationFile:
    """A situation file."""

    format: Literal[1, 2] = 1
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
    written: SituationFile


class NotASituation(BadFile):
    """A file of another kind, such as a scenario."""


def _refuse_other_kinds(path: Path, document: dict[str, Any]) -> None:
    situations, scenarios = (
        {each.name for each in fields(kind)} for kind in (SituationFile, Scenario)
    )
    # Even one misspelt key of a situation makes it one, so that no broken test is skipped.
    if document.keys() <= situations or any(
        closest_name(k, situations - scenarios) for k in document
    ):
        return
    if document.keys() & (scenarios - situations | {"extends"}):
        cause = "is a scenario, not a situation; check it with `landonfire validate`"
    else:
        cause = "is not a situation: it has no [given] or [expect]"
    raise NotASituation.at(path, cause)


def load_situation(
    path: Path,
    settings: Mapping[str, object] | None = None,
    more_rules: Iterable[str] = (),
    *,
    to_check: bool = True,
) -> Situation:
    """Read a situation, which needs an [expect] only if it is `to_check`. Raises BadFile."""
    document = read_toml(path)
    _refuse_other_kinds(path, document)
    rules, source = document.get("rules"), document.get("scenario", SituationFile.scenario)
    # An unknown id is reported below, with the rest of the file's faults.
    named, _ = validate_as(
        tuple[OptionalRuleId, ...], rules or (), {"optional rule": OPTIONAL_RULES}
    )
    if clash := why_not_together(named or ()):
        raise BadFile.at(path, clash, key="rules")
    rules = (*(named or ()), *more_rules)
    if isinstance(source, dict):
        scenario = scenario_from(source, f"{path}, its scenario", settings, rules)
    else:
        try:
            refuse_network_path(str(source))
            scenario = load_scenario(locate(str(source), path.parent), settings, rules=rules)
        except (LookupError, OSError) as error:
            raise BadFile.at(path, str(error), key="scenario") from None
    known = {**scenario.known, "outcome": [*map(str, Outcome), NO_OUTCOME]}
    written, misfits = validate_as(SituationFile, document, known)
    if written:
        misfits += islice(_misfits(scenario, written), MOST_FAULTS)
        misfits += _unchecked(written, document) if to_check else ()
    if misfits or not written:
        raise bad_file(path, misfits)
    return Situation(path, scenario, written)


def _misfits(scenario: Scenario, written: SituationFile) -> Iterator[Misfit]:
    found = [
        (("given", *key), cause)
        for key, cause in islice(contradictions(scenario, written.given), MOST_FAULTS)
    ]
    yield from found
    for key, cause in chit_faults(scenario, written.expect.chits):
        yield ("expect", *key), cause
    if written.given.steps and not found:
        for cause in step_faults(arrange(scenario, written.given, seed=0)):
            yield ("given", "steps"), cause
    for place, text in enumerate(written.orders):
        try:
            parse_order(text, scenario)
        except MalformedOrder as error:
            yield ("orders", place), str(error)


def _unchecked(written: SituationFile, document: dict[str, Any]) -> Iterator[Misfit]:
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
