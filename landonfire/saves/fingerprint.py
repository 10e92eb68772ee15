"""What a scenario plays as, in words that are the same on every machine."""

import json
import re

from ..scenario import Scenario
from ..scenario.art import art_in
from ..scenario.shapes import adapter


def fingerprint(scenario: Scenario) -> str:
    """Art is left out, since packing renames it. So are defaults, since a release may add some."""
    given = adapter(Scenario).dump_python(
        scenario, mode="json", by_alias=True, exclude_defaults=True
    )
    for art in art_in(given):
        art.move("")
    # The kind of an effect is a default of its class.
    kinds = re.findall(r'"kind": "([\w-]+)"', json.dumps(scenario.document()))
    return json.dumps([given, kinds])
