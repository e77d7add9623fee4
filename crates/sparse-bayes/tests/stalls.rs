//! Problems on which adding one column at a time stalls: Friedman's, with standardised inputs.
#![cfg(test)]

use sparse_bayes::{Design, Noise, RvmModel, RvmRegression, Stop};

struct Table {
    x: Vec<Vec<f64>>,
    t: Vec<f64>,
}

impl Table {
    fn parse(text: &str) -> Self {
        let row = |line: &str| {
            let mut cells: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
            let target = cells.pop().unwrap();
            (cells, target)
        };
        let (x, t) = text.lines().skip(1).map(row).unzip();
        Self { x, t }
    }

    fn basis(&self, at: &[f64], column: usize, width: f64) -> f64 {
        let Some(centre) = column.checked_sub(1) else { return 1.0 };
        let square: f64 = at.iter().zip(&self.x[centre]).map(|(x, c)| (x - c).powi(2)).sum();
        (-square / (width * width)).exp()
    }

    fn fit(&self, width: f64, attempts: usize) -> RvmModel {
        let rows = self.t.len();
        let design =
            Design::from_fn(rows, rows + 1, |i, j| self.basis(&self.x[i], j, width)).unwrap();
        let machine = RvmRegression::new(&design, &self.t, Noise::default()).unwrap();
        let mut machine = machine.attempts(attempts);
        assert_eq!(machine.run(), Stop::Converged);
        machine.model()
    }
}

#[test]
fn friedman_2_survives_wide_kernels() {
    let train = Table::parse(include_str!("stalls/friedman2_train.csv"));
    let test = Table::parse(include_str!("stalls/friedman2_test.csv"));
    let error = |width, attempts| {
        let model = train.fit(width, attempts);
        let miss = |(x, t): (&Vec<f64>, &f64)| model.predict(|j| train.basis(x, j, width)).mean - t;
        test.x.iter().zip(&test.t).map(|row| miss(row).powi(2)).sum::<f64>() / test.t.len() as f64
    };
    assert!(error(20.0, 0) > 15_000.0, "the first climb is expected to stall");
    for width in [5.0, 10.0, 20.0] {
        assert!(error(width, usize::MAX) < 4000.0, "width {width}");
    }
}

#[test]
fn friedman_1_comes_within_two_nats_of_fastrvm() {
    /// What fastrvm 0.1.5 reaches at this width.
    const PEER: f64 = -538.23;
    let train = Table::parse(include_str!("stalls/friedman1_train.csv"));
    assert!(train.fit(6.0, 0).log_evidence() < PEER - 30.0, "the first climb is expected to stall");
    assert!(train.fit(6.0, usize::MAX).log_evidence() > PEER - 2.0);
}
