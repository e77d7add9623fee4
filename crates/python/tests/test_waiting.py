"""A long fit leaves Python free, and ends on Ctrl+C."""

import signal
import threading
import time

import pytest
from sklearn.datasets import make_friedman1
from sklearn.exceptions import NotFittedError
from sparse_bayes import RVR

# Long enough that no test could wait for it to end.
X, y = make_friedman1(6000, random_state=0)


def test_another_thread_runs_during_a_fit_and_its_interrupt_ends_the_fit():
    machine = RVR(width=1)

    def interrupt_the_fit():
        while not hasattr(machine, "n_features_in_"):
            time.sleep(0.01)
        # Each waking needs the GIL.
        for _ in range(30):
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    # A shell ignores this signal for whatever it starts in the background.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_the_fit).start()
    with pytest.raises(KeyboardInterrupt):
        machine.fit(X, y)
    signal.signal(signal.SIGINT, handler)

    with pytest.raises(NotFittedError):
        machine.predict(X)
    assert machine.fit(X[:100], y[:100]).score(X[:100], y[:100]) > 0.9
