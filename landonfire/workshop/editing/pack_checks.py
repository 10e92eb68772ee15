"""What Pack refuses, though the scenario itself plays: faults in its levels, and in its art."""

from collections.abc import Iterator
from pathlib import Path

from ...atlas.projection import coast_fault
from ...scenario import BadFile, Fault, Scenario
from ...scenario.files import archive
from ...scenario.files.art_references import art_in
from ...scenario.files.documents import Document, Layers, file_version
from ...scenario.files.pictures import picture_faults
from ...scenario.levels import level_settings, rungs_to
from ...scenario.loading import validated
from ..document.draft import Draft
from ..document.labels import describe_fault


def level_faults(document: Document, scenario: Scenario) -> Iterator[Fault]:
    """Yield a fault for each level that does not load. A rung is not blamed for those below it."""
    broken: set[str] = set()
    for level in sorted(scenario.difficulties, key=lambda name: len(rungs_to(scenario, name))):
        rungs = rungs_to(scenario, level)
        # A level that sets nothing is the scenario itself, which has loaded.
        if not broken.isdisjoint(rungs) or not any(scenario.difficulties[r].set for r in rungs):
            continue
        layers = Layers(document, level)
        try:
            for changes in level_settings(scenario, level, level):
                layers.set_all(changes, level)
            validated(layers)
        except BadFile as error:
            broken.add(level)
            cause = describe_fault(layers.document, error.faults[0]._replace(file=""))
            yield Fault("", f"difficulties.{level}", f"at this level, {cause}")


def _art_faults(scenario: Scenario) -> Iterator[Fault]:
    yield from picture_faults(scenario, "")
    if cause := coast_fault(scenario.board):
        yield Fault("", "board.coast", cause)
    files = {Path(art.path) for art in art_in(scenario.document()) if file_version(Path(art.path))}
    if sum(path.stat().st_size for path in files if path.is_file()) > archive.MOST_BYTES:
        limit = f"{archive.MOST_BYTES // 10**6} MB"
        yield Fault("", "", f"Its pictures come to more than a package holds, which is {limit}.")


class PackChecks:
    """Each is made again only when what it reads has changed."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._levels: tuple[object, list[Fault]] = None, []
        self._art: tuple[object, list[Fault]] = None, []

    def faults(self) -> tuple[Fault, ...]:
        draft = self._draft
        if not draft.scenario:
            return ()
        if self._levels[0] is not draft.written:
            self._levels = draft.written, [*level_faults(draft.written, draft.scenario)]
        files = [(art.key, art.path, file_version(Path(art.path))) for art in art_in(draft.written)]
        if self._art[0] != files:
            self._art = files, [*_art_faults(draft.scenario)]
        return *self._levels[1], *self._art[1]
