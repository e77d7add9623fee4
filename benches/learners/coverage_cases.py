"""Problems on which error bars tend to fail, and the bundled tables: rows to fit, and new ones."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from problems import Array

Rows = tuple[Array, Array]
Span = tuple[float, float]
Source = Callable[[Generator, int], Rows]

DATA = Path(__file__).resolve().parents[2] / "data"
NEW_ROWS = 400
HELD_OUT = 0.3


@dataclass
class Case:
    draw: Callable[[Generator], tuple[Rows, Rows]]
    on_columns: bool = False


def curve(f: Callable[[Array], Array], noise_sd: float, *spans: Span) -> Source:
    def rows(rng: Generator, count: int) -> Rows:
        x = rng.uniform(*np.resize(spans, (count, 2)).T)
        return x[:, None], f(x) + rng.normal(0, noise_sd, count)

    return rows


def friedman(noise_sd: float) -> Source:
    def rows(rng: Generator, count: int) -> Rows:
        x = rng.random((count, 10))
        p, q, r, s, t = x.T[:5]
        f = 10 * np.sin(np.pi * p * q) + 20 * (r - 0.5) ** 2 + 10 * s + 5 * t
        return x, f + rng.normal(0, noise_sd, count)

    return rows


def plane(columns: int, used: int, noise_sd: float) -> Source:
    def rows(rng: Generator, count: int) -> Rows:
        x = rng.normal(size=(count, columns))
        return x, x[:, :used] @ np.resize([2, -2], used) + rng.normal(0, noise_sd, count)

    return rows


def fresh(source: Source, count: int, new: Source | None = None, on_columns: bool = False) -> Case:
    return Case(lambda rng: (source(rng, count), (new or source)(rng, NEW_ROWS)), on_columns)


def copied(source: Source, count: int, times: int) -> Case:
    def draw(rng: Generator) -> tuple[Rows, Rows]:
        x, y = source(rng, count)
        return (x.repeat(times, axis=0), y.repeat(times)), source(rng, NEW_ROWS)

    return Case(draw)


def bundled(name: str, on_columns: bool = False) -> Case:
    def draw(rng: Generator) -> tuple[Rows, Rows]:
        table = rng.permutation(np.loadtxt(DATA / f"{name}.csv", delimiter=",", skiprows=1))
        new, known = np.split(table, [round(HELD_OUT * len(table))])
        return (known[:, :-1], known[:, -1]), (new[:, :-1], new[:, -1])

    return Case(draw, on_columns)


def wave(*spans: Span) -> Source:
    return curve(np.sin, 0.1, *spans)


def trend(span: Span) -> Source:
    return curve(lambda x: 2 * x, 0.5, span)


SINC = curve(lambda x: np.sinc(x / np.pi), 0.1, (-10, 10))
CASES = {
    "A curve, 100 rows": fresh(SINC, 100),
    "The same, 20 rows": fresh(SINC, 20),
    "Ten inputs, 240 rows": fresh(friedman(1), 240),
    "The same, 300 rows, little noise": fresh(friedman(0.1), 300),
    "The same, 50 rows": fresh(friedman(1), 50),
    "A curve, each row three times": copied(curve(np.sin, 0.4, (-3, 3)), 60, 3),
    "Ten inputs, each row twice": copied(friedman(1), 100, 2),
    "In a gap": fresh(wave((0, 8), (13, 20)), 150, wave((8, 13))),
    "Beyond a wave": fresh(wave((0, 12)), 150, wave((12, 20))),
    "Beyond a trend": fresh(trend((0, 10)), 100, trend((10, 30))),
    "50 rows, 100 columns": fresh(plane(100, 4, 1), 50, on_columns=True),
    "The same, little noise": fresh(plane(100, 5, 0.1), 50, on_columns=True),
    "100 rows, 100 columns": fresh(plane(100, 6, 1), 100, on_columns=True),
    "50 rows, 100 inputs of a kernel": fresh(plane(100, 4, 1), 50),
    "Motorcycle": bundled("mcycle"),
    "Boston": bundled("boston"),
    "Boston, on columns": bundled("boston", on_columns=True),
    "Births, on columns": bundled("births14", on_columns=True),
}
