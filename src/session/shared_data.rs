//! What all the figures on a page share: the lessons that have been opened, and what outlasts a visit.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::lesson::LessonFile;

/// Where the latest lesson that no link can carry is kept, so that a reload finds it.
const LARGE_LESSON: &str = "lesson";
/// Where a tab keeps its latest lesson with notes, which the address does not hold.
const NOTED_LESSON: &str = "noted-lesson";

/// Text by name, such as the browser's local storage.
pub trait Store {
    fn recall(&self, name: &str) -> Option<String>;
    fn remember(&self, name: &str, text: &str);
    fn forget(&self, name: &str);
    /// Those that begin so.
    fn names(&self, start: &str) -> Vec<String>;
    /// Whether a student's work will be lost with the page, since the browser would not keep it.
    fn is_failing(&self) -> bool {
        false
    }
}

impl Store for RefCell<BTreeMap<String, String>> {
    fn recall(&self, name: &str) -> Option<String> {
        self.borrow().get(name).cloned()
    }

    fn remember(&self, name: &str, text: &str) {
        self.borrow_mut().insert(name.into(), text.into());
    }

    fn forget(&self, name: &str) {
        self.borrow_mut().remove(name);
    }

    fn names(&self, start: &str) -> Vec<String> {
        self.borrow().keys().filter(|name| name.starts_with(start)).cloned().collect()
    }
}

/// Clones share their contents.
#[derive(Clone)]
pub struct SharedData {
    pub store: Rc<dyn Store>,
    /// Outlasts a reload, but is this tab's own.
    pub tab_store: Rc<dyn Store>,
    /// The reader's own numbers, for homework whose link names none.
    pub variant: u64,
    /// The latest last.
    files: Rc<RefCell<Vec<Rc<LessonFile>>>>,
}

impl Default for SharedData {
    fn default() -> Self {
        Self::new(Rc::new(RefCell::new(BTreeMap::new())), 1)
    }
}

impl SharedData {
    pub fn new(store: Rc<dyn Store>, variant: u64) -> Self {
        let tab_store = Rc::new(RefCell::new(BTreeMap::new()));
        Self { store, tab_store, variant, files: Rc::default() }
    }

    /// Makes it the latest, and lets a link name it by its id.
    pub fn keep(&self, file: LessonFile) -> Rc<LessonFile> {
        let file = Rc::new(file);
        self.share(Rc::clone(&file));
        file
    }

    pub fn share(&self, file: Rc<LessonFile>) {
        let mut files = self.files.borrow_mut();
        files.retain(|other| other.id != file.id);
        files.push(file);
    }

    /// As [`keep`](Self::keep), and beyond a reload.
    pub fn keep_stored(&self, file: LessonFile) -> Rc<LessonFile> {
        if file.packed().is_none() {
            self.store.remember(LARGE_LESSON, &file.text);
        } else if file.lesson.has_notes() {
            self.tab_store.remember(NOTED_LESSON, &file.text);
        }
        self.keep(file)
    }

    pub fn forget_lessons(&self) {
        self.files.borrow_mut().clear();
    }

    /// The latest first.
    pub fn lessons(&self) -> Vec<Rc<LessonFile>> {
        self.files.borrow().iter().rev().cloned().collect()
    }

    pub fn by_id(&self, id: &str) -> Option<Rc<LessonFile>> {
        self.lessons().into_iter().find(|file| file.id == id).or_else(|| {
            let stored = LessonFile::read(&self.store.recall(LARGE_LESSON)?).ok()?;
            (stored.id == id).then(|| self.keep(stored))
        })
    }

    pub fn unpack(&self, packed: &str) -> Result<Rc<LessonFile>, String> {
        let known = self.lessons().into_iter().find(|file| file.is_packed_as(packed));
        let known = known.or_else(|| {
            let noted = LessonFile::read(&self.tab_store.recall(NOTED_LESSON)?).ok()?;
            (noted.packed() == Some(packed)).then(|| self.keep(noted))
        });
        known.map_or_else(|| Ok(self.keep_stored(LessonFile::unpack(packed)?)), Ok)
    }
}
