//! Any model on the reader's own table, which never leaves the browser.

mod figures;
mod study;
mod summary;
mod verdict;

use std::rc::Rc;

use self::study::{Findings, Study};
use super::{About, Chapter, Readout, Sheet, Verdict, View};
use crate::cache::Cache;
use crate::controls::{Choice, Domain, Form, ShownIn, Upload};

use crate::figure::Role;
use crate::jobs::{Finished, Kind};
use crate::{Basis, FitOptions, FittedModel, Model, Task};

static MODELS: [(Choice, Model); 3] = [
    (Choice { id: "rvm", label: "RVM" }, Model::Rvm),
    (Choice { id: "variational", label: "Variational RVM" }, Model::Variational),
    (Choice { id: "svm", label: "SVM" }, Model::Svm),
];
static BASES: [(Choice, Basis); 2] = [
    (Choice { id: "kernel", label: "a kernel on each row" }, Basis::Kernel),
    (Choice { id: "columns", label: "the columns themselves" }, Basis::Columns),
];
static TASKS: [(Choice, Option<Task>); 3] = [
    (Choice { id: "guess", label: "as it looks" }, None),
    (Choice { id: "regression", label: "a number" }, Some(Task::Regression)),
    (Choice { id: "classification", label: "a class" }, Some(Task::Classification)),
];

pub struct YourData;

pub struct Params {
    upload: Rc<Upload>,
    study: Study,
    /// The latest fit. It holds its own dots, so it can stay up until the next one ends.
    latest: Option<Rc<Finished<Study>>>,
}

impl Params {
    fn current(&self) -> Option<&Findings> {
        self.latest.as_ref().filter(|it| it.job == self.study).map(|it| &it.outcome)
    }

    fn is_fitted(&self) -> bool {
        self.current().is_some_and(|findings| findings.refusal.is_none())
    }
}

impl Chapter for YourData {
    const ABOUT: About = About {
        id: "your-data",
        name: "Your data",
        question: "What does it make of your own table?",
        leading_figure: "fit",
        carries: &[],
        presets: &[],
    };
    const JOBS: &[Kind] = &[Kind::of::<Study>()];
    const TABLE_KEYS: &[&str] = &["target", "task", "width"];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group("Table", Role::Data);
        let upload = form.upload().unwrap_or_else(|| form.cache().get_or_make((), Upload::example));
        form.group("Target", Role::Data);
        let target =
            form.column("target", "Predict", &upload.preview.names, upload.preview.usual_target);
        let task = form.choice("task", "It is", &TASKS, |option| option.0).1;
        form.group("Model", Role::Bound);
        let model = form.choice("model", "", &MODELS, |option| option.0).1;
        let basis = form.choice("basis", "Built from", &BASES, |option| option.0).1;

        form.folded("Settings", Role::Bound);
        let standardize = form.toggle("standardize", "standardise the inputs", true);
        let width = form
            .log("width", "r", 0.03..=30.0)
            .or_zero()
            .hint("0: cross-validate")
            .disabled(basis != Basis::Kernel)
            .default(0.0);
        let share = form
            .linear("holdout", "%", 5.0..=50.0, 1.0)
            .hint("rows held out")
            .accepting(Domain::PerCentBetween(1.0, 90.0))
            .default(20.0);
        let seed = form.seed(1);
        let options = FitOptions::default()
            .model(model)
            .basis(basis)
            .standardize(standardize)
            .tune_svm(true)
            .width((width > 0.0).then_some(width))
            .seed(seed);

        let file = upload.file.clone();
        let study = Study { file, target, task, held_out: share / 100.0, seed, options };
        let latest = form.job_or_earlier(&study, ShownIn::Everything, |_| true);
        let findings = latest.as_ref().map(|it| &it.outcome);
        if findings.is_some_and(|it| it.refusal.is_some() && it.summary.is_some()) {
            form.stale.push(ShownIn::Figures(&["fit", "kept"]));
        }
        let params = Params { latest, upload, study };
        form.resume("Model");
        form.download("Download the predictions", params.is_fitted());
        params
    }

    fn view(params @ Params { upload, study, latest }: &Params) -> View {
        let shown = latest.as_ref().and_then(|it| it.outcome.summary.as_ref());
        let earlier = if shown.is_some() { " The figures show the previous fit." } else { "" };
        let verdict = match (params.current(), shown) {
            (Some(Findings { refusal: Some(refusal), .. }), _) => {
                Verdict::new("This cannot be fitted", format!(": {refusal}.{earlier}"))
            }
            (Some(_), Some(summary)) => summary.verdict.clone(),
            _ => Verdict::new("Fitting", format!("…{earlier}")),
        };
        let figures = match shown {
            Some(summary) => vec![figures::fit(summary), figures::kept(summary)],
            None => vec![figures::empty("fit", "The fit"), figures::empty("kept", "What is kept")],
        };
        let reading = |it: &Study| (it.file.serial(), it.target, it.task);
        let read = latest.as_ref().filter(|it| reading(&it.job) == reading(study));
        let model = shown.map(|summary| &summary.model);
        let readout = |name, label, value: Option<f64>| {
            Readout::number(name, label, Role::Bound, value.unwrap_or(f64::NAN))
                .because("not for this fit")
        };
        let readouts = vec![
            readout("rows", "rows read", read.and_then(|it| Some(it.outcome.rows? as f64))),
            readout("kept", "kept", model.map(|model| model.kept().len() as f64)),
            readout(
                "test_error",
                "held-out error (mean square, or %)",
                shown.map(|summary| summary.test_error),
            ),
            readout("width", "kernel width r", model.and_then(FittedModel::width)),
            readout("noise_sd", "noise σ", model.and_then(FittedModel::noise_sd)),
            readout("log_evidence", "log evidence", model.and_then(FittedModel::log_evidence)),
        ];
        let sheet = Some(sheet(upload, read.map_or(&[], |it| &it.outcome.notes)));
        View { sheet, ..View::new(verdict, figures, readouts) }
    }

    fn download(params: &Params) -> Option<String> {
        let summary = params.current().filter(|_| params.is_fitted())?.summary.as_ref()?;
        let data = params.study.data(&Cache::default()).ok()?;
        let held_out = params.study.trial(&data).ok()?.test;
        summary.model.marked_predictions_csv(&data, Some(&held_out)).ok()
    }
}

fn sheet(Upload { name, preview, .. }: &Upload, notes: &[String]) -> Sheet {
    let columns = preview.cells.first().map_or(0, Vec::len);
    Sheet {
        caption: format!("{name}. {}", [&preview.account, notes].concat().join(" ")),
        head: preview.names[..columns].to_vec(),
        rows: preview.cells.clone(),
    }
}
