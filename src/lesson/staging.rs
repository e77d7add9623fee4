//! How a beat departs from its chapter.

use crate::figure::{Figure, Label, Layer, Mark, Role};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Staging {
    /// Keeps part of a figure back until the reveal. The verdict and the readouts always are.
    Hide(&'static str, Veil),
    /// Leaves out the marks of a colour that the beat has no use for.
    Omit(Role),
    /// Keeps back a control that would play the reveal by itself.
    Withhold(&'static str),
    /// The figure that a phone shows first.
    Lead(&'static str),
    /// Gives a control the question's own symbol, and another hint.
    Rename(&'static str, &'static str, &'static str),
    /// For a beat about something other than its chapter's point: a title, and no verdict.
    Retitle(&'static str),
    /// Leaves the curves from before the reveal in place, as if pinned.
    KeepStart,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Veil {
    /// All but the axes.
    Everything,
    /// The marks of one colour.
    Ink(Role),
    /// The bars' lengths, the best γ and the posterior mean.
    Results,
}

impl Veil {
    pub fn cover(self, figure: &mut Figure) {
        figure.description = format!("{}. The answer is hidden until the reveal.", figure.title);
        match self {
            Self::Everything => {
                figure.title = "Predict first".into();
                figure.description = "This figure is hidden until the reveal.".into();
                figure.y.title.clear();
                figure.marks.clear();
                let middle = [figure.at([0.5; 2])];
                figure.add(Label::new(Role::Axis, "hidden until the reveal", middle).centred());
            }
            Self::Ink(role) => figure.remove(role),
            Self::Results => {
                [Layer::Best, Layer::Mean].into_iter().for_each(|layer| figure.remove_layer(layer));
                for mark in &mut figure.marks {
                    let Mark::Bars(chart) = mark else { continue };
                    for bar in &mut chart.bars {
                        (bar.length, bar.value, bar.detail) = (0.0, "?".into(), String::new());
                    }
                }
            }
        }
    }
}
