//! Controls. One declaration gives the widget, the default, the link's key and its validation.

mod control;
mod domain;
mod slider;
mod state;
mod upload;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::rc::Rc;

pub use control::{Choice, Control, Group, Widget};
pub use domain::{Domain, quote, shorten};
pub use state::State;
pub use upload::Upload;

use self::slider::{Scale, Slider};
use crate::figure::Role;
use crate::jobs::{Finished, Job, Outcomes, Request};
use crate::notation;
use crate::numerics::Order;

/// A value that could not stand, and what took its place.
#[derive(Debug, Clone, PartialEq)]
pub struct Repair {
    pub key: &'static str,
    /// Continues a sentence that begins with the key.
    pub problem: String,
    pub replacement: String,
}

/// What a visit holds besides its link.
#[derive(Clone, Default)]
pub struct Memory {
    pub outcomes: Outcomes,
    pub upload: Option<Rc<Upload>>,
}

/// Reads a state while a chapter declares its controls, and repairs it on the way.
pub struct Form<'s> {
    state: &'s mut State,
    memory: &'s Memory,
    /// Jobs whose outcome is missing, most urgent first.
    pub requests: Vec<Request>,
    pub groups: Vec<Group>,
    /// Keys that are read but have no control.
    pub hidden: Vec<&'static str>,
    pub repairs: Vec<Repair>,
}

impl<'s> Form<'s> {
    pub fn new(state: &'s mut State, memory: &'s Memory) -> Self {
        Self {
            state,
            memory,
            requests: Vec::new(),
            groups: Vec::new(),
            hidden: Vec::new(),
            repairs: Vec::new(),
        }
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

    pub fn has(&self, key: &str) -> bool {
        self.state.has(key)
    }

    /// Asks for the outcome of `job`. Until that arrives this is the latest of its kind, if any:
    /// check what it belongs to before drawing it.
    pub fn job<J: Job>(&mut self, job: &J) -> Option<Rc<Finished<J>>> {
        let (latest, request) = self.memory.outcomes.look_up(job);
        self.requests.extend(request);
        latest
    }

    /// The latest finished job of a kind, without asking for another.
    pub fn latest<J: Job>(&self) -> Option<Rc<Finished<J>>> {
        self.memory.outcomes.latest()
    }

    /// Makes an earlier group the current one again, which also moves it to the end.
    pub fn resume(&mut self, title: &str) {
        self.groups.order_by(|group| f64::from(group.title == title));
    }

    /// A logarithmic slider for a positive number.
    pub fn log(
        &mut self,
        key: &'static str,
        label: &'static str,
        range: RangeInclusive<f64>,
    ) -> Slider<'_, 's> {
        let (lo, hi) = range.into_inner();
        Slider::new(self, key, label, Scale::Log { lo, hi })
    }

    pub fn linear(
        &mut self,
        key: &'static str,
        label: &'static str,
        range: RangeInclusive<f64>,
        step: f64,
    ) -> Slider<'_, 's> {
        let (lo, hi) = range.into_inner();
        Slider::new(self, key, label, Scale::Linear { lo, hi, step })
    }

    /// A slider for the steps of an iteration, which stops at each of the rising `steps`.
    pub fn steps(
        &mut self,
        key: &'static str,
        label: &'static str,
        steps: impl IntoIterator<Item = usize>,
    ) -> Slider<'_, 's> {
        let stops: Vec<f64> = steps.into_iter().map(|step| step as f64).collect();
        self.stops(key, label, stops).accepting(Domain::WholeBetween(0.0, domain::LARGEST))
    }

    /// A slider for a positive number that stops at each of these rising values.
    pub fn stops(
        &mut self,
        key: &'static str,
        label: &'static str,
        stops: impl Into<Cow<'static, [f64]>>,
    ) -> Slider<'_, 's> {
        Slider::new(self, key, label, Scale::Stops(stops.into()))
    }

    /// The seed of a chapter's randomness.
    pub fn seed(&mut self) -> u64 {
        let slider = self.linear("seed", "#", 1.0..=50.0, 1.0).hint("random seed");
        slider.accepting(Domain::WholeBetween(0.0, domain::LARGEST)).default(1.0) as u64
    }

    /// Greys out the control declared last, if it has no effect just now.
    pub fn disable_last(&mut self, disabled: bool) {
        self.last().for_each(|control| control.disabled = disabled);
    }

    pub fn relabel_last(&mut self, label: &'static str) {
        self.last().for_each(|control| control.label = label);
    }

    fn last(&mut self) -> impl Iterator<Item = &mut Control> {
        self.groups.last_mut().and_then(|group| group.controls.last_mut()).into_iter()
    }

    pub fn toggle(&mut self, key: &'static str, label: &'static str, default: bool) -> bool {
        let on = self.flag(key, default);
        self.push(Control::new(key, label, Widget::Toggle { on }));
        on
    }

    fn flag(&mut self, key: &'static str, default: bool) -> bool {
        match self.state.get(key) {
            None => default,
            Some("1" | "true") => true,
            Some("0" | "false") => false,
            Some(text) => {
                self.drop_value(
                    key,
                    format!("must be 0 or 1, not {}", quote(text)),
                    u8::from(default),
                );
                default
            }
        }
    }

    /// A toggle that stands for other keys, which the chapter's `edited` must set.
    pub fn derived_toggle(
        &mut self,
        key: &'static str,
        label: &'static str,
        default: bool,
    ) -> bool {
        let on = self.flag(key, default);
        self.push(Control { derived: true, ..Control::new(key, label, Widget::Toggle { on }) });
        on
    }

    /// Pressing it calls the chapter's `edited` with its key.
    pub fn button(&mut self, key: &'static str, label: &'static str, enabled: bool) {
        self.push_action(Control {
            disabled: !enabled,
            ..Control::new(key, label, Widget::Button)
        });
    }

    /// For a control that does something, and has no value to keep.
    fn push_action(&mut self, control: Control) {
        self.state.remove(control.key);
        self.push(Control { derived: true, ..control });
    }

    /// One of `options`, by default the first.
    pub fn choice<T, const N: usize>(
        &mut self,
        key: &'static str,
        label: &'static str,
        options: &'static [T; N],
        name: impl Fn(&T) -> Choice,
    ) -> &'static T {
        let names: Vec<Choice> = options.iter().map(name).collect();
        let given = self.state.get(key);
        let found = given.and_then(|text| names.iter().position(|option| option.id == text));
        if let (Some(text), None) = (given, found) {
            let ids: Vec<&str> = names.iter().map(|option| option.id).collect();
            self.drop_value(
                key,
                format!("must be one of {}, not {}", ids.join(", "), quote(text)),
                ids[0],
            );
        }
        let index = found.unwrap_or(0);
        self.push(Control::new(
            key,
            label,
            Widget::Choice { chosen: names[index].id, options: names },
        ));
        &options[index]
    }

