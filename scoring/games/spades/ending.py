"""When a game of Spades is over, and why."""

from dataclasses import dataclass

from scoring.games.base import Ending, Setup, State, counted, leaders, led_at_time
from scoring.games.spades.rules import SpadesRules, tricks_in_a_hand


@dataclass(frozen=True, kw_only=True)
class SpadesState(State):
    bags: tuple[int, ...] = (0, 0)
    sets: tuple[int, ...] = (0, 0)
    sets_running: tuple[int, ...] = (0, 0)

    def figures(self) -> dict[str, object]:
        return {"bags": list(self.bags)}


def judge(setup: Setup[SpadesRules], state: SpadesState, boston: int | None) -> Ending | None:
    rules, names = setup.rules, setup.names
    if boston is not None and rules.boston_wins:
        text = f"{names[boston]} took all {tricks_in_a_hand(setup.sides)} tricks."
        return Ending((boston,), "boston", text)

    losses = [_loss(rules, state, side) for side in range(setup.sides)]
    staying = [side for side, loss in enumerate(losses) if not loss]
    for side, loss in enumerate(losses):
        if loss and staying:
            best, *level = leaders([state.totals[each] for each in staying])
            return None if level else Ending((staying[best],), loss[0], f"{names[side]} {loss[1]}.")

    ahead = leaders(state.totals)
    if len(ahead) > 1:
        return None
    leader = names[ahead[0]]
    if all(losses):
        how = "Both sides went out" if setup.sides == 2 else "Everyone went out"
        return Ending(ahead, "both_lost", f"{how}; {leader} had the higher total.")
    if max(state.totals) >= rules.target:
        return Ending(ahead, "target", f"{leader} reached {rules.target}.")
    if rules.hand_limit is not None and state.dealt >= rules.hand_limit:
        return Ending(ahead, "hand_limit", f"{leader} led after {counted(state.dealt, 'hand')}.")
    return led_at_time(setup, state.totals) if state.time_called else None


def _loss(rules: SpadesRules, state: SpadesState, side: int) -> tuple[str, str] | None:
    if rules.floor is not None and state.totals[side] <= rules.floor:
        return "floor", f"fell to {rules.floor} or below"
    if rules.sets_to_lose is not None and state.sets[side] >= rules.sets_to_lose:
        return "sets", f"had {counted(state.sets[side], 'set')}"
    running = state.sets_running[side]
    if rules.sets_running_to_lose is not None and running >= rules.sets_running_to_lose:
        return "sets_running", f"had {running} sets running"
    return None
