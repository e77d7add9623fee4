//! The controls for (γ₁, γ₂), which follow the best evidence until someone sets them.

use std::ops::RangeInclusive;

use super::{GAMMAS, WEIGHTS};
use crate::chapters::Edit;
use crate::controls::{Form, State};
use crate::figure::{Handle, Motion, Point, Role};
use crate::models::two_weights::Optimum;
use crate::notation::number;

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
        let gamma = Self::sliders(form, 1e-4..=100.0, optimum.representative());
        let untouched = !Self::KEYS.iter().any(|key| form.has(key));
        Self {
            gamma,
            following: form.derived_toggle("follow", "follow the best γ", untouched),
            optimum,
        }
    }

    /// Sliders for a γ that stays where it is put.
    pub fn declare_fixed(form: &mut Form, default: [f64; 2], optimum: Optimum) -> Self {
        Self { gamma: Self::sliders(form, 1e-3..=1e3, default), following: false, optimum }
    }

    fn sliders(form: &mut Form, range: RangeInclusive<f64>, default: [f64; 2]) -> [f64; 2] {
        let hints = ["variance of w₁", "variance of w₂"];
        [0, 1].map(|i| {
            form.log(Self::KEYS[i], GAMMAS[i], range.clone())
                .or_zero()
                .hint(hints[i])
                .default(default[i])
        })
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
    pub fn handles(&self) -> [Handle; 2] {
        let [x, y] = self.gamma.map(f64::sqrt);
        [(0, [-x, 0.0], Motion::Horizontal), (1, [0.0, y], Motion::Vertical)].map(
            |(i, at, motion)| {
                let value = format!("{} = {}", GAMMAS[i], number(self.gamma[i]));
                Handle::new(Self::KEYS[i], Role::Bound, motion, at)
                    .named(format!("Width along {}", WEIGHTS[i]), value)
            },
        )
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

    /// For a handle on a map of (γ₁, γ₂).
    pub fn drag_both(to: Point, state: &mut State) {
        Self::KEYS.into_iter().zip(to).for_each(|(key, gamma)| state.set_dragged(key, gamma));
    }

    pub fn is_best(&self) -> bool {
        self.following && matches!(self.optimum, Optimum::Unique { .. } | Optimum::Tied { .. })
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
