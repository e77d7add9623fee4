//! Every item of version 0.1.0, with its signature and its traits. Lines may be added, never changed.
#![cfg(test)]
#![expect(clippy::type_complexity, reason = "the signatures are spelt out on purpose")]

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sparsity_lab::{
    Basis, Dataset, Design, Error, Estimate, Fit, FitOptions, FittedModel, KernelMatrix, Limits,
    Machine, Method, Model, Move, MoveKind, Noise, Optimum, Posterior, Prediction, Prior,
    RvmClassifier, RvmModel, RvmRegression, Sbl, SblOptions, Stop, Svm, Table, Task, TwoWeights,
    VariationalOptions, VariationalRvm, figure_svg,
};

/// Compiles only if the type has these traits, and those that every released type has.
macro_rules! implements {
    ($type:ty: $($bound:path),*) => {{
        fn check<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe $(+ $bound)*>() {}
        check::<$type>();
    }};
}

#[test]
fn tables_and_data_sets() {
    implements!(Table: Clone, DeserializeOwned, PartialEq, Serialize);
    assert_eq!(Table::MAX_BYTES, 50_000_000_usize);
    assert_eq!(Table::MAX_CELLS, 10_000_000_usize);
    assert_eq!(Table::MAX_COLUMNS, 5_000_usize);
    assert_eq!(Table::MAX_ROWS, 100_000_usize);
    let _: fn(&Table) -> &[String] = Table::account;
    let _: fn(&Table, usize, usize) -> Option<&str> = Table::cell;
    let _: fn(u64) -> Result<(), Error> = Table::check_size;
    let _: fn(&Table, Option<&str>, Option<Task>) -> Result<Dataset, Error> = Table::dataset;
    let _: fn(&Table, &Dataset) -> Result<Dataset, Error> = Table::dataset_like;
    let _: fn(&Table) -> Vec<&str> = Table::names;
    let _: fn(&[u8]) -> Result<Table, Error> = Table::read;
    let _: fn(&Table) -> usize = Table::rows;

    implements!(Dataset: Clone, DeserializeOwned, PartialEq, Serialize);
    let _: fn(&Dataset) -> &[String] = Dataset::classes;
    let _: fn(Vec<f64>, usize, &[String]) -> Result<Dataset, Error> = Dataset::classification;
    let _: fn(&Dataset) -> usize = Dataset::dimension;
    let _: fn(&Dataset) -> usize = Dataset::dropped_rows;
    let _: fn(&Dataset, usize) -> &[f64] = Dataset::input;
    let _: fn(&Dataset) -> &[String] = Dataset::input_names;
    let _: fn(&Dataset) -> &[f64] = Dataset::inputs;
    let _: fn(&Dataset) -> &[usize] = Dataset::labels;
    let _: fn(Dataset, &[String], &str) -> Result<Dataset, Error> = Dataset::named;
    let _: fn(&Dataset) -> &[String] = Dataset::notes;
    let _: fn(Vec<f64>, usize, Vec<f64>) -> Result<Dataset, Error> = Dataset::regression;
    let _: fn(&Dataset) -> usize = Dataset::rows;
    let _: fn(&Dataset) -> &[usize] = Dataset::source_rows;
    let _: fn(&Dataset, f64, u64) -> Result<(Dataset, Dataset), Error> = Dataset::split;
    let _: fn(&Dataset) -> &str = Dataset::target_name;
    let _: fn(&Dataset) -> &[f64] = Dataset::targets;
    let _: fn(&Dataset) -> Task = Dataset::task;

    implements!(Task: Copy, DeserializeOwned, Eq, Serialize);
    let _ = [Task::Classification, Task::Regression];
}

