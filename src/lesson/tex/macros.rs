//! An author's own commands. They are expanded here, so that every formula can be typeset alone.

use std::collections::BTreeMap;

use super::{argument, commands, first_token, tokens, too_long};
use crate::lesson::digest;

/// Of a formula while it is being expanded, or of one that holds a preamble's definitions.
const LONGEST: usize = 20_000;
/// In one formula. A command that uses itself would never end.
const MOST_EXPANSIONS: usize = 1000;
/// The bytes that a whole lesson's expansions may move, which keeps reading it quick.
const MOST_WORK: usize = 10_000_000;

pub const DEFINING: [&str; 5] =
    [r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator", r"\def"];

struct Macro {
    arguments: usize,
    /// Makes the first argument optional.
    default: Option<String>,
    body: String,
}

#[derive(Default)]
pub struct Macros {
    by_name: BTreeMap<String, Macro>,
    pub digest: u64,
    work: usize,
}

impl Macros {
    /// Takes the definitions out of a formula, and puts in what each defined command stands for.
    pub fn expand(&mut self, tex: &str) -> Result<String, String> {
        let (mut tex, mut done) = (tex.to_owned(), 0);
        for _ in 0..MOST_EXPANSIONS {
            if tex.len() > LONGEST {
                return Err(too_long());
            }
            let Some((at, name)) = commands(&tex[done..])
                .find(|(_, name)| DEFINING.contains(name) || self.by_name.contains_key(*name))
            else {
                return Ok(tex);
            };
            self.work += tex.len();
            if self.work > MOST_WORK {
                return Err("the lesson’s own commands are used too often".into());
            }
            done += at;
            let (before, from_name) = tex.split_at(done);
            let (meaning, rest) = match (self.by_name.get(name), definition(from_name)) {
                (Some(known), _) => known.applied(name, &from_name[name.len()..])?,
                (None, Some((defined, new, rest))) => {
                    let written = &from_name[..from_name.len() - rest.len()];
                    self.digest = digest([&self.digest.to_string(), written]);
                    if name != r"\providecommand" || !self.by_name.contains_key(defined) {
                        self.by_name.insert(defined.into(), new);
                    }
                    (String::new(), rest)
                }
                // The typesetter knows more of its forms, within one formula.
                (None, None) if name == r"\def" => (r"\gdef".into(), &from_name[name.len()..]),
                (None, None) => {
                    return Err(format!(r"write a definition as {name}{{\name}}{{…}}"));
                }
            };
            tex = [&*meaning, rest].into_iter().fold(before.to_owned(), joined);
        }
        Err("a command in this formula never ends; does its definition use itself?".into())
    }
}

impl Macro {
    /// What it stands for in front of `rest`, and what follows its arguments.
    fn applied<'a>(&self, name: &str, mut rest: &'a str) -> Result<(String, &'a str), String> {
        let mut given = Vec::new();
        if let Some(default) = &self.default {
            let (own, after) = optional(rest);
            given.push(own.unwrap_or(default));
            rest = after;
        }
        while given.len() < self.arguments {
            let lacking =
                || format!("{name} needs {}", crate::notation::count(self.arguments, "argument"));
            let (next, after) = argument(rest).ok_or_else(lacking)?;
            given.push(next);
            rest = after;
        }
        let (mut meaning, mut body) = (String::new(), tokens(&self.body).map(|(_, token)| token));
        while let Some(token) = body.next() {
            let by_number = |digit: &str| given.get(digit.parse::<usize>().ok()?.checked_sub(1)?);
            meaning = match token {
                "#" => joined(meaning, body.next().and_then(by_number).unwrap_or(&token)),
                _ => joined(meaning, token),
            };
            if meaning.len() > LONGEST {
                return Err(too_long());
            }
        }
        Ok((meaning, rest))
    }
}

/// `\alpha` and `x` must not become `\alphax`.
fn joined(mut start: String, more: &str) -> String {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    // No command is longer, and looking further back would take quadratic time.
    let before_word = start.chars().rev().take(40).find(|&c| !is_letter(c));
    if more.starts_with(is_letter) && start.ends_with(is_letter) && before_word == Some('\\') {
        start.push(' ');
    }
    start + more
}

/// An argument in square brackets, if one comes next, and what follows.
fn optional(tex: &str) -> (Option<&str>, &str) {
    let found = tex.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    found.map_or((None, tex), |(inside, rest)| (Some(inside), rest))
}

/// Of the definition that a text starts with.
pub fn length_of_definition(tex: &str) -> Option<usize> {
    let tex = &tex[..tex.floor_char_boundary(LONGEST)];
    definition(tex).map(|(.., rest)| tex.len() - rest.len())
}

/// The name and the meaning that a text starts by defining, and what follows.
fn definition(tex: &str) -> Option<(&str, Macro, &str)> {
    let (command, rest) = tex.split_at(first_token(tex).len());
    let star = if rest.starts_with('*') { "*" } else { "" };
    let (name, mut rest) = argument(&rest[star.len()..])?;
    let name = Some(name.trim()).filter(|it| it.starts_with('\\') && first_token(it) == *it)?;
    let (mut arguments, mut default) = (0, None);
    if command == r"\def" {
        while let Some(after) = rest.strip_prefix(&format!("#{}", arguments + 1)) {
            (arguments, rest) = (arguments + 1, after);
        }
        rest.trim_start().starts_with('{').then_some(())?;
    } else if let (Some(count), after) = optional(rest) {
        arguments = count.trim().parse().ok().filter(|&count| count <= 9)?;
        (default, rest) = optional(after);
    }
    let (body, rest) = argument(rest)?;
    let body = match command {
        r"\DeclareMathOperator" => format!(r"\operatorname{star}{{{body}}}"),
        _ => body.into(),
    };
    Some((name, Macro { arguments, default: default.map(Into::into), body }, rest))
}
