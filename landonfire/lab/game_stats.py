"""Count what happened in a game, from its reports. The counts of many games simply add up."""

from collections import Counter
from collections.abc import Iterable

from ..game import Game
from ..rules.core.orders import Order
from ..rules.scripting.objectives import verdict
from ..world import reports as r
from ..world.progress import Outcome, Phase

# A key is (what it is about, which one, what is counted), as ("general", "lake", "attacks").
# For ("tension", turn, measure, value), the count is of games; and so it is for
# ("musters", "early" or "all", "won" or "lost", the mean throw in hundredths).
Counts = Counter[tuple[str | int, ...]]

EARLY_TURNS = 5
SURE = 0.9  # a battle that opens at these odds, for either side, is foregone

# For each kind of thing, the count which shows that a game saw it.
_SEEN = {
    "expedition": "Sailed",
    "event": "drawn",
    "leader": "rises",
    "course": "chosen",
    "port": "landings",
    "card": "drawn",
    "general": "ap",
    "adversary": "named",
    "design": "begun",
    "reform": "chosen",
}


def sum_stats(counts: Counts, kind: str, what: str) -> int:
    """Sum a count over everything of a kind, such as the `battles` of every `expedition`."""
    return sum(count for key, count in counts.items() if key[0] == kind and key[2] == what)


