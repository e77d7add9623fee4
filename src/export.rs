//! A chapter's figures as a file.

use crate::Error;
use crate::figure::Theme;
use crate::figure::render::svg;
use crate::lab::Lab;

/// The figures that a link opens, as one SVG document captioned with the verdict and the link.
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
/// plain view; a file made by a script would hide the repair.
pub fn figure_svg(link: &str) -> Result<String, Error> {
    let mut lab = Lab::default();
    let problems: Vec<String> = lab.open(link).into_iter().map(|notice| notice.problem).collect();
    if !problems.is_empty() {
        return Err(Error::Link(problems.join("; ")));
    }
    lab.run_jobs()?;
    let view = lab.view();
    let caption = format!("{}\nSparsity Lab {}", view.verdict.sentence(), lab.link());
    svg::sheet(&view.figures, &caption, Theme::Light)
}
