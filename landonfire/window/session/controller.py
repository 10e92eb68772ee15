"""The controller, which turns the player's clicks into orders and holds what he has chosen."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, takewhile
from typing import Literal, NamedTuple

from ...game import Game, consequences_of, forecaster_of
from ...players.giving_orders import MOST_ORDERS, fork_after, give_as_far_as_legal
from ...rules.queries import (
    Consequences,
    EndlessChain,
    Forecast,
    Order,
    Panel,
    Preview,
    QuestionRules,
    Refusal,
    Route,
    Routes,
    View,
    blocking_towns,
    ruleset_of,
)
from ...saves.settings import Standing
from ...scenario.phrasing import counted
from ...text import glossary
from ...world.components import INFANTRY
from ...world.reports import Question
from . import order_sequences
from .move_plans import MovePlan, clear_town, plan_move
from .playback import Playback

# What a click on a town does there: nothing, one attack or pacifying, or all that it takes.
ClickMode = Literal["march", "once", "clear"]
_AT_LEISURE = ("ability", "discard")  # These are always open, so they do not keep a general chosen.


class Aim(NamedTuple):
    """An order that is waiting for the player to pick its target."""

    order: Order
    name: str  # of the card, the ability or the order


class Controller:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.scenario = game.scenario
        self.playback = Playback(game)
        self.rules = ruleset_of(game.scenario)
        self.forecast: Forecast | None = None  # It may be of an earlier moment of this turn.
        self._forecast_turn = 0
        self.click_mode: ClickMode = "once"
        self.standing: tuple[Standing, ...] = ()
        self._opened = game.turn  # the last turn whose free draws have been seen to
        self._stopped_short = ("", 0)  # Who last shied from a risky attack, and at which move.
        self.chosen = ""
        self.aim: Aim | None = None
        self.notice = ""  # It is shown in place of the prompt, until the next action.
        self.spotlight: str | None = None  # a town picked out from the log
        self.trail: tuple[tuple[str, str], ...] = ()  # marches to draw, each from town to town
        # What the last click did unasked: chose the next general, or aimed a card at this town.
        self.passed_on, self.aimed_at = False, ""
        self.moves = 0  # counts every change to the game, undoing too
        # A march of several links is one step, so these hold the orders in each step.
        self._done: list[int] = []
        self._undone: list[int] = []
        self._question: Question | None = None
        self._settle()

    @property
    def shown(self) -> View:
        """The board as it is on the screen, which may lag behind the game."""
        return self.playback.shown

    @property
    def waiting(self) -> bool:
        """Whether orders must wait until what has happened has been shown."""
        return self.playback.busy

    @property
    def asked(self) -> str:
        question = self.playback.shown.question
        return question.kind if question and not self.waiting else ""

    @property
    def question(self) -> QuestionRules | None:
        """The rules of the question in hand, once what led up to it has been shown."""
        return self.rules.questions.get(self.asked)

    @property
    def panel(self) -> Panel | None:
        return self.question.panel if self.question else None

    def takes(self, verb: str) -> bool:
        """Tell whether the question in hand has orders of this verb, legal just now or not."""
        asked = self.question
        return asked is not None and verb in (*asked.verb_named, *asked.army_wide_verb_named)

    @property
    def fresh_forecast(self) -> Forecast | None:
        """The forecast for the position that is shown, if it is ready."""
        return None if self.waiting else self._forecaster.result

    def work_on_forecast(self) -> bool:
        """Play one more trial of the forecast, if one is needed. Return whether it was."""
        if self._forecaster.result or self.waiting:
            return False
        self._forecaster.run_trial()
        if self._forecaster.result:
            self.finish_forecast()
        return True

    def finish_forecast(self) -> Forecast:
        self.forecast, self._forecast_turn = self._forecaster.finish(), self.game.turn
        return self.forecast

    def _settle(self) -> None:
        """Refresh all that depends on the position, after the game has moved."""
        self.aim, self.notice, self.spotlight = None, "", None
        self.passed_on, self.aimed_at = False, ""
        self.moves += 1
        self._forecaster = forecaster_of(self.game)
        was_set_up = self._question and self._question.kind in ("staff", "reform")
        if self._forecast_turn != self.game.turn or was_set_up:
            self.forecast = None
        self.legal = self.game.legal_orders()
        self._allowed = {*self.legal, *(Order(o.verb, o.general, o.card) for o in self.legal)}
        self._consequences: dict[Order, Consequences] = {}
        self._costs: dict[Order, int] = {}
        asked, self._question = self._question, self.game.view().question
        able, playing = self._choosable(), [o.general for o in self.legal if o.verb == "play"]
        if Order("fight") in self.legal and asked != self._question:
            able = playing or able  # It opens on a general with guns, or they might go unnoticed.
        if able and self.chosen not in able:
            self.chosen = able[0]
        self._find_reach()

    def _choosable(self) -> list[str]:
        """Return the generals that the question in hand is put to, or else all who are there."""
        view, able = self.game.view(), [order.general for order in self.legal if order.general]
        if able and order_sequences.panel_of(self.game) not in (Panel.ORDERS, Panel.BATTLE):
            return able
        field = view.question and view.question.town
        present = view.armies_in(field) if field else ()
        return [army.id for army in present or view.generals.values()]

    def _find_reach(self) -> None:
        """Find the towns that a click would act on, and the orders that it would give."""
        on_map = order_sequences.panel_of(self.game) == Panel.MAP
        self.reach: Mapping[str, Route] = {
            order.town: Route(order.town, self.game.cost(order), (order,))
            for order in self.legal
            if order.town and order.general == self.chosen
            if (order[:3] == self.aim.order[:3] if self.aim else on_map)
        }
        if not (self.aim or self.reach) and self.chosen:
            self.reach = self.game.routes(self.chosen)
        self._previews: dict[tuple[Order, ...], Preview] = {}
        self._plans: dict[str, MovePlan] = {}

    def _completions(self, order: Order) -> list[Order]:
        """Return the legal orders with this verb, general and card, whatever their target."""
        return [each for each in self.legal if each[:3] == order[:3]]

    def aim_choices(self) -> list[Order]:
        """Return the ways to finish the order being aimed that need no town."""
        return [o for o in self._completions(self.aim.order) if not o.town] if self.aim else []

    def march_costs(self) -> Mapping[str, int]:
        """Return the AP that it costs the chosen general to get to each town in reach."""
        if isinstance(self.reach, Routes):
            return self.reach.costs
        return {t: route.cost for t, route in self.reach.items() if route.orders[0].verb == "sail"}

    def last_links(self) -> Mapping[str, str]:
        """Return, for each town that he can march to, the town before it on his route."""
        start = self.game.view().generals[self.chosen].town
        links = {}
        for town in self.march_costs():
            *before, last = self.reach[town].orders
            if last.verb == "move":
                links[town] = before[-1].town if before else start
        return links

    def preview(self, orders: tuple[Order, ...]) -> Preview:
        """Return the preview of the last of these orders, once those before it have been given."""
        if orders not in self._previews:
            trial = fork_after(self.game, orders[:-1])
            able = trial.allows(orders[-1])
            self._previews[orders] = trial.preview(orders[-1]) if able else Preview(0)
        return self._previews[orders]

    def consequences(self, order: Order) -> Consequences:
        """Return what a card, an ability or a course would do, at any town that it may name."""
        if self.waiting or order.verb not in ("play", "ability", "choose"):
            return Consequences()
        if order not in self._consequences:
            aimed = not (order.town or order.option)
            ways = [o for o in self.legal if o == order or (aimed and o[:3] == order[:3])]
            self._consequences[order] = consequences_of(self.game, ways) if ways else Consequences()
        return self._consequences[order]

    def choose(self, general: str) -> None:
        """Choose a general, unless the current question is put only to others."""
        if general not in self.game.view().generals:
            return
        if self.legal and self.legal[0].general and general not in self._choosable():
            self.notice = str(self.game.why_not(self.legal[0]._replace(general=general)) or "")
        else:
            self.chosen, self.aim, self.notice = general, None, ""
            self.passed_on = False
            self._find_reach()

    def click_general(self, general: str) -> None:
        """Choose a general or, if the question asks for an army, answer it with his."""
        if self.panel == Panel.ARMY:
            self.give(self.legal[0]._replace(general=general))
        else:
            self.choose(general)

    def click_next_general_in(self, town: str) -> None:
        """Click the general whose face is on top of a town's stack, or the next if he is chosen."""
        if self.panel == Panel.MAP and town in self.reach:  # An army may retreat to join them.
            self.click_town(town)
            return
        names = [army.id for army in self.shown.armies_in(town)]
        place = names.index(self.chosen) if self.chosen in names else -1
        answers = self.panel == Panel.ARMY and place >= 0
        self.click_general(self.chosen if answers else names[(place + 1) % len(names)])

    def allows(self, order: Order) -> bool:
        """Tell whether the order is legal, with some town if it needs one."""
        return not self.waiting and order in self._allowed

    def refusal(self, order: Order) -> Refusal | None:
        if self.waiting or self.allows(order):
            return None
        return self.game.why_not(self._completed(order))

    def cost(self, order: Order) -> int:
        if order.verb == "sail":  # A port with the French in it would cost more.
            return self.scenario.costs.sail
        if order not in self._costs:
            self._costs[order] = self.game.cost(self._completed(order))
        return self._costs[order]

    def _completed(self, order: Order) -> Order:
        """Give a button's order any town or arm that it lacks, so that the rules can judge it."""
        board, army = self.scenario.board, self.game.view().generals.get(order.general)
        towns = {"sail": board.ports, "replace": board.cities, "withdraw": board.ports}
        if order.verb in towns and not order.town:
            others = (town for town in towns[order.verb] if not army or town != army.town)
            return order._replace(town=next(others, board.capital))
        return order._replace(arm=INFANTRY) if order.verb == "elite" and not order.arm else order

    def give(self, *orders: Order) -> None:
        if self.waiting:
            return
        if refusal := self.game.why_not(orders[0]):
            self.notice = str(refusal)
            return
        self._give_while_legal(orders)

    def _give_while_legal(self, orders: Iterable[Order]) -> None:
        """Give orders for as long as they stay legal, since one may set off a question."""
        given, fault = 0, ""
        legal = takewhile(self.game.allows, chain(orders, self._automatic_orders()))
        try:
            for order in islice(legal, MOST_ORDERS):
                self.playback.play(self.game.apply(order))
                given += 1
        except EndlessChain as error:
            fault = str(error)
        if given:
            self._done.append(given)
            self._undone.clear()
            self._settle()
            self._pass_on()
        self.notice = fault

    def _automatic_orders(self) -> Iterator[Order]:
        """Yield the orders that the standing orders add after any other."""
        game = self.game
        if "share" in self.standing:
            yield from order_sequences.shared_losses(game)
        if self._opened != game.turn and order_sequences.panel_of(game) == Panel.ORDERS:
            self._opened = game.turn
            if "draw" in self.standing:
                yield from order_sequences.free_draws(game)

    def fight_it_out(self) -> None:
        if self.allows(order_sequences.FIGHT):
            self._give_while_legal(order_sequences.fought_out(self.game))

    def can_draw_twice(self) -> bool:
        army, scenario = self.shown.generals[self.chosen], self.scenario
        has_room = len(army.hand) + 2 * scenario.hand.draw <= scenario.hand.limit
        can_pay = army.ap >= 2 * scenario.costs.draw
        return has_room and can_pay and self.allows(Order("draw", army.id))

    def fill_hand(self) -> None:
        if self.allows(Order("draw", self.chosen)):
            self._give_while_legal(order_sequences.filling(self.game, self.chosen))

    def generals_in_reach(self) -> list[str]:
        """Return the generals who could march to the chosen one."""
        army = self.game.view().generals.get(self.chosen)
        if army is None or self.panel != Panel.ORDERS:
            return []
        return order_sequences.generals_in_reach(self.game, army.town)

    def rally(self) -> None:
        if self.generals_in_reach():
            town = self.game.view().generals[self.chosen].town
            self._give_while_legal(order_sequences.rallying(self.game, town, self.standing))

    def only_target(self, order: Order) -> Order | None:
        """Return the order with its only target, if the standing orders let one click give it."""
        if "aim" not in self.standing or order.verb not in ("play", "ability"):
            return None
        ways = self._completions(order)
        return ways[0] if len(ways) == 1 and ways[0].town else None

    def _pass_on(self) -> None:
        """Choose the next general who has AP, if the chosen one can do no more."""
        armies = self.game.view().generals
        if order_sequences.panel_of(self.game) != Panel.ORDERS or self.chosen not in armies:
            return
        able = any(o.general == self.chosen and o.verb not in _AT_LEISURE for o in self.legal)
        if not (armies[self.chosen].ap or able):
            names = list(armies)
            place = names.index(self.chosen)
            if fresh := [name for name in names[place:] + names[:place] if armies[name].ap]:
                self.choose(fresh[0])
                self.passed_on = True

    def give_or_aim(self, order: Order, name: str) -> None:
        """Give an order, or first ask for its target. A second call cancels the aiming."""
        if order.town or order.arm or self._completions(order) == [order]:
            if order.verb == "recruit" and "recruit" in self.standing and not self.waiting:
                more = order_sequences.free_recruits(self.game, order.general)
                self._give_while_legal(chain([order], more))
            else:
                self.give(order)
        elif whole := self.only_target(order):
            self.give(whole)
            self.aimed_at = whole.town
        elif self.allows(order):
            self.aim = None if self.aim and self.aim.order == order else Aim(order, name)
            self.notice = ""
            self._find_reach()
        else:
            self.notice = str(self.refusal(order) or "")

    def cancel(self) -> None:
        self.aim, self.notice, self.spotlight = None, "", None
        self._find_reach()

    def why_not_town(self, town: str) -> Refusal | None:
        """Return why a click on a town that is out of reach does nothing."""
        army, board = self.game.view().generals.get(self.chosen), self.scenario.board
        if self.waiting or army is None or town in self.reach:
            return None
        if self.aim and self.aim.order.verb == "elite":
            return Refusal(("elite-units",), "Choose an arm, on the left")
        if self.aim:
            return self.refusal(self.aim.order._replace(town=town))
        if town == army.town:
            return None
        verb = self.legal[0].verb if self.panel == Panel.MAP else "move"
        refusal = self.game.why_not(Order(verb, army.id, town=town))
        if refusal and refusal.rule == "3.3" and town not in board.neighbours[army.town]:
            name, there = self.scenario.generals[army.id].name, board.towns[town].name
            why = f": the enemy blocks the road at {at}" if (at := self.roadblock(town)) else ""
            return Refusal(refusal.rules, f"{name} cannot reach {there} on {army.ap} AP{why}")
        return refusal

    def roadblock(self, town: str) -> str:
        """Return the names of the towns that close the chosen general's shortest road, if any."""
        view = self.game.view()
        blocking = blocking_towns(view, view.generals[self.chosen].town, town)
        return glossary.towns(self.scenario, blocking)

    def plan_for(self, town: str, *, march_only: bool = False) -> MovePlan | None:
        """Return what a click on a town would have the general do, if it would send him."""
        army = self.game.view().generals.get(self.chosen)
        if self.panel != Panel.ORDERS or self.aim or army is None:
            return None
        if town not in self._plans and (town == army.town or town in self.reach):
            route = self.reach.get(town, Route(town, 0, ()))
            self._plans[town] = plan_move(self.game, self.chosen, route)
        plan = self._plans.get(town)
        if plan and (march_only or self.click_mode == "march"):
            plan = plan._replace(action=None)
        return plan if plan and (plan.march or plan.action) else None

    def _orders_of(self, plan: MovePlan, town: str, *, march_only: bool) -> Iterator[Order]:
        """Yield a plan's orders lazily, since each depends on the result of the one before."""
        game = self.game
        insists = self._stopped_short == (self.chosen, self.moves) and not plan.march
        recruits = "recruit" in self.standing and not march_only
        yield from order_sequences.recruiting(game, plan.march) if recruits else plan.march
        if plan.action and self.click_mode == "clear":
            yield from clear_town(game, plan.action, town, at_any_risk=insists)
        elif plan.action:
            yield plan.action

    def _run(self, plan: MovePlan, town: str, *, march_only: bool) -> None:
        general, game = self.chosen, self.game
        self._give_while_legal(self._orders_of(plan, town, march_only=march_only))
        army = game.view().generals.get(general)
        clearing = plan.action and self.click_mode == "clear" and army and army.town == town
        if clearing and (loss := order_sequences.attrition_risk(game, Order("attack", general))):
            self._stopped_short = general, self.moves
            self.notice = (
                f"{self.scenario.generals[general].name} can still step out. Staying may cost "
                f"{counted(loss, 'regiment')}. Click again to attack."
            )

    def recruits_on(self, plan: MovePlan) -> bool:
        """Tell whether the general would take free recruits on the way."""
        trial = self.game.fork(seed=0)
        given = give_as_far_as_legal(trial, order_sequences.recruiting(trial, plan.march))
        return "recruit" in self.standing and any(order.verb == "recruit" for order in given)

    def odds_of(self, plan: MovePlan) -> Preview:
        return self.preview((*plan.march, plan.action) if plan.action else plan.march)

    def set_click_mode(self, click_mode: ClickMode) -> None:
        self.click_mode = click_mode

    def click_town(self, town: str, *, march_only: bool = False) -> None:
        if plan := self.plan_for(town, march_only=march_only):
            self._run(plan, town, march_only=march_only)
        elif town in self.reach and self.panel == Panel.MAP and "together" in self.standing:
            order = self.reach[town].orders[0]
            orders = [order] if march_only else order_sequences.retreating(self.game, order)
            self._give_while_legal(orders)
        elif town in self.reach:
            self.give(*self.reach[town].orders)
        else:
            self.notice = str(self.why_not_town(town) or "")

    def undo(self) -> None:
        if not self.waiting and self.game.can_undo:
            orders = self._done.pop() if self._done else 1
            self._choose_last_ordered()
            self._undone.append(sum(self.game.undo() for _ in range(orders)))
            self._jump()

    def redo(self) -> None:
        if not self.waiting and self.game.can_redo:
            orders = self._undone.pop() if self._undone else 1
            self._done.append(sum(self.game.redo() for _ in range(orders)))
            self._choose_last_ordered()
            self._jump()

    def _choose_last_ordered(self) -> None:
        if (order := self.game.history[-1].order) and order.general:
            self.chosen = order.general

    def _jump(self) -> None:
        self.playback.catch_up()
        self._settle()


class Spectator(Controller):
    """A controller from which no order can be given."""

    @property
    def waiting(self) -> bool:
        return True

    def choose(self, general: str) -> None:
        self.chosen = general

    def watch(self, game: Game) -> None:
        """Show another position of the same scenario."""
        self.game, self.playback, self.trail = game, Playback(game), ()
        self._settle()
