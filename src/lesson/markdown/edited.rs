//! A text with pieces replaced, which still knows where each of its places came from.

use std::ops::Range;

#[derive(Default)]
pub struct Edited {
    pub text: String,
    /// The end of each replacement: here, and in the original.
    ends: Vec<(usize, usize)>,
}

impl Edited {
    /// The ranges must rise, and not overlap.
    pub fn new<S: AsRef<str>>(
        original: &str,
        replacements: impl IntoIterator<Item = (Range<usize>, S)>,
    ) -> Self {
        let (mut edited, mut done) = (Self::default(), 0);
        for (range, replacement) in replacements {
            edited.text += &original[done..range.start];
            edited.text += replacement.as_ref();
            done = range.end;
            edited.ends.push((edited.text.len(), done));
        }
        edited.text += &original[done..];
        edited
    }

    /// For the start of a replacement, or a place outside any.
    pub fn origin(&self, place: usize) -> usize {
        let passed = self.ends.partition_point(|&(here, _)| here <= place);
        let (here, there) = self.ends[..passed].last().copied().unwrap_or_default();
        there + place - here
    }
}
