//! The YAML that Pandoc, Quarto and Jekyll put at the top of a file.

use super::outline::Outline;

const BYLINE: [&str; 3] = ["subtitle", "author", "date"];

pub struct FrontMatter {
    pub length: usize,
    pub title: String,
    /// The subtitle, the author and the date.
    pub byline: Vec<String>,
    /// Whether plain Markdown takes it for a step's heading. Links count that step, so it stays, as the title's.
    pub is_step: bool,
}

impl FrontMatter {
    pub fn of(text: &str, outline: &Outline) -> Option<Self> {
        let mut lines = text[..outline.stretches.first()?.end].split_inclusive('\n');
        let mut length = lines.next().filter(|line| line.trim_end() == "---")?.len();
        let mut entries = Vec::new();
        loop {
            let line = lines.next()?;
            length += line.len();
            match line.trim_end() {
                "---" | "..." if !entries.is_empty() => break,
                "" if entries.is_empty() => return None,
                line if line.is_empty() || line.starts_with([' ', '\t', '#']) => {}
                line if line.starts_with("- ") && !entries.is_empty() => {}
                line => entries.push(entry(line)?),
            }
        }
        let value = |key: &str| {
            let found = entries.iter().find(|(other, _)| *other == key);
            found.map(|(_, value)| scalar(value)).filter(|value| !value.is_empty())
        };
        Some(Self {
            length,
            title: value("title").unwrap_or_default(),
            byline: BYLINE.into_iter().filter_map(value).collect(),
            is_step: outline.underlined.first().is_some_and(|&at| at < length),
        })
    }

    /// With only the entries that are shown, since any other may be private.
    pub fn for_readers(&self, text: &str) -> String {
        let lines = Vec::from_iter(text[..self.length].lines());
        let entries = &lines[1..lines.len() - 1];
        let is_shown = |line: &&&str| {
            entry(line).is_some_and(|(key, _)| key == "title" || BYLINE.contains(&key))
        };
        let shown = Vec::from_iter(entries.iter().filter(is_shown).copied());
        if shown == entries {
            return text[..self.length].into();
        }
        let shown = if shown.is_empty() { "title:".into() } else { shown.join("\n") };
        // Under a blank line the dashes make no step.
        format!("---\n{shown}\n{}---\n", if self.is_step { "" } else { "\n" })
    }
}

fn entry(line: &str) -> Option<(&str, &str)> {
    let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    line.split_once(':').filter(|(key, _)| is_key(key))
}

/// Empty for a value that goes on below.
fn scalar(value: &str) -> String {
    let value = value.trim();
    let between = |open: char, close: char| value.strip_prefix(open)?.strip_suffix(close);
    if let Some(inside) = between('"', '"') {
        inside.replace(r#"\""#, "\"").replace(r"\\", r"\")
    } else if let Some(inside) = between('\'', '\'') {
        inside.replace("''", "'")
    } else if let Some(list) = between('[', ']') {
        list.replace('"', "")
    } else if value.starts_with(['|', '>', '#']) {
        String::new()
    } else {
        value.split(" #").next().unwrap_or_default().into()
    }
}
