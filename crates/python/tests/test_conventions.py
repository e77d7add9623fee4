"""The estimators behave as scikit-learn's own do."""

import copy
import doctest
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris, make_friedman1
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.feature_selection import SelectFromModel
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks
from sparse_bayes import RVC, RVR, SBLRegressor

X, y = make_friedman1(80, 5, noise=0.5, random_state=0)
IRIS = load_iris(as_frame=True)
SPECIES = IRIS.target_names[IRIS.target]


@pytest.mark.filterwarnings("default")
@pytest.mark.parametrize(
    "estimator",
    [
        RVR(),
        RVC(),
        SBLRegressor(),
        RVR(kernel="precomputed"),
        RVC(kernel="precomputed"),
        SBLRegressor(a=0.1, b=0.1, fit_intercept=False),
        SBLRegressor(rule="mackay", start="full", c=1, d=1),
    ],
    ids=repr,
)
def test_every_check_of_scikit_learn_passes_and_none_is_skipped(estimator):
    results = estimator_checks.check_estimator(estimator, on_fail=None)
    assert len(results) > 40
    assert [(it["check_name"], it["exception"]) for it in results if it["status"] != "passed"] == []


@pytest.mark.parametrize("estimator", [RVR(), RVC(), SBLRegressor()], ids=repr)
def test_column_names_are_remembered_and_checked(estimator):
    estimator_checks.check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.parametrize(
    ("estimator", "grid", "data"),
    [
        (RVR(), {"rvr__width": [0.1, 4]}, (X, y)),
        (RVC(), {"rvc__width": [0.01, 4]}, (IRIS.data, SPECIES)),
        (SBLRegressor(), {"sblregressor__noise_sd": [1e3, None]}, (X, y)),
    ],
    ids=["RVR", "RVC", "SBLRegressor"],
)
def test_a_grid_search_of_a_pipeline_in_two_jobs_finds_the_sound_setting(estimator, grid, data):
    search = GridSearchCV(make_pipeline(StandardScaler(), estimator), grid, n_jobs=2, cv=3)
    search.fit(*data)
    assert search.best_index_ == 1
    assert search.best_score_ > 0.6


def test_the_attributes_are_the_model():
    kernel = rbf_kernel(X, gamma=1 / 1.5**2)
    machine = RVR(width=1.5).fit(X, y)
    assert np.array_equal(machine.relevance_vectors_, X[machine.relevance_])
    by_hand = kernel[:, machine.relevance_] @ machine.dual_coef_ + machine.intercept_
    assert machine.predict(X) == pytest.approx(by_hand, rel=1e-9)

    line = SBLRegressor().fit(X + 1e3, y)
    assert line.predict(X + 1e3) == pytest.approx((X + 1e3) @ line.coef_ + line.intercept_)
    assert np.array_equal(np.flatnonzero(line.coef_), line.relevance_)


def test_each_class_has_a_row_of_weights_and_labels_keep_their_type():
    machine = RVC(width=2).fit(IRIS.data, pd.Series(SPECIES, dtype="category"))
    assert list(machine.classes_) == ["setosa", "versicolor", "virginica"]
    assert machine.dual_coef_.shape == (3, len(machine.relevance_))
    assert np.array_equal(
        np.diagonal(machine.sigma_, axis1=1, axis2=2) > 0, machine.dual_coef_ != 0
    )
    kernel = rbf_kernel(IRIS.data, machine.relevance_vectors_, gamma=1 / 4)
    winners = machine.classes_[(kernel @ machine.dual_coef_.T + machine.intercept_).argmax(axis=1)]
    assert np.mean(winners == machine.predict(IRIS.data)) > 0.98
    assert machine.score(IRIS.data, SPECIES) > 0.95


def test_a_selector_of_features_reads_only_weights_that_are_of_features():
    model = SelectFromModel(SBLRegressor(), threshold=1e-300).fit(X, y)
    assert np.array_equal(model.get_support(indices=True), model.estimator_.relevance_)
    with pytest.raises(ValueError, match="coef_"):
        SelectFromModel(RVR(width=1)).fit(X, y).get_support()


def test_more_than_ten_classes_keep_their_order():
    x = np.repeat(np.arange(12.0), 5)[:, None] + np.tile(np.linspace(-0.1, 0.1, 5), 12)[:, None]
    labels = np.repeat(np.arange(12) * 7 - 20, 5)
    assert np.array_equal(RVC(width=0.7).fit(x, labels).predict(x), labels)


def test_a_precomputed_kernel_gives_the_same_model_also_in_cross_validation():
    kernel = rbf_kernel(X, gamma=1)
    given, own = RVR(kernel="precomputed"), RVR(width=1)
    assert np.array_equal(given.fit(kernel, y).relevance_, own.fit(X, y).relevance_)
    assert given.log_evidence_ == pytest.approx(own.log_evidence_, abs=1e-6)
    assert cross_val_predict(given, kernel, y) == pytest.approx(cross_val_predict(own, X, y))


def test_the_layout_of_an_array_changes_nothing():
    want = RVR(width=1).fit(X, y).predict(X)
    unaligned = np.frombuffer(b"\0" + X.tobytes(), offset=1).reshape(X.shape)
    for same in (np.asfortranarray(X), X.repeat(2, axis=1)[:, ::2], X.astype(">f8"), unaligned):
        assert np.array_equal(RVR(width=1).fit(same, y).predict(same), want)


