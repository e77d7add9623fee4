use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::learners::kernel::Kernel;
use crate::numerics::synthetic::normals;

/// Rounding in a sum of a few dozen terms, with a wide margin.
const SLACK: f64 = 1e-9;

/// Inputs on a coarse grid, so that some repeat.
fn machines() -> impl Strategy<Value = Svm> {
    let points = vec((-8..8, -2.0..2.0_f64), 2..25);
    (points, -1.0..1.0_f64, -2.0..2.0_f64, 0.0..0.5_f64, any::<bool>()).prop_map(
        |(points, log_width, log_cost, epsilon, classify)| {
            let (x, t): (Vec<f64>, Vec<f64>) =
                points.iter().map(|&(x, t)| (f64::from(x), t)).unzip();
            let kernel = KernelMatrix::gaussian(&x, 1, 10_f64.powf(log_width)).unwrap();
            let labels: Vec<bool> = t.iter().map(|&t| t > 0.0).collect();
            let cost = 10_f64.powf(log_cost);
            match Svm::classification(&kernel, &labels, cost) {
                Ok(svm) if classify => svm,
                _ => Svm::regression(&kernel, &t, cost, epsilon).unwrap(),
            }
        },
    )
}

proptest! {
    #[test]
    fn every_step_is_feasible_and_never_lowers_the_dual(svm in machines()) {
        let mut svm = svm.step_limit(2000);
        let (mut dual, mut progress) = (0.0, 0.0);
        while svm.step().is_continue() {
            prop_assert!(svm.dual_objective() >= dual - SLACK * (1.0 + dual));
            prop_assert!((progress..=1.0).contains(&svm.progress()));
            (dual, progress) = (svm.dual_objective(), svm.progress());
            prop_assert!(svm.coefficients.iter().sum::<f64>().abs() < SLACK);
            let mut boxed = svm.coefficients.iter().zip(&svm.boxes);
            prop_assert!(boxed.all(|(a, &(bottom, top))| (bottom..=top).contains(a)));
        }
        prop_assert!(svm.bias().is_finite());
    }
}

#[test]
fn columns_on_demand_give_the_machine_of_the_whole_matrix() {
    for (points, width) in [(41, Some(1.5)), (42, None), (43, Some(0.5)), (44, Some(3.0))] {
        let x = Vec::from_iter(normals(1).take(3 * points));
        let t = Vec::from_iter(x.chunks(3).map(|x| x[0].sin() + x[1]));
        let matrix = match width {
            Some(width) => KernelMatrix::gaussian(&x, 3, width),
            None => KernelMatrix::linear(&x, 3),
        };
        let mut whole = Svm::regression(&matrix.unwrap(), &t, 2.0, 0.3).unwrap();
        let columns = KernelColumns::on_demand(Kernel::new(x, 3, width).unwrap());
        let mut lazy = Svm::regression_on(columns, &t, 2.0, 0.3).unwrap();
        assert_eq!((whole.run(), lazy.run()), (Stop::Converged, Stop::Converged));
        assert_eq!((whole.coefficients(), whole.bias()), (lazy.coefficients(), lazy.bias()));
    }
}

#[test]
fn a_flat_target_needs_no_support_vector() {
    let kernel = KernelMatrix::gaussian(&[0.0, 1.0, 2.0], 1, 1.0).unwrap();
    let mut svm = Svm::regression(&kernel, &[4.2; 3], 1.0, 0.0).unwrap();
    assert_eq!((svm.run(), svm.support().len(), svm.bias()), (Stop::Converged, 0, 4.2));
}

#[test]
fn bad_settings_are_refused() {
    let kernel = KernelMatrix::linear(&[0.0, 1.0], 1).unwrap();
    assert_eq!(Svm::classification(&kernel, &[true; 2], 1.0).unwrap_err(), Error::OneClass);
    assert!(Svm::classification(&kernel, &[true, false], 0.0).is_err());
    assert!(Svm::regression(&kernel, &[1.0], 1.0, 0.1).is_err());
    assert!(Svm::regression(&kernel, &[1.0, 2.0], 1.0, -0.1).is_err());
}
