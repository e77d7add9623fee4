//! Error bars hold new rows as often as they say, on small seeded problems of each kind that the textbook's band fails.

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use super::*;

const DRAWS: u64 = 6;
const NEW_ROWS: usize = 200;

/// Draws training rows and new ones.
type Problem<'a> = &'a dyn Fn(&mut Pcg64) -> (Dataset, Dataset);

fn normal(rng: &mut Pcg64) -> f64 {
    rng.sample(StandardNormal)
}

fn curve(
    rng: &mut Pcg64,
    f: fn(f64) -> f64,
    noise_sd: f64,
    rows: usize,
    spans: &[[f64; 2]],
) -> Dataset {
    let x =
        Vec::from_iter(spans.iter().cycle().take(rows).map(|&[lo, hi]| rng.random_range(lo..hi)));
    let t = x.iter().map(|&x| f(x) + noise_sd * normal(rng)).collect();
    Dataset::regression(x, 1, t).unwrap()
}

/// The first four columns have weights of ±2.
fn plane(rng: &mut Pcg64, rows: usize, columns: usize, noise_sd: f64) -> Dataset {
    let x = Vec::from_iter((0..rows * columns).map(|_| normal(rng)));
    let t = x
        .chunks(columns)
        .map(|x| 2.0 * (x[0] - x[1] + x[2] - x[3]) + noise_sd * normal(rng))
        .collect();
    Dataset::regression(x, columns, t).unwrap()
}

fn friedman(rng: &mut Pcg64, rows: usize) -> Dataset {
    let x = Vec::from_iter((0..10 * rows).map(|_| rng.random::<f64>()));
    let f = |x: &[f64]| {
        10.0 * (std::f64::consts::PI * x[0] * x[1]).sin()
            + 20.0 * (x[2] - 0.5).powi(2)
            + 10.0 * x[3]
            + 5.0 * x[4]
    };
    let t = x.chunks(10).map(|x| f(x) + normal(rng)).collect();
    Dataset::regression(x, 10, t).unwrap()
}

fn repeated(data: &Dataset, times: usize) -> Dataset {
    Dataset::regression(data.inputs().repeat(times), data.dimension(), data.targets().repeat(times))
        .unwrap()
}

fn fit(data: &Dataset, options: FitOptions) -> FittedModel {
    Fit::new(data, options).unwrap().run().unwrap()
}

fn on_columns() -> FitOptions {
    FitOptions::default().basis(Basis::Columns)
}

/// The share of new rows within 2 sd, and their mean square in sds, which a band that is merely wide makes small.
fn coverage(options: FitOptions, problem: Problem) -> (f64, f64) {
    let mut squares = Vec::new();
    for seed in 0..DRAWS {
        let (training, new) = problem(&mut Pcg64::seed_from_u64(seed));
        let estimates = fit(&training, options).predict_all(&new).unwrap();
        squares.extend(
            estimates
                .iter()
                .zip(new.targets())
                .map(|(it, t)| ((it.value - t) / it.sd.unwrap()).powi(2)),
        );
    }
    let count = squares.len() as f64;
    (
        squares.iter().filter(|&&it| it <= 4.0).count() as f64 / count,
        squares.iter().sum::<f64>() / count,
    )
}

