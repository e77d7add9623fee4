//! Which numbers a key accepts, and what becomes of the others.

use crate::notation::{SUPERSCRIPTS, number, quote};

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
        let Some(x) = parse(text) else { return fault("a number such as 0.5 or 1e-4", None) };
        match self {
            Self::Between(lo, hi) | Self::WholeBetween(lo, hi) if !(lo..=hi).contains(&x) => {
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

/// Also reads numbers as the page shows them, and the decimal comma that some phone keyboards offer.
fn parse(text: &str) -> Option<f64> {
    let text = with_plain_exponent(text.trim()).replace('−', "-").replace('∞', "inf");
    // "1,000" could be one or a thousand.
    let ambiguous = text.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3
            && rest.bytes().all(|c| c.is_ascii_digit())
            && !matches!(whole, "" | "0" | "-0")
    });
    let x: f64 = text.replace(',', ".").parse().ok().filter(|x: &f64| !x.is_nan() && !ambiguous)?;
    // 1e-999 underflows, but it is not the exact zero that means so much here.
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    let underflowed = x == 0.0 && mantissa.contains(|c| ('1'..='9').contains(&c));
    Some(if underflowed { f64::MIN_POSITIVE.copysign(x) } else { x })
}

/// `1.5×10⁻⁴` and `1.5*10^-4` become `1.5e-4`.
fn with_plain_exponent(text: &str) -> String {
    let Some((start, power)) = text
        .find(|c| c == '^' || c == '⁻' || SUPERSCRIPTS.contains(&c))
        .map(|at| text.split_at(at))
    else {
        return text.into();
    };
    let mantissa = match start.strip_suffix("10").map(str::trim_end) {
        Some(sign @ ("" | "-" | "−")) => format!("{sign}1"),
        Some(factor) if factor.ends_with(['×', 'x', '*']) => {
            factor.trim_end_matches(['×', 'x', '*', ' ']).into()
        }
        _ => return text.into(),
    };
    let plain = |c: char| match SUPERSCRIPTS.iter().position(|&digit| digit == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if c == '⁻' => '-',
        None => c,
    };
    format!("{mantissa}e{}", String::from_iter(power.trim_start_matches('^').chars().map(plain)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        let read = [" 1e-4 ", "−2", "0,5", "0,001", "+3", "-0"]
            .map(|text| Domain::Real.read(text).unwrap());
        assert_eq!(read.map(f64::to_bits), [1e-4, -2.0, 0.5, 0.001, 3.0, 0.0].map(f64::to_bits));
    }

    #[test]
    fn reads_back_what_the_page_shows() {
        for x in [1.48e-4, -2.5e12, 1e-8, -1e5] {
            assert_eq!(Domain::Real.read(&number(x)), Ok(x));
        }
        assert_eq!(Domain::Real.read("1,5 x 10^-4"), Ok(1.5e-4));
        assert!(["2^3", "110^2", "10^", "5²"].iter().all(|text| Domain::Real.read(text).is_err()));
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
