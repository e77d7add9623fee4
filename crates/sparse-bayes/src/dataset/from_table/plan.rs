//! Every column's role and the task: what the user has said, and guesses for the rest.

use std::collections::BTreeSet;

use super::choices::Choices;
use super::days::ORDERED_ROLES;
use super::guess::{FEW_LEVELS, Guess, Reason};
use super::names::measures_time;
use super::odd_values::counts_the_rows;
use crate::dataset::{ColumnRole, Task};
use crate::error::Error;
use crate::notes::{Note, NoteKind, Remedy};
use crate::table::Table;
use crate::table::column::{Column, Contents};
use crate::table::number::any_number;
use crate::wording::{list, quote, short};

pub struct Plan {
    pub roles: Vec<ColumnRole>,
    pub target: usize,
    pub task: Task,
    pub notes: Vec<Note>,
}

impl Plan {
    pub fn new(table: &Table, choices: &Choices) -> Result<Self, Error> {
        let (columns, mut notes) = (&table.columns, Vec::new());
        let (target, given) = choices.placed_in(table)?;
        let is_free = |j: usize| given[j].is_none() && target != Some(j);
        let mut guesses =
            Vec::from_iter((0..columns.len()).map(|j| is_free(j).then(|| columns[j].guess())));
        let target = target.unwrap_or_else(|| usual_target(columns, &guesses, &mut notes));
        guesses[target] = None;
        let task = choices.task.unwrap_or_else(|| columns[target].guess_task(table));
        if task == Task::Classification {
            leave_out_counters(columns, &mut guesses);
        }
        leave_out_what_is_too_wide(table, &mut guesses);
        let has_input = given
            .iter()
            .enumerate()
            .any(|(j, role)| j != target && role.is_some_and(ColumnRole::is_input));
        if !has_input {
            keep_a_sole_input(columns, &mut guesses);
        }
        notes.extend(account_for_left_out(columns, &guesses));
        if choices.task.is_none()
            && task == Task::Classification
            && columns[target].contents == Contents::Numbers
        {
            let name = &*columns[target].name;
            let words = format!(
                "Column {} holds a few whole numbers, which are taken as classes.",
                short(name)
            );
            notes.push(Note::new(NoteKind::Target, words).about([name]));
        }
        let role = |j: usize| guesses[j].map(Guess::role).or(given[j]).filter(|_| j != target);
        let roles = (0..columns.len()).map(|j| role(j).unwrap_or(ColumnRole::Target)).collect();
        Ok(Self { roles, target, task, notes })
    }
}

/// The last column without a given role or, if nobody would mean that, the nearest before it.
fn usual_target(columns: &[Column], guesses: &[Option<Guess>], notes: &mut Vec<Note>) -> usize {
    let mut free = guesses.iter().enumerate().rev().filter_map(|(j, guess)| Some((j, (*guess)?)));
    let Some((last, guess)) = free.next() else { return columns.len() - 1 };
    let Some(why) = columns[last].is_no_target(guess) else { return last };
    // Of two columns the first is seldom the target, unless the second is its date.
    let may_stand_in = |&(j, own): &(usize, Guess)| {
        columns[j].is_no_target(own).is_none()
            && !columns[j].is_nearly_empty()
            && (j > 0 || columns.len() > 2 || guess.is_of_dates())
    };
    let Some((chosen, _)) = free.find(may_stand_in) else { return last };
    let names = [last, chosen].map(|j| &*columns[j].name);
    let words = format!(
        "The last column, {}, {why}, so the target is {}.",
        short(names[0]),
        short(names[1])
    );
    notes.push(Note::new(NoteKind::Target, words).about(names).if_wrong(Remedy::ChooseTarget));
    chosen
}

/// Cases are often numbered class by class, so that their numbers give the class away.
fn leave_out_counters(columns: &[Column], guesses: &mut [Option<Guess>]) {
    for (column, guess) in columns.iter().zip(guesses) {
        let is_whole = || column.cells().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()));
        if *guess == Some(Guess::Number)
            && is_whole()
            && !measures_time(&column.name)
            && counts_the_rows(&Vec::from_iter(column.cells().map(any_number)))
        {
            *guess = Some(Guess::LeftOut(Reason::Counter));
        }
    }
}

/// A guess must not get a table refused for its size, so the widest categories go until the rest fit.
fn leave_out_what_is_too_wide(table: &Table, guesses: &mut [Option<Guess>]) {
    let width =
        |guess: &Option<Guess>| if let Some(Guess::Category(values)) = guess { *values } else { 1 };
    let most = Table::MAX_COLUMNS.min(Table::MAX_CELLS / table.rows());
    while guesses.iter().map(width).sum::<usize>() > most
        && let Some(widest) =
            guesses.iter_mut().max_by_key(|it| width(it)).filter(|it| width(it) > FEW_LEVELS)
    {
        *widest = Some(Guess::LeftOut(Reason::TooVaried));
    }
}

/// Even if it only numbers the rows.
fn keep_a_sole_input(columns: &[Column], guesses: &mut [Option<Guess>]) {
    if guesses.iter().flatten().any(|guess| guess.role().is_input()) {
        return;
    }
    for (column, guess) in columns.iter().zip(guesses) {
        *guess = Some(match guess {
            Some(Guess::LeftOut(Reason::OpenOrder)) => Guess::Date,
            Some(Guess::LeftOut(Reason::Identifier | Reason::Counter | Reason::TooVaried)) => {
                let are_numbers = column.present().all(|cell| any_number(cell).is_some());
                if are_numbers { Guess::Number } else { Guess::Category(column.rows()) }
            }
            _ => continue,
        });
        return;
    }
}

fn account_for_left_out(columns: &[Column], guesses: &[Option<Guess>]) -> Vec<Note> {
    let reason = |guess: &Option<Guess>| {
        if let Some(Guess::LeftOut(reason)) = guess { Some(*reason) } else { None }
    };
    let note = |shared: Reason| {
        let alike = columns.iter().zip(guesses).filter(|(_, guess)| reason(guess) == Some(shared));
        let alike = Vec::from_iter(alike.map(|(column, _)| column));
        let first = alike[0];
        let input = [if first.contents == Contents::Text {
            ColumnRole::Category
        } else {
            ColumnRole::Number
        }];
        let (why, roles): (String, &[ColumnRole]) = match shared {
            Reason::Identifier => ("as an identifier".into(), &input),
            Reason::Counter => {
                ("as a count of the rows, which may give the class away".into(), &input)
            }
            Reason::Hidden => ("as hidden in the workbook".into(), &input),
            Reason::Remarks => ("as remarks".into(), &[]),
            Reason::Empty => ("as empty, or nearly".into(), &[]),
            Reason::Constant => ("as text with one value".into(), &[]),
            Reason::TooVaried => {
                ("as text with too many values for a category".into(), &[ColumnRole::Category])
            }
            Reason::OpenOrder => {
                let example = quote(first.present().next().unwrap_or_default());
                (format!("because {example} could have the day or the month first"), &ORDERED_ROLES)
            }
        };
        let words = format!("Left out {why}: {}.", list(alike.iter().map(|it| short(&it.name))));
        let note =
            Note::new(NoteKind::ColumnsLeftOut, words).about(alike.iter().map(|it| &*it.name));
        if roles.is_empty() { note } else { note.if_wrong(Remedy::role(&first.name, roles)) }
    };
    BTreeSet::from_iter(guesses.iter().filter_map(reason)).into_iter().map(note).collect()
}
