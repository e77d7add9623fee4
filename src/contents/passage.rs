//! Prose as the search reads it: sentences, and the names and equation numbers among them.

use serde::Serialize;

use super::words::{letters_in, words};
use crate::lesson::Token;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum Piece {
    Plain(String),
    /// A word that was asked for.
    Match(String),
    Formula(String),
}

#[derive(Default)]
pub struct Sentence {
    pub pieces: Vec<Piece>,
    pub words: Vec<String>,
}

#[derive(Default)]
pub struct Passage {
    pub sentences: Vec<Sentence>,
    pub italics: Vec<String>,
    /// The glossary's terms that it uses.
    pub terms: Vec<String>,
    /// Each number, with its equation.
    pub equations: Vec<(String, Sentence)>,
    /// Whether the last sentence has yet to end.
    is_open: bool,
}

impl Passage {
    pub fn of(prose: &[Token]) -> Self {
        let mut passage = Self::default();
        for (place, token) in prose.iter().enumerate() {
            match token {
                Token::Element { tag: "em" } => {
                    let texts = prose[place + 1..].iter().map_while(|token| match token {
                        Token::Text { text } => Some(text.replace('\n', " ")),
                        _ => None,
                    });
                    passage.italics.push(texts.collect());
                }
                Token::Element { tag: "p" | "li" | "td" | "th" } => passage.is_open = false,
                Token::Term { name, .. } => passage.terms.push(name.to_lowercase()),
                Token::Text { text } => passage.add_text(text),
                Token::Formula { tex, is_displayed: true, .. } => {
                    passage.equations.extend(equation(tex, &prose[place + 1..]));
                    passage.is_open = false;
                }
                Token::Formula { tex, .. } => passage.add_formula(tex),
                Token::Readout { .. } => passage.add_text("…"),
                _ => {}
            }
        }
        passage
    }

    pub fn only(sentence: Sentence) -> Self {
        Self { sentences: vec![sentence], ..Self::default() }
    }

    /// Adds a question, in which `$…$` is TeX.
    pub fn ask(&mut self, question: &str) {
        self.is_open = false;
        for (place, part) in question.split('$').enumerate() {
            if place % 2 == 0 { self.add_text(part) } else { self.add_formula(part) }
        }
    }

    /// Its first sentence, without formulas.
    pub fn opening(&self) -> String {
        let pieces = self.sentences.iter().take(1).flat_map(|sentence| &sentence.pieces);
        let texts = pieces.filter_map(|piece| match piece {
            Piece::Plain(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<String>().trim().into()
    }

    fn add_text(&mut self, text: &str) {
        for word in text.replace('\n', " ").split_inclusive(' ') {
            if self.is_open || word != " " {
                self.add(Piece::Plain(word.into()), words(word));
            }
            // An initial ends no sentence.
            let is_initial = word.len() == 3 && word.starts_with(char::is_uppercase);
            self.is_open &= is_initial || !word.trim_end().ends_with(['.', '?', '!']);
        }
    }

    fn add_formula(&mut self, tex: &str) {
        self.add(Piece::Formula(tex.into()), letters_in(tex));
    }

    fn add(&mut self, piece: Piece, words: Vec<String>) {
        if !std::mem::replace(&mut self.is_open, true) {
            self.sentences.push(Sentence::default());
        }
        if let Some(sentence) = self.sentences.last_mut() {
            sentence.pieces.push(piece);
            sentence.words.extend(words);
        }
    }
}

/// If `tex` has a number: that, and the formulas which carry it on, up to the first live value.
fn equation(tex: &str, rest: &[Token]) -> Option<(String, Sentence)> {
    let (before, tagged) = tex.split_once("\\tag{")?;
    let (number, after) = tagged.split_once('}')?;
    let is_gap = |it: &&Token| matches!(it, Token::Text { text } if text.trim().is_empty());
    let more = rest.iter().filter(|it| !is_gap(it)).map_while(|token| match token {
        Token::Formula { tex, is_displayed: true, .. } if !tex.contains("\\tag") => {
            Some(tex.clone())
        }
        _ => None,
    });
    let mut sentence = Sentence::default();
    for tex in [format!("{before}{after}")].into_iter().chain(more) {
        let Some((still, _)) = tex.split_once("\\live") else {
            sentence.pieces.push(Piece::Formula(tex));
            continue;
        };
        let sides = still.rsplit_once('=').map(|(sides, _)| sides.trim());
        sentence
            .pieces
            .extend(sides.filter(|it| !it.is_empty()).map(|it| Piece::Formula(it.into())));
        break;
    }
    Some((number.into(), sentence))
}
