//! Puts each label where it hides least: near its curve, off other curves, never on other text.

use std::f64::consts::FRAC_1_SQRT_2;

use super::{Align, Paint, Picture, Rect, Shape, Text};
use crate::figure::{Label, Placement, Point};
use crate::numerics::{argmax, linspace};

/// The side of a cell in the map of what is drawn.
const CELL: f64 = 4.0;
const LINE_HEIGHT: f64 = 1.25;
/// From the anchor. Beyond the first two a leader line is drawn.
const DISTANCES: [f64; 6] = [6.0, 13.0, 24.0, 40.0, 62.0, 90.0];
const LEADER_FROM: f64 = 20.0;
/// With y downwards, best first.
const DIRECTIONS: [Point; 8] = [
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
];
/// For notes, as fractions of the frame, best first.
const CORNERS: [Point; 9] = [
    [0.0, 1.0],
    [1.0, 1.0],
    [1.0, 0.0],
    [0.0, 0.0],
    [0.0, 0.7],
    [1.0, 0.7],
    [0.0, 0.3],
    [1.0, 0.3],
    [0.5, 0.5],
];

// Costs, in units of one inked cell hidden.
const PER_PIXEL_OF_DISTANCE: f64 = 0.06;
const PER_LATER_ANCHOR: f64 = 0.3;
const PER_LATER_DIRECTION: f64 = 0.07;
const PER_SQUARE_PIXEL_TAKEN: f64 = 2.0;
const LEADER_THROUGH_TEXT: f64 = 15.0;
/// In square pixels. So little is shared only by the margins of two labels.
const SLIGHT_OVERLAP: f64 = 6.0;
/// An optional label that costs more is left out.
const AFFORDABLE: f64 = 10.0;

/// What is in the way of labels.
pub(super) struct Space {
    frame: Rect,
    /// Where labels may go: the frame, and any margin that a square one leaves on its right.
    bounds: Rect,
    columns: usize,
    rows: usize,
    /// Ink in each cell; a summed-area table once labelling starts. Row and column 0 stay empty.
    cells: Vec<u32>,
    taken: Vec<Rect>,
    /// Around each faint or shaded mark, which the cells leave out but a label must stand out from.
    textures: Vec<Rect>,
}

impl Space {
    pub fn new(frame: Rect, right: f64) -> Self {
        let [columns, rows] =
            [frame.width(), frame.height()].map(|side| (side / CELL) as usize + 2);
        Self {
            frame,
            bounds: Rect { right, ..frame },
            columns,
            rows,
            cells: vec![0; columns * rows],
            taken: Vec::new(),
            textures: Vec::new(),
        }
    }

    pub fn ink(&mut self, path: &[Point]) {
        for pair in path.windows(2) {
            let ([x, y], [across, down]) =
                (pair[0], [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]);
            let steps = ((across.abs() / CELL) as u32).max((down.abs() / CELL) as u32) + 1;
            let step = [across / f64::from(steps), down / f64::from(steps)];
            for t in (0..steps + 1).map(f64::from) {
                let [column, row] = self.cell([x + t * step[0], y + t * step[1]]);
                self.cells[row * self.columns + column] = 1;
            }
        }
    }

    /// Marks a symbol, which is worse to hide than a piece of curve.
    pub fn blot(&mut self, rect: Rect) {
        let ([left, top], [right, bottom]) =
            (self.cell([rect.left, rect.top]), self.cell([rect.right, rect.bottom]));
        for row in top..=bottom {
            self.cells[row * self.columns..][left..=right].fill(3);
        }
    }

    pub fn texture(&mut self, points: &[Point]) {
        let Some(&first) = points.first() else { return };
        let around = points.iter().fold(Rect::around(first, 0.5), |rect, &[x, y]| Rect {
            left: rect.left.min(x),
            top: rect.top.min(y),
            right: rect.right.max(x),
            bottom: rect.bottom.max(y),
        });
        self.textures.push(around);
    }

    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    #[inline(always)]
    fn cell(&self, [x, y]: Point) -> [usize; 2] {
        // The casts saturate, so anything beyond the frame lands in its outermost cells.
        let index = |offset: f64, count: usize| ((offset / CELL) as usize).min(count - 2) + 1;
        [index(x - self.frame.left, self.columns), index(y - self.frame.top, self.rows)]
    }

