//! The bar chart that goes with a figure.

use super::labels::Space;
use super::{Align, Paint, Picture, Rect, Shape, Text};
use crate::figure::{Bar, Bars, Role};

impl Picture {
    pub(super) fn add_bars(&mut self, bars: &Bars, aside: Option<Rect>, space: &mut Space) {
        match aside {
            Some(room) => self.add_bars_aside(bars, room),
            None => space.reserve(self.add_bars_inset(bars)),
        }
    }

    fn add_bars_aside(&mut self, bars: &Bars, room: Rect) {
        let size = self.font_size;
        let row = ((room.height() - 50.0) / bars.bars.len() as f64).min(52.0);
        self.shapes
            .push(Text::new(&bars.title, [room.left, 11.0], Align::Start, size + 1.0).into());
        let mut y = room.top + 14.0;
        for bar in &bars.bars {
            let after_name = room.left + Text::width(bar.name, size + 1.0) + 8.0;
            let value_start = room.right - Text::width(&bar.value, size + 1.0);
            self.shapes.extend([
                Text::new(bar.name, [room.left, y], Align::Start, size + 1.0)
                    .strong(bar.role)
                    .into(),
                Text::new(&bar.value, [room.right, y], Align::End, size + 1.0)
                    .strong(bar.role)
                    .into(),
            ]);
            if after_name + Text::width(&bar.detail, size) < value_start {
                self.shapes
                    .push(Text::new(&bar.detail, [after_name, y], Align::Start, size).into());
            }
            self.add_bar(bar, Rect::new([room.left, y + 12.0], [room.width(), row * 0.26]));
            y += row;
        }
        for line in Text::wrap(&bars.footnote, size, room.width()) {
            self.shapes.push(Text::new(line, [room.left, y], Align::Start, size).into());
            y += 1.35 * size;
        }
    }

    fn add_bars_inset(&mut self, bars: &Bars) -> Rect {
        const ROW: f64 = 14.5;
        const PADDING: f64 = 4.0;
        let size = 12.0;
        let width = (self.frame.width() * 0.45).clamp(116.0, 170.0);
        let height = ROW * (bars.bars.len() + 1) as f64 + PADDING;
        let card = self.frame.inset([width, height], bars.corner, 2.0);
        let (left, right) = (card.left + PADDING, card.right - PADDING);
        let names = bars.bars.iter().map(|bar| Text::width(bar.name, size)).fold(0.0, f64::max);
        let track = left + names + 4.0..right - Text::width("100%", size) - 5.0;
        let mut y = card.top + PADDING / 2.0 + ROW / 2.0;
        self.shapes.push(Shape::rect(card, Paint(Role::Paper, 0.88)));
        self.shapes.push(Text::new(&bars.title, [left, y], Align::Start, size).into());
        for bar in &bars.bars {
            y += ROW;
            self.add_bar(bar, Rect::new([track.start, y - 4.0], [track.end - track.start, 8.0]));
            self.shapes.extend([
                Text::new(bar.name, [left, y], Align::Start, size).strong(bar.role).into(),
                Text::new(&bar.value, [right, y], Align::End, size).strong(bar.role).into(),
            ]);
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
