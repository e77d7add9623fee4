//! Which variant a student comes back to, where a link names none.

use crate::lesson::{BUILT_IN, BuiltIn};
use crate::session::place::{MOST_VARIANTS, Origin, Place};
use crate::session::{Desk, Session};

fn stored_as(paper: &str) -> String {
    format!("variant-{paper}")
}

impl Desk {
    fn worked_variant(&self, paper: &str) -> Option<u64> {
        let variant: u64 = self.store.recall(&stored_as(paper))?.parse().ok()?;
        (variant as f64 <= MOST_VARIANTS).then_some(variant)
    }

    /// The exercises' bare link is variant 1 for everyone.
    pub(in crate::session) fn usual_variant(&self, origin: &Origin) -> u64 {
        origin.file().map_or(1, |file| self.worked_variant(&file.paper).unwrap_or(self.variant))
    }

    pub(super) fn come_back_to(&self, place: &Place) {
        let paper = place.origin.paper();
        if place.origin.is_varied() && self.worked_variant(paper) != Some(place.variant) {
            self.store.remember(&stored_as(paper), &place.variant.to_string());
        }
    }
}

impl Session {
    /// For the menu's link to a set of exercises: that of its own work, or else the latest in use.
    pub(in crate::session) fn menu_variant(&self, entry: &BuiltIn) -> Option<u64> {
        let open =
            self.content.place().filter(|it| it.origin.id() == entry.id).map(|it| it.variant);
        open.or_else(|| self.desk.worked_variant(entry.id))
            .or(self.variant)
            .or_else(|| BUILT_IN.iter().find_map(|other| self.desk.worked_variant(other.id)))
    }
}
