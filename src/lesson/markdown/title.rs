//! A draft's title, for the editor. It is found as the reader finds it, without reading the steps.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use serde::Serialize;

use super::lift::Lifted;
use super::{OPTIONS, normalised, plain_text};

/// Puts `text` in place of some whole lines, or before a line.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LineEdit {
    /// From 1: the first that is replaced, and the first that stays.
    pub lines: (usize, usize),
    pub text: String,
}

/// As it is written. Empty if there is none.
pub fn title_of(text: &str) -> String {
    let lifted = Lifted::of(&normalised(text));
    let of_heading = heading(&lifted).map(|(title, _)| title);
    of_heading.or(lifted.front_matter.map(|it| it.title)).unwrap_or_default()
}

/// Gives the title the class `homework`, or takes that away.
pub fn homework_edit(text: &str, is_homework: bool) -> LineEdit {
    let text = normalised(text);
    let lifted = Lifted::of(&text);
    let Some((_, line)) = heading(&lifted) else {
        let line = lifted.line_after_front_matter();
        let title = lifted.front_matter.map(|it| it.title).filter(|title| !title.is_empty());
        let heading =
            with_class(&format!("# {}", title.as_deref().unwrap_or("Homework")), is_homework);
        let gap = if line > 1 { "\n" } else { "" };
        return LineEdit { lines: (line, line), text: format!("{gap}{heading}\n\n") };
    };
    let written = text.lines().nth(line - 1).unwrap_or_default();
    let (heading, comment) = written.split_at(written.rfind(" <!--").unwrap_or(written.len()));
    LineEdit {
        lines: (line, line + 1),
        text: format!("{}{comment}\n", with_class(heading, is_homework)),
    }
}

/// The words and the line of the `# Title`, which comes before any step.
fn heading(lifted: &Lifted) -> Option<(String, usize)> {
    let mut events = Parser::new_ext(lifted.markdown(), OPTIONS)
        .into_offset_iter()
        .map(|(event, span)| (event, span.start));
    let mut depth = 0;
    loop {
        match events.next()? {
            (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), start) if depth == 0 => {
                let words = plain_text(&mut events, TagEnd::Heading(HeadingLevel::H1));
                if !words.is_empty() {
                    return Some((lifted.restored(&words), lifted.line(start)));
                }
            }
            (Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }), _) if depth == 0 => {
                return None;
            }
            (Event::Start(_), _) => depth += 1,
            (Event::End(_), _) => depth -= 1,
            _ => {}
        }
    }
}

fn with_class(heading: &str, is_homework: bool) -> String {
    const CLASS: &str = ".homework";
    let heading = heading.trim_end();
    let split = heading.strip_suffix('}').and_then(|rest| rest.rsplit_once('{'));
    let (words, attributes) = split
        .filter(|(_, inside)| inside.trim_start().starts_with(['.', '#']))
        .unwrap_or((heading, ""));
    let others = attributes.split_whitespace().filter(|it| *it != CLASS);
    match &*Vec::from_iter(others.chain(is_homework.then_some(CLASS))).join(" ") {
        "" => words.trim_end().into(),
        attributes => format!("{} {{{attributes}}}", words.trim_end()),
    }
}

#[cfg(test)]
mod tests {
    use super::super::read;
    use super::*;

    fn edited(text: &str, is_homework: bool) -> String {
        let LineEdit { lines: (first, next), text: new } = homework_edit(text, is_homework);
        let lines = || text.split_inclusive('\n');
        lines().take(first - 1).chain([&*new]).chain(lines().skip(next - 1)).collect()
    }

    #[test]
    fn the_editor_finds_the_title_that_readers_get_and_can_make_it_homework() {
        for text in [
            "# Mine\n\n## S\n",
            "Mine\n====\n",
            "<!--\n# Not this\n-->\n# Mine <!-- a note -->\n",
            "```\n# Not this\n```\n> # Nor this\n\n# Mine {#top .wide}\n",
            "---\ntitle: 'Mine'\n---\n\n## S\n# Not this\n",
            "---\ntitle: Mine\n---",
            "---\ntitle: Not this\n---\n# Mine\n",
        ] {
            assert_eq!([title_of(text), read(text, None).0.title], ["Mine"; 2], "{text}");
            let set = edited(text, true);
            for (text, is_homework) in [(edited(&set, false), false), (set, true)] {
                let lesson = read(&text, None).0;
                assert_eq!((&*lesson.title, lesson.is_homework), ("Mine", is_homework), "{text}");
            }
        }
        assert_eq!(edited("## S\n", true), "# Homework {.homework}\n\n## S\n");
    }
}
