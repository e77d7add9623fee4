"""Python gives the command's numbers, and meets the independent references."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal
from sparse_bayes import RVC, RVR, SBLRegressor

ROOT = Path(__file__).resolve().parents[3]
AWKWARD = json.loads((ROOT / "tests/awkward/expect.json").read_text())["cases"]
REFERENCE = json.loads((ROOT / "crates/sparse-bayes/tests/reference/rvm.json").read_text())
REFUSED = {
    "one_row.csv": "1 sample",
    "header_only.csv": "0 sample",
    "classes_only_one.csv": "only one class",
}


def read(path):
    table = pd.read_csv(path)
    return table.iloc[:, :-1], table.iloc[:, -1]


def assert_same(estimator, inputs, report):
    """To the last digit."""
    assert (estimator.log_evidence_, estimator.stop_) == (report["log_evidence"], report["stop"])
    if isinstance(estimator, SBLRegressor):
        names, kept = estimator.feature_names_in_, estimator.relevance_
        assert dict(zip(names[kept], estimator.coef_[kept], strict=True)) == report["weights"]
        assert estimator.intercept_ == report["bias"]
    else:
        assert list(inputs.index[estimator.relevance_]) == report["kept"]
        assert estimator.width_ == report["width"]
        assert estimator.standardized_ == report["standardized"]
    if isinstance(estimator, RVC):
        want = [report["probability"][str(label)] for label in estimator.classes_]
        assert estimator.predict_proba(inputs).T.tolist() == want
    else:
        assert estimator.predict(inputs).tolist() == report["fitted"]
        assert estimator.noise_sd_ == report["noise_sd"]


# tests/awkward.rs holds the command's results to each case's expectations.
@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["file"])
def test_an_awkward_input_gives_the_commands_numbers_or_is_refused_by_its_cause(case, sbl):
    path = ROOT / "tests/awkward" / case["file"]
    task, width = case["model"]["task"], case["model"].get("width")
    machine = RVC if task == "classification" else RVR
    estimator = machine(width=width) if width else SBLRegressor()
    inputs, targets = read(path)
    if case["file"] in REFUSED:
        assert "refuse" in case["outcome"]
        with pytest.raises(ValueError, match=REFUSED[case["file"]]):
            estimator.fit(inputs, targets)
        return
    is_whole = inputs.notna().all(axis=1) & targets.notna()
    if not is_whole.all():
        with pytest.raises(ValueError, match="NaN"):
            estimator.fit(inputs, targets)
    inputs, targets = inputs[is_whole], targets[is_whole]
    flags = ["--width", width] if width else ["--basis", "columns"]
    report = sbl("fit", path, "--json", "--task", task, *flags)
    assert_same(estimator.fit(inputs, targets), inputs, report)


@pytest.mark.parametrize(
    ("name", "estimator", "flags"),
    [
        ("mcycle", RVR(), []),
        ("mcycle", RVR(calibrate=False), ["--no-calibrate"]),
        ("pima_train", RVC(), []),
        # tests/one_route.rs and the page's tests hold the same table to the library's digits.
        ("boston", RVR(), []),
        ("boston", SBLRegressor(), ["--basis", "columns"]),
        ("boston", RVR(width=3.5, standardize=True), ["--width", 3.5, "--standardize"]),
        (
            "boston",
            SBLRegressor(a=0.1, b=0.01, standardize=True),
            ["--basis", "columns", "-a", 0.1, "-b", 0.01],
        ),
    ],
)
def test_the_settings_mean_what_the_commands_flags_do(name, estimator, flags, sbl):
    path = ROOT / "data" / f"{name}.csv"
    inputs, targets = read(path)
    assert_same(estimator.fit(inputs, targets), inputs, sbl("fit", path, "--json", *flags))


@pytest.mark.parametrize(
    ("task", "case", "key"),
    [
        pytest.param(task, case, key, id=f"{case['name']}-{key}")
        for task in ("regression", "classification")
        for case in REFERENCE[task]
        for key in ("optimised", "optimised_with_noise")
        if key in case
    ],
)
def test_a_reference_case_reaches_its_evidence_with_few_vectors(task, case, key, sbl, tmp_path):
    inputs = pd.DataFrame(case["x"]).add_prefix("x")
    # The reference's kernel is exp(-d² / 2 width²).
    settings = {"width": case["width"] * 2**0.5}
    if task == "regression" and key == "optimised":
        settings["noise_sd"] = case["given"]["tau"] ** -0.5
    machine = (RVR if task == "regression" else RVC)(**settings, calibrate=False).fit(
        inputs, case["y"]
    )
    assert machine.log_evidence_ >= case[key]["at_least"]
    assert len(machine.relevance_) + np.any(machine.intercept_) <= case[key]["at_most_columns"]

    inputs.assign(y=case["y"]).to_csv(tmp_path / "case.csv", index=False)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    assert_same(
        machine,
        inputs,
        sbl("fit", tmp_path / "case.csv", "--json", "--task", task, "--no-calibrate", *flags),
    )


@pytest.mark.parametrize("rule", ["sequential", "em", "mackay"])
@pytest.mark.parametrize(("a", "b"), [(0, 0), (0.5, 2), (0, 0.1)])
def test_the_posterior_and_the_evidence_are_those_of_the_prior_variances(a, b, rule):
    random = np.random.default_rng(1)
    phi, new = 3 + random.normal(size=(30, 4)), random.normal(size=(5, 4))
    t = 5 * phi[:, 0] + random.normal(size=30)
    model = SBLRegressor(a=a, b=b, rule=rule, fit_intercept=False, calibrate=False).fit(phi, t)
    prior, noise = np.diag(model.prior_variance_), model.noise_sd_**2
    of_targets = phi @ prior @ phi.T + noise * np.eye(30)
    gain = prior @ phi.T @ np.linalg.inv(of_targets)
    covariance = prior - gain @ phi @ prior

    assert model.intercept_ == 0
    assert model.log_evidence_ == pytest.approx(multivariate_normal(cov=of_targets).logpdf(t))
    assert model.coef_ == pytest.approx(gain @ t)
    assert model.coef_sd_**2 == pytest.approx(np.diag(covariance))
    assert model.sigma_ == pytest.approx(covariance[np.ix_(model.relevance_, model.relevance_)])
    assert model.predict(new, True)[1] ** 2 == pytest.approx(
        noise + np.diag(new @ covariance @ new.T)
    )
    assert model.coef_.all() == (b > 0)


def test_the_noise_is_the_fixed_point_of_its_hyperprior():
    random, c, d = np.random.default_rng(2), 5, 30
    phi = random.normal(size=(40, 4))
    t = 5 * phi[:, 0] + random.normal(size=40)
    model = SBLRegressor(c=c, d=d, fit_intercept=False, calibrate=False).fit(phi, t)
    determined = np.sum(1 - np.diag(model.sigma_) / model.prior_variance_[model.relevance_])
    misfit = np.sum((t - model.predict(phi)) ** 2)
    want = (misfit + 2 * d) / (len(t) + 2 * c - determined)
    # The climb ends when under 1e-4 nats are left, which is 0.3% of this variance.
    assert model.noise_sd_**2 == pytest.approx(want, rel=3e-3)


def test_the_start_decides_how_often_weights_of_equal_size_are_recovered():
    random, weights = np.random.default_rng(3), np.r_[np.ones(8), np.zeros(32)]
    designs = random.normal(size=(40, 20, 40))

    def recoveries(**settings):
        model = SBLRegressor(noise_sd=1e-4, calibrate=False, **settings)
        return sum(
            np.allclose(model.fit(x, x @ weights).coef_, weights, atol=1e-2) for x in designs
        )

    greedy = recoveries(start="empty")
    assert recoveries() > 1.5 * greedy
    assert recoveries(rule="mackay", start="full") > 1.5 * greedy


def test_only_a_calibrated_band_holds_new_rows_when_columns_outnumber_rows():
    random = np.random.default_rng(4)
    inputs = random.normal(size=(550, 100))
    targets = 2 * inputs[:, :5].sum(axis=1) + random.normal(size=550)

    def coverage(model):
        mean, std = model.fit(inputs[:50], targets[:50]).predict(inputs[50:], return_std=True)
        assert np.sqrt(np.diag(model.sigma_)) == pytest.approx(model.coef_sd_[model.relevance_])
        return np.mean(abs(targets[50:] - mean) < 2 * std)

    assert coverage(SBLRegressor()) > 0.85
    assert coverage(SBLRegressor(calibrate=False)) < 0.5


def test_only_a_calibrated_band_widens_far_from_the_data():
    x = np.linspace(-3, 3, 100)[:, None]
    t = np.sin(2 * x[:, 0]) + np.random.default_rng(5).normal(0, 0.1, 100)
    for calibrate in (True, False):
        _, (near, far) = RVR(width=1, calibrate=calibrate).fit(x, t).predict([[0], [9]], True)
        assert (far > 3 * near) == calibrate
