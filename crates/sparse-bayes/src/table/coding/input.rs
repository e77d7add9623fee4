//! One column as a model's input: a number, a date in days, or a category as indicators.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Fault, Place};
use crate::error::Error;
use crate::learners::design::MAX_MAGNITUDE;
use crate::numerics::mean_and_sd;
use crate::table::columns::Contents;
use crate::table::dates::{self, Order};
use crate::table::number::is_missing;
use crate::table::roles::{Role, Surface};
use crate::table::{Column, labels, list, quote, short};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    #[serde(rename = "column")]
    pub(super) place: Place,
    #[serde(rename = "is")]
    kind: Kind,
}

/// A missing cell becomes the training rows' mean: for a category, its values' shares.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Number { mean: f64 },
    Date { mean: f64, order: Option<Order> },
    Category { shares: Vec<(String, f64)> },
}

/// A column's cells, each `None` if it is missing.
pub enum Cells {
    Numbers {
        values: Vec<Option<f64>>,
        are_truths: bool,
    },
    /// Each cell's place among the `spellings`, of which no two are alike.
    Words {
        places: Vec<Option<usize>>,
        spellings: Vec<String>,
    },
}

impl Cells {
    pub fn has(&self, row: usize) -> bool {
        match self {
            Self::Numbers { values, .. } => values[row].is_some(),
            Self::Words { places, .. } => places[row].is_some(),
        }
    }

    fn words(column: &Column) -> Self {
        let (mut by_cell, mut by_level, mut spellings) =
            (HashMap::new(), HashMap::new(), Vec::new());
        let mut place = |cell| {
            *by_cell.entry(cell).or_insert_with(|| {
                *by_level.entry(labels::level(cell)).or_insert_with(|| {
                    spellings.push(String::from(cell));
                    spellings.len() - 1
                })
            })
        };
        // Among words, "None" names a value as often as "Low" does.
        let places = column
            .cells()
            .map(|cell| {
                (!is_missing(cell) || cell.eq_ignore_ascii_case("none")).then(|| place(cell))
            })
            .collect();
        Self::Words { places, spellings }
    }
}

impl Input {
    pub(super) fn number(place: Place, mean: f64) -> Self {
        Self { place, kind: Kind::Number { mean } }
    }

    pub(super) fn new(
        place: Place,
        role: Role,
        column: &Column,
        surface: Surface,
    ) -> Result<Self, Error> {
        let order = match role {
            Role::Category => {
                return Ok(Self { place, kind: Kind::Category { shares: Vec::new() } });
            }
            Role::DateDayFirst => Some(Order::DayFirst),
            Role::DateMonthFirst => Some(Order::MonthFirst),
            Role::Date => match column.date_orders()[..] {
                [] => None,
                [order] => order,
                _ => {
                    let way =
                        surface.to_change(&place.name, &[Role::DateDayFirst, Role::DateMonthFirst]);
                    let cell = quote(column.present().next().unwrap_or_default());
                    return Err(Error::Table(format!(
                        "column {}: {cell} could have the day or the month first; {way}",
                        short(&place.name)
                    )));
                }
            },
            _ => return Ok(Self { place, kind: Kind::Number { mean: 0.0 } }),
        };
        Ok(Self { place, kind: Kind::Date { mean: 0.0, order } })
    }

    /// `surface` is given if the column's role can still be changed.
    pub(super) fn read(&self, column: &Column, surface: Option<Surface>) -> Result<Cells, Fault> {
        let values = match self.kind {
            Kind::Category { .. } => return Ok(Cells::words(column)),
            Kind::Number { .. } => column.numbers(),
            Kind::Date { order, .. } => {
                let read = |(row, cell)| match dates::days(cell, order) {
                    None if !is_missing(cell) => {
                        Err((row, format!("{} is not a date like 2021-04-03", quote(cell))))
                    }
                    days => Ok(days),
                };
                column.cells().enumerate().map(read).collect()
            }
        };
        let values = values.map_err(|(row, why)| {
            let way = surface
                .filter(|_| !why.contains(';'))
                .map(|it| it.to_change(&column.name, &[Role::Category, Role::Ignored]));
            (
                row,
                self.place.position,
                why + &way
                    .map(|way| format!("; mend or empty that cell, or {way}"))
                    .unwrap_or_default(),
            )
        })?;
        Ok(Cells::Numbers { values, are_truths: column.contents() == Contents::TruthValues })
    }

