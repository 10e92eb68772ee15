"""A day of battle (12). Every expected number is worked out from the rulebook."""

from collections import Counter

import pytest

from landonfire import Game, reports
from landonfire.rules.queries import raw_regiments, today
from landonfire.saves.files import dumps, loads
from landonfire.text.battle_day import ground_line
from tests.long_day import (
    always,
    battle_at,
    long_day,
    of_kind,
    options,
    scripted,
    showing,
    start,
)

TEN = ("warden", "wright")
THIRTEEN = (*TEN, "reeve")


def opened(stated, adds="", seed=0):
    game = start(stated, adds, seed)
    game.apply("fight")
    return game


def fight(game, tactic):
    """Return the dice, the number to hit and the losses of one round."""
    told = game.apply(f"choose {tactic}")
    [fire] = of_kind(told, reports.RoundFought)
    lost = [r for r in of_kind(told, reports.RegimentsLost) if r.cause == "consequences"]
    return len(fire.dice), fire.hit_on, sum(len(r.regiments) for r in lost)


def strengths(game, *generals):
    return [game.view().generals[name].strength for name in generals]


def raw(game, general):
    return len(raw_regiments(game.view(), general))


@pytest.mark.parametrize(
    ("town", "intent", "tactic", "expected"),
    [
        ("ford", "line", "shoot", (8, 5, 2)),
        ("ford", "line", "brace", (4, 5, 0)),
        ("ford", "line", "rush", (8, 4, 3)),
        ("ford", "line", "wheel", (11, 5, 2)),
        ("ford", "line", "snipe", (7, 3, 2)),
        ("ford", "line", "dig", (8, 5, 0)),  # Losses stop at none.
        ("ford", "column", "shoot", (9, 3, 3)),
        ("ford", "column", "brace", (4, 3, 1)),
        ("ford", "column", "rush", (8, 2, 6)),
        ("ford", "column", "snipe", (8, 2, 3)),  # A 1 never hits.
        ("moor", "line", "shoot", (4, 4, 2)),
        ("moor", "line", "rush", (4, 3, 3)),
        ("moor", "column", "wheel", (8, 2, 3)),
        ("abbey", "line", "shoot", (9, 5, 3)),
        ("abbey", "column", "brace", (6, 3, 2)),  # The ground's dice are not halved.
        ("fen", "line", "shoot", (7, 5, 2)),  # A bog has no ground, so the front is the usual one.
        ("fen", "line", "brace", (3, 5, 0)),
    ],
)
def test_ground_intent_and_tactic_set_the_numbers_of_a_round(town, intent, tactic, expected):
    game = opened(battle_at(town, *THIRTEEN), always(intent))
    assert today(game.view(), town).rounds()[tactic][:3] == expected
    assert fight(game, tactic) == expected


def test_a_commander_with_no_intents_fights_by_his_own_numbers():
    game = opened(battle_at("ford", *TEN, foe="second"))
    assert [fight(game, "shoot") for _ in range(3)] == [(8, 4, 1)] * 3


def test_a_garrison_helps_in_every_round():
    game = opened(battle_at("ford", *THIRTEEN) + 'garrisons = ["ford"]', always("line"))
    assert ground_line(game.view(), "ford") == (
        "Fields: a front of 8. With its garrison, roll 1 more die and lose 1 fewer."
    )
    assert [fight(game, "shoot") for _ in range(3)] == [(9, 5, 1)] * 3


def test_the_dice_of_a_card_lie_outside_the_front_and_are_not_halved():
    stated = battle_at("moor", *TEN) + 'generals.warden.waiting = ["guns"]'
    game = opened(stated, always("screen"))
    assert [fight(game, tactic)[0] for tactic in ("shoot", "brace")] == [6, 4]


