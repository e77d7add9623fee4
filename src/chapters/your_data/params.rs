//! The chapter's controls, and the study that they ask for.

use std::rc::Rc;

use sparse_bayes::{Basis, Choices, ColumnRole, FitOptions, Model, ReadOptions, Table, Task};

use super::study::{Findings, Study};
use super::summary::FitSummary;
use crate::controls::{
    Choice, DATES, Domain, Form, Remark, Rereading, ShownIn, TARGET, TablePreview, Upload,
};
use crate::figure::Role;
use crate::jobs::Finished;
use crate::notation::round;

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

pub struct Params {
    pub upload: Rc<Upload>,
    /// The table as the reader has said to read it, or meanwhile as it was last read.
    reread: Option<Rc<Finished<Rereading>>>,
    is_rereading: bool,
    pub target: usize,
    /// Those that the reader has given.
    pub roles: Vec<(usize, ColumnRole)>,
    /// `a` and `b`.
    pub prior: [f64; 2],
    pub is_linked: bool,
    pub learns_noise: bool,
    /// As its slider shows it.
    pub noise_sd: f64,
    pub study: Study,
    /// The latest fit. It holds its own dots, so it can stay up until the next one ends.
    pub latest: Option<Rc<Finished<Study>>>,
}

impl Params {
    pub fn read(form: &mut Form) -> Self {
        form.group("Table", Role::Data);
        let upload = form.upload().unwrap_or_else(|| form.cache().get_or_make((), Upload::example));
        let reading = form.reading(&upload.preview.sheets);
        let reread = (reading != ReadOptions::default()).then(|| {
            let job = Rereading { file: upload.file.clone(), options: reading.clone() };
            form.job_or_earlier(&job, ShownIn::Everything, |it| it.file == job.file)
        });
        let (reread, is_rereading) = (reread.flatten(), !form.is_up_to_date());
        let preview = reread.as_ref().map_or(&upload.preview, |it| &it.outcome);
        let has_columns = preview.is_read() && !is_rereading;

        form.group("Target", Role::Data);
        // Until the columns are known, a link may name any that a table could have.
        let columns = if has_columns { preview.names.len() } else { Table::MAX_COLUMNS };
        let roles = form.roles(columns);
        let target = form.column(TARGET, "Predict", &preview.names, preview.usual_target, columns);
        form.disable_last(!preview.is_read());
        let task = form.choice("task", "It is", &TASKS, |option| option.0).1;
        form.disable_last(!preview.is_read());
        // Dates that read both ways are left out at first, so any column but one of numbers may hold them.
        let is_plain = |role| matches!(role, &ColumnRole::Number | &ColumnRole::Target);
        let may_have_dates = preview.objection.is_some() || !preview.roles.iter().all(is_plain);
        form.disable(DATES, !may_have_dates && !form.has(DATES));
        // Left to itself the reader picks the same target, and says why if that is not the last.
        let is_said = target != preview.usual_target || !roles.is_empty();
        let said = is_said.then_some((target, ColumnRole::Target));
        let said = roles.iter().copied().chain(said);
        let choices = said.fold(Choices::default().task(task), |choices, (column, role)| {
            choices.role(column, role)
        });
        form.group("Fit", Role::Bound);
        let model = form.choice("model", "Model", &MODELS, |option| option.0).1;
        let basis = form.choice("basis", "Built from", &BASES, |option| option.0).1;
        let options = FitOptions::default().model(model).basis(basis);

        // What the table turned out to be, which only a job can tell.
        let known = form.latest::<Study>().filter(|it| {
            (&it.job.file, &it.job.reading, &it.job.choices) == (&upload.file, &reading, &choices)
        });
        let known = known.as_ref().map(|it| &it.outcome);
        let (task, inputs) =
            known.and_then(|it| it.shape).unwrap_or((task.unwrap_or(Task::Regression), 0));
        let fitted = known.filter(|it| it.refusal.is_none()).and_then(|it| it.summary.as_ref());
        let (prior, is_linked) = prior(form, options.why_no_prior(task, inputs));

        form.folded("Settings", Role::Bound);
        let has_prior = prior != [0.0; 2];
        if has_prior && !matches!(form.peek("standardize"), None | Some("1" | "true")) {
            form.overrule(
                "standardize",
                None,
                "must be on, since a and b apply to standardised data",
            );
        }
        let width = form
            .log("width", "r", 0.03..=30.0)
            .or_zero()
            .hint("0: cross-validate")
            .disabled(basis != Basis::Kernel)
            .default(0.0);
        let is_open = !form.has("standardize") && width == 0.0 && !has_prior;
        let shown = form.toggle(
            "standardize",
            "standardise the inputs",
            !is_open || fitted.is_none_or(|it| it.is_standardized),
        );
        form.disable_last(has_prior);
        let has_noise = model != Model::Svm && task == Task::Regression;
        let learns_noise = form.toggle("learn_noise", "learn the noise", !form.has("noise_sd"));
        form.disable_last(!has_noise);
        if learns_noise && form.typed != Some("noise_sd") {
            form.overrule("noise_sd", None, "is not used while the noise is learnt");
        }
        let spread = round(known.map_or(1.0, |it| it.target_sd).clamp(1e-12, 1e12), 1);
        let learnt = fitted
            .and_then(|it| it.noise_sd)
            .filter(|_| learns_noise)
            .map_or(1.0, |sd| round(sd.clamp(1e-15, 1e15), 3));
        let noise_sd = form
            .log("noise_sd", "σ", spread / 100.0..=spread * 2.0)
            .hint("noise")
            .disabled(!has_noise)
            .default(learnt);
        let share = form
            .linear("holdout", "%", 5.0..=50.0, 1.0)
            .hint("rows held out")
            .accepting(Domain::PerCentBetween(1.0, 90.0))
            .default(20.0);
        let seed = form.seed(1);
        let options = options
            .standardize((!is_open).then_some(shown))
            .prior(prior[0], prior[1])
            .width((width > 0.0).then_some(width))
            .noise_sd((!learns_noise).then_some(noise_sd));

        let (file, held_out) = (upload.file.clone(), share / 100.0);
        let study = Study { file, reading, choices, held_out, seed, options };
        let latest = match has_columns {
            true => form.job_or_earlier(&study, ShownIn::Everything, |_| true),
            false => form.latest().filter(|_| is_rereading),
        };
        if is_rereading {
            form.stale.push(ShownIn::Everything);
        }
        if latest
            .as_ref()
            .is_some_and(|it| it.outcome.refusal.is_some() && it.outcome.summary.is_some())
        {
            form.stale.push(ShownIn::Figures(&["fit", "kept"]));
        }
        let params = Self {
            upload,
            reread,
            is_rereading,
            target,
            roles,
            prior,
            is_linked,
            learns_noise,
            noise_sd,
            study,
            latest,
        };
        form.group("Use it", Role::Bound);
        form.predict(params.is_fitted());
        // While a fit runs they wait in their places. After a refusal there is nothing to wait for.
        form.offered(params.refusal().is_none(), |form| {
            let is_ready = params.is_fitted();
            form.download("download", "Download the predictions", "predictions.csv", is_ready);
            form.download("save", "Save the model", "model.json", is_ready);
        });
        params
    }

