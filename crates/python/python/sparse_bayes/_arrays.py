"""From what users pass to what the engine takes, through scikit-learn's checks."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import validate_data

from ._settings import Array


class UnreadableError(ValueError, TypeError):
    """Bad input, where scikit-learn's conventions ask for a TypeError."""


@contextmanager
def as_bad_input() -> Iterator[None]:
    try:
        yield
    except TypeError as cause:
        expected = "X must be a dense table of numbers with none missing, and y of one type"
        raise UnreadableError(f"{expected}: {cause}") from cause


def refuse_missing_targets(y: ArrayLike) -> None:
    """scikit-learn would make a class of a NaN among strings, and a number of NaT."""
    if np.asarray(y).dtype.kind in "biuf":
        return  # Among numbers it finds them itself.
    targets = np.asarray(y, dtype=object)
    for row, target in enumerate(targets.ravel() if targets.ndim else ()):
        # NaN differs from itself, and pandas' NA will not say.
        differs = target != target
        if target is None or not isinstance(differs, bool | np.bool_) or differs:
            raise ValueError(f"y contains NaN or another missing value, in row {row}")


def training_arrays(
    estimator: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Array, NDArray[np.generic]]:
    """It also sets the estimator's `n_features_in_` and `feature_names_in_`."""
    refuse_missing_targets(y)
    with as_bad_input():
        inputs, targets = validate_data(
            estimator,
            X,
            y,
            dtype=np.float64,
            ensure_min_samples=2,
            y_numeric=isinstance(estimator, RegressorMixin),
        )
    return inputs, targets


def new_rows(estimator: BaseEstimator, X: ArrayLike) -> Array:
    with as_bad_input():
        inputs: Array = validate_data(estimator, X, dtype=np.float64, reset=False)
    return inputs


def for_engine(values: NDArray[np.generic]) -> Array:
    """The engine copies from aligned doubles."""
    return np.require(values, np.float64, "A")
