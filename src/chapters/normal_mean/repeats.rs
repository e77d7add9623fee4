//! A hundred more samples, and which of their intervals miss.

use super::{Params, WEIGHTS};
use crate::chapters::shared::wording::agreeing;
use crate::data::synthetic::normals;
use crate::figure::{Axis, Dash, Dots, Figure, Label, Line, Role, Symbol};
use crate::models::normal_mean::{Normal, NormalMean};
use crate::notation::percent_from_log;

const SAMPLES: usize = 100;

pub struct Repeats {
    name: &'static str,
    role: Role,
    /// Each less its own true mean.
    errors: Vec<[f64; 2]>,
    /// The true mean, if the samples share one.
    truth: Option<f64>,
    /// In the long run.
    pub coverage: f64,
}

impl Repeats {
    /// Confidence and credible intervals, for the same samples.
    pub fn of_both_intervals(params: &Params) -> [Self; 2] {
        let Params { model, truth, redraws_truth, seed, .. } = *params;
        // A stream of their own, so that they stay put when the sample's size changes.
        let draws: Vec<f64> = normals(!seed).take(2 * SAMPLES).collect();
        // No truth can be drawn from a flat prior, but then no error depends on it.
        let drawn = |z: f64| match model.prior {
            Normal { mean, sd } if redraws_truth && sd.is_finite() => mean + sd * z,
            _ => truth,
        };
        let of = |name, role, model: NormalMean| {
            let errors = draws.as_chunks().0.iter().map(|&[noise, z]| {
                // Centred on the truth, so that a vast one cannot swallow the error.
                let prior = Normal { mean: model.prior.mean - drawn(z), ..model.prior };
                NormalMean { prior, ..model }.posterior(noise * model.standard_error()).interval()
            });
            let coverage =
                if redraws_truth { model.coverage_under_prior() } else { model.coverage_at(truth) };
            let truth = (!redraws_truth).then_some(truth);
            Self { name, role, errors: errors.collect(), truth, coverage }
        };
        [of("confidence", Role::Data, model.flattened()), of("credible", Role::Bound, model)]
    }

    pub fn misses(&self) -> usize {
        self.errors.iter().filter(|&&error| is_miss(error)).count()
    }

    pub fn figure(&self) -> Figure {
        let Self { name, role, .. } = *self;
        let reach = (WEIGHTS.end - WEIGHTS.start) / 2.0;
        let (x, truth) = match self.truth {
            Some(truth) => (Axis::linear("weight, kg", WEIGHTS), truth),
            None => (Axis::linear("kg from each sample’s true mean", -reach..reach), 0.0),
        };
        let margin = x.value(0.025);
        let (misses, long_run) = (self.misses(), percent_from_log(self.coverage.ln()));
        let title =
            format!("100 {name} intervals: {misses} {}", agreeing(misses, ["misses", "miss"]));
        let have = agreeing(misses, ["has", "have"]);
        let y = Axis::linear(format!("sample; long run: {long_run} catch it"), 0.0..110.0)
            .measuring("sample");
        let mut figure = Figure::new(name, title, x, y).describe(format!(
            "Of {SAMPLES} repeated samples, {misses} {have} a {name} interval that misses the true \
             mean. In the long run {long_run} catch it."
        ));
        let rows = |missing: bool| {
            let numbered = self.errors.iter().zip((1_u32..).map(f64::from));
            numbered.filter(move |&(&error, _)| is_miss(error) == missing)
        };
        for (series, missing, width, opacity) in
            [("intervals that catch", false, 1.25, 0.3), ("intervals that miss", true, 2.0, 1.0)]
        {
            let points = rows(missing)
                .flat_map(|([lo, hi], row)| [[truth + lo, row], [truth + hi, row], [f64::NAN; 2]]);
            figure.add(
                Line::new(role, points)
                    .dash(Dash::Solid)
                    .width(width)
                    .opacity(opacity)
                    .named(series),
            );
        }
        let marks = rows(true).map(|(_, row)| [margin, row]);
        figure.add(
            Dots::new(role, Symbol::Dot, marks).radius(1.75).named("misses, marked in the margin"),
        );
        figure.add(
            Line::new(Role::Prior, [[truth, 0.0], [truth, 102.0]]).width(1.5).named("true mean"),
        );
        figure.add(Label::new(Role::Prior, "true mean", [[truth, 106.5]]).centred());
        if misses > 0 {
            figure.add(Label::new(role, "misses", [[margin, 106.5]]).centred().optional());
        }
        figure
    }
}

fn is_miss([lo, hi]: [f64; 2]) -> bool {
    lo > 0.0 || hi < 0.0
}