#[test]
fn fitting() {
    implements!(FitOptions: Copy, Default, DeserializeOwned, PartialEq, Serialize);
    let _: fn(FitOptions, Basis) -> FitOptions = FitOptions::basis;
    let _: fn(&FitOptions, &Dataset) -> Result<(), Error> = FitOptions::check;
    let _: fn(FitOptions, Option<f64>) -> FitOptions = FitOptions::cost;
    let _: fn(FitOptions, f64) -> FitOptions = FitOptions::cost;
    let _: fn(FitOptions, Option<f64>) -> FitOptions = FitOptions::epsilon;
    let _: fn(FitOptions, f64) -> FitOptions = FitOptions::epsilon;
    let _: fn(FitOptions, Limits) -> FitOptions = FitOptions::limits;
    let _: fn(FitOptions, Model) -> FitOptions = FitOptions::model;
    let _: fn(FitOptions, Option<f64>) -> FitOptions = FitOptions::noise_sd;
    let _: fn(FitOptions, f64) -> FitOptions = FitOptions::noise_sd;
    let _: fn(FitOptions, u64) -> FitOptions = FitOptions::seed;
    let _: fn(FitOptions, bool) -> FitOptions = FitOptions::standardize;
    let _: fn(FitOptions, bool) -> FitOptions = FitOptions::tune_svm;
    let _: fn(FitOptions, Option<f64>) -> FitOptions = FitOptions::width;
    let _: fn(FitOptions, f64) -> FitOptions = FitOptions::width;

    implements!(Model: Copy, Default, DeserializeOwned, Eq, Serialize);
    let _ = [Model::Rvm, Model::Svm, Model::Variational];

    implements!(Basis: Copy, Default, DeserializeOwned, Eq, Serialize);
    let _ = [Basis::Columns, Basis::Kernel];

    implements!(Limits: Copy, Default, DeserializeOwned, Eq, Serialize);
    let _ = [Limits::Browser, Limits::Native];
    let _: fn(Limits, Model, Basis) -> usize = Limits::rows;

    implements!(Fit:);
    let _: fn(&Fit) -> bool = Fit::cross_validates;
    let _: fn(&Dataset, FitOptions) -> Result<Fit, Error> = Fit::new;
    let _: fn(Fit) -> Result<FittedModel, Error> = Fit::run;
    let _: fn(&mut Fit) -> ControlFlow<Result<FittedModel, Error>, f64> = Fit::step;

    implements!(FittedModel: Clone, DeserializeOwned, Serialize);
    let _: fn(&FittedModel) -> Basis = FittedModel::basis;
    let _: fn(&FittedModel) -> &[String] = FittedModel::classes;
    let _: fn(&FittedModel) -> Option<f64> = FittedModel::cost;
    let _: fn(&FittedModel) -> Option<f64> = FittedModel::epsilon;
    let _: fn(&FittedModel, &Dataset) -> Result<f64, Error> = FittedModel::error;
    let _: fn(&FittedModel) -> &[usize] = FittedModel::kept;
    let _: fn(&FittedModel) -> Option<f64> = FittedModel::log_evidence;
    let _: fn(&FittedModel) -> &[Machine] = FittedModel::machines;
    let _: fn(&FittedModel) -> Model = FittedModel::model;
    let _: fn(&FittedModel) -> Option<f64> = FittedModel::noise_sd;
    let _: fn(&FittedModel, &[f64]) -> Result<Estimate, Error> = FittedModel::predict;
    let _: fn(&FittedModel, &Dataset) -> Result<Vec<Estimate>, Error> = FittedModel::predict_all;
    let _: fn(&FittedModel, &Dataset) -> Result<String, Error> = FittedModel::predictions_csv;
    let _: fn(&FittedModel) -> Stop = FittedModel::stop;
    let _: fn(&FittedModel) -> Task = FittedModel::task;
    let _: fn(&FittedModel) -> usize = FittedModel::vectors;
    let _: fn(&FittedModel) -> Option<f64> = FittedModel::width;

    implements!(Machine: Clone, DeserializeOwned, Serialize);
    let _: fn(&Machine) -> f64 = Machine::bias;
    let _: fn(&Machine) -> &[usize] = Machine::kept;
    let _: fn(&Machine) -> Stop = Machine::stop;
    let _: fn(&Machine) -> &[f64] = Machine::weights;

    implements!(Estimate: Clone, Default, PartialEq);
    let _: fn(Estimate) -> Option<usize> = |it| it.class;
    let _: fn(Estimate) -> Option<f64> = |it| it.function_sd;
    let _: fn(Estimate) -> Vec<f64> = |it| it.scores;
    let _: fn(Estimate) -> Option<f64> = |it| it.sd;
    let _: fn(Estimate) -> f64 = |it| it.value;
}

