//! Any model on the reader's own table, which never leaves the browser.

mod figures;
mod files;
mod fitting;
mod kept_list;
mod map;
mod params;
mod study;
mod summary;
mod table_view;
#[cfg(test)]
mod tests;
mod verdict;
mod weights;

use self::files::{Export, Wanted};
#[cfg(target_arch = "wasm32")]
pub use self::files::{Forecast, MadeFile};
use self::params::Params;
use self::study::Study;
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{
    DATES, DECIMAL, Form, HEADER, MISSING, NOT_MISSING, ROLES, Rereading, SHEET, State, TARGET,
    write_roles,
};
use crate::figure::Role;
use crate::jobs::{Kind, Request};

pub struct YourData;

impl Chapter for YourData {
    const ABOUT: About = About {
        id: "your-data",
        name: "Your data",
        question: "What does it make of your own table?",
        leading_figure: "fit",
        carries: &[],
        presets: &[],
    };
    const JOBS: &[Kind] = &[
        Kind::of::<Rereading>(),
        Kind::of::<Study>(),
        Kind::of::<Export>(),
        Kind::of::<files::Forecast>(),
    ];
    const TABLE_KEYS: &[&str] = &[
        TARGET,
        "task",
        "width",
        ROLES,
        "noise_sd",
        "learn_noise",
        SHEET,
        HEADER,
        DECIMAL,
        DATES,
        MISSING,
        NOT_MISSING,
    ];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        Params::read(form)
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        let Edit { key, before, after, .. } = *edit;
        match key {
            // A menu names one column, and the others keep their roles.
            ROLES => write_roles(state, &[&before.roles[..], &after.roles].concat()),
            // Another sheet is another table.
            SHEET => {
                let sheet = state.clone();
                state.remove_all(Self::TABLE_KEYS);
                state.fill_from(&sheet, SHEET);
            }
            // A column without a name may be taken for an index, which renumbers the rest.
            HEADER => state.remove_all(&[TARGET, ROLES, "task", "noise_sd", "learn_noise"]),
            // The noise was in the last target's units.
            TARGET => state.remove_all(&["noise_sd", "learn_noise"]),
            "noise_sd" => state.set("learn_noise", "0"),
            "learn_noise" if after.learns_noise => drop(state.remove("noise_sd")),
            "learn_noise" => state.set_number("noise_sd", before.noise_sd),
            "a" | "b" if before.is_linked => ["a", "b"]
                .iter()
                .for_each(|both| state.set_number(both, after.prior[usize::from(key == "b")])),
            "a" | "b" => state.set("link", "0"),
            "link" if after.is_linked => state.set_number("b", after.prior[0]),
            _ => {}
        }
    }

    fn view(params: &Params) -> View {
        let shown = params.summary();
        let earlier = if shown.is_some() { " The figures show the previous fit." } else { "" };
        let verdict = match (params.refusal(), params.current().and(shown)) {
            (Some(refusal), _) => {
                let done = if params.preview().is_read() { "fitted" } else { "read" };
                let why = format!(": {}.{earlier}", refusal.sentence());
                Verdict::new(format!("This cannot be {done}"), why)
            }
            (None, Some(summary)) => summary.verdict.clone(),
            _ => Verdict::new("Fitting", format!("…{earlier}")),
        };
        let figures = match shown {
            Some(summary) => vec![figures::fit(summary), weights::figure(summary)],
            None => vec![figures::empty("fit", "The fit"), figures::empty("kept", "What is kept")],
        };
        let read = params.read_cells();
        let readout = |name, label, value: Option<f64>| {
            Readout::number(name, label, Role::Bound, value.unwrap_or(f64::NAN))
                .because("not for this fit")
        };
        let is_bound = shown.is_some_and(|it| it.is_variational);
        let readouts = vec![
            readout("rows", "rows read", read.and_then(|it| Some(it.rows? as f64))),
            readout("kept", "rows or columns kept", shown.map(|it| it.kept as f64)),
            readout(
                "test_rms",
                "held-out error, rms",
                shown.filter(|it| it.classes.is_empty()).map(|it| it.test_error.sqrt()),
            ),
            readout(
                "test_error",
                "held-out error (mean square, or %)",
                shown.map(|it| it.test_error),
            ),
            readout("width", "kernel width r", shown.and_then(|it| it.width)),
            readout(
                "standardized",
                "inputs standardised (1 or 0)",
                shown.map(|it| u8::from(it.is_standardized).into()),
            ),
            readout("noise_sd", "noise σ", shown.and_then(|it| it.noise_sd)),
            readout(
                "log_evidence",
                if is_bound { "lower bound on the log evidence" } else { "log evidence" },
                shown.and_then(|it| it.log_evidence),
            ),
        ];
        let when_pinned = shown.filter(|_| params.is_fitted()).map(|it| it.when_pinned.clone());
        View {
            analysis: Some(table_view::analysis(params)),
            when_pinned,
            ..View::new(verdict, figures, readouts)
        }
    }

    fn download(params: &Params, key: &str) -> Option<Request> {
        let wanted = if key == "save" { Wanted::Model } else { Wanted::FittedRows };
        let stopped_after = params.current()?.summary.as_ref()?.stopped_after;
        let export = Export { study: params.study.clone(), stopped_after, wanted };
        params.is_fitted().then(|| Request::of(&export))
    }
}
