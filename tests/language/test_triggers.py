from pathlib import Path

import pytest

from landonfire import EndlessChain, Game, Outcome, load_scenario, reports, saves
from landonfire.scenario.effects import Effect
from landonfire.scenario.language import MOMENTS
from landonfire.text.scenario_rules import event_words, objective_words, trigger_words
from landonfire.text.tracks import marks_of
from tests.harness import state
from tests.positions import given

TITHES = load_scenario(Path(__file__).parent.parent / "scenarios" / "tithe-war.toml")
HEAT = 'do = { kind = "shift", track = "heat", by = 1 }'


def heat(game):
    return game.view().tracks["heat"]


def tithe_war(position):
    return given(f'phase = "muster"\nevents = ["harvest", "harvest"]\n{position}', 0, TITHES)


def test_a_trigger_needs_every_condition():
    starts = ['turn = 1\npillaged = ["tuam"]', "turn = 2", 'turn = 2\npillaged = ["tuam"]']
    assert [tithe_war(start).view().tracks for start in starts] == [
        {"unrest": n} for n in (1, 1, 2)
    ]


@pytest.mark.parametrize(("course", "unrest", "cards"), [("escort", 3, 1), ("refuse", 0, 0)])
def test_a_dilemma_is_asked_once_and_does_what_it_says(course, unrest, cards):
    game = tithe_war("turn = 3")
    assert game.view().question.kind == "choice"
    assert list(map(str, game.legal_orders())) == ["choose escort", "choose refuse"]
    assert game.why_not("end").rule == "11.4"
    assert [option[1:] for option in game.dialog().options] == [
        ("Send the soldiers", "Unrest +2. Each general draws 1 card."),
        ("Refuse", "Unrest −1."),
    ]
    game.apply(f" Choose  {course.upper()}")
    view = game.view()
    assert (view.tracks["unrest"], view.question.kind) == (unrest, "orders")
    assert {len(army.hand) for army in view.generals.values()} == {cards}
    assert not [r for r in game.apply("end") if isinstance(r, reports.EventCalled)]


def test_objectives_end_the_game_at_once():
    game = tithe_war("turn = 3\ntracks.unrest = 4")
    told = game.apply("choose escort")
    assert (game.outcome, game.view().objective) == (Outcome.DEFEAT, "boiling-over")
    assert not [report for report in told if isinstance(report, reports.CardsDrawn)]
    won = tithe_war("turn = 9")
    assert (won.outcome, won.view().objective) == ("victory", "hold-on")


def test_everything_is_worded_from_its_data():
    assert trigger_words(TITHES, "smoulder") == (
        "As each turn begins, if it is turn 2 or later and at least 1 town is Pillaged: Unrest +1."
    )
    assert trigger_words(TITHES, "the-proctors") == (
        "As each turn begins, if it is turn 3 or later, once only: "
        "You must choose: “Send the soldiers” or “Refuse”."
    )
    assert objective_words(TITHES, "boiling-over") == "You lose as soon as Unrest is 6 or more."
    assert [mark[:2] for mark in marks_of(TITHES, "unrest")] == [(6, "The country boils over")]


def test_triggers_fire_in_the_files_order_and_each_sees_the_last(quiet):
    second = '{ when = "turn-ends", if = { count = "track", track = "heat", at_least = 3 }, '
    adds = f'triggers.b = {{ when = "turn-ends", {HEAT} }}\ntriggers.a = {second}{HEAT} }}'
    game = quiet("", adds)
    assert [r.cause for r in game.apply("end") if r.rule == "11.5"] == ["trigger:b", "trigger:a"]
    assert heat(game) == 4


LAKE = 'generals.lake = { at = "kells", ap = 9, hand = ["informer", "forced-march"] }\n'
CORNERED = LAKE + 'leaders.plain.at = "cavan"\nbands.cavan.defenders = 1'
BATTLE = LAKE + 'french.tate = { at = "kells", regiments = 1 }'
HAPPENINGS = {
    **dict.fromkeys([m for m in MOMENTS if m.startswith(("turn-", "after-"))], ("", ["end"])),
    "event": ("", ["end"]),
    "card-played": (LAKE, ["play lake forced-march"]),
    "ability-used": (LAKE, ["ability lake"]),
    "march": (LAKE, ["move lake cavan"]),
    "attack": (LAKE + "bands.kells.jacobins = 2", ["attack lake"]),
    "general-lost": (
        'generals.lake = { at = "kells", regiments = 1 }\nbands.kells.jacobins = 1',
        ["end"],
    ),
    "town-cleared": (LAKE + "bands.kells.whiteboys = 1", ["ability lake", "attack lake"]),
    "town-pillaged": ("bands.tuam.jacobins = 3", ["end"]),
    "town-pacified": (LAKE + 'pillaged = ["kells"]', ["pacify lake"]),
    "sailing": ('events = ["french-at-sea"]', ["end"]),
    "landing": ('french.tate.at = "sea"', ["end"]),
    "french-march": ('french.tate.at = "sligo"\ngenerals.lake.at = "carrick-on-shannon"', ["end"]),
    "battle-begins": (BATTLE, ["end"]),
    "battle-ends": (BATTLE, ["end", "fight"]),
    "french-destroyed": (BATTLE, ["end", "fight"]),
    "plot-foiled": (LAKE + 'plots.kells = "jacobins"', ["end"]),
    "plot-hatched": ('plots.kells = "jacobins"', ["end"]),
    "leader-rises": ('leaders.plain = { at = "cavan", risen = false }', ["end"]),
    "leader-marches": (
        'leaders.plain = { at = "tuam", next = "athlone" }\nbands.tuam.defenders = 3\n'
        'pillaged = ["tuam"]',
        ["end"],
    ),
    "leader-cornered": (CORNERED, ["play lake informer cavan"]),
    "leader-captured": (CORNERED, ["play lake informer cavan"]),
}


