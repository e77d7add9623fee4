"""The relevance vector machines."""

from numbers import Integral
from typing import Literal, Self, get_args

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets

from . import _core
from ._base import Estimator, Regressor
from ._settings import Array, Settings, choice, optional_number, refusal, switch

Kernel = Literal["rbf", "precomputed"]
Standardize = bool | Literal["auto"]

#: A fit holds five copies of the matrix, which is 1 GB at this size.
MAX_PRECOMPUTED_ROWS = 5000


class KernelMachine(Estimator):
    kernel: Kernel
    width: float | None
    standardize: Standardize
    calibrate: bool
    n_jobs: int | None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags

    def _settings(self, shape: tuple[int, ...], noise_sd: float | None) -> Settings:
        is_given = choice("kernel", self.kernel, get_args(Kernel)) == "precomputed"
        if not isinstance(self.n_jobs, Integral | None):
            raise refusal("n_jobs", "a whole number or None", self.n_jobs)
        if is_given and shape[0] != shape[1]:
            raise refusal("a precomputed kernel", "a square matrix", shape)
        if is_given and shape[0] > MAX_PRECOMPUTED_ROWS:
            raise refusal("a precomputed kernel", f"at most {MAX_PRECOMPUTED_ROWS} rows", shape[0])
        standardize = None
        if self.standardize != "auto":
            standardize = switch("standardize", self.standardize, "True, False or 'auto'")
        return Settings(
            has_classes=isinstance(self, ClassifierMixin),
            threads=effective_n_jobs(self.n_jobs),
            on_columns=is_given,
            is_precomputed=is_given,
            calibrate=switch("calibrate", self.calibrate),
            width=optional_number("width", self.width),
            standardize=False if is_given else standardize,
            noise_sd=optional_number("noise_sd", noise_sd),
        )

    def _learn_kernels(
        self, inputs: Array, targets: NDArray[np.generic], noise_sd: float | None = None
    ) -> _core.Model:
        model = self._learn(inputs, targets, self._settings(inputs.shape, noise_sd))
        self.relevance_vectors_: Array = inputs[self.relevance_]
        self.width_ = model.width
        self.standardized_ = model.is_standardized
        return model


