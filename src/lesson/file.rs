//! A lesson that came from outside the page: as a file, as a draft, or packed in a link.

use std::cell::OnceCell;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use sparse_bayes::unstable::text_of;

use super::{Lesson, MOST_BYTES, Step, digest, markdown, without_comments};

/// In characters. Browsers take longer links, but mail and course pages begin to cut them.
const LONGEST_PACKED: usize = 30_000;
/// Text packs to about a third. What is longer than this is not worth trying.
const MOST_BYTES_TO_PACK: usize = 20 * LONGEST_PACKED;
const BEST_COMPRESSION: u8 = 9;

pub struct LessonFile {
    pub text: String,
    /// For variant 1.
    pub lesson: Arc<Lesson>,
    /// Of its whole text.
    pub id: String,
    /// Of what it asks, so that mending its prose or its answer key leaves hand-ins valid.
    pub edition: String,
    packed: OnceCell<Option<String>>,
}

/// A lesson's file as text, or why it is none.
pub fn lesson_text(bytes: &[u8]) -> Result<String, String> {
    // UTF-16 takes two bytes for what is one here.
    if bytes.len() > 2 * MOST_BYTES {
        return Err(markdown::too_large());
    }
    let (text, _) = text_of(bytes)
        .map_err(|what| format!("the file is {what}; a lesson is plain text, in Markdown"))?;
    Ok(markdown::normalised(&text))
}

impl LessonFile {
    /// Refuses only what is past a limit. A lesson with faults is read as far as it can be.
    pub fn read(text: &str) -> Result<Self, String> {
        let text = markdown::normalised(text);
        let (lesson, _) = markdown::try_read(&text, None, 1).map_err(|fault| fault.problem)?;
        Ok(Self {
            id: format!("{:016x}", digest([&text])),
            edition: format!(
                "{:016x}",
                digest(lesson.questions().flat_map(|(_, step)| asked(step)))
            ),
            lesson: Arc::new(lesson),
            packed: OnceCell::new(),
            text,
        })
    }

    pub fn lesson_for(&self, variant: u64) -> Arc<Lesson> {
        self.lesson.for_variant(&self.text, variant)
    }

    /// The text without its comments, for a link's key `text`: zlib, in base64 for addresses. None if that is too long.
    pub fn packed(&self) -> Option<&str> {
        let pack = || {
            let text = without_comments(&self.text);
            let bytes = Some(text.as_bytes()).filter(|it| it.len() <= MOST_BYTES_TO_PACK)?;
            let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, BEST_COMPRESSION));
            (packed.len() <= LONGEST_PACKED).then_some(packed)
        };
        self.packed.get_or_init(pack).as_deref()
    }

    pub fn is_packed_as(&self, packed: &str) -> bool {
        self.packed.get().is_some_and(|own| own.as_deref() == Some(packed))
    }

    pub fn unpack(packed: &str) -> Result<Self, String> {
        let damaged = || "it is damaged, or the link was cut short".to_owned();
        let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
        let bytes = decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput {
                markdown::too_large()
            } else {
                damaged()
            }
        })?;
        let file = Self::read(&String::from_utf8(bytes).map_err(|_| damaged())?)?;
        // A link of release 0.1 may hold comments, which are not passed on.
        if without_comments(&file.text) != file.text {
            return Ok(file);
        }
        let packed = (packed.len() <= LONGEST_PACKED).then(|| packed.to_owned());
        Ok(Self { packed: packed.into(), ..file })
    }
}

/// All that a student's answer depends on. Permanent: hand-ins hold its digest.
fn asked(step: &Step) -> Vec<String> {
    let (Some(stage), Some(question)) = (&step.stage, &step.question) else { return Vec::new() };
    let Some((ask, choices)) = question.wording.split_first() else { return Vec::new() };
    let mut parts = vec![stage.link.clone(), ask.clone()];
    parts.extend(stage.vary.iter().map(|(key, [lo, hi])| format!("{key} {lo} {hi}")));
    parts.extend(
        step.table.iter().filter(|_| step.shows_table()).map(|table| table.digest.to_string()),
    );
    parts.extend(stage.problem.clone());
    parts.extend_from_slice(choices);
    parts
}
