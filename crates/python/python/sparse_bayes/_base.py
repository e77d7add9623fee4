"""What the estimators share: calling the engine, and predicting numbers."""

import warnings
from typing import ClassVar, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._arrays import for_engine, new_rows, training_arrays
from ._settings import Array, Settings

UNFINISHED = {
    "step_limit": "The fit ran out of steps before it converged. The model is the best so far.",
    "unbounded": "With b = 0 < a a smaller prior variance is always better, so every weight is "
    "zero whatever the data. Raise b above 0, or lower a to 0.",
}


class Estimator(BaseEstimator):
    relevance_: NDArray[np.intp]
    log_evidence_: float
    stop_: str
    #: Pickles hold this name.
    _model: _core.Model
    #: The parameters that an older pickle lacks, with the values that it was fitted under.
    _ADDED_PARAMETERS: ClassVar[dict[str, object]] = {"calibrate": False}

    def __setstate__(self, state: dict[str, object]) -> None:
        super().__setstate__({**self._ADDED_PARAMETERS, **state})

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _training(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, NDArray[np.generic]]:
        # A fit that fails must not leave the last model under this data's feature names.
        for name in [name for name in vars(self) if name.endswith("_") or name == "_model"]:
            delattr(self, name)
        return training_arrays(self, X, y)

    def _learn(
        self, inputs: Array, targets: NDArray[np.generic], settings: Settings
    ) -> _core.Model:
        model = self._model = _core.fit(for_engine(inputs), for_engine(targets), settings)
        self.relevance_ = np.array(model.kept, dtype=np.intp)
        self.log_evidence_ = model.log_evidence
        self.stop_ = model.stop
        return model

    def _warn_if_unfinished(self) -> None:
        if self.stop_ in UNFINISHED:
            warnings.warn(UNFINISHED[self.stop_], ConvergenceWarning, stacklevel=3)

    def _weight_covariances(self) -> Array:
        """One matrix over `relevance_` for each machine, with zeros for what it does not keep."""
        check_is_fitted(self)
        machines, size = self._model.weight_covariances(), len(self.relevance_)
        matrices = np.zeros((len(machines), size, size))
        for matrix, (kept, covariance) in zip(matrices, machines, strict=True):
            places = np.searchsorted(self.relevance_, kept)
            matrix[np.ix_(places, places)] = covariance
        return matrices

    def _estimates(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        inputs = new_rows(self, X)
        return np.reshape(self._model.predict(for_engine(inputs)), (len(inputs), -1))


class Regressor(RegressorMixin, Estimator):
    @property
    def sigma_(self) -> Array:
        """The posterior covariance of the weights of `relevance_`, worked out when asked for."""
        covariance: Array = self._weight_covariances()[0]
        return covariance

    @overload
    def predict(self, X: ArrayLike, return_std: Literal[False] = False) -> Array: ...
    @overload
    def predict(self, X: ArrayLike, return_std: Literal[True]) -> tuple[Array, Array]: ...
    def predict(self, X: ArrayLike, return_std: bool = False) -> Array | tuple[Array, Array]:
        """Predict the target of each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
        return_std : bool, default=False

        Returns
        -------
        mean : ndarray of shape (n_samples,)
        std : ndarray of shape (n_samples,)
            Only with `return_std`: the standard deviation of a new target, noise included.
            With `calibrate` it is set by held-out rows, and grows away from the training data.
        """
        mean, std = self._estimates(X).T.copy()
        return (mean, std) if return_std else mean
