import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from landonfire.saves.player_record import add_to_record, read_record, record_folder
from landonfire.saves.settings import Preferences

HERE = Path(__file__).parent
FIRST = (HERE / "format-1-record.jsonl").read_bytes()


@pytest.fixture
def game():
    record_folder().mkdir(parents=True)
    shutil.copy(HERE / "format-2-record.json", record_folder() / "1.json")
    [played] = read_record().games
    return played


def set_aside():
    return [path.read_bytes() for path in (record_folder() / "damaged").iterdir()]


def test_stored_files_of_format_2_open(game, user_folder):
    assert (game.source, game.level_id, game.marks) == ("the-rising", "easy", ("advice",))
    assert game.leaders
    shutil.copy(HERE / "format-2-settings.json", user_folder / "settings.json")
    assert (Preferences().settings.text_size, Preferences().trouble) == ("200%", "")


def test_the_first_version_is_read_beside_the_second_and_never_written(game, user_folder):
    (old := user_folder / "record.jsonl").write_bytes(FIRST)
    add_to_record(replace(game, seed=77))
    record = read_record()
    assert [each.seed for each in record.games] == [77, game.seed, 8]
    assert [each.seed for each in record.of("1796", "Land on Fire")] == [8]
    assert (old.read_bytes(), record.troubles) == (FIRST, [])


def test_a_damaged_first_version_is_set_aside_and_its_sound_games_are_kept(user_folder):
    user_folder.mkdir()
    (user_folder / "record.jsonl").write_bytes(spoiled := FIRST + b'\n{"cut \xff' + FIRST)
    first, second = read_record(), read_record()
    assert "line 3" in first.troubles[0]
    assert (len(first.games), second.games, second.troubles) == (2, first.games, [])
    assert set_aside() == [spoiled]


@pytest.mark.parametrize("spoiled", [b"", b'{"format":2,"da', b"\xff\xfe\0", b"[1]", b'{"seed":1}'])
def test_a_damaged_entry_is_set_aside_with_a_message_and_costs_no_other(game, spoiled):
    (record_folder() / "2.json").write_bytes(spoiled)
    record = read_record()
    assert (record.games, set_aside()) == ([game], [spoiled])
    assert "set aside" in record.troubles[0]
    assert read_record().troubles == []


def test_an_entry_of_a_later_version_is_left_where_it_is(game):
    (later := record_folder() / "2.json").write_text('{"format": 3}')
    assert "is newer" in read_record().troubles[0]
    assert later.read_text() == '{"format": 3}'


def test_a_write_that_fails_leaves_nothing_behind(game, monkeypatch):
    def refuse(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(OSError, match="No space"):
        add_to_record(game)
    assert [path.name for path in record_folder().iterdir()] == ["1.json"]


def test_writers_at_once_lose_nothing_and_a_reader_sees_no_half(game):
    def write_and_read(seed):
        add_to_record(replace(game, seed=-seed))
        return read_record().troubles

    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(write_and_read, range(1, 21)))
    assert len({each.seed for each in read_record().games}) == 21
