"""What the forms' buttons do, where that takes a question first."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ....saves.user_folder import why_unwritten
from ....scenario import BadFile
from ....scenario.effects import Effect
from ....scenario.faults import Key, dotted_key
from ....scenario.phrasing import counted
from ....scenario.resources import built_in_coasts
from ....scenario.value_types import as_id
from ....workshop.creating.files import copy_art_beside
from ....workshop.document import labels
from ....workshop.document.keys import items_at, table_at, value_at
from ....workshop.document.schema_slots import Slot, slot_at
from ....workshop.editing import entries
from ....workshop.editing.removal import plan_removal
from ....workshop.editing.scaling import rescale
from ....workshop.forms import pages
from ..dialog import Choice, confirm, tell
from .editor_state import EditorState
from .file_chooser import FileChooser
from .galleries import emblem_gallery, face_gallery
from .prompts import ColourPicker, NamePrompt, PickList

ENDINGS = {"picture": (".png", ".jpg", ".jpeg"), "coast": (".geojson", ".json")}
_NONE = "(none)"
_LISTED_ONCE = ("tactic", "intent", "design", "general")
_MOST_NOTICE = 80  # letters, beyond which the line at the foot would be missed


def _pick_effect(editing: EditorState, key: Key, slot: Slot) -> None:
    """Ask for a kind of effect. Those that wait for a fight are only for a card or an ability."""
    kinds = {
        kind: labels.humanise(kind).replace(" ap", " AP")
        for kind in sorted(slot.variants)
        if key[-1] == "effect" or not (Effect.kinds[kind].waits or kind == "optional")
    }
    now = value_at(editing.draft.document, (*key, "kind"))

    def take(kind: str) -> None:
        if kind != now and editing.set(
            key, entries.minimal_value(editing.draft.document, slot, kind)
        ):
            editing.go_to(key)

    notes = {kind: slot.variants[kind].meaning for kind in kinds}
    editing.stack.push(
        PickList(editing.stack, "What happens?", kinds, take, notes=notes, chosen=now)
    )


def _pick_condition(editing: EditorState, key: Key) -> None:
    document = editing.draft.document
    now = value_at(document, (*key, "count"))

    def take(kind: str) -> None:
        if kind != now and editing.set(key, entries.condition(document, kind)):
            editing.go_to(key)

    kinds = entries.condition_kinds(document, key[:-1])
    editing.stack.push(PickList(editing.stack, "What does it ask?", kinds, take, chosen=now))


def choose_face(editing: EditorState, key: Key) -> None:
    portrait = (*key[:-1], "portrait")
    slot = slot_at(editing.draft.document, portrait)
    assert slot
    editing.stack.push(face_gallery(editing, key, partial(choose_file, editing, portrait, slot)))


def choose(editing: EditorState, key: Key, slot: Slot) -> None:
    """Ask the designer to choose one of a slot's options."""
    document = editing.draft.document
    if key[-1] == "kind" and (above := slot_at(document, key[:-1])) and above.variants:
        _pick_effect(editing, key[:-1], above)
        return
    if key[-1] == "count" and key[-3:-2] == ("if",):
        _pick_condition(editing, key[:-1])
        return
    if slot.refers == "emblem":
        own = partial(choose_file, editing, key, slot)
        editing.stack.push(emblem_gallery(editing, key, own))
        return
    options = labels.options(document, slot)
    if not slot.required and slot.default is None:
        options = {_NONE: "None", **options}

    def take(option: str) -> None:
        if option != now:
            editing.set(key, None if option == _NONE else option)

    now = as_id(value_at(document, key) or slot.default or _NONE)
    editing.stack.push(
        PickList(editing.stack, labels.label(document, key), options, take, chosen=now)
    )


def choose_colour(editing: EditorState, key: Key) -> None:
    editing.stack.push(ColourPicker(editing.stack, partial(editing.set, key)))


