//! The formulas in a question's sentences.

use crate::lesson::tex::{Formulas, Found, Piece, find_formulas, pieces};
use crate::lesson::{Answer, Ask, Fault, Outcome, Question, Source};

/// What TOML makes of the start of `\theta`, `\nu`, `\rho`, `\beta`, `\frac` or `\eta` between
/// double quotes, and a stand-in for each that is no space and no letter.
const ESCAPES: [(char, &str, char); 6] = [
    ('\t', r"\t", '␉'),
    ('\n', r"\n", '␊'),
    ('\r', r"\r", '␍'),
    ('\u{8}', r"\b", '␈'),
    ('\u{c}', r"\f", '␌'),
    ('\u{1b}', r"\e", '␛'),
];

pub fn prepare(question: &mut Question, formulas: &mut Formulas) {
    let source = &question.source;
    let mut prepare = |key: &str, sentence: &mut String| {
        if sentence.contains("<!--") {
            let problem = "a comment in a block reaches its readers: put it above the block".into();
            formulas.faults.push(Fault { line: source.line_of(key, sentence), problem });
        }
        let meant = with_backslashes(sentence, source);
        for found in find_formulas(&meant) {
            if let Found::Unclosed { problem, .. } = found {
                formulas.faults.push(Fault { line: source.line_of(key, sentence), problem });
            }
        }
        *sentence = formulas.sentence(&meant, |tex| source.line_within(key, sentence, tex));
    };
    prepare("ask", &mut question.text);
    if let Ask::Choice(choices) = &mut question.ask {
        for choice in choices {
            prepare("choices", &mut choice.text);
            prepare("choices", &mut choice.why);
        }
    }
    if let Answer::Read { says: Some(says), .. } | Answer::Worked(Outcome { text: says, .. }) =
        &mut question.answer
    {
        prepare("says", says);
    }
}

/// Within a formula, an escape of TOML's that runs on into letters was meant as a command.
fn with_backslashes(sentence: &str, source: &Source) -> String {
    let marked = sentence.char_indices().map(|(at, character)| {
        let escape = ESCAPES.iter().find(|(control, ..)| *control == character);
        let meant = escape.filter(|(_, spelt, _)| {
            let letters: String =
                sentence[at + 1..].chars().take_while(char::is_ascii_alphabetic).collect();
            !letters.is_empty() && source.text.contains(&format!("{spelt}{letters}"))
        });
        meant.map_or(character, |&(.., stand_in)| stand_in)
    });
    let marked: String = marked.collect();
    let mended = pieces(&marked).into_iter().map(|piece| {
        ESCAPES.iter().fold(piece.written().to_owned(), |text, &(control, spelt, stand_in)| {
            match piece {
                Piece::Formula { .. } => text.replace(stand_in, spelt),
                Piece::Text(_) => text.replace(stand_in, &control.to_string()),
            }
        })
    });
    mended.collect()
}
