//! Which variant a student comes back to, where a link names none.

use crate::lesson::{BUILT_IN, BuiltIn};
use crate::session::place::{MOST_VARIANTS, Origin, Place};
use crate::session::{Session, SharedData};

fn stored_as(edition: &str) -> String {
    format!("variant-{edition}")
}

impl SharedData {
    fn worked_variant(&self, edition: &str) -> Option<u64> {
        let variant: u64 = self.store.recall(&stored_as(edition))?.parse().ok()?;
        (variant as f64 <= MOST_VARIANTS).then_some(variant)
    }

    /// The exercises' bare link is variant 1 for everyone.
    pub(in crate::session) fn usual_variant(&self, origin: &Origin) -> u64 {
        origin.file().map_or(1, |file| self.worked_variant(&file.edition).unwrap_or(self.variant))
    }

    pub(super) fn come_back_to(&self, place: &Place) {
        let edition = place.origin.edition();
        if place.origin.is_varied() && self.worked_variant(edition) != Some(place.variant) {
            self.store.remember(&stored_as(edition), &place.variant.to_string());
        }
    }
}

impl Session {
    /// For the menu's link to a set of exercises: that of its own work, or else the latest in use.
    pub(in crate::session) fn menu_variant(&self, entry: &BuiltIn) -> Option<u64> {
        let open =
            self.content.place().filter(|it| it.origin.id() == entry.id).map(|it| it.variant);
        open.or_else(|| self.shared.worked_variant(entry.id))
            .or(self.variant)
            .or_else(|| BUILT_IN.iter().find_map(|other| self.shared.worked_variant(other.id)))
    }
}
