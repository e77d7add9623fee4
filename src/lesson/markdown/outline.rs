//! A first reading of a lesson, for what no comment and no formula may swallow.
//! So a delimiter that is left open never costs a step or a question.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};

use super::OPTIONS;

#[derive(Default)]
pub struct Outline {
    /// The text between fenced blocks and the starts of steps.
    pub stretches: Vec<Range<usize>>,
    pub code_spans: Vec<Range<usize>>,
    /// Code, or else just lines of a formula.
    pub indented: Vec<Range<usize>>,
    /// Where a line of dashes makes a heading of the lines above.
    pub underlined: Vec<usize>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (mut outline, mut start) = (Self::default(), 0);
        let events = Parser::new_ext(text, OPTIONS | Options::ENABLE_MATH).into_offset_iter();
        for (event, span) in events {
            let gap = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => span,
                Event::Start(Tag::Heading { level: HeadingLevel::H2, .. })
                    if text[span.clone()].starts_with("##") =>
                {
                    span.start..span.start
                }
                _ => {
                    outline.note(&event, span);
                    continue;
                }
            };
            outline.stretches.push(start..gap.start.max(start));
            start = gap.end.max(start);
        }
        outline.stretches.push(start..text.len());
        outline
    }

    fn note(&mut self, event: &Event, span: Range<usize>) {
        match event {
            Event::Code(_) => self.code_spans.push(span),
            Event::Start(Tag::CodeBlock(_)) => self.indented.push(span),
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => {
                self.underlined.push(span.start);
            }
            _ => {}
        }
    }

    /// The stretches, cut at each code span as well.
    pub fn prose(&self) -> Vec<Range<usize>> {
        let (mut prose, mut spans) = (Vec::new(), self.code_spans.iter().peekable());
        for &Range { mut start, end } in &self.stretches {
            while let Some(span) = spans.next_if(|span| span.end <= end) {
                prose.push(start..span.start.max(start));
                start = span.end.max(start);
            }
            prose.push(start..end);
        }
        prose
    }
}

/// Whether one of some rising ranges holds a place.
pub fn is_within(ranges: &[Range<usize>], place: usize) -> bool {
    let next = ranges.get(ranges.partition_point(|range| range.end <= place));
    next.is_some_and(|range| range.contains(&place))
}
