//! LaTeX's ways to display several lines, as the few that the page lays out.

use super::{argument, commands, tokens};

/// The name of the environment that a text starts with, and what follows `\begin{…}`.
pub fn begun(tex: &str) -> Option<(&str, &str)> {
    let rest = tex.strip_prefix(r"\begin{")?;
    let length =
        rest.bytes().take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'*').count();
    Some((&rest[..length], rest[length..].strip_prefix('}')?))
}

/// Whether it is mathematics even with no dollars around it.
pub fn is_mathematical(name: &str) -> bool {
    const NAMES: &str = "equation displaymath align aligned alignat flalign eqnarray gather \
        gathered multline split cases array matrix pmatrix bmatrix vmatrix";
    NAMES.split(' ').any(|known| known == name.strip_suffix('*').unwrap_or(name))
}

/// Nothing is numbered but by `\tag`: a step is also shown alone, where a count would start again.
pub fn usual_form(tex: &str, is_displayed: bool) -> String {
    let tex = without_labels(tex);
    let whole = begun(&tex).and_then(|(name, rest)| {
        let end = format!(r"\end{{{name}}}");
        Some((name.trim_end_matches('*'), rest.strip_suffix(&end).filter(|it| !it.contains(&end))?))
    });
    let within = |name: &str, lines: &str| format!(r"\begin{{{name}}}{lines}\end{{{name}}}");
    let (aligned, gathered) =
        if is_displayed { ("align*", "gather*") } else { ("aligned", "gathered") };
    match whole {
        Some(("equation" | "displaymath", inside)) => inside.trim().into(),
        Some(("align" | "flalign", lines)) => within(aligned, lines),
        Some(("gather" | "multline", lines)) => within(gathered, lines),
        Some(("alignat", lines)) => within("alignat*", lines),
        Some(("eqnarray", lines)) => within("darray", &format!("{{rcl}}{lines}")),
        _ if is_displayed && has_outermost(&tex, "&") => within(aligned, &tex),
        _ if is_displayed && has_outermost(&tex, r"\\") => within(gathered, &tex),
        _ => tex,
    }
}

/// Outside all braces and environments.
fn has_outermost(tex: &str, wanted: &str) -> bool {
    let mut depth = 0;
    tokens(tex).any(|(_, token)| {
        depth += i32::from(matches!(token, "{" | r"\begin"));
        depth -= i32::from(matches!(token, "}" | r"\end"));
        depth == 0 && token == wanted
    })
}

fn without_labels(mut tex: &str) -> String {
    let mut kept = String::new();
    while let Some((at, name)) =
        commands(tex).find(|(_, name)| matches!(*name, r"\label" | r"\nonumber" | r"\notag"))
    {
        kept += &tex[..at];
        tex = &tex[at + name.len()..];
        if name == r"\label" {
            tex = argument(tex).map_or(tex, |(_, rest)| rest);
        }
    }
    kept + tex
}
