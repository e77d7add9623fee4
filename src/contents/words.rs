//! Words as the search compares them: without case, accents, hyphens or plurals.

const GREEK: [(char, &str); 11] = [
    ('α', "alpha"),
    ('β', "beta"),
    ('γ', "gamma"),
    ('δ', "delta"),
    ('ε', "epsilon"),
    ('θ', "theta"),
    ('κ', "kappa"),
    ('λ', "lambda"),
    ('μ', "mu"),
    ('σ', "sigma"),
    ('φ', "phi"),
];
const ACCENTED: [(&str, char); 9] = [
    ("àáâãäåā", 'a'),
    ("çćč", 'c'),
    ("èéêëēě", 'e'),
    ("ìíîïī", 'i'),
    ("ñń", 'n'),
    ("òóôõöøő", 'o'),
    ("śš", 's'),
    ("ùúûüű", 'u'),
    ("ýÿ", 'y'),
];
/// A question is asked with these, but is not about them. Each is as [`words`] gives it.
const FILLERS: &[&str] = &[
    "a", "an", "and", "are", "do", "doe", "for", "how", "in", "is", "of", "on", "the", "to",
    "versus", "vs", "what", "why",
];

pub fn words(text: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in text.to_lowercase().replace('\'', "’").replace("’s", "").chars() {
        let is_accent = ('\u{300}'..='\u{36f}').contains(&letter);
        if let Some((_, name)) = GREEK.iter().find(|(greek, _)| *greek == letter) {
            plain.extend([" ", name, " "]);
        } else if !is_accent {
            let bare = ACCENTED.iter().find(|(accented, _)| accented.contains(letter));
            plain.push(bare.map_or(letter, |(_, bare)| *bare));
        }
    }
    let is_letter = |it: char| it.is_alphabetic() || it.is_ascii_digit();
    plain.split(|it| !is_letter(it)).filter(|word| !word.is_empty()).map(stem).collect()
}

/// The Greek letters in a formula. Its other commands are no words.
pub fn letters_in(tex: &str) -> Vec<String> {
    let mut all = words(&tex.replace("\\var", "\\"));
    all.retain(|word| GREEK.iter().any(|(_, name)| name == word));
    all
}

pub fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word)
}

fn stem(word: &str) -> String {
    // Both “regularised” and “regularized”.
    let word = word.replace("iz", "is");
    match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        _ if word == "ii" => "2".into(),
        (Some(root), _) if root.len() > 2 => format!("{root}y"),
        (_, Some(root)) if root.ends_with("sse") => root.trim_end_matches('e').into(),
        (_, Some(root)) if root.len() > 2 && !root.ends_with(['s', 'u']) => root.into(),
        _ => word,
    }
}
