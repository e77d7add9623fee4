//! Regions above a level, from values on a grid.

use contour::ContourBuilder;

use super::Point;

/// Stands in for infinity, which interpolation would turn into NaN.
const CAP: f64 = 1e100;

/// A function sampled on a grid whose lines need not be evenly spaced.
pub struct Grid {
    nodes: [Vec<f64>; 2],
    /// Row by row.
    values: Vec<f64>,
    /// The largest value in each column and in each row.
    peaks: [Vec<f64>; 2],
}

impl Grid {
    /// `value` receives indices into `xs` and `ys`, so that callers can share work along a line.
    pub fn new(xs: Vec<f64>, ys: Vec<f64>, value: impl Fn(usize, usize) -> f64) -> Self {
        let mut values = Vec::with_capacity(xs.len() * ys.len());
        let [mut in_columns, mut in_rows] = [vec![-CAP; xs.len()], vec![-CAP; ys.len()]];
        for (row, in_row) in in_rows.iter_mut().enumerate() {
            for (column, in_column) in in_columns.iter_mut().enumerate() {
                let value = value(column, row);
                let capped = if value.is_nan() { -CAP } else { value.clamp(-CAP, CAP) };
                values.push(capped);
                (*in_row, *in_column) = (capped.max(*in_row), capped.max(*in_column));
            }
        }
        Self { nodes: [xs, ys], values, peaks: [in_columns, in_rows] }
    }

    /// The outline of the region where the function is at least `level`.
    pub fn above(&self, level: f64) -> Vec<Vec<Point>> {
        // Only the region's bounding box is traced, since high levels cover little of the grid.
        let span = |peaks: &Vec<f64>| {
            let (first, last) =
                (peaks.iter().position(|&x| x >= level)?, peaks.iter().rposition(|&x| x >= level)?);
            Some(first.saturating_sub(1)..(last + 2).min(peaks.len()))
        };
        let [Some(columns), Some(rows)] = self.peaks.each_ref().map(span) else {
            return Vec::new();
        };
        // A low border closes the region along the grid's edge.
        let (width, height) = (columns.len() + 2, rows.len() + 2);
        let mut padded = vec![-CAP; width * height];
        for (target, row) in padded.chunks_exact_mut(width).skip(1).zip(rows.clone()) {
            target[1..width - 1]
                .copy_from_slice(&self.values[row * self.nodes[0].len()..][columns.clone()]);
        }
        let lines =
            ContourBuilder::new(width, height, true).lines(&padded, &[level]).unwrap_or_default();
        let (xs, ys) = (&self.nodes[0][columns], &self.nodes[1][rows]);
        let rings = lines.iter().flat_map(|line| line.geometry());
        rings
            .map(|ring| ring.coords().map(|p| [place(xs, p.x), place(ys, p.y)]).collect())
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
