//! Regions above a level, from values on a grid.

use contour::ContourBuilder;

use super::Point;

/// Stands in for infinity, which interpolation would turn into NaN.
const CAP: f64 = 1e100;

/// A function sampled on a grid whose lines need not be evenly spaced.
pub struct Grid {
    xs: Vec<f64>,
    ys: Vec<f64>,
    /// Row by row, inside a low border that closes every region along the grid's edge.
    padded: Vec<f64>,
}

impl Grid {
    /// `value` receives indices into `xs` and `ys`, so that callers can share work along a line.
    pub fn new(xs: Vec<f64>, ys: Vec<f64>, value: impl Fn(usize, usize) -> f64) -> Self {
        let width = xs.len() + 2;
        let mut padded = vec![-CAP; width * (ys.len() + 2)];
        for row in 0..ys.len() {
            for column in 0..xs.len() {
                let value = value(column, row);
                let capped = if value.is_nan() { -CAP } else { value.clamp(-CAP, CAP) };
                padded[(row + 1) * width + column + 1] = capped;
            }
        }
        Self { xs, ys, padded }
    }

    /// The outline of the region where the function is at least `level`.
    pub fn above(&self, level: f64) -> Vec<Vec<Point>> {
        let builder = ContourBuilder::new(self.xs.len() + 2, self.ys.len() + 2, true);
        let lines = builder.lines(&self.padded, &[level]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| line.geometry());
        rings
            .map(|ring| {
                ring.coords().map(|p| [place(&self.xs, p.x), place(&self.ys, p.y)]).collect()
            })
            .collect()
    }
}

/// The library puts sample `i` at `i + ½`, and the border shifts that by one more.
fn place(nodes: &[f64], position: f64) -> f64 {
    let last = nodes.len().saturating_sub(1);
    let index = (position - 1.5).clamp(0.0, last as f64);
    let before = index as usize;
    nodes[before] + index.fract() * (nodes[(before + 1).min(last)] - nodes[before])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::linspace;

    #[test]
    fn the_contour_of_a_cone_is_its_circle() {
        let nodes: Vec<f64> = linspace(-2.0, 2.0, 81).collect();
        let grid =
            Grid::new(nodes.clone(), nodes.clone(), |i, j| -(nodes[i] - 0.5).hypot(nodes[j]));
        let rings = grid.above(-1.01);
        assert_eq!(rings.len(), 1);
        assert!(rings[0].iter().all(|[x, y]| ((x - 0.5).hypot(*y) - 1.01).abs() < 1e-3));
    }
}
