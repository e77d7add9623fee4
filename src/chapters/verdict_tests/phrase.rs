//! Phrases with blanks. `#` stands for a number, `%` for a percentage, `ᵢ` for ₁, ₂ or ₃, and
//! `(this|that)` for either word.

use std::ops::Range;

use crate::notation::SUPERSCRIPTS;

#[derive(Debug, Default, PartialEq)]
pub struct Found<'a> {
    pub span: Range<usize>,
    pub numbers: Vec<&'a str>,
    pub percentages: Vec<&'a str>,
    /// From 0.
    pub subscripts: Vec<usize>,
}

pub fn find_all<'a>(phrase: &str, text: &'a str) -> Vec<Found<'a>> {
    // Most texts lack the phrase, and this tells quickly.
    let opening = phrase.split(['#', '%', 'ᵢ', '(']).next();
    if opening.is_some_and(|words| !text.contains(words)) {
        return Vec::new();
    }
    let mut all: Vec<Found> = Vec::new();
    for (start, _) in text.char_indices() {
        if all.last().is_none_or(|last| last.span.end <= start) {
            all.extend(found_at(phrase, text, start));
        }
    }
    all
}

fn found_at<'a>(mut phrase: &str, text: &'a str, start: usize) -> Option<Found<'a>> {
    let (mut found, mut rest) = (Found::default(), &text[start..]);
    while let Some(next) = phrase.chars().next() {
        phrase = &phrase[next.len_utf8()..];
        let choice = || phrase.split_once(')').filter(|(inside, _)| inside.contains('|'));
        let length = match next {
            '#' => {
                found.numbers.push(leading_number(rest)?);
                found.numbers.last()?.len()
            }
            '%' => {
                let length = leading_number(rest)?.len();
                rest[length..].strip_prefix('%')?;
                found.percentages.push(&rest[..=length]);
                length + 1
            }
            'ᵢ' => {
                found.subscripts.push(['₁', '₂', '₃'].iter().position(|&it| rest.starts_with(it))?);
                '₁'.len_utf8()
            }
            '(' if choice().is_some() => {
                let (words, after) = choice()?;
                phrase = after;
                words.split('|').filter(|word| rest.starts_with(word)).map(str::len).max()?
            }
            _ => rest.starts_with(next).then_some(next.len_utf8())?,
        };
        rest = &rest[length..];
    }
    Some(Found { span: start..text.len() - rest.len(), ..found })
}

fn leading_number(text: &str) -> Option<&str> {
    if text.starts_with("exp(") {
        return Some(&text[..=text.find(')')?]);
    }
    let size = text.trim_start_matches(['<', '>', '−']);
    let is_inside = |c: char| c.is_ascii_digit() || ".×⁻∞".contains(c) || SUPERSCRIPTS.contains(&c);
    let end = text.len() - size.trim_start_matches(is_inside).len();
    size.starts_with(|c: char| c.is_ascii_digit() || c == '∞')
        .then(|| text[..end].trim_end_matches('.'))
}

#[test]
fn blanks_take_whole_numbers_and_no_full_stop() {
    let text = "So w₂ holds >99% of (1, −2×10⁻⁴) after 1 step at 0.5.";
    let found = find_all("wᵢ holds % of (#, #) after # step(|s) at #", text);
    let expected = Found {
        span: 3..text.len() - 1,
        numbers: vec!["1", "−2×10⁻⁴", "1", "0.5"],
        percentages: vec![">99%"],
        subscripts: vec![1],
    };
    assert_eq!(found, [expected]);
    assert_eq!(find_all("holds # of", text), []);
}
