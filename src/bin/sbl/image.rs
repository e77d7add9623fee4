//! A figure's SVG in the format that a file's name asks for.

use std::error::Error;
use std::path::Path;

use resvg::{tiny_skia, usvg};

/// As in the page: 300 dots an inch for one panel on a full page.
const PNG_SCALE: f32 = 4.0;
/// The page's own font and the symbols that it lacks, so that a figure has its words on a machine with no fonts.
const FONTS: [&[u8]; 3] = [
    include_bytes!("../../../fonts/inter-400.ttf"),
    include_bytes!("../../../fonts/inter-600.ttf"),
    include_bytes!("../../../fonts/symbols.ttf"),
];
/// Names that promise a picture or a document that cannot be written. Any other name gets SVG.
const UNWRITABLE: [&str; 23] = [
    "ai", "apng", "avif", "bmp", "docx", "emf", "eps", "gif", "heic", "heif", "ico", "jp2", "jpeg",
    "jpg", "jxl", "ppm", "pptx", "ps", "svgz", "tif", "tiff", "webp", "wmf",
];

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*extension {
            "png" => Ok(Self::Png),
            "pdf" => Ok(Self::Pdf),
            other if UNWRITABLE.contains(&other) => {
                Err(format!("cannot write .{other}; name the file .svg, .png or .pdf"))
            }
            _ => Ok(Self::Svg),
        }
    }

    pub fn convert(self, svg: String) -> Result<Vec<u8>, Box<dyn Error>> {
        match self {
            Self::Svg => Ok(svg.into_bytes()),
            Self::Png => {
                let tree = tree(&svg)?;
                let [width, height] = [tree.size().width(), tree.size().height()]
                    .map(|side| (side * PNG_SCALE) as u32);
                let mut pixels =
                    tiny_skia::Pixmap::new(width, height).ok_or("the image is too large")?;
                let scale = tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE);
                resvg::render(&tree, scale, &mut pixels.as_mut());
                Ok(pixels.encode_png()?)
            }
            Self::Pdf => svg2pdf::to_pdf(&tree(&svg)?, Default::default(), Default::default())
                .map_err(|cause| format!("cannot make the PDF: {cause}").into()),
        }
    }
}

fn with_own_fonts() -> usvg::Options<'static> {
    let mut options = usvg::Options::default();
    FONTS.into_iter().for_each(|font| options.fontdb_mut().load_font_data(font.to_vec()));
    options
}

fn tree(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    let mut options = with_own_fonts();
    // For the characters of a user's table.
    options.fontdb_mut().load_system_fonts();
    usvg::Tree::from_str(svg, &options)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Comments and tests never reach a figure.
    fn characters_in(path: &Path) -> BTreeSet<char> {
        if path.to_string_lossy().trim_end_matches(".rs").ends_with("tests") {
            BTreeSet::new()
        } else if let Ok(entries) = path.read_dir() {
            entries.flat_map(|entry| characters_in(&entry.unwrap().path())).collect()
        } else {
            let text = std::fs::read_to_string(path).unwrap();
            let code = text.lines().take_while(|&line| line != "mod tests {");
            code.filter(|line| !line.trim_start().starts_with("//")).flat_map(str::chars).collect()
        }
    }

    #[test]
    fn the_bundled_fonts_have_every_character_of_every_figure() {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let parts = ["chapters", "export", "figure", "notation.rs"];
        let used = BTreeSet::from_iter(parts.iter().flat_map(|it| characters_in(&source.join(it))));
        assert!(used.contains(&'γ'));
        let options = with_own_fonts();
        for (character, weight) in
            used.iter().filter(|it| !it.is_ascii()).flat_map(|it| [(it, 400), (it, 600)])
        {
            let svg = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' font-family='Inter' font-weight='{weight}'>\
                 <text>a {character} b</text></svg>"
            );
            let tree = usvg::Tree::from_str(&svg, &options).unwrap();
            let [usvg::Node::Text(text)] = tree.root().children() else {
                panic!("no text in {svg}")
            };
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            assert!(
                glyphs.all(|glyph| glyph.id.0 != 0),
                "add {character} in scripts/cut-fonts.mjs"
            );
        }
    }
}
