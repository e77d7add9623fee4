import json
import os
import subprocess
from pathlib import Path

import pytest

# Without it scikit-learn skips one of its checks. SciPy reads it when first imported.
os.environ["SCIPY_ARRAY_API"] = "1"

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sbl():
    """The command's standard output, as JSON where it was asked for."""

    def run(*arguments):
        command = [ROOT / "target" / "debug" / "sbl", *map(str, arguments)]
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        return json.loads(output) if "--json" in arguments else output

    return run
