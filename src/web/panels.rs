//! The canvases of one figure element, and what each shows.

use std::rc::Rc;

use web_sys::HtmlCanvasElement;

use crate::Error;
use crate::figure::layout::{Picture, PlacedHandle, Pointed};
use crate::figure::render::Look;
use crate::figure::render::canvas::Screen;
use crate::figure::{Figure, Framing, Point};

struct Panel {
    name: String,
    screen: Screen,
    drawn: Option<Rc<Figure>>,
}

#[derive(Default)]
pub struct Panels {
    figures: Vec<Rc<Figure>>,
    panels: Vec<Panel>,
    /// The planes as they were when a drag began, whose frames hold still until it ends.
    held: Vec<Rc<Figure>>,
    pub are_thumbnails: bool,
}

impl Panels {
    pub fn set_figures(&mut self, mut figures: Vec<Figure>) {
        for figure in &mut figures {
            if let Some(held) = self.held.iter().find(|held| held.name == figure.name) {
                (figure.x, figure.y) = (held.x.clone(), held.y.clone());
            }
        }
        self.figures = figures.into_iter().map(Rc::new).collect();
        // A panel left behind would keep its bitmaps, and through its canvas a whole chapter's DOM.
        self.panels.retain(|panel| self.figures.iter().any(|figure| figure.name == panel.name));
    }

    /// Gives the figure of this name a canvas, in place of any it had.
    pub fn attach(&mut self, name: String, canvas: HtmlCanvasElement) -> Result<(), Error> {
        self.panels.retain(|panel| panel.name != name);
        self.panels.push(Panel { name, screen: Screen::new(canvas)?, drawn: None });
        Ok(())
    }

    pub fn hold_frames(&mut self) {
        let planes = self.figures.iter().filter(|figure| figure.framing == Framing::Plane);
        self.held = planes.cloned().collect();
    }

    /// Says whether any was held.
    pub fn release_frames(&mut self) -> bool {
        !std::mem::take(&mut self.held).is_empty()
    }

    pub fn picture(&self, name: &str) -> Option<&Picture> {
        self.panels.iter().find(|panel| panel.name == name)?.screen.picture()
    }

    pub fn pointed_at(&self, name: &str, pixel: Point) -> Option<Pointed> {
        let figure = self.figures.iter().find(|figure| figure.name == name)?;
        self.picture(name)?.pointed_at(figure, pixel)
    }

    /// Returns the figure's handles, or nothing if its canvas was up to date.
    pub fn paint(
        &mut self,
        name: &str,
        size: Point,
        look: Look,
    ) -> Result<Option<&[PlacedHandle]>, Error> {
        let figure = self.figures.iter().find(|figure| figure.name == name);
        let (figure, panel) = figure
            .zip(self.panels.iter_mut().find(|panel| panel.name == name))
            .ok_or_else(|| Error::Draw(format!("there is no figure {name}")))?;
        if panel.drawn.as_ref() == Some(figure) && panel.screen.is_set_for(size, look) {
            return Ok(None);
        }
        let lay_out = if self.are_thumbnails { Picture::thumbnail } else { Picture::new };
        panel.screen.show(lay_out(figure, size), look)?;
        panel.drawn = Some(Rc::clone(figure));
        Ok(panel.screen.picture().map(|picture| &picture.handles[..]))
    }
}
