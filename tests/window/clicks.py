"""Play a bot's orders through the window with as few clicks as a player could, and count them.

To drag a general to a town is one press of the button, and counts as one click.

Each click is tried first on a copy with the same dice. It is made only if the bot's other orders
then lead to the bot's own position, so orders may change places, but none is added or dropped.
"""

from collections import Counter
from copy import copy
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

from landonfire.players import BOTS
from landonfire.rules.queries import Order
from landonfire.window.panels.battle.losses import share_out
from landonfire.window.session.controller import Controller
from landonfire.window.session.order_sequences import FIGHT
from tests.window.driver import Driver

_MARCHES = ("move", "sail")
_ERRANDS = (*_MARCHES, "attack", "pacify", "recruit", "retreat")
_AHEAD = 80  # of the bot's orders, among which a click's are looked for


class Count(NamedTuple):
    turns: int
    orders: int
    clicks: Counter  # by kind


class _Unwatched(SimpleNamespace):
    busy = False

    @property
    def shown(self):
        return self.game.view()

    def play(self, reports):
        pass


def _after(game, orders):
    game = game.copy()
    for order in orders:
        if not game.allows(order):
            return None
        game.apply(order)
    return game.view()


def _singly(order, controller):
    if controller.asked in ("orders", "prelude") and order.general:
        controller.give_or_aim(order._replace(town=""), "")
    if controller.aim or not order.general or order.verb in ("lose", "discard", "choose"):
        controller.give(order)


