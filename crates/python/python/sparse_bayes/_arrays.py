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


def are_plain(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether scikit-learn would pass them unchanged. Its checks take as long as a small fit."""
    if type(X) is not np.ndarray or type(y) is not np.ndarray:
        return False
    are_shaped = X.ndim == 2 and X.size > 0 and y.shape == (len(X),) and len(X) > 1
    are_numbers = X.dtype == np.float64 and y.dtype.kind in "fi"
    return are_shaped and are_numbers and bool(np.isfinite(X).all() and np.isfinite(y).all())


def refuse_missing_targets(y: ArrayLike) -> None:
    """scikit-learn would make a class of a NaN among strings, and a number of NaT."""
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
    if not (is_plain := are_plain(X, y)):
        refuse_missing_targets(y)
    with as_bad_input():
        inputs, targets = validate_data(
            estimator,
            X,
            y,
            skip_check_array=is_plain,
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
