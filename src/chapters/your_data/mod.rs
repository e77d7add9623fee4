//! Any model on the reader's own table, which never leaves the browser.

mod figures;
mod files;
mod fitting;
mod map;
mod params;
mod study;
mod summary;
#[cfg(test)]
mod tests;
mod verdict;
mod weights;

use sparse_bayes::ColumnRole;

use self::files::{Export, Wanted};
#[cfg(target_arch = "wasm32")]
pub use self::files::{Forecast, MadeFile};
use self::params::Params;
use self::study::{Findings, Study};
use super::{About, Chapter, Edit, Readout, Sheet, Verdict, View};
use crate::controls::{Choice, Form, ROLES, State, Upload, write_roles};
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
    const JOBS: &[Kind] =
        &[Kind::of::<Study>(), Kind::of::<Export>(), Kind::of::<files::Forecast>()];
    const TABLE_KEYS: &[&str] = &["target", "task", "width", ROLES, "noise_sd", "learn_noise"];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        Params::read(form)
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        let Edit { key, before, after, .. } = *edit;
        match key {
            // A menu names one column, and the others keep their roles.
            ROLES => write_roles(state, &[&before.roles[..], &after.roles].concat()),
            // The noise was in the last target's units.
            "target" => state.remove_all(&["noise_sd", "learn_noise"]),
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

    fn view(params @ Params { study, latest, .. }: &Params) -> View {
        let shown = latest.as_ref().and_then(|it| it.outcome.summary.as_ref());
        let earlier = if shown.is_some() { " The figures show the previous fit." } else { "" };
        let verdict = match (params.current(), shown) {
            (Some(Findings { refusal: Some(refusal), .. }), _) => {
                Verdict::new("This cannot be fitted", format!(": {refusal}.{earlier}"))
            }
            (Some(_), Some(summary)) => summary.verdict.clone(),
            _ => Verdict::new("Fitting", format!("…{earlier}")),
        };
        let figures = match shown {
            Some(summary) => vec![figures::fit(summary), weights::figure(summary)],
            None => vec![figures::empty("fit", "The fit"), figures::empty("kept", "What is kept")],
        };
        let read = latest.as_ref().filter(|it| it.job.reads_as(study)).map(|it| &it.outcome);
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
            sheet: Some(sheet(params, read)),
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

fn sheet(params: &Params, read: Option<&Findings>) -> Sheet {
    let Upload { name, preview, .. } = &*params.upload;
    let columns = preview.cells.first().map_or(0, Vec::len);
    // Until the table has been read again, the other columns keep the roles that they had.
    let latest = params.latest.as_ref().filter(|it| it.job.file == params.study.file);
    let guessed = latest.map_or(&preview.roles, |it| &it.outcome.roles);
    let role = |(column, &guess): (usize, &ColumnRole)| {
        let given = params.roles.iter().find(|(other, _)| *other == column);
        let role = match (given, guess) {
            _ if column == params.target => ColumnRole::Target,
            (Some(&(_, role)), _) => role,
            (None, ColumnRole::Target) => ColumnRole::Number,
            (None, guess) => guess,
        };
        role.name()
    };
    let choice = |(role, id)| match role {
        ColumnRole::DateDayFirst => Choice { id, label: "date, day first" },
        ColumnRole::DateMonthFirst => Choice { id, label: "date, month first" },
        _ => Choice { id, label: id },
    };
    Sheet {
        caption: format!(
            "{name}. {}",
            [&preview.account[..], read.map_or(&[][..], |it| &it.notes)].concat().join(" ")
        ),
        head: preview.names[..columns].to_vec(),
        rows: preview.cells.clone(),
        roles: guessed.iter().enumerate().take(columns).map(role).collect(),
        choices: ColumnRole::ALL.map(choice).into(),
    }
}