@pytest.mark.parametrize(
    ("seasoned", "recruits", "tactic", "dice"),
    [
        (0, 6, "shoot", 3),
        (2, 3, "shoot", 3),
        (5, 6, "shoot", 6),  # Three raw regiments fit in the front.
        (8, 4, "shoot", 8),
        (8, 4, "wheel", 9),
        (3, 4, "brace", 2),
        (0, 1, "shoot", 1),  # There is always one die.
    ],
)
def test_raw_regiments_fill_the_front_last_and_roll_half(seasoned, recruits, tactic, dice):
    arms = f"generals.warden.arms = {{ infantry = {seasoned}, raw = {recruits} }}"
    game = opened(
        battle_at("ford", "warden") + arms, always("line") + "generals.warden.regiments = 12"
    )
    assert fight(game, tactic)[0] == dice


@pytest.mark.parametrize(("tactic", "dice"), [("shoot", 8), ("brace", 10), ("rush", 5)])
def test_a_tactic_changes_the_next_round_and_no_later_one(tactic, dice):
    game = opened(battle_at("ford", *THIRTEEN), always("screen"))
    fight(game, tactic)
    assert [fight(game, "shoot")[0] for _ in range(2)] == [dice, 8]


@pytest.mark.parametrize(
    ("tactic", "next_round", "heat"),
    [
        ("shoot", (8, 6, 4), 7),
        ("rush", (5, 6, 4), 7),
        ("brace", (10, 5, 2), 5),
        ("dig", (8, 5, 2), 5),
    ],
)
def test_an_intent_has_its_sequel_unless_a_tactic_of_one_manner_meets_it(tactic, next_round, heat):
    game = opened(battle_at("ford", *THIRTEEN) + showing("ford", "flank", "line"))
    fight(game, tactic)
    assert game.view().tracks["heat"] == heat
    assert fight(game, "shoot") == next_round


def test_a_six_always_hits():
    game = opened(battle_at("ford", *THIRTEEN) + showing("ford", "flank", "screen"))
    fight(game, "shoot")
    assert fight(game, "shoot") == (8, 6, 2)


def test_a_commander_who_is_destroyed_does_no_harm_but_your_tactic_has_its_sequel():
    game = scripted(battle_at("ford", "wright", french=2), [4, 4, 1], always("flank"))
    game.apply("fight")
    assert fight(game, "snipe") == (3, 4, 0)
    view = game.view()
    assert (view.destroyed, view.tracks["heat"], view.pieces_of("day")) == (("first",), 6, {})
    assert view.generals["wright"].town == "ford"


def test_each_general_present_brings_his_tactic_once_and_a_day_allows_two():
    common = ["shoot", "brace", "rush"]
    assert options(opened(battle_at("ford", "wright", "squire"))) == [*common, "snipe"]
    game = opened(battle_at("ford", *THIRTEEN), always("screen"))
    assert options(game) == [*common, "wheel", "snipe", "dig"]
    game.apply("choose snipe")
    assert options(game) == [*common, "wheel", "dig"]
    assert game.why_not("choose snipe").rule == "12.3"
    game.apply("choose dig")
    assert options(game) == common


def test_a_general_who_falls_takes_his_tactic_with_him():
    armies = "generals.warden.regiments = 1\ngenerals.wright.regiments = 2"
    game = opened(battle_at("ford", *TEN) + armies, always("line"))
    game.apply("choose shoot")
    assert options(game) == ["shoot", "brace", "rush", "snipe"]


def test_two_intents_are_shown_and_none_comes_twice():
    days = set()
    for seed in range(30):
        game = start(battle_at("ford", *THIRTEEN), seed=seed)
        first = game.view().pieces_of("day")["ford"].intents
        game.apply("fight")
        game.apply("choose brace")
        later = game.view().pieces_of("day")["ford"].intents
        assert (len(first), later[:2], len(set(later))) == (2, first, 3)
        days.add(later)
    assert {day[0] for day in days} == {day[2] for day in days} == set(long_day().intents)


def test_intents_come_again_once_all_have_come():
    adds = 'battle.rounds = 4\nexpeditions.first.intents = ["line", "screen"]'
    for seed in range(8):
        game = opened(battle_at("ford", *THIRTEEN), adds, seed)
        numbers = [fight(game, "shoot")[1] for _ in range(4)]
        assert sorted(numbers[:2]) == sorted(numbers[2:]) == [5, 6]