    fn accumulate(&mut self) {
        let mut above = vec![0; self.columns];
        for row in self.cells.chunks_exact_mut(self.columns) {
            let mut in_row = 0;
            for (cell, above) in row.iter_mut().zip(&mut above) {
                in_row += *cell;
                *above += in_row;
                *cell = *above;
            }
        }
    }

    fn ink_under(&self, rect: &Rect) -> f64 {
        let ([left, top], [right, bottom]) =
            (self.cell([rect.left, rect.top]), self.cell([rect.right, rect.bottom]));
        let sum = |column: usize, row: usize| self.cells[row * self.columns + column];
        f64::from(
            sum(right, bottom) + sum(left - 1, top - 1)
                - sum(left - 1, bottom)
                - sum(right, top - 1),
        )
    }

    /// The cost of leaving the bounds, or of covering text and handles.
    fn collisions(&self, rect: &Rect) -> f64 {
        let outside = rect.width() * rect.height() - rect.overlap(&self.bounds);
        PER_SQUARE_PIXEL_TAKEN * (outside + self.covered(rect))
    }

    fn covered(&self, rect: &Rect) -> f64 {
        self.taken.iter().map(|other| rect.overlap(other)).sum()
    }

    fn crosses_text(&self, from: Point, to: Point) -> bool {
        linspace(0.3, 1.0, 6).any(|t| {
            let point = [from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])];
            self.taken.iter().any(|rect| rect.nearest(point) == point)
        })
    }

    fn beside(
        &self,
        anchors: &[Point],
        size: Point,
        distances: &[f64],
        directions: &[Point],
    ) -> Option<Spot> {
        let mut best: Option<Spot> = None;
        for &distance in distances {
            for (rank, &anchor) in anchors.iter().enumerate() {
                let base = PER_PIXEL_OF_DISTANCE * distance + PER_LATER_ANCHOR * rank as f64;
                if best.is_some_and(|spot| spot.cost <= base) {
                    break;
                }
                for (turn, direction) in directions.iter().enumerate() {
                    let reach =
                        if direction.contains(&0.0) { distance } else { distance * FRAC_1_SQRT_2 };
                    let corner = [0, 1].map(|i| {
                        anchor[i] + direction[i] * reach + (direction[i] - 1.0) * size[i] / 2.0
                    });
                    let rect = Rect::new(corner, size);
                    let leader = (distance > LEADER_FROM).then_some(anchor);
                    let mut cost = base + PER_LATER_DIRECTION * turn as f64 + self.ink_under(&rect);
                    if best.is_some_and(|spot| spot.cost <= cost) {
                        continue;
                    }
                    cost += self.collisions(&rect);
                    if leader.is_some_and(|from| self.crosses_text(from, rect.nearest(from))) {
                        cost += LEADER_THROUGH_TEXT;
                    }
                    if best.is_none_or(|spot| cost < spot.cost) {
                        best = Some(Spot { rect, leader, cost, lean: -direction[0] });
                    }
                }
            }
        }
        best
    }

    /// Close by on one side or on its mirror image, over curves if need be. Failing that, anywhere.
    fn towards(&self, anchors: &[Point], size: Point, [x, y]: Point) -> Option<Spot> {
        let sides = [[x, -y], [-x, if x == 0.0 { y } else { -y }]].into_iter();
        let mut close =
            sides.filter_map(|side| self.beside(anchors, size, &DISTANCES[..2], &[side]));
        let clear = close.find(|spot| self.collisions(&spot.rect) < 1.0);
        clear.or_else(|| self.beside(anchors, size, &DISTANCES, &DIRECTIONS))
    }

    fn centred(&self, anchors: &[Point], size: Point) -> Option<Spot> {
        let spots = anchors.iter().enumerate().map(|(rank, [x, y])| {
            let rect =
                Rect::new([x - size[0] / 2.0, y - size[1] / 2.0], size).pushed_into(&self.frame);
            let cost =
                self.ink_under(&rect) + self.collisions(&rect) + PER_LATER_ANCHOR * rank as f64;
            Spot { rect, leader: None, cost, lean: 0.0 }
        });
        argmax(spots, |spot| -spot.cost)
    }

    /// The free place that is nearest to a spot which lies on other text, if there is one.
    fn instead_of(&self, spot: Spot, anchor: Option<Point>) -> Option<Spot> {
        let size = [spot.rect.width(), spot.rect.height()];
        let corners =
            linspace(0.0, 1.0, 9).flat_map(|x| linspace(0.0, 1.0, 25).map(move |y| [x, y]));
        let rects = corners.map(|corner| self.bounds.inset(size, corner, 0.0));
        let free = rects.filter(|rect| self.covered(rect) == 0.0).map(|rect| {
            let distance = (rect.left - spot.rect.left).hypot(rect.top - spot.rect.top);
            let cost = self.ink_under(&rect) + 3.0 * PER_PIXEL_OF_DISTANCE * distance;
            Spot { rect, leader: anchor, cost, ..spot }
        });
        argmax(free, |spot| -spot.cost)
    }

    fn in_corner(&self, size: Point) -> Option<Spot> {
        let spots = CORNERS.into_iter().enumerate().map(|(rank, corner)| {
            let rect = self.frame.inset(size, corner, 5.0);
            let cost = self.ink_under(&rect) + self.collisions(&rect) + 2.0 * rank as f64;
            Spot { rect, leader: None, cost, lean: 2.0 * corner[0] - 1.0 }
        });
        argmax(spots, |spot| -spot.cost)
    }
}

