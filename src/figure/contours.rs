//! Regions above a level, from values on a grid.
//!
//! Marching squares, by walking along each outline. The libraries visit every cell and then stitch
//! the pieces, which took a tenth of a drag's frame.

use super::Point;

/// Stands in for infinity, which interpolation would turn into NaN.
const CAP: f64 = 1e100;

/// A function sampled on a grid whose lines need not be evenly spaced.
pub struct Grid {
    /// The first and last lines are doubled. The outer ones are low, and close every region.
    nodes: [Vec<f64>; 2],
    /// Row by row.
    values: Vec<f64>,
    /// The largest value in each row.
    peaks: Vec<f64>,
}

impl Grid {
    /// `value` receives indices into `xs` and `ys`, so that callers can share work along a line.
    pub fn new(xs: Vec<f64>, ys: Vec<f64>, value: impl Fn(usize, usize) -> f64) -> Self {
        let (width, height) = (xs.len() + 2, ys.len() + 2);
        let (mut values, mut peaks) = (vec![-CAP; width * height], vec![-CAP; height]);
        for row in 0..ys.len() {
            let mut peak = -CAP;
            for (column, cell) in values[(row + 1) * width + 1..][..xs.len()].iter_mut().enumerate()
            {
                let value = value(column, row);
                // NaN fails the comparison, and stays low.
                if value > -CAP {
                    *cell = if value < CAP { value } else { CAP };
                    peak = if *cell > peak { *cell } else { peak };
                }
            }
            peaks[row + 1] = peak;
        }
        Self { nodes: [xs, ys].map(with_ends_doubled), values, peaks }
    }

    /// The closed outlines of the region where the function is above `level`. Holes run the other way.
    pub fn above(&self, level: f64) -> Vec<Vec<Point>> {
        let (width, level) = (self.nodes[0].len(), level.max(-CAP));
        let (mut rings, mut walked) = (Vec::new(), vec![false; self.values.len()]);
        for row in (0..self.peaks.len()).filter(|&row| self.peaks[row] > level) {
            let mut was_inside = false;
            for (column, &value) in self.values[row * width..][..width].iter().enumerate() {
                if value > level && !was_inside && !walked[row * width + column] {
                    rings.push(self.walk([column, row], level, &mut walked));
                }
                was_inside = value > level;
            }
        }
        rings
    }

    /// Follows the outline that passes to the left of `start`, marking each node that it passes so.
    fn walk(&self, start: [usize; 2], level: f64, walked: &mut [bool]) -> Vec<Point> {
        const LEFT: [isize; 2] = [-1, 0];
        let index = |[column, row]: [usize; 2]| row * self.nodes[0].len() + column;
        let step = |[column, row]: [usize; 2], [right, up]: [isize; 2]| {
            [column.wrapping_add_signed(right), row.wrapping_add_signed(up)]
        };
        let (mut inner, mut outwards, mut ring) = (start, LEFT, Vec::with_capacity(128));
        loop {
            let outer = step(inner, outwards);
            let (high, low) = (self.values[index(inner)], self.values[index(outer)]);
            let share = (high - level) / (high - low);
            let between = |i: usize| {
                let from = self.nodes[i][inner[i]];
                from + share * (self.nodes[i][outer[i]] - from)
            };
            ring.push([between(0), between(1)]);
            if outwards == LEFT && std::mem::replace(&mut walked[index(inner)], true) {
                return ring;
            }
            let onwards = [-outwards[1], outwards[0]];
            let (ahead, aside) = (step(inner, onwards), step(outer, onwards));
            (inner, outwards) =
                match (self.values[index(ahead)] > level, self.values[index(aside)] > level) {
                    (false, _) => (inner, onwards),
                    (true, false) => (ahead, outwards),
                    (true, true) => (aside, [-onwards[0], -onwards[1]]),
                };
        }
    }
}

fn with_ends_doubled(nodes: Vec<f64>) -> Vec<f64> {
    let [first, last] = [nodes.first(), nodes.last()].map(|end| [end.copied().unwrap_or(0.0)]);
    [&first, &nodes[..], &last].concat()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::numerics::linspace;

    /// How often the rings go round a point.
    fn winding(rings: &[Vec<Point>], [x, y]: Point) -> i32 {
        let edges = rings.iter().flat_map(|ring| ring.windows(2));
        let crossing = |edge: &[Point]| {
            let (p, q) = (edge[0], edge[1]);
            let is_right = p[0] + (y - p[1]) / (q[1] - p[1]) * (q[0] - p[0]) > x;
            if is_right { i32::from(q[1] > y) - i32::from(p[1] > y) } else { 0 }
        };
        edges.map(crossing).sum()
    }

    #[test]
    fn the_contour_of_a_cone_is_its_circle() {
        let nodes: Vec<f64> = linspace(-2.0, 2.0, 81).collect();
        let grid =
            Grid::new(nodes.clone(), nodes.clone(), |i, j| -(nodes[i] - 0.5).hypot(nodes[j]));
        let rings = grid.above(-1.01);
        assert_eq!(rings.len(), 1);
        assert!(rings[0].iter().all(|[x, y]| ((x - 0.5).hypot(*y) - 1.01).abs() < 1e-3));
    }

    #[test]
    fn values_and_levels_that_are_not_finite_give_finite_outlines() {
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0];
        let nodes: Vec<f64> = linspace(0.0, 1.0, 5).collect();
        let grid = Grid::new(nodes.clone(), nodes, |i, j| odd[(i + i * j) % 4]);
        for level in odd {
            assert!(grid.above(level).concat().concat().iter().all(|x| (0.0..=1.0).contains(x)));
        }
        assert!(Grid::new(vec![], vec![], |_, _| 1.0).above(0.0).is_empty());
    }

    proptest! {
        #![proptest_config(crate::strategies::seeded(200))]

        #[test]
        fn the_rings_close_and_go_once_round_exactly_the_high_nodes(
            values in prop::collection::vec(-1.0..1.0_f64, 64),
        ) {
            let nodes: Vec<f64> = linspace(0.0, 7.0, 8).collect();
            let rings = Grid::new(nodes.clone(), nodes, |i, j| values[8 * j + i]).above(0.0);
            prop_assert!(rings.iter().all(|ring| ring.first() == ring.last()));
            for (i, j) in (1..7).flat_map(|i| (1..7).map(move |j| (i, j))) {
                let is_high = values[8 * j + i] > 0.0;
                prop_assert_eq!(winding(&rings, [i as f64, j as f64]), i32::from(is_high));
            }
        }
    }
}
