//! What a renderer paints, in CSS pixels with y downwards.

use crate::figure::{Dash, Point, Role};

/// A colour by its meaning, and an opacity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint(pub Role, pub f64);

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Path {
        points: Vec<Point>,
        paint: Paint,
        width: f64,
        dash: Dash,
    },
    Polygon {
        points: Vec<Point>,
        paint: Paint,
    },
    /// Filled, unless it has a line width.
    Circle {
        centre: Point,
        radius: f64,
        paint: Paint,
        width: Option<f64>,
    },
    Text(Text),
}

impl Shape {
    pub fn stroke(points: impl Into<Vec<Point>>, paint: Paint, width: f64) -> Self {
        Self::Path { points: points.into(), paint, width, dash: Dash::Solid }
    }

    pub fn disc(centre: Point, radius: f64, paint: Paint) -> Self {
        Self::Circle { centre, radius, paint, width: None }
    }

    pub fn rect(Rect { left, top, right, bottom }: Rect, paint: Paint) -> Self {
        Self::Polygon {
            points: vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            paint,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    pub text: String,
    /// Halfway up the capitals.
    pub at: Point,
    pub align: Align,
    pub size: f64,
    pub role: Role,
    pub strong: bool,
    /// Whether it is outlined in the background's colour, so that it reads on top of marks.
    pub halo: bool,
}

impl Text {
    pub fn new(text: impl Into<String>, at: Point, align: Align, size: f64) -> Self {
        Self { text: text.into(), at, align, size, role: Role::Axis, strong: false, halo: false }
    }

    pub fn strong(self, role: Role) -> Self {
        Self { role, strong: true, ..self }
    }

    pub fn baseline(&self) -> f64 {
        self.at[1] + 0.36 * self.size
    }

    /// An estimate for the bundled font. Measuring would tie layout to the browser.
    pub fn width(text: &str, size: f64) -> f64 {
        let em = |c: char| match c {
            ' ' | '\u{a0}' | '.' | ',' | ':' | ';' | 'i' | 'j' | 'l' | 'I' | '’' | '|' => 0.28,
            'f' | 'r' | 't' | '(' | ')' | '/' => 0.38,
            '₀'..='₉' | '⁰' | '¹' | '²' | '³' | '⁴'..='⁻' | '1' => 0.43,
            'm' | 'w' | 'M' | 'W' | '%' | '∞' | '→' | '←' | '○' | '●' => 0.92,
            'A'..='Z' | '=' | '−' | '×' | '+' => 0.68,
            '0'..='9' => 0.63,
            _ => 0.59,
        };
        size * text.chars().map(em).sum::<f64>()
    }

    /// Lines no wider than `width`, broken at newlines and spaces.
    pub fn wrap(text: &str, size: f64, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for paragraph in text.lines() {
            if Self::width(paragraph, size) <= width {
                lines.push(paragraph.to_owned());
                continue;
            }
            let start = lines.len();
            // An equation stays on one line.
            for word in paragraph.replace(" = ", "\u{a0}=\u{a0}").split(' ') {
                match lines[start..].last_mut() {
                    Some(line) if Self::width(&format!("{line} {word}"), size) <= width => {
                        line.push(' ');
                        line.push_str(word);
                    }
                    _ => lines.push(word.to_owned()),
                }
            }
        }
        lines
    }
}

impl From<Text> for Shape {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new([left, top]: Point, [width, height]: Point) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around([x, y]: Point, radius: f64) -> Self {
        Self::new([x - radius, y - radius], [2.0 * radius; 2])
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// The pixel at these fractions of the rectangle, from its bottom left.
    pub fn pixel(&self, [across, up]: Point) -> Point {
        [self.left + across * self.width(), self.bottom - up * self.height()]
    }

    /// As [`pixel`](Self::pixel), without the vertices that make no visible difference.
    pub fn pixels(&self, mut points: Vec<Point>) -> Vec<Point> {
        points.iter_mut().for_each(|point| *point = self.pixel(*point));
        simplify(&mut points);
        points
    }

    /// A rectangle of this size inside, pushed towards `corner` (fractions from the bottom left).
    pub fn inset(&self, size: Point, corner: Point, margin: f64) -> Self {
        let spare = [self.width() - size[0] - 2.0 * margin, self.height() - size[1] - 2.0 * margin];
        let left = self.left + margin + corner[0] * spare[0];
        Self::new([left, self.top + margin + (1.0 - corner[1]) * spare[1]], size)
    }

    /// Moved as little as will put it inside `outer`; if it is too large, to that one's top left.
    pub fn pushed_into(&self, outer: &Self) -> Self {
        let left = self.left.min(outer.right - self.width()).max(outer.left);
        let top = self.top.min(outer.bottom - self.height()).max(outer.top);
        Self::new([left, top], [self.width(), self.height()])
    }

    /// The area shared with `other`.
    pub fn overlap(&self, other: &Self) -> f64 {
        let width = self.right.min(other.right) - self.left.max(other.left);
        let height = self.bottom.min(other.bottom) - self.top.max(other.top);
        width.max(0.0) * height.max(0.0)
    }

    /// The point of the rectangle that is nearest to `point`.
    pub fn nearest(&self, [x, y]: Point) -> Point {
        [x.max(self.left).min(self.right), y.max(self.top).min(self.bottom)]
    }
}

/// Drops vertices for as long as the path keeps to the ray it set out on (Reumann–Witkam).
fn simplify(points: &mut Vec<Point>) {
    /// In CSS pixels. On a smooth curve the chord then strays a quarter as far.
    const OFF_THE_RAY: f64 = 0.25;
    let Some(&first) = points.first() else { return };
    let (mut from, mut previous, mut ray, mut kept) = (first, first, [0.0; 2], 1);
    for index in 1..points.len() {
        let point = points[index];
        let aside = (point[0] - from[0]) * ray[1] - (point[1] - from[1]) * ray[0];
        let turns_back =
            (point[0] - previous[0]) * ray[0] + (point[1] - previous[1]) * ray[1] < 0.0;
        if turns_back
            || aside * aside > OFF_THE_RAY * OFF_THE_RAY * (ray[0] * ray[0] + ray[1] * ray[1])
        {
            points[kept] = previous;
            (from, ray, kept) = (previous, [0.0; 2], kept + 1);
        }
        if ray == [0.0; 2] {
            ray = [point[0] - from[0], point[1] - from[1]];
        }
        previous = point;
    }
    points.truncate(kept);
    points.push(previous);
}
