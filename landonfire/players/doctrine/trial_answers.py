"""Answer any question by what follows each of its answers on forks."""

from ...game import Game, outcome_of_answer
from ...rules.planning import AP, LINKS, REGIMENTS, pending
from ...rules.queries import Order, View, is_foiled
from ...world.progress import Outcome, Phase
from .card_play import worth_in_hand
from .evaluation import Worth

_FORKS = 16  # For each answer, if dice are rolled after it.


def position_worth(worth: Worth, before: View, view: View) -> float:
    """Return a position's worth, at the prices of the one from which it was reached."""
    scenario, weights = worth.scenario, worth.weights
    if view.outcome:
        return 2 * weights.disaster * (1 if view.outcome == Outcome.VICTORY else -1)
    worth.update_view(view)
    total = -worth.marker * len(view.pillaged) + 1.2 * len(view.garrisons)
    for town, bands in view.bands.items():
        total -= worth.dispersal_worth(town, bands, len(bands))
    ordering = view.phase in (Phase.MUSTER, Phase.ORDERS)
    for army in view.generals.values():
        total += army.ap * ordering + weights.regiment * 1.4 * (army.strength - 3 / army.strength)
        total += sum(worth_in_hand(view, card) for card in army.hand) / 2
    total -= weights.foe * sum(army.regiments for army in view.french.values())
    total += weights.defeat * (len(view.destroyed) - len(before.destroyed))
    total -= weights.defeat / 2 * (len(before.generals) - len(view.generals))
    for town in view.plots:
        if not is_foiled(view, town):
            # While orders can still be given, it may yet be foiled.
            total -= (
                worth.foil_worth(town)
                * (0.6 if ordering else 1)
                * (0.55 if town in view.garrisons else 1)
            )
    coming = sum(not each.risen for each in view.leaders.values()) + len(view.pieces_of("awaited"))
    total -= coming * (2 * weights.leader + scenario.leadership.bands * weights.band)
    for track, value in view.tracks.items():
        total += worth.goals.track_move_worth(worth, track, before.tracks[track], value)
    fewer = sum(stays.fewer_ap for each in view.in_play if (stays := scenario.events[each].stays))
    more_to_come = min(1.0, worth.goals.turns - 0.7)
    total += more_to_come * weights.next_ap * len(view.generals) * (pending(view, AP) - fewer)
    landed = len(view.destroyed) + sum(bool(army.town) for army in view.french.values())
    total -= weights.foe * pending(view, REGIMENTS) * (landed < (scenario.endings.victories or 99))
    return total - 2.0 * pending(view, LINKS)


def answer_worths(game: Game, worth: Worth) -> dict[Order, float]:
    """Return the mean worth of the positions that each answer leads to.

    Each is followed until the business in hand is done, such as a whole battle. If that shows no
    difference between them, they are followed to the next turn. That is dear, so a dilemma which
    comes again in the same turn is judged as it was before.
    """
    answers, asked = game.legal_orders(), worth.view.question
    if len(answers) == 1:
        return {answers[0]: 0.0}
    worths = _tried(game, worth, whole_turn=False)
    if len(worths) < len(answers) or len(set(worths.values())) > 1:
        return worths
    if not (asked and asked.about):
        return _tried(game, worth, whole_turn=True)
    if (key := (asked.about, *answers)) not in worth.close_calls:
        worth.close_calls[key] = _tried(game, worth, whole_turn=True)
    return worth.close_calls[key].copy()


def _tried(game: Game, worth: Worth, *, whole_turn: bool) -> dict[Order, float]:
    """Try each answer. One that only ever brings its dilemma back is left out, unless all do."""
    now, answers = worth.view, game.legal_orders()
    totals, had_dice, endless = dict.fromkeys(answers, 0.0), False, set()
    for fork in range(_FORKS):
        for answer in answers:
            sequel = outcome_of_answer(game, answer, game.turn + fork, whole_turn=whole_turn)
            totals[answer] += position_worth(worth, now, sequel.view)
            had_dice |= sequel.had_dice
            if sequel.is_endless:
                endless.add(answer)
        if endless or not had_dice:
            break
    worth.update_view(now)
    ending = [answer for answer in answers if answer not in endless]
    return {answer: totals[answer] / (fork + 1) for answer in ending or answers}


def answer_by_trial(game: Game, worth: Worth) -> Order:
    worths = answer_worths(game, worth)
    return max(worths, key=worths.__getitem__)
