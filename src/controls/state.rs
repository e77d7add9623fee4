//! The state of a chapter, which is the query string of its link.

use std::fmt;

use crate::notation;

/// Far more than any chapter has. A link with a million would otherwise take minutes to read.
const MOST_KEYS: usize = 1000;

/// Keys and their text, in the order of the keys. A key that is absent takes its default.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct State(Vec<(String, String)>);

impl State {
    pub fn parse(query: &str) -> Self {
        // A plus sign belongs to a number such as 1e+5; it never stands for a space.
        let query = query.replace('+', "%2B");
        let mut state = Self::default();
        form_urlencoded::parse(query.as_bytes())
            .take(MOST_KEYS)
            .for_each(|(key, text)| state.set(&key, text));
        state
    }

    fn place(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(key))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        Some(&self.0[self.place(key).ok()?].1)
    }

    pub fn has(&self, key: &str) -> bool {
        self.place(key).is_ok()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub fn set(&mut self, key: &str, text: impl Into<String>) {
        match self.place(key) {
            Ok(place) => self.0[place].1 = text.into(),
            Err(place) => self.0.insert(place, (key.to_owned(), text.into())),
        }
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
        Some(self.0.remove(self.place(key).ok()?).1)
    }

    pub fn remove_all(&mut self, keys: &[&str]) {
        self.0.retain(|(key, _)| !keys.contains(&key.as_str()));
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
        keys.iter().for_each(|key| self.fill_from(source, key));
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
