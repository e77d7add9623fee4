//! A piece of curved surface, painted in coats: each covers all that is darker than some shade.
//!
//! The coats' edges are contours of the shade, so they are smooth, and a patch takes a dozen fills
//! however fine its mesh.

use crate::figure::{Fill, Grid, Point, Role};

/// Below every shade, so that no coat covers what is out of sight.
const UNSEEN: f64 = -1.0;
/// Breaks a line.
pub const GAP: Point = [f64::NAN; 2];

#[derive(Debug, Clone, Copy)]
pub struct Node {
    /// In the picture.
    pub at: Point,
    /// From 0 to 1.
    pub shade: f64,
    /// Positive where the surface is in sight, and falling smoothly through 0 at the edge of that.
    pub sight: f64,
}

/// How a surface is painted.
#[derive(Debug, Clone, Copy)]
pub struct Finish {
    pub role: Role,
    /// How much it hides of what lies behind.
    pub backing: f64,
    /// The ink's opacity in full light, and in full shade.
    pub tones: [f64; 2],
    pub coats: usize,
}

impl Finish {
    /// For a flat face. Opacities compound, as the coats' do.
    pub fn flat(&self, shade: f64, rings: Vec<Vec<Point>>) -> Fill {
        let opacity = 1.0 - (1.0 - self.tones[0]) * self.let_through(shade);
        Fill { backing: self.backing, ..Fill::rings(self.role, opacity, rings) }
    }

    fn let_through(&self, shade: f64) -> f64 {
        ((1.0 - self.tones[1]) / (1.0 - self.tones[0])).powf(shade)
    }
}

/// A mesh of spokes from one centre to a rim. The last spoke repeats the first.
pub struct Patch {
    /// Spoke by spoke.
    nodes: Vec<Node>,
    per_spoke: usize,
    shades: Grid,
}

impl Patch {
    pub fn new(nodes: Vec<Node>, per_spoke: usize) -> Self {
        let places = |count: usize| (0..count).map(|place| place as f64).collect();
        let shades = Grid::new(places(per_spoke), places(nodes.len() / per_spoke), |out, spoke| {
            let Node { shade, sight, .. } = nodes[spoke * per_spoke + out];
            if sight > 0.0 { shade } else { UNSEEN }
        });
        Self { nodes, per_spoke, shades }
    }

    pub fn coats(&self, finish: Finish) -> Vec<Fill> {
        let seen = self.nodes.iter().filter(|node| node.sight > 0.0);
        let lightest = seen.map(|node| node.shade).fold(1.0, f64::min);
        let step = 1.0 / finish.coats as f64;
        // The coats that would cover it all go on as one.
        let whole = (lightest / step + 0.5) as usize;
        let base = finish.flat(whole as f64 * step, self.darker_than(UNSEEN / 2.0));
        let opacity = 1.0 - finish.let_through(step);
        let coats = (whole..finish.coats).map(|coat| {
            Fill::rings(finish.role, opacity, self.darker_than((coat as f64 + 0.5) * step))
        });
        [base].into_iter().chain(coats).take_while(|fill| !fill.rings.is_empty()).collect()
    }

    /// The edge of the part in sight, with gaps where that is only the mesh's own seam.
    pub fn outline(&self) -> Vec<Point> {
        let seam = [0.0, (self.nodes.len() / self.per_spoke - 1) as f64];
        let mut outline = Vec::new();
        for ring in self.shades.above(UNSEEN / 2.0) {
            outline.push(self.place(ring[0]));
            for pair in ring.windows(2) {
                let (from, to) = (pair[0], pair[1]);
                let is_inner =
                    from[0] + to[0] == 0.0 || (from[1] == to[1] && seam.contains(&to[1]));
                if is_inner {
                    outline.push(GAP);
                }
                outline.push(self.place(to));
            }
            outline.push(GAP);
        }
        outline
    }

    fn darker_than(&self, shade: f64) -> Vec<Vec<Point>> {
        let mut rings = self.shades.above(shade);
        rings.iter_mut().flatten().for_each(|point| *point = self.place(*point));
        rings
    }

    /// Where a point of a contour, which lies between two neighbouring nodes, is in the picture.
    fn place(&self, [out, spoke]: Point) -> Point {
        let (first, along, across) = (out as usize, out - out.floor(), spoke - spoke.floor());
        let index = spoke as usize * self.per_spoke + first;
        let stride = if across > 0.0 { self.per_spoke } else { usize::from(along > 0.0) };
        let (from, to) = (&self.nodes[index], &self.nodes[index + stride]);
        // Every coat ends on the same silhouette.
        let leaves_sight = (from.sight > 0.0) != (to.sight > 0.0);
        let share =
            if leaves_sight { from.sight / (from.sight - to.sight) } else { along + across };
        [0, 1].map(|i| from.at[i] + share * (to.at[i] - from.at[i]))
    }
}
