//! The data of a two-weight problem: the named scenes, and the controls that change them.

use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use crate::chapters::Edit;
use crate::controls::{Choice, Domain, Form, State, exactly};
use crate::figure::{Point, Role};
use crate::models::two_weights::{Likelihood, MAX_ROWS, TwoWeights};
use crate::notation::decimals;

struct Preset {
    name: Choice,
    phi: &'static [[f64; 2]],
    t: &'static [f64],
    noise_variance: f64,
    /// Lies inside the likelihood's ellipse, so the contour through it meets that for every a and b.
    anchor: Point,
}

const fn preset(
    id: &'static str,
    label: &'static str,
    phi: &'static [[f64; 2]],
    t: &'static [f64],
    anchor: Point,
) -> Preset {
    Preset { name: Choice { id, label }, phi, t, noise_variance: 1.0, anchor }
}

/// The paper lists no data for its figures; these numbers are this project's.
static PRESETS: [Preset; 7] = [
    preset("default", "Like the paper", &[[1.0, 0.7], [0.0, 0.7]], &[5.0, 0.7], [5.0, 0.4]),
    preset("orthogonal", "Orthogonal", &[[1.0, 0.0], [0.0, 1.0]], &[3.0, 0.8], [4.0, 1.0]),
    preset("both_kept", "Both kept", &[[1.0, 0.5], [0.0, 1.0]], &[5.5, 3.0], [4.0, 3.0]),
    preset("both_pruned", "Both pruned", &[[1.0, 0.7], [0.0, 0.7]], &[0.6, 0.4], [-1.0, 2.0]),
    Preset {
        noise_variance: 0.25,
        ..preset("correlated", "Correlated", &[[1.0, 0.9], [0.9, 1.0]], &[4.2, 3.4], [4.0, 0.5])
    },
    preset("one_observation", "One observation", &[[1.0, 2.0]], &[5.0], [5.0, 0.4]),
    preset("two_maxima", "Two maxima", &[[1.0, 1.0], [0.25, -0.25]], &[0.25, 2.75], [4.25, -4.0]),
];

const BEFORE_PARALLEL: &str = "before_parallel";

#[derive(Debug, Clone)]
pub struct Scene {
    pub phi: Vec<[f64; 2]>,
    pub t: Vec<f64>,
    pub noise_variance: f64,
    /// The prior's contour passes through this point.
    pub anchor: Point,
    pub data: TwoWeights,
    /// The likelihood of the named scene, before any of its numbers were changed.
    pub usual: Likelihood,
    correlation: f64,
    /// What parallel columns cannot tell: the likelihood's centre, then the way that the second was turned from.
    before_parallel: Vec<f64>,
}

/// A scene's data, as a job takes them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    phi: Vec<[f64; 2]>,
    t: Vec<f64>,
    noise_variance: f64,
}

impl Problem {
    pub fn data(&self) -> TwoWeights {
        TwoWeights::checked(&self.phi, &self.t, self.noise_variance)
    }
}

impl Scene {
    pub const KEYS: &[&str] = &["scene", "phi", "t", "noise_variance", "anchor", BEFORE_PARALLEL];
    /// The id of the handle at the likelihood's centre.
    pub const HANDLE: &str = "likelihood";

    /// Declares a folded group for the numbers, and then one for the scene and its sliders.
    pub fn declare(form: &mut Form) -> Self {
        form.folded("Your own numbers", Role::Data);
        let preset = form.choice("scene", "Scene", &PRESETS, |preset| preset.name);
        let phi = form.list("phi", "Φ, row by row", preset.phi.as_flattened(), |count| {
            let fits = count % 2 == 0 && (1..=MAX_ROWS).contains(&(count / 2));
            (!fits).then(|| {
                format!("must hold 1 to {MAX_ROWS} rows of two numbers, not {count} in all")
            })
        });
        let phi = phi.as_chunks().0.to_vec();
        let t = Self::targets(form, preset, phi.len());
        let anchor = form.list("anchor", "contour through w", &preset.anchor, exactly(2));

        form.group("Data", Role::Data);
        form.adopt("scene");
        if phi != preset.phi || t != preset.t {
            form.relabel_last("Edited from");
        }
        let noise_variance = form
            .log("noise_variance", "σ²", 0.01..=100.0)
            .hint("noise variance")
            .default(preset.noise_variance);
        let current = correlation(&phi);
        let correlation = form
            .linear("correlation", "ρ", -0.99..=0.99, 0.01)
            .hint("column correlation")
            .accepting(Domain::Between(-1.0, 1.0))
            .derived()
            .disabled(phi.len() == 1 || current.is_none())
            .default(current.unwrap_or(0.0));

        let data = TwoWeights::checked(&phi, &t, noise_variance);
        if current.is_none_or(|cosine| cosine.abs() < 1.0) {
            form.overrule(BEFORE_PARALLEL, None, "is only for parallel columns");
        }
        let before_parallel = form.hidden_list(BEFORE_PARALLEL, exactly(2 + phi.len()));
        let anchor = [anchor[0], anchor[1]];
        let usual = TwoWeights::checked(preset.phi, preset.t, preset.noise_variance).likelihood();
        Self { phi, t, noise_variance, anchor, data, usual, correlation, before_parallel }
    }

