from collections import Counter
from functools import reduce
from itertools import pairwise
from random import Random

import pytest

from landonfire import load_scenario
from landonfire.lab.critic import Finding, findings_of, review
from landonfire.lab.critic.balance import muster_luck
from landonfire.lab.critic.cheap_strategies import CheapStrategy
from landonfire.lab.critic.judging import with_cheap_strategies
from landonfire.lab.runs import GameResult, RunSpec
from landonfire.lab.tallies import Tally

# What parish-flawed.toml plants: the kind, the key, and the name that the headline must use.
PLANTED = [
    ("slip", "tracks.mood", "Mood"),
    ("foregone-battles", "expeditions.fleet", "Raiders"),
    ("dice-decide", "muster.dice", "musters"),
    ("dud-card", "assets.blank", "Blank Shot"),
    ("one-answer", "events.tithe", "The tithe"),
    ("dud-ability", "generals.warden.ability", "Parley"),
    ("idle-trigger", "triggers.bells", "Bells"),
    ("quiet-town", "board.towns.skerry", "Skerry"),
    ("never-comes", "leaders.late", "Captain Late"),
    ("idle-ending", "objectives.winter", "Winter"),
]
NO_RISINGS = {"setup.risings": 0, "plots": {"count": 0, "unseen": 0}}
NO_RAIDERS = {"event_deck.piles": 0}


def places(findings):
    return {(each.kind, key): each for each in findings for key in (each.key, *each.also)}


def kinds(findings):
    return [each.kind for each in findings]


def counted(scenario, stats, won=200, lost=200):
    """A tally that was never played. Its defeats are spread over every ending."""
    endings = Counter({("victory", 9): won})
    for ending in ("anarchy", "overrun", "capital-taken", "capital-risen"):
        endings[ending, 9] = lost // 4
    return Tally("", RunSpec.of(scenario, "doctrine", 30), endings=endings, stats=Counter(stats))


def test_each_planted_flaw_is_found_and_none_in_the_sound_twin(parish, played):
    flawed = parish(file="parish-flawed.toml")
    findings = findings_of(played(flawed, 220))
    found = places(findings)
    for kind, key, name in PLANTED:
        assert name in found[kind, key].headline
    for _, key in found:
        assert reduce(dict.get, key.split("."), flawed.document()) is not None
    assert [each.weight for each in findings] == sorted(each.weight for each in findings)[::-1]
    # The twin's own faults are two defeats that its bot is too careful to meet.
    assert set(places(findings_of(played(parish(), 220)))) <= {
        ("idle-ending", "endings.markers"),
        ("idle-ending", "factions.crofters.bands"),
    }


@pytest.mark.parametrize(
    ("settings", "kind", "key", "words"),
    [
        ({"objectives.hold.if": {"at_least": 2}}, "over-at-once", "objectives.hold", "Hold out"),
        (
            {"expeditions.fleet.regiments": 40, "objectives.hold.if": {"at_least": 9}},
            "unwinnable",
            "expeditions",
            "the Raiders taking Keep",
        ),
        (NO_RISINGS | NO_RAIDERS, "unlosable", "plots", "70 of 70"),
    ],
)
def test_a_game_that_is_no_game_comes_first(parish, played, settings, kind, key, words):
    first, *others = findings_of(played(parish(settings), 70))
    assert (first.kind, first.key, first.gravity, words in first.evidence) == (
        kind,
        key,
        "grave",
        True,
    )
    assert "idle-ending" not in kinds(others)
    if kind == "unwinnable":
        assert (
            "lost before they begin"
            in places(others)["foregone-battles", "expeditions.fleet"].headline
        )


def test_a_review_begins_with_the_file_and_plays_only_as_it_is_read(parish, in_process):
    reviews = review(parish(file="parish-flawed.toml"), in_process)
    first = next(reviews)
    assert (kinds(first.findings), first.done, first.games, in_process.games) == (["slip"], 0, 0, 0)
    assert next(reviews).games == 1
    reviews.close()
    assert in_process.games <= 40


def test_idleness_that_wins_is_found(parish, in_process):
    # An event in the deck decides the game, whatever the player does.
    lottery = (
        NO_RISINGS
        | NO_RAIDERS
        | {
            "objectives.hold.if": {"at_least": 4},
            "tracks.doom": {"name": "Doom", "most": 2},
            "events.tithe.choices": {"remit": False, "take": False},
            "events.omen": {
                "name": "Omen",
                "copies": 2,
                "effects": [{"kind": "shift", "track": "doom", "by": 1}],
            },
            "objectives.doom": {
                "name": "Doomed",
                "outcome": "defeat",
                "if": [
                    {"count": "track", "track": "doom", "at_least": 2},
                    {"count": "turn", "at_least": 3},
                ],
            },
        }
    )
    reviews = list(review(parish(lottery), in_process, 100))
    last = reviews[-1]
    [cheap] = [each for each in last.findings if each.kind == "cheap-strategy"]
    assert cheap.headline == "Giving no orders at all does as well as careful play"
    assert all(a.done <= b.done and a.games <= b.games for a, b in pairwise(reviews))
    assert [each.done for each in reviews].index(1) == len(reviews) - 1
    assert 100 < last.games <= in_process.games


def test_endless_games_are_told_and_cut_the_review_short(parish, in_process):
    endless = parish(NO_RISINGS | NO_RAIDERS | {"objectives.hold.if": {"at_least": 99}})
    *_, last = review(endless, in_process, turn_limit=2)
    assert (last.findings[0].kind, last.done, last.games) == ("turn-limit", 1, 20)


