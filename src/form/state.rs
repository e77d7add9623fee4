//! The state of a chapter, which is the query string of its link.

use std::collections::BTreeMap;
use std::fmt;

use crate::notation;

/// Keys and their text. A key that is absent takes its default.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct State(BTreeMap<String, String>);

impl State {
    pub fn parse(query: &str) -> Self {
        // A plus sign belongs to a number such as 1e+5; it never stands for a space.
        Self(form_urlencoded::parse(query.replace('+', "%2B").as_bytes()).into_owned().collect())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn set(&mut self, key: &str, text: impl Into<String>) {
        self.0.insert(key.to_owned(), text.into());
    }

    pub fn set_number(&mut self, key: &str, value: f64) {
        self.set_list(key, &[value]);
    }

    /// Three digits are finer than a hand can drag, and keep links short.
    pub fn set_dragged(&mut self, key: &str, value: f64) {
        self.set_number(key, notation::round(value, 3));
    }

    pub fn set_list(&mut self, key: &str, values: &[f64]) {
        self.set(key, values.iter().map(|&x| notation::exact(x)).collect::<Vec<_>>().join(","));
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    pub fn remove_all(&mut self, keys: &[&str]) {
        self.0.retain(|key, _| !keys.contains(&key.as_str()));
    }

    /// Takes a key from `source`, unless it is here already.
    pub fn fill_from(&mut self, source: &Self, key: &str) {
        if let Some(text) = source.get(key).filter(|_| !self.has(key)) {
            self.set(key, text);
        }
    }

    /// Makes these keys agree with `source`, absent ones included.
    pub fn copy_from(&mut self, source: &Self, keys: &[&str]) {
        self.remove_all(keys);
        self.0.extend(
            keys.iter().filter_map(|&key| Some((key.to_owned(), source.get(key)?.to_owned()))),
        );
    }
}

/// The query with its question mark, or nothing. A form leaves only text that needs no escaping.
impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pairs = self.0.iter().enumerate();
        pairs.try_for_each(|(i, (key, text))| {
            write!(out, "{}{key}={text}", if i == 0 { '?' } else { '&' })
        })
    }
}