#[test]
fn sparse_bayesian_learning() {
    implements!(Design: Clone);
    let _: fn(&Design) -> usize = Design::columns;
    let _: fn(usize, Vec<f64>) -> Result<Design, Error> = Design::from_columns;
    let _: fn(usize, usize, fn(usize, usize) -> f64) -> Result<Design, Error> = Design::from_fn;
    let _: fn(&Design) -> bool = Design::has_bias;
    let _: fn(&Design) -> usize = Design::rows;

    implements!(Prior: Copy, PartialEq);
    let _: fn(Prior) -> f64 = Prior::a;
    let _: fn(Prior) -> f64 = Prior::b;
    let _: fn(Prior, f64) -> f64 = Prior::conjugate;
    let _: fn(Prior, f64) -> f64 = Prior::f;
    let _: fn(Prior, f64, f64) -> f64 = Prior::log_bound;
    let _: fn(Prior, f64) -> f64 = Prior::log_bound_mass;
    let _: fn(Prior, f64) -> f64 = Prior::log_density;
    let _: fn(f64, f64) -> Result<Prior, Error> = Prior::new;
    let _: fn(f64) -> f64 = Prior::slope;
    let _: fn(Prior, f64) -> f64 = Prior::tight_gamma;

    implements!(Noise: Copy, Default, PartialEq);
    let _: fn(f64) -> Result<Noise, Error> = Noise::given;
    let _: fn(f64, f64) -> Result<Noise, Error> = Noise::learned;

    implements!(Method: Copy, Default, DeserializeOwned, Eq, Serialize);
    let _ = [Method::Em, Method::MacKay, Method::Sequential];

    implements!(SblOptions: Clone, Default, PartialEq);
    let _: fn(SblOptions, Method) -> SblOptions = SblOptions::method;
    let _: fn(SblOptions, Noise) -> SblOptions = SblOptions::noise;
    let _: fn(SblOptions, Prior) -> SblOptions = SblOptions::prior;
    let _: fn(SblOptions, &[f64]) -> SblOptions = SblOptions::start;
    let _: fn(SblOptions, usize) -> SblOptions = SblOptions::step_limit;

    implements!(Sbl: Clone);
    let _: fn(&Sbl, usize) -> Option<Move> = Sbl::best_move;
    let _: fn(&Sbl, usize, usize) -> f64 = Sbl::covariance;
    let _: fn(&Sbl) -> Vec<f64> = Sbl::gamma;
    let _: fn(&Sbl) -> Option<Move> = Sbl::last_move;
    let _: fn(&Sbl) -> Vec<f64> = Sbl::mean;
    let _: fn(&Design, &[f64], SblOptions) -> Result<Sbl, Error> = Sbl::new;
    let _: fn(&Sbl) -> f64 = Sbl::noise_variance;
    let _: fn(&Sbl) -> f64 = Sbl::objective;
    let _: fn(&Sbl, fn(usize) -> f64) -> Prediction = Sbl::predict;
    let _: fn(&mut Sbl) -> Stop = Sbl::run;
    let _: fn(&Sbl, usize) -> Option<(f64, f64)> = Sbl::sparsity_and_quality;
    let _: fn(&mut Sbl) -> ControlFlow<Stop> = Sbl::step;
    let _: fn(&Sbl) -> usize = Sbl::steps;
    let _: fn(&Sbl) -> Option<Stop> = Sbl::stop;

    implements!(Move: Copy, PartialEq);
    let _: fn(Move) -> Option<usize> = |it| it.column;
    let _: fn(Move) -> f64 = |it| it.gain;
    let _: fn(Move) -> MoveKind = |it| it.kind;

    implements!(MoveKind: Copy, DeserializeOwned, Eq, Serialize);
    let _ =
        [MoveKind::Add, MoveKind::Delete, MoveKind::Noise, MoveKind::Reestimate, MoveKind::Sweep];

    implements!(Prediction: Copy, PartialEq);
    let _: fn(&Prediction) -> f64 = Prediction::probability;
    let _: fn(Prediction) -> f64 = |it| it.function_variance;
    let _: fn(Prediction) -> f64 = |it| it.mean;
    let _: fn(Prediction) -> f64 = |it| it.variance;

    implements!(Stop: Copy, DeserializeOwned, Eq, Serialize);
    let _ = [Stop::Converged, Stop::NoiseFloor, Stop::StepLimit, Stop::Unbounded];
}

