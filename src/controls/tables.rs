//! The controls for the reader's own table.

use std::rc::Rc;

use super::control::{Control, Widget};
use super::{Domain, Form, Upload};

impl Form<'_> {
    /// A place to drop, pick or paste a table.
    pub fn upload(&mut self) -> Option<Rc<Upload>> {
        self.push_action(Control::new("file", "Choose a file", Widget::File));
        self.memory.upload.clone()
    }

    /// A choice among a table's columns, which the link holds by number from 1.
    pub fn column(
        &mut self,
        key: &'static str,
        label: &'static str,
        names: &[String],
        default: usize,
    ) -> usize {
        let domain = Domain::WholeBetween(1.0, names.len().max(1) as f64);
        let chosen = self
            .number(key, domain, default as f64 + 1.0)
            .map_or(default, |number| number as usize - 1);
        self.push(Control::new(key, label, Widget::Column { names: names.to_vec(), chosen }));
        chosen
    }

    /// A button that saves what the chapter's `download` returns.
    pub fn download(&mut self, label: &'static str, enabled: bool) {
        self.push_action(Control {
            disabled: !enabled,
            ..Control::new("download", label, Widget::Download)
        });
    }
}