    /// A box of numbers. `misfit` says what is wrong with a count of them, if anything.
    pub fn list(
        &mut self,
        key: &'static str,
        label: &'static str,
        default: &[f64],
        misfit: impl Fn(usize) -> Option<String>,
    ) -> Vec<f64> {
        let values =
            self.numbers(key, Domain::Real, default, misfit).unwrap_or_else(|| default.to_vec());
        self.push(Control::new(key, label, Widget::List { text: spell(&values) }));
        values
    }

    /// The panel that the link is about, which a phone then shows first.
    pub fn panel(&mut self, names: &[&'static str]) -> Option<&'static str> {
        self.hidden.push("panel");
        let text = self.state.get("panel")?;
        let found = names.iter().copied().find(|&name| name == text);
        if found.is_none() {
            self.drop_value(
                "panel",
                format!("must be one of {}, not {}", names.join(", "), quote(text)),
                "the first",
            );
        }
        found
    }

    /// Numbers that only dragging or other controls change.
    pub fn hidden_list(
        &mut self,
        key: &'static str,
        misfit: impl Fn(usize) -> Option<String>,
    ) -> Vec<f64> {
        self.hidden.push(key);
        self.numbers(key, Domain::Real, &[], misfit).unwrap_or_default()
    }

    /// Two numbers that only dragging or other controls change.
    pub fn hidden_pair(&mut self, key: &'static str, domain: Domain) -> Option<[f64; 2]> {
        self.hidden.push(key);
        self.numbers(key, domain, &[], exactly(2))?.try_into().ok()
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

    /// Reports a repair that involves more than one key, and stores its result.
    pub fn replace(&mut self, key: &'static str, problem: String, values: &[f64]) {
        self.state.set_list(key, values);
        self.repairs.push(Repair { key, problem, replacement: spell(values) });
    }

    fn number(&mut self, key: &'static str, domain: Domain, default: f64) -> Option<f64> {
        match domain.read(self.state.get(key)?) {
            Ok(value) => {
                self.state.set_number(key, value);
                Some(value)
            }
            Err(fault) => {
                match fault.nearest {
                    Some(nearest) => self.replace(key, fault.problem, &[nearest]),
                    None => self.drop_value(key, fault.problem, notation::number(default)),
                }
                fault.nearest
            }
        }
    }

    fn numbers(
        &mut self,
        key: &'static str,
        domain: Domain,
        default: &[f64],
        misfit: impl Fn(usize) -> Option<String>,
    ) -> Option<Vec<f64>> {
        let text = self.state.get(key)?.replace([';', '(', ')', '[', ']'], " ");
        let has_gap =
            text.trim().trim_end_matches(',').split(',').any(|item| item.trim().is_empty());
        let items: Vec<&str> = text
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|item| !item.is_empty())
            .collect();
        let mut problem =
            misfit(items.len()).or_else(|| has_gap.then(|| "has an empty entry".to_owned()));
        let mut values = problem.is_none().then(Vec::new);
        for (index, item) in items.iter().enumerate() {
            let Some(read) = &mut values else { break };
            match domain.read(item) {
                Ok(value) => read.push(value),
                Err(fault) => {
                    problem = Some(format!("entry {} {}", index + 1, fault.problem));
                    match fault.nearest {
                        Some(nearest) => read.push(nearest),
                        None => values = None,
                    }
                }
            }
        }
        match (&values, problem) {
            (Some(values), None) => self.state.set_list(key, values),
            (Some(values), Some(problem)) => self.replace(key, problem, values),
            (None, problem) => {
                let replacement =
                    if default.is_empty() { "the default".into() } else { spell(default) };
                self.drop_value(key, problem.unwrap_or_default(), replacement);
            }
        }
        values
    }

    fn drop_value(&mut self, key: &'static str, problem: String, default: impl ToString) {
        self.state.remove(key);
        self.repairs.push(Repair { key, problem, replacement: default.to_string() });
    }

    fn push(&mut self, control: Control) {
        debug_assert!(!self.groups.is_empty(), "start a group before declaring {}", control.key);
        if let Some(group) = self.groups.last_mut() {
            group.controls.push(control);
        }
    }
}

/// For [`Form::list`]: only this many numbers fit.
pub fn exactly(wanted: usize) -> impl Fn(usize) -> Option<String> {
    move |given| {
        (given != wanted)
            .then(|| format!("must hold {}, not {given}", notation::count(wanted, "number")))
    }
}

fn spell(values: &[f64]) -> String {
    values.iter().map(|&x| notation::exact(x)).collect::<Vec<_>>().join(", ")
}
