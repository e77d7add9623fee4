//! Figures as files.

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub mod table;
#[cfg(test)]
mod tests;

use crate::Error;
use crate::chapters::View;
use crate::figure::Theme;
use crate::figure::render::svg;
use crate::open_chapter::Waiting;
use crate::session::Session;

/// The figures that a link opens, as one SVG document captioned with the verdict, the settings
/// and the link.
///
/// `link` is a whole address, its fragment, or just `chapter?key=value`.
///
/// ```
/// let svg = sparsity_lab::figure_svg("two-weights?a=0&b=0")?;
/// assert!(svg.contains("w₂ is pruned exactly"));
/// # Ok::<(), sparsity_lab::Error>(())
/// ```
///
/// # Errors
/// If the link has an unknown chapter or key, or a bad value. The page repairs such a link in
/// plain view; a file made by a script would hide the repair. A value that the link's others
/// overrule is no error: the caption has the one in use.
pub fn figure_svg(link: &str) -> Result<String, Error> {
    figure_document(link, true)
}

/// As [`figure_svg`], with or without the caption.
pub fn figure_document(link: &str, is_captioned: bool) -> Result<String, Error> {
    let mut session = Session::default();
    let problems: Vec<String> =
        session.open(link).into_iter().filter(|it| it.is_fault).map(|it| it.problem).collect();
    if !problems.is_empty() {
        return Err(Error::Link(problems.join("; ")));
    }
    session.run_jobs()?;
    let (_, view) = session.show(false);
    let caption = if is_captioned { caption(&session, &view, "") } else { String::new() };
    svg::document(&view.figures, &caption, Theme::Light)
}

/// All that is needed to make the figure again, less what would tell a hidden answer.
/// `address` is the page's public one, or empty.
pub fn caption(session: &Session, view: &View, address: &str) -> String {
    let is_stale = view.is_stale || view.figures.iter().any(|figure| figure.is_stale);
    let warning = if is_stale { "Computed for earlier settings than those below. " } else { "" };
    // A spreadsheet could take `,-1` for the start of a formula, so a table would have to alter it.
    let link = format!("{address}{}", session.cited_link()).replace(",-", ",%2D");
    let settings = Some(session.settings()).filter(|it| !it.is_empty()).map(|it| it + ".");
    let lines = [
        Some(format!("{warning}{}", view.verdict.sentence())),
        settings,
        Some(format!("Sparsity Lab {link}")),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n").trim().to_owned()
}
