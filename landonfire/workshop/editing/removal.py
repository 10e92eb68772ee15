"""What would come of removing something: why it must stay, or what else would change."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...scenario import BadFile, Fault
from ...scenario.faults import Key
from ...scenario.files.documents import Document, Layers, copied
from ...scenario.loading import validated
from ..document import labels
from ..document.draft import Draft
from ..document.keys import value_at
from . import entries
from .pack_checks import level_faults


class Removal(NamedTuple):
    needed_by: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()  # that it would cause
    changes: tuple[str, ...] = ()  # that go with it

    @property
    def refused(self) -> bool:
        return bool(self.needed_by or self.faults)


def plan_removal(draft: Draft, key: Key) -> Removal:
    before = draft.document
    if needing := entries.dependants(before, key):
        return Removal(needed_by=_unique(_owner(before, place) for place in needing))
    entries.remove(after := copied(before), key)
    if faults := _new_faults(draft, after):
        return Removal(
            faults=_unique(labels.describe_fault(after, each._replace(file="")) for each in faults)
        )
    # Leave out the changes within the removed entry, and those to the tables around it.
    others = (at for at in _differences(before, after) if at[: len(key)] != key[: len(at)])
    return Removal(changes=_unique(_change(before, after, place) for place in others))


def _unique(lines: Iterator[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(lines))


def _owner(document: Document, place: Key) -> str:
    return labels.breadcrumb(document, place[: 3 if place[0] == "board" else 2])


def _new_faults(draft: Draft, after: Document) -> list[Fault]:
    """Return the faults that a removal adds. It may be a step in mending the older ones."""
    if not draft.scenario:
        return []
    try:
        faults = [*level_faults(after, validated(Layers(after, draft.path.name)))]
    except BadFile as error:
        return [*error.faults]
    if faults and any(level_faults(draft.document, draft.scenario)):
        return []
    return faults


def _differences(before: Any, after: Any, key: Key = ()) -> Iterator[Key]:
    if isinstance(after, dict) and (isinstance(before, dict) or len(key) == 1):
        for name in {**(before or {}), **after}:
            yield from _differences(value_at(before, (name,)), after.get(name), (*key, name))
    elif before != after:
        yield key


def _change(before: Document, after: Document, place: Key) -> str:
    was, now = value_at(before, place), value_at(after, place)
    match place:
        case ("difficulties", level, "set", *_):
            name = labels.label(before, ("difficulties", level))
            return f"The level “{name}” has lost its settings for it. Check its description."
        case ("difficulties", level, "above"):
            name = labels.label(before, ("difficulties", level))
            return f"The level “{name}” has moved down a rung."
        case ("board", "roads" | "highways" | "ferries" as links):
            return f"Its {links.replace('highways', 'roads')} went with it."
        case _ if was is None:
            return f"{labels.breadcrumb(after, place)} was added."
        case _ if isinstance(now, int):
            return f"{labels.breadcrumb(after, place)} is now {now}."
    return f"{_owner(before, place)} no longer names it."
