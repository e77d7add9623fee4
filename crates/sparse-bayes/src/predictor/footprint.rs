//! Where the training rows lie, in a few numbers, and how far another row lies from there.

use serde::{Deserialize, Serialize};

use super::Scaling;
use crate::dataset::Dataset;
use crate::numerics::{add_scaled, argmax, mean_and_sd, range, squared_distance};

/// Twice as many groups as the model has vectors, within these bounds, so that predicting stays quick.
const GROUPS: [usize; 2] = [16, 64];
const ROWS_PER_GROUP: usize = 3;
/// The groups only have to cover the rows, and not to be the best.
const REFINEMENTS: usize = 2;
/// Every group reaches at least as far as this share of all rows lie from their own.
const TYPICAL: f64 = 0.9;
/// A space between two groups of less than this share of the reach is no gap.
const BRIDGED: f64 = 0.5;

/// It is part of a model's file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Footprint {
    pub inputs: Vec<Extent>,
    /// On a kernel, balls that hold every row, in the machines' units.
    groups: Vec<Group>,
    /// The distance over which the model forgets: its width, or the rows' own spread if that is less.
    reach: f64,
}

/// Of one input, in the data's units.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Extent {
    range: [f64; 2],
    pub sd: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Group {
    mean: Vec<f64>,
    radius: f64,
}

impl Extent {
    /// In standard deviations. An input that was constant has no scale to judge by.
    pub fn excess(&self, x: f64) -> f64 {
        let [lo, hi] = self.range;
        if (lo..=hi).contains(&x) || self.sd == 0.0 { 0.0 } else { (lo - x).max(x - hi) / self.sd }
    }
}

impl Footprint {
    /// A model on columns has no `width`.
    pub fn new(data: &Dataset, scaling: &Scaling, width: Option<f64>, vectors: usize) -> Self {
        let dimension = data.dimension();
        let extent = |j: usize| {
            let values = data.inputs()[j..].iter().step_by(dimension).copied();
            Extent { range: range(values.clone()), sd: mean_and_sd(values).1 }
        };
        let count =
            (2 * vectors).clamp(GROUPS[0], GROUPS[1]).min(data.rows().div_ceil(ROWS_PER_GROUP));
        let groups = width.map(|_| groups(&scaling.apply(data.inputs()), dimension, count));
        let mut footprint = Self {
            inputs: (0..dimension).map(extent).collect(),
            groups: groups.unwrap_or_default(),
            reach: width.unwrap_or(f64::INFINITY).min((2.0 * scaling.total_variance).sqrt()),
        };
        footprint.bridge();
        footprint
    }

    /// Adds a ball wherever a short way between two groups lies outside all, up to as many as there are groups.
    fn bridge(&mut self) {
        let count = self.groups.len();
        for (i, j) in (0..count).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let [one, other] = [&self.groups[i], &self.groups[j]];
            let distance = squared_distance(&one.mean, &other.mean).sqrt();
            let space = distance - one.radius - other.radius;
            if !(space > 0.0 && space < BRIDGED * self.reach) {
                continue;
            }
            let share = (one.radius + space / 2.0) / distance;
            let mean =
                Vec::from_iter(one.mean.iter().zip(&other.mean).map(|(x, y)| x + share * (y - x)));
            if self.groups.len() < 2 * count && self.remoteness(&mean) > 0.0 {
                self.groups.push(Group { mean, radius: space / 2.0 });
            }
        }
    }

    /// How far a scaled row lies outside every group, in units of the reach.
    pub fn remoteness(&self, point: &[f64]) -> f64 {
        let mut least = f64::INFINITY;
        for Group { mean, radius } in &self.groups {
            least = least.min(squared_distance(point, mean).sqrt() - radius);
            if least <= 0.0 {
                break;
            }
        }
        if self.groups.is_empty() { 0.0 } else { least.max(0.0) / self.reach }
    }

    /// For one that was read from a file.
    pub fn is_sound(&self, dimension: usize) -> bool {
        self.inputs.len() == dimension
            && self.inputs.iter().all(|extent| extent.sd >= 0.0)
            && self.groups.iter().all(|group| group.mean.len() == dimension)
            && self.reach > 0.0
    }
}

/// By k-means, from rows that lie far apart, so that no outlying cluster is missed.
fn groups(points: &[f64], dimension: usize, count: usize) -> Vec<Group> {
    let rows = Vec::from_iter(points.chunks_exact(dimension));
    let mut nearest = vec![(0, f64::INFINITY); rows.len()];
    let offer = |nearest: &mut [(usize, f64)], group: usize, centre: &[f64]| {
        for (best, row) in nearest.iter_mut().zip(&rows) {
            let distance = squared_distance(row, centre);
            *best = if distance < best.1 { (group, distance) } else { *best };
        }
    };
    for group in 0..count {
        let furthest = argmax(0..rows.len(), |&row| nearest[row].1).unwrap_or(0);
        offer(&mut nearest, group, rows[furthest]);
    }
    for _ in 0..REFINEMENTS {
        let means = means(&rows, &nearest, count);
        nearest.fill((0, f64::INFINITY));
        let filled = means.iter().enumerate().filter(|(_, (_, size))| *size > 0);
        filled.for_each(|(group, (mean, _))| offer(&mut nearest, group, mean));
    }
    let means = means(&rows, &nearest, count);
    let (mut radii, mut as_if_new) = (vec![0.0_f64; count], Vec::new());
    for (row, &(group, _)) in rows.iter().zip(&nearest) {
        let (distance, size) =
            (squared_distance(row, &means[group].0).sqrt(), means[group].1 as f64);
        radii[group] = radii[group].max(distance);
        // From the mean of the others in its group, as a new row would be.
        as_if_new.extend((size > 1.0).then(|| distance * size / (size - 1.0)));
    }
    as_if_new.sort_by(f64::total_cmp);
    let typical =
        as_if_new.get((TYPICAL * as_if_new.len() as f64) as usize).copied().unwrap_or(0.0);
    let filled = means.into_iter().zip(radii).filter(|((_, size), _)| *size > 0);
    filled.map(|((mean, _), radius)| Group { mean, radius: radius.max(typical) }).collect()
}

/// Each group's mean and size.
fn means(rows: &[&[f64]], nearest: &[(usize, f64)], count: usize) -> Vec<(Vec<f64>, usize)> {
    let mut sums = vec![(vec![0.0; rows[0].len()], 0); count];
    for (row, &(group, _)) in rows.iter().zip(nearest) {
        add_scaled(&mut sums[group].0, 1.0, row);
        sums[group].1 += 1;
    }
    for (sum, size) in &mut sums {
        sum.iter_mut().for_each(|x| *x /= (*size).max(1) as f64);
    }
    sums
}
