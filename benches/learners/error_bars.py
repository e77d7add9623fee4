"""How often error bars hold new rows, and how probable they make them: `error_bars.py SBL`."""

import json
import subprocess
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from coverage_cases import CASES, Case, Rows
from fastrvm import RVR
from problems import Array
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.linear_model import ARDRegression

#: Each new row's mean and sd.
Band = tuple[Array, Array]

DRAWS = 10
METHODS = ["Ours", "`--no-calibrate`", "fastrvm or `ARDRegression`", "Gaussian process"]
#: A band that has collapsed makes the log density a number of many digits.
LEAST_SHOWN = -99


def command(sbl: str, known: Rows, new: Array, *flags: str) -> tuple[Band, dict[str, Any]]:
    """Also gives the report of the fit."""
    names = [f"x{j}" for j in range(new.shape[1])]
    with TemporaryDirectory() as folder:

        def run(*words: str) -> str:
            return subprocess.check_output(
                [sbl, *words], cwd=folder, stderr=subprocess.DEVNULL, text=True
            )

        for name, rows, header in [("known", np.c_[known], [*names, "y"]), ("new", new, names)]:
            np.savetxt(Path(folder, name), rows, "%.17g", ",", header=",".join(header), comments="")
        report = run("fit", "known", "--task", "regression", "--json", "--save", "model", *flags)
        lines = run("predict", "model", "new").splitlines()
    mean, sd = np.loadtxt(lines[1:], delimiter=",", usecols=(-2, -1), unpack=True)
    return (mean, sd), json.loads(report)


def rival(known: Rows, new: Array, report: dict[str, Any]) -> Band:
    """fastrvm chooses neither width nor units, so it is given ours."""
    x, y = known
    if "width" not in report:
        mean, sd = ARDRegression().fit(x, y).predict(new, return_std=True)
    else:
        unit = x.std(0) if report["standardized"] else 1
        machine = RVR(kernel="rbf", gamma=report["width"] ** -2, fit_intercept=True)
        if not len(machine.fit(x / unit, y).relevance_vectors_):
            # It cannot predict with no vectors.
            return np.full(len(new), machine.intercept_), np.full(len(new), machine.beta_**-0.5)
        mean, sd = machine.predict(new / unit, return_std=True)
    return mean, sd


def process(known: Rows, new: Array) -> Band:
    x, y = known
    kernel = ConstantKernel() * RBF(np.sqrt(x.shape[1]) / 3) + WhiteKernel(0.1)
    fitted = GaussianProcessRegressor(kernel, normalize_y=True).fit(x / x.std(0), y)
    mean, sd = fitted.predict(new / x.std(0), return_std=True)
    return mean, sd


def scores(sbl: str, case: Case, seed: int) -> list[tuple[float, float]]:
    """For each method, the share of new rows within 2 sd, and their mean log density."""
    known, (new, truth) = case.draw(np.random.default_rng(seed))
    flags = ["--basis", "columns"] if case.on_columns else []
    ours, report = command(sbl, known, new, *flags)
    textbook, _ = command(sbl, known, new, *flags, "--no-calibrate")
    return [
        (np.mean(abs(truth - mean) <= 2 * sd), np.mean(norm.logpdf(truth, mean, sd)))
        for mean, sd in [ours, textbook, rival(known, new, report), process(known, new)]
    ]


def cell(within: float, density: float) -> str:
    shown = f"{density:.2f}" if density > LEAST_SHOWN else f"< {LEAST_SHOWN}"
    return f"{within:.0%} / {shown}".replace("-", "\N{MINUS SIGN}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print("| New rows |", " | ".join(METHODS), "|")
    for name, case in CASES.items():
        means = np.mean([scores(sys.argv[1], case, seed) for seed in range(DRAWS)], axis=0)
        print(f"| {name} |", " | ".join(cell(*pair) for pair in means), "|", flush=True)
