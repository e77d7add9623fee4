//! An input's cells: read from a column, learnt from, and written as numbers.

use std::collections::HashMap;

use super::labels::level;
use super::words::Words;
use crate::dataset::ColumnRole;
use crate::dataset::coding::{Coding, Input, Kind, Place};
use crate::notes::{Note, NoteKind, Refusal, Remedy, TableErrorKind};
use crate::numerics::{mean_and_sd, range};
use crate::spelling::{DateOrder, Missing};
use crate::table::column::Column;
use crate::table::workbook::NO_RESULT;
use crate::table::{Table, dates, find};
use crate::wording::{count, list, quote, short};

/// Reads a table's columns, and gathers notes on how.
pub struct Reader<'a> {
    pub table: &'a Table,
    pub missing: Missing,
    /// Whether a coding is fixed already, so that no role can be changed.
    pub is_for_a_model: bool,
    /// If so, the file likely comes from the same program, with the same decimal mark.
    pub is_separated_as_training: bool,
    pub notes: Vec<Note>,
}

#[derive(Debug, PartialEq)]
pub enum Cells {
    /// Each is `None` if it is missing.
    Numbers(Vec<Option<f64>>),
    Words(Words),
}

impl Cells {
    pub fn has(&self, row: usize) -> bool {
        match self {
            Self::Numbers(values) => values[row].is_some(),
            Self::Words(words) => words.places[row].is_some(),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table) -> Self {
        let missing = table.options.missing.clone();
        Self {
            table,
            missing,
            is_for_a_model: false,
            is_separated_as_training: false,
            notes: Vec::new(),
        }
    }

    pub fn for_model(table: &'a Table, coding: &Coding) -> Self {
        let has_one_column = table.separator().is_none() && table.sheet().is_none();
        Self {
            missing: table.options.missing.with(&coding.missing),
            is_for_a_model: true,
            is_separated_as_training: has_one_column || table.separator() == coding.separator,
            ..Self::new(table)
        }
    }

    pub fn placed(&self, refusal: Refusal, row: usize, column: &Column) -> Refusal {
        let refusal = refusal.in_cell(self.table.lines[row], &column.name);
        match refusal.kind {
            TableErrorKind::BadCell if row == 0 && !self.table.has_header() => {
                refusal.offering("; mend that cell, or ", Remedy::SetHeader(true))
            }
            _ => refusal,
        }
    }

    pub fn check_results(&self, column: &Column) -> Result<(), Refusal> {
        let first =
            column.may_hold(NO_RESULT).then(|| column.cells().position(|it| it == NO_RESULT));
        let why = "its formula has no stored result; open the workbook in a spreadsheet, and save it again";
        first
            .flatten()
            .map_or(Ok(()), |row| Err(self.placed(TableErrorKind::Format.saying(why), row, column)))
    }

    /// For a column of the training table. Nothing is learnt of its values yet.
    pub fn new_input(
        &mut self,
        position: usize,
        role: ColumnRole,
    ) -> Result<(Input, Cells), Refusal> {
        let column = &self.table.columns[position];
        let read = self.kind_and_cells(column, role).map_err(|refusal| match refusal.kind {
            TableErrorKind::BadCell if refusal.remedy.is_none() => {
                let roles = [ColumnRole::Category, ColumnRole::Ignored];
                refusal
                    .offering("; mend or empty that cell, or ", Remedy::role(&column.name, &roles))
            }
            _ => refusal,
        });
        let place = Place { name: column.name.clone(), position };
        read.map(|(kind, cells)| (Input { place, kind }, cells))
    }

    fn kind_and_cells(
        &mut self,
        column: &Column,
        role: ColumnRole,
    ) -> Result<(Kind, Cells), Refusal> {
        let order = match role {
            ColumnRole::Category => {
                return Ok((Kind::Category { shares: Vec::new() }, self.words(column, None)?));
            }
            ColumnRole::DateDayFirst => Some(DateOrder::DayFirst),
            ColumnRole::DateMonthFirst => Some(DateOrder::MonthFirst),
            ColumnRole::Date => self.date_order(column, None)?,
            _ => {
                let read = self.numbers(column, None)?;
                return Ok((
                    Kind::Number { mean: 0.0, style: Some(read.style) },
                    Cells::Numbers(read.values),
                ));
            }
        };
        let days = self.days(column, order, None)?;
        Ok((Kind::Date { mean: 0.0, order, first_year: None }, Cells::Numbers(days)))
    }

    fn words(&mut self, column: &Column, known: Option<&[&str]>) -> Result<Cells, Refusal> {
        self.check_results(column)?;
        let words = Words::read(column, &self.missing, known);
        for cell in words.unusual().filter(|cell| known.is_none() && self.missing.holds(cell)) {
            let spelt = if cell.is_empty() { "an empty cell".into() } else { quote(cell) };
            let note = Note::new(
                NoteKind::Spelling,
                format!("In column {}, {spelt} is a value.", short(&column.name)),
            );
            self.notes
                .push(note.about([&*column.name]).if_wrong(Remedy::CountAsMissing(cell.into())));
        }
        Ok(Cells::Words(words))
    }

    /// Another table's cells, for each of a model's inputs. Fails with the first bad cell.
    pub fn inputs(&mut self, coding: &Coding, columns: &[&Column]) -> Result<Vec<Cells>, Refusal> {
        let read = |(input, &column): (&Input, &&Column)| match &input.kind {
            Kind::Category { shares } => {
                self.words(column, Some(&Vec::from_iter(shares.iter().map(|it| &*it.0))))
            }
            Kind::Number { style, .. } => {
                Ok(Cells::Numbers(self.numbers(column, style.as_ref())?.values))
            }
            Kind::Date { order, first_year, .. } => {
                let order = self.date_order(column, *order)?;
                self.days(column, order, *first_year).map(Cells::Numbers)
            }
        };
        all_or_first_refusal(coding.inputs.iter().zip(columns).map(read))
    }
}

/// Of several refusals, that of the earliest line.
pub fn all_or_first_refusal<T>(
    read: impl Iterator<Item = Result<T, Refusal>>,
) -> Result<Vec<T>, Refusal> {
    let read = Vec::from_iter(read);
    let first = read.iter().filter_map(|it| it.as_ref().err()).min_by_key(|it| it.line).cloned();
    first.map_or_else(|| read.into_iter().collect(), Err)
}

/// The mean and the range of these rows' values, or zeros if they have none.
pub fn summarise(values: &[Option<f64>], rows: &[usize]) -> (f64, [f64; 2]) {
    let present = rows.iter().filter_map(|&row| values[row]);
    present
        .clone()
        .next()
        .map_or((0.0, [0.0; 2]), |_| (mean_and_sd(present.clone()).0, range(present)))
}

impl Input {
    pub(super) fn learn(&mut self, cells: &Cells, rows: &[usize]) {
        match (&mut self.kind, cells) {
            (Kind::Number { mean, style: Some(style) }, Cells::Numbers(values)) => {
                (*mean, style.range) = summarise(values, rows);
            }
            (Kind::Date { mean, first_year, .. }, Cells::Numbers(values)) => {
                let (average, [first, last]) = summarise(values, rows);
                (*mean, *first_year) =
                    (average, Some(dates::first_year_about(first.midpoint(last))));
            }
            (Kind::Category { shares }, Cells::Words(words)) => {
                let counts = words.counts(rows.iter().copied());
                let total = counts.iter().sum::<usize>() as f64;
                let seen = words.spellings.iter().zip(counts).filter(|&(_, count)| count > 0);
                *shares = seen
                    .map(|(spelling, count)| (spelling.clone(), count as f64 / total))
                    .collect();
                shares.sort_by_cached_key(|(spelling, _)| level(spelling));
            }
            _ => {}
        }
    }

