"""Relevance vector machines and sparse Bayesian regression, as scikit-learn estimators."""

from importlib.metadata import version

from ._columns import SBLRegressor
from ._kernels import RVC, RVR

__all__ = ["RVC", "RVR", "SBLRegressor"]
__version__ = version("sparse-bayes")

# Pickles name a class by its module, and must outlive the private ones.
RVC.__module__ = RVR.__module__ = SBLRegressor.__module__ = __name__
