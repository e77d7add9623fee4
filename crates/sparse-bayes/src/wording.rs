//! Counts and users' text, as messages quote them.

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
