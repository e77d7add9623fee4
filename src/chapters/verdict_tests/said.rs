//! A phrase as one state says it, with all that a claim can hold it against.

use super::phrase::Found;
use super::sweep::Sweep;
use crate::chapters::View;
use crate::controls::Widget;
use crate::figure::{Figure, Mark, Point};
use crate::notation::{SUPERSCRIPTS, number, percent_from_log};
use crate::open_chapter::{OpenChapter, Waiting};

pub struct Said<'a> {
    pub sweep: &'a Sweep,
    pub chapter: &'a OpenChapter,
    pub view: &'a View,
    pub found: Found<'a>,
}

impl Said<'_> {
    /// One of the phrase's numbers, as rounded.
    pub fn number(&self, place: usize) -> f64 {
        read(self.found.numbers[place])
    }

    /// One of the phrase's percentages, as rounded, from 0 to 1.
    pub fn share(&self, place: usize) -> f64 {
        read(self.found.percentages[place].trim_end_matches('%')) / 100.0
    }

    /// The weight that the phrase names first.
    pub fn i(&self) -> usize {
        self.found.subscripts[0]
    }

    /// Whether the phrase's numbers begin with these.
    pub fn quotes(&self, values: &[f64]) -> bool {
        values.iter().enumerate().all(|(place, &value)| self.quotes_at(place, value))
    }

    pub fn quotes_at(&self, place: usize, value: f64) -> bool {
        [number(value), value.to_string()].iter().any(|text| text == self.found.numbers[place])
    }

    pub fn quotes_share(&self, log_share: f64) -> bool {
        self.found.percentages[0] == percent_from_log(log_share)
    }

    /// Whether its first percentage is the one that a readout shows.
    pub fn quotes_readout(&self, name: &str) -> bool {
        self.found.percentages[0] == self.text(name)
    }

    pub fn text(&self, name: &str) -> &str {
        &self.view.readouts.iter().find(|readout| readout.name == name).unwrap().text
    }

    pub fn value(&self, name: &str) -> f64 {
        self.pair(name)[0]
    }

    pub fn pair(&self, name: &str) -> Point {
        pair(self.view, name)
    }

    /// A slider's value.
    pub fn setting(&self, key: &str) -> f64 {
        match (self.chapter.state().get(key), self.widget(key)) {
            (Some(text), _) => text.parse().unwrap(),
            (_, Some(Widget::Slider { thumb, .. } | Widget::Player { thumb, .. })) => {
                read(&thumb.shown)
            }
            _ => panic!("no slider {key} at {}", self.chapter.link()),
        }
    }

    pub fn chose(&self, key: &str, id: &str) -> bool {
        matches!(self.widget(key), Some(Widget::Choice { chosen, .. }) if *chosen == id)
    }

    fn widget(&self, key: &str) -> Option<&Widget> {
        self.chapter.controls().find(|control| control.key == key).map(|control| &control.widget)
    }

    pub fn is_waiting(&self) -> bool {
        self.chapter.request().is_some()
    }

    pub fn figure(&self, name: &str) -> &Figure {
        self.view.figures.iter().find(|figure| figure.name == name).unwrap()
    }

    /// The lines, rings and sets of dots that a figure draws under one name.
    pub fn parts(&self, figure: &str, series: &str) -> Vec<&[Point]> {
        let parts = self.figure(figure).marks.iter().flat_map(|mark| match mark {
            Mark::Line(line) if line.name == series => vec![&line.points[..]],
            Mark::Dots(dots) if dots.name == series => vec![&dots.points[..]],
            Mark::Fill(fill) if fill.name == series => {
                fill.rings.iter().map(|ring| &ring[..]).collect()
            }
            _ => Vec::new(),
        });
        parts.collect()
    }

    pub fn points(&self, figure: &str, series: &str) -> Vec<Point> {
        self.parts(figure, series).concat()
    }

    pub fn count(&self, figure: &str, series: &str) -> f64 {
        self.points(figure, series).len() as f64
    }

    /// The view with some keys changed, for a claim about what would happen.
    pub fn with(&self, changes: &str) -> View {
        self.sweep.finished(self.changed(changes)).view()
    }

    /// As [`with`](Self::with), before any job has run.
    pub fn changed(&self, changes: &str) -> OpenChapter {
        let mut chapter = OpenChapter::default();
        chapter.name_parts(vec!["tangents".into(), "overlap".into()]);
        chapter.open(&format!(
            "{}?{}&{changes}",
            self.chapter.id(),
            self.chapter.state().to_string().trim_start_matches('?')
        ));
        chapter
    }
}

/// Fails on a readout that is not there, whose NaN could make a claim hold by accident.
pub fn pair(view: &View, name: &str) -> Point {
    assert!(view.readouts.iter().any(|readout| readout.name == name), "no readout {name}");
    [0, 1].map(|index| view.entry(name, index))
}

pub fn is_near(x: f64, y: f64, share: f64) -> bool {
    x == y || (x - y).abs() <= share * y.abs()
}

/// A number as the page writes it.
fn read(text: &str) -> f64 {
    let plain = text.trim_start_matches(['<', '>']).replace('−', "-").replace('∞', "inf");
    let is_raised = |c: char| c == '⁻' || SUPERSCRIPTS.contains(&c);
    let Some(start) = plain.find(is_raised) else { return plain.parse().unwrap() };
    let lower = |c: char| {
        SUPERSCRIPTS.iter().position(|&it| it == c).map_or("-".into(), |digit| digit.to_string())
    };
    let exponent: String = plain[start..].chars().map(lower).collect();
    let mantissa = plain[..start].split_once('×').map_or(&plain[..start - 1], |parts| parts.0);
    format!("{mantissa}e{exponent}").parse().unwrap()
}