#[test]
fn two_sds_hold_nine_rows_in_ten_where_the_textbooks_do_not() {
    let wave = |rng: &mut Pcg64, rows, spans: &[[f64; 2]]| curve(rng, f64::sin, 0.1, rows, spans);
    let line = |rng: &mut Pcg64, rows, span| curve(rng, |x| 2.0 * x, 0.5, rows, &[span]);
    let usual = FitOptions::default();
    let kinds: [(&str, FitOptions, Problem); _] = [
        ("ten inputs", usual, &|rng| (friedman(rng, 150), friedman(rng, NEW_ROWS))),
        ("a given width", usual.width(1.0), &|rng| (friedman(rng, 150), friedman(rng, NEW_ROWS))),
        ("copies", usual, &|rng| (repeated(&friedman(rng, 60), 3), friedman(rng, NEW_ROWS))),
        ("a gap", usual, &|rng| {
            (wave(rng, 100, &[[0.0, 8.0], [13.0, 20.0]]), wave(rng, NEW_ROWS, &[[8.0, 13.0]]))
        }),
        ("beyond a wave", usual, &|rng| {
            (wave(rng, 100, &[[0.0, 12.0]]), wave(rng, NEW_ROWS, &[[12.0, 20.0]]))
        }),
        ("beyond a trend", usual, &|rng| {
            (line(rng, 100, [0.0, 10.0]), line(rng, NEW_ROWS, [10.0, 30.0]))
        }),
        ("many columns", on_columns(), &|rng| {
            (plane(rng, 50, 100, 1.0), plane(rng, NEW_ROWS, 100, 1.0))
        }),
    ];
    for (kind, options, problem) in kinds {
        let [(within, square), (textbook, _)] =
            [true, false].map(|it| coverage(options.calibrate(it), problem));
        assert!(
            within >= 0.9 && square > 0.2 && textbook < 0.9,
            "{kind}: {within}, {square}; the textbook's {textbook}"
        );
    }
}

#[test]
fn the_noise_does_not_collapse_among_many_columns() {
    for seed in 0..DRAWS {
        let data = plane(&mut Pcg64::seed_from_u64(seed), 50, 100, 1.0);
        let [model, textbook] = [true, false].map(|it| fit(&data, on_columns().calibrate(it)));
        assert!(
            model.kept().starts_with(&[0, 1, 2, 3]) && model.kept().len() < 20,
            "{:?}",
            model.kept()
        );
        assert!(
            (0.6..1.6).contains(&model.noise_sd().unwrap()) && textbook.noise_sd().unwrap() < 0.1
        );
    }
}

#[test]
fn an_exact_or_nearly_exact_recovery_stands_though_the_folds_might_miss_it() {
    for (noise_sd, seed) in
        [0.0, 1e-3].into_iter().flat_map(|sd| (0..DRAWS).map(move |seed| (sd, seed)))
    {
        let mut rng = Pcg64::seed_from_u64(seed);
        let (data, new) = (plane(&mut rng, 16, 30, noise_sd), plane(&mut rng, NEW_ROWS, 30, 0.0));
        let [error, textbook] =
            [true, false].map(|it| fit(&data, on_columns().calibrate(it)).error(&new).unwrap());
        assert!(
            error < 1e-4 || textbook > 1e-4,
            "noise {noise_sd}, seed {seed}: {error} for {textbook}"
        );
    }
}

#[test]
fn data_without_noise_are_still_fitted_exactly() {
    let mut rng = Pcg64::seed_from_u64(1);
    for (data, options) in [
        (curve(&mut rng, f64::sin, 0.0, 80, &[[0.0, 10.0]]), FitOptions::default()),
        (plane(&mut rng, 12, 8, 0.0), on_columns()),
    ] {
        assert!(fit(&data, options).error(&data).unwrap() < 1e-6);
    }
}

#[test]
fn copies_count_once_and_stay_together_but_a_tally_keeps_its_weight() {
    let data = friedman(&mut Pcg64::seed_from_u64(1), 40);
    let doubled = data.select(&Vec::from_iter((0..80).map(|row| row / 2)));
    for options in
        [Model::Rvm, Model::Variational, Model::Svm].map(|it| FitOptions::default().model(it))
    {
        let (once, twice) = (fit(&data, options), fit(&doubled, options));
        assert_eq!(twice.kept(), Vec::from_iter(once.kept().iter().map(|row| 2 * row)));
        assert_eq!(twice.predict_all(&data), once.predict_all(&data));
    }
    let (training, test) = doubled.split(0.25, 1).unwrap();
    assert!(test.rows() == 20 && test.targets().iter().all(|t| !training.targets().contains(t)));

    let grid = Vec::from_iter((0..160).flat_map(|i| [i % 4, i / 4 % 4]).map(f64::from));
    let sums = grid.chunks(2).map(|x| x[0] + x[1]).collect();
    assert_eq!(Dataset::regression(grid, 2, sums).unwrap().originals(), None);
}

