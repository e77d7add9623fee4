"""Sparse Bayesian learning on the columns of any design matrix."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ._base import Regressor
from ._settings import Array, Settings, number, optional_number, switch


class SBLRegressor(Regressor):
    """A linear model in which each weight has its own prior variance, chosen by the evidence.

    At a = b = 0 the columns that are not worth their price get weights of exactly zero.
    It takes up to 100,000 rows and, if a or b is above 0, 500 columns.

    Parameters
    ----------
    a, b : float, default=0
        The shape and rate of the gamma hyperprior on each weight's precision. With b above 0 no
        weight is exactly zero. With b = 0 < a all are, whatever the data, and `fit` warns.
    noise_sd : float or None, default=None
        The noise's standard deviation. None estimates it.
    fit_intercept : bool, default=True
        Whether to add a constant column.
    standardize : bool, default=False
        Whether b applies to standardised inputs and targets, and not to the data's own units.
        The attributes are in the data's units either way.

    Attributes
    ----------
    coef_ : ndarray of shape (n_features,)
        Each weight's posterior mean.
    coef_sd_ : ndarray of shape (n_features,)
        Its posterior standard deviation.
    prior_variance_ : ndarray of shape (n_features,)
        Its prior variance, which the lessons call γ.
    relevance_ : ndarray of shape (n_relevance,)
        The indices of the columns that are kept.
    intercept_ : float
    noise_sd_ : float
    log_evidence_ : float
        The log probability density of y under the fitted prior, without the hyperprior's term.
        With an intercept and a or b above 0 it is that of the centred y, and cannot be compared
        with the value at a = b = 0.
    stop_ : str
        "converged", or why not.

    Examples
    --------
    >>> X = [[0, 1], [1, -1], [2, -1], [3, 1], [4, 0]]
    >>> SBLRegressor().fit(X, [1.01, 3.02, 4.98, 6.99, 9.0]).coef_.round(1).tolist()
    [2.0, 0.0]
    """

    def __init__(
        self,
        *,
        a: float = 0.0,
        b: float = 0.0,
        noise_sd: float | None = None,
        fit_intercept: bool = True,
        standardize: bool = False,
    ) -> None:
        self.a = a
        self.b = b
        self.noise_sd = noise_sd
        self.fit_intercept = fit_intercept
        self.standardize = standardize

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from X, of shape (n_samples, n_features), and one number for each row."""
        settings = Settings(
            on_columns=True,
            has_bias=switch("fit_intercept", self.fit_intercept),
            standardize=switch("standardize", self.standardize),
            noise_sd=optional_number("noise_sd", self.noise_sd),
            a=number("a", self.a),
            b=number("b", self.b),
        )
        model = self._learn(*self._training(X, y), settings)
        self.coef_ = self._by_column(model.weights[0])
        self.coef_sd_ = self._by_column(model.weight_sds[0])
        self.prior_variance_ = self._by_column(model.prior_variances[0])
        self.intercept_ = model.biases[0]
        self.noise_sd_ = model.noise_sd
        self._warn_if_unfinished()
        return self

    def _by_column(self, of_kept: list[float]) -> Array:
        values = np.zeros(self.n_features_in_)
        values[self.relevance_] = of_kept
        return values
