//! The controls for (γ₁, γ₂), which follow the best evidence until someone sets them.

use super::GAMMAS;
use crate::chapters::{Edit, Verdict};
use crate::figure::Point;
use crate::form::{Form, LARGEST, State};
use crate::models::two_weights::Optimum;

#[derive(Debug, Clone, Copy)]
pub struct Variances {
    pub gamma: [f64; 2],
    pub following: bool,
    pub optimum: Optimum,
}

impl Variances {
    /// Also the ids of their handles.
    pub const KEYS: [&str; 2] = ["gamma1", "gamma2"];
    /// A handle this near the origin means exactly 0: two pixels or so, less than one key press.
    const SNAP: f64 = 0.12;

    pub fn declare(form: &mut Form, optimum: Optimum) -> Self {
        let best = Self::representative(optimum);
        let hints = ["variance of w₁", "variance of w₂"];
        let gamma = [0, 1].map(|i| {
            form.log(Self::KEYS[i], GAMMAS[i], 1e-4..=100.0)
                .or_zero()
                .hint(hints[i])
                .default(best[i])
        });
        let untouched = !Self::KEYS.iter().any(|key| form.has(key));
        Self {
            gamma,
            following: form.derived_toggle("follow", "follow the best γ", untouched),
            optimum,
        }
    }

    /// A γ to show even when no single finite one is best.
    pub fn representative(optimum: Optimum) -> [f64; 2] {
        match optimum {
            Optimum::Unique { gamma, .. } | Optimum::Tied { gammas: [gamma, _], .. } => gamma,
            Optimum::AtInfinity { gamma, .. } => gamma.map(|x| x.min(LARGEST)),
            // Where the best γ goes as b falls to 0 with a fixed.
            Optimum::Unbounded => [0.0; 2],
        }
    }

    pub fn edited(edit: &Edit<Self>, state: &mut State) {
        match edit.key {
            "follow" if edit.after.following => Self::follow(state),
            "follow" | "gamma1" | "gamma2" => edit.before.hold(state),
            _ => {}
        }
    }

    /// The handles sit one standard deviation out along the axes. They cannot sit on the ellipse,
    /// whose size is not monotone in γ and which may not exist.
    pub fn handle_position(&self, i: usize) -> Point {
        let deviation = self.gamma[i].sqrt();
        if i == 0 { [-deviation, 0.0] } else { [0.0, deviation] }
    }

    pub fn drag(&self, handle: &str, to: Point, state: &mut State) {
        if let Some(i) = Self::KEYS.iter().position(|&key| key == handle) {
            let deviation = if i == 0 { -to[0] } else { to[1] };
            state.set_dragged(
                handle,
                if deviation < Self::SNAP { 0.0 } else { deviation * deviation },
            );
            self.hold(state);
        }
    }

    pub fn is_best(&self) -> bool {
        self.following && matches!(self.optimum, Optimum::Unique { .. } | Optimum::Tied { .. })
    }

    /// Makes clear that a verdict is about the best γ while another is on show.
    pub fn qualify(&self, mut verdict: Verdict) -> Verdict {
        if !self.following && self.optimum.gamma().is_some() {
            verdict.lead = format!("At the best γ, {}", verdict.lead.replace("Both", "both"));
        }
        verdict
    }

    pub fn follow(state: &mut State) {
        state.remove_all(&["follow", Self::KEYS[0], Self::KEYS[1]]);
    }

    /// Stops following, leaving each γ where it is.
    fn hold(&self, state: &mut State) {
        state.remove("follow");
        for (key, gamma) in Self::KEYS.into_iter().zip(self.gamma) {
            if !state.has(key) {
                state.set_dragged(key, gamma);
            }
        }
    }
}
