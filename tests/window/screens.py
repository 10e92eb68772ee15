"""A way to open every screen of the window, for tests that must visit them all."""

from functools import cache
from unittest.mock import patch

import pygame

from landonfire import Game, load_scenario
from landonfire.rules.queries import Order
from landonfire.saves.user_folder import saves_folder, scenarios_folder
from landonfire.window.screens.learning.tutorial import Tutorial
from landonfire.window.session.autosave import record
from landonfire.workshop.creating.template import blank_scenario_text
from tests.lab.debriefed import idle_debrief, idle_game
from tests.positions import crowded, first_seed, given, ireland, played
from tests.window.workshop import do_the_job, open_editor

BATTLE = """
turn = 9
bands.cashel = { united-irishmen = 2, whiteboys = 1 }
french = { hoche.at = "cashel", tate.at = "cashel", humbert.at = "sea" }
in_play = ["mail-coaches-stopped"]
[generals]
abercromby = { at = "cashel", ap = 3, hand = ["royal-artillery", "whiff-of-grapeshot", "yeomanry"] }
cornwallis = { at = "cashel", attached = 1 }
lake.at = "cashel"
moore.at = "cashel"
"""


@cache
def _won():
    return played(ireland(), first_seed(ireland(), "doctrine", won=True))


def won():
    return _won().copy()


@cache
def _risen():
    return played(load_scenario("the-rising", difficulty="easy"), 1)


def risen():
    """A finished game of The Rising, however it ended."""
    return _risen().copy()


def late():
    return _late().copy()


@cache
def _late():
    seed = _won().seed
    return played(ireland(), seed, until=lambda game: game.turn >= 10 and game.view().french)


def _after(make, *steps):
    """A step is a hotspot to click, a key, an order (!) or a hotspot to scroll to (?)."""

    def opened(window):
        window.stack.begin(make()) if make else window.stack.go_home()
        window.send()
        for step in steps:
            if isinstance(step, int):
                window.press(step)
            elif step.startswith("!"):
                window.controller.give(*[o for o in window.controller.legal if str(o) == step[1:]])
                window.controller.playback.skip()
                window.send()
            elif step.startswith("?"):
                while not window.spot(step[1:]):
                    window.click("scroll:down")
                window.click(step[1:])
            else:
                window.go_to(step)

    return opened


def _with_files(*steps):
    def opened(window):
        window.stack.begin(late())
        window.send()
        (saves_folder() / "Cut short.json").write_text('{"game": "landon')
        scenarios_folder().mkdir(exist_ok=True)
        (scenarios_folder() / "mine.toml").write_text(
            'format = 1\nextends = "1796"\nmuster.dise = 3'
        )
        record(won(), saves_folder() / "gone.json")
        _after(None, *steps)(window)

    return opened


def _advised(window):
    _after(late, pygame.K_a)(window)
    while window.top.advisor.thinking:
        window.send()


def _first_game(*steps):
    def opened(window):
        with patch("secrets.randbelow", return_value=3):
            _after(None, "first-game", *steps)(window)

    return opened


def _debriefed(*steps):
    def opened(window):
        with patch("landonfire.window.session.debriefing.debriefs", lambda *_: [idle_debrief()]):
            _after(idle_game, "debrief")(window)
            do_the_job(window)
        for step in steps:
            window.controller.give(Order("end")) if step == "!end" else window.click(step)
            window.press(pygame.K_SPACE)
        window.send()

    return opened


def _lesson(number):
    def opened(window):
        window.stack.show(Tutorial(window.stack, number))
        window.send()

    return opened


def _editing(*steps, **file):
    def opened(window):
        open_editor(window, **file)
        for step in steps:
            window.click(step)

    return opened


def _new_war(*steps):
    return _editing(*steps, text=blank_scenario_text("Mine", "sword"))


def _dilemma(window):
    _new_war("tab:Story", "dilemma")(window)
    window.type("A loan")
    window.press(pygame.K_RETURN)


def _battle():
    return given(BATTLE)


def _grand():
    return _grand_campaign().copy()


@cache
def _grand_campaign():
    return played(load_scenario("grand-campaign"), 3, until=lambda game: game.turn == 6)


def _grand_battle():
    ships = (
        "chits = "
        "{ frigate-1.hoche = 3, frigate-2.hoche = 2, bomb-vessel.hoche = 2, tally.cork = 2 }"
    )
    position = ships + BATTLE.replace("cashel", "cork").replace("whiteboys", "jacobins")
    return given(position, scenario=load_scenario("grand-campaign"))


def _discarding():
    return given('generals.abercromby = { ap = 5, hand = ["informer", "yeomanry", "dragoons"] }')


