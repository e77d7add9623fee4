//! A costly function on a fine lattice, evaluated only near the borders where it changes sign.

/// Two values at each node of a square lattice.
pub struct Refinement {
    side: usize,
    values: Vec<[f64; 2]>,
    /// Whether a value is the function's own rather than interpolated.
    exact: Vec<bool>,
    /// Cells still to be looked at, as a corner and a width.
    cells: Vec<(usize, usize, usize)>,
    area_done: usize,
}

impl Refinement {
    pub fn new(coarse_cells: usize, halvings: u32) -> Self {
        let width = 1 << halvings;
        let side = coarse_cells * width + 1;
        let cells = (0..coarse_cells.pow(2))
            .map(|n| (n % coarse_cells * width, n / coarse_cells * width, width));
        Self {
            side,
            values: vec![[0.0; 2]; side * side],
            exact: vec![false; side * side],
            cells: cells.collect(),
            area_done: 0,
        }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn at(&self, i: usize, j: usize) -> [f64; 2] {
        self.values[j * self.side + i]
    }

    /// Settles or splits one cell, and returns the share done; `None` once all are settled.
    pub fn step(&mut self, f: impl Fn(usize, usize) -> [f64; 2]) -> Option<f64> {
        let (left, bottom, width) = self.cells.pop()?;
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let values = corners.map(|(right, up)| {
            let (i, j) = (left + right * width, bottom + up * width);
            let index = j * self.side + i;
            if !std::mem::replace(&mut self.exact[index], true) {
                self.values[index] = f(i, j);
            }
            self.values[index]
        });
        let signs = values.map(|pair| pair.map(|value| value >= 0.0));
        if width > 1 && signs.iter().any(|sign| *sign != signs[0]) {
            let half = width / 2;
            self.cells
                .extend(corners.map(|(right, up)| (left + right * half, bottom + up * half, half)));
        } else {
            self.interpolate(left, bottom, width, values);
            self.area_done += width * width;
        }
        Some(self.area_done as f64 / (self.side - 1).pow(2) as f64)
    }

    fn interpolate(&mut self, left: usize, bottom: usize, width: usize, corners: [[f64; 2]; 4]) {
        for (i, j) in (0..=width).flat_map(|j| (0..=width).map(move |i| (i, j))) {
            let index = (bottom + j) * self.side + left + i;
            let (x, y) = (i as f64 / width as f64, j as f64 / width as f64);
            let shares = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
            if !self.exact[index] {
                self.values[index] =
                    [0, 1].map(|k| (0..4).map(|corner| shares[corner] * corners[corner][k]).sum());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_is_placed_exactly_with_few_evaluations() {
        let f = |i: usize, j: usize| [if 2 * i > j + 37 { 1.0 } else { -1.0 }, 1.0];
        let mut lattice = Refinement::new(8, 4);
        while lattice.step(f).is_some() {}
        assert!((0..129).all(|i| (0..129).all(|j| lattice.at(i, j)[0].signum() == f(i, j)[0])));
        assert!(lattice.exact.iter().filter(|&&exact| exact).count() < 129 * 129 / 10);
    }
}
