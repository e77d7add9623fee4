//! Where the formulas of a text are. A dollar may also be money, and `\[` an escaped bracket.

use std::ops::Range;

use super::environments::{begun, is_mathematical};
use super::macros::{DEFINING, length_of_definition};
use super::{commands, first_token, tokens};

/// A search that fails can be long, so the rest of such a text is left as it is.
const MOST_UNCLOSED: usize = 20;
/// Inside braces, as in `\text{if $x$}`.
const MOST_INNER_DOLLARS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum Found {
    /// `whole` has the delimiters too.
    Formula {
        whole: Range<usize>,
        tex: Range<usize>,
        is_displayed: bool,
    },
    Unclosed {
        at: usize,
        problem: String,
    },
}

impl Found {
    pub fn start(&self) -> usize {
        match self {
            Self::Formula { whole, .. } => whole.start,
            Self::Unclosed { at, .. } => *at,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Formula { tex: &'a str, written: &'a str },
}

impl<'a> Piece<'a> {
    pub fn written(self) -> &'a str {
        let (Self::Text(written) | Self::Formula { written, .. }) = self;
        written
    }
}

/// Text and formulas by turns, starting and ending with text.
pub fn pieces(sentence: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for found in find_formulas(sentence) {
        let Found::Formula { whole, tex, .. } = found else { continue };
        pieces.push(Piece::Text(&sentence[done..whole.start]));
        done = whole.end;
        pieces.push(Piece::Formula { tex: &sentence[tex], written: &sentence[whole] });
    }
    pieces.push(Piece::Text(&sentence[done..]));
    pieces
}

/// In a text that holds no code.
pub fn find_formulas(text: &str) -> Vec<Found> {
    let (mut all, mut next, mut unclosed) = (Vec::new(), 0, 0);
    while let Some(offset) = text[next..].find(['$', '\\']).filter(|_| unclosed < MOST_UNCLOSED) {
        let at = next + offset;
        let opener = if text[at..].starts_with("$$") { "$$" } else { first_token(&text[at..]) };
        let opening = Opening { text, at, after: at + opener.len() };
        let found = match opener {
            "$" => opening.dollar(),
            "$$" => opening.two_dollars(),
            r"\(" => opening.parenthesis(),
            r"\[" => opening.bracket(),
            r"\begin" => opening.environment(),
            _ if DEFINING.contains(&opener) => Some(opening.definition()),
            _ => None,
        };
        next = match &found {
            Some(Found::Formula { whole, .. }) => whole.end,
            _ => opening.after,
        };
        unclosed += usize::from(matches!(found, Some(Found::Unclosed { .. })));
        all.extend(found);
    }
    all
}

/// What may be the start of a formula, from `at` to `after`.
struct Opening<'a> {
    text: &'a str,
    at: usize,
    after: usize,
}

impl Opening<'_> {
    fn rest(&self) -> &str {
        &self.text[self.after..]
    }

    fn previous(&self) -> char {
        self.text[..self.at].chars().next_back().unwrap_or(' ')
    }

    /// `length` is that of its TeX.
    fn formula(&self, length: usize, closer: &str, is_displayed: bool) -> Found {
        let end = self.after + length;
        Found::Formula { whole: self.at..end + closer.len(), tex: self.after..end, is_displayed }
    }

    fn unclosed(&self, closer: &str) -> Found {
        let advice = if closer == "$" { r"; for a dollar sign, write \$" } else { "" };
        Found::Unclosed {
            at: self.at,
            problem: format!("this formula has no closing {closer}{advice}"),
        }
    }

    fn dollar(&self) -> Option<Found> {
        let rest = self.rest();
        let closed = closing_dollar(rest).filter(|&length| {
            let next = rest[length + 1..].chars().next().unwrap_or(' ');
            is_between_dollars(self.previous(), &rest[..length], next)
        });
        let starts_with_symbol =
            rest.bytes().take_while(u8::is_ascii_alphabetic).take(2).count() == 1;
        let is_meant = starts_with_command(rest) || starts_with_symbol;
        match closed {
            Some(length) => Some(self.formula(length, "$", false)),
            None => (is_meant && !self.previous().is_alphanumeric()).then(|| self.unclosed("$")),
        }
    }

    fn two_dollars(&self) -> Option<Found> {
        // A restaurant's price, say.
        if self.rest().starts_with(['$', ')', ',', '.']) || self.previous() == '$' {
            return None;
        }
        let closed = displayed_length(self.rest(), "$$", "$$");
        Some(closed.map_or_else(|| self.unclosed("$$"), |length| self.formula(length, "$$", true)))
    }

    fn parenthesis(&self) -> Option<Found> {
        let rest = self.rest();
        match in_paragraph(rest).find(|(_, token)| matches!(*token, r"\(" | r"\)")) {
            Some((length, r"\)")) => {
                let tex = &rest[..length];
                (has_tex_signs(tex) || !has_words(tex)).then(|| self.formula(length, r"\)", false))
            }
            _ => Some(self.unclosed(r"\)")),
        }
    }

    /// `\[1\]` and `\[sic\]` are Markdown's escapes.
    fn bracket(&self) -> Option<Found> {
        let rest = self.rest();
        let is_spaced = rest.starts_with(char::is_whitespace);
        let Some(length) = displayed_length(rest, r"\[", r"\]") else {
            let is_meant = rest.starts_with('\n') || starts_with_command(rest.trim_start());
            return is_meant.then(|| self.unclosed(r"\]"));
        };
        let tex = &rest[..length];
        let is_meant = has_tex_signs(tex) || (!has_words(tex) && (is_spaced || tex.contains('(')));
        (is_meant && !tex.trim().is_empty()).then(|| self.formula(length, r"\]", true))
    }

    fn environment(&self) -> Option<Found> {
        let (name, inside) =
            begun(&self.text[self.at..]).filter(|(name, _)| is_mathematical(name))?;
        let [opener, closer] = ["begin", "end"].map(|end| format!(r"\{end}{{{name}}}"));
        let Some(length) = displayed_length(inside, &opener, &closer) else {
            return Some(self.unclosed(&closer));
        };
        Some(self.undelimited(opener.len() + length + closer.len()))
    }

    fn definition(&self) -> Found {
        let length = length_of_definition(&self.text[self.at..]);
        length.map_or_else(|| self.unclosed("}"), |length| self.undelimited(length))
    }

    fn undelimited(&self, length: usize) -> Found {
        let whole = self.at..self.at + length;
        Found::Formula { tex: whole.clone(), whole, is_displayed: true }
    }
}

