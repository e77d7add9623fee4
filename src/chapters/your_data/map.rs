//! Rows of many inputs, laid flat along the two directions in which they vary most.

use crate::figure::Point;
use crate::numerics::{add_scaled, dot};

/// The directions are found from about so many numbers.
const SAMPLED: usize = 200_000;
const ITERATIONS: usize = 40;

/// `inputs` are listed row by row, with at least two in each.
pub fn flatten(inputs: &[f64], dimension: usize) -> Vec<Point> {
    let rows = inputs.chunks_exact(dimension);
    let mut mean = vec![0.0; dimension];
    rows.clone().for_each(|row| add_scaled(&mut mean, 1.0 / rows.len() as f64, row));
    let centred = |row: &[f64]| Vec::from_iter(row.iter().zip(&mean).map(|(x, mean)| x - mean));
    let mut sample =
        Vec::from_iter(rows.clone().step_by(inputs.len().div_ceil(SAMPLED)).map(centred));
    let directions = [0, 1].map(|_| {
        let direction = leading_direction(&sample);
        for row in &mut sample {
            let along = dot(row, &direction);
            add_scaled(row, -along, &direction);
        }
        direction
    });
    rows.map(centred)
        .map(|row| directions.each_ref().map(|direction| dot(&row, direction)))
        .collect()
}

/// By power iteration, from the longest row. All zeros if the rows are.
fn leading_direction(rows: &[Vec<f64>]) -> Vec<f64> {
    let unit = |mut vector: Vec<f64>| {
        let length = dot(&vector, &vector).sqrt();
        vector.iter_mut().for_each(|x| *x = if length.is_normal() { *x / length } else { 0.0 });
        vector
    };
    let longest = rows.iter().max_by(|one, other| dot(one, one).total_cmp(&dot(other, other)));
    (0..ITERATIONS).fold(unit(longest.cloned().unwrap_or_default()), |direction, _| {
        let mut next = vec![0.0; direction.len()];
        rows.iter().for_each(|row| add_scaled(&mut next, dot(row, &direction), row));
        unit(next)
    })
}

#[cfg(test)]
mod tests {
    use super::flatten;

    #[test]
    fn rows_in_a_tilted_plane_keep_their_distances() {
        let plane = Vec::from_iter((0..30).map(|i| [f64::from(i), f64::from(i * i % 7)]));
        let flat = flatten(
            &Vec::from_iter(plane.iter().flat_map(|[u, v]| [0.6 * u + 5.0, *v, 0.8 * u])),
            3,
        );
        let gap = |points: &[[f64; 2]], i: usize| {
            (points[i][0] - points[0][0]).hypot(points[i][1] - points[0][1])
        };
        assert!((1..30).all(|i| (gap(&flat, i) - gap(&plane, i)).abs() < 1e-9));
    }
}