@pytest.mark.parametrize("moment", HAPPENINGS)
def test_each_moment_comes_once_when_it_should(quiet, moment):
    position, orders = HAPPENINGS[moment]
    adds = f'triggers.t = {{ when = "{moment}", {HEAT} }}\nexpeditions.tate.hit_on = 1'
    game = quiet(position, adds)
    for order in orders:
        assert heat(game) == 2
        game.apply(order)
    assert heat(game) == 3
    assert "{" not in trigger_words(game.scenario, "t")


def test_the_other_two_moments(quiet):
    of_designs = {moment for moment in MOMENTS if moment.startswith("design-")}
    assert MOMENTS.keys() - HAPPENINGS.keys() - of_designs == {"game-begins", "track-shifts"}
    adds = f'triggers.a = {{ when = "game-begins", {HEAT} }}\n'
    adds += f'triggers.b = {{ when = "track-shifts", {HEAT}, once = true }}'
    assert heat(Game(quiet("", adds).scenario, 0)) == 4


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ('general = "lake"', True),
        ('general = "moore"', False),
        ('town = ["sligo", "ulster"]', True),
        ('town = "leinster"', False),
        ('count = "bands", in = "here", at_least = 2, at_most = 2', True),
        ('count = "bands", faction = "jacobins", at_least = 2', False),
        ('count = "generals", in = "leinster", at_most = 3', True),
        ('count = "regiments", in = "here", at_least = 6', False),
        ('count = "plots", at_least = 1', True),
        ('count = "leaders", at_most = 0', True),
        ('count = "captured", at_least = 1', True),
        ('count = "french", in = "munster", at_least = 1', True),
        ('count = "fleets", at_least = 2', False),
        ('count = "destroyed", at_least = 1', True),
    ],
)
def test_conditions(quiet, condition, holds):
    position = """
        bands.cavan = { jacobins = 1, defenders = 1 }
        plots.tuam = "defenders"
        leaders = { plain.captured = true, eel = { at = "sligo", risen = false } }
        french = { tate.at = "cork", hardy.at = "sea", hoche.out = true }
    """
    game = quiet(
        LAKE + position, f'triggers.t = {{ when = "march", if = {{ {condition} }}, {HEAT} }}'
    )
    game.apply("move lake cavan")
    assert heat(game) == 2 + holds
    assert "None" not in trigger_words(game.scenario, "t")


def test_a_trait_hears_only_of_its_owner(quiet):
    adds = f'traits.t = {{ name = "T", when = "landing", {HEAT} }}\nexpeditions.hoche.traits = "t"'
    games = [quiet(f'french.{name}.at = "sea"', adds) for name in ("tate", "hoche")]
    for game in games:
        game.apply("end")
    assert list(map(heat, games)) == [2, 3]


BOARD = """
    generals.lake = { at = "kells", ap = 3, regiments = 2, hand = ["test"] }
    bands = { cavan.defenders = 3, tuam.jacobins = 2 }
    leaders.plain.at = "tuam"
    plots = { newry = "jacobins", cork = "jacobins" }
    pillaged = ["sligo", "kildare"]
    french = { hardy.at = "omagh", tate.at = "sea" }
"""


def count(view, town):
    return len(view.bands.get(town, ()))


