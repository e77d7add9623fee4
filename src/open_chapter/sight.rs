//! Where the reader is looking. None of it changes a result.

use super::{OpenChapter, PANEL};
use crate::controls::WINDOW;

impl OpenChapter {
    /// The panel that the link is about.
    pub fn panel(&self) -> Option<&str> {
        self.state.get(PANEL)
    }

    /// Makes this the panel that the link is about, in a chapter whose link says so.
    pub fn choose_panel(&mut self, name: &str) {
        if self.hidden.contains(&PANEL) {
            self.state.set(PANEL, name);
            self.look_again();
        }
    }

    pub fn forget_panel(&mut self) {
        self.state.remove(PANEL);
        self.look_again();
    }

    /// Asks at once for these figures, and for a verdict on `subject` unless the link has its own.
    pub fn attend_to(&mut self, figures: Vec<String>, subject: Option<String>) {
        (self.memory.named, self.memory.subject) = (figures.into(), subject);
        self.look_again();
    }

    /// Shows the figure a `share` of the way to what this switch has just asked for.
    pub fn morph(&mut self, key: &str, share: f64) {
        self.memory.arriving = (share < 1.0).then(|| (key.into(), share));
        self.look_again();
    }

    pub fn zooms(&self) -> bool {
        self.hidden.contains(&WINDOW)
    }

    /// Zooms its weight planes to these ranges of w₁ and w₂, or back out.
    pub fn look_at(&mut self, window: Option<[f64; 4]>) {
        match window.filter(|_| self.zooms()) {
            Some(ranges) => self.state.set_list(WINDOW, &ranges),
            None => drop(self.state.remove(WINDOW)),
        }
        self.look_again();
    }

    /// Looking must not start a cancelled job again.
    fn look_again(&mut self) {
        let was_cancelled = self.is_cancelled;
        self.settle();
        if was_cancelled {
            self.cancel();
        }
    }
}
