//! Any model on the reader's own table, which never leaves the browser.

mod figures;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::fits::{Trial, in_turn};
use super::{About, Chapter, Edit, Readout, Sheet, Verdict, View};
use crate::data::bundled::MOTORCYCLE_CSV;
use crate::figure::Role;
use crate::form::{Choice, Domain, Form, State, Upload, quote, shorten};
use crate::jobs::{Finished, Job, Kind, Step};
use crate::notation::{count, number};
use crate::{Basis, Dataset, Error, FitOptions, FittedModel, Limits, Model, Stop, Task};

const PREVIEW_ROWS: usize = 4;
const PREVIEW_COLUMNS: usize = 40;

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
    (Choice { id: "guess", label: "whichever it looks like" }, None),
    (Choice { id: "regression", label: "a number" }, Some(Task::Regression)),
    (Choice { id: "classification", label: "a class" }, Some(Task::Classification)),
];

pub struct YourData;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Study {
    train: Dataset,
    test: Dataset,
    options: FitOptions,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    model: FittedModel,
    test_error: f64,
    /// For the training and the held-out rows: a number, or a place among the model's classes.
    predicted: [Vec<f64>; 2],
}

impl Job for Study {
    const NAME: &str = "your-data";
    type Outcome = Result<Vec<Report>, String>;

    fn start(self) -> impl FnMut() -> Step<Self::Outcome> {
        let trial = move |_| {
            Ok(Trial { train: self.train.clone(), test: self.test.clone(), options: self.options })
        };
        in_turn(1, trial, |Trial { train, test, .. }, model| {
            let predict = |data: &Dataset| -> Result<Vec<f64>, Error> {
                Ok(model
                    .predict_all(data)?
                    .iter()
                    .map(|at| at.class.map_or(at.value, |class| class as f64))
                    .collect())
            };
            Ok(Report {
                test_error: model.error(&test)?,
                predicted: [predict(&train)?, predict(&test)?],
                model,
            })
        })
    }
}

pub struct Params {
    upload: Result<Rc<Upload>, Error>,
    data: Result<Dataset, Error>,
    /// Or why there can be none.
    study: Result<Study, Error>,
    /// The latest fit. It is drawn with its own data, so it can stay up until the next one ends.
    fit: Option<Rc<Finished<Study>>>,
}

impl Params {
    fn current(&self) -> Option<&Result<Vec<Report>, String>> {
        self.fit
            .as_ref()
            .filter(|fit| self.study.as_ref().is_ok_and(|study| *study == fit.job))
            .map(|fit| &fit.outcome)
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
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group("Table", Role::Data);
        let upload = form.upload().map_or_else(
            || Upload::read("The example, a motorcycle crash test", MOTORCYCLE_CSV.as_bytes()),
            Ok,
        );
        let names = upload.as_ref().map_or(Vec::new(), |upload| upload.table.names());
        form.group("Target", Role::Data);
        let target = form.column(
            "target",
            "Predict",
            &names,
            upload.as_ref().map_or(0, |upload| upload.usual_target),
        );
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
            .accepting(Domain::Between(1.0, 90.0))
            .default(20.0);
        let seed = form.seed();
        let options = FitOptions::default()
            .model(model)
            .basis(basis)
            .standardize(standardize)
            .tune_svm(true)
            .seed(seed);
        let options = options.width((width > 0.0).then_some(width)).limits(Limits::Browser);

        let data = upload
            .clone()
            .and_then(|upload| upload.table.dataset(names.get(target).copied(), task));
        let study = data.as_ref().map_err(Error::clone).and_then(|data| {
            let (train, test) = data.split(share / 100.0, seed)?;
            options.check(&train)?;
            Ok(Study { train, test, options })
        });
        let fit =
            study.as_ref().map_or_else(|_| None, |study| form.job(study)).or_else(|| form.latest());
        let params = Params { upload: upload.clone(), data, study, fit };
        form.resume("Model");
        form.download("Download the predictions", matches!(params.current(), Some(Ok(_))));
        params
    }

