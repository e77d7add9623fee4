//! The same evidence with a hundred weights, most of which die.

mod bumps;
mod figures;
mod learning;
mod problem;

use std::rc::Rc;

use sparse_bayes::{Method, Prior, Stop};

use self::learning::{Frame, Learning, Recording};
use self::problem::{COLUMNS, Kind, Problem};
use super::shared::Hyper;
use super::shared::wording::agreeing;
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{Choice, Form, ShownIn, State};
use crate::figure::Role;
use crate::jobs::{self, Finished};
use crate::notation::{count, number};

static PROBLEMS: [(Choice, Kind, f64); 2] = [
    (Choice { id: "sinc", label: "Noisy sinc" }, Kind::Sinc, 0.1),
    (Choice { id: "dictionary", label: "Sparse signal" }, Kind::Dictionary, 0.03),
];
static METHODS: [(Choice, Method); 3] = [
    (Choice { id: "sequential", label: "Sequential" }, Method::Sequential),
    (Choice { id: "mackay", label: "MacKay" }, Method::MacKay),
    (Choice { id: "em", label: "EM" }, Method::Em),
];

pub struct ManyWeights;

pub struct Params {
    hyper: Hyper,
    job: Learning,
    /// The latest fit to these data. It may lag behind the other settings.
    fit: Option<Rc<Finished<Learning>>>,
    step: f64,
    /// These two figures are drawn only for a link or a lesson that names them.
    has_bumps: bool,
    has_tests: bool,
}

impl Chapter for ManyWeights {
    const ABOUT: About = About {
        id: "many-weights",
        name: "Many weights",
        question: "How many of a hundred weights survive?",
        leading_figure: "variances",
        carries: &[Hyper::KEYS],
        presets: &[
            ("Before the first step", "a=0&b=0&step=0"),
            ("Growing from nothing", "a=0&b=0&full=0&step=3"),
            ("EM takes its time", "a=0&b=0&method=em"),
            ("Every weight is back", "a=0.001&b=0.001"),
            ("Five needles in a haystack", "a=0&b=0&problem=dictionary"),
            ("Learning the noise overfits", "a=0&b=0&problem=dictionary&learn_noise=1"),
        ],
    };
    const JOBS: &[jobs::Kind] = &[jobs::Kind::of::<Learning>()];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        let hyper = Hyper::declare(form, 0.0);
        form.group("Data", Role::Data);
        let &(_, kind, usual_noise) =
            form.choice("problem", "Problem", &PROBLEMS, |option| option.0);
        let noise_sd =
            form.log("noise_sd", "σ", 0.01..=1.0).hint("true noise").default(usual_noise);
        let problem = Problem { kind, noise_sd, seed: form.seed(1) };
        form.folded("Noise", Role::Data);
        // With more columns than rows, a learned noise runs to zero and drags in false weights.
        let learns_noise = form.toggle("learn_noise", "learn the noise", kind == Kind::Sinc);
        let noise_prior =
            Some(Hyper::declare_noise(form, 0.0, learns_noise)).filter(|_| learns_noise);

