//! What a column's name says about its cells.

/// These identify wherever they stand first or last in a name.
const IDS: [&str; 4] = ["id", "uid", "uuid", "guid"];
/// These may as well end the name of a category or a count.
const LABELS: [&str; 5] = ["no", "nr", "idx", "key", "code"];
/// These end the names of quantities too, such as Reynolds's number and the heat index.
const QUANTITIES: [&str; 3] = ["number", "num", "index"];
/// What is numbered one by one.
const ENTITIES: [&str; 36] = [
    "account",
    "animal",
    "case",
    "client",
    "code",
    "customer",
    "employee",
    "entry",
    "id",
    "invoice",
    "item",
    "line",
    "member",
    "obs",
    "observation",
    "order",
    "part",
    "participant",
    "patient",
    "person",
    "phone",
    "plot",
    "policy",
    "record",
    "reference",
    "respondent",
    "roll",
    "row",
    "run",
    "sample",
    "serial",
    "specimen",
    "student",
    "subject",
    "ticket",
    "transaction",
];
/// What goes up by one from row to row, and still measures something.
const TIMES: [&str; 10] =
    ["t", "time", "age", "year", "month", "week", "day", "hour", "minute", "dose"];

const POSTCODES: [&str; 5] = ["postcode", "postal", "zip", "zipcode", "plz"];
const REMARKS: [&str; 4] = ["remark", "note", "comment", "bemerkung"];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Identifies {
    No,
    /// If its cells all differ.
    Perhaps,
    Surely,
}

pub fn identifies(name: &str) -> Identifies {
    let words = words(name);
    let is =
        |word: Option<&String>, list: &[&str]| word.is_some_and(|word| list.contains(&&**word));
    let (last, before) = (words.last(), words.iter().nth_back(1));
    let numbers = is(last, &LABELS) || is(last, &QUANTITIES);
    if is(last, &IDS) || is(words.first(), &IDS) || numbers && is(before, &ENTITIES) {
        Identifies::Surely
    } else if is(last, &LABELS) || numbers && before.is_none() {
        Identifies::Perhaps
    } else {
        Identifies::No
    }
}

pub fn measures_time(name: &str) -> bool {
    words(name).iter().any(|word| TIMES.contains(&word.strip_suffix('s').unwrap_or(word)))
}

pub fn is_for_postcodes(name: &str) -> bool {
    words(name).iter().any(|word| POSTCODES.contains(&&**word))
}

pub fn is_for_remarks(name: &str) -> bool {
    matches!(&words(name)[..], [only] if REMARKS.contains(&only.strip_suffix('s').unwrap_or(only)))
}

/// In lower case, however they were joined.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.replace('#', " no").chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