    fn view(params @ Params { upload, data, study, fit }: &Params) -> View {
        let shown =
            fit.as_ref().and_then(|fit| Some((&fit.job, fit.outcome.as_ref().ok()?.first()?)));
        let earlier = if shown.is_some() { " The figures show the previous fit." } else { "" };
        let verdict = match (study, params.current(), shown) {
            (Err(refusal), ..) => {
                Verdict::new("This cannot be fitted", format!(": {refusal}.{earlier}"))
            }
            (_, Some(Err(refusal)), _) => {
                Verdict::new("This cannot be fitted", format!(": {refusal}."))
            }
            (_, Some(Ok(_)), Some((study, report))) => verdict(study, report),
            _ => Verdict::new("Fitting", format!("…{earlier}")),
        };
        let figures = match shown {
            Some((Study { train, test, .. }, report)) => {
                vec![figures::fit(train, test, report), figures::kept(train, report)]
            }
            None => vec![figures::empty("fit", "The fit"), figures::empty("kept", "What is kept")],
        };
        let report = shown.map(|(_, report)| report);
        let readout = |name, label, value: Option<f64>| {
            Readout::number(name, label, Role::Bound, value.unwrap_or(f64::NAN))
                .because("not for this fit")
        };
        let readouts = vec![
            readout("rows", "rows read", data.as_ref().ok().map(|data| data.rows() as f64)),
            readout("kept", "kept", report.map(|report| report.model.kept().len() as f64)),
            readout(
                "test_error",
                "held-out error (mean square, or %)",
                report.map(|report| report.test_error),
            ),
            readout("width", "kernel width r", report.and_then(|report| report.model.width())),
            readout("noise_sd", "noise σ", report.and_then(|report| report.model.noise_sd())),
            readout(
                "log_evidence",
                "log evidence",
                report.and_then(|report| report.model.log_evidence()),
            ),
        ];
        View {
            sheet: upload.as_ref().ok().map(|upload| preview(upload, data.as_ref().ok())),
            ..View::new(verdict, figures, readouts)
        }
    }

    fn edited(_: &Edit<Params>, _: &mut State) {}

    fn download(params: &Params) -> Option<String> {
        let Report { model, .. } = params.current()?.as_ref().ok()?.first()?;
        model
            .marked_predictions_csv(
                params.data.as_ref().ok()?,
                Some(&params.study.as_ref().ok()?.test),
            )
            .ok()
    }
}

fn preview(Upload { name, table, .. }: &Upload, data: Option<&Dataset>) -> Sheet {
    let columns = table.names().len().min(PREVIEW_COLUMNS);
    let notes = table.account().iter().chain(data.into_iter().flat_map(Dataset::notes));
    Sheet {
        caption: format!("{name}. {}", notes.cloned().collect::<Vec<_>>().join(" ")),
        head: table.names()[..columns].iter().map(|name| shorten(name)).collect(),
        rows: (0..table.rows().min(PREVIEW_ROWS))
            .map(|row| {
                (0..columns).map(|column| shorten(table.cell(row, column).unwrap_or(""))).collect()
            })
            .collect(),
    }
}

fn verdict(
    Study { train, test, .. }: &Study,
    Report { model, test_error, .. }: &Report,
) -> Verdict {
    if train.task() == Task::Regression
        && train.targets().iter().chain(test.targets()).all(|&t| t == train.targets()[0])
    {
        return Verdict::new(
            "There is nothing to predict",
            format!(": {} has the same value in every row.", quote(train.target_name())),
        );
    }
    let (noun, total) = if model.basis() == Basis::Kernel {
        ("row", train.rows())
    } else {
        ("column", train.dimension())
    };
    // What a model that ignores the inputs would score.
    let comparison = if train.task() == Task::Regression {
        let mean = train.targets().iter().sum::<f64>() / train.rows() as f64;
        let plain =
            test.targets().iter().map(|t| (t - mean).powi(2)).sum::<f64>() / test.rows() as f64;
        format!(
            "is off by {} rms, where guessing the mean is off by {}",
            number(test_error.sqrt()),
            number(plain.sqrt())
        )
    } else {
        let commonest = (0..test.classes().len())
            .map(|class| test.labels().iter().filter(|&&label| label == class).count())
            .max();
        let plain = 100.0 * (1.0 - commonest.unwrap_or(0) as f64 / test.rows() as f64);
        format!(
            "gets {}% wrong, where guessing one class gets {}%",
            number(*test_error),
            number(plain)
        )
    };
    let dropped = match train.dropped_rows() {
        0 => String::new(),
        rows => format!("; {} with missing cells left out", count(rows, "row")),
    };
    let leak = row_counter(train).map_or(String::new(), |name| {
        format!("; beware that {} only counts the rows", quote(name))
    });
    let unfinished =
        if model.stop() == Stop::StepLimit { "; it stopped at its step limit" } else { "" };
    let rest = format!(
        ", and on {} it {comparison}{dropped}{unfinished}{leak}.",
        count(test.rows(), "unseen row")
    );
    Verdict::new(format!("It keeps {} of {}", model.kept().len(), count(total, noun)), rest)
}

/// One of several inputs that merely numbers the rows. In a sorted table it gives the answer away.
fn row_counter(data: &Dataset) -> Option<&str> {
    let offset =
        |row: usize, column: usize| data.input(row)[column] - data.source_rows()[row] as f64;
    let counts =
        |&column: &usize| (1..data.rows()).all(|row| offset(row, column) == offset(0, column));
    let column = (0..data.dimension()).find(counts).filter(|_| data.dimension() > 1)?;
    Some(&data.input_names()[column])
}