        form.group("Learner", Role::Bound);
        let method = form.choice("method", "Rule", &METHODS, |option| option.0).1;
        if method != Method::Sequential && matches!(form.peek("full"), Some("0" | "false")) {
            form.overrule("full", None, "cannot be 0 for EM or MacKay’s rule, which add no weight");
        }
        let starts_full = form.toggle("full", "start with every weight", true);
        form.disable_last(method != Method::Sequential);
        let job = Learning {
            problem,
            method,
            starts_full,
            a: hyper.prior.a(),
            b: hyper.prior.b(),
            noise_prior,
        };
        let fit =
            form.job_or_earlier(&job, ShownIn::Everything, |earlier| earlier.problem == problem);
        let frames =
            fit.iter().flat_map(|fit| fit.outcome.iter().flat_map(|recording| &recording.frames));
        let steps: Vec<usize> = frames.map(|frame| frame.step).collect();
        let last = steps.last().copied().unwrap_or(0);
        let recorded = if form.is_up_to_date() { steps.clone() } else { Vec::new() };
        let nearest = |step: f64| {
            recorded.iter().map(|&other| other as f64).rfind(|&other| other <= step).unwrap_or(step)
        };
        let step = form
            .steps("step", "step", steps)
            .hint("Play the fit")
            .playable(6.0)
            .disabled(last == 0)
            .default_within(last as f64, nearest, "must be one that this fit has recorded");
        let (has_bumps, has_tests) =
            (form.is_named("bumps") && kind == Kind::Sinc, form.is_named("tests"));
        Params { hyper, job, fit, step, has_bumps, has_tests }
    }

    fn view(Params { job, fit, step, has_bumps, has_tests, .. }: &Params) -> View {
        let outcome = fit.as_ref().map(|fit| (&fit.job, fit.outcome.as_ref()));
        let shown = outcome.and_then(|(job, recording)| {
            let recording = recording.ok()?;
            Some((
                job,
                recording,
                recording.frames.iter().rfind(|frame| frame.step as f64 <= *step)?,
            ))
        });
        let frame = shown.map(|(_, _, frame)| frame);
        let is_midway = shown.is_some_and(|(_, recording, frame)| !is_last(recording, frame));
        let verdict = match (shown, outcome) {
            (Some((job, recording, frame)), _) => verdict(job, recording, frame),
            (_, Some((_, Err(refusal)))) => {
                Verdict::new("These settings cannot be fitted", format!(": {refusal}."))
            }
            _ => Verdict::new("Fitting", "…"),
        };
        let value = |of: &dyn Fn(&Frame) -> f64| frame.map_or(f64::NAN, of);
        let readouts = [
            Readout::number(
                "kept",
                "weights kept",
                Role::Bound,
                value(&|frame| frame.kept().count() as f64),
            ),
            Readout::log("objective", "equation 22", Role::Bound, value(&|frame| frame.objective)),
            Readout::number(
                "noise_sd",
                "noise σ in the model",
                Role::Data,
                value(&|frame| frame.noise_variance.sqrt()),
            ),
            Readout::number(
                "error",
                "root mean square from the truth",
                Role::Prior,
                value(&|frame| figures::error(job.problem, frame)),
            ),
        ];
        let why = if frame.is_some() { "b = 0 < a" } else { "no fit yet" };
        let floor = shown.map_or(0.0, |(job, ..)| Prior::unchecked(job.a, job.b).tight_gamma(0.0));
        let mut figures = Vec::from_iter(has_bumps.then(|| bumps::bumps(job.problem, frame)));
        figures.extend([
            figures::fit(job.problem, frame),
            figures::variances(job.problem.kind, frame, floor, is_midway),
        ]);
        figures.extend(has_tests.then(|| bumps::tests(job.problem, frame)));
        View::new(verdict, figures, readouts.map(|readout| readout.because(why)).to_vec())
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        Hyper::edited(&edit.of(|params| &params.hyper), state);
        if edit.key != "step" {
            state.remove("step");
        }
    }
}

fn is_last(recording: &Recording, frame: &Frame) -> bool {
    recording.frames.last().is_some_and(|last| last.step == frame.step)
}

fn verdict(job: &Learning, recording: &Recording, frame: &Frame) -> Verdict {
    let kept = frame.kept().count();
    let error = number(figures::error(job.problem, frame));
    if recording.stop == Stop::Unbounded {
        return Verdict::new(
            "The evidence is unbounded",
            ": with a > 0 and b = 0 every γ is best at 0, whatever the data say.",
        );
    }
    if !is_last(recording, frame) {
        let are = agreeing(kept, ["is", "are"]);
        let lead =
            format!("After {}, {kept} of {COLUMNS} weights {are} alive", count(frame.step, "step"));
        return Verdict::new(lead, format!(", with a root mean square error of {error}."));
    }
    let steps = count(frame.step, "step");
    let ending = match recording.stop {
        Stop::StepLimit => format!("it was still creeping when stopped after {steps}"),
        Stop::NoiseFloor => format!("the noise ran down to nothing in {steps}"),
        _ => format!("it converged in {steps}"),
    };
    if job.b > 0.0 {
        let largest = frame.mean.iter().fold(0.0, |largest: f64, w| largest.max(w.abs()));
        let sizeable = frame.mean.iter().filter(|w| w.abs() > 0.01 * largest).count();
        let are = agreeing(sizeable, ["is", "are"]);
        let rest = format!(
            ": b > 0 forbids zeros, and {sizeable} {are} above 1% of the largest; {ending}."
        );
        return Verdict::new(format!("All {kept} weights are kept"), rest);
    }
    let lead = format!("{kept} of {COLUMNS} weights {}", agreeing(kept, ["survives", "survive"]));
    if job.problem.kind == Kind::Sinc {
        let others = match COLUMNS - kept {
            0 => "",
            COLUMNS => ": all are exactly 0",
            _ => " and the rest are exactly 0",
        };
        return Verdict::new(
            lead,
            format!("{others}, with a root mean square error of {error}; {ending}."),
        );
    }
    let truth = job.problem.true_weights();
    let (found, false_ones): (Vec<usize>, Vec<usize>) =
        frame.kept().partition(|&j| truth[j] != 0.0);
    let wanted = truth.iter().filter(|&&w| w != 0.0).count();
    let extras = match false_ones.iter().map(|&j| frame.mean[j].abs()).reduce(f64::max) {
        Some(size) if false_ones.len() == 1 => {
            format!("1 fitted to noise, of size {}", number(size))
        }
        Some(largest) => {
            format!("{} fitted to noise, none above {}", false_ones.len(), number(largest))
        }
        None => "no others".into(),
    };
    Verdict::new(
        lead,
        format!(": {} of the {wanted} true ones, and {extras}; {ending}.", found.len()),
    )
}
