//! Takes out of a lesson what Markdown would misread: comments, front matter and formulas.
//! A formula leaves a placeholder, so that none of its lines can become a list, a heading or two cells.

use super::comments;
use super::edited::Edited;
use super::front_matter::FrontMatter;
use super::outline::{Outline, is_within};
use crate::lesson::tex::{Found, find_formulas};
use crate::lesson::{Fault, digest};

/// On both sides of a placeholder's number. Unicode keeps it for such use.
const MARK: char = '\u{fdd0}';

pub struct Lifted {
    pub front_matter: Option<FrontMatter>,
    /// The words of each comment, with its line.
    pub notes: Vec<(usize, String)>,
    pub faults: Vec<Fault>,
    formulas: Vec<LiftedFormula>,
    /// Of the first placeholder. It follows from the whole text, so that an author cannot type one.
    first_number: usize,
    line_starts: Vec<usize>,
    uncommented: Edited,
    markdown: Edited,
}

pub struct LiftedFormula {
    pub tex: String,
    pub is_displayed: bool,
    pub line: usize,
    written: String,
}

pub enum Run<'a> {
    Text(&'a str),
    Formula(&'a LiftedFormula),
}

impl Lifted {
    pub fn of(text: &str) -> Self {
        let comments = comments::find(text);
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let mut lifted = Self {
            front_matter: None,
            notes: Vec::new(),
            faults: Vec::new(),
            formulas: Vec::new(),
            first_number: (digest([text]) >> 34) as usize,
            line_starts: [0].into_iter().chain(after_breaks).collect(),
            uncommented: comments::removed(text, &comments),
            markdown: Edited::default(),
        };
        for comment in comments {
            let line = lifted.line_in_file(comment.span.start);
            lifted.notes.push((line, comment.words.trim().into()));
            if !comment.is_closed {
                let problem = "this comment has no closing -->, and hides what follows".into();
                lifted.faults.push(Fault { line, problem });
            }
        }
        lifted.lift_formulas();
        lifted.find_foreign_markup();
        lifted
    }

    fn lift_formulas(&mut self) {
        let text = &self.uncommented.text;
        let outline = Outline::of(text);
        self.front_matter = FrontMatter::of(text, &outline);
        let top = self.front_matter.as_ref().map_or(0, |it| it.length);
        let mut replacements = vec![(0..top, String::new())];
        for prose in outline.prose().into_iter().filter(|prose| prose.end > top) {
            let start = prose.start.max(top);
            let prose = &text[start..prose.end];
            for found in find_formulas(prose) {
                let at = found.start();
                if is_within(&outline.indented, start + at) {
                    continue;
                }
                let line = self.line_in_file(self.uncommented.origin(start + at));
                match found {
                    Found::Unclosed { problem, .. } => self.faults.push(Fault { line, problem }),
                    Found::Formula { whole, tex, is_displayed } => {
                        let placeholder =
                            format!("{MARK}{}{MARK}", self.first_number + self.formulas.len());
                        replacements.push((start + whole.start..start + whole.end, placeholder));
                        let tex = unquoted(&prose[tex], &text[..start + at]);
                        let written = prose[whole].into();
                        self.formulas.push(LiftedFormula { tex, is_displayed, line, written });
                    }
                }
            }
        }
        self.markdown = Edited::new(text, replacements);
    }

    /// LaTeX's commands for text, and footnotes, would be shown as they are written.
    fn find_foreign_markup(&mut self) {
        let text = self.markdown();
        if !text.contains('\\') && !text.contains("[^") {
            return;
        }
        let outline = Outline::of(text);
        let places = outline.prose().into_iter().flat_map(|prose| {
            text[prose.clone()].match_indices(['\\', '[']).map(move |(at, _)| prose.start + at)
        });
        let faults = places.filter(|&at| !is_within(&outline.indented, at)).filter_map(|at| {
            let (mark, rest) = text[at..].split_at(1);
            let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
            let problem = match mark {
                _ if text[..at].ends_with('\\') => return None,
                "[" if rest.starts_with('^') => {
                    "lessons have no footnotes: put it in the text".into()
                }
                "\\" if letters > 1 && rest[letters..].starts_with('{') => format!(
                    "\\{} is LaTeX, which works only in a formula: write Markdown here",
                    crate::notation::cut(&rest[..letters], 30)
                ),
                _ => return None,
            };
            Some(Fault { line: self.line(at), problem })
        });
        let mut faults = Vec::from_iter(faults);
        // A formula that is left open has one fault, and its commands none of their own.
        faults.retain(|_| self.faults.is_empty());
        faults.dedup_by_key(|fault| fault.line);
        self.faults.extend(faults);
    }

    pub fn markdown(&self) -> &str {
        &self.markdown.text
    }

    /// The line of the file, for a place in the Markdown.
    pub fn line(&self, place: usize) -> usize {
        self.line_in_file(self.uncommented.origin(self.markdown.origin(place)))
    }

    /// 1 if there is none.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn line_after_front_matter(&self) -> usize {
        let last = self.front_matter.as_ref().map(|it| self.uncommented.origin(it.length - 1));
        last.map_or(1, |place| self.line_in_file(place) + 1)
    }

    fn line_in_file(&self, place: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= place)
    }

    /// In the file.
    pub fn start_of(&self, line: usize) -> usize {
        self.line_starts[line - 1]
    }

    /// Some words of the Markdown, with the formula of each placeholder.
    pub fn runs<'a>(&'a self, words: &'a str) -> impl Iterator<Item = Run<'a>> {
        words.split(MARK).map(|part| {
            let index = part.parse::<usize>().ok().and_then(|it| it.checked_sub(self.first_number));
            index.and_then(|it| self.formulas.get(it)).map_or(Run::Text(part), Run::Formula)
        })
    }

    /// The same as they were written, for where no formula can stand.
    pub fn restored(&self, words: &str) -> String {
        let runs = self.runs(words).map(|run| match run {
            Run::Text(text) => text,
            Run::Formula(formula) => &formula.written,
        });
        runs.collect()
    }
}

/// Without the marks of the quotation that it is in, and the backticks of GitHub's `` $`…`$ ``.
fn unquoted(tex: &str, before: &str) -> String {
    let is_quoted = tex.contains('\n')
        && before.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('>'));
    if is_quoted {
        Vec::from_iter(tex.lines().map(|line| line.trim_start_matches([' ', '>']))).join("\n")
    } else {
        tex.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).unwrap_or(tex).into()
    }
}
