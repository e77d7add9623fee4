//! A number that is asked for, and that a figure or a control would otherwise spell out.

use crate::chapters::View;
use crate::controls::{Control, State, Widget};
use crate::figure::{Figure, Mark};
use crate::lesson::Quote;
use crate::notation::{number, percent_from_log, significant};

/// Its spellings.
pub struct Secret(Vec<String>);

impl Secret {
    pub fn of(quote: &Quote, view: &View) -> Self {
        let value = quote.value(view);
        let as_share = (0.0 < value && value < 1.0).then(|| percent_from_log(value.ln()));
        let spellings =
            [quote.text(view), number(value), significant(value, 2)].into_iter().chain(as_share);
        Self(spellings.filter(|_| !value.is_nan()).collect())
    }

    pub fn hide_in(&self, figure: &mut Figure) {
        let of_marks = figure.marks.iter_mut().filter_map(|mark| match mark {
            Mark::Label(label) => Some(&mut label.text),
            Mark::Handle(handle) => Some(&mut handle.value),
            _ => None,
        });
        for text in of_marks.chain([&mut figure.title, &mut figure.description]) {
            self.0.iter().for_each(|spelling| *text = masked(text, spelling));
        }
    }

    /// Whether this is a slider that no key has set, and that has followed the answer by itself.
    pub fn is_shown_by(&self, control: &Control, state: &State) -> bool {
        let is_at_it = matches!(&control.widget, Widget::Slider { thumb, .. } if self.0.contains(&thumb.shown));
        is_at_it && !state.has(control.key)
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