#[test]
fn relevance_vector_machines() {
    implements!(RvmRegression: Clone);
    let _: fn(RvmRegression, usize) -> RvmRegression = RvmRegression::attempts;
    let _: fn(&RvmRegression) -> RvmModel = RvmRegression::model;
    let _: fn(&Design, &[f64], Noise) -> Result<RvmRegression, Error> = RvmRegression::new;
    let _: fn(&RvmRegression) -> f64 = RvmRegression::progress;
    let _: fn(&mut RvmRegression) -> Stop = RvmRegression::run;
    let _: fn(&mut RvmRegression) -> ControlFlow<Stop> = RvmRegression::step;
    let _: fn(RvmRegression, usize) -> RvmRegression = RvmRegression::step_limit;

    implements!(RvmClassifier: Clone);
    let _: fn(&RvmClassifier, usize) -> Option<Move> = RvmClassifier::best_move;
    let _: fn(&RvmClassifier) -> RvmModel = RvmClassifier::model;
    let _: fn(&Design, &[bool]) -> Result<RvmClassifier, Error> = RvmClassifier::new;
    let _: fn(&RvmClassifier) -> f64 = RvmClassifier::progress;
    let _: fn(&mut RvmClassifier) -> Stop = RvmClassifier::run;
    let _: fn(&RvmClassifier, usize) -> Option<(f64, f64)> = RvmClassifier::sparsity_and_quality;
    let _: fn(&Design, &[bool], &[f64]) -> Result<RvmClassifier, Error> =
        RvmClassifier::starting_at;
    let _: fn(&mut RvmClassifier) -> ControlFlow<Stop> = RvmClassifier::step;
    let _: fn(RvmClassifier, usize) -> RvmClassifier = RvmClassifier::step_limit;

    implements!(VariationalOptions: Clone, Default, PartialEq);
    let _: fn(VariationalOptions, f64) -> VariationalOptions = VariationalOptions::first_gamma;
    let _: fn(VariationalOptions, f64) -> VariationalOptions =
        VariationalOptions::first_noise_variance;
    let _: fn(VariationalOptions, Noise) -> VariationalOptions = VariationalOptions::noise;
    let _: fn(VariationalOptions, Prior) -> VariationalOptions = VariationalOptions::prior;
    let _: fn(VariationalOptions, usize) -> VariationalOptions = VariationalOptions::sweeps;

    implements!(VariationalRvm: Clone);
    assert_eq!(VariationalRvm::MAX_COLUMNS, 1001_usize);
    assert_eq!(VariationalRvm::MAX_ROWS, 10_000_usize);
    let _: fn(&Design, &[bool], VariationalOptions) -> Result<VariationalRvm, Error> =
        VariationalRvm::classification;
    let _: fn(&VariationalRvm) -> RvmModel = VariationalRvm::model;
    let _: fn(&VariationalRvm) -> f64 = VariationalRvm::progress;
    let _: fn(&Design, &[f64], VariationalOptions) -> Result<VariationalRvm, Error> =
        VariationalRvm::regression;
    let _: fn(&mut VariationalRvm) -> Stop = VariationalRvm::run;
    let _: fn(&mut VariationalRvm) -> ControlFlow<Stop> = VariationalRvm::step;
    let _: fn(&VariationalRvm) -> usize = VariationalRvm::sweeps;

    implements!(RvmModel: Clone, DeserializeOwned, Serialize);
    let _: fn(&RvmModel, usize, usize) -> f64 = RvmModel::covariance;
    let _: fn(&RvmModel) -> &[usize] = RvmModel::kept;
    let _: fn(&RvmModel) -> f64 = RvmModel::log_evidence;
    let _: fn(&RvmModel) -> Option<f64> = RvmModel::noise_variance;
    let _: fn(&RvmModel, fn(usize) -> f64) -> Prediction = RvmModel::predict;
    let _: fn(&RvmModel) -> &[f64] = RvmModel::weights;
}