    /// For each of these spellings, its place among the values that were learnt.
    fn matched(&self, cells: &Cells) -> Vec<Option<usize>> {
        let (Kind::Category { shares }, Cells::Words(words)) = (&self.kind, cells) else {
            return Vec::new();
        };
        let known: HashMap<_, _> = shares.iter().map(|(value, _)| level(value)).zip(0..).collect();
        words.spellings.iter().map(|spelling| known.get(&level(spelling)).copied()).collect()
    }
}

/// A table's cells beside the coding that turns them into numbers.
pub struct Encoder<'a> {
    coding: &'a Coding,
    cells: &'a [Cells],
    /// For each input, as from `Input::matched`.
    matched: Vec<Vec<Option<usize>>>,
}

impl<'a> Encoder<'a> {
    pub fn new(coding: &'a Coding, cells: &'a [Cells]) -> Self {
        let matched = coding.inputs.iter().zip(cells).map(|(input, cells)| input.matched(cells));
        Self { coding, cells, matched: matched.collect() }
    }

    /// Adds one row's numbers.
    pub fn encode(&self, row: usize, coded: &mut Vec<f64>) {
        for ((input, cells), matched) in
            self.coding.inputs.iter().zip(self.cells).zip(&self.matched)
        {
            match (&input.kind, cells) {
                (Kind::Number { mean, .. } | Kind::Date { mean, .. }, Cells::Numbers(values)) => {
                    coded.push(values[row].unwrap_or(*mean));
                }
                (Kind::Category { shares }, Cells::Words(words)) if !shares.is_empty() => {
                    let first = shares.len() - input.width();
                    match words.places[row].and_then(|place| matched[place as usize]) {
                        Some(value) => {
                            coded.extend((first..shares.len()).map(|it| f64::from(it == value)))
                        }
                        None => coded.extend(input.indicated().iter().map(|(_, share)| share)),
                    }
                }
                _ => coded.push(0.0),
            }
        }
    }