def test_threads_change_no_digit():
    inputs, targets = make_friedman1(300, 5, noise=0.5, random_state=0)
    one, three = (RVR(n_jobs=jobs).fit(inputs, targets) for jobs in (1, 3))
    assert np.array_equal(one.dual_coef_, three.dual_coef_)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(("a", "b"), [(0, 0), (1, 1), (0, 1), (1, 0)])
def test_a_pickle_predicts_the_same_digits_under_any_prior(a, b, fit_intercept):
    inputs = np.c_[X, np.zeros(len(X)), np.ones(len(X))]
    model = SBLRegressor(a=a, b=b, fit_intercept=fit_intercept).fit(inputs, y)
    for same in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert np.array_equal(same.predict(inputs, True), model.predict(inputs, True))


def test_the_pickles_of_the_first_release_still_predict(root):
    stored = pickle.loads((root / "tests/stored/estimators-1.pickle").read_bytes())
    assert [type(estimator) for estimator, *_ in stored] == [RVR, RVC, SBLRegressor]
    for estimator, inputs, want in stored:
        predict = getattr(estimator, "predict_proba", estimator.predict)
        assert predict(inputs) == pytest.approx(np.array(want), rel=1e-12)


def test_the_pickles_of_the_first_release_have_every_parameter_and_a_covariance(root):
    for estimator, *_ in pickle.loads((root / "tests/stored/estimators-1.pickle").read_bytes()):
        assert repr(clone(estimator)) == repr(estimator)
        assert estimator.sigma_.shape[-2:] == 2 * estimator.relevance_.shape
        assert np.diagonal(estimator.sigma_, axis1=-2, axis2=-1).any()


def test_a_pickle_of_a_later_format_is_refused_by_its_version():
    later = re.sub(rb'"version":\d', b'"version":9', pickle.dumps(RVR(width=1).fit(X, y)))
    with pytest.raises(ValueError, match="has version 9"):
        pickle.loads(later)


def test_a_fit_without_a_maximum_warns_at_the_callers_line():
    with pytest.warns(ConvergenceWarning, match="every weight is zero") as caught:
        model = SBLRegressor(a=1).fit(X, y)
    assert caught[0].filename == __file__
    assert (model.stop_, model.coef_.any()) == ("unbounded", False)
    assert model.noise_sd_ == pytest.approx(y.std())


@pytest.mark.parametrize(
    ("estimator", "inputs", "targets", "cause"),
    [
        (RVR(width=-1), X, y, "width must be finite and above 0, got -1"),
        (RVR(width="wide"), X, y, "width must be a number or None, got 'wide'"),
        (RVR(noise_sd=np.nan), X, y, "noise sd must be"),
        (RVR(kernel="poly"), X, y, "'rbf' or 'precomputed', got 'poly'"),
        (RVR(standardize="yes"), X, y, "True, False or 'auto'"),
        (RVC(calibrate="no"), X, y > 14, "calibrate must be True or False"),
        (RVR(n_jobs=1.5), X, y, "n_jobs must be a whole number"),
        (RVR(kernel="precomputed"), X, y, "square matrix, got (80, 5)"),
        (RVR(), np.full((80, 2), 1e300), y, "at most 1e60 in magnitude, got 1e300"),
        (RVR(), X, [None, *y[1:]], "missing value, in row 0"),
        (RVC(), X[:4], ["a", "b", "a", np.nan], "missing value, in row 3"),
        (RVC(), X[:3], pd.Series(["a", pd.NA, "b"], dtype="string"), "missing value, in row 1"),
        (RVR(), X[:2], np.array([1, "NaT"], dtype="m8[D]"), "missing value, in row 1"),
        (RVR(), np.array([[1], [pd.NA]]), [1, 2], "numbers with none missing"),
        (RVR(), X, ["many"] * 80, "could not convert string"),
        (RVR(), np.zeros((10_001, 1)), np.zeros(10_001), "at most 10000 rows, got 10001"),
        (RVC(), np.zeros((153, 1)), np.arange(153) % 51, "at most 50 classes, got 51"),
        (RVC(), X, y, "continuous"),
        (SBLRegressor(b=-1), X, y, "b must be finite and at least 0, got -1"),
        (SBLRegressor(c=-1), X, y, "c must be finite and at least 0, got -1"),
        (SBLRegressor(rule="EM"), X, y, "'sequential', 'em' or 'mackay', got 'EM'"),
        (SBLRegressor(start=None), X, y, "'both', 'empty' or 'full', got None"),
        (SBLRegressor(rule="em"), np.eye(501), np.arange(501), "at most 500 columns, got 501"),
        (SBLRegressor(b=1), np.eye(501), np.arange(501), "at most 500 columns"),
        (SBLRegressor(), np.zeros((100_001, 1)), np.zeros(100_001), "at most 100000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_a_value_error_with_its_cause(estimator, inputs, targets, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        estimator.fit(inputs, targets)


def test_a_failed_fit_leaves_no_stale_model():
    machine = RVR(width=1).fit(X, y)
    with pytest.raises(ValueError, match="width"):
        machine.set_params(width=0).fit(X[:, :2], y)
    with pytest.raises(NotFittedError):
        machine.predict(X[:, :2])


@pytest.mark.parametrize("estimator", [RVR, RVC, SBLRegressor])
def test_the_example_in_the_help_runs(estimator):
    names = {estimator.__name__: estimator}
    example = doctest.DocTestParser().get_doctest(estimator.__doc__, names, "help", None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert failed == 0 < attempted


def test_the_examples_in_the_readme_run(root):
    failed, attempted = doctest.testfile(str(root / "crates/python/README.md"), False)
    assert failed == 0 < attempted
