//! A second state of a chapter, computed out of sight: a pinned one, or an end of a reveal.

use crate::Error;
use crate::chapters::View;
use crate::jobs::Request;
use crate::open_chapter::{OpenChapter, Waiting};

pub struct BackgroundState {
    chapter: OpenChapter,
    /// Once its jobs have run.
    view: Option<View>,
}

impl BackgroundState {
    pub fn new(chapter: OpenChapter) -> Self {
        Self { view: chapter.request().is_none().then(|| chapter.view()), chapter }
    }

    pub fn chapter(&self) -> &OpenChapter {
        &self.chapter
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub fn request(&self) -> Option<&Request> {
        self.chapter.request()
    }

    /// Runs its jobs on this thread.
    pub fn run_jobs(&mut self) -> Result<(), Error> {
        self.chapter.run_jobs()?;
        self.view.get_or_insert_with(|| self.chapter.view());
        Ok(())
    }

    /// Takes an outcome only if it asked for that very job, and says whether it did.
    pub fn finish(&mut self, name: &str, job: &[u8], outcome: &[u8]) -> Result<bool, Error> {
        let is_its_own = self.chapter.waits_for(name, job);
        if is_its_own {
            self.chapter.finish(name, job.to_vec(), outcome)?;
            self.view = self.chapter.request().is_none().then(|| self.chapter.view());
        }
        Ok(is_its_own)
    }
}
