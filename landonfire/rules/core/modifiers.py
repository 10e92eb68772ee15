"""How a system changes a value that another rule works out.

    @modifiable
    def opening_losses(forces, town): ...

    class Loyalists(System):
        @modifies(opening_losses)
        def none_in_a_city(self, losses, forces, town):
            return 0 if forces.scenario.board.towns[town].city else losses

Each modifier is given the value so far and the rule's own arguments. They apply in the order of
`ruleset.SYSTEMS`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from .game_state import GameState

F = TypeVar("F", bound=Callable[..., Any])


def modifiable(rule: F) -> F:
    """Let systems modify the result of a function whose first argument is a World or a View."""

    @wraps(rule)
    def modified(state: GameState, *arguments: Any) -> Any:
        value = rule(state, *arguments)
        for modifier in state.modifiers.get(modified, ()):
            value = modifier(value, state, *arguments)
        return value

    return cast("F", modified)


def modifies(rule: Callable[..., Any]) -> Callable[[F], F]:
    """Mark a system's method as a modifier of a `modifiable` function."""

    def marked(method: F) -> F:
        vars(method)["modifies"] = rule
        return method

    return marked