@pytest.mark.parametrize(
    ("both", "only_cheap", "only_careful", "alike", "verdict"),
    [
        (30, 30, 5, False, "beats"),
        (50, 0, 0, False, "does as well as"),
        (50, 0, 0, True, None),  # it is the careful bot under another name
        (5, 0, 0, False, None),  # both lose
        (30, 12, 10, False, None),  # ahead, but that may be luck
        (20, 5, 30, False, None),
    ],
)
def test_a_cheap_strategy_must_be_proven(both, only_cheap, only_careful, alike, verdict):
    runner = CheapStrategy("homebody", "factions", "Staying", "")
    games = [(1, 1)] * both + [(0, 1)] * only_cheap + [(1, 0)] * only_careful
    for seed, pair in enumerate(games + [(0, 0)] * (100 - len(games))):
        careful, cheap = ("victory" if won else "anarchy" for won in pair)
        runner.add(GameResult(seed, careful), GameResult(seed, cheap, decisions=int(not alike)))
    assert runner.proven == bool(verdict)
    headlines = {
        "beats": "The bot misplays this war. Staying beats it",
        "does as well as": "Staying does as well as careful play",
    }
    assert not verdict or runner.finding("doctrine").headline == headlines[verdict]


@pytest.mark.parametrize(
    ("drawn", "played", "games", "blamed"),
    [(400, 40, 400, True), (10, 1, 10, False), (400, 40, 10, False), (400, 95, 400, False)],
)
def test_a_card_is_blamed_only_on_enough_games(parish, drawn, played, games, blamed):
    counts = {"drawn": drawn, "played": played, "games": games}
    tally = counted(parish(), {("card", "pikes", what): n for what, n in counts.items()})
    assert ("dud-card" in kinds(findings_of(tally))) == blamed


def test_like_flaws_are_one_finding_with_the_worst_first(scenario):
    plays = {"amnesty": 40, "informer": 0, "dragoons": 300}
    stats = {("card", card, what): 400 for card in plays for what in ("drawn", "games")}
    stats |= {("card", card, "played"): count for card, count in plays.items()}
    found = {each.kind: each for each in findings_of(counted(scenario, stats))}
    assert (found["dud-card"].key, found["dud-card"].also) == (
        "assets.informer",
        ("assets.amnesty",),
    )
    assert found["dud-card"].headline == "Informer and Amnesty are seldom worth playing"
    assert found["quiet-town"].headline.endswith(" and 45 more")
    assert len(found["quiet-town"].also) == 47


def test_an_answer_that_was_forced_is_no_sign_of_a_real_choice(parish):
    stats = {("course", "tithe.remit", "chosen"): 200, ("event", "tithe", "games"): 400}
    stats |= {("course", "tithe.take", "chosen"): 200}
    assert "one-answer" not in kinds(findings_of(counted(parish(), stats)))
    stats |= {("course", "tithe.take", "forced"): 200}
    assert "one-answer" in kinds(findings_of(counted(parish(), stats)))


def test_the_quarters_of_luck_share_their_ties():
    games = {("lost", 500): 5, ("won", 700): 10, ("lost", 700): 20, ("won", 900): 5}
    found = muster_luck(Counter({("musters", "all", *key): n for key, n in games.items()}), "all")
    # A quarter is ten games: five at the end, and five of the middle, of which a third are won.
    assert found == pytest.approx((5 / 3 / 10, (5 + 5 / 3) / 10, 10))


def test_dice_that_decide_nothing_are_not_blamed(parish):
    scenario = parish()
    for chance in map(Random, range(40)):
        stats = Counter()
        for _ in range(100):
            throw, result = chance.randint(500, 900), chance.choice(("won", "lost"))
            stats.update(("musters", span, result, throw) for span in ("early", "all"))
        assert "dice-decide" not in kinds(findings_of(counted(scenario, stats)))


def test_a_careless_bots_games_say_nothing_of_the_design(parish, played):
    assert kinds(findings_of(played(parish(file="parish-flawed.toml"), 30, "idle"))) == ["slip"]


def proven(bot, gained, key="events"):
    runner = CheapStrategy(bot, key, bot, "")
    for seed in range(100):
        careful = GameResult(seed, "anarchy" if seed < gained else "victory")
        runner.add(careful, GameResult(seed, "victory", decisions=1))
    return runner


def test_no_two_findings_pull_opposite_ways():
    found = [
        Finding("one-answer", "events.loan", "One answer", "", ""),
        Finding("dud-card", "assets.pikes", "A dud", "", ""),
        Finding("quiet-town", "board.towns.skerry", "Quiet", "", ""),
    ]
    runners = [proven("first-choice", 20), proven("last-choice", 30), proven("never-terror", 10)]
    runners.append(proven("dig-pikes", 20, "assets.pikes"))
    assert [each.headline for each in with_cheap_strategies(found, runners, "doctrine")] == [
        "The bot misplays this war. last-choice beats it",
        "The bot misplays this war. dig-pikes beats it",
        "Quiet",
    ]


@pytest.mark.parametrize(
    ("taken", "marched", "blamed"), [(396, 0, True), (396, 200, False), (200, 0, False)]
)
def test_a_leader_who_is_taken_where_he_rises_is_named(taken, marched, blamed):
    counts = {"games": 400, "captured": taken, "marched": marched}
    tally = counted(
        load_scenario("the-rising"), {("leader", "holt", k): n for k, n in counts.items()}
    )
    assert (("doomed-leader", "leaders.holt") in places(findings_of(tally))) == blamed
