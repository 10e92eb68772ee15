"""Why a general should use a card or an ability: what it does when it is tried on forks."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...game import Game, consequences_of
from ...rules.planning import AP, LINKS, REGIMENTS, pending
from ...rules.queries import Order, View
from ...scenario.phrasing import counted, listed, percent
from ...world import reports as r
from ..giving_orders import try_to_give

R = TypeVar("R", bound=r.Report)
_SEEDS = 4  # Only what happens on every one of these forks is promised.


def why_use(game: Game, order: Order) -> str:
    first, *others = (_deeds(game, order, seed) for seed in range(_SEEDS))
    deeds = [deed for deed in first if all(deed in other for other in others)]
    deeds += [*_better_odds(game, order), *_tracks(game, order)]
    return f"it {listed(deeds)}" if deeds else "nothing else that is open to him gains more"


def _deeds(game: Game, order: Order, seed: int) -> list[str]:
    reports = try_to_give(trial := game.fork(seed), order)
    return [*_reported(game.view(), reports), *_laid_up(game.view(), trial.view())]


def _reported(view: View, reports: Sequence[r.Report]) -> Iterator[str]:
    scenario = view.scenario

    def each(kind: type[R]) -> list[R]:
        return [report for report in reports if isinstance(report, kind)]

    def towns(names: Sequence[str]) -> str:
        return listed([scenario.board.towns[name].name for name in dict.fromkeys(names)])

    removed = [(report.cause, report.piece) for report in each(r.PieceRemoved)]
    if dispersed := [report.town for report in each(r.BandDispersed)]:
        yield f"disperses {counted(len(dispersed), 'band')} at {towns(dispersed)}"
    if taken := [scenario.leaders[p.id].name for cause, p in removed if cause == "captured"]:
        yield f"takes {listed(taken)}"
    if foiled := [piece.town for cause, piece in removed if cause == "foiled"]:
        yield f"foils the {'plot' if len(foiled) == 1 else 'plots'} at {towns(foiled)}"
    if pacified := [report.town for report in each(r.Pacified)]:
        yield f"pacifies {towns(pacified)}"
    if garrisoned := [report.town for report in each(r.Garrisoned)]:
        yield f"leaves a garrison to cancel the next band at {towns(garrisoned)}"
    for losses in each(r.FrenchLosses):
        who = scenario.expeditions[losses.expedition].name
        yield f"costs {who} {counted(len(losses.regiments), 'regiment')}"
    for raised in each(r.RegimentsRaised):
        who = scenario.generals[raised.general].name
        yield f"gives {who} {counted(len(raised.regiments), 'regiment')}"
    for gained in each(r.ApGained):
        yield f"gives {scenario.generals[gained.general].name} {gained.ap} AP"
    if cards := sum(len(drawn.cards) for drawn in each(r.CardsDrawn)):
        yield f"brings {counted(cards, 'card')}"


def _laid_up(before: View, after: View) -> Iterator[str]:
    if (ap := pending(after, AP) - pending(before, AP)) > 0:
        yield f"adds {ap} AP to each general's next muster"
    if (links := pending(before, LINKS) - pending(after, LINKS)) > 0:
        french = before.scenario.sides.french
        yield f"takes {counted(links, 'link')} off the next march of the {french}"
    if (regiments := pending(before, REGIMENTS) - pending(after, REGIMENTS)) > 0:
        yield f"takes {counted(regiments, 'regiment')} from the next expedition to land"


def _better_odds(game: Game, order: Order) -> Iterator[str]:
    odds = game.preview(order)
    if (attack := odds.attack) and (was := odds.attack_before):
        before, after = percent(was.clears), percent(attack.clears)
        if attack.clears > was.clears and before != after:
            yield f"lifts his chance of clearing the town from {before} to {after}"
    if (battle := odds.battle) and (fought := odds.battle_before):
        before, after = percent(fought.victory), percent(battle.victory)
        if battle.victory > fought.victory and before != after:
            yield f"lifts the chance of winning the battle from {before} to {after}"
        elif (saved := round(fought.mean_losses - battle.mean_losses, 1)) > 0:
            yield f"saves {saved} regiments in the battle, on average"


def _tracks(game: Game, order: Order) -> Iterator[str]:
    now = game.view().tracks
    for track, (least, most) in consequences_of(game, [order]).tracks.items():
        if least == most != now[track]:
            yield f"moves {game.scenario.tracks[track].name} from {now[track]} to {most}"
