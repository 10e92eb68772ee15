"""The debrief's first paragraph: how the game as a whole was won or lost."""

from collections import Counter
from collections.abc import Mapping

from ...rules.queries import adversary_of
from ...scenario.phrasing import counted, listed
from ...text import glossary
from ...text.chronicle import Chronicle
from ...text.scenario_rules import reaction_words
from ...world import reports as r
from ...world.progress import Outcome
from .estimates import Estimate

SWING = 0.1  # the least change in the chance of winning that is worth a word
_OFTEN = 3  # turns
_MOST_BLOWS = 3


def blows(chronicle: Chronicle, turn: int) -> str:
    """Return the worst that befell the player in a turn, as the end of a sentence."""
    scenario, told, counts = chronicle.scenario, list[str](), Counter[str]()
    for report in (report for when, report in chronicle.dated if when == turn):
        match report:
            case r.GeneralLost(general=name):
                told.append(f"{scenario.generals[name].name} was lost")
            case r.PieceRemoved(piece=piece, cause="succeeded") if piece.kind == "design":
                told.append("the enemy’s design succeeded")
            case r.PieceRemoved(cause="hatched"):
                counts["plot hatched/plots hatched"] += 1
            case r.Pillaged():
                counts["town was Pillaged/towns were Pillaged"] += 1
            case r.RegimentsLost(regiments=lost):
                counts["regiment was lost/regiments were lost"] += len(lost)
    told += (counted(n, *words.split("/")) for words, n in counts.most_common() if n > 1)
    return listed(told[:_MOST_BLOWS])


def judgement_words(mistakes: int, judgement: float) -> str:
    """Word a player's number of mistaken turns, and the sum of all that his decisions gained."""
    if mistakes:
        return f"In {counted(mistakes, 'turn')} you did clearly worse than the bot."
    if judgement < -SWING:
        return "You made no one great mistake, but your small ones added up."
    return "You played about as well as the bot."


def turning_point_words(chronicle: Chronicle, turn: int) -> str:
    what = blows(chronicle, turn)
    view, when = chronicle.view, f", when {what}" if what else ""
    capital = glossary.capital(chronicle.scenario)
    endings = {
        Outcome.ANARCHY: f"{len(view.pillaged)} towns were Pillaged",
        Outcome.OVERRUN: "one faction had too many bands in arms",
        Outcome.CAPITAL_TAKEN: f"the {chronicle.scenario.sides.french} reached {capital}",
        Outcome.CAPITAL_RISEN: f"{capital} rose",
        Outcome.ARMIES_LOST: "every army was gone",
    }
    cause = next((words for ending, words in endings.items() if ending == view.outcome), "")
    start = f"You lost because {cause}. It" if cause else "The game"
    return f"{start} slipped away in turn {turn}{when}."


def luck_words(lucks: Mapping[int, Estimate]) -> str:
    swings = [
        f"{word} in turn {turn} ({lucks[turn].value:+.0%})"
        for word, pick, sign in (("best", max, 1), ("worst", min, -1))
        if lucks and sign * lucks[turn := pick(lucks, key=lambda t: lucks[t].value)].value >= SWING
    ]
    return f"Your luck was {' and '.join(swings)}." if swings else "No turn had much luck in it."


def enemys_rule(chronicle: Chronicle) -> str:
    """Remind the player of the adversary's own rule, if it often told against him."""
    scenario, who = chronicle.scenario, adversary_of(chronicle.view)
    turns = {turn for turn, report in chronicle.dated if report.cause == f"adversary:{who}"}
    if len(turns) < _OFTEN or not (rule := scenario.adversaries[who].rule):
        return ""
    words = reaction_words(scenario, rule)
    return f"Your adversary’s own rule hurt you {len(turns)} times: “{words}”"
