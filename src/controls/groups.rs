//! Arranging controls in groups.

use super::{Control, Form, Group};
use crate::figure::Role;

impl Form<'_> {
    /// These say what is selected or how it is edited. Setting them changes no result.
    pub fn selectors(&mut self, keys: &[&str]) {
        let controls = self.groups.iter_mut().flat_map(|group| &mut group.controls);
        controls.for_each(|control| control.is_selector |= keys.contains(&control.key));
    }

    /// Starts a group for the controls that follow.
    pub fn group(&mut self, title: &'static str, role: Role) {
        self.groups.push(Group { title, role, folded: false, controls: Vec::new() });
    }

    /// As [`group`](Self::group), but out of sight until asked for.
    pub fn folded(&mut self, title: &'static str, role: Role) {
        self.groups.push(Group { title, role, folded: true, controls: Vec::new() });
    }

    /// Folds all the groups that `declare` starts.
    pub fn out_of_sight<T>(&mut self, declare: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.groups.len();
        let declared = declare(self);
        self.groups[first..].iter_mut().for_each(|group| group.folded = true);
        declared
    }

    /// Reads the keys that `declare` adds, but shows their controls and groups only if wanted.
    pub fn offered<T>(&mut self, is_wanted: bool, declare: impl FnOnce(&mut Self) -> T) -> T {
        let groups = self.groups.len();
        let controls = self.groups.last().map_or(0, |group| group.controls.len());
        let declared = declare(self);
        if !is_wanted {
            let later = self.groups.split_off(groups).into_iter().flat_map(|group| group.controls);
            let added = self.groups.last_mut().map(|group| group.controls.split_off(controls));
            self.hidden.extend(added.into_iter().flatten().chain(later).map(|control| control.key));
        }
        declared
    }

    /// Makes an earlier group the current one again, which also moves it to the end.
    pub fn resume(&mut self, title: &str) {
        self.groups.sort_by_key(|group| group.title == title);
    }

    /// Greys out the control declared last, if it has no effect just now.
    pub fn disable_last(&mut self, disabled: bool) {
        self.last().for_each(|control| control.disabled = disabled);
    }

    /// The same for an earlier control.
    pub fn disable(&mut self, key: &str, disabled: bool) {
        let controls = self.groups.iter_mut().flat_map(|group| &mut group.controls);
        controls.filter(|control| control.key == key).for_each(|it| it.disabled = disabled);
    }

    pub fn relabel_last(&mut self, label: &'static str) {
        self.last().for_each(|control| control.label = label.into());
    }

    /// Says in other words what a control that has been declared does.
    pub fn rehint(&mut self, key: &str, hint: &'static str) {
        let controls = self.groups.iter_mut().flat_map(|group| &mut group.controls);
        controls.filter(|control| control.key == key).for_each(|it| it.hint = hint.into());
    }

    fn last(&mut self) -> impl Iterator<Item = &mut Control> {
        self.groups.last_mut().and_then(|group| group.controls.last_mut()).into_iter()
    }

    /// Moves a control that was declared in an earlier group into the current one.
    pub fn adopt(&mut self, key: &str) {
        let take = |group: &mut Group| {
            Some(
                group
                    .controls
                    .remove(group.controls.iter().position(|control| control.key == key)?),
            )
        };
        if let Some(control) = self.groups.iter_mut().find_map(take) {
            self.push(control);
        }
    }
}
