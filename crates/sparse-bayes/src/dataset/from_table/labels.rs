//! Class names. Any text is one, so slips of the keyboard have to be told from real classes.

use std::collections::{BTreeMap, HashMap};

use super::cells::Reader;
use super::words::{Words, is_tick};
use crate::dataset::coding::BLANK;
use crate::notes::{Note, NoteKind, Refusal, Remedy, TableErrorKind};
use crate::table::column::{Column, Contents};
use crate::table::number::{any_number, narrow};
use crate::wording::{list, quote};

/// A spelling this many times rarer than its look-alike, or an `NA` this much rarer than all the
/// rows, is not a class of its own.
const RARE: usize = 5;
/// A combining accent, the letters that take it, and the same letters with it built in.
const ACCENTS: [(char, &str, &str); 8] = [
    ('\u{300}', "aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
    ('\u{301}', "aeiouycnszAEIOUYCNSZ", "áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ"),
    ('\u{302}', "aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
    ('\u{303}', "anoANO", "ãñõÃÑÕ"),
    ('\u{308}', "aeiouyAEIOU", "äëïöüÿÄËÏÖÜ"),
    ('\u{30a}', "auAU", "åůÅŮ"),
    ('\u{30c}', "cenrszCENRSZ", "čěňřšžČĚŇŘŠŽ"),
    ('\u{327}', "csCS", "çşÇŞ"),
];

struct Usage {
    first_row: usize,
    rows: usize,
}

impl Reader<'_> {
    /// Each row's class, or `None` where it is missing. `known` are the training data's, if these rows are to test on.
    pub fn labels(
        &mut self,
        column: &Column,
        known: &[String],
    ) -> Result<Vec<Option<String>>, Refusal> {
        self.check_results(column)?;
        let labels = self.labels_or_blanks(column, known);
        let mut classes: BTreeMap<&str, Usage> = BTreeMap::new();
        for (row, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
            classes.entry(label).or_insert(Usage { first_row: row, rows: 0 }).rows += 1;
        }
        let words = Words::read(column, &self.missing, None);
        let others = Vec::from_iter(classes.keys().copied().filter(|it| !self.missing.holds(it)));
        let are_numbers = !others.is_empty() && others.iter().all(|it| any_number(it).is_some());
        // NA also names a class if there is only one other, or if it is common among words.
        classes.retain(|label, usage| {
            let is_class = match known {
                [] => {
                    others.len() < 2
                        || !are_numbers && RARE * usage.rows >= labels.len()
                        || words.unusual().any(|it| it.eq_ignore_ascii_case(label))
                }
                _ => known.iter().any(|class| class == label),
            };
            !self.missing.said_of(label).unwrap_or_else(|| self.missing.holds(label) && !is_class)
        });
        if !known.is_empty() {
            return Ok(match_known(&labels, &classes, known, &mut self.notes));
        }
        if let Some(&label) = classes.keys().find(|label| self.missing.holds(label)) {
            let words = format!("{} is taken as a class, not as a missing value.", quote(label));
            self.notes.push(
                Note::new(NoteKind::Target, words).if_wrong(Remedy::CountAsMissing(label.into())),
            );
        }
        self.check_look_alikes(column, &classes)?;
        if let Some((label, usage)) = classes.iter().find(|(_, usage)| usage.rows == 1) {
            let line = self.table.lines[usage.first_row];
            let words = format!("The class {} has only one row, on line {line}.", quote(label));
            self.notes.push(Note::new(NoteKind::Target, words).at(line));
        }
        Ok(labels
            .iter()
            .map(|label| classes.contains_key(&**label).then(|| label.clone()))
            .collect())
    }

    /// Empty for a code such as −999, and named where a blank is the opposite of a tick.
    fn labels_or_blanks(&mut self, column: &Column, known: &[String]) -> Vec<String> {
        let mut present = column.present();
        let is_ticked = match known {
            [] => {
                present.next().is_some_and(|first| is_tick(first) && present.all(|it| it == first))
            }
            _ => known.iter().any(|class| class == BLANK),
        };
        let numbers = (column.contents == Contents::Numbers && !is_ticked)
            .then(|| self.numbers(column, None).ok());
        let is_code = |row: usize, cell: &str| {
            numbers.iter().flatten().any(|it| it.values[row].is_none())
                && any_number(cell).is_some()
        };
        let label = |(row, cell)| match cell {
            "" if is_ticked && self.missing.said_of("").is_none() => BLANK.into(),
            _ if is_code(row, cell) => String::new(),
            _ => compose(cell),
        };
        column.cells().enumerate().map(label).collect()
    }

    fn check_look_alikes(
        &mut self,
        column: &Column,
        classes: &BTreeMap<&str, Usage>,
    ) -> Result<(), Refusal> {
        let mut seen: HashMap<String, (&str, &Usage)> = HashMap::new();
        for (&label, usage) in classes {
            let Some(other) = seen.insert(likeness(label), (label, usage)) else { continue };
            let (rare, common) = if usage.rows < other.1.rows {
                ((label, usage), other)
            } else {
                (other, (label, usage))
            };
            let (rare_name, common_name) = (quote(rare.0), quote(common.0));
            if RARE * rare.1.rows <= common.1.rows {
                let why = format!(
                    "{rare_name} looks like the class {common_name}; spell them alike, or rename one"
                );
                return Err(self.placed(
                    TableErrorKind::Ambiguous.saying(why),
                    rare.1.first_row,
                    column,
                ));
            }
            let words = format!("{rare_name} and {common_name} are taken as different classes.");
            self.notes.push(Note::new(NoteKind::Target, words));
        }
        Ok(())
    }
}

fn match_known(
    labels: &[String],
    classes: &BTreeMap<&str, Usage>,
    known: &[String],
    notes: &mut Vec<Note>,
) -> Vec<Option<String>> {
    let (mut names, mut unknown) = (HashMap::new(), Vec::new());
    let likenesses: Vec<String> = known.iter().map(|class| likeness(class)).collect();
    for &label in classes.keys() {
        let exact = known.iter().position(|class| class == label);
        let alike = likeness(label);
        let found = exact
            .or_else(|| likenesses.iter().position(|other| *other == alike))
            .map(|class| &*known[class]);
        match found {
            Some(class) if class != label => {
                let words = format!("{} is taken as the class {}.", quote(label), quote(class));
                notes.push(Note::new(NoteKind::Target, words));
            }
            Some(_) => {}
            None => unknown.push(quote(label)),
        }
        names.insert(label, found.unwrap_or(label));
    }
    if !unknown.is_empty() {
        let names = list(unknown.into_iter());
        let words = format!("Not among the training classes, so always counted wrong: {names}.");
        notes.push(Note::new(NoteKind::Unseen, words));
    }
    labels.iter().map(|label| names.get(&**label).map(|&name| name.to_owned())).collect()
}

/// Equal for two spellings of one category. A single letter keeps its case, as grades and alleles do.
pub fn level(cell: &str) -> String {
    let composed = compose(cell);
    if composed.len() == 1 { composed } else { likeness(&composed) }
}

/// Equal for spellings that differ in case, character width or a final stop, or of one number.
fn likeness(label: &str) -> String {
    let plain =
        || label.trim_end_matches('.').chars().map(narrow).flat_map(char::to_lowercase).collect();
    any_number(label).map_or_else(plain, |value| value.to_string())
}

/// Joins the accents that macOS stores apart to their letters: the text is the same either way.
fn compose(label: &str) -> String {
    if label.is_ascii() {
        return label.into();
    }
    let mut composed = String::with_capacity(label.len());
    for c in label.chars() {
        let joined = ACCENTS.iter().find(|accent| accent.0 == c).and_then(|(_, bare, accented)| {
            accented.chars().nth(bare.find(composed.chars().next_back()?)?)
        });
        if joined.is_some() {
            composed.pop();
        }
        composed.push(joined.unwrap_or(c));
    }
    composed
}
