//! A search's results as links, which carry what the menu's do.

use serde::Serialize;

use super::Session;
use crate::contents::{self, Answer, Kind, Piece};
use crate::open_chapter::split_link;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Results {
    pub found: Vec<Found>,
    /// Why these are not what was asked for, if they are not.
    pub remark: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Found {
    pub kind: Kind,
    pub title: &'static str,
    pub within: &'static str,
    pub excerpt: Vec<Piece>,
    pub href: String,
    /// Its place among its chapter's headings, if the link stops short of it.
    pub heading: Option<usize>,
}

impl Session {
    pub fn search(&self, query: &str) -> Results {
        let Answer { hits, remark } = contents::search(query);
        let menu = self.menu();
        let found = hits.into_iter().filter_map(|hit| {
            let entry = hit.entry;
            let mut links = menu.links().map(|link| split_link(&link.href));
            let (id, mut state) = links.find(|(id, _)| *id == entry.id)?;
            // A chosen panel would take the place of the part's own.
            state.remove("panel");
            entry.key.inspect(|(key, number)| state.set(key, number.to_string()));
            Some(Found {
                kind: entry.kind,
                title: &entry.title,
                within: &entry.within,
                excerpt: hit.excerpt,
                href: format!("#/{id}{state}"),
                heading: entry.heading,
            })
        });
        Results { found: found.collect(), remark }
    }
}
