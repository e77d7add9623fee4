//! The links that are made for other people. They open anywhere, and hold nobody's homework.

use super::Session;
use super::display_mode::DisplayMode;
use crate::controls::State;

/// Those that name a homework's problem. The rest hold an answer, or numbers that the variant drew.
const PROBLEM_KEYS: &[&str] = &["text", "id", "beat", "read", "sheet", "variant"];

impl Session {
    /// The same state for someone else: the whole page, in the reading layout.
    pub fn shared_link(&self) -> String {
        self.for_others(&self.mode.for_a_reader())
    }

    /// The link for a frame that shows only these controls and figures.
    pub fn embedding(&self, controls: Vec<String>, figures: Vec<String>) -> String {
        let (controls, figures) = (Some(controls), Some(figures).filter(|names| !names.is_empty()));
        self.for_others(&DisplayMode { embed: true, controls, figures, ..DisplayMode::default() })
    }

    /// A link short enough for a caption: to the chapter, if the step's own would hold a whole
    /// lesson. Empty while the chapter would tell a hidden answer.
    pub fn cited_link(&self) -> String {
        if self.origin().is_none_or(|origin| origin.file().is_none()) {
            let (id, state) = self.unframed();
            format!("#/{id}{state}")
        } else if self.is_hiding() {
            String::new()
        } else {
            self.chapter.link()
        }
    }

    /// What someone who hands out the shared link should know of it, in sentences.
    pub fn sharing_caveats(&self) -> Vec<&'static str> {
        let Some(place) = self.content.place() else { return Vec::new() };
        let file = place.origin.file();
        let caveats = [
            (place.lesson.is_homework, "The link holds none of your answers."),
            (
                file.is_some() && place.origin.is_varied(),
                "Each student who opens it gets numbers of their own.",
            ),
            (
                file.is_some_and(|it| it.packed().is_none()),
                "This lesson is too long to fit in a link, so this one opens only in a page that was saved with it. Use “Share the lesson” to save one.",
            ),
        ];
        caveats.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
    }

    fn for_others(&self, mode: &DisplayMode) -> String {
        let (id, mut state) = self.unframed();
        if self.content.place().is_some_and(|place| place.lesson.is_homework) {
            let mut problem = State::default();
            problem.copy_from(&state, PROBLEM_KEYS);
            state = problem;
        }
        if let Some(file) = self.origin().and_then(|origin| origin.file()) {
            // Without one, a file's link stands for the reader's own.
            state.remove("variant");
            if let Some(packed) = file.packed() {
                state.remove("id");
                state.set("text", packed);
            }
        }
        mode.write(&mut state);
        format!("#/{id}{state}")
    }
}
