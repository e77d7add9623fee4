//! Which numbers a key accepts, and what becomes of the others.

use super::typed::{self, Unreadable};
use crate::notation::{number, quote};

/// Within these magnitudes no product in the models overflows or underflows.
pub const SMALLEST: f64 = 1e-15;
pub const LARGEST: f64 = 1e15;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Domain {
    Real,
    NonNegative,
    Positive,
    PositiveOrInfinite,
    Between(f64, f64),
    WholeBetween(f64, f64),
    /// In per cent, so that `12` and `12%` are the same.
    PerCentBetween(f64, f64),
}

/// Why a text was not accepted, and the nearest value that would be.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub problem: String,
    pub nearest: Option<f64>,
}

impl Domain {
    pub fn read(self, text: &str) -> Result<f64, Fault> {
        let fault = |demand: &str, nearest: Option<f64>| {
            Err(Fault { problem: format!("must be {demand}, not {}", quote(text)), nearest })
        };
        let x = match typed::number(text, matches!(self, Self::PerCentBetween(..))) {
            Ok(x) => x,
            Err(Unreadable::NoNumber) => return fault("a number such as 0.5 or 1e-4", None),
            Err(Unreadable::Comma) => {
                let (text, [small, large]) =
                    (text.trim(), [".", ""].map(|to| text.replace(',', to)));
                let problem = format!(
                    "is unclear, since {} could be {} or {}",
                    quote(text),
                    small.trim(),
                    large.trim()
                );
                return Err(Fault { problem, nearest: None });
            }
        };
        match self {
            Self::Between(lo, hi) | Self::WholeBetween(lo, hi) | Self::PerCentBetween(lo, hi)
                if !(lo..=hi).contains(&x) =>
            {
                let [from, to] = [lo, hi].map(|end| crate::notation::significant(end, 10));
                fault(&format!("from {from} to {to}"), Some(x.clamp(lo, hi)))
            }
            Self::WholeBetween(..) if x.fract() != 0.0 => fault("a whole number", Some(x.round())),
            Self::PositiveOrInfinite if x == f64::INFINITY => Ok(x),
            Self::NonNegative if x < 0.0 => fault("at least 0", None),
            Self::Positive | Self::PositiveOrInfinite if x <= 0.0 => fault("above 0", None),
            _ if x.abs() > LARGEST => {
                fault(&format!("at most {} in size", number(LARGEST)), Some(LARGEST.copysign(x)))
            }
            _ if x != 0.0 && x.abs() < SMALLEST => {
                let or_zero = if self.read("0").is_ok() { "0 or " } else { "" };
                fault(
                    &format!("{or_zero}at least {} in size", number(SMALLEST)),
                    Some(SMALLEST.copysign(x)),
                )
            }
            _ => Ok(x + 0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_has_no_sign_and_a_doubtful_comma_is_named() {
        assert_eq!(Domain::Real.read("-0").map(f64::to_bits), Ok(0));
        let problem = Domain::Real.read("1,250").unwrap_err().problem;
        assert_eq!(problem, "is unclear, since “1,250” could be 1.250 or 1250");
    }

    #[test]
    fn offers_the_nearest_value_only_where_there_is_one() {
        let nearest = |text| Domain::NonNegative.read(text).unwrap_err().nearest;
        assert_eq!(
            ["1e99", "inf", "1e-20", "1e-999"].map(nearest),
            [1e15, 1e15, 1e-15, 1e-15].map(Some)
        );
        assert_eq!(["-1", "NaN", "", "abc", "1,000"].map(nearest), [None; 5]);
    }
}
