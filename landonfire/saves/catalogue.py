"""The scenarios, levels and rule presets that the window offers, from data/catalogue.toml."""

from functools import cache

from ..scenario.files.documents import read_toml
from ..scenario.resources import shipped_folder
from ..scenario.validation import fit_or_raise
from ..scenario.value_types import Keyed, section


@section
class Listing:
    minutes: int
    difficulty: int
    face: str
    differs: str
    """How its rules differ from the others', in a line."""
    shelf: str = ""
    """The heading that it stands under."""


@section
class Catalogue:
    flagship: str
    first_level: str
    daily_level: str
    scenarios: Keyed[str, Listing]
    groups: Keyed[str, tuple[str, ...]]
    """The optional rules, under their headings."""
    presets: Keyed[str, tuple[str, ...]]


@cache
def catalogue() -> Catalogue:
    path = shipped_folder("data/catalogue.toml")
    return fit_or_raise(Catalogue, read_toml(path), path)
