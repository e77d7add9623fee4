//! A class's marks, for the page and for a spreadsheet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sparse_bayes::unstable::writer::text_cell;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassResults {
    /// The lesson's title. Empty if no hand-in was marked.
    pub title: String,
    /// Which copy of the lesson gave the answers.
    pub source: String,
    /// Of its last change, in milliseconds since 1970. 0 if that is not known.
    pub time: f64,
    /// How many of the students had its questions in other words.
    pub reworded: usize,
    pub other_keys: Vec<OtherKey>,
    /// The names of its steps that ask something.
    pub questions: Vec<String>,
    /// By name.
    pub students: Vec<Student>,
    /// A file's name, and the rest of a sentence that says why.
    pub skipped: Vec<(String, String)>,
    pub set_aside: Vec<SetAside>,
}

/// Answers about `your-data` that were given in another version of the engine, which alone can mark them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SetAside {
    /// From 1.
    pub question: usize,
    pub engine: String,
    /// Their names.
    pub students: Vec<String>,
}

/// A text that the teacher could match by hand to the hand-ins for one edition.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OtherKey {
    pub edition: String,
    pub edition_title: String,
    pub hand_ins: usize,
    pub are_skipped: bool,
    /// This and the rest are the text's.
    pub id: String,
    pub title: String,
    pub source: String,
    pub time: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Student {
    pub name: String,
    pub file: String,
    pub variant: u32,
    /// How many answers are right.
    pub score: usize,
    /// How many questions count for this student.
    pub out_of: usize,
    pub answers: Vec<MarkedAnswer>,
    /// Whether another hand-in has this name.
    pub has_namesake: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MarkedAnswer {
    pub ruling: Ruling,
    /// A number in full, a choice's words, or a state's keys.
    pub given: String,
    /// The same for the engine's answer, with this student's numbers.
    pub expected: String,
    pub tries: u32,
    pub was_shown: bool,
    /// The version that it was given in, if it is set aside for that.
    pub other_engine: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Right,
    Wrong,
    Blank,
    /// With this student's numbers no answer could be right, which is the lesson's fault.
    Void,
    /// See [`SetAside`].
    SetAside,
}

impl Student {
    pub fn add(&mut self, answer: MarkedAnswer) {
        self.score += usize::from(answer.ruling == Ruling::Right);
        self.out_of += usize::from(!matches!(answer.ruling, Ruling::Void | Ruling::SetAside));
        self.answers.push(answer);
    }
}

impl ClassResults {
    /// Orders the students, and names those whose answers are set aside.
    pub fn finished(mut self) -> Self {
        self.students.sort_by_cached_key(|it| (it.name.to_lowercase(), it.file.clone()));
        let mut names: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for student in &self.students {
            for (answer, question) in student.answers.iter().zip(1..) {
                let Some(engine) = answer.other_engine.clone() else { continue };
                names.entry((question, engine)).or_default().push(student.name.clone());
            }
        }
        let group = |((question, engine), students)| SetAside { question, engine, students };
        Self { set_aside: names.into_iter().map(group).collect(), ..self }
    }

    /// One row for each student, and five columns for each question.
    pub fn csv(&self) -> String {
        let of_questions = (1..=self.questions.len()).flat_map(|number| {
            ["mark", "answer", "expected", "tries", "shown"].map(|what| format!("q{number}_{what}"))
        });
        let head = ["name", "file", "variant", "score", "out_of"]
            .map(String::from)
            .into_iter()
            .chain(of_questions);
        let rows = self.students.iter().map(|student| {
            let own = [
                text_cell(&student.name),
                text_cell(&student.file),
                student.variant.to_string(),
                student.score.to_string(),
                student.out_of.to_string(),
            ];
            Vec::from_iter(
                own.into_iter().chain(student.answers.iter().flat_map(MarkedAnswer::cells)),
            )
        });
        [Vec::from_iter(head)]
            .into_iter()
            .chain(rows)
            .map(|cells| cells.join(",") + "\r\n")
            .collect()
    }
}

impl MarkedAnswer {
    fn cells(&self) -> [String; 5] {
        let mark = match self.ruling {
            Ruling::Right => "1",
            Ruling::Wrong | Ruling::Blank => "0",
            Ruling::Void | Ruling::SetAside => "",
        };
        let expected = self.other_engine.as_ref().map_or(self.expected.clone(), |engine| {
            format!("set aside: mark it in the page that was handed out (version {engine})")
        });
        [
            mark.into(),
            text_cell(&self.given),
            text_cell(&expected),
            self.tries.to_string(),
            u8::from(self.was_shown).to_string(),
        ]
    }
}
