//! A table that the reader has handed to the page. It is no part of the link.

use std::rc::Rc;

use super::control::{Control, Widget};
use super::{Domain, Form, shorten};
use crate::{Basis, Error, FitOptions, Table};

/// Columns tried as the target, after the last one, before a table is refused.
const TARGETS_TRIED: usize = 20;

pub struct Upload {
    pub name: String,
    pub table: Table,
    /// The last column that can be predicted from the others.
    pub usual_target: usize,
}

impl Upload {
    /// Refuses a table that no choice of target could make usable, with the last column's reason.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Rc<Self>, Error> {
        let table = Table::read(bytes)?;
        let names = table.names();
        // The columns themselves have the widest limits of any basis.
        let usable = |column: usize| {
            let (train, _) = table.dataset(Some(names[column]), None)?.split(0.2, 0)?;
            FitOptions::default().basis(Basis::Columns).check(&train).map(|()| column)
        };
        let last = names.len().saturating_sub(1);
        let mut others = (0..last).rev().take(TARGETS_TRIED);
        let usual_target = usable(last)
            .or_else(|reason| others.find_map(|column| usable(column).ok()).ok_or(reason))?;
        Ok(Rc::new(Self { name: name.to_owned(), table, usual_target }))
    }
}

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
        names: &[&str],
        default: usize,
    ) -> usize {
        let domain = Domain::WholeBetween(1.0, names.len().max(1) as f64);
        let chosen = self
            .number(key, domain, default as f64 + 1.0)
            .map_or(default, |number| number as usize - 1);
        self.push(Control::new(
            key,
            label,
            Widget::Column { names: names.iter().map(|name| shorten(name)).collect(), chosen },
        ));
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