#[test]
fn classes_are_not_sure_without_cause() {
    let mut rng = Pcg64::seed_from_u64(1);
    let sides =
        Vec::from_iter((0..60).map(|_| ["heads", "tails"][usize::from(rng.random::<bool>())]));
    let flips =
        Dataset::classification(plane(&mut rng, 60, 300, 0.0).inputs().to_vec(), 300, &sides)
            .unwrap();
    let new = plane(&mut rng, NEW_ROWS, 300, 0.0);
    let [sure, textbook] = [true, false].map(|it| {
        let estimates = fit(&flips, on_columns().calibrate(it)).predict_all(&new).unwrap();
        estimates.iter().filter(|it| (it.value - 0.5).abs() > 0.4).count()
    });
    assert!(sure == 0 && textbook > 10, "{sure}, {textbook}");

    let x = Vec::from_iter((0..60).map(f64::from));
    let middle = Vec::from_iter((0..60).map(|i| ["out", "in"][usize::from((15..45).contains(&i))]));
    let model = fit(&Dataset::classification(x, 1, &middle).unwrap(), FitOptions::default());
    let [near, far] = [30.0, 300.0].map(|x| model.predict(&[x]).unwrap());
    assert!(
        near.scores[0] > 0.9
            && !near.is_outside
            && (far.scores[0] - 0.5).abs() < 0.01
            && far.is_outside
    );
}

#[test]
fn no_training_row_is_outside_and_hardly_a_new_one_like_them() {
    let mut rng = Pcg64::seed_from_u64(2);
    let (data, new) = (friedman(&mut rng, 100), friedman(&mut rng, NEW_ROWS));
    for options in [FitOptions::default(), on_columns(), FitOptions::default().model(Model::Svm)] {
        let model = fit(&data, options);
        let outside =
            |rows| model.predict_all(rows).unwrap().iter().filter(|it| it.is_outside).count();
        assert!(outside(&data) == 0 && outside(&new) <= NEW_ROWS / 50);
    }
}

#[test]
fn the_width_suits_all_the_rows_and_not_only_a_sample() {
    // The ripple is too faint for 500 rows to pay for.
    let rows = |seed, noise_sd| {
        curve(
            &mut Pcg64::seed_from_u64(seed),
            |x| x.sin() + 0.25 * (25.0 * x).sin(),
            noise_sd,
            4000,
            &[[0.0, 10.0]],
        )
    };
    let (data, new) = (rows(1, 0.6), rows(2, 0.0));
    let sample = data.select(&folds::sample(&data, &FitOptions::default()));
    let of_sample =
        fit(&data, FitOptions::default().width(fit(&sample, FitOptions::default()).width()));
    let errors = [fit(&data, FitOptions::default()), of_sample].map(|it| it.error(&new).unwrap());
    assert!(errors[0] < errors[1] / 2.0, "{errors:?}");
}

#[test]
fn the_ordinary_spaces_between_rows_leave_no_spikes_in_the_band() {
    let data = curve(&mut Pcg64::seed_from_u64(3), f64::sin, 0.1, 60, &[[0.0, 12.0]]);
    let model = fit(&data, FitOptions::default().width(3.0));
    let sds = Vec::from_iter(
        (100..1100).map(|i| model.predict(&[f64::from(i) / 100.0]).unwrap().sd.unwrap()),
    );
    assert!(sds.windows(3).all(|it| (it[0] + it[2] - 2.0 * it[1]).abs() < 1e-4 * it[1]));
}
