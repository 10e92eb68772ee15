"""Saving the game in play, and adding it to the record when it ends."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from ...game import Game
from ...saves.autosave import Autosave
from ...saves.game_codes import code_of, terms_of
from ...saves.player_record import FinishedGame, LeaderMet, add_to_record, record_folder
from ...saves.seed_marks import ALTERED, AUTO, SeedMarks
from ...saves.user_folder import why_unwritten
from ...text import grade
from ...text.chronicle import Chronicle
from .feats import feats_of


def result_of(game: Game, marks: Iterable[str], save: str = "") -> FinishedGame:
    """Return a finished game's record. An altered or auto-played game earns no feat."""
    assert game.outcome
    scenario, chronicle, terms = game.scenario, Chronicle(game), terms_of(game)
    stars, name = grade.grade(game.view())
    marks = sorted({*marks} if terms else {*marks, ALTERED})
    return FinishedGame(
        date=date.today().isoformat(),
        scenario=scenario.title,
        level=scenario.difficulty,
        players=tuple(dict.fromkeys(g.player for g in scenario.generals.values() if g.player)),
        seed=game.seed,
        outcome=game.outcome,
        grade=name,
        turns=game.turn,
        save=save,
        stars=stars,
        source=terms.offer.name if terms else "",
        level_id=terms.level or "" if terms else "",
        code=code_of(terms) if terms else "",
        marks=tuple(marks),
        leaders=tuple(LeaderMet(leader=f.leader, captured=bool(f.taken)) for f in chronicle.fates),
        feats=feats_of(chronicle) if terms and AUTO not in marks else (),
    )


def record(game: Game, save: Path) -> None:
    """Add a finished game to the record. Raises OSError."""
    add_to_record(result_of(game, SeedMarks(game).marks, save.name))


def save_and_record(game: Game, autosave: Autosave) -> tuple[str, str]:
    """Save the game and record any ending. Return why each of those failed, or "" if it did not."""
    unsaved = unrecorded = ""
    try:
        autosave.write(game)
    except OSError as error:
        unsaved = why_unwritten(autosave.path.parent, error)
    try:
        if game.outcome:
            record(game, autosave.path)
    except OSError as error:
        unrecorded = why_unwritten(record_folder(), error)
    return unsaved, unrecorded
