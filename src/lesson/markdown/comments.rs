//! `<!-- … -->` is the author's own, and no reader gets it.

use std::ops::Range;

use super::edited::Edited;
use super::front_matter::FrontMatter;
use super::outline::{Outline, is_within};
use crate::lesson::{Piece, pieces};

const OPENER: &str = "<!--";
const CLOSER: &str = "-->";
/// The definition of a link that nothing uses is Markdown's other habit for a comment.
const UNUSED_LINKS: [&str; 2] = ["[//]:", "[comment]:"];
/// Stands in for one that starts a line, whose rest must not become a heading or a block.
const EMPTY: &str = "<!---->";

pub struct Comment<'a> {
    pub span: Range<usize>,
    pub words: &'a str,
    /// One that is not hides all up to the next block or step, since any of that may be private.
    pub is_closed: bool,
}

pub fn find(text: &str) -> Vec<Comment<'_>> {
    let mut comments = Vec::new();
    let may_have_some = [OPENER].iter().chain(&UNUSED_LINKS).any(|start| text.contains(start));
    let outline = if may_have_some { Outline::of(text) } else { Outline::default() };
    for &Range { mut start, end } in &outline.stretches {
        while let Some(at) = text[start..end].find(OPENER).map(|offset| start + offset) {
            start = at + OPENER.len();
            if text[..at].ends_with('\\') || is_within(&outline.code_spans, at) {
                continue;
            }
            // `<!-->` is whole.
            let closer = text[at + 2..end].find(CLOSER).map(|offset| at + 2 + offset);
            let last = closer.unwrap_or_else(|| at + text[at..end].trim_end().len());
            let words = text.get(start..last).unwrap_or_default();
            start = closer.map_or(last, |place| place + CLOSER.len());
            let is_closed = closer.is_some() && !words.contains(OPENER);
            comments.push(Comment { span: at..start, words, is_closed });
        }
    }
    let unused = outline.stretches.iter().flat_map(|stretch| unused_links(text, stretch.clone()));
    let spans = Vec::from_iter(comments.iter().map(|it| it.span.clone()));
    let is_apart = |it: &Comment| !is_within(&spans, it.span.start) && !it.words.contains(OPENER);
    comments.extend(unused.filter(is_apart));
    comments.sort_by_key(|comment| comment.span.start);
    comments
}

fn unused_links(text: &str, stretch: Range<usize>) -> impl Iterator<Item = Comment<'_>> {
    let mut end = stretch.start;
    text[stretch].split_inclusive('\n').filter_map(move |line| {
        let start = end;
        end += line.len();
        let rest = UNUSED_LINKS.iter().find_map(|opener| line.strip_prefix(opener))?;
        let words = rest.trim_matches([' ', '#', '<', '>', '(', ')', '"', '\n']);
        Some(Comment { span: start..start + line.trim_end().len(), words, is_closed: true })
    })
}

pub fn removed(text: &str, comments: &[Comment]) -> Edited {
    let replacements = comments.iter().map(|Comment { span, .. }| {
        let starts_line = matches!(
            text[..span.start].trim_end_matches([' ', '\t']).chars().next_back(),
            None | Some('\n')
        );
        let after = text[span.end..].trim_start_matches([' ', '\t']);
        let would_start_block = after.starts_with(['#', '`', '~', '-', '=']);
        let end = if starts_line { text.len() - after.len() } else { span.end };
        (span.start..end, if starts_line && would_start_block { EMPTY } else { "" })
    });
    Edited::new(text, replacements)
}

/// A lesson for its readers. It has the same steps, and asks the same.
pub fn without_comments(text: &str) -> String {
    let text = removed(text, &find(text)).text;
    let front_matter = text.starts_with("---").then(|| FrontMatter::of(&text, &Outline::of(&text)));
    match front_matter.flatten() {
        Some(top) => top.for_readers(&text) + &text[top.length..],
        None => text,
    }
}

/// What [`removed`] leaves in the place of some.
pub fn without_stand_ins(html: &str) -> String {
    html.replace(EMPTY, "")
}

/// Of a speaker's note. A blank line starts one, and so does an item of a list, outside formulas.
pub fn paragraphs(note: &str) -> Vec<String> {
    let is_item = |line: &str| {
        let mark = line.trim_start().split_once(' ').map_or("", |(mark, _)| mark);
        matches!(mark, "-" | "*")
            || mark.strip_suffix('.').is_some_and(|it| it.parse::<u32>().is_ok())
    };
    let (mut done, mut open) = (Vec::new(), String::new());
    for piece in pieces(note) {
        let Piece::Text(text) = piece else {
            open += piece.written();
            continue;
        };
        for line in text.split_inclusive('\n') {
            let is_blank = line.ends_with('\n') && line.trim().is_empty();
            if open.ends_with('\n') && (is_blank || is_item(line)) {
                done.push(std::mem::take(&mut open));
            }
            open += line;
        }
    }
    let all = done.iter().chain([&open]).map(|it| it.trim().to_owned());
    all.filter(|it| !it.is_empty()).collect()
}
