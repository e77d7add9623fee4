//! `sbl fit`: its arguments, its files and its progress bar.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use sparse_bayes::{Basis, Choices, ColumnRole, Fit, FitOptions, FittedModel, Model, Table, Task};

use crate::files::{check_output, read_table, remark, write};
use crate::reading::{Reading, TableFile};
use crate::report::Report;

/// A fit shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// A fit that has lasted this long says what it holds, and what would be quicker.
const LONG: Duration = Duration::from_secs(2);
const BAR_STEPS: u64 = 1000;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A table: comma-, semicolon- or tab-separated text, or .xlsx ('-' is standard input)
    file: PathBuf,
    /// What the target is [default: classification for text or a few whole numbers]
    #[arg(long)]
    task: Option<TaskName>,
    /// The kind of machine
    #[arg(long, default_value = "rvm")]
    model: ModelName,
    /// A Gaussian kernel on each row, or the columns themselves
    #[arg(long, default_value = "kernel")]
    basis: BasisName,
    /// The r of the kernel exp(-|x-x'|²/r²) [default: chosen by cross-validation]
    #[arg(long, value_name = "R")]
    width: Option<f64>,
    /// The column to predict, by name or by number from 1 [default: the last]
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// What a column is: target, number, category, date, date-dmy, date-mdy, identifier or ignored.
    /// May be repeated [default: guessed]
    #[arg(long, value_name = "COLUMN=ROLE", value_parser = column_and_role)]
    role: Vec<(String, ColumnRole)>,
    /// Give each input mean 0 and standard deviation 1; the width is then in those units
    /// [default: without --width, unless cross-validation finds their own units clearly better]
    #[arg(long)]
    standardize: bool,
    /// Keep the inputs in their own units
    #[arg(long, conflicts_with = "standardize")]
    no_standardize: bool,
    /// The hyperprior's shape, for RVM regression on columns. It applies to standardised data
    #[arg(short, long, default_value_t = 0.0)]
    a: f64,
    /// The hyperprior's rate. Above 0, no weight is exactly zero
    #[arg(short, long, default_value_t = 0.0)]
    b: f64,
    /// The noise's standard deviation, for RVM regression [default: estimated]
    #[arg(long, value_name = "S")]
    noise_sd: Option<f64>,
    /// Give the textbook's noise, error bars and probabilities, unchecked by held-out rows
    #[arg(long)]
    no_calibrate: bool,
    /// The SVM's C [default: chosen by cross-validation]
    #[arg(long, value_name = "C")]
    cost: Option<f64>,
    /// The error that SVM regression ignores [default: chosen by cross-validation]
    #[arg(long, value_name = "E")]
    epsilon: Option<f64>,
    /// A table with the same columns, to measure the error on
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// The test workbook's sheet, by name or by number from 1
    #[arg(long, value_name = "SHEET", requires = "test")]
    test_sheet: Option<String>,
    /// Write the model to a file, for `sbl predict`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object instead of a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum TaskName {
    Regression,
    Classification,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ModelName {
    Rvm,
    Variational,
    Svm,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BasisName {
    Kernel,
    Columns,
}

fn column_and_role(text: &str) -> Result<(String, ColumnRole), String> {
    let parts = text
        .rsplit_once('=')
        .and_then(|(column, role)| Some((column.into(), ColumnRole::named(role.trim())?)));
    parts.ok_or_else(|| {
        format!(
            "write COLUMN=ROLE, where ROLE is one of {}",
            ColumnRole::ALL.map(|(_, name)| name).join(", ")
        )
    })
}

impl Arguments {
    fn choices(&self) -> Choices {
        let roles =
            self.role.iter().cloned().chain(self.target.clone().map(|it| (it, ColumnRole::Target)));
        roles.fold(Choices::default().task(self.task()), |choices, (column, role)| {
            choices.role(column, role)
        })
    }

    /// Reads a table, and says how on standard error.
    fn load(&self, file: TableFile, sheet: Option<&str>) -> Result<Table, String> {
        let table =
            file.about(Table::read_with(&read_table(file.path)?, &self.reading.options(sheet)))?;
        file.tell(table.account());
        Ok(table)
    }

    fn task(&self) -> Option<Task> {
        self.task.map(|task| match task {
            TaskName::Regression => Task::Regression,
            TaskName::Classification => Task::Classification,
        })
    }

    fn options(&self) -> FitOptions {
        let model = match self.model {
            ModelName::Rvm => Model::Rvm,
            ModelName::Variational => Model::Variational,
            ModelName::Svm => Model::Svm,
        };
        let basis = if self.basis == BasisName::Kernel { Basis::Kernel } else { Basis::Columns };
        FitOptions::default()
            .model(model)
            .basis(basis)
            .standardize((self.standardize || self.no_standardize).then_some(self.standardize))
            .prior(self.a, self.b)
            .calibrate(!self.no_calibrate)
            .width(self.width)
            .noise_sd(self.noise_sd)
            .cost(self.cost)
            .epsilon(self.epsilon)
    }

    fn warn_of_unused(&self, model: &FittedModel) {
        for (flag, given, used) in [
            ("width", self.width, model.width()),
            ("noise-sd", self.noise_sd, model.noise_sd()),
            ("cost", self.cost, model.cost()),
            ("epsilon", self.epsilon, model.epsilon()),
        ] {
            if given.is_some() && used.is_none() {
                remark(&format!("sbl: --{flag} does not apply to this fit and was ignored."));
            }
        }
    }
}

/// The text for standard output.
pub fn run(arguments: &Arguments) -> Result<String, Box<dyn Error>> {
    let path = &*arguments.file;
    if arguments.no_standardize && (arguments.a, arguments.b) != (0.0, 0.0) {
        return Err(
            "a and b apply to standardised data, so they cannot go with --no-standardize".into()
        );
    }
    let inputs = Vec::from_iter([path].into_iter().chain(arguments.test.as_deref()));
    arguments.save.as_deref().map(|output| check_output(output, &inputs)).transpose()?;
    let file = TableFile::new(path);
    let table = arguments.load(file, arguments.reading.sheet.as_deref())?;
    let data = file.about(table.dataset_with(&arguments.choices()))?;
    let names = Vec::from_iter(table.names().into_iter().map(str::to_owned));
    drop(table);
    file.tell(data.notes());
    file.about(arguments.options().check(&data))?;
    let read_test = |path: &Path| {
        let file = TableFile { path, sheet_flag: "--test-sheet" };
        let table = arguments.load(file, arguments.test_sheet.as_deref())?;
        file.about(table.dataset_like(&data)).inspect(|test| file.tell(test.notes()))
    };
    let test = arguments.test.as_deref().map(read_test).transpose()?;
    let start = Instant::now();
    let fit = Fit::new(&data, arguments.options())?;
    let width_was_chosen = fit.cross_validates() && arguments.width.is_none();
    let model = run_with_progress(fit, start)?;
    let seconds = start.elapsed().as_secs_f64();
    arguments.warn_of_unused(&model);
    if model.chose_scale() {
        let choice = match model.is_standardized() {
            true => "differ in spread, and were standardised; --no-standardize keeps their units",
            false => {
                "keep their units, which cross-validation found clearly better; --standardize overrules that"
            }
        };
        remark(&format!("{}: The inputs {choice}.", path.display()));
    }
    let report = Report {
        data: &data,
        model: &model,
        test_error: test.map(|test| model.error(&test)).transpose()?,
        width_was_chosen,
        roles: names.iter().map(String::as_str).zip(data.roles().iter().copied()).collect(),
        seconds,
    };
    let text = if arguments.json { report.json()? } else { report.summary()? };
    if let Some(output) = &arguments.save {
        write(output, model.to_json()?)?;
    }
    Ok(text)
}

/// The bar shows only if standard error is a terminal.
fn run_with_progress(mut fit: Fit, start: Instant) -> Result<FittedModel, Box<dyn Error>> {
    let style = ProgressStyle::with_template("Fitting {wide_bar} {percent:>3}% {elapsed}{msg}")?;
    let bar = ProgressBar::new(BAR_STEPS).with_style(style);
    let mut has_advised = false;
    loop {
        match fit.step_on_all_cores() {
            ControlFlow::Continue(_) if start.elapsed() < PATIENCE => {}
            ControlFlow::Continue(share) => {
                bar.set_position((share * BAR_STEPS as f64) as u64);
                let Some(status) = fit.status() else { continue };
                bar.set_message(format!(", {} kept", status.held));
                if !has_advised && start.elapsed() > LONG {
                    bar.suspend(|| remark(&format!("sbl: still fitting. {status}")));
                    has_advised = true;
                }
            }
            ControlFlow::Break(outcome) => {
                bar.finish_and_clear();
                return Ok(outcome?);
            }
        }
    }
}
