//! The reader's table as it goes into a lesson. Everyone gets that, so it has only the columns in use.

use sparse_bayes::unstable::text_of;
use sparse_bayes::{Choices, ColumnRole, ReadOptions, Table};

use crate::controls::{Form, Memory, ROLES, SHEET, State, TARGET, Upload, Widget, write_roles};
use crate::figure::Role;
use crate::lesson::MOST_BYTES;
use crate::open_chapter::OpenChapter;

/// The table's text, and the chapter's state with its columns numbered as they are there.
pub fn columns_in_use(chapter: &OpenChapter, upload: &Upload) -> Result<(String, State), String> {
    let too_large = || {
        let most = MOST_BYTES / 1_000_000;
        format!("the table is too large for a lesson, which may have at most {most} MB")
    };
    let bytes = Some(upload.file.bytes())
        .filter(|bytes| (1..=MOST_BYTES).contains(&bytes.len()))
        .ok_or_else(too_large)?;
    let mut state = chapter.state().clone();
    let table = Table::read_with(bytes, &reading(&state, upload)).map_err(|why| why.to_string())?;
    // Only this sheet goes along, as text. The step's link says the rest of how it is read.
    state.remove(SHEET);
    let given = given_roles(&state);
    let target = chapter.controls().find_map(|control| match control.widget {
        Widget::Column { chosen, .. } if control.key == TARGET => {
            Some((chosen, ColumnRole::Target))
        }
        _ => None,
    });
    let said = given.iter().copied().chain(target);
    let choices =
        said.fold(Choices::default(), |choices, (column, role)| choices.role(column, role));
    let roles = table.roles(&choices).map_err(|why| why.to_string())?;
    let target = roles.iter().position(|&role| role == ColumnRole::Target).unwrap_or(0);
    let used = Vec::from_iter((0..roles.len()).filter(|&j| j == target || roles[j].is_input()));
    if used.len() == roles.len() && table.is_whole_file() {
        return Ok((text_of(bytes)?.0.into_owned(), state));
    }
    let text = table.excerpt(&used).ok_or(
        "the columns in use cannot be read without the others; delete those from the file, and open it again",
    )?;
    let moved = |column: usize| used.iter().position(|&other| other == column);
    let roles = given.iter().filter_map(|&(column, role)| Some((moved(column)?, role)));
    write_roles(&mut state, &Vec::from_iter(roles));
    state.set_number(TARGET, moved(target).unwrap_or(0) as f64 + 1.0);
    Ok((text, state))
}

fn reading(state: &State, upload: &Upload) -> ReadOptions {
    let (mut state, memory) = (state.clone(), Memory::default());
    let mut form = Form::new(&mut state, &memory);
    form.group("", Role::Data);
    form.reading(&upload.preview.sheets)
}

/// From a state that the chapter has checked.
fn given_roles(state: &State) -> Vec<(usize, ColumnRole)> {
    let read = |item: &str| {
        let (column, role) = item.split_once('-')?;
        Some((column.parse::<usize>().ok()?.checked_sub(1)?, ColumnRole::named(role)?))
    };
    state.get(ROLES).unwrap_or_default().split(',').filter_map(read).collect()
}
