//! A curve under Gaussian noise, where the Gaussian at the peak is exact: bands, and a price for λ.

use std::rc::Rc;

use super::evidence;
use super::sparse::{self, Sparse, Survivors};
use crate::chapters::shared::curves::{Scene, trace};
use crate::chapters::{Readout, Verdict, View};
use crate::controls::{Domain, Form, ShownIn};
use crate::figure::{Dash, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::jobs::Finished;
use crate::models::regularised::{Approximation, Basis, Evidence, Loss, Problem, Spectrum};
use crate::notation::{nats, number, percent_from_log};
use crate::numerics::Z_95;

/// A log evidence this close to the highest counts as the peak.
const AT_PEAK: f64 = 0.01;
/// So must log λ be this close, about one step of its slider: a peak can be almost level for decades.
const SAME_LAMBDA: f64 = 0.06;

pub struct CurveScene {
    scene: Scene,
    points: Vec<Point>,
    basis: Basis,
    spectrum: Spectrum,
    lambda: f64,
    pub learns_noise: bool,
    /// The type-II maximum. Its noise precision is the one in use.
    pub best: Evidence,
    /// The RVM's fit to these points with this noise, if it is wanted and ready.
    sparse: Option<Rc<Finished<Sparse>>>,
}

impl CurveScene {
    /// Without a scene it only reads its keys.
    pub fn declare(form: &mut Form, scene: Option<Scene>, lambda: f64, seed: u64) -> Option<Self> {
        let data = scene.map(|scene| {
            let (points, basis) = (scene.points(seed), scene.basis(scene.bumps()));
            let spectrum = Spectrum::new(&basis, &points);
            (scene, points, basis, spectrum.best(None), spectrum)
        });
        form.group("Noise", Role::Data);

        let learns_noise = form.derived_toggle("learn_noise", "learn it", !form.has("noise_sd"));
        let learned = data.as_ref().map_or(0.1, |data| data.3.tau.sqrt().recip());
        let slider = form.log("noise_sd", "σ", 0.05..=1.0).accepting(Domain::Between(0.01, 100.0));
        let noise_sd = slider.hint("noise sd").default(learned);
        form.group("The step to the RVM", Role::Bound);
        let wants_sparse = form.toggle("rvm", "one λ for each weight", false);

        let (scene, points, basis, joint, spectrum) = data?;
        let best = if learns_noise { joint } else { spectrum.best(Some(noise_sd.powi(-2))) };
        let job = Sparse { scene, seed, tau: best.tau };
        let is_alike = |earlier: &Sparse| (earlier.scene, earlier.seed) == (scene, seed);
        let shown_in = ShownIn::WordsAnd(&["fit", "weights"]);
        let sparse = wants_sparse.then(|| form.job_or_earlier(&job, shown_in, is_alike)).flatten();
        Some(Self { scene, points, basis, spectrum, lambda, learns_noise, best, sparse })
    }

    pub fn view(&self) -> View {
        let Self { scene, points, basis, spectrum, lambda, best, .. } = self;
        let now = spectrum.at(*lambda, best.tau);
        let problem = Problem::new(basis, points, Loss::Square, best.tau / 2.0, *lambda);
        let mode = problem.minimise().map(|fit| fit.weights).unwrap_or_default();
        let laplace = problem.laplace(&mode);
        let mean = trace(|x| basis.value(&mode, x));
        let survivors = self.sparse.as_ref().and_then(|done| done.outcome.as_ref());
        let error = scene.error(&mean);

        let mut readouts = vec![
            Readout::log("log_evidence", "log evidence", Role::Bound, now.log()),
            Readout::log("fit", "its fit", Role::Data, now.fit),
            Readout::log("complexity", "less its complexity", Role::Prior, now.complexity),
            Readout::number("best_lambda", "best λ", Role::Bound, best.lambda)
                .because("the evidence rises for ever"),
            Readout::log("best_log_evidence", "best log evidence", Role::Bound, best.log()),
            Readout::number("noise_sd", "noise σ", Role::Data, best.tau.sqrt().recip()),
            Readout::number("determined", "weights set by the data", Role::Prior, now.determined),
            Readout::number("error", "rms error against the true curve", Role::Prior, error),
            Readout::term(
                "account",
                format!(
                    "fit {} − complexity {} = {}",
                    nats(now.fit),
                    nats(now.complexity),
                    nats(now.log())
                ),
            ),
        ];
        readouts.extend(survivors.into_iter().flat_map(|Survivors { kept, error, .. }| {
            [
                Readout::number("rvm_kept", "bumps the RVM keeps", Role::Bound, *kept as f64),
                Readout::number("rvm_error", "the RVM’s rms error", Role::Bound, *error),
            ]
        }));
        let figures = vec![
            self.bands(&mean, laplace.as_ref(), survivors, error),
            evidence::figure(spectrum, now, *best),
            sparse::figure(basis, &mode, laplace.as_ref(), survivors),
        ];
        View::new(self.verdict(now, survivors, error), figures, readouts)
    }

    fn verdict(&self, now: Evidence, survivors: Option<&Survivors>, error: f64) -> Verdict {
        let (best, loss) = (self.best, self.best.log() - now.log());
        if let Some(sparse) = survivors {
            let lead =
                format!("The evidence keeps {} of the {} bumps", sparse.kept, self.scene.bumps());
            let rest = format!(
                ", once each has its own λ. The error is {} rms, against {} with one λ.",
                number(sparse.error),
                number(error)
            );
            return Verdict::new(lead, rest);
        }
        if best.lambda.is_infinite() {
            return Verdict::new(
                "The best λ is infinite, which gives a flat line",
                format!(
                    ": bumps add more complexity than fit. The curve drawn is for your λ = {}.",
                    number(now.lambda)
                ),
            );
        }
        let rest = if loss < AT_PEAK && (now.lambda / best.lambda).ln().abs() < SAME_LAMBDA {
            ", where you are. A smaller one would fit better, but pay more than that in complexity."
                .into()
        } else if loss < AT_PEAK {
            format!(
                ". Yours is about as good, and has {} of the best evidence.",
                percent_from_log(-loss)
            )
        } else if now.lambda < best.lambda {
            format!(
                ". Yours fits better but is more complex, and has {} of the best evidence.",
                percent_from_log(-loss)
            )
        } else {
            format!(
                ". Yours gives up too much fit, and has {} of the best evidence.",
                percent_from_log(-loss)
            )
        };
        Verdict::new(format!("The data favour λ = {}", number(best.lambda)), rest)
    }

    fn bands(
        &self,
        mean: &[Point],
        laplace: Option<&Approximation>,
        survivors: Option<&Survivors>,
        error: f64,
    ) -> Figure {
        let [x, y] = self.scene.axes();
        let (title, bands) = match laplace {
            Some(_) => ("The curve, with its 95% bands", "its bands and "),
            None => ("The curve", ""),
        };
        let mut figure = Figure::new("fit", title, x, y);
        let mut labels = Vec::new();
        if let Some(laplace) = laplace {
            let sds: Vec<f64> =
                mean.iter().map(|at| laplace.sd_along(&self.basis.row(at[0]))).collect();
            for (name, noise, opacity, side) in
                [("a new y", self.best.tau.recip(), 0.1, 1.0), ("the curve", 0.0, 0.2, -1.0)]
            {
                let edge = |side: f64| {
                    let reaches = sds.iter().map(move |sd| side * Z_95 * (sd * sd + noise).sqrt());
                    mean.iter().zip(reaches).map(|(&[x, y], reach)| [x, y + reach])
                };
                figure.add(
                    Fill::new(Role::Data, opacity, edge(1.0).chain(edge(-1.0).rev()))
                        .named(format!("95% band for {name}")),
                );
                let anchors = edge(side).skip(20).step_by(21);
                labels.push(Label::new(Role::Data, format!("for {name}"), anchors).optional());
            }
        } else {
            labels.push(Label::note(Role::Data, "no bands: the Hessian is too near singular"));
        }
        figure.add(Line::new(Role::Prior, mean.iter().copied()).named("posterior mean"));
        if let Some(Survivors { curve, .. }) = survivors {
            figure
                .add(Line::new(Role::Bound, curve.iter().copied()).dash(Dash::Dashed).named("RVM"));
            figure.add(Label::new(Role::Bound, "RVM", curve.iter().copied().skip(92).step_by(8)));
        }
        figure.extend(labels);
        self.scene.draw_truth(&mut figure);
        figure.add(
            Dots::new(Role::Data, Symbol::Dot, self.points.iter().copied())
                .radius(2.75)
                .named("data"),
        );
        figure.describe(format!(
            "The posterior mean at λ = {}, {} rms from the true curve, with {bands}{} points.",
            number(self.lambda),
            number(error),
            self.points.len()
        ))
    }
}
