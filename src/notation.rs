//! Numbers and users' text as people read them, and as links spell them.

pub use sparse_bayes::unstable::{count, cut};

/// Magnitudes in this range are written out; the rest get a power of ten.
const PLAIN: std::ops::Range<f64> = 1e-3..1e5;

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Three significant digits: `0.16`, `1.9×10⁻⁴`, `−∞`. Only an exact zero reads `0`.
pub fn number(x: f64) -> String {
    significant(x, 3)
}

/// `(24, 0)`
pub fn pair([x, y]: [f64; 2]) -> String {
    format!("({}, {})", number(x), number(y))
}

/// Three decimals, for logarithms, whose differences matter more than their ratios.
pub fn nats(x: f64) -> String {
    if x != 0.0 && PLAIN.contains(&x.abs()) {
        format!("{x:.3}").replace('-', "−")
    } else {
        number(x)
    }
}

/// A term to be added to another: `+ 0.052`, `− ∞`.
pub fn signed_nats(x: f64) -> String {
    format!("{} {}", if x < 0.0 { '−' } else { '+' }, nats(x.abs()))
}

/// `exp(log)`, also where a double would underflow to a false 0 or overflow to a false ∞.
pub fn from_log(log: f64) -> String {
    let decades = log / std::f64::consts::LN_10;
    if !log.is_finite() || decades.abs() < 300.0 {
        number(log.exp())
    } else if decades.abs() < PLAIN.end {
        format!("10{}", superscript(&decades.round().to_string()))
    } else {
        format!("exp({})", number(log))
    }
}

/// A share of a whole, given as its logarithm so that tiny shares do not read as 0%.
pub fn percent_from_log(log_share: f64) -> String {
    let share = 100.0 * log_share.min(0.0).exp();
    if log_share == f64::NEG_INFINITY {
        "0%".into()
    } else if share < 0.01 {
        "<0.01%".into()
    } else if share > 99.5 && !is_whole_share(log_share) {
        ">99%".into()
    } else {
        format!("{}%", significant(share, 2))
    }
}

/// Whether a share, given as its logarithm, is all there is but for rounding.
pub fn is_whole_share(log_share: f64) -> bool {
    log_share >= -1e-12
}

pub fn significant(x: f64, digits: usize) -> String {
    if x.is_nan() {
        return "no value".into();
    }
    let size = round(x.abs(), digits);
    let text = if size.is_infinite() {
        "∞".into()
    } else if size == 0.0 || PLAIN.contains(&size) {
        size.to_string()
    } else {
        let scientific = format!("{size:e}");
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
        let power = format!("10{}", superscript(exponent));
        if mantissa == "1" { power } else { format!("{mantissa}×{power}") }
    };
    if x < 0.0 { format!("−{text}") } else { text }
}

pub fn superscript(integer: &str) -> String {
    integer
        .chars()
        .map(|c| c.to_digit(10).map_or('⁻', |digit| SUPERSCRIPTS[digit as usize]))
        .collect()
}

/// The double nearest to `x` written with so many significant digits.
pub fn round(x: f64, digits: usize) -> f64 {
    // Integers and powers of ten up to 10²² are exact, so this rounds only once, and quickly.
    let shift = digits as f64 - 1.0 - x.abs().log10().floor();
    if digits <= 15 && shift.abs() <= 22.0 {
        let scale = (0..shift.abs() as u32).fold(1.0, |power, _| power * 10.0);
        return if shift < 0.0 { (x / scale).round() * scale } else { (x * scale).round() / scale };
    }
    format!("{x:.*e}", digits.saturating_sub(1)).parse().unwrap_or(x)
}

/// The shortest ASCII spelling that reads back as exactly `x`.
pub fn exact(x: f64) -> String {
    if x == 0.0 || PLAIN.contains(&x.abs()) { (x + 0.0).to_string() } else { format!("{x:e}") }
}

/// The nearest number with so many decimals, which keeps a dragged value short in a link.
pub fn decimals(x: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (x * scale).round() / scale
}

/// A user's text, short enough for a label.
pub fn shorten(text: &str) -> String {
    cut(text, 24)
}

/// Names cut to about so many characters, of which no two that differ read the same.
pub fn distinct_labels(names: &[impl AsRef<str>], longest: usize) -> Vec<String> {
    let by_ends = |name: &str| {
        let letters: Vec<char> = name.chars().collect();
        let tail = letters.len().saturating_sub(longest / 2);
        if letters.len() <= longest + 1 {
            return cut(name, longest + 1);
        }
        cut(name, longest - longest / 2) + &cut(&String::from_iter(&letters[tail..]), longest)
    };
    let are_distinct =
        |labels: &Vec<String>| std::collections::BTreeSet::from_iter(labels).len() == labels.len();
    let each = |label: &dyn Fn(&str) -> String| {
        Some(names.iter().map(|name| label(name.as_ref())).collect()).filter(are_distinct)
    };
    let numbered = || {
        names
            .iter()
            .zip(1..)
            .map(|(name, number)| format!("{number}. {}", by_ends(name.as_ref())))
            .collect()
    };
    each(&|name| cut(name, longest)).or_else(|| each(&by_ends)).unwrap_or_else(numbered)
}

pub fn quote(text: &str) -> String {
    format!("“{}”", shorten(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_anywhere_get_different_labels() {
        assert_eq!(
            distinct_labels(&["Treatment A", "Treatment B"], 10),
            ["Treatment A", "Treatment B"]
        );
        assert_eq!(
            distinct_labels(&["Treatment group A", "Treatment group B"], 10),
            ["Treat…oup A", "Treat…oup B"]
        );
        assert_eq!(
            distinct_labels(&["Dose of 10 mg daily", "Dose of 20 mg daily"], 8),
            ["1. Dose…aily", "2. Dose…aily"]
        );
    }

    #[test]
    fn only_zero_reads_as_zero() {
        let read = [0.0, -0.0, 1.9e-4, -1e-300, 24.0, 99_999.0, f64::NEG_INFINITY].map(number);
        assert_eq!(read, ["0", "0", "1.9×10⁻⁴", "−10⁻³⁰⁰", "24", "10⁵", "−∞"]);
        assert_eq!([0.0, -1e-5, -4.2029].map(nats), ["0", "−10⁻⁵", "−4.203"]);
    }

    #[test]
    fn a_density_below_the_smallest_double_is_not_zero() {
        let read = [f64::NEG_INFINITY, -1e9, -2302.6, 0.0].map(from_log);
        assert_eq!(read, ["0", "exp(−10⁹)", "10⁻¹⁰⁰⁰", "1"]);
    }

    #[test]
    fn only_none_and_all_read_as_0_and_100_per_cent() {
        let read = [f64::NEG_INFINITY, -1e4, 0.5_f64.ln(), -1e-4, 0.0].map(percent_from_log);
        assert_eq!(read, ["0%", "<0.01%", "50%", ">99%", "100%"]);
    }
}
