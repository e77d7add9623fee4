"""Sparse Bayesian learning on the columns of any design matrix."""

from typing import ClassVar, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from ._base import Regressor
from ._settings import Array, Rule, Settings, Start, choice, number, optional_number, switch


class SBLRegressor(Regressor):
    """A linear model in which each weight has its own prior variance, chosen by the evidence.

    At a = b = 0 the columns that are not worth their price get weights of exactly zero.
    It takes up to 100,000 rows. If a or b is above 0, the rule is not "sequential" or the start is
    "full", it takes up to 500 columns.

    Parameters
    ----------
    a, b : float, default=0
        The shape and rate of the gamma hyperprior on each weight's precision. With b above 0 no
        weight is exactly zero. With b = 0 < a all are, whatever the data, and `fit` warns.
    c, d : float, default=0
        The same for the noise's precision, if it is estimated. They are worth 2c more rows whose
        squared errors sum to 2d.
    rule : {"sequential", "em", "mackay"}, default="sequential"
        How the evidence is climbed: by the best move of one prior variance at a time, or by
        updating all at once with EM or MacKay's fixed point. All three give exact zeros.
    start : {"both", "empty", "full"}, default="both"
        Whether the climb begins with no column or with every one, which can decide the maximum
        that it finds. "both" takes the rule's usual end, which is "empty" only for "sequential".
        With at least three columns for every four rows it keeps the better of the two ends.
    noise_sd : float or None, default=None
        The noise's standard deviation. None estimates it.
    fit_intercept : bool, default=True
        Whether to add a constant column.
    standardize : bool, default=False
        Whether b and d apply to standardised inputs and targets, and not to the data's own units.
        The attributes are in the data's units either way.
    calibrate : bool, default=True
        Whether held-out rows set the error bars, if there are under ten rows for each weight.
        Where the evidence has explained the noise away they choose that too, unless a, b, c or d
        is above 0. Copies of a row count once. False gives the textbook's band and noise.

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
    sigma_ : ndarray of shape (n_relevance, n_relevance)
        The posterior covariance of their weights, scaled as `calibrate` scales the error bars and
        `coef_sd_`. The intercept is not among them.
    intercept_ : float
    noise_sd_ : float
        As given, or the evidence's estimate, or that of held-out rows where they contradict it.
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

    _ADDED_PARAMETERS: ClassVar[dict[str, object]] = {
        **Regressor._ADDED_PARAMETERS,
        "c": 0.0,
        "d": 0.0,
        "rule": "sequential",
        "start": "empty",
    }

    def __init__(
        self,
        *,
        a: float = 0.0,
        b: float = 0.0,
        c: float = 0.0,
        d: float = 0.0,
        rule: Rule = "sequential",
        start: Start = "both",
        noise_sd: float | None = None,
        fit_intercept: bool = True,
        standardize: bool = False,
        calibrate: bool = True,
    ) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.d = d
        self.rule = rule
        self.start = start
        self.noise_sd = noise_sd
        self.fit_intercept = fit_intercept
        self.standardize = standardize
        self.calibrate = calibrate

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from X, of shape (n_samples, n_features), and one number for each row."""
        settings = Settings(
            on_columns=True,
            has_bias=switch("fit_intercept", self.fit_intercept),
            standardize=switch("standardize", self.standardize),
            calibrate=switch("calibrate", self.calibrate),
            noise_sd=optional_number("noise_sd", self.noise_sd),
            a=number("a", self.a),
            b=number("b", self.b),
            c=number("c", self.c),
            d=number("d", self.d),
            rule=choice("rule", self.rule, get_args(Rule)),
            start=choice("start", self.start, get_args(Start)),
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