    pub fn problem(&self) -> Problem {
        Problem { phi: self.phi.clone(), t: self.t.clone(), noise_variance: self.noise_variance }
    }

    /// One target for each row. Those of the scene are cut or padded with zeros to fit.
    fn targets(form: &mut Form, preset: &Preset, rows: usize) -> Vec<f64> {
        let mut fitted = preset.t.to_vec();
        fitted.resize(rows, 0.0);
        let t = form.list("t", "t", &fitted, |count| {
            exactly(rows)(count).map(|problem| format!("{problem}: one for each row of phi"))
        });
        if !form.has("t") && preset.t.len() != rows {
            form.replace(
                "t",
                "must be given, since phi has another number of rows".into(),
                &fitted,
            );
        }
        t
    }

    pub fn edited(edit: &Edit<Self>, state: &mut State) {
        if ["phi", "t"].contains(&edit.key) {
            state.remove(BEFORE_PARALLEL);
        }
        match edit.key {
            "scene" => state.remove_all(&Self::KEYS[1..]),
            "phi" if edit.after.t.len() != edit.before.t.len() => {
                let mut t = edit.before.t.clone();
                t.resize(edit.after.t.len(), 0.0);
                state.set_list("t", &t);
            }
            "correlation" => {
                state.remove("correlation");
                edit.before.correlate(edit.after.correlation, state);
            }
            _ => {}
        }
    }

    /// Moves the likelihood's centre by changing the targets.
    pub fn drag(&self, handle: &str, to: Point, state: &mut State) {
        if handle == Self::HANDLE {
            state.set_list("t", &tidy(&self.targets_for(&self.phi, to), 4));
            state.remove(BEFORE_PARALLEL);
        }
    }

    /// The targets that put the centre at `centre` under a new design, with the same residual.
    fn targets_for(&self, phi: &[[f64; 2]], centre: Point) -> Vec<f64> {
        let fit = |row: &[f64; 2], w: Point| row[0] * w[0] + row[1] * w[1];
        let old = self.data.likelihood().centre;
        let rows = self.t.iter().zip(&self.phi).zip(phi);
        rows.map(|((t, before), after)| t - fit(before, old) + fit(after, centre)).collect()
    }

    /// Turns the second column towards the first, keeping its length and the likelihood's centre.
    fn correlate(&self, wanted: f64, state: &mut State) {
        let [first, second] = columns(&self.phi);
        let Some(along) = first.try_normalize(0.0) else { return };
        let perpendicular =
            |v: &DVector<f64>| (v - &along * along.dot(v)).try_normalize(1e-9 * v.norm());
        let mut any_direction = DVector::zeros(along.len());
        any_direction[along.iamin()] = 1.0;
        let (centre, turned_from) = match self.before_parallel[..] {
            [x, y, ref column @ ..] => ([x, y], DVector::from_column_slice(column)),
            _ => (self.data.likelihood().centre, second.clone()),
        };
        let Some(across) = perpendicular(&turned_from).or_else(|| perpendicular(&any_direction))
        else {
            return;
        };
        let sine_squared = 1.0 - wanted * wanted;
        let turned = (&along * wanted + &across * sine_squared.sqrt()) * second.norm();
        // The nearer the columns are to parallel, the more does rounding move the centre.
        let digits = (5.0 - sine_squared.log10().ceil()).min(17.0) as i32;
        let phi: Vec<[f64; 2]> =
            first.iter().zip(tidy(turned.as_slice(), digits)).map(|(&x, y)| [x, y]).collect();
        state.set_list("phi", phi.as_flattened());
        state.set_list("t", &tidy(&self.targets_for(&phi, centre), digits.min(12)));
        state.remove(BEFORE_PARALLEL);
        if correlation(&phi).is_some_and(|cosine| cosine.abs() == 1.0) {
            state.set_list(
                BEFORE_PARALLEL,
                &[tidy(&centre, 6), tidy(across.as_slice(), 6)].concat(),
            );
        }
    }
}

fn columns(phi: &[[f64; 2]]) -> [DVector<f64>; 2] {
    [0, 1].map(|i| DVector::from_iterator(phi.len(), phi.iter().map(|row| row[i])))
}

/// The cosine of the angle between the columns, unless one is zero.
fn correlation(phi: &[[f64; 2]]) -> Option<f64> {
    let [first, second] = columns(phi);
    let cosine = first.try_normalize(0.0)?.dot(&second.try_normalize(0.0)?);
    Some(decimals(cosine, 3))
}

/// Rounds all values to the place of the largest one's last significant digit.
fn tidy(values: &[f64], digits: i32) -> Vec<f64> {
    let largest = values.iter().fold(0.0_f64, |largest, x| largest.max(x.abs()));
    let magnitude = |x: f64| x.abs().log10().floor() as i32;
    let round = |&x: &f64| match usize::try_from(
        digits.saturating_sub(magnitude(largest).saturating_sub(magnitude(x))),
    ) {
        Ok(kept @ 1..) if x != 0.0 => crate::notation::round(x, kept),
        _ => 0.0,
    };
    values.iter().map(round).collect()
}