EFFECTS = {
    'kind = "shift", track = "heat", by = 20': lambda v: v.tracks["heat"] == 9,
    'kind = "event", event = "naval-mutiny"': lambda v: v.in_play == ("naval-mutiny",),
    'kind = "rise", faction = "jacobins", bands = 2, here = true': lambda v: count(v, "kells") == 2,
    'kind = "disperse", reach = 1, bands = 2': lambda v: count(v, "cavan") == 1,
    'kind = "disperse-nearest", bands = 4': lambda v: count(v, "tuam") == 1 == len(v.bands),
    'kind = "betray", bands = 2': lambda v: v.captured == ("plain",),
    'kind = "foil", reach = 1': lambda v: list(v.plots) == ["cork"],
    'kind = "uncover", plots = 1': lambda v: list(v.plots) == ["cork"],
    'kind = "plot", faction = "jacobins", table.towns.ennis = 1': lambda v: "ennis" in v.plots,
    'kind = "leader", leader = "eel"': lambda v: "eel" in v.leaders,
    'kind = "pillage"': lambda v: "kells" in v.pillaged,
    'kind = "calm", markers = 1': lambda v: v.pillaged == ("kildare",),
    'kind = "fortify", towns = 3': lambda v: set(v.garrisons) == {"newry", "cork", "dublin"},
    'kind = "restore", regiments = 9': lambda v: v.generals["lake"].regiments == 5,
    'kind = "lose", regiments = 9': lambda v: v.generals["lake"].regiments == 1,
    'kind = "harass", regiments = 2': lambda v: v.french["hardy"].regiments == 7,
    'kind = "put-to-sea", expedition = "humbert"': lambda v: "humbert" in v.french,
    'kind = "deal", cards = 1': lambda v: all(len(a.hand) == 1 for a in v.generals.values()),
}


@pytest.mark.parametrize("effect", EFFECTS)
def test_any_effect_serves_on_a_card(quiet, effect):
    game = quiet(BOARD, f'assets.test = {{ name = "Test", copies = 1, effect = {{ {effect} }} }}')
    assert not EFFECTS[effect](game.view())
    game.apply(next(order for order in game.legal_orders() if order.card == "test"))
    assert EFFECTS[effect](game.view())
    assert game.scenario.assets["test"].effect.words(game.scenario).endswith(".")


def test_a_generals_effect_in_an_event_falls_on_each_of_them(quiet):
    game = quiet("", 'events.calm.effects = { kind = "attach", regiments = 2 }')
    game.apply("end")
    assert [army.attached for army in game.view().generals.values()] == [2] * 4
    assert event_words(game.scenario, game.scenario.events["calm"]).startswith("Each general gains")


def test_what_is_laid_up_serves_once(quiet):
    laid = '[{ kind = "next-muster", ap = -2 }, { kind = "next-march", links = -1 }, '
    laid += '{ kind = "next-landing", regiments = 3 }]'
    adds = f'triggers.t = {{ when = "after-orders", once = true, do = {laid} }}'
    game = quiet('french = { hardy.at = "letterkenny", tate.at = "sea" }', adds)

    def seen():
        game.apply("end")
        view = game.view()
        links = game.scenario.board.from_capital[view.french["hardy"].town]
        return view.generals["lake"].ap, links, view.french["tate"].regiments

    assert [seen(), seen()] == [(4, 4, 9), (6, 2, 9)]


def test_an_event_that_cannot_come_changes_places_with_one_that_can(quiet):
    adds = 'events.calm.if = { count = "turn", at_least = 2 }'
    game = quiet('events = ["calm", "harvest"]', adds)
    sizes = [len(pile) for pile in state(game).events.piles]
    game.apply("end")
    piles = state(game).events.piles
    assert game.view().events_drawn[0] not in ("calm", "french-at-sea")
    assert (piles[-1][-1], [len(pile) for pile in piles]) == ("calm", sizes[1:])


def test_a_question_that_a_trigger_has_settled_is_not_asked(quiet):
    adds = 'triggers.t = { when = "battle-begins", do = { kind = "event", event = "e" } }\n'
    adds += (
        'events.e = { name = "E", copies = 0, choices.x = { name = "X", if = { town = "cork" } } }'
    )
    game = quiet(BATTLE, adds)
    game.apply("end")
    assert game.view().question.kind == "prelude"


def test_a_chain_that_runs_away_is_stopped_and_nothing_is_lost(quiet, tmp_path):
    def flip(name, bound, by):
        condition = f'{{ count = "track", track = "heat", {bound} }}'
        shift = f'{{ kind = "shift", track = "heat", by = {by} }}'
        return f'triggers.{name} = {{ when = "track-shifts", if = {condition}, do = {shift} }}\n'

    adds = flip("down", "at_least = 3", -1) + flip("up", "at_most = 2", 1)
    game = quiet(LAKE, adds + f'triggers.start = {{ when = "after-event", {HEAT} }}')
    game.apply("move lake cavan")
    before = state(game)
    with pytest.raises(EndlessChain, match=r"triggers\.down and triggers\.up never stop"):
        game.apply("end")
    assert state(game) == before
    saves.save(game, tmp_path / "game.json")
    assert saves.load(tmp_path / "game.json").undo()


def test_the_guide_lists_every_effect_and_moment():
    guide = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    assert [word for word in (*Effect.kinds, *MOMENTS) if f"`{word}`" not in guide] == []
