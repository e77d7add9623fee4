from importlib.metadata import distribution


def test_the_wheel_carries_the_terms_of_the_crates_that_it_links():
    notices = distribution("sparse-bayes").read_text("licenses/THIRD-PARTY-LICENSES.txt") or ""
    for words in ["nalgebra", "pyo3", "rayon", "Apache License", "Permission is hereby granted"]:
        assert words in notices
