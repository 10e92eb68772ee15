"""Commands that open the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import __version__, saves
from ..game import Game, start_from
from ..lab.situations import load_situation
from ..saves.autosave import Autosave
from ..saves.scenario_list import install
from ..saves.user_folder import scenarios_folder, why_unwritten
from ..scenario import load_scenario
from ..scenario.files.archive import is_package
from ..scenario.files.documents import built_in
from ..scenario.phrasing import listed
from .options import DEFAULT_SCENARIO, Level, OpponentName, Rules, Settings, settings_of
from .output_checks import check_result_file
from .terminal import BadInput, note, say

if TYPE_CHECKING:
    from ..window.desktop import Opening
    from ..window.screens.screen import ScreenStack

Screenshot = Annotated[
    Path | None, typer.Option(metavar="PNG", help="Write the first frame, and exit.")
]


def play(
    scenario: Annotated[str | None, typer.Argument(help="A built-in name, or a path.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same luck.")] = None,
    difficulty: Level = None,
    opponent: OpponentName = None,
    rules: Rules = None,
    settings: Settings = None,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on from a save.")] = None,
    situation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from a situation's position.")
    ] = None,
    screenshot: Screenshot = None,
) -> None:
    """Open straight on a game, a save or a situation's position."""
    changes = settings_of(settings, opponent)
    if load:
        if scenario or situation or settings or difficulty or opponent or rules or seed is not None:
            raise BadInput("--load takes no scenario, seed or settings: a save has its own")
        game = saves.load(load)
    elif situation:
        if scenario or difficulty:
            raise BadInput("--situation takes no scenario or difficulty: it names its own scenario")
        loaded = load_situation(situation, changes, rules or (), to_check=False)
        game = start_from(loaded.scenario, loaded.written.given, seed or 0)
    else:
        source = scenario or DEFAULT_SCENARIO
        if is_package(Path(source)) and not screenshot:
            source = _installed(source)
        game = Game(load_scenario(source, changes, difficulty, rules or ()), seed)
    show_window(lambda stack: stack.begin(game, Autosave(load)), screenshot)


def _installed(package: str) -> str:
    """Install a package and return its new path, so that saves can always find its art."""
    try:
        place = install(Path(package))
    except OSError as error:
        note(f"{package} is not installed: {why_unwritten(scenarios_folder(), error)}")
        return package
    note(f"Installed as {place}. It is listed under New game.")
    return str(place)


def replay(
    save: Annotated[Path, typer.Argument(help="A saved game, a simulated one's too.")],
    screenshot: Screenshot = None,
) -> None:
    """Step through a saved game, and take over from any position."""
    game = saves.load(save)
    if not game.history:
        raise BadInput(f"{save}: was saved without its history, so there is nothing to replay")
    show_window(lambda stack: stack.watch(game), screenshot)


def edit(
    scenario: Annotated[
        str | None, typer.Argument(help="A file, or a built-in name to start a new one from.")
    ] = None,
    screenshot: Screenshot = None,
) -> None:
    """Open the workshop, to draw a scenario and see its balance as you go."""
    from ..window.screens.workshop.editor import Editor
    from ..window.screens.workshop.start_dialog import open_workshop, resume_or_create
    from ..workshop.creating import earlier_work, files
    from ..workshop.document.draft import Draft

    if scenario is None:
        show_window(open_workshop, screenshot)
        return
    path = Path(scenario)

    def make() -> Path:
        if scenario in built_in():
            title = f"My {load_scenario(scenario).title}"
            made = files.create(title, files.extension_text(title, scenario))
        else:
            made = files.editable_file(path)
        if made != path:
            note(f"Your scenario is {made}")
        return made

    def ask(stack: "ScreenStack") -> None:
        open_workshop(stack)
        resume_or_create(stack, earlier, make)

    if scenario in built_in():
        earlier = earlier_work.scenarios_extending(scenario)
    else:
        earlier = earlier_work.of_package(path) if is_package(path) else []
    if earlier:
        note(f"You have worked on this before, in {listed([*map(str, earlier)])}")
        show_window(ask, screenshot)
    else:
        draft = Draft(make())
        show_window(lambda stack: stack.show(Editor(stack, draft)), screenshot)


def root_command(
    context: typer.Context,
    screenshot: Screenshot = None,
    version: Annotated[bool, typer.Option("--version", help="Say which release this is.")] = False,
) -> None:
    """A solitaire wargame of Ireland in 1796-98. With no command, it opens the window."""
    if version:
        say(f"Land on Fire {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        show_window(lambda stack: stack.go_home(), screenshot)
    elif screenshot:
        raise BadInput(f"write --screenshot after `{context.invoked_subcommand}`")


def show_window(opening: "Opening", screenshot: Path | None) -> None:
    # Imported here, so that other commands and their workers do not pay for pygame.
    from ..window import desktop

    try:
        if screenshot:
            check_result_file(screenshot)
            desktop.screenshot(opening, screenshot)
        else:
            desktop.run(opening)
    except desktop.NoDisplay as error:
        raise BadInput(f"cannot open a window: {error}") from None
