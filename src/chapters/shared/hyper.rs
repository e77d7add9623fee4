//! The controls for a and b.

use sparse_bayes::Prior;

use crate::chapters::Edit;
use crate::controls::{Form, State};
use crate::figure::Role;

#[derive(Debug, Clone, Copy)]
pub struct Hyper {
    pub prior: Prior,
    pub linked: bool,
}

impl Hyper {
    pub const KEYS: &[&str] = &["a", "b", "link"];
    /// Small enough for the figures to look like the paper's, yet with everything finite.
    pub const USUAL: f64 = 0.01;

    pub fn declare(form: &mut Form, default: f64) -> Self {
        form.group("Prior", Role::Prior);
        let a = form.log("a", "a", 1e-8..=10.0).or_zero().hint("thins the tails").default(default);
        let b = form.log("b", "b", 1e-8..=10.0).or_zero().hint("rounds the peak").default(default);
        let linked = form.derived_toggle("link", "link a = b", a == b);
        Self { prior: Prior::unchecked(a, b), linked }
    }

    /// The sliders for c and d, which are to σ² what a and b are to γ.
    pub fn declare_noise(form: &mut Form, default: f64, enabled: bool) -> (f64, f64) {
        let c = form
            .log("c", "c", 1e-8..=10.0)
            .or_zero()
            .hint("favours less noise")
            .disabled(!enabled)
            .default(default);
        (
            c,
            form.log("d", "d", 1e-8..=10.0)
                .or_zero()
                .hint("keeps it above 0")
                .disabled(!enabled)
                .default(default),
        )
    }

    pub fn edited(edit: &Edit<Self>, state: &mut State) {
        let (a, b) = (edit.after.prior.a(), edit.after.prior.b());
        match (edit.key, edit.before.linked) {
            ("a", true) => Self::set_both(state, a),
            ("b", true) => Self::set_both(state, b),
            // Without this, passing through a = b would link them again.
            ("a" | "b", false) => state.set("link", "0"),
            ("link", _) if edit.after.linked => {
                Self::set_both(state, if state.has("a") { a } else { b })
            }
            _ => {}
        }
    }

    pub fn set_both(state: &mut State, value: f64) {
        state.set_number("a", value);
        state.set_number("b", value);
        state.remove("link");
    }
}
