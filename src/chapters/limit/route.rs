//! Paths through the (a, b) plane. Each passes through the current point.

use serde::{Deserialize, Serialize};

use crate::controls::{Choice, Domain, Form, LARGEST, SMALLEST, State};
use crate::notation::{number, round};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// q² and s this close are on the threshold.
const ON_THRESHOLD: f64 = 1e-9;

/// At a = b = 0 all paths of a kind meet, so there the link must say which one led to it.
const RATIO: &str = "ratio";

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

impl Law {
    /// Only q² = s makes γ vanish more slowly than √ε.
    pub fn is_for_threshold(&self) -> bool {
        self.power < 0.5
    }
}

impl Route {
    pub fn declare(form: &mut Form, prior: Prior) -> Self {
        let (a, b) = (prior.a(), prior.b());
        let is_origin = prior == Prior::SPARSE;
        // A path with a ratio meets an axis only at the origin.
        let is_on_axis = (a == 0.0) != (b == 0.0);
        let [together, a_fixed, b_fixed, squared] = CHOICES.map(|choice| Some(choice.id));
        if is_on_axis && [together, squared].contains(&form.peek("path")) {
            let used = if form.peek("path") == together { a_fixed } else { b_fixed };
            let why = "cannot keep a and b in step while only one of them is 0";
            form.overrule("path", used.map(str::to_owned), why);
        }
        let default = usize::from(is_on_axis);
        let id = form.choice_or(default, "path", "Lower", &CHOICES, |choice| *choice).id;
        if !is_origin || id.ends_with("fixed") {
            form.overrule(RATIO, None, "only names a path with a ratio, at a = b = 0");
        }
        let at_origin = form.hidden_number(RATIO, Domain::Positive, 1.0);
        // As many digits as are shown, so that rounding along the path does not make it a new one.
        let ratio = |ratio: f64| if is_origin { at_origin } else { round(ratio, 3) };
        match id {
            "a_fixed" => Self::AFixed { a },
            "b_fixed" => Self::BFixed { b },
            "squared" => Self::Squared { ratio: ratio(b / (a * a)) },
            _ => Self::Together { ratio: ratio(a / b) },
        }
    }

    pub fn prior(self, epsilon: f64) -> Prior {
        match self {
            Self::Together { ratio } => Prior::unchecked(ratio * epsilon, epsilon),
            Self::AFixed { a } => Prior::unchecked(a, epsilon),
            Self::BFixed { b } => Prior::unchecked(epsilon, b),
            Self::Squared { ratio } => Prior::unchecked(epsilon, ratio * epsilon * epsilon),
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
            Self::Together { ratio: 1.0 } => "a = b".into(),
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
            Self::Together { ratio } if ratio != 1.0 => ends.map(|end| end / ratio),
            Self::Squared { ratio } => ends.map(|end| (end / ratio).sqrt()),
            _ => [SMALLEST, LARGEST],
        }
    }

    pub fn go_to(self, epsilon: f64, state: &mut State) {
        let [least, most] = self.reach();
        let is_beyond = epsilon > 0.0 && !(least..=most).contains(&epsilon);
        let epsilon = if is_beyond { round(epsilon.clamp(least, most), 5) } else { epsilon };
        let prior = self.prior(epsilon);
        let tidy = |x: f64| if x == epsilon { x } else { round(x, 9) };
        state.set_number("a", tidy(prior.a()));
        state.set_number("b", tidy(prior.b()));
        state.remove(RATIO);
        match self {
            // It may have been the default, which the next step would change.
            Self::AFixed { .. } => state.set("path", "a_fixed"),
            Self::Together { ratio } | Self::Squared { ratio }
                if epsilon == 0.0 && ratio != 1.0 =>
            {
                state.set_number(RATIO, ratio);
            }
            _ => {}
        }
        if self != (Self::Together { ratio: 1.0 }) {
            state.set("link", "0");
        }
    }

    /// For when a and b have been moved by hand.
    pub fn leave(state: &mut State) {
        state.remove(RATIO);
    }

    /// Moves to the plainest path of the kind just chosen, and links a and b only if it keeps them equal.
    pub fn enter(path: &str, prior: Prior, state: &mut State) {
        Self::leave(state);
        state.set("path", path);
        state.set("link", "0");
        let epsilon = if prior.a() > 0.0 { prior.a() } else { prior.b() };
        match path {
            "a_fixed" | "b_fixed" => {}
            "squared" => Self::Squared { ratio: 1.0 }.go_to(epsilon, state),
            _ => {
                Self::Together { ratio: 1.0 }.go_to(epsilon, state);
                state.remove("link");
            }
        }
    }

    /// The leading term of `γ ≈ 2b / (a + √(a² + 4κb))`, `κ = (s − q²)/2`, as ε → 0 on this path.
    pub fn law(self, Coordinate { s, q }: Coordinate) -> Option<Law> {
        let kappa = (s - q * q) / 2.0;
        let (factor, power, symbol) = match self {
            _ if s == 0.0 => return None,
            Self::BFixed { .. } => return None,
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
