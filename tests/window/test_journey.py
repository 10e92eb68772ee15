from pathlib import Path

from pypdf import PdfReader

from landonfire.atlas.projection import chart
from landonfire.players import BOTS
from landonfire.scenario.files.pictures import check_picture
from landonfire.workshop.balance import fairness
from tests.window.journey import journey


def test_a_war_is_drawn_balanced_handed_on_and_played_with_no_text_editor(tmp_path, monkeypatch):
    monkeypatch.setattr(fairness, "GAMES", 30)
    monkeypatch.setattr(fairness, "TRIES", 10)
    for stop, window in journey(folder := tmp_path / "Mes documents", games=8):
        if stop == "fair":
            proposal, first = window.top.search.best, window.top.search.tries[0]
            assert abs(proposal.win_rate - 0.5) <= 0.1 < abs(first.win_rate - 0.5)
        elif stop == "balanced":
            assert f"{window.editor.balance.figures.win_rate:.0%}" in window.words()

    game, scenario = window.game, window.game.scenario
    assert scenario.title == "La Vendée"
    assert (scenario.muster.dice, scenario.setup.risings, scenario.endings.markers) == (
        *proposal.values.values(),
    )
    assert set(scenario.board.neighbours["bressuire"]) == {"pouzauges", "saumur"}
    assert chart(scenario.board).has_coast
    assert check_picture(Path(scenario.leaders["charette"].portrait)) == (400, 480)

    bot, asked, risen = BOTS["doctrine"](1), set(), set()
    while not game.outcome:
        asked.add(game.view().question.about)
        risen |= set(game.view().leaders)
        window.controller.give(bot.choose(game))
        window.controller.playback.skip()
    assert "amnesty-or-terror" in asked
    assert risen == {"charette"}
    assert game.turn <= 10

    printed = " ".join(
        " ".join(page.extract_text() for page in PdfReader(folder / "vendee.pdf").pages).split()
    )
    for words in ("La Vendée", "Bressuire", "Charette", "Send the columns", "turn 10"):
        assert words in printed