def import_art(editing: EditorState, kind: str, path: Path, use: Callable[[str], object]) -> None:
    """Copy a picture or a coast to the scenario's side, and use it by its name there."""
    try:
        use(copy_art_beside(path, kind, editing.draft.path))
    except BadFile as error:
        tell(editing.stack, f"That {kind} cannot be used", *map(str, error.faults[:5]))
    except OSError as error:
        why = why_unwritten(editing.draft.path.parent, error)
        tell(editing.stack, f"That {kind} cannot be kept", why)


def _cut_coast(editing: EditorState) -> None:
    """Give the board its own piece of the built-in world."""
    from ....workshop.places.new_war import write_coast

    if not (scenario := editing.draft.scenario):
        editing.warn("Mend its faults first.")
        return
    try:
        editing.set(("board", "coast"), write_coast(scenario.board, editing.draft.path))
    except OSError as error:
        tell(editing.stack, "It cannot be kept", why_unwritten(editing.draft.path.parent, error))


def choose_file(
    editing: EditorState, key: Key, slot: Slot, use: Callable[[str], object] | None = None
) -> None:
    stack, draft, kind = editing.stack, editing.draft, slot.node["file"]
    set_to, others = partial(editing.set, key), []
    if value_at(draft.document, key) and not slot.required:
        nothing = None if value_at(draft.inherited, key) is None else slot.default
        others.append(Choice("none", "Use none", partial(set_to, nothing)))
    if kind == "coast":
        others.append(Choice("world", "From the world", partial(_cut_coast, editing)))
    if kind == "coast" and "period" not in draft.document:
        others += [Choice(name, name.title(), partial(set_to, name)) for name in built_in_coasts()]
    take = partial(import_art, editing, kind, use=use or set_to)
    title, about = f"Choose a {kind}", "A copy is kept beside your scenario."
    stack.push(FileChooser(stack, title, ENDINGS[kind], take, about=about, others=others))


def _pick_item(editing: EditorState, key: Key, entry: Slot, take: Callable[[str], object]) -> None:
    """Ask for an id to add to a list, leaving out any that the list may not have twice."""
    document = editing.draft.document
    listed = [*map(as_id, items_at(document, key))] if entry.refers in _LISTED_ONCE else []
    every = labels.options(document, entry)
    if free := {option: name for option, name in every.items() if option not in listed}:
        editing.stack.push(PickList(editing.stack, labels.label(document, key), free, take))
    else:
        other = "other " if every else ""
        editing.warn(f"There is no {other}{entry.refers} to list. Add one to the scenario first.")


def add(editing: EditorState, key: Key, slot: Slot) -> None:
    """Add an item to a list or an entry to a table, asking first for whatever it needs."""
    stack, document, entry = editing.stack, editing.draft.document, slot.entry
    title, end = labels.label(document, key), (*key, len(items_at(document, key)))
    unwritten = value_at(document, key) is None

    def fill(place: Key, value: object) -> None:
        if editing.set(place, value):
            editing.go_to(place if entry.nested else ())

    def add_by_id(chosen: str) -> None:
        fill((*key, chosen), entries.first_value(document, (*key, chosen), entry))

    def add_by_name(name: str) -> None:
        editing.make(f"Added {name}", lambda doc: (*key, entries.add_entry(doc, key, name)))

    if slot.kind == "list":
        if entry.variants:
            _pick_effect(editing, end, entry)
        elif key[-1] == "if":
            _pick_condition(editing, end)
        elif entry.kind == "choice":
            _pick_item(editing, key, entry, partial(fill, end))
        elif unwritten and slot.default:  # The form showed these, so they are kept.
            editing.set(key, [*slot.default, entries.minimal_value(document, entry)])
        else:
            fill(end, entries.minimal_value(document, entry))
    elif slot.name.kind == "choice":
        taken, options = {*map(as_id, table_at(document, key))}, labels.options(document, slot.name)
        free = {option: name for option, name in options.items() if option not in taken}
        stack.push(PickList(stack, title, free, add_by_id))
    elif entry.kind == "any":
        hint = "Its key, such as setup.risings"
        stack.push(NamePrompt(stack, "Add a setting", lambda name: fill((*key, name), 1), hint))
    else:
        stack.push(NamePrompt(stack, f"A new {labels.singular(key)}", add_by_name))


