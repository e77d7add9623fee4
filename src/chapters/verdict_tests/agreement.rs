//! Whether nouns and verbs agree with the count before them.

const NOUNS: [&str; 18] = [
    "birth", "bump", "column", "draw", "jump", "knot", "other", "part", "point", "residual", "row",
    "sample", "step", "swap", "sweep", "variance", "vector", "weight",
];
const VERBS: [[&str; 2]; 8] = [
    ["is", "are"],
    ["has", "have"],
    ["does", "do"],
    ["matters", "matter"],
    ["misses", "miss"],
    ["shapes", "shape"],
    ["survives", "survive"],
    ["lies", "lie"],
];
const ADJECTIVES: [&str; 5] = ["exact", "relevance", "repeated", "standard", "support"];
/// They end in s, but are no plurals.
const NOT_PLURAL: [&str; 4] = ["as", "its", "rms", "this"];

/// The first count that disagrees, with the word that it disagrees with.
pub fn fault(text: &str) -> Option<String> {
    text.split([',', ';', ':', '(', ')']).flat_map(|part| part.split(". ")).find_map(|clause| {
        let words: Vec<&str> = clause.trim_end_matches('.').split_whitespace().collect();
        (0..words.len()).find_map(|place| {
            let is_one = words[place].parse::<u64>().ok()? == 1;
            let word = disagreeing(is_one, &words[..place], &words[place + 1..])?;
            Some(format!("{} {word}", if is_one { "1" } else { "several" }))
        })
    })
}

fn disagreeing<'a>(is_one: bool, before: &[&str], after: &[&'a str]) -> Option<&'a str> {
    // In "λ = 1 gets" it is a value, and in "1 of 5 rows is" the 5 governs no verb.
    if before.last().is_some_and(|word| ["=", ">", "<", "≤", "→"].contains(word)) {
        return None;
    }
    let is_subject = !matches!(before, [.., "of"] | [.., "of", "the"]);
    let after: Vec<&str> = after.iter().copied().filter(|it| !ADJECTIVES.contains(it)).collect();
    let is_verb = |word: &str| VERBS.as_flattened().contains(&word);
    let is_plural = |word: &str| word.ends_with('s') && !NOT_PLURAL.contains(&word);
    let verb = match after[..] {
        ["of", "them", verb, ..] | ["of", "the", _, _, verb, ..] | ["of", _, _, verb, ..] => verb,
        [verb, ..] if is_verb(verb) => verb,
        [noun, ..] if if is_one { is_plural(noun) } else { NOUNS.contains(&noun) } => {
            return Some(noun);
        }
        [noun, verb, ..] if NOUNS.contains(&noun.trim_end_matches('s')) => verb,
        _ => return None,
    };
    (is_subject && VERBS.iter().any(|forms| forms[usize::from(is_one)] == verb)).then_some(verb)
}

#[test]
fn only_a_disagreement_is_a_fault() {
    for wrong in [
        "It keeps 1 weights.",
        "With a λ each, 1 survive",
        "after 2 step",
        "1 support vectors, ringed",
        "1 of 100 weights are alive",
        "Only 2 of the 50 points matters",
        "1 of them shape the peak",
        "1 point matter",
    ] {
        assert!(fault(wrong).is_some(), "{wrong}");
    }
    for right in ["1 of 100 weights survives", "λ = 1 gets 0.1", "It is 1. Fits differ", "0 steps"]
    {
        assert_eq!(fault(right), None);
    }
}
