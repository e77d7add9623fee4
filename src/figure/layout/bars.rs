//! The bar chart that goes with a figure.

use std::ops::Range;

use super::labels::Space;
use super::{Align, Paint, Picture, Rect, Shape, Text};
use crate::figure::{Bar, Bars, Point, Role};

/// The widths of the full chart and of the compact card, and their distances from a frame.
const CHART: (Range<f64>, f64) = (180.0..400.0, 40.0);
const CARD: (Range<f64>, f64) = (116.0..200.0, 12.0);

/// Where bars can go if there are `spare` pixels to the right of the frame.
pub(super) fn room_beside(frame: Rect, spare: f64) -> Option<Rect> {
    let (widths, gap) =
        [CHART, CARD].into_iter().find(|(widths, gap)| spare - gap >= widths.start)?;
    Some(Rect::new([frame.right + gap, frame.top], [widths.end.min(spare - gap), frame.height()]))
}

impl Picture {
    pub(super) fn add_bars(&mut self, bars: &Bars, aside: Option<Rect>, space: &mut Space) {
        match aside {
            Some(room) if room.width() >= CHART.0.start => {
                self.add_chart(bars, room);
                space.reserve(room);
            }
            Some(room) => space.reserve(
                self.add_card(bars, room.width(), |size| Rect::new([room.left, room.top], size)),
            ),
            None => {
                let (frame, Range { start, end }) = (self.frame, CARD.0);
                let width = (frame.width() * 0.38).clamp(start, end).min(frame.width() - 4.0);
                space.reserve(
                    self.add_card(bars, width, |size| frame.inset(size, bars.corner, 2.0)),
                );
            }
        }
    }

    fn add_chart(&mut self, bars: &Bars, room: Rect) {
        let size = self.font_size;
        let row = ((room.height() - 50.0) / bars.bars.len() as f64).min(52.0);
        self.shapes
            .push(Text::new(&bars.title, [room.left, 11.0], Align::Start, size + 1.0).into());
        let mut y = room.top + 14.0;
        let after_name = |bar: &Bar| room.left + Text::width(bar.name, size + 1.0) + 8.0;
        let has_details = bars.bars.iter().all(|bar| {
            let value_start = room.right - Text::width(&bar.value, size + 1.0);
            after_name(bar) + Text::width(&bar.detail, size) + 6.0 < value_start
        });
        for bar in &bars.bars {
            self.shapes.extend([
                Text::new(bar.name, [room.left, y], Align::Start, size + 1.0)
                    .strong(bar.role)
                    .into(),
                Text::new(&bar.value, [room.right, y], Align::End, size + 1.0)
                    .strong(bar.role)
                    .into(),
            ]);
            if has_details {
                self.shapes
                    .push(Text::new(&bar.detail, [after_name(bar), y], Align::Start, size).into());
            }
            self.add_bar(bar, Rect::new([room.left, y + 12.0], [room.width(), row * 0.26]));
            y += row;
        }
        for line in Text::wrap(&bars.footnote, size, room.width()) {
            self.shapes.push(Text::new(line, [room.left, y], Align::Start, size).into());
            y += 1.35 * size;
        }
    }

    fn add_card(&mut self, bars: &Bars, width: f64, place: impl Fn(Point) -> Rect) -> Rect {
        const PADDING: f64 = 4.0;
        let size = self.font_size;
        let row = size + if self.frame.height() < 240.0 { 2.5 } else { 5.0 };
        let excuse = if bars.bars.is_empty() { &bars.footnote } else { "" };
        let excuse = Text::wrap(excuse, size, width - 2.0 * PADDING);
        let card = place([width, row * (1 + bars.bars.len() + excuse.len()) as f64 + PADDING]);
        let (left, right) = (card.left + PADDING, card.right - PADDING);
        let names = bars.bars.iter().map(|bar| Text::width(bar.name, size)).fold(0.0, f64::max);
        let track = left + names + 4.0..right - Text::width("100%", size) - 5.0;
        let mut y = card.top + PADDING / 2.0 + row / 2.0;
        self.shapes.push(Shape::rect(card, Paint(Role::Background, 0.88)));
        self.shapes.push(Text::new(&bars.title, [left, y], Align::Start, size).into());
        for bar in &bars.bars {
            y += row;
            self.add_bar(bar, Rect::new([track.start, y - 4.0], [track.end - track.start, 8.0]));
            self.shapes.extend([
                Text::new(bar.name, [left, y], Align::Start, size).strong(bar.role).into(),
                Text::new(&bar.value, [right, y], Align::End, size).strong(bar.role).into(),
            ]);
        }
        for line in excuse {
            y += row;
            self.shapes.push(Text::new(line, [left, y], Align::Start, size).into());
        }
        card
    }

    fn add_bar(&mut self, bar: &Bar, track: Rect) {
        self.shapes.push(Shape::rect(track, Paint(Role::Axis, 0.12)));
        if bar.length > 0.0 {
            let right = track.left + bar.length.min(1.0) * track.width();
            self.shapes.push(Shape::rect(Rect { right, ..track }, Paint(bar.role, 0.9)));
        }
    }
}
