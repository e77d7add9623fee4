"""Errors of `sbl fit` with no flags, on well-known tables with an id column: `tables.py SBL`."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils import Bunch

Rows = NDArray[np.intp]

TABLES = {"wine": load_wine, "breast cancer": load_breast_cancer, "iris": load_iris}
SPLITS = StratifiedShuffleSplit(n_splits=10, test_size=0.3, random_state=0)
GRID = {"svc__C": np.logspace(-1, 3, 5), "svc__gamma": np.logspace(-4, 0, 5)}
FIRST_ID = 842_302


def write(path: Path, table: Bunch, rows: Rows) -> Path:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", *table.feature_names, "class"])
        for row in rows:
            label = table.target_names[table.target[row]]
            writer.writerow([FIRST_ID + row, *table.data[row], label])
    return path


def our_error(sbl: str, table: Bunch, training: Rows, test: Rows, *flags: str) -> float:
    with TemporaryDirectory() as folder:
        known = write(Path(folder, "training.csv"), table, training)
        unseen = write(Path(folder, "test.csv"), table, test)
        command = [sbl, "fit", str(known), "--test", str(unseen), "--json", *flags]
        printed = subprocess.run(command, check=True, capture_output=True).stdout
    return float(json.loads(printed)["test_error"])


def tuned_error(table: Bunch, training: Rows, test: Rows) -> float:
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), GRID)
    search.fit(table.data[training], table.target[training])
    return 100 * (1 - float(search.score(table.data[test], table.target[test])))


if __name__ == "__main__":
    sbl = sys.argv[1]
    print(f"{'per cent wrong':<14}{'RVM':>8}{'SVM':>8}{'tuned SVC':>12}")
    for name, load in TABLES.items():
        table = load()
        errors = [
            (
                our_error(sbl, table, *split),
                our_error(sbl, table, *split, "--model", "svm"),
                tuned_error(table, *split),
            )
            for split in SPLITS.split(table.data, table.target)
        ]
        rvm, svm, tuned = np.mean(errors, axis=0)
        print(f"{name:<14}{rvm:>8.2f}{svm:>8.2f}{tuned:>12.2f}")