    pub fn preview(&self) -> &TablePreview {
        self.reread.as_ref().map_or(&self.upload.preview, |it| &it.outcome)
    }

    /// The fit on show, which may be for earlier settings.
    pub fn summary(&self) -> Option<&FitSummary> {
        self.latest.as_ref()?.outcome.summary.as_ref()
    }

    /// Of any study that took the same rows and columns.
    pub fn read_cells(&self) -> Option<&Findings> {
        self.latest.as_ref().filter(|it| it.job.reads_as(&self.study)).map(|it| &it.outcome)
    }

    pub fn refusal(&self) -> Option<&Remark> {
        match self.preview().is_read() {
            _ if self.is_rereading => None,
            true => self.current()?.refusal.as_ref(),
            false => self.preview().objection.as_ref(),
        }
    }

    pub fn current(&self) -> Option<&Findings> {
        self.latest.as_ref().filter(|it| it.job == self.study).map(|it| &it.outcome)
    }

    pub fn is_fitted(&self) -> bool {
        self.current().is_some_and(|findings| findings.refusal.is_none())
    }
}

/// `a` and `b`, and whether they move together. They are this chapter's own, and follow nobody here.
fn prior(form: &mut Form, why_not: Option<&str>) -> ([f64; 2], bool) {
    form.group("Prior", Role::Prior);
    if let Some(why) = why_not {
        for key in ["a", "b"] {
            if form.peek(key).is_some_and(|text| text != "0") {
                form.overrule(key, None, format!("does not apply: {why}"));
            }
        }
    }
    let prior = [("a", "thins the tails"), ("b", "rounds the peak")].map(|(key, hint)| {
        form.log(key, key, 1e-8..=10.0)
            .or_zero()
            .hint(hint)
            .disabled(why_not.is_some())
            .default(0.0)
    });
    let is_linked = form.derived_toggle("link", "link a = b", prior[0] == prior[1]);
    form.disable_last(why_not.is_some());
    if let Some(why) = why_not {
        form.note("why", format!("a and b stay at 0 here: {why}."));
    }
    (prior, is_linked)
}