class Clicker(Driver):
    def __init__(self, game):
        self.clicks, self._kind = Counter(), "settings"
        super().__init__(game, speed="instant", sound="off")

    def click_at(self, position, seconds=1):
        self.clicks[self._kind] += 1
        super().click_at(position, seconds)

    def tally(self, kind, key):
        self._kind, self._last = kind, key
        self.click(key)

    def settle(self):
        """Watching costs no click."""
        while self.controller.waiting or self.top.busy:
            self.send(seconds=10)
        self.send()

    def step(self, orders):
        """Give some of the orders, and tell which are left."""
        first, controller = orders[0], self.controller
        found, played = self._best(orders), len(self.game.history)
        if dragged := (not found and first.general != controller.chosen):
            found = self._best(orders, first.general)
        assert found, f"no click gives {first}"
        rest, gesture, view = found
        kind = "march, attack, pacify" if controller.asked == "orders" else "battle"
        kind = "draw" if gesture == "fill" else kind
        if dragged and kind != "battle" and self._leads_away(first.general, gesture):
            self.clicks[kind] += 1
            self.drag(f"general:{first.general}", gesture)
        else:
            if dragged:
                self.tally("choose a general", f"general:{first.general}")
            self._single(gesture) if isinstance(gesture, Order) else self.tally(kind, gesture)
        if len(self.game.history) == played and controller.notice:
            self.tally("confirm", self._last)
        self.settle()
        assert self.game.view() == view, gesture
        return rest

    def _leads_away(self, general, gesture):
        kind, _, town = str(gesture).partition(":")
        return kind in ("town", "name") and town != self.game.view().generals[general].town

    def _single(self, order):
        controller = self.controller
        if order.card:
            place = self.game.view().generals[order.general].hand.index(order.card)
            self.tally("discard" if order.verb == "discard" else "card", f"card:{place}")
        elif order.verb == "choose":
            self.tally("tactic" if controller.asked == "tactic" else "dilemma", f"order:{order}")
        elif order.verb in ("lose", "fight", "disengage"):
            self.tally("battle", f"lose:{order.general}" if order.general else order.verb)
        else:
            kind = "march, attack, pacify" if order.verb in (*_MARCHES, "attack", "pacify") else ""
            self.tally(kind or order.verb, order.verb)
        if controller.aim:
            self.tally("target", f"town:{order.town}" if order.town else f"order:{order}")
        if self.spot("confirm"):
            self.tally("confirm", "confirm")

    def _gestures(self, orders, controller):
        """Each is a hotspot or a single order, with what it does to a controller."""
        first = orders[0]
        asked, army = controller.asked, self.game.view().generals.get(controller.chosen)
        if self.spot("fight-out"):
            yield "fight-out", Controller.fight_it_out
        if first == FIGHT and self.spot(f"order:{orders[1]}"):
            yield f"order:{orders[1]}", lambda trial: trial.give(FIGHT, orders[1])
        if asked == "lose":
            yield "share", share_out
        if (not first.general or asked == "lose") and (first != FIGHT or self.spot("fight")):
            yield first, partial(_singly, first)
        turn = orders[: next((n for n, o in enumerate(orders) if o.verb == "end"), len(orders))]
        own = [order for order in turn if order.general == controller.chosen]
        if asked in ("orders", "retreat") and army:
            towns = [army.town, *(o.town for o in own if o.town and o.verb in _ERRANDS)]
            for town in dict.fromkeys(towns):
                yield f"town:{town}", partial(Controller.click_town, town=town)
                yield f"name:{town}", partial(Controller.click_town, town=town, march_only=True)
            yield "rally", Controller.rally
            if controller.can_draw_twice():
                yield "fill", Controller.fill_hand
        for order in dict.fromkeys(own):
            if order.verb not in ("move", "retreat", "lose") and self.game.allows(order):
                yield order, partial(_singly, order)

    def _best(self, orders, general=None):
        """The click that gives the most orders: those it leaves, itself, and the position."""
        found, given = [], len(self.game.history)
        controller = copy(self.controller)
        if general:
            controller.choose(general)
        for gesture, act in self._gestures(orders[:_AHEAD], controller):
            trial = copy(controller)
            trial.game, trial._done, trial._undone = self.game.copy(), [], []
            trial.playback = _Unwatched(game=trial.game)
            act(trial)
            made = [entry.order for entry in trial.game.history[given:]]
            if made and (rest := self._left(orders, made, trial.game)) is not None:
                found.append((rest, gesture, trial.game.view()))
        return min(found, key=lambda each: len(each[0]), default=None)

    def _left(self, orders, made, after):
        """The bot's orders without those made, if they still lead to the bot's position."""
        places = []
        for number, order in enumerate(made):
            free = [(n, o) for n, o in enumerate(orders[:_AHEAD]) if n not in places]
            if order.verb in _MARCHES:  # by any road: the position shows if it was as cheap
                following = made[number + 1] if number + 1 < len(made) else Order("end")
                if following.verb in _MARCHES and following.general == order.general:
                    continue
                road = [(n, o) for n, o in free if o.verb in _MARCHES and o[1] == order.general]
                towns = [o.town for _, o in road]
                if order.town not in towns:
                    return None
                places += [n for n, _ in road[: towns.index(order.town) + 1]]
            elif same := [n for n, o in free if o == order]:
                places.append(same[0])
            else:
                return None
        end = max(places) + 1
        between = [order for n, order in enumerate(orders[:end]) if n not in places]
        if _after(after, between) != _after(self.game, orders[:end]):
            return None
        rest = between + orders[end:]
        onward = next((o for o in rest if o.general == made[-1].general or o.verb == "end"), None)
        if between and made[-1].verb in _MARCHES and onward and onward.verb in _ERRANDS:
            return None  # half an errand, out of its turn, would cost a click later
        return rest


def count_clicks(game, turns=99):
    """The doctrine's orders, and every click that gave them, those for the settings too."""
    window, plan, bot, orders = Clicker(game), game.copy(), BOTS["doctrine"](game.seed), []
    settings = ["zeal:clear", "menu", "standing", "standing:share", "back"]
    while plan.outcome is None and plan.turn <= turns + 1:
        orders.append(order := bot.choose(plan))
        plan.apply(order)
    rest = orders
    while rest and game.turn <= turns:
        while settings and window.controller.asked == "orders":
            window.tally("settings", settings.pop(0))
        rest = window.step(rest)
    assert _after(game, rest) == plan.view()
    return Count(min(turns, game.turn), len(orders) - len(rest), window.clicks)
