import json
from pathlib import Path
from random import Random

import pytest

from landonfire import BadFile, Game, load_scenario, saves
from landonfire.saves import journal
from landonfire.saves.autosave import Autosave, previous_of
from landonfire.saves.files import dumps
from landonfire.saves.save_list import open_save
from tests.positions import first_seed, given, played

MARCHES = "move moore kildare", "move moore kilkenny", "move moore cashel"


def marched():
    game, autosave = given("generals.moore.ap = 5"), Autosave()
    autosave.write(game)
    for order in MARCHES:
        game.apply(order)
        autosave.write(game)
    return game, autosave


def town(game):
    return game.view().generals["moore"].town


@pytest.mark.parametrize("name", ["1796", "grand-campaign"])
def test_an_autosave_holds_what_a_whole_save_would_after_any_order_undo_or_redo(name):
    game, autosave, random = Game(load_scenario(name), 2), Autosave(), Random(2)
    autosave.write(game)
    while game.outcome is None and game.turn < 5:
        before = dumps(game)
        for _ in range(random.choice([1, 1, 3])):
            if not random.choice([game.undo, game.redo, bool])() and game.outcome is None:
                game.apply(random.choice(game.legal_orders()))
        autosave.write(game)
        for path, whole in ((autosave.path, dumps(game)), (previous_of(autosave.path), before)):
            read = journal.read_with_edits(path.read_text("utf-8"), "", "")
            assert json.dumps(read) == json.dumps(json.loads(whole))
    loaded = saves.load(autosave.path)
    assert (loaded.view(), loaded.history) == (game.view(), game.history)


def test_a_late_order_writes_no_more_than_an_early_one(scenario, monkeypatch):
    long = played(scenario, first_seed(scenario, "doctrine", won=True))
    game, autosave, sizes = Game(scenario, long.seed), Autosave(), []
    autosave.write(game)
    monkeypatch.delattr("landonfire.saves.autosave.write_whole")
    for entry in long.history[1:]:
        size = autosave.path.stat().st_size
        game.apply(entry.order)
        autosave.write(game)
        sizes.append(autosave.path.stat().st_size - size)
    assert len(sizes) > 200
    assert sum(sizes[-100:]) < 1.5 * sum(sizes[:100])


@pytest.mark.parametrize("debris", [b'\x1e[{"at":["sta', b"\x1e", b"\0" * 90, b"\x1e[{\0\0\0"])
def test_a_crash_in_the_midst_of_a_write_loses_no_order_and_play_goes_on(debris):
    _, autosave = marched()
    autosave.path.write_bytes(autosave.path.read_bytes() + debris)
    game, again = saves.load(autosave.path), Autosave(autosave.path)
    assert town(game) == "cashel"
    again.write(game)
    game.undo()
    again.write(game)
    assert town(saves.load(autosave.path)) == "kilkenny"


def test_damage_among_the_changes_is_named_and_the_previous_autosave_opens():
    _, autosave = marched()
    whole = autosave.path.read_bytes()
    autosave.path.write_bytes(whole.replace(b'\x1e[{"at"', b'\x1e[{"ax"', 1))
    with pytest.raises(BadFile, match=r"json: change 1: is damaged"):
        saves.load(autosave.path)
    autosave.path.write_bytes(whole[: whole.index(b"\x1e") + 9])
    opened = open_save(autosave.path)
    assert (town(opened.game), "is cut short" in opened.trouble) == ("kilkenny", True)


@pytest.mark.parametrize("which", [lambda path: path, previous_of])
def test_a_file_that_is_deleted_in_play_is_written_again(which):
    game, autosave = marched()
    which(autosave.path).unlink()
    game.undo()
    autosave.write(game)
    assert town(saves.load(which(autosave.path))) == "kilkenny"


def test_undoing_for_ever_never_makes_a_file_too_large_to_open(monkeypatch):
    game, autosave = given("generals.moore.ap = 5"), Autosave()
    monkeypatch.setattr("landonfire.saves.autosave.MOST_BYTES", most := len(dumps(game)) + 5000)
    game.apply(MARCHES[0])
    for _ in range(40):
        assert game.undo() or game.redo()
        autosave.write(game)
        assert autosave.path.stat().st_size <= most
    assert town(saves.load(autosave.path)) == "kildare"


@pytest.mark.parametrize(
    "new", [{"b": 2, "a": {"x": 1}}, {"a": {}, "c": [1]}, {"a": None, "b": 2}, {"a": {"x": True}}]
)
def test_the_journal_carries_any_change_to_any_state(new):
    old = {"a": {"x": 1}, "b": 2}
    text = json.dumps({"s": old}) + journal.entry(list(journal.differences(old, new, ("s",))))
    assert json.dumps(journal.read_with_edits(text, "", "")) == json.dumps({"s": new})


def test_a_stored_autosave_opens_after_its_last_line_which_is_an_undo():
    game = saves.load(Path(__file__).with_name("format-2-autosave.json"))
    assert (game.turn, len(game.history)) == (2, 33)
    assert game.view().generals["abercromby"].town == "galway"
