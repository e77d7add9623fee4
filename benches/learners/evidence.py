"""The log evidence of a peer's hyperparameters, with all its constants, whatever it reports."""

import numpy as np
from problems import Array
from scipy.special import expit

MAX_NEWTON_STEPS = 200
#: Twice the nats that Newton's method may leave ungained.
AT_MODE = 1e-10


def gaussian_evidence(phi: Array, y: Array, alpha: Array, beta: float) -> float:
    """log N(y | 0, I/β + Φ A⁻¹ Φᵀ), by the SVD, which nearly parallel columns do not upset."""
    axes, lengths, _ = np.linalg.svd(phi / np.sqrt(alpha), full_matrices=False)
    along, variances = axes.T @ y, lengths**2 + 1 / beta
    across = y - axes @ along
    log_determinant = np.log(variances).sum() - (len(y) - len(lengths)) * np.log(beta)
    misfit = (along**2 / variances).sum() + beta * across @ across
    return float(-(len(y) * np.log(2 * np.pi) + log_determinant + misfit) / 2)


def laplace_evidence(phi: Array, labels: Array, alpha: Array) -> float:
    """Laplace's approximation for the logistic model, at a mode found afresh."""
    whitened = phi / np.sqrt(alpha)

    def height(w: Array) -> float:
        logits = whitened @ w
        return float(labels @ logits - np.logaddexp(0, logits).sum() - w @ w / 2)

    w = np.zeros(len(alpha))
    for _ in range(MAX_NEWTON_STEPS):
        p = expit(whitened @ w)
        precision = whitened.T * (p * (1 - p)) @ whitened + np.eye(len(w))
        gradient = whitened.T @ (labels - p) - w
        step = np.linalg.solve(precision, gradient)
        if gradient @ step < AT_MODE:
            return height(w) - float(np.linalg.slogdet(precision)[1]) / 2
        while height(w + step) < height(w):
            step /= 2
        w += step
    raise ArithmeticError("Newton's method found no mode")
