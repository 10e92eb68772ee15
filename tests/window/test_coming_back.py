"""The ladder, the record and its marks, codes, the catalogue, and the last page."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pygame
import pytest

from landonfire import Game, Outcome, load_scenario
from landonfire.players import BOTS
from landonfire.players.giving_orders import play_until
from landonfire.saves.autosave import Autosave
from landonfire.saves.catalogue import catalogue
from landonfire.saves.game_codes import todays_terms
from landonfire.saves.player_record import add_to_record, read_record, record_folder
from landonfire.saves.scenario_list import available_scenarios
from landonfire.scenario.levels import ladder
from landonfire.scenario.optional import OPTIONAL_RULES, why_not_together
from landonfire.text.chronicle import Chronicle
from landonfire.text.grade import grade
from landonfire.window.session.autosave import result_of
from landonfire.window.session.feats import FEATS, feats_of
from landonfire.window.session.puzzles import puzzles
from landonfire.window.ui import sprites
from landonfire.window.ui.theme import HEADING
from landonfire.world import reports as r
from landonfire.world.chance import stable_hash
from tests.positions import given
from tests.window.driver import Driver, Typist
from tests.window.screens import SCREENS, fought_out, late, risen, won
from tests.window.workshop import do_the_job

ROOT = Path(__file__).parents[2]
WON = "french = { tate.out = true, hoche.out = true, hardy.out = true }\n"


def test_new_game_opens_on_the_flagship_and_keeps_the_rungs_for_the_ladder():
    window = Driver()
    window.click("new-game")
    keys = [spot.key for spot in window.app.hotspots]
    assert (keys[0], "level:hard" in keys, "level:rung-1" in keys) == (
        "scenario:ninety-eight",
        True,
        False,
    )
    window.click("begin")
    assert window.game.scenario.title == "Ninety-Eight"


def test_the_catalogue_lists_every_scenario_and_every_rule():
    assert [offer.name for offer in available_scenarios()] == list(catalogue().scenarios)
    listed = [name for group in catalogue().groups.values() for name in group]
    assert sorted(listed) == sorted(OPTIONAL_RULES)
    assert not any(map(why_not_together, catalogue().presets.values()))


def test_a_new_game_leads_with_the_flagship_and_says_how_the_others_differ():
    window = Driver()
    window.click("new-game")
    first, *others = (window.spot(f"scenario:{name}").box for name in catalogue().scenarios)
    assert all(box.top > first.bottom and box.width < first.width / 2 for box in others)
    words = window.words()
    assert all(each.differs in words for each in catalogue().scenarios.values())


def test_the_title_has_seven_choices_and_continues_only_an_unfinished_game():
    window = Driver()
    assert len(window.app.hotspots) == 7
    Autosave().write(won())
    assert not Driver().spot("continue")
    Autosave().write(late())
    Autosave().write(won())
    window = Driver()
    window.click("continue")
    assert window.game.view() == late().view()


def test_a_preset_brings_its_rules_into_the_game():
    window = Driver()
    for key in (
        "new-game",
        "scenario:1796",
        "optional",
        "preset:Roads and ferries",
        "back",
        "begin",
    ):
        window.click(key)
    assert window.game.scenario.rules == ("road-network", "ferries", "zones-of-control")


@pytest.mark.parametrize(
    ("finished", "way"),
    [(fought_out, ["ladder"]), (risen, ["new-game", "scenario:the-rising", "ladder"])],
)
def test_only_a_win_on_the_rung_below_opens_a_rung(finished, way):
    result = result_of(finished(), [])
    first, second, *_ = ladder(finished().scenario)

    def second_is_open_after(level, outcome):
        add_to_record(replace(result, level_id=level, outcome=outcome))
        window = Driver()
        for key in way:
            window.go_to(key)
        return window.spot(f"rung:{second}").action is not None

    assert not second_is_open_after(first, Outcome.ANARCHY)
    assert not second_is_open_after(second, Outcome.VICTORY)
    assert second_is_open_after(first, Outcome.VICTORY)


def test_a_rung_begins_with_its_new_rule():
    window = Typist()
    for key in ("ladder", "begin"):
        window.go_to(key)
    scenario = window.game.scenario
    rung = scenario.difficulties[ladder(scenario)[0]]
    assert scenario.difficulty == rung.name
    assert rung.description in window.words()


def test_todays_code_is_copied_pasted_and_begins_todays_game():
    window = Driver()
    for key in ("today", "share", "back", "begin"):
        window.go_to(key)
    friend = Driver()
    friend.go_to("code")
    friend.type("hello")
    friend.press(pygame.K_RETURN)
    assert "A code has 12, 16 or 20" in friend.words()
    friend.type(" ")
    friend.press(pygame.K_v, pygame.KMOD_CTRL)
    friend.press(pygame.K_RETURN)
    assert friend.game.view() == window.game.view()


@pytest.mark.parametrize(("altered", "told"), [(False, "has been copied"), (True, "has no code")])
def test_the_menu_gives_a_games_code(scenario, altered, told):
    window = Driver(given("") if altered else Game(scenario, 1))
    for key in ("menu", "share"):
        window.click(key)
    assert told in window.words()


def lose(window):
    """By doing nothing."""
    controller = window.controller
    while not controller.game.outcome:
        controller.playback.skip()
        controller.give(controller.legal[-1])
    window.settle()
    return read_record().games[0]


def test_advice_is_marked_across_a_restart_and_so_is_a_replayed_seed():
    scenario = load_scenario("bantry-bay")
    assert lose(Driver(Game(scenario, 1), speed="instant")).marks == ()
    assert lose(Driver(Game(scenario, 1), speed="instant")).marks == ("replayed",)
    window = Driver(Game(scenario, 2))
    window.click("advise")
    while window.top.advisor.thinking:
        window.send()
    window = Driver(speed="instant")
    window.click("continue")
    assert lose(window).marks == ("advice",)
    assert "with advice" in window.words()


def test_auto_and_an_altered_game_are_marked():
    window = Driver(given('french.tate.at = "kildare"'), speed="instant")
    window.click("play-turn")
    window.top.advisor.dismiss()
    assert {"auto", "altered"} <= set(lose(window).marks)


def test_the_title_tells_of_a_damaged_record():
    record_folder().mkdir(parents=True)
    (record_folder() / "1.json").write_text("{")
    window = Driver()
    window.send()
    assert "has been set aside" in window.words()


def test_the_last_page_names_each_fate_and_plays_again_from_any_turn():
    game = risen()
    window, story = Driver(game), Chronicle(game)
    page = " ".join(text for _, text in story.chapters())
    assert {fate.leader for fate in story.fates if fate.taken} == set(game.view().captured)
    assert all(game.scenario.leaders[fate.leader].name in page for fate in story.fates)
    for chose in story.all(r.Chose):
        assert game.scenario.events[chose.about].choices[chose.option].name in page
    window.click("turn:3")
    assert "seed replayed" in window.spot("again").tip().refusal
    window.click("again")
    assert (window.screen, window.game.turn) == ("Play", 3)
    assert window.game.history == game.history[: len(window.game.history)]


@pytest.mark.parametrize(("course", "told"), [("hang", "“Hang him”"), ("spare", "“Spare him”")])
def test_a_prisoners_sentence_is_told_by_its_name(course, told):
    puzzle = puzzles()["the-last-band"]
    game = puzzle.game()
    for order in (*puzzle.solution[:-2], f"choose {course}"):
        game.apply(order)
    chapters = dict(Chronicle(game).chapters())
    assert chapters["The leaders"] == f"You took Father Murphy at Wexford; you wrote {told}."


@pytest.mark.parametrize(("honours", "stars"), [(2, 3), (0, 3), (-1, 2), (-4, 2)])
def test_the_verdict_names_the_grade_and_its_honours_move_it(honours, stars):
    scenario = load_scenario(
        "1796", {"format": 2, "verdicts.it": {"name": "So", "honours": honours}}
    )
    assert grade(given(f"{WON}bands.cork.jacobins = 22", scenario=scenario).view()) == (stars, "So")


@pytest.mark.parametrize(
    ("level", "stars"),
    [("easy", 2), (None, 3), ("normal", 3), ("hard", 4), ("brutal", 4)]
    + [(f"rung-{rung}", stars) for rung, stars in ((3, 2), (4, 3), (7, 3), (8, 4))],
)
def test_a_clean_victory_earns_more_stars_at_a_harder_level(level, stars):
    view = given(WON, scenario=load_scenario("the-rising", difficulty=level)).view()
    assert grade(view)[0] == stars


def test_todays_game_has_the_planners_result_as_its_par(monkeypatch):
    monkeypatch.setattr("landonfire.window.session.par._BOT", "doctrine")  # It is far quicker.
    terms = todays_terms(date(2026, 5, 23))
    game = Game(terms.load(), terms.seed)
    play_until(BOTS["doctrine"](stable_hash(f"bot/{terms.seed}")), game, 99)  # as `simulate` does
    how, burning = "won" if game.outcome == "victory" else "lost", len(game.view().pillaged)
    par = f"{how} in turn {game.turn}, with {burning} towns Pillaged"
    window = Driver()
    window.go_to("today")
    do_the_job(window)
    assert par in window.words()
    monkeypatch.setattr("landonfire.window.session.debriefing.debriefs", lambda *_: [None])
    window = Driver(game)
    do_the_job(window)
    assert f"{par}. You matched it." in window.words()
    assert "Par:" not in Driver(won()).words()


def test_feats_are_for_victories_and_follow_the_play():
    scenario = load_scenario("positions/rules")

    def feats(position, *reports):
        story = Chronicle(given(position, scenario=scenario))
        story.dated[:0] = [(1, report) for report in reports]
        return set(feats_of(story))

    idle = {"clean-hands", "empty-hands", "in-reserve"}
    assert (len(FEATS), feats(""), feats(WON)) == (12, set(), idle)
    assert feats(WON + "turn = 6\ntracks.grievance = 8") - idle == {"iron-rod", "unburnt"}
    assert feats(WON, r.CardPlayed("", "", "lake", "firing-squad", False)) == {"in-reserve"}
    assert feats(WON, *[r.Disengaged("", "", "kells")] * 4) - idle == {"fabius"}
    assert feats(WON, *[r.FrenchDestroyed("", "", "tate", "kells")] * 3) - idle == {"gate"}
    landings = [r.Landed("", "", name, "cork") for name in ("tate", "hoche")]
    assert feats(WON, *landings) - idle == {"beach"}
    assert feats(WON, *landings, r.FrenchMarched("", "", "tate", "cork", "fermoy")) == idle


@pytest.mark.parametrize("letters", ["ŁŻś", "ΩΔλ", "ЖЯї"])
def test_a_heading_draws_polish_greek_and_cyrillic(letters):
    pygame.font.init()
    drawn = [sprites.lettering(each, HEADING.face, 30, "#000000") for each in (*letters, "\ufdd0")]
    assert len({pygame.image.tobytes(image, "RGBA") for image in drawn}) == 4


@pytest.mark.parametrize("screen", ["title", "new game", "settings", "ladder"])
def test_at_twice_the_size_these_are_laid_out_afresh_and_the_keyboard_leaves_them(screen):
    window = Typist(text_size="200%")
    SCREENS[screen](window)
    assert (window.app.sheet, window.scale) == (window.app.surface, 2)
    window.click("quit" if screen == "title" else "back")
    assert [type(each).__name__ for each in window.stack.screens] == ["Title"] * (screen != "title")


def test_the_lens_shows_whatever_is_pointed_at():
    window = Driver(text_size="200%")
    window.go_to("tutorial")
    for key in ("general:abercromby", "next"):
        window.hover(key)
        under = window.app.surface.get_at(window.position(key))
        x, y = (2 * each for each in window.spot(key).box.center)
        # The pointer stands on a whole pixel, so it may be one out.
        near = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        assert under in map(window.app.sheet.get_at, near)
