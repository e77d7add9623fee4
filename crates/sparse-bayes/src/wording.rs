//! Counts and users' text, as messages quote them.

/// Messages quote this many characters of a cell, and list this many lines or names.
const QUOTED_CHARACTERS: usize = 40;
pub const LISTED: usize = 8;

/// `1 step`, `30 steps`
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// At most so many characters, with a stand-in for each control character.
pub fn cut(text: &str, longest: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = characters.by_ref().take(longest).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Text from a file, cut short and without control characters.
pub fn short(text: &str) -> String {
    cut(text, QUOTED_CHARACTERS)
}

pub fn quote(text: &str) -> String {
    format!("“{}”", short(text))
}

pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let listed = items.take(LISTED).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

pub fn list_lines(lines: &[usize]) -> String {
    let plural = if lines.len() == 1 { "" } else { "s" };
    format!("line{plural} {}", list(lines.iter().map(usize::to_string)))
}
