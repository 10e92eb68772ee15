"""The way into the workshop: go on with a scenario, or start one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

from ....saves.scenario_list import Offer, available_scenarios
from ....saves.user_folder import scenarios_folder, why_unwritten
from ....scenario import BadFile
from ....scenario.files.archive import is_package
from ....scenario.phrasing import printable
from ....workshop.creating import earlier_work, files
from ....workshop.creating.spreadsheets import read_board
from ....workshop.creating.template import blank_scenario_text, from_spreadsheets
from ....workshop.document.draft import Draft
from ...ui.canvas import Box, Canvas
from ...ui.scrolling import Scroller
from ...ui.theme import ALARM, ASIDE, HEADING, STRONG
from ...ui.widgets import button, cut_bottom, cut_top, split_columns, tile
from ..dialog import Choice, Dialog, tell
from ..screen import ScreenStack
from .editor import Editor
from .file_chooser import FileChooser
from .prompts import NamePrompt, PickList, WarPrompt

WarText = Callable[[str, str, Path], str]  # from a title, a period and its file to be

_AFRESH = "afresh"
_SHEETS = (".csv", ".tsv", ".txt")
_TOWNS = (
    "A CSV file with a row for each town, and the columns name, lat and lon. It may also have "
    "province, city, port and capital."
)
_ROADS = "A CSV file with a row for each road, and the columns from and to."
_WAYS = {
    "from-place": (
        "From a place",
        "Type a name, or frame any part of the world. It plays at once.",
    ),
    "from-scenario": (
        "From a scenario",
        "Change as little as one number in a war that exists.",
    ),
    "from-blank": (
        "From a blank map",
        "Draw the towns and the roads, over a picture if you like.",
    ),
    "from-spreadsheets": (
        "From spreadsheets",
        "Bring in CSV files of towns and roads.",
    ),
}


@contextmanager
def _showing_errors(stack: ScreenStack) -> Iterator[None]:
    try:
        yield
    except BadFile as error:
        tell(stack, "That cannot be used", *map(str, error.faults[:12]))
    except OSError as error:
        tell(stack, "That cannot be kept", why_unwritten(scenarios_folder(), error))


def _open(stack: ScreenStack, find: Callable[[], Path], notes: Sequence[str] = ()) -> None:
    with _showing_errors(stack):
        stack.show(editor := Editor(stack, Draft(find())))
        if len(notes) > 1:
            tell(stack, "From your spreadsheets", *map(printable, notes))
        elif notes:
            editor.editing.say(f"{notes[0]} {editor.editing.notice}")


def resume_or_create(
    stack: ScreenStack, earlier: Sequence[Path], make: Callable[[], Path], notes: Sequence[str] = ()
) -> None:
    """Offer any earlier work that may be meant, or else make a new copy."""
    if not earlier:
        _open(stack, make, notes)
        return
    paths = {Offer(path, None).name: path for path in earlier}
    titles = {
        name: f"Go on with {printable(earlier_work.title_of(p))}" for name, p in paths.items()
    }
    about = {}
    for name, path in paths.items():
        at = datetime.fromtimestamp(path.stat().st_mtime)
        about[name] = f"Changed on {at.day} {at:%B %Y at %H:%M}: {name}"
    titles[_AFRESH], about[_AFRESH] = "Start a fresh copy", "Your earlier work is kept as it is."

    def take(name: str) -> None:
        if name == _AFRESH:
            _open(stack, make, notes)
        else:
            _open(stack, lambda: paths[name])

    stack.push(PickList(stack, "You have worked on this before", titles, take, notes=about))


def open_file(stack: ScreenStack, path: Path) -> None:
    with _showing_errors(stack):
        earlier = earlier_work.of_package(path) if is_package(path) else []
        if len(earlier) == 1 and earlier_work.is_untouched(earlier[0], path):
            _open(stack, lambda: earlier[0])
        else:
            resume_or_create(stack, earlier, partial(files.editable_file, path))


class WorkshopStart(Dialog):
    figure_height = 330
    scroller: Scroller

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack, "The workshop", [], [Choice("back", "Go back")], 860)
        self._offers, self.scroller = available_scenarios(), Scroller("drafts")

    def take_file(self, path: Path) -> bool:
        if path.suffix.lower() in _SHEETS:
            self._ask_for_roads(path)
        else:
            open_file(self._stack, path)
        return True

    def _choose_file(self) -> None:
        self._stack.push(
            FileChooser(self._stack, "Open a scenario", (".toml", ".lof"), self.take_file)
        )

    def _begin(self, title: str, text: Callable[[Path], str], notes: Sequence[str] = ()) -> None:
        earlier = earlier_work.scenarios_titled(title)
        resume_or_create(self._stack, earlier, partial(files.create, title, text), notes)

    def _ask_for_a_war(self, text: WarText, notes: Sequence[str] = (), title: str = "") -> None:
        def named(title: str, period: str) -> None:
            self._begin(title, partial(text, title, period), notes)

        self._stack.push(WarPrompt(self._stack, named, title))

    def _from_a_place(self) -> None:
        from ....workshop.places.new_war import war_text
        from ....workshop.places.proposal import Proposal
        from .maps.place_picker import PlacePicker

        def take(proposal: Proposal, name: str) -> None:
            notes = [" ".join(proposal.notes)]
            self._ask_for_a_war(partial(war_text, proposal, name), notes, f"The War in {name}")

        self._stack.push(PlacePicker(self._stack, take))

    def _from_a_blank_map(self) -> None:
        self._ask_for_a_war(lambda title, period, _: blank_scenario_text(title, period))

    def _from_a_scenario(self) -> None:
        sound = {each.name: (each.source, each.scenario) for each in self._offers if each.scenario}

        def take(name: str) -> None:
            def named(title: str) -> None:
                self._begin(title, lambda _: files.extension_text(title, sound[name][0]))

            self._stack.push(
                NamePrompt(self._stack, WarPrompt.QUESTION, named, "Its title", "Begin")
            )

        titles = {name: scenario.title for name, (_, scenario) in sound.items()}
        notes = {name: scenario.subtitle for name, (_, scenario) in sound.items()}
        self._stack.push(PickList(self._stack, "Start from which?", titles, take, notes=notes))

    def _from_spreadsheets(self) -> None:
        self._stack.push(
            FileChooser(self._stack, "The towns", _SHEETS, self._ask_for_roads, about=_TOWNS)
        )

    def _ask_for_roads(self, towns: Path) -> None:
        def take(roads: Path | None) -> None:
            try:
                _, notes = read_board("Untitled", towns, roads)  # its faults come before any typing
            except BadFile as error:
                tell(self._stack, "Mend these rows first", *map(str, error.faults[:20]))
            else:
                self._ask_for_a_war(
                    lambda t, age, _: from_spreadsheets(t, towns, roads, age), notes
                )

        none = Choice("none", "Join near towns", partial(take, None))
        self._stack.push(
            FileChooser(self._stack, "The roads", _SHEETS, take, about=_ROADS, others=[none])
        )

    def figure(self, canvas: Canvas, box: Box) -> None:
        cut_bottom(box, 12)
        new, old = split_columns(box, 2, 24)
        canvas.text("Start a new war", cut_top(new, 28, 4).midleft, HEADING.at(21))
        actions: tuple[Callable[[], object], ...] = (
            self._from_a_place,
            self._from_a_scenario,
            self._from_a_blank_map,
            self._from_spreadsheets,
        )
        step = new.height / len(_WAYS)
        for (key, (title, words)), action in zip(_WAYS.items(), actions, strict=True):
            room = tile(canvas, key, cut_top(new, step - 6, 6), action).inflate(-10, -6)
            canvas.text(title, cut_top(room, 24).midleft, STRONG.at(18))
            canvas.paragraph(words, room.topleft, room.width, ASIDE.at(14))
        canvas.text("Go on with one", cut_top(old, 28, 4).midleft, HEADING.at(21))
        cut_bottom(old, 6)
        button(canvas, "open", cut_bottom(old, 28, 6), "Open a file…", self._choose_file)
        own = [each for each in self._offers if isinstance(each.source, Path)]
        if not own:
            canvas.text("You have made none yet.", old.center, ASIDE.at(15), "centre")
        for _, offer, row in self.scroller.rows(canvas, old, own, lambda _: 48):
            self._draw_offer(canvas, offer, cut_top(row, 44))

    def _draw_offer(self, canvas: Canvas, offer: Offer, box: Box) -> None:
        room = tile(canvas, f"draft:{offer.name}", box, partial(self.take_file, Path(offer.source)))
        title = offer.scenario.title if offer.scenario else "It has faults to mend"
        style = STRONG if offer.scenario else STRONG.in_(ALARM)
        canvas.text(title, cut_top(room, 17).midleft, style.at(15), room=room.width)
        canvas.text(printable(offer.name), room.midleft, ASIDE.at(13), room=room.width)


def open_workshop(stack: ScreenStack) -> None:
    stack.go_home()
    stack.push(WorkshopStart(stack))
