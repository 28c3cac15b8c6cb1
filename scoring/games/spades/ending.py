"""When a game of Spades is over, and why."""

from dataclasses import dataclass

from scoring.games.base import Ending, Setup, State, counted, leaders
from scoring.games.spades.rules import SpadesRules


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
        return Ending((boston,), "boston", f"{names[boston]} took all 13 tricks.")

    losses = [_loss(rules, state, side) for side in (0, 1)]
    for side, loss in enumerate(losses):
        if loss and not losses[1 - side]:
            return Ending((1 - side,), loss[0], f"{names[side]} {loss[1]}.")

    ahead = leaders(state.totals)
    if len(ahead) > 1:
        return None
    leader = names[ahead[0]]
    if all(losses):
        return Ending(ahead, "both_lost", f"Both sides went out; {leader} had the higher total.")
    if max(state.totals) >= rules.target:
        return Ending(ahead, "target", f"{leader} reached {rules.target}.")
    if rules.hand_limit is not None and state.dealt >= rules.hand_limit:
        return Ending(ahead, "hand_limit", f"{leader} led after {counted(state.dealt, 'hand')}.")
    if state.time_called:
        return Ending(ahead, "time", f"{leader} led when time was up.")
    return None


def _loss(rules: SpadesRules, state: SpadesState, side: int) -> tuple[str, str] | None:
    if rules.floor is not None and state.totals[side] <= rules.floor:
        return "floor", f"fell to {rules.floor} or below"
    if rules.sets_to_lose is not None and state.sets[side] >= rules.sets_to_lose:
        return "sets", f"had {counted(state.sets[side], 'set')}"
    running = state.sets_running[side]
    if rules.sets_running_to_lose is not None and running >= rules.sets_running_to_lose:
        return "sets_running", f"had {running} sets running"
    return None
