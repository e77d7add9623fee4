//! Sliders: the map between a thumb's position and a value, and their declaration.

use std::borrow::Cow;

use super::Form;
use super::control::{Control, Thumb, Widget};
use super::domain::Domain;
use crate::notation;

/// Positions for each decade: at least one a pixel, and few enough to walk with arrow keys.
const PER_DECADE: f64 = 40.0;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Scale {
    Log { lo: f64, hi: f64 },
    Linear { lo: f64, hi: f64, step: f64 },
    Stops(Cow<'static, [f64]>),
}

impl Scale {
    fn value(&self, index: u32) -> f64 {
        match *self {
            Self::Log { lo, hi } => {
                notation::round(lo * 10_f64.powf(f64::from(index) / PER_DECADE), 3).min(hi)
            }
            Self::Linear { lo, step, .. } => {
                notation::round(((lo / step).round() + f64::from(index)) * step, 12)
            }
            Self::Stops(ref stops) => stops.get(index as usize).copied().unwrap_or_default(),
        }
    }

    /// Values beyond the scale rest at its ends.
    fn index(&self, value: f64) -> u32 {
        match *self {
            Self::Log { lo, hi } => ((value.min(hi) / lo).log10() * PER_DECADE).round() as u32,
            Self::Linear { lo, hi, step } => ((value.min(hi) - lo) / step).round() as u32,
            Self::Stops(ref stops) => {
                stops.partition_point(|&stop| stop <= value).saturating_sub(1) as u32
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    scale: Scale,
    /// Whether one more position, before the scale, means exactly 0.
    zero_stop: bool,
    /// Whether one more position, after the scale, means ∞.
    infinite_stop: bool,
    reversed: bool,
}

impl Track {
    pub fn last(&self) -> u32 {
        self.scale.index(f64::INFINITY) + u32::from(self.zero_stop) + u32::from(self.infinite_stop)
    }

    pub fn value(&self, position: u32) -> f64 {
        let position = self.oriented(position.min(self.last()));
        if self.infinite_stop && position == self.last() {
            return f64::INFINITY;
        }
        position.checked_sub(u32::from(self.zero_stop)).map_or(0.0, |index| self.scale.value(index))
    }

    /// Only an exact 0, or ∞, reaches its stop.
    fn position(&self, value: f64) -> u32 {
        if self.infinite_stop && value == f64::INFINITY {
            return self.oriented(self.last());
        }
        let at_stop = self.zero_stop && value == 0.0;
        self.oriented(if at_stop { 0 } else { self.scale.index(value) + u32::from(self.zero_stop) })
    }

    fn oriented(&self, position: u32) -> u32 {
        if self.reversed { self.last() - position } else { position }
    }
}

/// A slider being declared. [`default`](Self::default) finishes it and returns its value.
#[must_use]
pub struct Slider<'f, 's> {
    form: &'f mut Form<'s>,
    control: Control,
    track: Track,
    domain: Domain,
    play_seconds: Option<f64>,
}

impl<'f, 's> Slider<'f, 's> {
    pub(super) fn new(
        form: &'f mut Form<'s>,
        key: &'static str,
        label: &'static str,
        scale: Scale,
    ) -> Self {
        let domain = match scale {
            Scale::Log { .. } | Scale::Stops(_) => Domain::Positive,
            Scale::Linear { .. } => Domain::Real,
        };
        let track = Track { scale, zero_stop: false, infinite_stop: false, reversed: false };
        Self {
            form,
            control: Control::new(key, label, Widget::Button),
            track,
            domain,
            play_seconds: None,
        }
    }

    pub fn hint(mut self, hint: &'static str) -> Self {
        self.control.hint = hint.into();
        self
    }

    pub fn or_zero(mut self) -> Self {
        self.track.zero_stop = true;
        self.accepting(Domain::NonNegative)
    }

    pub fn or_infinity(mut self) -> Self {
        self.track.infinite_stop = true;
        self.accepting(Domain::PositiveOrInfinite)
    }

    /// By default links and the number box may go past the slider's range.
    pub fn accepting(self, domain: Domain) -> Self {
        Self { domain, ..self }
    }

    pub fn reversed(mut self) -> Self {
        self.track.reversed = true;
        self
    }

    /// Gives it a play button that runs from left to right in this time.
    pub fn playable(self, seconds: f64) -> Self {
        Self { play_seconds: Some(seconds), ..self }
    }

    /// It stands for other keys: the chapter's `edited` must set those and remove this one.
    pub fn derived(mut self) -> Self {
        self.control.derived = true;
        self
    }

    pub fn disabled(mut self, disabled: bool) -> Self {
        self.control.disabled = disabled;
        self
    }

    pub fn default(self, default: f64) -> f64 {
        self.default_within(default, |value| value, "")
    }

    /// As [`default`](Self::default), where other settings may allow only a `nearest` value.
    pub fn default_within(self, default: f64, nearest: impl Fn(f64) -> f64, why: &str) -> f64 {
        let Self { form, mut control, track, domain, play_seconds } = self;
        let mut given = form.number(control.key, domain, default);
        if let Some(value) = given.as_mut().filter(|value| nearest(**value) != **value) {
            *value = nearest(*value);
            form.overrule(control.key, Some(notation::exact(*value)), why);
        }
        let value = given.unwrap_or(default);
        let thumb = Thumb {
            position: track.position(value),
            last: track.last(),
            shown: notation::significant(value, 4),
        };
        // What someone typed stays as typed; a computed value need not show sixteen digits.
        let text = notation::exact(given.unwrap_or_else(|| notation::round(default, 3)));
        // A number in a greyed box would still seem to be in use.
        let text = if control.disabled { "unused".into() } else { text.replace("inf", "∞") };
        control.is_counted = matches!(domain, Domain::WholeBetween(..));
        control.widget = match play_seconds {
            Some(seconds) => Widget::Player { thumb, seconds, stepped: control.is_counted },
            None => Widget::Slider {
                thumb,
                text,
                zero_stop: track.zero_stop,
                infinite_stop: track.infinite_stop,
            },
        };
        form.push(Control { track: Some(track), ..control });
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_reads_back_as_itself() {
        let track =
            |scale| Track { scale, zero_stop: false, infinite_stop: false, reversed: false };
        let log = Track { zero_stop: true, ..track(Scale::Log { lo: 1e-8, hi: 10.0 }) };
        let linear = track(Scale::Linear { lo: -5.0, hi: 5.0, step: 0.05 });
        let stops = track(Scale::Stops(vec![0.0, 1.0, 5.0, 90.0].into()));
        let endless = Track { infinite_stop: true, ..log.clone() };
        assert_eq!(endless.value(endless.last()), f64::INFINITY);
        for track in [&log, &endless, &Track { reversed: true, ..log.clone() }, &linear, &stops] {
            assert!(
                (0..=track.last())
                    .all(|position| track.position(track.value(position)) == position)
            );
        }
        assert_eq!([0, 1, log.last()].map(|position| log.value(position)), [0.0, 1e-8, 10.0]);
        assert_eq!(log.position(1e-15), 1, "a tiny value must not look like zero");
        assert_eq!(linear.value(100), 0.0);
    }
}
