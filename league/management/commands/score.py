from collections.abc import Iterable

from league.management.files import FileCommand
from scoring.games.base import State, Step
from scoring.sheet import Replay, score


class Command(FileCommand):
    help = "Check and score sheets."

    def answer(self, given: object) -> tuple[dict[str, object], list[str]]:
        scored = score(given)
        lines = [scored.game.name, _row("Hand", scored.setup.names, scored.state.figures())]
        for number, step in enumerate(scored.steps, 1):
            lines += _hand(scored, number, step)
        lines.append(_figures("Total", scored.state))
        ending = scored.state.ending
        lines.append(f"Finished. {ending.text}" if ending else "Not finished.")
        if ending:
            lines.append(
                f"Won by: {', '.join(scored.setup.names[each] for each in ending.winners)}"
            )
        return scored.as_json(), lines


def _row(label: object, *columns: Iterable[object]) -> str:
    cells = [cell for column in columns for cell in column]
    return f"{label!s:<5}" + "".join(f"{cell!s:>9}" for cell in cells)


def _figures(label: object, state: State) -> str:
    return _row(label, state.totals, state.figures().values())


def _hand(scored: Replay, number: int, step: Step[State]) -> list[str]:
    if not step.complete:
        return [f"{number:<5} bid, and not yet played"]
    workings = [
        f"{'':8}{line.text}"
        if line.side is None
        else f"{'':8}{scored.setup.names[line.side]}: {line.text} ({line.points:+})"
        for line in step.lines
    ]
    return [_figures(number, step.state), *workings]
