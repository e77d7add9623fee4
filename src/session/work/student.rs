//! A student's browser, for the tests of their work and of its marking.

use crate::lesson::LessonFile;
use crate::open_chapter::Waiting;
use crate::session::question_view::QuestionView;
use crate::session::{Origin, Session, SharedData};

pub const LESSON: &str = include_str!("../../../tests/stored/lesson-1.md");
pub const HAND_IN: &str = include_str!("../../../tests/stored/hand-in-1.json");

/// One browser, with a lesson's link.
pub struct Student {
    pub shared: SharedData,
    pub link: String,
}

impl Student {
    pub fn with(text: &str, variant: u64) -> Self {
        let mut shared = SharedData::default();
        shared.variant = variant;
        let link = Origin::of(shared.keep(LessonFile::read(text).unwrap())).link();
        Self { shared, link }
    }

    pub fn of_exercises() -> Self {
        Self { shared: SharedData::default(), link: "exercises-1?variant=7".into() }
    }

    /// Each in a session of its own, as after a reload.
    pub fn at(&self, keys: &str) -> Session {
        let mut session = Session::new(self.shared.clone(), false);
        assert_eq!(session.open(&format!("{}&{keys}", self.link)), []);
        session.run_jobs().unwrap();
        session
    }

    pub fn answer(&self, beat: usize, text: &str) -> QuestionView {
        let mut session = self.at(&format!("beat={beat}"));
        session.set("guess", text).unwrap();
        session.run_jobs().unwrap();
        question(&session)
    }

    /// At a = b = 0 and σ = 1 the best γ is t² − 1.
    pub fn best_gamma(&self) -> f64 {
        self.at("beat=1").chapter.state().get("observed").unwrap().parse::<f64>().unwrap().powi(2)
            - 1.0
    }
}

pub fn question(session: &Session) -> QuestionView {
    session.show(false).0.question.unwrap()
}
