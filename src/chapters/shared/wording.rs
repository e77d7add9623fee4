//! Words that depend on a number.

use crate::notation::{count, number};

/// The form of a verb whose subject is so many things.
pub fn agreeing(things: usize, [singular, plural]: [&'static str; 2]) -> &'static str {
    if things == 1 { singular } else { plural }
}

/// Whether rounding hides the difference, so that "1 > 1" would be written.
pub fn read_alike(x: f64, y: f64) -> bool {
    number(x) == number(y)
}

/// `±2.5`, or `0`
pub fn either_sign(size: f64) -> String {
    format!("{}{}", if size == 0.0 { "" } else { "±" }, number(size))
}

/// `3 support vectors, ringed`, or `no support vectors`
pub fn ringed(things: usize, noun: &str, place: &str) -> String {
    match things {
        0 => format!("no {noun}s{place}"),
        _ => format!("{}{place}, ringed", count(things, noun)),
    }
}
