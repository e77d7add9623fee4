//! A block as it stands in a lesson's file, and the line of each thing in it.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Source {
    /// Of its first key.
    pub line: usize,
    pub text: Arc<str>,
    settings: Arc<[Setting]>,
}

#[derive(Debug, PartialEq)]
struct Setting {
    key: String,
    at: usize,
    /// The keys and strings inside its value, each with its place.
    words: Vec<(String, usize)>,
}

impl Source {
    pub fn new(line: usize, text: &str) -> Self {
        Self { line, text: text.into(), settings: Arc::default() }
    }

    /// Notes where the settings are, once its text has been parsed.
    pub fn locate(&mut self, table: &DeTable) {
        let settings = table.iter().map(|(key, value)| {
            let mut words = Vec::new();
            collect_words(value, &mut words);
            Setting { key: key.get_ref().to_string(), at: key.span().start, words }
        });
        self.settings = settings.collect();
    }

    pub fn has(&self, key: &str) -> bool {
        self.setting(key).is_some()
    }

    pub fn line_at(&self, place: usize) -> usize {
        self.line + self.text.bytes().take(place).filter(|&byte| byte == b'\n').count()
    }

    /// The block's own, if it has no such key.
    pub fn line_of_key(&self, key: &str) -> usize {
        self.line_at(self.setting(key).map_or(0, |setting| setting.at))
    }

    /// Of a string or a key within a setting. A figure's name is also found in `figure.part`.
    pub fn line_of(&self, key: &str, name: &str) -> usize {
        self.line_at(self.place_of(key, name))
    }

    /// Of some words of a string, which may have several lines.
    pub fn line_within(&self, key: &str, string: &str, words: &str) -> usize {
        let start = self.place_of(key, string);
        let spelt = self.text.get(start..).and_then(|rest| rest.find(words));
        self.line_at(start + spelt.filter(|&at| at <= string.len() + 4).unwrap_or(0))
    }

    fn place_of(&self, key: &str, name: &str) -> usize {
        let Some(setting) = self.setting(key) else { return 0 };
        let is_named = |word: &str| {
            word.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        setting.words.iter().find(|(word, _)| is_named(word)).map_or(setting.at, |&(_, at)| at)
    }

    fn setting(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }
}

/// The parser limits the depth.
fn collect_words(value: &Spanned<DeValue>, words: &mut Vec<(String, usize)>) {
    match value.get_ref() {
        DeValue::String(text) => words.push((text.to_string(), value.span().start)),
        DeValue::Array(items) => items.iter().for_each(|item| collect_words(item, words)),
        DeValue::Table(table) => {
            for (key, inner) in table {
                words.push((key.get_ref().to_string(), key.span().start));
                collect_words(inner, words);
            }
        }
        _ => {}
    }
}
