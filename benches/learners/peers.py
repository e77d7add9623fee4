"""Times one peer on one problem, and prints the outcome as JSON: `peers.py PEER PROBLEM.json`.

The peers' compiled cores are called directly, so that Python's checks are not counted against them.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from evidence import gaussian_evidence, laplace_evidence
from fastrvm import _sparsebayes_bindings as sparse_bayes
from problems import Array, Problem
from sklearn.svm import _libsvm
from sklearn_rvm import EMRVC, EMRVR

T = TypeVar("T")
Outcome = dict[str, Any]

#: The timing rule, which `engine/measure.rs` explains and shares.
BATCH_SECONDS, TOTAL_SECONDS, MIN_BATCHES, ENOUGH_SECONDS = 0.005, 0.5, 3, 4.0
#: libsvm's default, which our SVM takes in standard deviations of a numeric target.
SVM_TOLERANCE = 1e-3
C_SVC, EPSILON_SVR = 0, 3
FASTRVM_STEP_LIMIT = 10_000


@dataclass
class Posterior:
    """A Bayesian peer's kept columns of `design`, with their weights and precisions."""

    kept: np.ndarray
    weights: Array
    alpha: Array
    beta: float


def best_time(fit: Callable[[], T]) -> tuple[T, float]:
    best, batches, spent = float("inf"), 0, 0.0
    while spent < (TOTAL_SECONDS if batches >= MIN_BATCHES else ENOUGH_SECONDS):
        start, fits, seconds = time.process_time(), 0, 0.0
        while seconds < BATCH_SECONDS:
            fitted = fit()
            fits, seconds = fits + 1, time.process_time() - start
        best, batches, spent = min(best, seconds / fits), batches + 1, spent + seconds
    return fitted, best


def arrays(rows: Problem) -> tuple[Array, Array]:
    return np.reshape(rows["inputs"], (-1, rows["dimension"])), np.array(rows["targets"])


def design(x: Array, centres: Array, width: float | None) -> Array:
    """A constant, then the kernels or else the inputs. Column by column, as fastrvm wants it."""
    columns = np.empty((1 + (len(centres) if width else x.shape[1]), len(x)))
    columns[0] = 1
    if width:
        # −|a − b|² as one matrix product, with no temporary as large as the result.
        a, b = centres / width, x / width
        left = np.c_[2 * a, -(a * a).sum(1), np.ones(len(a))]
        right = np.c_[b, np.ones(len(b)), -(b * b).sum(1)]
        np.exp(np.matmul(left, right.T, out=columns[1:]), out=columns[1:])
    else:
        columns[1:] = x.T
    return columns.T


def test_error(problem: Problem, centres: Array, weights: Array) -> float:
    """Mean squared, or per cent wrong."""
    x, y = arrays(problem["test"])
    f = design(x, centres, problem["width"]) @ weights
    return float(np.mean(100 * ((f > 0) != y) if problem.get("classes") else (f - y) ** 2))


def scored(problem: Problem, posterior: Posterior, seconds: float) -> Outcome:
    x, y = arrays(problem["training"])
    phi = design(x, x, problem.get("width"))
    weights = np.zeros(phi.shape[1])
    weights[posterior.kept] = posterior.weights
    if problem.get("classes"):
        evidence = laplace_evidence(phi[:, posterior.kept], y, posterior.alpha)
    else:
        evidence = gaussian_evidence(phi[:, posterior.kept], y, posterior.alpha, posterior.beta)
    return {
        "seconds": seconds,
        "logEvidence": evidence,
        "error": test_error(problem, x, weights) if "test" in problem else None,
        "weights": weights[1:].tolist(),
    }


def fastrvm(problem: Problem) -> Outcome:
    x, y = arrays(problem["training"])
    kinds, noise_sd = sparse_bayes.Likelihood, problem.get("noiseSd")
    likelihood = kinds.Bernoulli if problem.get("classes") else kinds.Gaussian
    # The estimators' defaults, but for the bias: their own costs 10 to 20 nats against a column.
    settings = (FASTRVM_STEP_LIMIT, False, False, False, True, noise_sd is not None, noise_sd)

    def fit() -> Outcome:
        phi = design(x, x, problem.get("width"))
        return sparse_bayes.SparseBayes(likelihood, *settings).inference(phi, y)

    found, seconds = best_time(fit)
    kept = found["relevant_idx"].ravel()
    # Its α is too small by the fourth power of the column's length.
    lengths = np.linalg.norm(design(x, x, problem.get("width"))[:, kept], axis=0)
    alpha = found["alpha"].ravel() * lengths**4
    return scored(problem, Posterior(kept, found["mean"].ravel(), alpha, found["beta"]), seconds)