def test_the_question_tells_his_intents_and_what_each_tactic_comes_to():
    dialog = opened(battle_at("ford", *TEN) + showing("ford", "flank", "line")).dialog()
    details = {each.label: each.detail for each in dialog.options}
    assert (dialog.title, dialog.text) == ("Round 1 at Ford", "First: Flank, and then Line.")
    assert details["Rush"] == (
        "8 dice, hitting on 5+. If he survives, you lose 2. "
        "Next round, roll 3 fewer dice, take 1 from each die and lose 2 more."
    )


def test_night_falls_after_three_rounds_and_his_losses_are_kept():
    dice = map(int, "651111" + "611111" + "661111")
    game = scripted(battle_at("quay", "warden", french=9), dice, always("screen"))
    game.apply("fight")
    told = [report for _ in range(3) for report in game.apply("choose shoot")]
    assert [r.cause for r in of_kind(told, reports.Disengaged)] == ["night"]
    assert list(map(str, game.legal_orders())) == ["retreat warden lea"]
    game.apply("retreat warden lea")
    # He follows, and a new day begins with what is left of him.
    view = game.view()
    assert (view.question.kind, view.french["first"].regiments) == ("prelude", 5)
    assert view.pieces_of("day")["lea"].tactics == ()


def test_you_may_withdraw_after_a_round_but_not_before():
    game = opened(battle_at("ford", "warden"), always("line"))
    assert game.why_not("disengage").rule == "12.1"
    game.apply("choose shoot")
    game.apply("disengage")
    assert {order.town for order in game.legal_orders()} == {"mill", "heath"}
    assert strengths(game, "warden") == [4]


def test_with_no_road_to_retreat_by_you_stay_at_nightfall():
    stated = battle_at("quay", "warden") + 'french.second.at = "lea"'
    game = opened(stated, always("screen"))
    game.apply("choose brace")
    assert game.why_not("disengage").rule == "6.6"
    game.apply("choose brace")
    told = game.apply("choose brace")
    assert of_kind(told, reports.BattleEnded)
    assert game.view().generals["warden"].town == "quay"


def test_bands_take_their_toll_once_as_the_day_opens():
    game = opened(battle_at("ford", "warden") + "bands.ford.crofters = 2", always("screen"))
    assert [fight(game, "shoot") for _ in range(2)] == [(4, 6, 0)] * 2


def test_two_armies_fight_as_one_and_the_first_to_land_takes_the_hits_first():
    stated = battle_at("ford", "warden", french=2) + 'french.second.at = "ford"'
    game = scripted(stated, [5, 5, 5, 4, 4, 4, 4, 4, 4, 4], always("line"))
    game.apply("fight")
    assert fight(game, "shoot") == (6, 5, 2)
    assert (game.view().destroyed, game.view().french["second"].regiments) == (("first",), 29)
    assert fight(game, "shoot") == (4, 5, 2)


@pytest.mark.parametrize(("rounds", "reaches"), [(1, "ford"), (2, "ford"), (3, "lea")])
def test_an_army_marches_on_unless_it_is_held_until_night(rounds, reaches):
    stated = 'phase = "invasion"\nfrench.first.at = "quay"\ngenerals.warden.at = "lea"'
    game = opened(stated, always("screen"))
    for _ in range(rounds):
        game.apply("choose brace")
    if rounds < 3:
        game.apply("disengage")
    game.apply("retreat warden quay")
    assert (game.turn, game.view().french["first"].town) == (2, reaches)


def test_a_day_that_halts_the_longest_march_can_be_saved():
    stated = 'phase = "invasion"\nfrench.first.at = "quay"\ngenerals.warden.at = "lea"\n'
    game = opened(stated + "pieces.pending.links.amount = 20", "expeditions.first.speed = 20")
    assert loads(dumps(game), "a save").view().pieces["day"]["lea"].links == 20 + 20 - 1


