//! A number that is asked for, and that a figure or a control would otherwise spell out.

use crate::chapters::View;
use crate::controls::{Control, State, Widget};
use crate::figure::{Dots, Figure, Fill, Line, Mark, Point};
use crate::lesson::Quote;
use crate::notation::{number, percent_from_log, round, significant};

/// Two routes to one number agree to this share of it.
const SAME: f64 = 1e-6;

pub struct Secret {
    pub value: f64,
    spellings: Vec<String>,
}

impl Secret {
    pub fn of(quote: &Quote, view: &View) -> Self {
        let value = quote.value(view);
        let as_share = (0.0 < value && value < 1.0).then(|| percent_from_log(value.ln()));
        let rounded = [number(value), significant(value, 2), significant(value, 4)];
        let spellings = [quote.text(view)].into_iter().chain(rounded).chain(as_share);
        Self { value, spellings: spellings.filter(|_| !value.is_nan()).collect() }
    }

    /// A handle that `follows` the answer by itself goes, since the least nudge would spell it out.
    pub fn hide_in(&self, figure: &mut Figure, follows: impl Fn(&str) -> bool) {
        let spells_it = |text: &str| self.spellings.iter().any(|it| masked(text, it) != text);
        figure.marks.retain(
            |mark| !matches!(mark, Mark::Handle(it) if spells_it(&it.value) && follows(it.id)),
        );
        let of_marks = figure.marks.iter_mut().flat_map(|mark| match mark {
            Mark::Label(label) => vec![&mut label.text],
            Mark::Handle(handle) => vec![&mut handle.value],
            Mark::Line(Line { name, .. })
            | Mark::Dots(Dots { name, .. })
            | Mark::Fill(Fill { name, .. }) => vec![name.to_mut()],
            Mark::Bars(chart) => {
                chart.bars.iter_mut().flat_map(|bar| [&mut bar.value, &mut bar.detail]).collect()
            }
            _ => Vec::new(),
        });
        for text in of_marks.chain([&mut figure.title, &mut figure.description]) {
            self.spellings.iter().for_each(|spelling| *text = masked(text, spelling));
        }
    }

    /// Whether this is a slider that no key has set, and that has followed the answer by itself.
    pub fn is_shown_by(&self, control: &Control, state: &State) -> bool {
        let Widget::Slider { thumb, text, .. } = &control.widget else { return false };
        let is_at_it = self.spellings.contains(&thumb.shown)
            || text.parse().is_ok_and(|boxed| round(boxed, 3) == round(self.value, 3));
        is_at_it && !state.has(control.key)
    }
}

/// Takes out the handles, which may have followed the answer, and whatever lies exactly at it.
pub fn drop_numbers(answer: f64, figure: &mut Figure) {
    let is_it = |x: &f64| (x - answer).abs() <= SAME * answer.abs();
    // A curve or a table meets a round number by chance, and a gap there would tell more.
    let is_round = is_it(&round(answer, 2));
    let thin = |points: &mut Vec<Point>| {
        if points.len() == 1 || !is_round {
            points.retain(|point| !point.iter().any(is_it));
        }
    };
    figure.marks.retain(|mark| !matches!(mark, Mark::Handle(_)));
    for mark in &mut figure.marks {
        match mark {
            Mark::Line(Line { points, .. }) | Mark::Dots(Dots { points, .. }) => thin(points),
            Mark::Fill(fill) => fill.rings.iter_mut().for_each(thin),
            Mark::Bars(chart) => chart.bars.retain(|bar| !is_it(&bar.length)),
            _ => {}
        }
    }
}

/// With `?` wherever `number` stands whole, and not as some digits of another.
fn masked(text: &str, number: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(number) {
        let (before, after) = (&text[..start], &text[start + number.len()..]);
        let continues = |c: char| c.is_numeric() || "×⁻%".contains(c);
        let is_inside = before.ends_with(|c: char| c.is_alphanumeric() || ".−×".contains(c))
            || after.strip_prefix('.').unwrap_or(after).starts_with(continues);
        if !is_inside {
            result = result + &text[copied..start] + "?";
            copied = start + number.len();
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::masked;

    #[test]
    fn only_the_whole_number_is_masked() {
        assert_eq!(
            masked("γ = 3, (3, 13), 3.5, 0.3, −3, 3×10⁵, 3%, 3.", "3"),
            "γ = ?, (?, 13), 3.5, 0.3, −3, 3×10⁵, 3%, ?."
        );
    }
}