class RVR(KernelMachine, Regressor):
    """The relevance vector machine for regression: a bias and a few kernels, with error bars.

    It takes up to 10,000 rows, or 5,000 with a precomputed kernel.

    Parameters
    ----------
    kernel : {"rbf", "precomputed"}, default="rbf"
        "rbf" is exp(-|x - x'|² / width²). With "precomputed", X is the kernel between the given
        rows and the training rows; it need not be symmetric or positive definite, and `width` and
        `standardize` are ignored.
    width : float or None, default=None
        The kernel's r, which is 1 / sqrt(gamma) for scikit-learn's `gamma`. None chooses it by
        cross-validation.
    standardize : bool or "auto", default="auto"
        Whether to give each input mean 0 and standard deviation 1; `width` is then in those
        units. "auto" does so if `width` is None and the inputs' spreads differ, unless
        cross-validation finds their own units clearly better.
    noise_sd : float or None, default=None
        The noise's standard deviation. None estimates it.
    calibrate : bool, default=True
        Whether held-out rows set the error bars, and the noise where they contradict the evidence.
        Copies of a row then count once, and the bars grow in gaps and beyond the data, which a
        precomputed kernel cannot show. False gives the textbook's band and noise, and is quicker.
    n_jobs : int or None, default=None
        Threads for the folds of cross-validation; -1 is all. It changes no result.

    Attributes
    ----------
    relevance_ : ndarray of shape (n_relevance,)
        The indices of the training rows that are kept.
    relevance_vectors_ : ndarray of shape (n_relevance, n_features)
        Those rows of X.
    dual_coef_ : ndarray of shape (n_relevance,)
        The weight of each one's kernel.
    sigma_ : ndarray of shape (n_relevance, n_relevance)
        The posterior covariance of those weights, scaled as `calibrate` scales the error bars.
        The intercept is not among them.
    intercept_ : float
    noise_sd_ : float
        As given, or the evidence's estimate, or that of held-out rows where they contradict it.
    log_evidence_ : float
        The log probability density of y under the fitted prior.
    width_ : float or None
        The width that was used. None for a precomputed kernel.
    standardized_ : bool
    stop_ : str
        "converged", or why not.

    Examples
    --------
    >>> import numpy as np
    >>> x = np.linspace(-10, 10, 100)
    >>> y = np.sinc(x / np.pi) + np.random.default_rng(0).normal(0, 0.1, 100)
    >>> machine = RVR(width=3).fit(x[:, None], y)
    >>> len(machine.relevance_) < 10
    True
    >>> mean, std = machine.predict([[0.0]], return_std=True)
    >>> bool(abs(mean[0] - 1) < std[0])
    True
    """

    def __init__(
        self,
        *,
        kernel: Kernel = "rbf",
        width: float | None = None,
        standardize: Standardize = "auto",
        noise_sd: float | None = None,
        calibrate: bool = True,
        n_jobs: int | None = None,
    ) -> None:
        self.kernel = kernel
        self.width = width
        self.standardize = standardize
        self.noise_sd = noise_sd
        self.calibrate = calibrate
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from X, of shape (n_samples, n_features), and one number for each row."""
        model = self._learn_kernels(*self._training(X, y), self.noise_sd)
        self.dual_coef_: Array = np.array(model.weights[0])
        self.intercept_ = model.biases[0]
        self.noise_sd_ = model.noise_sd
        self._warn_if_unfinished()
        return self


class RVC(ClassifierMixin, KernelMachine):
    """The relevance vector machine for classes, which gives each a probability.

    Two classes take one machine, which is positive towards the second. More take one each,
    against the rest. It takes up to 50 classes and 10,000 rows, or 5,000 with a precomputed kernel.

    Parameters
    ----------
    kernel : {"rbf", "precomputed"}, default="rbf"
        "rbf" is exp(-|x - x'|² / width²). With "precomputed", X is the kernel between the given
        rows and the training rows; it need not be symmetric or positive definite, and `width` and
        `standardize` are ignored.
    width : float or None, default=None
        The kernel's r, which is 1 / sqrt(gamma) for scikit-learn's `gamma`. None chooses it by
        cross-validation.
    standardize : bool or "auto", default="auto"
        Whether to give each input mean 0 and standard deviation 1; `width` is then in those
        units. "auto" does so only if `width` is None and cross-validation finds it clearly better.
    calibrate : bool, default=True
        Whether the probabilities are drawn towards the classes' shares where held-out rows find
        them too sure, and away from the data. False gives the textbook's, and is quicker.
    n_jobs : int or None, default=None
        Threads for the folds and the classes' machines; -1 is all. It changes no result.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    relevance_ : ndarray of shape (n_relevance,)
        The indices of the training rows that are kept.
    relevance_vectors_ : ndarray of shape (n_relevance, n_features)
        Those rows of X.
    dual_coef_ : ndarray of shape (n_machines, n_relevance)
        The weight of each one's kernel, in log odds: 0 in a machine that does not keep it.
    sigma_ : ndarray of shape (n_machines, n_relevance, n_relevance)
        The posterior covariance of each machine's weights, by Laplace's approximation.
    intercept_ : ndarray of shape (n_machines,)
    log_evidence_ : float
        Laplace's approximation, summed over the machines.
    width_ : float or None
        The width that was used. None for a precomputed kernel.
    standardized_ : bool
    stop_ : str
        "converged", or why not.

    Examples
    --------
    >>> doses = [[0.1], [0.4], [0.5], [0.9], [2.8], [3.0], [3.3], [3.7]]
    >>> machine = RVC(width=2).fit(doses, 4 * ["ill"] + 4 * ["well"])
    >>> machine.predict([[3.5]]).tolist()
    ['well']
    """

    def __init__(
        self,
        *,
        kernel: Kernel = "rbf",
        width: float | None = None,
        standardize: Standardize = "auto",
        calibrate: bool = True,
        n_jobs: int | None = None,
    ) -> None:
        self.kernel = kernel
        self.width = width
        self.standardize = standardize
        self.calibrate = calibrate
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from X, of shape (n_samples, n_features), and one label for each row."""
        inputs, labels = self._training(X, y)
        check_classification_targets(labels)
        self.classes_, places = np.unique(labels, return_inverse=True)
        model = self._learn_kernels(inputs, places)
        self.dual_coef_: Array = np.array(model.weights)
        self.intercept_: Array = np.array(model.biases)
        self._warn_if_unfinished()
        return self

    @property
    def sigma_(self) -> Array:
        """Each machine's posterior covariance of its weights, worked out when asked for."""
        return self._weight_covariances()

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each row's probability of each of `classes_`, allowing for the weights' uncertainty."""
        return self._estimates(X)

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Each row's most probable class."""
        places = self.predict_proba(X).argmax(axis=1)
        labels: NDArray[np.generic] = self.classes_[places]
        return labels
