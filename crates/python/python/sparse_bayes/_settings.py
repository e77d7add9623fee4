"""What the engine is told. Types are checked here, and ranges there."""

from dataclasses import dataclass
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Rule = Literal["sequential", "em", "mackay"]
Start = Literal["both", "empty", "full"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The fields of `settings.rs`."""

    has_classes: bool = False
    threads: int = 1
    on_columns: bool = False
    has_bias: bool = True
    is_precomputed: bool = False
    calibrate: bool = True
    width: float | None = None
    standardize: bool | None = False
    noise_sd: float | None = None
    a: float = 0.0
    b: float = 0.0
    c: float = 0.0
    d: float = 0.0
    rule: str = "sequential"
    start: str = "both"


def refusal(name: str, expected: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {expected}, got {value!r}")


def number(name: str, value: object, expected: str = "a number") -> float:
    if not isinstance(value, Real) or isinstance(value, bool):
        raise refusal(name, expected, value)
    return float(value)


def optional_number(name: str, value: object) -> float | None:
    return None if value is None else number(name, value, "a number or None")


def choice(name: str, value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        *others, last = map(repr, choices)
        raise refusal(name, f"{', '.join(others)} or {last}", value)
    return value


def switch(name: str, value: object, expected: str = "True or False") -> bool:
    if not isinstance(value, bool | np.bool_):
        raise refusal(name, expected, value)
    return bool(value)
