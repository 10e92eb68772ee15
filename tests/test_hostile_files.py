"""Files get passed between players. Whatever one holds, it plays or it gets a message."""

import json
import sys
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import pytest
import tomli
import tomlkit
from hypothesis import given as for_any
from hypothesis import strategies as st

from landonfire import BadFile, Game, IllegalOrder, load_scenario, saves
from landonfire.atlas.projection import coast_fault
from landonfire.game import start_from
from landonfire.lab.situation_runner import failures
from landonfire.lab.situations import load_situation
from landonfire.players import BOTS
from landonfire.rules.core.orders import FORMS
from landonfire.rules.ruleset import ruleset_of
from landonfire.saves.files import dumps
from landonfire.scenario.files.documents import built_in
from landonfire.scenario.value_types import parse_dice
from tests.positions import grid_board, late_game, play_on
from tests.window.driver import Driver

TESTS = Path(__file__).parent
ODD = [
    0,
    -1,
    1,
    2,
    7,
    50,
    1000,
    10**12,
    0.5,
    True,
    False,
    "",
    "sea",
    "x" * 5000,
    "\x1b[2J",
    [],
    {},
    [[]],
]
SHARES = 2


def places(node):
    """Every (container, key) in a document."""
    for key in range(len(node)) if isinstance(node, list) else list(node):
        yield node, key
        if isinstance(node[key], list | dict):
            yield from places(node[key])


def mutated(document, random, part=None):
    """A value or two dropped, repeated, nudged, swapped for a namesake's, or made absurd."""
    document = deepcopy(document)
    for _ in range(random.choice([1, 1, 2, 4])):
        found = list(places(document.get(part) or document)) or [(document, "title")]
        (node, key), roll = random.choice(found), random.random()
        value = node[key] if found[0][0] else ""
        if roll < 0.15 and node:
            del node[key]
        elif roll < 0.25 and isinstance(node, list):
            node.insert(random.randrange(len(node)), deepcopy(value))
        elif roll < 0.75:
            alike = [
                n[k] for n, k in found if type(n[k]) is type(value) and (k == key or roll < 0.4)
            ]
            nudged = (
                [value + 1, value - 1]
                if type(value) is int
                else [not value] * (type(value) is bool)
            )
            node[key] = deepcopy(random.choice(nudged or alike))
        else:
            node[key] = deepcopy(random.choice(ODD))
    return document


def damaged(text, random):
    """Bytes cut, repeated or changed, as by a bad copy."""
    raw = text.encode()
    start = random.randrange(len(raw))
    end = start + random.choice([1, 1, 9, len(raw)])
    return raw[:start] + random.choice([b"", raw[start:end] * 2, random.randbytes(1)]) + raw[end:]