    /// The inputs that are missing in a row, or have a value that training did not see.
    pub fn unknown(&self, row: usize) -> Vec<usize> {
        let is_unknown = |&input: &usize| match &self.cells[input] {
            Cells::Numbers(values) => values[row].is_none(),
            Cells::Words(words) => {
                words.places[row].is_none_or(|it| self.matched[input][it as usize].is_none())
            }
        };
        (0..self.cells.len()).filter(is_unknown).collect()
    }

    /// What stood in for missing cells and unseen values.
    pub fn notes(&self, rows: &[usize]) -> Vec<Note> {
        let gaps =
            self.cells.iter().map(|cells| rows.iter().filter(|&&row| !cells.has(row)).count());
        let gaps =
            Vec::from_iter(self.coding.column_names().zip(gaps).filter(|&(_, gaps)| gaps > 0));
        let filled = (!gaps.is_empty()).then(|| {
            let cells = count(gaps.iter().map(|(_, gaps)| gaps).sum(), "missing cell");
            let each = list(gaps.iter().map(|(name, gaps)| format!("{gaps} in {}", short(name))));
            let words = format!("Filled {cells} with the mean of the training rows: {each}.");
            Note::new(NoteKind::Filled, words).about(gaps.iter().map(|it| it.0))
        });
        let unseen = |((name, cells), matched): ((&str, &Cells), &Vec<Option<usize>>)| {
            let Cells::Words(words) = cells else { return None };
            let counts = words.counts(rows.iter().copied());
            let unseen = Vec::from_iter(
                (0..counts.len()).filter(|&it| counts[it] > 0 && matched[it].is_none()),
            );
            let rows = count(unseen.iter().map(|&place| counts[place]).sum(), "row");
            let values = list(unseen.iter().map(|&place| quote(&words.spellings[place])));
            let words = format!(
                "In {rows}, column {} has a value that training did not see, and that is taken as the average: {values}.",
                short(name)
            );
            (!unseen.is_empty()).then(|| Note::new(NoteKind::Unseen, words).about([name]))
        };
        let inputs = self.coding.column_names().zip(self.cells).zip(&self.matched);
        filled.into_iter().chain(inputs.filter_map(unseen)).collect()
    }
}

impl Coding {
    /// Another table's column for each input, and then for the target if that is needed.
    pub(super) fn columns_in<'a>(
        &self,
        table: &'a Table,
        needs_target: bool,
    ) -> Result<Vec<&'a Column>, Refusal> {
        let places = self
            .inputs
            .iter()
            .map(|input| &input.place)
            .chain(needs_target.then_some(&self.target));
        let found = table.columns.len();
        if table.has_header() && self.has_header {
            // What looks like an index here may have been an input in training.
            let all = Vec::from_iter(table.all_columns());
            let named = |place: &Place| find(all.iter().map(|column| &*column.name), &place.name);
            let absent =
                Vec::from_iter(places.clone().filter(|it| named(it).is_none()).map(|it| &*it.name));
            if !absent.is_empty() {
                return Err(table.no_columns(&absent));
            }
            return Ok(places.filter_map(named).map(|j| all[j]).collect());
        }
        let lacks_target = found + 1 == self.table_columns && !needs_target;
        if !lacks_target && found != self.table_columns {
            return Err(TableErrorKind::Shape.saying(format!(
                "it has {} and the training table {}; without headers in both they cannot be matched",
                count(found, "column"),
                self.table_columns
            )));
        }
        let shift =
            |place: &Place| usize::from(lacks_target && place.position > self.target.position);
        Ok(places.map(|place| &table.columns[place.position - shift(place)]).collect())
    }
}