def follow(editing: EditorState, key: Key, slot: Slot) -> None:
    """Open a page. One that is optional is not written until something on it is changed."""
    document = editing.draft.document
    if not editing.page and (dilemma := entries.dilemma_of(document, key)):
        editing.open_page(dilemma)  # Its page leads on to the trigger.
        return
    if value_at(document, key) is None:
        if key == ("battle",):
            _offer_battle(editing)
            return
        editing.draft.add_placeholder(key, entries.first_value(document, key, slot))
    editing.go_to(key)


def _offer_battle(editing: EditorState) -> None:
    """Ask before adding the day of battle, which cannot be shown without tactics of its own."""
    lines = [
        "A battle will then last a few rounds, and the player will choose a tactic for each. "
        "If there are no tactics yet, three are added for you to alter.",
        "Then add intents, and list them on each expedition. Undo takes it all back.",
    ]
    act = partial(editing.make, "Added a day of battle", entries.add_battle)
    confirm(editing.stack, "Make battles last a day?", lines, Choice("confirm", "Add it", act))


def _first_few(lines: Sequence[str], most: int = 8) -> list[str]:
    return [*lines[:most], f"And {len(lines) - most} more."] if len(lines) > most else [*lines]


def remove(editing: EditorState, key: Key) -> None:
    """Remove what is at a key, unless that would break a scenario that plays, at any level."""
    key = key[:-1] if key[-1] in ("kind", "count") and isinstance(key[-2], int) else key
    name, outcome = labels.label(editing.draft.document, key), plan_removal(editing.draft, key)
    if outcome.refused:
        why = (
            f"Before you remove “{name}”, change or remove what needs it:"
            if outcome.needed_by
            else f"Without “{name}”, the scenario could not be played:"
        )
        tell(
            editing.stack,
            "It must stay for now",
            why,
            *_first_few(outcome.needed_by or outcome.faults),
        )
        return
    above = pages.page_above(editing.draft, key) if editing.page == key else None
    if not editing.change(f"Removed {name}", partial(entries.remove, key=key)):
        return
    if above is not None:
        editing.open_page(above)
    if len(notice := " ".join([editing.notice, *outcome.changes])) <= _MOST_NOTICE:
        editing.say(notice)
    elif outcome.changes:
        tell(
            editing.stack,
            f"{name} is removed",
            *_first_few(outcome.changes),
            "Undo brings it all back.",
        )


def add_dilemma(editing: EditorState) -> None:
    def named(name: str) -> None:
        editing.make(f"Added {name}", lambda document: entries.add_dilemma(document, name))
        editing.tab = "Story"

    editing.stack.push(NamePrompt(editing.stack, "A new dilemma", named))


def add_turn_limit(editing: EditorState) -> None:
    editing.make(
        "Added a turn limit", lambda document: (*entries.add_turn_limit(document), "if", 0)
    )


def find(editing: EditorState) -> None:
    places = dict(pages.search_index(editing.draft.document))
    keys = {dotted_key(key): key for key in places}
    labels = {name: places[key][0] for name, key in keys.items()}
    notes = {name: places[key][1] for name, key in keys.items()}
    editing.stack.push(
        PickList(editing.stack, "Find", labels, lambda name: editing.go_to(keys[name]), notes=notes)
    )


def suit_the_map(editing: EditorState) -> None:
    if not (scenario := editing.draft.scenario):
        editing.warn("Mend its faults first.")
        return
    lines = [
        f"This sets the muster, the risings, the limits and the invaders’ strength to suit "
        f"{counted(len(scenario.board.towns), 'town')}, and adds armies if there are too few. No "
        "name changes.",
        "Use it once your map is drawn. Undo takes it all back.",
    ]
    act = partial(
        editing.change, "Suited the war to the map", partial(rescale, board=scenario.board)
    )
    confirm(editing.stack, "Suit the war to the map?", lines, Choice("confirm", "Suit it", act))
