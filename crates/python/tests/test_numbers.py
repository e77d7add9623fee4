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
    machine = (RVR if task == "regression" else RVC)(**settings).fit(inputs, case["y"])
    assert machine.log_evidence_ >= case[key]["at_least"]
    assert len(machine.relevance_) + np.any(machine.intercept_) <= case[key]["at_most_columns"]

    inputs.assign(y=case["y"]).to_csv(tmp_path / "case.csv", index=False)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    assert_same(
        machine, inputs, sbl("fit", tmp_path / "case.csv", "--json", "--task", task, *flags)
    )


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0.5, 2), (0, 0.1)])
def test_the_posterior_and_the_evidence_are_those_of_the_prior_variances(a, b):
    random = np.random.default_rng(1)
    phi, new = 3 + random.normal(size=(30, 4)), random.normal(size=(5, 4))
    t = 5 * phi[:, 0] + random.normal(size=30)
    model = SBLRegressor(a=a, b=b, fit_intercept=False).fit(phi, t)
    prior, noise = np.diag(model.prior_variance_), model.noise_sd_**2
    of_targets = phi @ prior @ phi.T + noise * np.eye(30)
    gain = prior @ phi.T @ np.linalg.inv(of_targets)
    covariance = prior - gain @ phi @ prior

    assert model.intercept_ == 0
    assert model.log_evidence_ == pytest.approx(multivariate_normal(cov=of_targets).logpdf(t))
    assert model.coef_ == pytest.approx(gain @ t)
    assert model.coef_sd_**2 == pytest.approx(np.diag(covariance))
    assert model.predict(new, True)[1] ** 2 == pytest.approx(
        noise + np.diag(new @ covariance @ new.T)
    )
    assert model.coef_.all() == (b > 0)
