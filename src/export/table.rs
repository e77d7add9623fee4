//! A figure's numbers as one tidy table.

use crate::figure::{Dots, Figure, Handle, Mark, Point, Symbol};
use sparse_bayes::unstable::writer::{number_cell, text_cell};

/// One row for each bar, and for each point of a named mark. `part` numbers the unbroken pieces, and
/// the first row has the caption, so that the file stays a plain rectangle.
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
        let (kind, series, runs): (_, &str, &[Vec<Point>]) = match mark {
            Mark::Line(line) => ("line", &line.name, std::slice::from_ref(&line.points)),
            Mark::Dots(dots) => ("point", &dots.name, std::slice::from_ref(&dots.points)),
            Mark::Fill(fill) => ("region", &fill.name, &fill.rings),
            Mark::Handle(handle) if !is_on_a_point(handle, figure) => {
                ("handle", &handle.name, &[vec![handle.at]])
            }
            Mark::Bars(chart) => {
                for bar in &chart.bars {
                    part += 1;
                    let series = format!("{}: {}", chart.title, bar.series);
                    row(&series, "bar", part, [String::new(), number_cell(bar.length)]);
                }
                continue;
            }
            _ => continue,
        };
        if series.is_empty() {
            continue;
        }
        let in_frame = matches!(mark, Mark::Fill(fill) if fill.in_frame);
        let pieces =
            runs.iter().flat_map(|run| run.split(|point| !point.iter().all(|x| x.is_finite())));
        for piece in pieces.filter(|piece| !piece.is_empty()) {
            part += 1;
            for &point in piece {
                let point = if in_frame { figure.at(point) } else { point };
                row(series, kind, part, point.map(number_cell));
            }
        }
    }
    table
}

/// Whether it holds a point that has a row of its own. Rings and diamonds mark other things, which
/// a handle meets only by chance.
fn is_on_a_point(handle: &Handle, figure: &Figure) -> bool {
    figure.marks.iter().any(|mark| match mark {
        Mark::Dots(Dots { name, points, symbol: Symbol::Dot | Symbol::Cross, .. }) => {
            !name.is_empty() && points.contains(&handle.at)
        }
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::{Axis, Fill, Line, Motion, Role};

    fn rows(marks: impl IntoIterator<Item = impl Into<Mark>>) -> Vec<String> {
        let (x, y) = (Axis::log_with_zero("a", 1.0..100.0), Axis::linear("b", 2.0..4.0));
        let mut figure = Figure::new("test", "", x, y);
        figure.extend(marks);
        csv(&figure, "").lines().skip(1).map(str::to_owned).collect()
    }

    #[test]
    fn only_named_marks_are_exported_and_no_name_is_a_formula() {
        let line = Line::new(Role::Prior, [[1.0, 2.0], [f64::NAN; 2], [3.0, 4.0]]);
        assert_eq!(
            rows([line.clone(), line.named("=1+1")]),
            ["'=1+1,line,1,1,2,", "'=1+1,line,2,3,4,"]
        );
    }

    #[test]
    fn a_region_in_fractions_of_the_frame_is_exported_in_data_coordinates() {
        let ring = [[Axis::ZERO_STRIP.end, 0.0], [Axis::AFTER_ZERO, 0.5], [1.0, 1.0]];
        assert_eq!(
            rows([Fill { in_frame: true, ..Fill::new(Role::Data, 0.1, ring).named("kept") }]),
            ["kept,region,1,0,2,", "kept,region,1,1,3,", "kept,region,1,100,4,"]
        );
    }

    #[test]
    fn a_handle_is_exported_unless_it_repeats_a_point() {
        let handle = |name: &'static str, at| {
            Mark::from(Handle::new("", Role::Data, Motion::Free, at).named(name, String::new()))
        };
        let dots = Dots::new(Role::Data, Symbol::Dot, [[1.0, 2.0]]).named("data");
        let marks = [dots.into(), handle("Point", [1.0, 2.0]), handle("Start", [5.0, 3.0])];
        assert_eq!(rows(marks), ["data,point,1,1,2,", "Start,handle,2,5,3,"]);
    }
}
