"""What the forms' buttons do, where that takes a question first."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ....saves.folder import why_unwritten
from ....scenario import BadFile
from ....scenario.effects import Effect
from ....scenario.faults import Key, dotted
from ....scenario.resources import built_in_coasts
from ....scenario.values import as_id
from ....scenario.words import counted
from ....workshop import entries, names, pages
from ....workshop.files import adopt
from ....workshop.keys import items_at, table_at, value_at
from ....workshop.removal import removal
from ....workshop.scaling import rescale
from ....workshop.slots import Slot, slot_at
from ..dialog import Choice, confirm, tell
from .asking import AskName, Palette, Pick
from .chooser import Chooser
from .desk import Desk

ENDINGS = {"picture": (".png", ".jpg", ".jpeg"), "coast": (".geojson", ".json")}
_NONE = "(none)"
_MOST_NOTICE = 80  # letters, beyond which the line at the foot would be missed


def _pick_effect(desk: Desk, key: Key, slot: Slot) -> None:
    """Those that wait for a fight are only for a card's or an ability's own effect."""
    kinds = {
        kind: names.spelt(kind).replace(" ap", " AP")
        for kind in sorted(slot.variants)
        if key[-1] == "effect" or not (Effect.kinds[kind].waits or kind == "optional")
    }
    now = value_at(desk.draft.document, (*key, "kind"))

    def take(kind: str) -> None:
        if kind != now and desk.set(key, entries.fresh(desk.draft.document, slot, kind)):
            desk.go_to(key)

    notes = {kind: slot.variants[kind].meaning for kind in kinds}
    desk.stack.push(Pick(desk.stack, "What happens?", kinds, take, notes=notes, chosen=now))


def choose(desk: Desk, key: Key, slot: Slot) -> None:
    """One of a slot's options."""
    document = desk.draft.document
    if key[-1] == "kind" and (above := slot_at(document, key[:-1])) and above.variants:
        _pick_effect(desk, key[:-1], above)
        return
    options = names.options(document, slot)
    if not slot.required and slot.default is None:
        options = {_NONE: "None", **options}
    if slot.kind == "file":
        options = {**options, "": "A picture of your own…"}

    def take(option: str) -> None:
        if not option:
            choose_file(desk, key, slot)
        elif option != now:
            desk.set(key, None if option == _NONE else option)

    now = as_id(value_at(document, key) or slot.default or _NONE)
    desk.stack.push(Pick(desk.stack, names.label(document, key), options, take, chosen=now))


def choose_colour(desk: Desk, key: Key) -> None:
    desk.stack.push(Palette(desk.stack, partial(desk.set, key)))


def bring_in(desk: Desk, kind: str, path: Path, use: Callable[[str], object]) -> None:
    """Copy a picture or a coast to the scenario's side, and use it by its name there."""
    try:
        use(adopt(path, kind, desk.draft.path))
    except BadFile as error:
        tell(desk.stack, f"That {kind} cannot be used", *map(str, error.faults[:5]))
    except OSError as error:
        tell(
            desk.stack, f"That {kind} cannot be kept", why_unwritten(desk.draft.path.parent, error)
        )


def choose_file(
    desk: Desk, key: Key, slot: Slot, use: Callable[[str], object] | None = None
) -> None:
    kind, there = slot.node["file"], value_at(desk.draft.document, key)
    nothing = (
        None
        if slot.default is None or value_at(desk.draft.inherited, key) is None
        else slot.default
    )
    others = [Choice("none", "Use none", partial(desk.set, key, nothing))] * bool(
        there and not slot.required
    )
    if kind == "coast":
        others += [
            Choice(name, name.title(), partial(desk.set, key, name)) for name in built_in_coasts()
        ]
    take = partial(bring_in, desk, kind, use=use or partial(desk.set, key))
    about = "A copy is kept beside your scenario."
    desk.stack.push(
        Chooser(desk.stack, f"Choose a {kind}", ENDINGS[kind], take, about=about, others=others)
    )


