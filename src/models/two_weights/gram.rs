//! Gram determinants of the columns φ₁, φ₂ and the targets t, each divided by σ.
//!
//! They are sums of squared minors (Cauchy–Binet), never differences of inner products, so
//! they cannot come out negative and parallel columns give exactly zero.

/// A minor this small beside its own terms is rounding in the inputs: (1, 3) ∥ (0.1, 0.3).
const PARALLEL_BELOW: f64 = 2.0 * f64::EPSILON;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) struct Gram {
    /// `Aᵢᵢ`, where `A = ΦᵀΦ/σ²`
    pub norm: [f64; 2],
    /// `A₁₂`
    pub cross: f64,
    /// `h = Φᵀt/σ²`
    pub projection: [f64; 2],
    /// `hᵢAⱼⱼ − hⱼA₁₂`
    pub adjugate_projection: [f64; 2],
    /// `G(t)`
    pub target_norm: f64,
    /// `Δ = G(φ₁, φ₂)`
    pub area: f64,
    /// `G(φᵢ, t)`
    pub target_area: [f64; 2],
    /// `G(φ₁, φ₂, t)`
    pub volume: f64,
}

impl Gram {
    pub fn new(phi: &[[f64; 2]], t: &[f64], noise_variance: f64) -> Self {
        let mut gram = Self::default();
        let (first, second, third) =
            (noise_variance, noise_variance.powi(2), noise_variance.powi(3));
        let columns = |m: usize, n: usize| minor(phi[m][0] * phi[n][1], phi[n][0] * phi[m][1]);
        for m in 0..t.len() {
            gram.cross += phi[m][0] * phi[m][1] / first;
            gram.target_norm += t[m] * t[m] / first;
            for (i, entry) in phi[m].iter().enumerate() {
                gram.norm[i] += entry * entry / first;
                gram.projection[i] += entry * t[m] / first;
            }
            for n in 0..m {
                let area = columns(m, n);
                let target = [0, 1].map(|i| minor(phi[m][i] * t[n], phi[n][i] * t[m]));
                gram.area += area * area / second;
                gram.target_area[0] += target[0] * target[0] / second;
                gram.target_area[1] += target[1] * target[1] / second;
                gram.adjugate_projection[0] -= area * target[1] / second;
                gram.adjugate_projection[1] += area * target[0] / second;
                for o in 0..n {
                    let volume = t[o] * area - t[n] * columns(m, o) + t[m] * columns(n, o);
                    gram.volume += volume * volume / third;
                }
            }
        }
        gram
    }

    /// Not finite if any determinant has overflowed. These bound the others.
    pub fn size(&self) -> f64 {
        let Self { norm, target_norm, area, target_area, volume, .. } = *self;
        norm[0] + norm[1] + target_norm + area + target_area[0] + target_area[1] + volume
    }

    /// `|Σₜ|/σ²ᴺ` and `tᵀΣₜ⁻¹t`.
    #[inline(always)]
    pub fn determinant_and_misfit(&self, [x, y]: [f64; 2]) -> (f64, f64) {
        let determinant = 1.0 + x * self.norm[0] + y * (self.norm[1] + x * self.area);
        let [first, second] = self.target_area;
        let misfit = self.target_norm + x * first + y * (second + x * self.volume);
        (determinant, misfit / determinant)
    }
}

fn minor(diagonal: f64, antidiagonal: f64) -> f64 {
    let difference = diagonal - antidiagonal;
    if difference.abs() <= PARALLEL_BELOW * diagonal.abs() { 0.0 } else { difference }
}