    /// Its values, if it is a plain number.
    pub fn numbers<'a>(&self, cells: &'a Cells) -> Option<&'a [Option<f64>]> {
        match (&self.kind, cells) {
            (Kind::Number { .. }, Cells::Numbers { values, .. }) => Some(values),
            _ => None,
        }
    }

    pub fn learn(&mut self, cells: &Cells, rows: &[usize]) {
        match (&mut self.kind, cells) {
            (Kind::Number { mean } | Kind::Date { mean, .. }, Cells::Numbers { values, .. }) => {
                let present = rows.iter().filter_map(|&row| values[row]);
                *mean = if present.clone().next().is_some() { mean_and_sd(present).0 } else { 0.0 };
            }
            (Kind::Category { shares }, Cells::Words { places, spellings }) => {
                let mut counts = vec![0.0; spellings.len()];
                rows.iter().filter_map(|&row| places[row]).for_each(|place| counts[place] += 1.0);
                let total: f64 = counts.iter().sum();
                let seen = spellings.iter().zip(counts).filter(|&(_, count)| count > 0.0);
                *shares = seen.map(|(spelling, count)| (spelling.clone(), count / total)).collect();
                shares.sort_by_cached_key(|(spelling, _)| labels::level(spelling));
            }
            _ => {}
        }
    }

    pub fn is_category(&self) -> bool {
        matches!(self.kind, Kind::Category { .. })
    }

    /// The values that have an indicator. Of two, the second is enough.
    fn indicated(&self) -> &[(String, f64)] {
        match &self.kind {
            Kind::Category { shares } => &shares[usize::from(shares.len() == 2)..],
            _ => &[],
        }
    }

    pub fn width(&self) -> usize {
        self.indicated().len().max(1)
    }

    pub fn names(&self) -> Vec<String> {
        match self.indicated() {
            [] => vec![self.place.name.clone()],
            values => {
                values.iter().map(|(value, _)| format!("{} = {value}", self.place.name)).collect()
            }
        }
    }

    /// For each of these spellings, its place among the values that were learnt.
    fn matched(&self, spellings: &[String]) -> Vec<Option<usize>> {
        let Kind::Category { shares } = &self.kind else { return Vec::new() };
        let known: HashMap<_, _> =
            shares.iter().map(|(value, _)| labels::level(value)).zip(0..).collect();
        spellings.iter().map(|spelling| known.get(&labels::level(spelling)).copied()).collect()
    }

    /// Writes each row's numbers, which start as zeros.
    pub fn encode<'a>(&self, cells: &Cells, rows: impl Iterator<Item = (usize, &'a mut [f64])>) {
        match (&self.kind, cells) {
            (Kind::Number { mean } | Kind::Date { mean, .. }, Cells::Numbers { values, .. }) => {
                rows.for_each(|(row, coded)| coded[0] = values[row].unwrap_or(*mean));
            }
            (Kind::Category { shares }, Cells::Words { places, spellings }) => {
                let (matched, first) =
                    (self.matched(spellings), shares.len() - self.indicated().len());
                for (row, coded) in rows {
                    match places[row].and_then(|place| matched[place]) {
                        Some(value) if value < first => {}
                        Some(value) => coded[value - first] = 1.0,
                        None => coded
                            .iter_mut()
                            .zip(self.indicated())
                            .for_each(|(x, (_, share))| *x = *share),
                    }
                }
            }
            _ => {}
        }
    }

    pub fn account_for_unseen(&self, cells: &Cells, rows: &[usize]) -> Option<String> {
        let Cells::Words { places, spellings } = cells else { return None };
        let matched = self.matched(spellings);
        let mut unseen = Vec::from_iter(
            rows.iter().filter_map(|&row| places[row]).filter(|&place| matched[place].is_none()),
        );
        let rows = crate::wording::count(unseen.len(), "row");
        unseen.sort_unstable();
        unseen.dedup();
        let values = list(unseen.iter().map(|&place| quote(&spellings[place])));
        (!unseen.is_empty()).then(|| format!("In {rows}, column {} has a value that training did not see, and that is taken as the average: {values}.", short(&self.place.name)))
    }

    pub fn is_sound(&self) -> bool {
        match &self.kind {
            Kind::Number { mean } | Kind::Date { mean, .. } => mean.abs() <= MAX_MAGNITUDE,
            Kind::Category { shares } => {
                shares.iter().all(|(_, share)| (0.0..=1.0).contains(share))
            }
        }
    }
}

/// Sentences on how the inputs became numbers.
pub fn account_for(inputs: &[Input], cells: &[Cells]) -> Vec<String> {
    let mut groups: [(&str, Vec<String>); 3] = [
        ("True or yes is 1, and false or no is 0, in", vec![]),
        ("Coded as categories:", vec![]),
        ("Dates, counted in days from 1970:", vec![]),
    ];
    for (input, cells) in inputs.iter().zip(cells) {
        let name = short(&input.place.name);
        match (&input.kind, cells) {
            (Kind::Number { .. }, Cells::Numbers { are_truths: true, .. }) => {
                groups[0].1.push(name)
            }
            (Kind::Number { .. }, _) => {}
            (Kind::Category { shares }, _) => groups[1]
                .1
                .push(format!("{name} ({})", crate::wording::count(shares.len(), "value"))),
            (Kind::Date { order: None, .. }, _) => groups[2].1.push(name),
            (Kind::Date { order: Some(Order::DayFirst), .. }, _) => {
                groups[2].1.push(name + " (day first)")
            }
            (Kind::Date { .. }, _) => groups[2].1.push(name + " (month first)"),
        }
    }
    let filled = groups.into_iter().filter(|(_, names)| !names.is_empty());
    filled.map(|(words, names)| format!("{words} {}.", list(names.into_iter()))).collect()
}
