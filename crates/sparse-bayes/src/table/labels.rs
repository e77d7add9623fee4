//! Class names. Any text is one, so slips of the keyboard have to be told from real classes.

use std::collections::{BTreeMap, HashMap};

use super::number::{any_number, is_missing, narrow};
use super::{Column, quote};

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

/// Each row's class, or `None` where it is missing; or a row and what is wrong with it.
///
/// `known` are the classes of the training data, if these rows are to test on.
pub fn read(
    column: &Column,
    lines: &[usize],
    known: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<Option<String>>, (usize, String)> {
    let labels: Vec<String> = column.cells().map(compose).collect();
    let mut classes: BTreeMap<&str, Usage> = BTreeMap::new();
    for (row, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
        classes.entry(label).or_insert(Usage { first_row: row, rows: 0 }).rows += 1;
    }
    // "None" or "NA" can name a class, but not among numbers, nor as a rare third class.
    let others: Vec<&str> = classes.keys().copied().filter(|label| !is_missing(label)).collect();
    let are_numbers = !others.is_empty() && others.iter().all(|label| any_number(label).is_some());
    classes.retain(|label, usage| {
        let is_class = match known {
            [] => others.len() < 2 || (!are_numbers && RARE * usage.rows >= labels.len()),
            _ => known.iter().any(|class| class == label),
        };
        is_class || !is_missing(label)
    });
    if !known.is_empty() {
        return Ok(match_known(&labels, &classes, known, notes));
    }
    if let Some(label) = classes.keys().find(|label| is_missing(label)) {
        notes.push(format!("{} is taken as a class, not as a missing value.", quote(label)));
    }
    check_look_alikes(&classes, notes)?;
    if let Some((label, usage)) = classes.iter().find(|(_, usage)| usage.rows == 1) {
        notes.push(format!(
            "The class {} has only one row, on line {}.",
            quote(label),
            lines[usage.first_row]
        ));
    }
    Ok(labels.iter().map(|label| classes.contains_key(&**label).then(|| label.clone())).collect())
}

fn check_look_alikes(
    classes: &BTreeMap<&str, Usage>,
    notes: &mut Vec<String>,
) -> Result<(), (usize, String)> {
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
            return Err((rare.1.first_row, why));
        }
        notes.push(format!("{rare_name} and {common_name} are taken as different classes."));
    }
    Ok(())
}

fn match_known(
    labels: &[String],
    classes: &BTreeMap<&str, Usage>,
    known: &[String],
    notes: &mut Vec<String>,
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
                notes.push(format!("{} is taken as the class {}.", quote(label), quote(class)))
            }
            Some(_) => {}
            None => unknown.push(quote(label)),
        }
        names.insert(label, found.unwrap_or(label));
    }
    if !unknown.is_empty() {
        notes.push(format!(
            "Not among the training classes, so always counted wrong: {}.",
            super::list(unknown.into_iter())
        ));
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
