//! Reading a lesson's file. It may be a stranger's, so whatever is not understood stays text.

mod blocks;
mod inline;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{CarriedTable, Fault, Lesson, Prose, Source, Stage, Step, Token, digest};

pub const MOST_BYTES: usize = 2_000_000;
pub const MOST_STEPS: usize = 200;

/// A step is built at one go, and more than this would hold up the page.
const MOST_TOKENS: usize = 4000;

pub fn too_large() -> String {
    format!("a lesson may have at most {} MB", MOST_BYTES / 1_000_000)
}

pub fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The lesson as far as it can be read, and the faults that show without opening a chapter.
/// `stage` is the figure for steps that come before any `figure` block.
pub fn read(text: &str, stage: Option<Stage>) -> (Lesson, Vec<Fault>) {
    try_read(text, stage).unwrap_or_else(|refusal| (Lesson::default(), vec![refusal]))
}

/// Fails for a lesson that is past a limit.
pub fn try_read(text: &str, stage: Option<Stage>) -> Result<(Lesson, Vec<Fault>), Fault> {
    let refused = |line, problem| Err(Fault { line, problem });
    let text = normalised(text);
    if text.len() > MOST_BYTES {
        return refused(1, too_large());
    }
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let options = Options::ENABLE_MATH
        | Options::ENABLE_TABLES
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let mut events = Parser::new_ext(&text, options).into_offset_iter().map(|(event, span)| {
        (event, 1 + line_starts.partition_point(|&start| start <= span.start))
    });
    let mut reader = Reader { first_stage: stage, ..Reader::default() };
    while let Some((event, line)) = events.next() {
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, classes, .. })
                if reader.is_at_start() =>
            {
                reader.lesson.is_homework = classes.iter().any(|class| &**class == "homework");
                reader.lesson.title = plain_text(&mut events, TagEnd::Heading(HeadingLevel::H1));
            }
            Event::Start(Tag::Heading { level: HeadingLevel::H2, classes, .. })
                if reader.open.is_empty() =>
            {
                if reader.lesson.steps.len() == MOST_STEPS {
                    return refused(line, format!("a lesson may have at most {MOST_STEPS} steps"));
                }
                let name = plain_text(&mut events, TagEnd::Heading(HeadingLevel::H2));
                let role = classes.first().and_then(|class| inline::role(class));
                let stage = reader
                    .lesson
                    .steps
                    .last()
                    .map_or(&reader.first_stage, |step| &step.stage)
                    .clone();
                let table = reader.table.clone();
                reader.lesson.steps.push(Step {
                    name,
                    line,
                    role,
                    stage,
                    table,
                    ..Step::default()
                });
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind)))
                if ["figure", "question"].contains(&kind.trim()) =>
            {
                let text = plain_text(&mut events, TagEnd::CodeBlock).into();
                if let Err(problem) = reader.block(kind.trim(), Source { line: line + 1, text }) {
                    reader.faults.push(Fault { line, problem: problem.into() });
                }
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if info.split_whitespace().next() == Some("data") =>
            {
                let (name, text) = (
                    info.trim().trim_start_matches("data"),
                    plain_text(&mut events, TagEnd::CodeBlock),
                );
                reader.table(CarriedTable::new(name.trim(), text, line));
            }
            event => reader.prose(event, line),
        }
        if reader.current_prose().len() > MOST_TOKENS {
            let advice = "start another step with ##, and put a table of data in a data block";
            return refused(line, format!("the step at line {line} is too long: {advice}"));
        }
    }
    let mut lesson = reader.lesson;
    lesson.is_homework |= lesson.is_varied();
    let mut end = text.len();
    for step in lesson.steps.iter_mut().rev() {
        let start = step.line.checked_sub(2).map_or(0, |line| line_starts[line]);
        let stage = step.stage.as_ref().map_or("", |stage| &stage.source.text);
        let table = step.table.as_ref().map(|table| format!("{} {}", table.digest, table.name));
        step.digest = digest([&text[start..end], stage, &table.unwrap_or_default()]);
        end = start;
    }
    Ok((lesson, reader.faults))
}

/// The words up to the `end` of a heading or a block. A formula keeps its dollars.
fn plain_text<'a>(events: &mut impl Iterator<Item = (Event<'a>, usize)>, end: TagEnd) -> String {
    let inside = events.map(|(event, _)| event).take_while(|event| *event != Event::End(end));
    let words = inside.map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text.into_string(),
        Event::InlineMath(tex) | Event::DisplayMath(tex) => format!("${tex}$"),
        Event::SoftBreak | Event::HardBreak => " ".into(),
        _ => String::new(),
    });
    words.collect()
}

#[derive(Default)]
struct Reader {
    lesson: Lesson,
    faults: Vec<Fault>,
    first_stage: Option<Stage>,
    table: Option<Arc<CarriedTable>>,
    /// For each element that is open, what ends it.
    open: Vec<Option<Token>>,
}

impl Reader {
    fn is_at_start(&self) -> bool {
        self.lesson.title.is_empty() && self.lesson.steps.is_empty() && self.open.is_empty()
    }

    fn current_prose(&mut self) -> &mut Prose {
        self.lesson.steps.last_mut().map_or(&mut self.lesson.opening, |step| &mut step.prose)
    }

    fn table(&mut self, table: CarriedTable) {
        let table = Arc::new(table);
        match self.lesson.steps.last_mut() {
            Some(step) if step.has_own_table => {
                let problem = "a step has one table: start another with ## for this one".into();
                return self.faults.push(Fault { line: table.line, problem });
            }
            Some(step) => (step.table, step.has_own_table) = (Some(Arc::clone(&table)), true),
            None => {}
        }
        self.table = Some(table);
    }

    fn block(&mut self, kind: &str, source: Source) -> Result<(), &'static str> {
        let step = self
            .lesson
            .steps
            .last_mut()
            .ok_or("this block needs a step: put a line with ## and a name above it")?;
        if kind == "figure" {
            if step.has_own_stage {
                return Err("a step has one figure: start another with ## for this one");
            }
            // After a faulty block the step must not seem to be about the figure before.
            (step.stage, step.has_own_stage) = (blocks::stage(source, &mut self.faults), true);
        } else {
            if step.prose.contains(&Token::Question) {
                return Err("a step has one question: start another with ## for this one");
            }
            step.question = blocks::question(source, &mut self.faults);
            step.prose.push(Token::Question);
        }
        Ok(())
    }
}