#[derive(Clone, Copy)]
struct Spot {
    rect: Rect,
    leader: Option<Point>,
    cost: f64,
    /// The side that lines align to: −1 left, 0 centre, 1 right.
    lean: f64,
}

impl Picture {
    pub(super) fn add_labels<'a>(
        &mut self,
        labels: impl Iterator<Item = &'a Label>,
        mut space: Space,
    ) {
        let size = self.font_size
            + match self.size[0] {
                ..400.0 => 0.5,
                ..460.0 => 1.0,
                _ if self.size[1] < 240.0 => 1.0,
                _ => 2.0,
            };
        space.accumulate();
        for label in labels {
            let widest = (self.frame.width() * 0.46).max(118.0);
            let lines = Text::wrap(&label.text, size, widest);
            let width = lines.iter().map(|line| Text::width(line, size)).fold(0.0, f64::max);
            let extent = [width + 4.0, LINE_HEIGHT * size * lines.len() as f64];
            let anchors: Vec<Point> =
                label.anchors.iter().filter_map(|&point| self.visible(point)).collect();
            let spot = match label.placement {
                Placement::Beside => space.beside(&anchors, extent, &DISTANCES, &DIRECTIONS),
                Placement::Towards(side) => space.towards(&anchors, extent, side),
                Placement::Centred => space.centred(&anchors, extent),
                Placement::Calling(target) => self.visible(target).and_then(|from| {
                    Some(Spot { leader: Some(from), ..space.centred(&anchors, extent)? })
                }),
                Placement::Corner => space.in_corner(extent),
            };
            let Some(spot) = spot.filter(|spot| !label.optional || spot.cost <= AFFORDABLE) else {
                continue;
            };

            // In a crowded figure even the best spot may stick out.
            let mut spot = Spot { rect: spot.rect.pushed_into(&space.bounds), ..spot };
            if space.covered(&spot.rect) > SLIGHT_OVERLAP {
                let is_of_a_point =
                    matches!(label.placement, Placement::Beside | Placement::Towards(_));
                let anchor = spot.leader.or(anchors.first().copied().filter(|_| is_of_a_point));
                // Two labels on top of each other say less than one.
                let Some(free) = space.instead_of(spot, anchor) else { continue };
                spot = free;
            }
            space.reserve(spot.rect);
            if let Some(anchor) = spot.leader {
                let end = spot.rect.nearest(anchor);
                self.shapes.push(Shape::stroke([anchor, end], Paint(label.role, 0.6), 1.0));
                space.reserve(Rect::around(
                    [anchor[0].midpoint(end[0]), anchor[1].midpoint(end[1])],
                    2.0,
                ));
            }
            let x = spot.rect.pixel([(spot.lean + 1.0) / 2.0, 0.0])[0] - 2.0 * spot.lean;
            let halo = space.ink_under(&spot.rect) > 0.0
                || space.textures.iter().any(|rect| rect.overlap(&spot.rect) > 0.0);
            let align = [Align::Start, Align::Middle, Align::End][(spot.lean + 1.0) as usize];
            for (row, line) in lines.into_iter().enumerate() {
                let y = spot.rect.top + LINE_HEIGHT * size * (row as f64 + 0.5);
                self.shapes.push(
                    Text { halo, ..Text::new(line, [x, y], align, size).strong(label.role) }.into(),
                );
            }
        }
    }
}
