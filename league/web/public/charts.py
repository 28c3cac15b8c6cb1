"""Line charts, laid out here and drawn by parts/chart.html. Lines are named at their ends."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Any

from league.queries.sheets import Sheet
from scoring.ratings import AVERAGE

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 360, 34, 250, 12, 24
LABEL_HEIGHT = 15
MOST_LINES = 20
STYLES = 8


@dataclass(frozen=True)
class Curve:
    name: str
    points: str
    label_y: int
    end_y: int
    style: int


@dataclass(frozen=True)
class Chart:
    description: str
    height: int
    lines: list[Curve]
    y_ticks: list[tuple[int, int]]  # Each value with its place.
    x_ticks: list[tuple[object, int]]
    width, left, right = WIDTH, LEFT, RIGHT


def running_chart(sheet: Sheet) -> Chart | None:
    states = [sheet.replay.game.start(sheet.replay.setup), *(s.state for s in sheet.counted_steps)]
    if len(states) < 3:
        return None
    game, names = sheet.replay.game, sheet.replay.setup.names
    series = [(name, [each.totals[side] for each in states]) for side, name in enumerate(names)]
    if game.has_pool:
        series.append(("Pool", [each.pool for each in states]))
    values = [value for _, line in series for value in line]
    step = _step(max(values) - min(values), 5)
    low, high = min(values) // step * step, -(-max(*values, 1) // step) * step
    description = f"Running {game.unit}, hand by hand. The table of hands has the same figures."
    return _chart(description, series, range(len(states)), range(high, low - 1, -step))


def positions_chart(
    rows: Sequence[Mapping[str, Any]], rounds: Sequence[Mapping[str, Any]]
) -> Chart | None:
    if len(rounds) < 2 or not rows:
        return None
    series = [(row["name"], row["places"]) for row in rows[:MOST_LINES]]
    lowest = max(2, len(series), *(place for _, places in series for place in places))
    step = _step(lowest, MOST_LINES)
    description = "Places, round by round. The table that follows has the same figures."
    return _chart(
        description, series, [each["number"] for each in rounds], range(1, lowest + step, step)
    )


def rating_chart(
    history: Sequence[tuple[date, int]], write: Callable[[date, str], str]
) -> Chart | None:
    if len(history) < 2:
        return None
    days, values = zip(*history, strict=True)
    least, most = min(*values, AVERAGE - 20), max(*values, AVERAGE + 20)
    step = _step(most - least, 5)
    description = f"The rating over time, from {values[0]} to {values[-1]}."
    series = [(f"Now {values[-1]}", values), ("Average", [AVERAGE] * len(values))]
    dates = [write(each, "j M Y" if days[0].year < days[-1].year else "j M") for each in days]
    ys = range(-(-most // step) * step, least // step * step - 1, -step)
    return _chart(description, series, dates, ys, every=len(days) - 1)


def _step(span: int, most_ticks: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most_ticks))


def _chart(
    description: str,
    series: Sequence[tuple[str, Sequence[int]]],
    xs: Sequence[object],
    ys: Sequence[int],
    every: int = 0,
) -> Chart:
    """`ys` are the values marked on the axis, from the top down."""
    plot = max(140, (len(series) - 1) * (LABEL_HEIGHT + 5))

    def x_of(index: int) -> int:
        return LEFT + round(index * (RIGHT - LEFT) / (len(xs) - 1))

    def y_of(value: int) -> int:
        return TOP + round((value - ys[0]) * plot / (ys[-1] - ys[0]))

    from_the_top = sorted(enumerate(series), key=lambda each: y_of(each[1][1][-1]))
    lines: list[Curve] = []
    for rank, (index, (name, values)) in enumerate(from_the_top):
        end_y = y_of(values[-1])
        leaving_room = TOP + plot - (len(series) - 1 - rank) * LABEL_HEIGHT
        label_y = max(min(end_y, leaving_room), lines[-1].label_y + LABEL_HEIGHT if lines else TOP)
        points = " ".join(f"{x_of(at)},{y_of(value)}" for at, value in enumerate(values))
        lines.append(Curve(name, points, label_y, end_y, index % STYLES))
    every = every or _step(len(xs), 10)
    return Chart(
        description,
        TOP + plot + BOTTOM,
        lines,
        [(value, y_of(value)) for value in ys],
        [(value, x_of(index)) for index, value in enumerate(xs) if index % every == 0],
    )
