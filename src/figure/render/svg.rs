//! Writing figures as one SVG document.

use plotters::prelude::{DrawingBackend, SVGBackend};

use super::{HALO, Look, Surface, draw, oversampled, paint};
use crate::Error;
use crate::figure::layout::{Align, Paint, Picture, Rect, Shape, Text};
use crate::figure::{Dots, Figure, Handle, Layer, Mark, Point, Role, Theme};

const PANEL: Point = [620.0, 430.0];
const COLUMNS: usize = 2;
const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 26.0;
const CAPTION_SIZE: f64 = 13.0;
/// Inkscape and librsvg ignore an embedded font. Arial and its clones are no wider than ours.
const FONT_FAMILY: &str = "'Lab Sans', Inter, Arial, 'Liberation Sans', sans-serif";
/// The widest font that they may fall back on, DejaVu Sans, against ours.
const WIDEST_FALLBACK: f64 = 1.2;

/// The figures, two to a row and each under its title, above a caption.
pub fn document(figures: &[Figure], caption: &str, theme: Theme) -> Result<String, Error> {
    let look = Look { theme, highlight: None };
    let cell = [PANEL[0] + MARGIN, PANEL[1] + TITLE_HEIGHT + MARGIN];
    let width = MARGIN + cell[0] * figures.len().clamp(1, COLUMNS) as f64;
    let caption_top = MARGIN + cell[1] * figures.len().div_ceil(COLUMNS) as f64;
    let lines = caption_lines(caption, (width - 2.0 * MARGIN) / WIDEST_FALLBACK);
    let leading = 1.5 * CAPTION_SIZE;
    let height = (caption_top + leading * lines.len() as f64 + MARGIN / 2.0).ceil();

    let mut svg = Svg(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {} {}\" font-family=\"{FONT_FAMILY}\" \
         stroke-linejoin=\"round\">\n<title>{}</title>\n<desc>{}</desc>\n",
        oversampled(width),
        oversampled(height),
        escape(caption.lines().next().unwrap_or_default()),
        // Unbroken, so that the link can be copied.
        escape(&caption.replace('\n', " ")),
    ));
    let background =
        Shape::rect(Rect::new([0.0; 2], [width, height]), Paint(Role::Background, 1.0));
    svg.shape(&background, None, look)?;
    for (index, figure) in figures.iter().enumerate() {
        let x = oversampled(MARGIN + cell[0] * (index % COLUMNS) as f64);
        let y = oversampled(MARGIN + TITLE_HEIGHT + cell[1] * (index / COLUMNS) as f64);
        svg.0 += &format!(
            "<g data-figure=\"{}\" transform=\"translate({x} {y})\">\n<desc>{}</desc>\n",
            figure.name,
            escape(&figure.description),
        );
        let title = Text::new(&figure.title, [0.0, -TITLE_HEIGHT / 1.5], Align::Start, 16.0);
        svg.text(&title.strong(Role::Prior), look)?;
        let picture = Picture::new(&at_rest(figure), PANEL);
        paint(&mut svg, picture.axes.iter().flatten().chain(&picture.shapes), look)?;
        svg.0 += "</g>\n";
    }
    for (row, line) in lines.into_iter().enumerate() {
        let at = [MARGIN, caption_top + leading * row as f64];
        svg.text(&Text::new(line, at, Align::Start, CAPTION_SIZE), look)?;
    }
    Ok(svg.0 + "</svg>\n")
}

/// A link has no spaces, so it is broken wherever it must be.
fn caption_lines(caption: &str, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for line in Text::wrap(caption, CAPTION_SIZE, width) {
        let pieces = (Text::width(&line, CAPTION_SIZE) / width).ceil().max(1.0) as usize;
        let letters: Vec<char> = line.chars().collect();
        lines.extend(letters.chunks(letters.len().div_ceil(pieces).max(1)).map(String::from_iter));
    }
    lines
}

/// On paper there is nothing to drag, so a handle is a plain symbol.
fn at_rest(figure: &Figure) -> Figure {
    let mut figure = figure.clone();
    figure.remove_layer(Layer::Hint);
    figure.marks.retain(|mark| !matches!(mark, Mark::Handle(Handle { is_shy: true, .. })));
    for mark in &mut figure.marks {
        if let Mark::Handle(Handle { role, at, symbol, .. }) = *mark {
            *mark = Dots::new(role, symbol, [at]).radius(4.5).into();
        }
    }
    figure
}

struct Svg(String);

impl Surface for Svg {
    /// Plotters writes only whole documents, so this takes the element out of one.
    fn shape(&mut self, shape: &Shape, dashes: Option<[f64; 2]>, look: Look) -> Result<(), Error> {
        let mut document = String::new();
        let mut backend = SVGBackend::with_string(&mut document, (1, 1));
        draw(&mut backend, shape, look)?;
        backend.present().map_err(|error| Error::Draw(error.to_string()))?;
        drop(backend);
        let body = document.split_once('>').map_or("", |(_, body)| body);
        let element = body.trim().trim_end_matches("</svg>").trim();
        self.0 += &match dashes {
            Some([on, off]) => format!("<g stroke-dasharray=\"{on} {off}\">{element}</g>\n"),
            None => format!("{element}\n"),
        };
        Ok(())
    }

    fn text(&mut self, text: &Text, look: Look) -> Result<(), Error> {
        let anchor = match text.align {
            Align::Start => "start",
            Align::Middle => "middle",
            Align::End => "end",
        };
        let halo = if text.halo {
            let (background, width) = (look.theme.hex(Role::Background), oversampled(HALO));
            format!(
                " stroke=\"{background}\" stroke-opacity=\"0.85\" stroke-width=\"{width}\" paint-order=\"stroke\""
            )
        } else {
            String::new()
        };
        self.0 += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" font-weight=\"{}\" text-anchor=\"{anchor}\" \
             fill=\"{}\"{halo}>{}</text>\n",
            oversampled(text.at[0]),
            oversampled(text.baseline()),
            oversampled(text.size),
            // Some readers know only the hundreds.
            if text.strong { 600 } else { 400 },
            look.theme.hex(text.role),
            escape(&text.text),
        );
        Ok(())
    }
}

/// Text stays text. XML cannot hold control characters at all.
fn escape(text: &str) -> String {
    let printable: String = text.chars().filter(|c| !c.is_control()).collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
