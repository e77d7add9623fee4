//! Keys that hold several numbers.

use super::typed::List;
use super::{Control, Domain, Form, Repair, Widget};
use crate::notation;

/// The key of a weight plane that has been zoomed or panned.
pub const WINDOW: &str = "window";

impl Form<'_> {
    /// The ranges of w₁ and w₂ that the reader has zoomed or panned to.
    pub fn window(&mut self) -> Option<[[f64; 2]; 2]> {
        let [left, right, bottom, top] = self.hidden_list(WINDOW, exactly(4)).try_into().ok()?;
        if left >= right || bottom >= top {
            let problem = "must give two rising ranges, for w₁ and then w₂".into();
            self.drop_value(WINDOW, problem, "the whole picture");
            return None;
        }
        Some([[left, right], [bottom, top]])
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

    fn numbers(
        &mut self,
        key: &'static str,
        domain: Domain,
        default: &[f64],
        misfit: impl Fn(usize) -> Option<String>,
    ) -> Option<Vec<f64>> {
        let List { separated, decimal, has_even_rows } = List::of(self.state.get(key)?);
        let fits = |items: &[String]| misfit(items.len()).is_none();
        let (items, mut problem) = match decimal {
            Some(decimal) if !has_even_rows && (fits(&decimal) || !fits(&separated)) => {
                (decimal, None)
            }
            Some(decimal) if fits(&decimal) && !fits(&separated) => (decimal, None),
            // In a link commas always separate.
            Some(decimal) if fits(&decimal) && self.typed == Some(key) => {
                let problem = format!(
                    "could be {} numbers, or {} with decimal commas: write decimal points, or a space after each comma",
                    separated.len(),
                    decimal.len()
                );
                (separated, Some(problem))
            }
            _ => (separated, None),
        };
        let given = items.iter().filter(|item| !item.is_empty()).count();
        problem = problem
            .or_else(|| misfit(given))
            .or_else(|| (given < items.len()).then(|| "has an empty entry".to_owned()));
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

    /// Reports a repair that involves more than one key, and stores its result.
    pub fn replace(&mut self, key: &'static str, problem: String, values: &[f64]) {
        self.state.set_list(key, values);
        self.repairs.push(Repair { key, problem, replacement: spell(values), is_fault: true });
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
