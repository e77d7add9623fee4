//! The controls for the reader's own table.

use std::collections::BTreeMap;
use std::rc::Rc;

use sparse_bayes::ColumnRole;

use super::control::{Control, Widget};
use super::{Domain, Form, State, Upload};
use crate::notation::quote;

impl Form<'_> {
    /// A place to drop, pick or paste a table.
    pub fn upload(&mut self) -> Option<Rc<Upload>> {
        self.push_action(Control::new("file", "Choose a file", Widget::File));
        self.memory.upload.clone()
    }

    /// A choice among a table's columns, which the link holds by number from 1, up to `columns`.
    pub fn column(
        &mut self,
        key: &'static str,
        label: &'static str,
        names: &[String],
        default: usize,
        columns: usize,
    ) -> usize {
        let domain = Domain::WholeBetween(1.0, columns as f64);
        let chosen = self
            .number(key, domain, default as f64 + 1.0)
            .map_or(default, |number| number as usize - 1);
        self.push(Control::new(key, label, Widget::Column { names: names.to_vec(), chosen }));
        chosen
    }

    /// The roles that the reader has given, as `2-category,5-ignored`, with columns from 1.
    pub fn roles(&mut self, columns: usize) -> Vec<(usize, ColumnRole)> {
        self.push(Control::new(ROLES, "", Widget::Roles));
        let Some(text) = self.state.get(ROLES).map(str::to_owned) else { return Vec::new() };
        let read = |item: &str| {
            let (column, role) = item.trim().split_once('-')?;
            let column =
                column.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < columns)?;
            Some((column, ColumnRole::named(role).filter(|&role| role != ColumnRole::Target)?))
        };
        let Some(roles) = text.split(',').map(read).collect::<Option<BTreeMap<_, _>>>() else {
            let problem = format!(
                "must list columns from 1 to {columns} with their roles, as in 1-category,2-ignored, not {}",
                quote(&text)
            );
            self.drop_value(ROLES, problem, "the guessed ones");
            return Vec::new();
        };
        let roles = Vec::from_iter(roles);
        write_roles(self.state, &roles);
        roles
    }

    /// A button that saves what the job from the chapter's `download` makes.
    pub fn download(
        &mut self,
        key: &'static str,
        label: &'static str,
        file: &'static str,
        enabled: bool,
    ) {
        self.push_action(Control {
            disabled: !enabled,
            ..Control::new(key, label, Widget::Download { file })
        });
    }

    /// A saved model can be used even if there is none here.
    pub fn predict(&mut self, has_model: bool) {
        self.push_action(Control::new(
            "predict",
            "Predict new rows…",
            Widget::Predict { has_model },
        ));
    }

    pub fn note(&mut self, key: &'static str, words: String) {
        self.push_action(Control { label: words.into(), ..Control::new(key, "", Widget::Note) });
    }
}

pub const TARGET: &str = "target";
pub const ROLES: &str = "roles";

pub fn write_roles(state: &mut State, roles: &[(usize, ColumnRole)]) {
    let items = Vec::from_iter(
        roles.iter().map(|(column, role)| format!("{}-{}", column + 1, role.name())),
    );
    if items.is_empty() {
        state.remove(ROLES);
    } else {
        state.set(ROLES, items.join(","));
    }
}