def plays(game, seed):
    """By a bot, at random, through a save, and now and then in the window."""
    if seed % 6 == 0:
        window = Driver(game.copy(), size=(960, 540), speed="instant")
        assert [spot.tip() for spot in window.app.hotspots if spot.tip] or game.outcome
        if game.history:
            window.stack.watch(game)
            window.top.seek(len(game.history) // 2)
            window.send()
            window.click("step")
    game.outlook()
    trial, bot = game.copy(), BOTS["doctrine"](seed)
    for _ in range(40):
        if trial.outcome is None:
            trial.apply(bot.choose(trial))
    play_on(game, seed, 60)
    assert game.outcome or game.legal_orders()
    assert saves.files.loads(dumps(game), "its save").view() == game.view()


def fuzz(share, seeds, path, make, use):
    """Gives how many files loaded. The rest must have been refused in words that name the file."""
    loaded, count = 0, len(seeds(32))
    for seed in range(share * count, (share + 1) * count):
        random = Random(seed)
        text = make(random)
        path.write_bytes(damaged(text, random) if seed % 5 == 0 else text.encode())
        try:
            try:
                opened = use(path)
            except BadFile as error:
                assert all(f.cause and f.file and str(f).isprintable() for f in error.faults)  # noqa: PT017
                continue
            plays(opened, seed)
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise
        loaded += 1
    print(f"{loaded} of {count} loaded")
    return loaded


@pytest.mark.parametrize("share", range(SHARES))
def test_a_mutated_scenario(share, tmp_path, seeds):
    files = [
        TESTS / "scenarios" / "island.toml",
        *(p for n, p in built_in().items() if "/" not in n),
    ]
    documents = [tomli.loads(path.read_text("utf-8")) for path in files]

    def make(random):
        return tomlkit.dumps(mutated(random.choice(documents), random))

    assert fuzz(share, seeds, tmp_path / "a.toml", make, lambda p: Game(load_scenario(p), 1))


@pytest.mark.parametrize("share", range(SHARES))
def test_a_mutated_situation(share, tmp_path, seeds):
    files = sorted((TESTS / "situations").rglob("*.toml"))

    def make(random):
        return tomlkit.dumps(mutated(tomli.loads(random.choice(files).read_text("utf-8")), random))

    def use(path):
        situation = load_situation(path)
        assert all(isinstance(line, str) for line in failures(situation))
        return start_from(situation.scenario, situation.written.given, 0)

    assert fuzz(share, seeds, tmp_path / "a.toml", make, use)


@cache
def real_saves():
    texts, grand = (
        [(TESTS / "saves" / "format-1.json").read_text("utf-8")],
        load_scenario("grand-campaign"),
    )
    for seed in range(40):
        game, random = late_game(grand, seed), Random(seed)
        while game.outcome is None and game.view().question.kind in (
            "orders",
            "prelude",
            "discard",
        ):
            game.apply(random.choice(game.legal_orders()))
        texts += [] if game.outcome else [dumps(game)]
    return [json.loads(text) for text in texts]


@pytest.mark.parametrize("share", range(SHARES))
def test_a_mutated_save(share, tmp_path, seeds):
    def make(random):
        document, part = (
            random.choice(real_saves()),
            random.choice(["state", "history", "scenario"]),
        )
        # With a history, nearly every change to the state is caught by comparing the two.
        return json.dumps(
            mutated(document | {"history": None} if part == "state" else document, random, part)
        )

    assert fuzz(share, seeds, tmp_path / "a.json", make, saves.load)


@cache
def words():
    scenario = load_scenario("grand-campaign")
    rules = ruleset_of(scenario)
    ids = [
        *FORMS,
        *rules.forms,
        *rules.regiment_kinds,
        *scenario.generals,
        *scenario.assets,
        "dublin",
        "kells",
    ]
    return scenario, st.lists(st.sampled_from(ids) | st.text(max_size=8), max_size=5).map(" ".join)


@for_any(st.data())
def test_any_text_as_an_order_is_given_or_refused(data):
    scenario, texts = words()
    game = late_game(scenario, data.draw(st.integers(0, 5)))
    for text in data.draw(st.lists(texts, min_size=10, max_size=10)):
        before = len(game.history)
        try:
            game.apply(text)
        except IllegalOrder as refused:
            assert (len(game.history), bool(str(refused))) == (before, True)  # noqa: PT017
        else:
            assert len(game.history) == before + 1


@for_any(
    st.text("0123456789dD+-− x²٣", max_size=9) | st.from_regex(r"\d{0,4}d6[+-]\d{1,3}") | st.text()
)
def test_any_text_as_dice_is_a_small_roll_or_refused(text):
    try:
        roll = parse_dice(text)
    except ValueError as refused:
        assert "dice" in str(refused)  # noqa: PT017
    else:
        assert 0 <= roll.dice <= 20
        assert abs(roll.plus) < 100


START = 'format = 1\nextends = "1796"\n'
TOWN = '= { name = "T", province = "ulster", lat = 1, lon = 1 }\n'
PAST_THE_LIMITS = {
    "size": (START + "#" * 1_000_000, "larger than the limit of 1 MB"),
    "values": (START + "rules = [" + "1," * 400_000 + "]", "more than 100,000 keys and values"),
    "brackets": (START + "x = " + "[" * 50_000 + "]" * 50_000, "nested more than 12 deep"),
    "tables": (START + "x = " + "{ x = " * 20_000 + "1" + " }" * 20_000, "nested more than 12"),
    "dots": (START + "x." * 400_000 + "x = 1", "nested more than 12 deep"),
    "quoted dots": (START + "[" + '"x" . ' * 100_000 + "x]", "nested more than 12 deep"),
    "towns": (
        START + "[board.towns]\n" + "".join(f"t{n} {TOWN}" for n in range(9000)),
        "at most 2000",
    ),
    "links": (START + "board.roads = [" + '["dublim", "kels"],' * 25_000 + "]", "board.roads"),
    "unknown keys": (
        START + "".join(f"generals.g{n} = false\n" for n in range(30_000)),
        "unknown entry",
    ),
    "dice": (START + 'muster.dice = "999d6"', "at most 20 dice"),
    "digits": (START + "costs.move = " + "9" * 100_000, "not valid TOML"),
    "hex digits": (START + "costs.move = 0x" + "f" * 4000, "more than 100 digits"),
    "regiments": (START + "generals.lake.regiments = 1000000", "at most 50"),
    "bands": (START + "factions.jacobins.bands = 1000000000", "at most 1000"),
    "a crowd": (START + "rebels.town_room = 13", "at most 12"),
    "copies": (START + "assets.amnesty.copies = 1000000000", "at most 100"),
    "another machine": ("format = 1\nextends = '\\\\far.invalid\\a.toml'", "on another machine"),
}


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_a_scenario_past_a_limit_is_refused(case, tmp_path):
    text, cause = PAST_THE_LIMITS[case]
    (path := tmp_path / "a.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BadFile) as refused:
        load_scenario(path)
    assert cause in str(refused.value)
    assert len(str(refused.value)) < 20_000


def test_a_saves_coast_is_not_fetched_from_another_machine():
    board = load_scenario("1796", {"board.coast": "//far.invalid/coast.json"}).board
    assert "on another machine" in coast_fault(board)


def test_a_history_that_does_not_lead_to_the_position_is_refused():
    document = deepcopy(real_saves()[0])
    reports = document["history"]["entries"][0]["reports"]
    reports.remove(next(report for report in reports if report["kind"] == "BandPlaced"))
    reports.append(
        {"kind": "FrenchDestroyed", "rule": "", "cause": "", "expedition": "tate", "town": "cork"}
    )
    with pytest.raises(BadFile, match="do not lead to the saved position"):
        saves.files.loads(json.dumps(document), "a save")


def test_a_wrong_stance_is_told_the_stances():
    document = deepcopy(real_saves()[0])
    document["state"]["generals"]["lake"]["regiments"][0]["stance"] = "lin"
    with pytest.raises(BadFile, match="stance: should be one of line, reserve, fresh, not 'lin'"):
        saves.files.loads(json.dumps(document), "a save")


def test_loading_runs_no_code_and_writes_nothing(tmp_path):
    (path := tmp_path / "a.toml").write_text(START + "title = \"{0.__class__} __import__('os')\"")
    situation = next((TESTS / "situations" / "optional").glob("booty*"))

    def load_all():
        saves.save(game := Game(load_scenario(path), 1), tmp_path / "a.json")
        watching.append(True)
        assert saves.load(tmp_path / "a.json").scenario.title == game.scenario.title
        assert load_scenario(path).title.startswith("{0.__class__}")
        assert failures(load_situation(situation)) == []
        watching.clear()

    def audit(event, arguments):
        if watching and (event != "open" or set(arguments[1] or "w") & set("wax+")):
            seen.append(event)

    watching, seen = [], []
    load_all()  # so that our own modules are all imported
    sys.addaudithook(audit)
    load_all()
    harmless = (
        "os.listdir",
        "os.scandir",
        "pathlib.Path.glob",
        "builtins.id",
        "object.__",
        "sys._getframe",
    )
    assert [event for event in seen if not event.startswith(harmless)] == []


def test_a_board_of_480_towns_plays(tmp_path):
    (path := tmp_path / "large.toml").write_text(grid_board(480))
    game, bot = Game(load_scenario(path), 1), BOTS["doctrine"](1)
    while game.outcome is None:
        game.apply(bot.choose(game))
    assert (len(game.scenario.board.towns), game.turn > 2) == (480, True)
    plays(Game(load_scenario(path, rules=load_scenario("grand-campaign").rules), 1), seed=0)
