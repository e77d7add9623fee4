//! A second state of a chapter, computed out of sight: a pinned one, or an end of a reveal.

use crate::Error;
use crate::chapters::View;
use crate::jobs::Request;
use crate::lab::Lab;

pub struct Aside {
    lab: Lab,
    /// Once its jobs have run.
    view: Option<View>,
}

impl Aside {
    pub fn new(lab: Lab) -> Self {
        Self { view: lab.request().is_none().then(|| lab.view()), lab }
    }

    pub fn lab(&self) -> &Lab {
        &self.lab
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub fn request(&self) -> Option<&Request> {
        self.lab.request()
    }

    /// Takes an outcome only if it asked for that very job, and says whether it did.
    pub fn finish(&mut self, name: &str, job: &[u8], outcome: &[u8]) -> Result<bool, Error> {
        let is_its_own = self.lab.waits_for(name, job);
        if is_its_own {
            self.lab.finish(name, job.to_vec(), outcome)?;
            self.view = self.lab.request().is_none().then(|| self.lab.view());
        }
        Ok(is_its_own)
    }
}
