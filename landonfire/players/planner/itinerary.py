"""The best way for one general to spend his whole turn, found by expectimax over jobs.

A node is a town, the bands left in it, his AP and the jobs done. Attacks branch by their exact
odds, so the search knows when to press on, when to keep an AP for leaving, and which towns
make a good round. Combat cards are weighed for his next attack, here or at his first job.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from ...rules.planning import (
    AgainstRebels,
    attack_survivors,
    combined_aid,
    pacify_cost,
    recruit_cost,
    waiting_effects,
)
from ...rules.queries import Army, disciplines
from ..doctrine.evaluation import Worth
from ..doctrine.next_job import ap_to_keep

_UNAIDED = AgainstRebels()
_RUINOUS = -200.0
_FAR = 99
_MOST_AP = 24  # searched at once; with the breadth, this bounds the work
_BREADTH = (8, 4, 2, 1, 1)  # jobs tried as his first, as his second, and so on
_IDLE_AP = 0.25  # the worth of one left over
_IN_PORT = 0.9  # and more where it buys cards
_TOMORROW = 0.75  # share of the nearby jobs' return, for ending the turn near them
_REGIMENT = 1.5  # times the doctrine's worth, which has its own guards against attrition
EARTHWORKS = 10.0  # a garrison on the ground where he means to meet the French

_CARD_KEPT = 0.8  # the worth of a combat card, if there is room in his hand to keep it

Bands = tuple[int, ...]  # their disciplines


class NextAction(NamedTuple):
    """What to do next, and the worth of the whole turn that it begins."""

    worth: float
    kind: Literal["stop", "leave", "attack", "aid", "pacify", "recruit", "march"]
    town: str = ""  # to march to
    card: str = ""  # to aid an attack; with none, the aid is his ability


class Job(NamedTuple):
    bit: int  # its place in a set of jobs done
    bands: Bands
    band_worth: dict[int, float]  # by discipline
    gain: float  # from finishing it
    effort: float


class Surroundings(NamedTuple):
    jobs: list[tuple[str, int]]  # with the AP to each, the best return first
    costs: dict[str, int]
    way_out: int  # the AP to the nearest town with no enemy


class Itinerary:
    def __init__(
        self, worth: Worth, army: Army, post: str | None, prizes: Mapping[str, float] | None = None
    ) -> None:
        """`prizes` are gains for ending the turn in a town with no band, as in foiling a plot."""
        self._prizes, self._camps = prizes or {}, dict[str, list[tuple[float, int, str]]]()
        army = army._replace(ap=min(army.ap, _MOST_AP))
        self._worth, self._army, self._post = worth, army, post
        self._view, self._scenario = view, scenario = worth.view, worth.scenario
        commander = scenario.generals[army.id]
        self._attrition = scenario.losses.attrition * commander.suffers_attrition
        self._pacifying = pacify_cost(scenario, army.id)
        self._regiment = worth.regiment_worth(army) * (1 if worth.goals.is_mobile else _REGIMENT)
        self._fighting = worth.may_attack(army)
        self._missing = commander.regiments - army.regiments
        self._keep = ap_to_keep(worth, army, post) if post else None
        is_open = post not in view.garrisons and post not in worth.enemy_towns
        self._entrenching = (scenario.costs.entrench if is_open else None) or _FAR
        self._jobs: dict[str, Job] = {}
        cities = [city for city in scenario.board.cities if worth.recruits(city, self._missing)]
        for town in dict.fromkeys([army.town, *view.bands, *view.pillaged, *cities]):
            if town not in worth.french_towns:
                self._jobs[town] = self._job(town)
        self._depots = sum(j.bit for t, j in self._jobs.items() if t in cities and not j.bands)
        self._aids = worth.cards.aids.held(army)
        self._actions: dict[int, list[NextAction]] = {}
        self._surroundings: dict[str, Surroundings] = {}
        self._tomorrow: dict[str, list[tuple[float, int]]] = {}
        self._values: dict[tuple[object, ...], float] = {}

    def _job(self, town: str) -> Job:
        worth, scenario = self._worth, self._scenario
        present = self._view.bands.get(town, ())
        bands = disciplines(self._view, town)
        each: dict[int, float] = dict.fromkeys(bands, 0.0)
        for band, discipline in zip(present, bands, strict=True):
            each[discipline] += worth.band[band.faction] / bands.count(discipline)
        burning = town in self._view.pillaged
        gain = sum(each[d] for d in bands) + worth.threat(town, len(bands)) + worth.marker * burning
        effort = sum(worth.effort[band.faction] for band in present) + self._pacifying * burning
        gain += self._prizes.get(town, 0) * bool(bands)
        if not bands and (recruits := worth.recruits(town, self._missing)):
            gain += recruits * self._regiment
            effort += recruits * recruit_cost(scenario, town)
        return Job(1 << len(self._jobs), bands, each, gain, effort)

    def actions(self, spent: int = 0) -> list[NextAction]:
        """Return all that he might do now, the best first, once he has `spent` some AP."""
        if spent not in self._actions:
            self._actions[spent] = self._ranked(spent)
        return self._actions[spent]

    def _ranked(self, spent: int) -> list[NextAction]:
        army, job = self._army._replace(ap=self._army.ap - spent), self._jobs[self._army.town]
        burning = army.town in self._view.pillaged
        node = (army.town, job.bands, army.ap, army.halted, job.bit, burning)
        moves = [move for move in self._here(*node) if move.kind != "attack"]
        if job.bands:
            moves += self._aided(army.town, army.ap, job.bit, army.waiting)
        if not (army.halted and job.bands):
            moves += self._marches(army.town, army.ap, job.bit)
        return sorted(moves, key=lambda move: -move.worth)

    def price(self, ap: int) -> float:
        """Return what his turn would lose if these AP went on something else."""
        return self.actions()[0].worth - self.actions(ap)[0].worth

    def resting(self, town: str, ap: int, done: int = 0) -> float:
        """Return the worth of doing no more jobs this turn."""
        if self._keep is not None:
            spare = ap - self._keep.get(town, _FAR)
            entrenches = spare >= self._entrenching
            return spare * _IDLE_AP + EARTHWORKS * entrenches if spare >= 0 else _RUINOUS
        if self._worth.goals.is_mobile:
            return self.camp(town, ap, done)[0]
        return self._staying(town, ap, done)

    def camp(self, town: str, ap: int, done: int = 0) -> tuple[float, str]:
        """Return the best town within reach in which to end the turn, with its worth."""
        worth = self._worth
        if town not in self._camps:
            here, near = self._prizes.get(town, 0) - worth.exposure(town), self._around(town).costs
            others = near if worth.exposure(town) > 1 else self._prizes.keys() & near.keys()
            camps = [
                (gain, near[other], other)
                for other in others
                if other not in worth.enemy_towns
                and (gain := self._prizes.get(other, 0) - worth.exposure(other)) > here
            ]
            # Only those that are better than every cheaper one.
            self._camps[town] = [(here, 0, town)]
            for camp in sorted(camps, key=lambda camp: (camp[1], -camp[0], camp[2])):
                if camp[0] > self._camps[town][-1][0]:
                    self._camps[town].append(camp)
        return max(
            [
                (gain + self._staying(t, ap - cost, done), t)
                for gain, cost, t in self._camps[town]
                if cost <= max(0, ap)
            ]
        )

    def _staying(self, town: str, ap: int, done: int) -> float:
        if town not in self._tomorrow:
            links = self._scenario.board.distances(town)
            returns = ((self._rate(j, links[t]), j.bit) for t, j in self._jobs.items() if t != town)
            self._tomorrow[town] = sorted(returns, reverse=True)[:6]
        near = sum([rate for rate, bit in self._tomorrow[town] if not bit & done][:3])
        cards = ap > 0 and self._scenario.board.towns[town].port
        return min(ap, 3) * _IDLE_AP + cards * _IN_PORT + near * _TOMORROW

    def _rate(self, job: Job, march: int) -> float:
        return job.gain / (march + job.effort + self._worth.weights.setting_out)

    def _around(self, town: str) -> Surroundings:
        if town not in self._surroundings:
            army, scenario, enemies = self._army, self._scenario, self._worth.enemy_towns
            free, ap = scenario.generals[army.id].free_links - army.links, army.ap
            if town != army.town:
                free, ap = 0, ap - self._around(army.town).costs.get(town, 0)
            stuck = self._worth.optional and self._worth.is_stuck(army, town)
            costs = {town: 0} if stuck else self._worth.reach(army.id, town, free, ap)
            jobs = [
                (other, costs[other]) for other in self._jobs if other in costs and other != town
            ]
            jobs.sort(key=lambda each: -self._rate(self._jobs[each[0]], each[1]))
            exits = (
                costs.get(n, _FAR) for n in scenario.board.neighbours[town] if n not in enemies
            )
            self._surroundings[town] = Surroundings(jobs, costs, min(exits, default=_FAR))
        return self._surroundings[town]

    def _marches(self, town: str, ap: int, done: int) -> Iterator[NextAction]:
        depth = done.bit_count() - 1
        breadth = _BREADTH[depth] if depth < len(_BREADTH) and (ap or not depth) else 0
        for other, cost in self._around(town).jobs if breadth else ():
            job, left = self._jobs[other], ap - cost
            if job.bit & done or left < len(job.bands) * self._scenario.costs.attack:
                continue
            if self._keep is None or left >= self._keep.get(other, _FAR):
                burning = other in self._view.pillaged
                value = self._value(
                    other, job.bands, left, bool(job.bands), done | job.bit, burning
                )
                if not depth and job.bands and (self._aids or self._army.ability_waiting):
                    aided = self._aided(other, left, done | job.bit, ())
                    value = max([value, *(move.worth for move in aided)])
                yield NextAction(value, "march", other)
                if not (breadth := breadth - 1):
                    return

    def _onward(self, town: str, ap: int, done: int) -> float:
        key = (town, ap, done)
        if (value := self._values.get(key)) is None:
            worths = [move.worth for move in self._marches(town, ap, done)]
            value = self._values[key] = max(worths, default=2 * _RUINOUS)
        return value

    def _value(
        self, town: str, bands: Bands, ap: int, halted: bool, done: int, burning: bool
    ) -> float:
        key = (town, bands, ap, halted, done, burning)
        if (value := self._values.get(key)) is None:
            value = max([move.worth for move in self._here(town, bands, ap, halted, done, burning)])
            if not halted:
                value = max(value, self._onward(town, ap, done))
            self._values[key] = value
        return value

    def _harm(self, town: str, bands: Bands) -> float:
        key = (town, bands)
        if (harm := self._values.get(key)) is None:
            each = self._jobs[town].band_worth
            harm = self._values[key] = sum([each[d] for d in bands]) + self._worth.threat(
                town, len(bands)
            )
        return harm

    def _here(
        self, town: str, bands: Bands, ap: int, halted: bool, done: int, burning: bool
    ) -> Iterator[NextAction]:
        """Yield what he can do in this town, without marching to another job."""
        worth, scenario = self._worth, self._scenario
        short = max(0, worth.pillage_at[town] - len(bands))
        if burning and ap >= self._pacifying:
            relapse = worth.weights.near_pillage**short if bands else 0
            rest = self._value(town, bands, ap - self._pacifying, halted, done, False)
            yield NextAction(worth.marker * (1 - relapse) + rest, "pacify")
        if not bands:
            yield NextAction(self.resting(town, ap, done), "stop")
            if self._jobs[town].bit & self._depots and not burning:
                yield from self._recruiting(town, ap, done)
            return

        loss = len(bands) * self._attrition
        if worth.goals.is_mobile and not self._post:
            yield from self._among_bands(town, bands, ap, halted, done, burning)
            return
        staying = self.resting(town, ap, done) if self._post in (None, town) else _RUINOUS
        staying += _RUINOUS / 2 * (loss >= self._army.strength) - loss * self._regiment
        yield NextAction(
            staying + worth.marker * worth.weights.holding * (not short and not burning), "stop"
        )
        if not halted and self._post not in (None, town):
            yield NextAction(self.resting(town, ap, done), "leave")
        elif not halted and ap >= (way_out := self._around(town).way_out):
            yield NextAction(self.resting(town, ap - way_out, done), "leave")
        if (left := ap - len(bands) * scenario.costs.attack) >= 0 and self._fighting:
            yield NextAction(self._attack(town, bands, left, done, burning, _UNAIDED), "attack")

    def _among_bands(
        self, town: str, bands: Bands, ap: int, halted: bool, done: int, burning: bool
    ) -> Iterator[NextAction]:
        """Yield what he can do among bands, in a war where they would cost him a town's prize."""
        worth, loss = self._worth, len(bands) * self._attrition
        staying = self._staying(town, ap, done) - worth.exposure(town) - loss * self._regiment
        staying += _RUINOUS / 2 * (loss >= self._army.strength)
        ripe = (
            len(bands) + worth.goals.coming.get(town, 0) >= worth.pillage_at[town] and not burning
        )
        # While he stays, a leader there neither recruits nor marches.
        staying += (
            worth.marker * worth.weights.holding * ripe + worth.goals.at_stake.get(town, 0) / 3
        )
        yield NextAction(staying, "stop")
        if not halted and (way := self.way_out(town, ap, done)):
            yield NextAction(way[0], "leave", way[1])
        if (left := ap - len(bands) * self._scenario.costs.attack) >= 0 and self._fighting:
            yield NextAction(self._attack(town, bands, left, done, burning, _UNAIDED), "attack")

    def way_out(self, town: str, ap: int, done: int) -> tuple[float, str] | None:
        costs, enemies = self._around(town).costs, self._worth.enemy_towns
        exits = [
            t
            for t in self._scenario.board.neighbours[town]
            if t not in enemies and costs.get(t, _FAR) <= ap
        ]
        return max([self.camp(t, ap - costs[t], done) for t in exits[:3]], default=None)

    def _attack(
        self, town: str, bands: Bands, ap_left: int, done: int, burning: bool, aid: AgainstRebels
    ) -> float:
        expected = self._harm(town, bands) - self._worth.marker * (aid.pillages and not burning)
        burning |= aid.pillages
        for standing, chance in attack_survivors(bands, aid.dice, aid.bonus, aid.rerolls).items():
            after = self._value(town, standing, ap_left, False, done, burning)
            expected += chance * (after - self._harm(town, standing))
        return expected

    def _aided(
        self, town: str, ap: int, done: int, waiting: tuple[str, ...]
    ) -> Iterator[NextAction]:
        """Yield his first attack on a town: with what he holds ready, and with each further aid."""
        army, scenario, bands = self._army, self._scenario, self._jobs[town].bands
        burning, left = town in self._view.pillaged, ap - len(bands) * scenario.costs.attack
        if not self._fighting:
            return
        ready = waiting_effects(scenario, army.id, waiting, army.ability_waiting)
        if left >= 0:
            yield NextAction(
                self._attack(town, bands, left, done, burning, combined_aid(ready)), "attack"
            )
        last_marker = not burning and len(self._view.pillaged) + 1 >= scenario.endings.markers
        kept = _CARD_KEPT * (1 if len(army.hand) < scenario.hand.limit else 0.2)
        for card, effect, cost in self._aids:
            aid = combined_aid([*ready, effect])
            if cost <= left and not (aid.pillages and last_marker):
                value = self._attack(town, bands, left - cost, done, burning, aid)
                value += self._worth.side_effects_worth(army, card)
                yield NextAction(value - (kept if card else 0.3), "aid", card=card)

    def _recruiting(self, town: str, ap: int, done: int) -> Iterator[NextAction]:
        price = recruit_cost(self._scenario, town)
        # The search does not count regiments, so it distrusts a second city on one round.
        each = self._regiment * (0.5 if done & self._depots & ~self._jobs[town].bit else 1)
        for raised in range(1, self._worth.recruits(town, self._missing) + 1):
            if (left := ap - raised * price) >= 0:
                rest = max(self.resting(town, left, done), self._onward(town, left, done))
                yield NextAction(raised * each + rest, "recruit")
