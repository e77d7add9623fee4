"""Writes the benchmark's problems, one JSON file each: `problems.py FOLDER NAME...`.

Every contestant reads these files, so all fit the same numbers. The kernel is exp(-|x - x'|²/r²).
"""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Problem = dict[str, Any]

DATA = Path(__file__).resolve().parents[2] / "data"
TEST_ROWS = 1000
SINC_NOISE_SD = 0.1
DICTIONARY_NOISE_SD = 0.01
#: Rows and columns, then the number of true columns and the seed.
DICTIONARIES = {(100, 256): (10, 1), (512, 2048): (50, 2)}


def rows(x: Array, y: Array) -> Problem:
    """Seven digits, as a file would have, so that the last bit of a sine decides nothing."""

    def rounded(values: Array) -> list[float]:
        return [float(f"{value:.7g}") for value in values.ravel()]

    return {"inputs": rounded(x), "dimension": x.shape[1], "targets": rounded(y)}


def standardised(x: Array, y: Array, test_x: Array, test_y: Array) -> Problem:
    mean, sd = x.mean(0), x.std(0)
    return {"training": rows((x - mean) / sd, y), "test": rows((test_x - mean) / sd, test_y)}


def bundled(name: str) -> tuple[Array, Array]:
    table = np.loadtxt(DATA / f"{name}.csv", delimiter=",", skiprows=1)
    return table[:, :-1], table[:, -1]


def sinc(count: int, noise_sd: float = SINC_NOISE_SD, epsilon: float = 0.1) -> Problem:
    def sample(count: int, noise_sd: float) -> Problem:
        x = np.linspace(-10, 10, count)
        noise = noise_sd * np.random.default_rng(count).standard_normal(count)
        return rows(x[:, None], np.sinc(x / np.pi) + noise)

    data = {"training": sample(count, noise_sd), "test": sample(TEST_ROWS, 0)}
    return {**data, "width": 3, "cost": 1, "epsilon": epsilon}


def clean(count: int) -> Problem:
    """Sinc without noise, on which the SVM keeps about as many vectors at any size."""
    return sinc(count, noise_sd=0, epsilon=0.01)


def friedman_function(u: Array) -> Array:
    wave = 10 * np.sin(np.pi * u[:, 0] * u[:, 1])
    return wave + 20 * (u[:, 2] - 0.5) ** 2 + 10 * u[:, 3] + 5 * u[:, 4]


def in_cube(function: Callable[[Array], Array], shape: tuple[int, int], noise_sd: float) -> Problem:
    """Inputs that are uniform from 0 to 1. The test rows have no noise."""
    random = np.random.default_rng(shape)
    x, test_x = random.random(shape), random.random((TEST_ROWS, shape[1]))
    y = function(x) + noise_sd * random.standard_normal(len(x))
    return {"training": rows(x, y), "test": rows(test_x, function(test_x))}


def friedman(count: int, noise_hundredths: int) -> Problem:
    return in_cube(friedman_function, (count, 10), noise_hundredths / 100)


def smooth(count: int) -> Problem:
    def function(u: Array) -> Array:
        waves = np.sin(3 * u[:, 0] + u[:, 1]) + np.cos(2 * u[:, 2]) * u[:, 3]
        return waves + np.exp(-u[:, 4] * u[:, 5]) + (u[:, 6] - u[:, 7]) ** 2

    return in_cube(function, (count, 8), 0.01)


def surface(count: int, width_hundredths: int, noise_thousandths: int) -> Problem:
    """Two inputs, whose kernel has a rank of some hundreds: neither low nor full."""

    def function(u: Array) -> Array:
        return np.sin(6 * u[:, 0]) * np.cos(4 * u[:, 1]) + u[:, 0] * u[:, 1]

    noise_sd = noise_thousandths / 1000
    data = in_cube(function, (count, 2), noise_sd)
    return {**data, "width": width_hundredths / 100, "cost": 10, "epsilon": noise_sd}


def upload(count: int) -> Problem:
    """The table that the page's benchmark uploads: a noisy plane in two of ten inputs."""
    waves = np.sin(np.outer(np.arange(1, count + TEST_ROWS + 1) ** 2, np.arange(1, 12)))
    x, plane = waves[:, :10], waves[:, 0] + 2 * waves[:, 1]
    y = plane + 0.1 * waves[:, 10]
    return {"training": rows(x[:count], y[:count]), "test": rows(x[count:], y[count:])}


def friedman1() -> Problem:
    random = np.random.default_rng([2000, 0])
    x, noise = random.random((240, 10)), random.standard_normal(240)
    test_x = random.random((TEST_ROWS, 10))
    data = standardised(x, friedman_function(x) + noise, test_x, friedman_function(test_x))
    return {**data, "width": 6, "cost": 150, "epsilon": 1}


def boston() -> Problem:
    x, y = bundled("boston")
    training, test = np.split(np.random.default_rng([2000, 0]).permutation(len(y)), [481])
    data = standardised(x[training], y[training], x[test], y[test])
    return {**data, "width": 3.5, "cost": 90, "epsilon": 2}


def pima() -> Problem:
    data = standardised(*bundled("pima_train"), *bundled("pima_test"))
    return {**data, "classes": True, "width": 6, "cost": 1}


def ripley() -> Problem:
    data = {"training": rows(*bundled("ripley_train")), "test": rows(*bundled("ripley_test"))}
    return {**data, "classes": True, "width": 0.5, "cost": 1}


class SplitMix64:
    """Steele, Lea and Flood's generator, which any language can reproduce."""

    def __init__(self, seed: int) -> None:
        self.state = np.uint64(seed)

    def uniform(self, count: int) -> Array:
        z = self.state + np.arange(1, count + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15
        self.state = z[-1]
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9
        z = (z ^ z >> 27) * 0x94D049BB133111EB
        return ((z ^ z >> 31) >> 11) / 2.0**53

    def normal(self, count: int) -> Array:
        radius, angle = self.uniform(2 * count).reshape(count, 2).T
        return np.sqrt(-2 * np.log(1 - radius)) * np.cos(2 * np.pi * angle)


def dictionary(count: int, columns: int) -> Problem:
    """Random unit columns, a few of which have weight ±1. The learners are told the noise."""
    size, seed = DICTIONARIES[count, columns]
    random = SplitMix64(seed)
    phi = random.normal(count * columns).reshape(count, columns)
    phi /= np.linalg.norm(phi, axis=0)
    support, truth = np.argsort(random.uniform(columns))[:size], np.zeros(columns)
    truth[support] = np.where(random.uniform(size) < 0.5, -1, 1)
    y = phi @ truth + DICTIONARY_NOISE_SD * random.normal(count)
    return {"training": rows(phi, y), "noiseSd": DICTIONARY_NOISE_SD, "truth": truth.tolist()}


def named(name: str) -> Problem:
    """A family and its sizes, such as `sinc-1000` or `dictionary-100x256`."""
    family, *sizes = re.split(r"[-x](?=\d)", name)
    synthetic = (sinc, clean, friedman, smooth, surface, upload, friedman1, dictionary)
    families = (*synthetic, boston, pima, ripley)
    return {make.__name__: make for make in families}[family](*map(int, sizes))


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    for name in names:
        Path(folder, f"{name}.json").write_text(json.dumps(named(name)))
