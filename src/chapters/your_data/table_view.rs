//! The table beside its fit: its columns with their roles, and the notes on how it was read.

use sparse_bayes::ColumnRole;

use super::params::Params;
use crate::chapters::{Analysis, ColumnView};
use crate::controls::{Choice, Remark};
use crate::notation::count;

pub fn analysis(params: &Params) -> Analysis {
    let preview = params.preview();
    // Until the table has been read again, the other columns keep the roles that they had.
    let latest = params.latest.as_ref().filter(|it| it.job.has_table_of(&params.study));
    let guessed = latest.map_or(&preview.roles, |it| &it.outcome.roles);
    let column = |(column, (name, sample)): (usize, (&String, &String))| {
        let given = params.roles.iter().find(|(other, _)| *other == column);
        let role = match (given, guessed.get(column).or(preview.roles.get(column))) {
            _ if column == params.target => Some(ColumnRole::Target),
            (Some(&(_, role)), _) => Some(role),
            (None, Some(ColumnRole::Target)) => Some(ColumnRole::Number),
            (None, guess) => guess.copied(),
        };
        let role = role.map_or("", ColumnRole::name);
        ColumnView { name: name.clone(), sample: sample.clone(), role }
    };
    let choice = |(role, id)| match role {
        ColumnRole::DateDayFirst => Choice { id, label: "date, day first" },
        ColumnRole::DateMonthFirst => Choice { id, label: "date, month first" },
        _ => Choice { id, label: id },
    };
    let of_cells = params.read_cells().map_or(&[][..], |it| &it.notes);
    let shown = params.summary();
    let refusal = params.refusal();
    let size = format!("{}, {}", count(preview.rows, "row"), count(preview.names.len(), "column"));
    Analysis {
        name: params.upload.name.clone(),
        size: if preview.is_read() { size } else { String::new() },
        columns: preview.names.iter().zip(&preview.samples).enumerate().map(column).collect(),
        roles: ColumnRole::ALL.map(choice).into(),
        notes: preview.account.iter().chain(of_cells).map(Remark::clone).collect(),
        is_refused: refusal.is_some(),
        way_out: refusal.and_then(|it| it.offer.clone()),
        has_fit: shown.is_some(),
        kept: shown.filter(|_| refusal.is_none()).map(|it| it.list.clone()),
    }
}
