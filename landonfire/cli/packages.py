"""Commands that make and install packages."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..scenario import package
from ..scenario.files.archive import SUFFIX, contents, plain_stem
from ..scenario.loading import files_of
from ..scenario.phrasing import counted
from .output_checks import check_writable
from .play import Screenshot, show_window
from .terminal import BadInput, say

if TYPE_CHECKING:
    from ..window.screens.screen import ScreenStack


def pack(
    scenario: Annotated[str, typer.Argument(help="A built-in name, or a path.")],
    out: Annotated[
        Path | None, typer.Option(metavar="F.lof", help="By default, the scenario's name.")
    ] = None,
) -> None:
    """Make one file of a scenario, with all that it extends and all its art."""
    from ..workshop.creating.files import fix_ids

    out = out or Path(plain_stem(Path(scenario)) + SUFFIX)
    check_writable(out)
    if out.resolve() in files_of(scenario):
        raise BadInput(f"{out}: the scenario is made from this file; choose another name")
    package.pack(scenario, out)
    fix_ids(Path(scenario))
    size = f"{counted(len(contents(out).sizes), 'file')}, {out.stat().st_size / 1000:,.0f} kB"
    say(f"Wrote {out}: {size}. To play it, drop it on the window, or run: landonfire play {out}")


def install(
    path: Annotated[Path, typer.Argument(metavar="F.lof", help="A package.")],
    screenshot: Screenshot = None,
) -> None:
    """Add a package to your scenarios, and open the window on it."""

    def offer(stack: "ScreenStack") -> None:
        from ..window.screens.setup.install_package import open_package

        stack.go_home()
        open_package(stack, path)

    show_window(offer, screenshot)