def add(desk: Desk, key: Key, slot: Slot) -> None:
    """To a list, or to a table whose keys are the designer's."""
    stack, document, noun = desk.stack, desk.draft.document, names.singular(key)
    entry, title = slot.entry, names.label(desk.draft.document, key)

    def fill(place: Key, value: object) -> None:
        if desk.set(place, value):
            desk.go_to(place if entry.nested else ())

    if slot.kind == "list":
        end = (*key, len(items_at(document, key)))
        if entry.variants:
            _pick_effect(desk, end, entry)
        elif key[-1] == "if":
            kinds = entries.condition_kinds(document, key)
            stack.push(
                Pick(
                    stack,
                    "What does it ask?",
                    kinds,
                    lambda k: fill(end, entries.condition(document, k)),
                )
            )
        elif entry.kind == "choice":
            stack.push(Pick(stack, title, names.options(document, entry), partial(fill, end)))
        else:
            fill(end, entries.fresh(document, entry))
    elif slot.name.kind == "choice":
        there = {*map(as_id, table_at(document, key))}
        options = {
            id: name for id, name in names.options(document, slot.name).items() if id not in there
        }
        stack.push(
            Pick(stack, title, options, lambda id: fill((*key, id), entries.fresh(document, entry)))
        )
    elif entry.kind == "any":
        stack.push(
            AskName(
                stack,
                "Add a setting",
                lambda name: fill((*key, name), 1),
                "Its key, such as setup.risings",
            )
        )
    else:

        def named(name: str) -> None:
            desk.make(f"Added {name}", lambda doc: (*key, entries.add_entry(doc, key, name)))

        stack.push(AskName(stack, f"A new {noun}", named))


def follow(desk: Desk, key: Key, slot: Slot) -> None:
    """Open a page. One that is optional is not written until something on it is changed."""
    if value_at(desk.draft.document, key) is None:
        desk.draft.suppose(key, entries.fresh(desk.draft.document, slot))
    desk.go_to(key)


def _some(lines: Sequence[str], most: int = 8) -> list[str]:
    return [*lines[:most], *[f"And {len(lines) - most} more."] * (len(lines) > most)]


def remove(desk: Desk, key: Key) -> None:
    """Unless a scenario that plays would then not, at some level."""
    name, outcome = names.label(desk.draft.document, key), removal(desk.draft, key)
    if outcome.refused:
        why = (
            f"Before you remove “{name}”, change or remove what needs it:"
            if outcome.needed_by
            else f"Without “{name}”, the scenario could not be played:"
        )
        tell(desk.stack, "It must stay for now", why, *_some(outcome.needed_by or outcome.faults))
        return
    above = pages.page_above(desk.draft, key) if desk.page == key else None
    if not desk.change(f"Removed {name}", partial(entries.remove, key=key)):
        return
    if above is not None:
        desk.open_page(above)
    if len(notice := " ".join([desk.notice, *outcome.changes])) <= _MOST_NOTICE:
        desk.say(notice)
    elif outcome.changes:
        tell(desk.stack, f"{name} is removed", *_some(outcome.changes), "Undo brings it all back.")


def add_dilemma(desk: Desk) -> None:
    def named(name: str) -> None:
        desk.make(f"Added {name}", lambda document: entries.add_dilemma(document, name))

    desk.stack.push(AskName(desk.stack, "A new dilemma", named))


def add_turn_limit(desk: Desk) -> None:
    desk.make("Added a turn limit", lambda document: (*entries.add_turn_limit(document), "if", 0))


def find(desk: Desk) -> None:
    places = dict(pages.index(desk.draft.document))
    keys = {dotted(key): key for key in places}
    labels = {name: places[key][0] for name, key in keys.items()}
    notes = {name: places[key][1] for name, key in keys.items()}
    desk.stack.push(
        Pick(desk.stack, "Find", labels, lambda name: desk.go_to(keys[name]), notes=notes)
    )


def suit_the_map(desk: Desk) -> None:
    if not (scenario := desk.draft.scenario):
        desk.say("Mend its faults first.", alarmed=True)
        return
    lines = [
        f"This sets the muster, the risings, the limits and the invaders’ strength to suit "
        f"{counted(len(scenario.board.towns), 'town')}, and adds armies if there are too few. No "
        "name changes.",
        "Use it once your map is drawn. Undo takes it all back.",
    ]
    act = partial(desk.change, "Suited the war to the map", partial(rescale, board=scenario.board))
    confirm(desk.stack, "Suit the war to the map?", lines, Choice("confirm", "Suit it", act))
