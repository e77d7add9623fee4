//! A column as dates, in days from 1970.

use std::collections::HashSet;

use super::cells::Reader;
use crate::dataset::ColumnRole;
use crate::notes::{Note, NoteKind, Refusal, Remedy, TableErrorKind};
use crate::spelling::DateOrder;
use crate::table::column::Column;
use crate::table::dates;
use crate::wording::{quote, short};

/// So many cells show whether a column holds dates.
const TRIED: usize = 200;
const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];
pub const ORDERED_ROLES: [ColumnRole; 2] = [ColumnRole::DateDayFirst, ColumnRole::DateMonthFirst];

/// What a column's own cells say of the order of day and month.
#[derive(Clone, Copy, PartialEq)]
pub enum Dating {
    NoDates,
    /// `None` if no date needs one.
    Settled(Option<DateOrder>),
    Open,
}

impl Column {
    pub(super) fn dating(&self) -> Dating {
        let sample = self.present().take(TRIED);
        let is_mostly = |order| {
            2 * sample.clone().filter_map(|cell| dates::read(cell, order)).count()
                > sample.clone().count()
        };
        if !(is_mostly(None) || ORDERS.into_iter().any(|order| is_mostly(Some(order)))) {
            return Dating::NoDates;
        }
        let (mut votes, mut is_open, mut needs_order) = ([0_usize; 2], false, false);
        // A date that begins with its year or a word has one reading, and is slow to read thrice.
        let may_need_order = |cell: &&str| matches!(cell.find(['/', '-']), Some(1 | 2 | 6..=14));
        let different = HashSet::<&str>::from_iter(self.present().filter(may_need_order));
        for cell in different.into_iter().filter(|cell| dates::read(cell, None).is_none()) {
            match ORDERS.map(|order| dates::read(cell, Some(order))) {
                [Some(one), Some(other)] => {
                    (is_open, needs_order) = (is_open || one != other, true)
                }
                [Some(_), None] => votes[0] += 1,
                [None, Some(_)] => votes[1] += 1,
                [None, None] => {}
            }
        }
        match (votes, self.options.date_order) {
            ([day, month], _) if day != month => {
                Dating::Settled(Some(ORDERS[usize::from(month > day)]))
            }
            ([0, _], _) if !needs_order => Dating::Settled(None),
            (_, Some(given)) => Dating::Settled(Some(given)),
            // The first of January says nothing of the order.
            ([0, _], None) if !is_open && sample.count() == 1 => Dating::Settled(Some(ORDERS[0])),
            _ => Dating::Open,
        }
    }
}

impl Reader<'_> {
    /// The order that its cells prove or the user gave, or else the `usual` one.
    pub fn date_order(
        &self,
        column: &Column,
        usual: Option<DateOrder>,
    ) -> Result<Option<DateOrder>, Refusal> {
        match column.dating() {
            Dating::Settled(order) => Ok(order.or(usual)),
            Dating::Open if usual.is_none() => {
                let is_open = |&(_, cell): &(usize, &str)| {
                    dates::read(cell, None).is_none()
                        && dates::read(cell, Some(ORDERS[0])).is_some()
                };
                let (row, cell) = column.cells().enumerate().find(is_open).unwrap_or_default();
                let why = format!("{} could have the day or the month first", quote(cell));
                let remedy = match self.is_for_a_model {
                    true => Remedy::SetDateOrder,
                    false => Remedy::role(&column.name, &ORDERED_ROLES),
                };
                Err(self.placed(
                    TableErrorKind::Ambiguous.saying(why).offering("; ", remedy),
                    row,
                    column,
                ))
            }
            _ => Ok(usual),
        }
    }

    /// Without a `first_year`, a training table's two-digit years fall where they lie closest together.
    pub fn days(
        &mut self,
        column: &Column,
        order: Option<DateOrder>,
        first_year: Option<i32>,
    ) -> Result<Vec<Option<f64>>, Refusal> {
        self.check_results(column)?;
        let moments = Vec::from_iter(column.cells().map(|cell| dates::read(cell, order)));
        let own_years =
            || dates::first_year(moments.iter().flatten()).filter(|_| !self.is_for_a_model);
        let first_year = first_year.or_else(own_years);
        let read =
            |(row, cell): (usize, &str)| match moments[row].and_then(|it| it.days(first_year)) {
                _ if self.missing.holds(cell) => Ok(None),
                None => {
                    let why = format!("{} is not a date like 2021-04-03", quote(cell));
                    Err(self.placed(TableErrorKind::BadCell.saying(why), row, column))
                }
                days => Ok(days),
            };
        let days: Vec<_> = column.cells().enumerate().map(read).collect::<Result<_, _>>()?;
        let example =
            column.cells().zip(&days).find_map(|(cell, days)| Some((cell, dates::iso((*days)?)?)));
        if let Some((cell, date)) =
            example.filter(|(cell, date)| !cell.starts_with(&date[..date.len().min(4)]))
        {
            let words =
                format!("In column {}, {} is read as {date}.", short(&column.name), quote(cell));
            self.notes.push(Note::new(NoteKind::Spelling, words).about([&*column.name]));
        }
        Ok(days)
    }
}