#[test]
fn support_vector_machines() {
    implements!(KernelMatrix: Clone);
    let _: fn(&KernelMatrix, usize) -> &[f64] = KernelMatrix::column;
    let _: fn(&[f64], usize, f64) -> Result<KernelMatrix, Error> = KernelMatrix::gaussian;
    let _: fn(KernelMatrix) -> Result<Design, Error> = KernelMatrix::into_design;
    let _: fn(&[f64], usize) -> Result<KernelMatrix, Error> = KernelMatrix::linear;
    let _: fn(&KernelMatrix) -> usize = KernelMatrix::points;

    implements!(Svm: Clone);
    let _: fn(&Svm) -> f64 = Svm::bias;
    let _: fn(&KernelMatrix, &[bool], f64) -> Result<Svm, Error> = Svm::classification;
    let _: fn(&Svm) -> &[f64] = Svm::coefficients;
    let _: fn(&Svm) -> f64 = Svm::dual_objective;
    let _: fn(&Svm, fn(usize) -> f64) -> f64 = Svm::predict;
    let _: fn(&Svm) -> f64 = Svm::progress;
    let _: fn(&KernelMatrix, &[f64], f64, f64) -> Result<Svm, Error> = Svm::regression;
    let _: fn(&mut Svm) -> Stop = Svm::run;
    let _: fn(&mut Svm) -> ControlFlow<Stop> = Svm::step;
    let _: fn(Svm, usize) -> Svm = Svm::step_limit;
    let _: fn(&Svm) -> Vec<usize> = Svm::support;
    let _: fn(Svm, f64) -> Result<Svm, Error> = Svm::tolerance;
}

#[test]
fn two_weights_and_figures() {
    implements!(TwoWeights: Clone, PartialEq);
    let _: fn(&TwoWeights, Prior, [f64; 2]) -> f64 = TwoWeights::log_evidence;
    let _: fn(&TwoWeights, Prior) -> f64 = TwoWeights::log_true_evidence;
    let _: fn(&[[f64; 2]], &[f64], f64) -> Result<TwoWeights, Error> = TwoWeights::new;
    let _: fn(&TwoWeights, Prior) -> Optimum = TwoWeights::optimum;
    let _: fn(&TwoWeights, [f64; 2]) -> Posterior = TwoWeights::posterior;

    implements!(Posterior: Copy, PartialEq);
    let _: fn(Posterior) -> [[f64; 2]; 2] = |it| it.covariance;
    let _: fn(Posterior) -> [f64; 2] = |it| it.mean;

    implements!(Optimum: Copy, PartialEq);
    let _: Optimum = Optimum::Unbounded;
    let _: fn(Optimum) -> Option<([f64; 2], f64)> = |it| match it {
        Optimum::AtInfinity { gamma, log_evidence, .. } => Some((gamma, log_evidence)),
        _ => None,
    };
    let _: fn(Optimum) -> Option<([[f64; 2]; 2], bool, f64)> = |it| match it {
        Optimum::Tied { gammas, segment, log_evidence, .. } => {
            Some((gammas, segment, log_evidence))
        }
        _ => None,
    };
    let _: fn(Optimum) -> Option<([f64; 2], f64)> = |it| match it {
        Optimum::Unique { gamma, log_evidence, .. } => Some((gamma, log_evidence)),
        _ => None,
    };
    let _: fn(&Optimum) -> Option<[f64; 2]> = Optimum::gamma;
    let _: fn(&Optimum) -> f64 = Optimum::log_evidence;

    implements!(Error: Clone, std::error::Error, PartialEq);
    let _: Error = Error::OneClass;
    let _: fn(String) -> Error = Error::Draw;
    let _: fn(String) -> Error = Error::Internal;
    let _: fn(String) -> Error = Error::Link;
    let _: fn(Error) -> Option<(&'static str, &'static str, f64)> = |it| match it {
        Error::OutOfRange { name, expected, value, .. } => Some((name, expected, value)),
        _ => None,
    };
    let _: fn(String) -> Error = Error::Shape;
    let _: fn(String) -> Error = Error::Table;

    let _: fn(&str) -> Result<String, Error> = figure_svg;
}

#[test]
fn each_machine_gives_the_released_results() -> Result<(), Error> {
    /// Relative. Mathematical libraries differ in the last place, and a fit magnifies that.
    const TOLERANCE: f64 = 1e-6;
    let data = Table::read(include_bytes!("awkward/curve.csv"))?.dataset(None, None)?;
    let (training, test) = data.split(0.25, 1)?;
    for (model, vectors, error) in [
        (Model::Rvm, 6, 0.00848646953),
        (Model::Variational, 5, 0.01002393462),
        (Model::Svm, 44, 0.00852743852),
    ] {
        let fitted = Fit::new(&training, FitOptions::default().model(model))?.run()?;
        assert_eq!(fitted.vectors(), vectors, "{model:?}");
        assert!((fitted.error(&test)? / error - 1.0).abs() < TOLERANCE, "{model:?}");
    }
    Ok(())
}