@cache
def _prisoner():
    """A game of The Rising at a dilemma, with much else afoot."""

    def there(game):
        view = game.view()
        return view.question.about == "prisoner" and view.french and view.leaders

    games = (played(load_scenario("the-rising"), seed, until=there) for seed in range(40))
    return next(game for game in games if not game.outcome)


@cache
def _ninety_eight(kind):
    """A game of the flagship, at its first question of this kind after a landing, or at its end."""

    def there(game):
        view = game.view()
        return view.question.kind == kind and (view.destroyed or any(view.french_in))

    games = (played(load_scenario("ninety-eight"), seed, until=there) for seed in range(40))
    return next(game for game in games if not (kind and game.outcome))


def asking(kind):
    return _ninety_eight(kind).copy()


def fought_out():
    """A finished game of the flagship, however it ended."""
    return _ninety_eight("").copy()


SCREENS = {
    "draft": _after(lambda: Game(load_scenario("ninety-eight"), 1), "!choose moore"),
    "design": _after(lambda: asking("orders")),
    "dawn": _after(lambda: asking("prelude")),
    "tactics": _after(lambda: asking("tactic")),
    "nightfall": _after(lambda: asking("retreat")),
    "reforms": _after(lambda: asking("reform")),
    "papers": _after(fought_out),
    "dilemma": _after(lambda: _prisoner().copy()),
    "title": _after(None),
    "challenges": _after(None, "challenges"),
    "continue": _with_files(),
    "new game": _after(None, "new-game"),
    "broken scenario": _with_files("new-game", "?scenario:mine.toml"),
    "players": _after(None, "new-game", "players", "players:4"),
    "saves": _with_files("load"),
    "record": _with_files("record"),
    "settings": _after(None, "settings"),
    "credits": _after(None, "credits"),
    "rules": _after(late, "menu", "rules", "chapter:8"),
    "opening": _after(lambda: Game(ireland(), 7)),
    "late": _advised,
    "crowded": _after(lambda: crowded(ireland(), "castlebar")),
    "log": _after(late, pygame.K_l),
    "warning": _after(late, "end"),
    "menu": _after(late, "menu"),
    "standing orders": _after(late, "menu", "standing"),
    "save as": _after(late, "menu", "save"),
    "discard": _after(_discarding, "!draw abercromby"),
    "prelude": _after(_battle, "!end"),
    "losses": _after(_battle, "!end", "!fight"),
    "round": _after(_battle, "!end", "!fight", *["!lose cornwallis"] * 6),
    "briefing": _after(None, "new-game", "begin"),
    "optional rules": _after(
        None,
        "new-game",
        "?scenario:1796",
        "optional",
        "preset:Richer battles",
        "rule:ferries",
    ),
    "grand campaign": _after(_grand),
    "grand prelude": _after(_grand_battle, "!end", "!reserve lake cavalry", "general:abercromby"),
    "grand hits": _after(
        _grand_battle, "!end", "!reserve lake cavalry", "!fight", *["!lose cornwallis"] * 3
    ),
    "grand rules": _after(_grand, "menu", "rules", "chapter:optional"),
    "ending": _after(won),
    "replay": _after(won, "watch", "stop:9", "step", "step"),
    "figures": _after(won, "debrief", "figures"),
    "debrief": _debriefed(),
    "show me": _debriefed("show-me"),
    "second try": _debriefed("try-again", "hint"),
    "verdict": _debriefed("try-again", "!end"),
    "history": _after(risen),
    "ladder": _after(None, "ladder"),
    "today": _after(None, "today"),
    "bad code": _after(None, "code", "begin"),
    "games": _with_files("record", "tab:games"),
    "leaders": _with_files("record", "tab:leaders"),
    "feats": _with_files("record", "tab:feats"),
    "positions": _after(None, "positions"),
    "position": _after(None, "positions", "position:three-plots", "hint"),
    "commission": _first_game(),
    "coach": _first_game("back"),
    "first lesson": _lesson(0),
    "last lesson": _lesson(6),
    "workshop": _with_files("workshop"),
    "workshop map": _editing(),
    "workshop story": _editing("tab:Story", "turn-limit"),
    "workshop general": _editing("tab:Forces", "open:generals.lake"),
    "workshop menu": _editing("tool:stamp"),
    "workshop chooser": _editing("pack"),
    "workshop fair": _editing("fair"),
    "workshop place": _after(None, "workshop", "from-place"),
    "workshop cards": _new_war("tab:Cards"),
    "workshop faces": _new_war("tab:Forces", "open:generals.marshal", "face"),
    "workshop dilemma": _dilemma,
}