def test_an_army_that_is_destroyed_marches_no_further():
    stated = """
        phase = "invasion"
        french.first = { at = "quay", regiments = 1 }
        generals.warden.at = "lea"
    """
    game = scripted(stated, [6] * 6, always("line"))
    game.apply("fight")
    told = game.apply("choose shoot")
    assert (game.turn, game.view().french, of_kind(told, reports.FrenchMarched)) == (2, {}, [])


@pytest.mark.parametrize(
    ("losses", "left"),
    [(1, [5, 4, 3]), (2, [4, 4, 3]), (3, [3, 4, 3]), (4, [3, 3, 3]), (6, [2, 2, 3])],
)
def test_each_loss_falls_on_the_largest_army_or_the_first_of_equals(losses, left):
    adds = always("line") + f"intents.line.consequences = {losses}"
    game = opened(battle_at("ford", *THIRTEEN), adds)
    game.apply("choose shoot")
    assert (strengths(game, *THIRTEEN), game.view().question.kind) == (left, "tactic")


def test_attrition_too_falls_by_rule():
    game = start('generals.warden.at = "ford"\ngenerals.wright.at = "ford"\nbands.ford.guilds = 3')
    game.apply("end")
    assert (game.turn, strengths(game, *TEN)) == (2, [3, 4])


def test_losses_take_the_seasoned_first_and_those_who_come_through_are_seasoned():
    arms = "generals.warden.arms = { infantry = 3, raw = 3 }"
    game = opened(battle_at("lea", "warden") + arms, always("line"))
    game.apply("choose shoot")
    assert Counter(r.kind for r in game.view().regiments["warden"]) == {"infantry": 1, "raw": 3}
    game.apply("disengage")
    game.apply("retreat warden quay")
    assert (strengths(game, "warden"), raw(game, "warden")) == ([4], 0)
    assert raw(game, "squire") == 2, "he was not there"


def test_a_general_may_start_with_raw_regiments():
    game = Game(long_day(), 0)
    assert [raw(game, name) for name in ("warden", "squire")] == [0, 2]


@pytest.mark.parametrize(("adds", "recruits"), [("", 1), ("battle.raw_recruits = false", 0)])
def test_a_recruit_is_raw_if_the_scenario_says_so(adds, recruits):
    game = start("generals.warden = { regiments = 5, ap = 4 }", adds)
    game.apply("recruit warden")
    assert (strengths(game, "warden"), raw(game, "warden")) == ([6], recruits)


def test_an_attached_regiment_replaces_nobody_and_is_not_raw():
    game = start('generals.warden.hand = ["levy"]')
    game.apply("play warden levy")
    assert (strengths(game, "warden"), raw(game, "warden")) == ([8], 0)


IN_CAMP = 'generals.warden.at = "ford"\ngenerals.warden.arms = { infantry = 3, raw = 3 }\n'


def test_a_general_may_entrench_and_drill():
    game = start(IN_CAMP + "generals.warden.ap = 9")
    game.apply("entrench warden")
    assert (game.view().garrisons, game.view().generals["warden"].ap) == (("ford",), 6)
    game.apply("drill warden")
    assert (raw(game, "warden"), game.view().generals["warden"].ap) == (1, 4)
    game.apply("drill warden")
    assert (raw(game, "warden"), strengths(game, "warden")) == (0, [6])
    assert game.why_not("drill warden").reason == "Warden has no raw regiment"
    assert game.why_not("entrench warden").reason == "Ford already has a garrison"


@pytest.mark.parametrize("verb", ["entrench", "drill"])
@pytest.mark.parametrize(
    ("stated", "why"),
    [
        ("generals.warden.ap = 1", "Warden has 1 AP"),
        ("generals.warden.ap = 9\nbands.ford.guilds = 1", "the enemy is in Ford"),
        ('generals.warden.ap = 9\nfrench.first.at = "ford"', "the enemy is in Ford"),
    ],
)
def test_work_in_camp_needs_the_ap_and_a_town_with_no_enemy(verb, stated, why):
    assert why in start(IN_CAMP + stated).why_not(f"{verb} warden").reason