/// The tokens up to a line that surely starts another block.
fn in_paragraph(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tokens(text).take_while(|&(at, token)| {
        !token.ends_with('\n') || {
            let next = text[at + token.len()..].trim_start_matches([' ', '\t', '>']);
            !["\n", "#", "| ", "---"].iter().any(|start| next.starts_with(start))
        }
    })
}

/// The next one outside braces. If the braces never close, the very next, so that they are the fault.
fn closing_dollar(text: &str) -> Option<usize> {
    let (mut depth, mut first) = (0, None);
    let dollars = in_paragraph(text).filter_map(|(at, token)| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        (token == "$").then_some((at, depth))
    });
    for (at, depth) in dollars.take(MOST_INNER_DOLLARS + 1) {
        if depth <= 0 {
            return Some(at);
        }
        first = first.or(Some(at));
    }
    first
}

/// Up to its closer. One that is missing must not be mistaken for the next formula's opener.
fn displayed_length(text: &str, opener: &str, closer: &str) -> Option<usize> {
    let (length, _) = tokens(text)
        .find(|&(at, _)| text[at..].starts_with(closer) || text[at..].starts_with(opener))?;
    let after = text[length..].strip_prefix(closer)?;
    let is_blank = |line: &str| line.trim_matches([' ', '\t', '>', '\n']).is_empty();
    let has_gap =
        text[..length].split_inclusive('\n').skip(1).any(|it| it.ends_with('\n') && is_blank(it));
    (!has_gap || after.lines().take(2).all(is_blank)).then_some(length)
}

/// Whether what stands between two dollars is a formula, given the characters outside them.
fn is_between_dollars(previous: char, tex: &str, next: char) -> bool {
    let bare = tex.trim();
    let is_digit = |c: char| c.is_ascii_digit();
    let are_prices = (bare.starts_with(is_digit) && is_digit(next))
        || (is_digit(previous) && bare.ends_with(is_digit) && !bare.starts_with(['^', '_', '\\']));
    if bare.is_empty() || are_prices || (previous == '(' && tex.starts_with(')')) {
        return false;
    } else if bare.len() == tex.len() {
        return true;
    }
    // With a space inside either dollar, it must look like mathematics.
    let opens_another =
        tex.ends_with(char::is_whitespace) && (next.is_alphanumeric() || next == '\\');
    let is_price = bare.starts_with(is_digit)
        && !bare.ends_with(is_digit)
        && !bare.contains(|c: char| c.is_alphabetic());
    let spans_cells =
        (bare.starts_with('|') || bare.ends_with('|')) && bare.matches('|').count() % 2 == 1;
    !(opens_another || is_price || spans_cells || has_words(bare))
}

fn starts_with_command(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn has_tex_signs(text: &str) -> bool {
    commands(text).any(|(_, name)| starts_with_command(name))
        || tokens(text).any(|(_, token)| matches!(token, "^" | "_" | "=" | "+" | "<" | ">" | "{"))
}

/// Whether it has a word of prose, outside braces.
fn has_words(text: &str) -> bool {
    let mut depth = 0;
    text.split_whitespace().any(|word| {
        let is_outside = depth == 0;
        depth += word.matches('{').count() as i64 - word.matches('}').count() as i64;
        let word = word.trim_end_matches([',', '.', ';', ':', '?', '!']);
        let is_long = word.chars().count() > 2 && word.chars().all(char::is_alphabetic);
        is_outside && (is_long || ["or", "to", "is", "in", "of", "vs"].contains(&word))
    })
}
