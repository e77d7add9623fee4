//! Clipping to the unit square. Plotters clamps instead, which bends lines and flattens spikes.

use super::Point;

/// The four sides, as (coordinate, bound, whether the inside lies above the bound).
const SIDES: [(usize, f64, bool); 4] =
    [(0, 0.0, true), (0, 1.0, false), (1, 0.0, true), (1, 1.0, false)];
/// Stands in for infinity in a region's outline: far enough for edges to look parallel.
const FAR: f64 = 1e12;
/// Room for this many points spares most runs from growing.
const USUAL_RUN: usize = 128;

fn in_frame(&[x, y]: &Point) -> bool {
    (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y)
}

fn inside(point: Point, (axis, bound, above): (usize, f64, bool)) -> bool {
    if above { point[axis] >= bound } else { point[axis] <= bound }
}

/// Measured from the nearer end, so that a very distant one costs no precision.
fn crossing(p: Point, q: Point, (axis, bound, _): (usize, f64, bool)) -> Point {
    let (near, far) =
        if (p[axis] - bound).abs() <= (q[axis] - bound).abs() { (p, q) } else { (q, p) };
    let along = (bound - near[axis]) / (far[axis] - near[axis]);
    let mut point = [bound; 2];
    point[1 - axis] = near[1 - axis] + along * (far[1 - axis] - near[1 - axis]);
    point
}

fn segment(mut p: Point, mut q: Point) -> Option<[Point; 2]> {
    if in_frame(&p) && in_frame(&q) {
        return Some([p, q]);
    }
    if !p.iter().chain(&q).all(|x| x.is_finite()) {
        return None;
    }
    for side in SIDES {
        match (inside(p, side), inside(q, side)) {
            (false, false) => return None,
            (false, true) => p = crossing(p, q, side),
            (true, false) => q = crossing(p, q, side),
            (true, true) => {}
        }
    }
    Some([p, q])
}

/// The visible runs of a polyline.
pub fn line(points: Vec<Point>) -> Vec<Vec<Point>> {
    if points.len() > 1 && points.iter().all(in_frame) {
        return vec![points];
    }
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for [from, to] in points.windows(2).filter_map(|pair| segment(pair[0], pair[1])) {
        match runs.last_mut() {
            Some(run) if run.last() == Some(&from) => run.push(to),
            _ => {
                let mut run = Vec::with_capacity(points.len().min(USUAL_RUN));
                run.extend([from, to]);
                runs.push(run);
            }
        }
    }
    runs
}

/// The visible part of a polygon (Sutherland–Hodgman).
pub fn polygon(mut ring: Vec<Point>) -> Vec<Point> {
    if ring.iter().all(in_frame) {
        return ring;
    }
    ring.retain(|point| !point.iter().any(|x| x.is_nan()));
    ring.iter_mut().for_each(|point| *point = point.map(|x| x.clamp(-FAR, FAR)));
    for side in SIDES {
        if ring.iter().all(|&point| inside(point, side)) {
            continue;
        }
        let mut kept = Vec::with_capacity(ring.len() + 2);
        for (&p, &q) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            if inside(p, side) {
                kept.push(p);
            }
            if inside(p, side) != inside(q, side) {
                kept.push(crossing(p, q, side));
            }
        }
        ring = kept;
    }
    ring
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_leaves_a_gap_not_a_plateau() {
        let runs = line(vec![[0.0, 0.0], [0.5, 2.0], [1.0, 0.0]]);
        assert_eq!(runs, [[[0.0, 0.0], [0.25, 1.0]], [[0.75, 1.0], [1.0, 0.0]]]);
    }

    #[test]
    fn a_line_breaks_at_values_that_are_not_finite() {
        let runs = line(vec![[0.0, 0.5], [0.2, 0.5], [0.4, f64::NAN], [0.6, 0.5], [0.8, 0.5]]);
        assert_eq!(runs, [[[0.0, 0.5], [0.2, 0.5]], [[0.6, 0.5], [0.8, 0.5]]]);
    }

    #[test]
    fn a_polygon_around_the_frame_becomes_the_frame() {
        let mut ring = polygon(vec![[-9.0, -1.0], [9.0, -1.0], [0.5, f64::INFINITY]]);
        ring.sort_by(|p, q| p.partial_cmp(q).unwrap());
        assert_eq!(ring, [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
    }
}
