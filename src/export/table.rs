//! A figure's numbers as one tidy table.

use crate::data::table::writer::{number_cell, text_cell};
use crate::figure::{Figure, Mark, Point, Role};
use crate::numerics::argmax;

/// A label names a mark only if it points at least this near, in fractions of the frame.
const NEAR: f64 = 0.04;

/// One row for each point or bar. `part` numbers the unbroken pieces, and the first row has the
/// caption, so that the file stays a plain rectangle.
pub fn csv(figure: &Figure, caption: &str) -> String {
    let [x, y] = [("x", &figure.x), ("y", &figure.y)].map(|(name, axis)| {
        text_cell(format!("{name}: {}", axis.title).trim_end_matches([':', ' ']))
    });
    let mut table = format!("series,kind,part,{x},{y},caption\r\n");
    let (mut caption, mut part) = (text_cell(&caption.replace('\n', " ")), 0);
    let mut row = |series: &str, kind: &str, part: usize, [x, y]: [String; 2]| {
        let (series, caption) = (text_cell(series), std::mem::take(&mut caption));
        table += &format!("{series},{kind},{part},{x},{y},{caption}\r\n");
    };
    for mark in &figure.marks {
        let (kind, role, runs): (_, _, &[Vec<Point>]) = match mark {
            Mark::Line(line) => ("line", line.role, std::slice::from_ref(&line.points)),
            Mark::Dots(dots) => ("point", dots.role, std::slice::from_ref(&dots.points)),
            Mark::Fill(fill) if !fill.in_frame => ("region", fill.role, &fill.rings),
            Mark::Handle(handle) => ("handle", handle.role, &[vec![handle.at]]),
            Mark::Bars(chart) => {
                for bar in &chart.bars {
                    part += 1;
                    let series = format!("{}: {}", chart.title, bar.name);
                    row(&series, "bar", part, [String::new(), number_cell(bar.length)]);
                }
                continue;
            }
            _ => continue,
        };
        let series = name_of(figure, role, &runs.concat());
        let pieces =
            runs.iter().flat_map(|run| run.split(|point| !point.iter().all(|x| x.is_finite())));
        for piece in pieces.filter(|piece| !piece.is_empty()) {
            part += 1;
            piece.iter().for_each(|point| row(&series, kind, part, point.map(number_cell)));
        }
    }
    table
}

/// The label of the same colour that points at these points, or else what the colour stands for.
fn name_of(figure: &Figure, role: Role, points: &[Point]) -> String {
    let place = |[x, y]: Point| [figure.x.fraction(x), figure.y.fraction(y)];
    let points: Vec<Point> = points.iter().copied().map(place).collect();
    let distance = |anchor: &Point| {
        let [x, y] = place(*anchor);
        points.iter().map(|point| (point[0] - x).hypot(point[1] - y)).fold(f64::INFINITY, f64::min)
    };
    let labels = figure.marks.iter().filter_map(|mark| match mark {
        Mark::Label(label) if label.role == role && !label.anchors.is_empty() => {
            let inside = label.anchors.iter().filter(|&&anchor| figure.contains(anchor));
            Some((&label.text, inside.map(distance).reduce(f64::max)?))
        }
        _ => None,
    });
    match argmax(labels, |(_, distance)| -distance) {
        Some((text, distance)) if distance < NEAR => text.replace(['\n', '\u{a0}'], " "),
        _ => format!("unlabelled, {role:?} colour").to_lowercase(),
    }
}