class StatsCollector:
    """Counts what happens in one game, as it is played."""

    def __init__(self) -> None:
        self._counts: Counts = Counter()
        self._acting = ""  # the general who last paid for an order
        self._foe = ""  # the expedition being fought
        self._begun = False  # an optional rule announces each round before it is fought
        self._asked = r.Question("orders")
        self._throws: list[tuple[int, int]] = []  # each muster's turn, and its dice
        self._turn = 1
        self._ports: dict[str, str] = {}  # where each expedition landed
        self._causes: set[str] = set()
        self._towns: set[str] = set()  # where anything happened

    def add_order(self, game: Game, order: Order | str) -> None:
        """Count what no report will tell of the coming order: its odds, or that it was forced."""
        asked, counts = self._asked, self._counts
        if asked.kind == "prelude" and str(order).lower().strip() == "fight":
            odds = game.preview(order).battle
            foe = next(name for name, army in game.view().french.items() if army.town == asked.town)
            counts["expedition", foe, "battles"] += 1
            if odds and odds.victory >= SURE:
                counts["expedition", foe, "sure"] += 1
            elif odds and odds.victory <= 1 - SURE:
                counts["expedition", foe, "hopeless"] += 1
        elif asked.kind in ("tactic", "reform"):
            counts.update(
                (asked.kind, o.option, "offered") for o in game.legal_orders() if o.option
            )
        elif asked.kind == "choice":
            courses = [each.option for each in game.legal_orders()]
            if len(courses) == 1:
                counts["course", f"{asked.about}.{courses[0]}", "forced"] += 1

    def add_reports(self, game: Game, reports: Iterable[r.Report]) -> None:
        for report in reports:
            self._causes.add(report.cause)
            if not isinstance(report, r.Picked):
                self._towns.add(getattr(report, "town", ""))
            for key, amount in self._counted(report):
                self._counts[key] += amount
            if isinstance(report, r.PhaseBegan) and report.phase == Phase.ORDERS:
                self._count_pressure(game)

    def _counted(self, report: r.Report) -> Iterable[tuple[tuple[str, ...], int]]:
        ours = report.cause.partition(":")[0] in ("attack", "pacify", "card", "ability")
        match report:
            case r.Asked():
                self._asked = report.question
            case r.PhaseBegan():
                self._turn = report.turn
            case r.Mustered():
                self._throws.append((self._turn, sum(report.dice)))
                yield ("general", report.general, "ap"), report.ap
            case r.ApGained():
                yield ("general", report.general, "ap"), report.ap
            case r.Paid():
                self._acting = report.general
                yield ("general", report.general, "spent"), report.cost
            case r.AbilityUsed():
                yield ("general", report.general, "ability"), 1
            case r.BandDispersed() if ours:
                yield ("general", self._acting, "dispersed"), 1
                yield ("faction", report.faction, "dispersed"), 1
            case r.Pacified():
                yield ("general", self._acting, "pacified"), 1
            case r.RegimentsLost():
                yield ("general", report.general, "losses"), len(report.regiments)
                if report.cause in ("opening", "consequences", "retreat"):
                    yield ("expedition", self._foe, "losses"), len(report.regiments)
            case r.GeneralLost():
                yield ("general", report.general, "lost"), 1
            case r.BattleBegan():
                self._foe = report.expeditions[0]
                yield from ((("general", name, "battles"), 1) for name in report.generals)
            case r.RoundBegan():
                self._foe, self._begun = report.expedition, True
                yield ("expedition", report.expedition, "rounds"), 1
            case r.RoundFought() if not self._begun:
                self._foe = report.expedition
                yield ("expedition", report.expedition, "rounds"), 1
            case r.Sailed() | r.Landed() | r.FrenchMarched() | r.FrenchDestroyed():
                yield ("expedition", report.expedition, type(report).__name__), 1
                yield from self._ashore(report)
            case r.GameEnded(outcome=Outcome.CAPITAL_TAKEN):
                yield ("expedition", name := report.cause.partition(":")[2], "capital"), 1
                yield ("port", self._ports.get(name, ""), "capital"), 1
            case r.CardsDrawn():
                yield from ((("card", card, "drawn"), 1) for card in report.cards)
            case r.CardPlayed():
                yield ("card", report.card, "played"), 1
            case r.Chose(question="tactic" | "reform" | "staff"):
                yield (report.question, report.option, "chosen"), 1
            case r.PieceSet(cause="named" | "begun"):
                yield (report.piece.kind, report.piece.id, report.cause), 1
            case r.PieceRemoved() if report.piece.kind == "design":
                end = "succeeded" if report.cause == "succeeded" else "failed"
                yield ("design", report.piece.id, end), 1
            case r.Chose():
                yield ("course", f"{report.about}.{report.option}", "chosen"), 1
            case r.PieceSet(cause="rises" | "marches") | r.PieceRemoved(cause="captured"):
                yield ("leader", report.piece.id, report.cause), 1
            case r.PieceRemoved(cause="foiled" | "hatched"):
                yield ("plot", report.piece.faction, report.cause), 1
            case r.EventDrawn() | r.EventCalled():
                yield ("event", report.event, "drawn"), 1
            case r.BandPlaced():
                yield ("town", report.town, "risen"), 1
                yield ("faction", report.faction, "risen"), 1
            case r.Pillaged():
                yield ("town", report.town, "pillaged"), 1

    def _ashore(self, report: r.Report) -> Iterable[tuple[tuple[str, ...], int]]:
        if isinstance(report, r.Landed):
            self._ports[report.expedition] = report.town
            yield ("port", report.town, "landings"), 1
        elif isinstance(report, r.FrenchMarched | r.FrenchDestroyed):
            yield ("port", self._ports.get(report.expedition, ""), type(report).__name__), 1

    def _count_pressure(self, game: Game) -> None:
        view = game.view()
        factions = Counter(band.faction for bands in view.bands.values() for band in bands)
        measures = {
            "markers": len(view.pillaged),
            "bands": max(factions.values(), default=0),
            "regiments": sum(army.strength for army in view.generals.values()),
        }
        self._counts.update(("tension", view.turn, *measure) for measure in measures.items())

    def finish(self, game: Game) -> Counts:
        """Return the counts, with the ending added, and a game and any win for each thing seen."""
        counts, won = self._counts, game.outcome == Outcome.VICTORY
        for kind, name, what, *_ in list(counts):
            if _SEEN.get(str(kind)) == what:
                counts[kind, name, "games"] = 1
                counts[kind, name, "wins"] = won
            if (kind, what) == ("leader", "marches"):
                counts[kind, name, "marched"] = 1
        view = game.view()
        counts.update(("track", name, value) for name, value in view.tracks.items())
        counts.update(("objective", name, "reached") for name in view.pieces_of("objective"))
        counts.update(("town", town, "games") for town in self._towns if town)
        for kind, _, name in (cause.partition(":") for cause in self._causes):
            if kind in ("trigger", "trait"):
                counts[kind, name, "games"] = 1
        for name, faction in game.scenario.factions.items():
            counts["faction", name, "left"] = (left := view.band_count(name))
            if game.outcome == Outcome.OVERRUN and left >= faction.bands:
                counts["faction", name, "overran"] = 1
        if not won and view.bands:
            counts["faction", max(game.scenario.factions, key=view.band_count), "largest"] = 1
        if won and (judged := verdict(view)):
            verdicts = game.scenario.verdicts
            counts["verdict", next(n for n in verdicts if verdicts[n] is judged), "given"] = 1
        early = [throw for turn, throw in self._throws if turn <= EARLY_TURNS]
        for span, throws in (("early", early), ("all", [throw for _, throw in self._throws])):
            if throws:
                mean = round(100 * sum(throws) / len(throws))
                counts["musters", span, "won" if won else "lost", mean] = 1
        return counts