def sklearn_rvm(problem: Problem) -> Outcome:
    x, y = arrays(problem["training"])

    def fit() -> EMRVC | EMRVR:
        machine = (EMRVC if problem.get("classes") else EMRVR)(gamma=problem["width"] ** -2)
        machine.fit(x, y)
        return machine

    machine, seconds = best_time(fit)
    kept = np.r_[[0] * machine.bias_used, machine.relevance_ + 1].astype(int)
    # It divides the kernels, but not the bias, by a scale of its own.
    scale = np.where(kept == 0, 1, machine._scale)
    posterior = Posterior(kept, machine.mu_ / scale, machine.alpha_ * scale**2, machine.beta_)
    return scored(problem, posterior, seconds)


def libsvm(problem: Problem) -> Outcome:
    x, y = arrays(problem["training"])
    settings = {"kernel": "rbf", "gamma": problem["width"] ** -2, "C": problem["cost"]}
    if problem.get("classes"):
        settings |= {"svm_type": C_SVC, "tol": SVM_TOLERANCE}
    else:
        tolerance = SVM_TOLERANCE * y.std()
        settings |= {"svm_type": EPSILON_SVR, "tol": tolerance, "epsilon": problem["epsilon"]}
    _libsvm.set_verbosity_wrap(0)
    found, seconds = best_time(lambda: _libsvm.fit(x, y, cache_size=200, **settings))
    support, _, _, coefficients, bias, *_ = found
    weights = np.zeros(1 + len(x))
    weights[0], weights[1 + support] = bias[0], coefficients[0]
    # Its decision is positive for the first class.
    error = test_error(problem, x, -weights if problem.get("classes") else weights)
    return {"seconds": seconds, "error": error, "weights": weights[1:].tolist()}


def estimator(problem: Problem) -> Outcome:
    """Ours, as a user calls it: scikit-learn's checks of the input count against it."""
    # The other benchmarks do not install it.
    from sparse_bayes import RVC, RVR, SBLRegressor

    (x, y), width = arrays(problem["training"]), problem.get("width")
    if width:
        machine = (RVC if problem.get("classes") else RVR)(width=width, calibrate=False)
    else:
        machine = SBLRegressor(noise_sd=problem["noiseSd"], calibrate=False)
    _, seconds = best_time(lambda: machine.fit(x, y))
    if width:
        weights = np.zeros(len(x))
        weights[machine.relevance_] = machine.dual_coef_.ravel()
        error = test_error(problem, x, np.r_[machine.intercept_, weights])
    else:
        weights, error = machine.coef_, None
    evidence = machine.log_evidence_
    return {"seconds": seconds, "logEvidence": evidence, "error": error, "weights": list(weights)}


def binding(problem: Problem) -> Outcome:
    """Our compiled core alone, as the peers' cores are called."""
    from sparse_bayes import _core
    from sparse_bayes._settings import Settings

    (x, y), width = arrays(problem["training"]), problem.get("width")
    settings = Settings(
        has_classes=bool(problem.get("classes")),
        on_columns=not width,
        calibrate=False,
        width=width,
        noise_sd=problem.get("noiseSd"),
    )
    model, seconds = best_time(lambda: _core.fit(x, y, settings))
    weights = np.zeros(len(x) if width else x.shape[1])
    weights[model.kept] = model.weights[0]
    error = test_error(problem, x, np.r_[model.biases, weights]) if width else None
    evidence = model.log_evidence
    return {"seconds": seconds, "logEvidence": evidence, "error": error, "weights": list(weights)}


if __name__ == "__main__":
    peer, path = sys.argv[1:]
    peers = {"fastrvm": fastrvm, "sklearn-rvm": sklearn_rvm, "libsvm": libsvm}
    measure = {**peers, "binding": binding, "estimator": estimator}[peer]
    print(json.dumps(measure(json.loads(Path(path).read_text()))))
