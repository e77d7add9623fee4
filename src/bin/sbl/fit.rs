//! `sbl fit`: its arguments, its files and its progress bar.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use sparsity_lab::{Basis, Dataset, Fit, FitOptions, FittedModel, Model, Table, Task};

use crate::remark;
use crate::report::Report;

/// A fit shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 1000;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A table of comma-, semicolon- or tab-separated text ('-' is standard input)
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
    /// Give each input mean 0 and standard deviation 1; the width is then in those units
    #[arg(long)]
    standardize: bool,
    /// The noise's standard deviation, for RVM regression [default: estimated]
    #[arg(long, value_name = "S")]
    noise_sd: Option<f64>,
    /// The SVM's C [default: 1 for classes, 3 standard deviations of a numeric target; on columns,
    /// divided by their total variance]
    #[arg(long, value_name = "C")]
    cost: Option<f64>,
    /// The error that SVM regression ignores [default: 0.1 standard deviations of the target]
    #[arg(long, value_name = "E")]
    epsilon: Option<f64>,
    /// A table with the same columns, to measure the error on
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Print one JSON object instead of a summary
    #[arg(long)]
    json: bool,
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

impl Arguments {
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
        let options = FitOptions::default().model(model).basis(basis).standardize(self.standardize);
        options.width(self.width).noise_sd(self.noise_sd).cost(self.cost).epsilon(self.epsilon)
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
    let data = load(&arguments.file, |table| {
        table.dataset(arguments.target.as_deref(), arguments.task())
    })?;
    arguments.options().check(&data)?;
    let test = arguments
        .test
        .as_ref()
        .map(|path| load(path, |table| table.dataset_like(&data)))
        .transpose()?;
    let start = Instant::now();
    let fit = Fit::new(&data, arguments.options())?;
    let width_was_chosen = fit.cross_validates();
    let model = run_with_progress(fit, start)?;
    let seconds = start.elapsed().as_secs_f64();
    arguments.warn_of_unused(&model);
    let report = Report {
        data: &data,
        model: &model,
        test_error: test.map(|test| model.error(&test)).transpose()?,
        width_was_chosen,
        standardized: arguments.standardize,
        seconds,
    };
    Ok(if arguments.json { report.json()? } else { report.summary()? })
}

/// Reads a data set, and says how on standard error.
fn load(
    path: &Path,
    select: impl FnOnce(&Table) -> Result<Dataset, sparsity_lab::Error>,
) -> Result<Dataset, String> {
    let name = path.display();
    let bytes = read(path).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let table = Table::read(&bytes).map_err(|cause| format!("{name}: {cause}"))?;
    let data = select(&table).map_err(|cause| format!("{name}: {cause}"))?;
    remark(&format!("{name}: {}", table.account().join(" ")));
    data.notes().iter().for_each(|note| remark(&format!("{name}: {note}")));
    Ok(data)
}

fn read(path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        let file = File::open(path)?;
        Table::check_size(file.metadata()?.len())?;
        Box::new(file)
    };
    // A pipe has no size to check, so it is read just far enough to be refused.
    let mut bytes = Vec::new();
    source.take(Table::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bar shows only if standard error is a terminal.
fn run_with_progress(mut fit: Fit, start: Instant) -> Result<FittedModel, Box<dyn Error>> {
    let style = ProgressStyle::with_template("Fitting {wide_bar} {percent:>3}% {elapsed}")?;
    let bar = ProgressBar::new(BAR_STEPS).with_style(style);
    loop {
        match fit.step() {
            ControlFlow::Continue(_) if start.elapsed() < PATIENCE => {}
            ControlFlow::Continue(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
            ControlFlow::Break(outcome) => {
                bar.finish_and_clear();
                return Ok(outcome?);
            }
        }
    }
}
