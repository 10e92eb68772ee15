"""Turn the warnings of `validate` into findings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ...scenario import Scenario
from ..lint import lint_scenario
from .findings import SERIOUS, Case, Finding, grouped_finding


def _name_at(scenario: Scenario, key: str) -> str:
    """Return the name of the innermost named thing along a key, or else the key."""
    place: object = scenario
    name = key
    for part in key.split("."):
        place = place.get(part) if isinstance(place, Mapping) else getattr(place, part, None)
        name = getattr(place, "name", None) or name
    return name


def lint_findings(scenario: Scenario) -> Iterator[Finding]:
    alike: dict[str, list[Case]] = defaultdict(list)
    for _, key, cause in lint_scenario(scenario, ""):
        stop = "" if cause.endswith("?") else "."
        alike[cause].append(Case(key, _name_at(scenario, key), f"{key}: {cause}{stop}"))
    for cases in alike.values():
        yield from grouped_finding(
            "slip",
            cases,
            "There seems to be a slip in {}",
            "There seem to be slips in {}",
            "The game allows it, but check that you meant it.",
            SERIOUS + 20,
        )
