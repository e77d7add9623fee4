//! Paths through the (a, b) plane. Each passes through the current point.

use serde::{Deserialize, Serialize};

use crate::form::{Choice, Form, LARGEST, SMALLEST, State};
use crate::models::coordinate::Coordinate;
use crate::models::prior::Prior;
use crate::notation::{number, round};

/// q² and s this close are on the threshold.
const ON_THRESHOLD: f64 = 1e-9;

static CHOICES: [Choice; 4] = [
    Choice { id: "together", label: "a and b together" },
    Choice { id: "a_fixed", label: "b alone, a fixed" },
    Choice { id: "b_fixed", label: "a alone, b fixed" },
    Choice { id: "squared", label: "b as a²" },
];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Route {
    /// `(ratio ε, ε)`
    Together { ratio: f64 },
    /// `(a, ε)`
    AFixed { a: f64 },
    /// `(ε, b)`
    BFixed { b: f64 },
    /// `(ε, ratio ε²)`
    Squared { ratio: f64 },
}

/// `γ ≈ factor × ε^power` for a weight that the limit prunes.
pub struct Law {
    pub name: String,
    pub factor: f64,
    pub power: f64,
}

impl Route {
    pub fn declare(form: &mut Form, prior: Prior) -> Self {
        let (a, b) = (prior.a(), prior.b());
        // Two digits, so that the rounding of a and b along the path does not make it a new one.
        let ratio = |ratio: f64| if ratio.is_finite() { round(ratio, 2) } else { 1.0 };
        match form.choice("path", "Lower", &CHOICES, |choice| *choice).id {
            "a_fixed" => Self::AFixed { a },
            "b_fixed" => Self::BFixed { b },
            // No ratio reaches an axis, so there the path that does stands in.
            "squared" if a == 0.0 && b > 0.0 => Self::BFixed { b },
            "together" if b == 0.0 && a > 0.0 => Self::AFixed { a },
            "squared" => Self::Squared { ratio: ratio(b / (a * a)) },
            _ => Self::Together { ratio: ratio(a / b) },
        }
    }

    pub fn prior(self, epsilon: f64) -> Prior {
        match self {
            Self::Together { ratio } => Prior::checked(ratio * epsilon, epsilon),
            Self::AFixed { a } => Prior::checked(a, epsilon),
            Self::BFixed { b } => Prior::checked(epsilon, b),
            Self::Squared { ratio } => Prior::checked(epsilon, ratio * epsilon * epsilon),
        }
    }

    pub fn epsilon(self, prior: Prior) -> f64 {
        match self {
            Self::Together { .. } | Self::AFixed { .. } => prior.b(),
            Self::BFixed { .. } | Self::Squared { .. } => prior.a(),
        }
    }

    pub fn axis_title(self) -> String {
        let times =
            |ratio: f64| if ratio == 1.0 { String::new() } else { format!("{} ", number(ratio)) };
        match self {
            Self::Together { ratio: 1.0 } => "ε = a = b".into(),
            Self::Together { ratio: 0.0 } => "ε = b, with a = 0".into(),
            Self::Together { ratio } => format!("ε = b, with a = {}ε", times(ratio)),
            Self::AFixed { a } => format!("ε = b, with a = {}", number(a)),
            Self::BFixed { b } => format!("ε = a, with b = {}", number(b)),
            Self::Squared { ratio } => format!("ε = a, with b = {}ε²", times(ratio)),
        }
    }

    /// The least and greatest ε above 0 at which a and b are still numbers that a link can hold.
    pub fn reach(self) -> [f64; 2] {
        // With room for rounding.
        let ends = [1.001 * SMALLEST, 0.999 * LARGEST];
        match self {
            Self::Together { ratio } if ratio > 0.0 && ratio != 1.0 => ends.map(|end| end / ratio),
            Self::Squared { ratio } if ratio > 0.0 => ends.map(|end| (end / ratio).sqrt()),
            _ => [SMALLEST, LARGEST],
        }
    }

    pub fn go_to(self, epsilon: f64, state: &mut State) {
        let [least, most] = self.reach();
        let is_beyond = epsilon > 0.0 && !(least..=most).contains(&epsilon);
        let epsilon = if is_beyond { round(epsilon.clamp(least, most), 5) } else { epsilon };
        let prior = self.prior(epsilon);
        let tidy = |x: f64| if x == epsilon { x } else { round(x, 5) };
        state.set_number("a", tidy(prior.a()));
        state.set_number("b", tidy(prior.b()));
        // One that only stood in must now be named, or the next step would leave it.
        match self {
            Self::AFixed { .. } => state.set("path", "a_fixed"),
            Self::BFixed { .. } => state.set("path", "b_fixed"),
            Self::Together { .. } | Self::Squared { .. } => {}
        }
    }

    /// Moves to the plainest path of the kind just chosen, and links a and b only if it keeps them equal.
    pub fn enter(prior: Prior, state: &mut State) {
        state.set("link", "0");
        match state.get("path") {
            Some("a_fixed" | "b_fixed") => {}
            Some("squared") => Self::Squared { ratio: 1.0 }.go_to(prior.a(), state),
            _ => {
                Self::Together { ratio: 1.0 }.go_to(prior.a(), state);
                state.remove("link");
            }
        }
    }

    /// The leading term of `γ ≈ 2b / (a + √(a² + 4κb))`, `κ = (s − q²)/2`, as ε → 0 on this path.
    pub fn law(self, Coordinate { s, q }: Coordinate) -> Option<Law> {
        let kappa = (s - q * q) / 2.0;
        let (factor, power, symbol) = match self {
            _ if s == 0.0 => return None,
            Self::BFixed { .. } | Self::Squared { ratio: 0.0 } => return None,
            Self::AFixed { a } if a > 0.0 => {
                return Some(Law { name: "b/a".into(), factor: 1.0 / a, power: 1.0 });
            }
            Self::Squared { ratio } => {
                (2.0 * ratio / (1.0 + (1.0 + 4.0 * kappa.max(0.0) * ratio).sqrt()), 1.0, "ε")
            }
            _ if kappa <= ON_THRESHOLD * s => ((2.0 / (s * s)).cbrt(), 1.0 / 3.0, "³√ε"),
            _ => (kappa.sqrt().recip(), 0.5, "√ε"),
        };
        Some(Law { name: format!("{} × {symbol}", number(factor)), factor, power })
    }
}
