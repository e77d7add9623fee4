//! From columns with roles to a model's inputs. What that takes is learnt from the training rows, and kept with the model.

mod input;
mod new_rows;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::input::{Cells, Input};
pub use self::new_rows::NewRows;
use super::roles::{Plan, Role, Surface};
use super::{Table, labels, list, quote, short, warnings};
use crate::dataset::{Dataset, Origin, Target, Task};
use crate::error::Error;
use crate::numerics::add_scaled;
use crate::wording::count;

/// Rows with a missing input are left out while that loses at most one in so many.
const ROWS_FOR_EACH_LOST: usize = 10;
/// Each class takes a machine. The fit has the same limit, but cannot name the column.
const MOST_CLASSES: usize = crate::fit::MAX_CLASSES;

/// Its serialised form is part of a saved model, and so is permanent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Coding {
    target: Place,
    inputs: Vec<Input>,
    /// Of the training table. Without a header, columns are matched by their positions.
    has_header: bool,
    table_columns: usize,
    /// Whether missing cells were filled in training, so that they always are in a test.
    fills: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Place {
    name: String,
    /// From 0.
    position: usize,
}

/// A table's usable rows, with their cells read and not yet coded.
pub struct Prepared {
    /// With nothing learnt yet.
    coding: Coding,
    cells: Vec<Cells>,
    targets: Targets,
    rows: Vec<usize>,
    table_rows: usize,
    notes: Vec<String>,
}

enum Targets {
    Numbers(Vec<Option<f64>>),
    Classes(Vec<Option<String>>),
}

impl Targets {
    fn has(&self, row: usize) -> bool {
        match self {
            Self::Numbers(numbers) => numbers[row].is_some(),
            Self::Classes(labels) => labels[row].is_some(),
        }
    }

    fn at(&self, rows: &[usize]) -> Target {
        match self {
            Self::Numbers(numbers) => {
                Target::Numbers(rows.iter().filter_map(|&row| numbers[row]).collect())
            }
            Self::Classes(labels) => {
                Target::from_labels(rows.iter().filter_map(|&row| labels[row].as_deref()))
            }
        }
    }
}

/// A cell's row and column, and what is wrong with it.
type Fault = (usize, usize, String);

impl Table {
    fn refusal(&self, (row, column, why): Fault) -> Error {
        let header = if row == 0 && !self.has_header {
            "; if that line is the header, begin each name with a letter"
        } else {
            ""
        };
        Error::Table(format!(
            "line {}, column {}: {why}{header}",
            self.lines[row],
            short(&self.columns[column].name)
        ))
    }
}

impl Prepared {
    /// Refuses a bad cell by its line and column, and a target that cannot be learnt by its name.
    pub fn new(table: &Table, plan: &Plan) -> Result<Self, Error> {
        let place =
            |position: usize| Place { name: table.columns[position].name.clone(), position };
        let (name, way_out) =
            (short(&table.columns[plan.target].name), plan.surface.to_choose_target());
        if table.columns[plan.target].present().next().is_none() {
            return Err(Error::Table(format!(
                "the target, column {name}, has no values; fill it in, or {way_out}"
            )));
        }
        let roles = plan.roles.iter().enumerate().filter(|(_, role)| role.is_input());
        let inputs: Vec<Input> = roles
            .map(|(j, &role)| Input::new(place(j), role, &table.columns[j], plan.surface))
            .collect::<Result<_, _>>()?;
        if inputs.is_empty() {
            let other = short(&table.columns[usize::from(plan.target == 0)].name);
            let way = plan.surface.to_change(&other, &[Role::Number, Role::Category]);
            return Err(Error::Table(format!(
                "from line {} on, no column but the target {name} holds numbers, dates or categories; to make {other} an input, {way}",
                table.lines[0]
            )));
        }
        let coding = Coding {
            target: place(plan.target),
            inputs,
            has_header: table.has_header,
            table_columns: table.columns.len(),
            fills: false,
        };
        let mut prepared =
            Self::read(table, coding, plan.task, &[], Some(plan.surface), plan.notes.clone())?;
        if let Target::Classes { names, .. } = prepared.targets.at(&prepared.rows) {
            let problem = match &names[..] {
                [only] => {
                    format!("has only one class, {}, and classification needs two", quote(only))
                }
                _ if names.len() > MOST_CLASSES
                    && !table.columns[plan.target].date_orders().is_empty() =>
                {
                    "holds dates, which must be written as a number of days to be predicted".into()
                }
                _ if names.len() > MOST_CLASSES => format!(
                    "has {} classes, and a fit takes at most {MOST_CLASSES} classes",
                    names.len()
                ),
                _ => String::new(),
            };
            if !problem.is_empty() {
                return Err(Error::Table(format!(
                    "the target, column {name}, {problem}; {way_out}"
                )));
            }
        }
        prepared.add_warnings(plan.surface);
        Ok(prepared)
    }

    /// `coding` has this table's positions. `surface` is given if its roles can still be changed.
    fn read(
        table: &Table,
        mut coding: Coding,
        task: Task,
        classes: &[String],
        surface: Option<Surface>,
        mut notes: Vec<String>,
    ) -> Result<Self, Error> {
        let (target, mut faults) = (coding.target.position, Vec::new());
        let targets = match task {
            Task::Regression => table.columns[target].numbers().map(Targets::Numbers),
            Task::Classification => {
                labels::read(&table.columns[target], &table.lines, classes, &mut notes)
                    .map(Targets::Classes)
            }
        };
        let targets = targets.map_err(|(row, why)| faults.push((row, target, why)));
        let cells = coding.read_cells(table, surface).map_err(|fault| faults.push(fault));
        let (Ok(targets), Ok(cells)) = (targets, cells) else {
            return Err(table.refusal(faults.into_iter().min().unwrap_or_default()));
        };

        let gap = |row: usize| cells.iter().position(|column| !column.has(row));
        let usable = Vec::from_iter(
            (0..table.rows())
                .filter(|&row| targets.has(row) && cells.iter().any(|column| column.has(row))),
        );
        let lost = usable.iter().filter(|&&row| gap(row).is_some()).count();
        coding.fills |= ROWS_FOR_EACH_LOST * lost > usable.len();
        let rows =
            Vec::from_iter(usable.into_iter().filter(|&row| coding.fills || gap(row).is_none()));
        let dropped =
            Vec::from_iter((0..table.rows()).filter(|row| rows.binary_search(row).is_err()));
        if let Some(&row) = dropped.first() {
            let input = gap(row).filter(|_| !coding.fills || targets.has(row));
            notes.push(table.account_for(
                &dropped,
                (row, input.map_or(target, |input| coding.inputs[input].place.position)),
            )?);
        }
        notes.extend(coding.account_for_gaps(&cells, &rows));
        Ok(Self { coding, cells, targets, rows, table_rows: table.rows(), notes })
    }

    fn add_warnings(&mut self, surface: Surface) {
        let inputs = self
            .coding
            .inputs
            .iter()
            .zip(&self.cells)
            .filter_map(|(input, cells)| Some((&input.place, input.numbers(cells)?)));
        for (place, _) in inputs
            .clone()
            .filter(|(_, values)| self.cells.len() > 1 && warnings::counts_the_rows(values))
            .take(super::LISTED)
        {
            let way = surface.to_change(&place.name, &[Role::Identifier]);
            self.notes.push(format!("Beware: column {} rises with every row. If it only counts the rows, it may give the answer away; {way}.", short(&place.name)));
        }
        let target = if let Targets::Numbers(values) = &self.targets {
            Some((&self.coding.target, &values[..]))
        } else {
            None
        };
        let codes = inputs
            .chain(target)
            .filter_map(|(place, values)| Some((place, warnings::missing_code(values)?)));
        for (place, (code, times)) in codes.take(super::LISTED) {
            self.notes.push(format!("Beware: column {} has {code} in {times} rows, far from its other values. If that stands for a missing cell, empty it.", short(&place.name)));
        }
    }

    /// How many rows can be used.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The name of an input that rises with every row, unless it is the only one.
    pub fn row_counter(&self) -> Option<&str> {
        let mut inputs =
            self.coding.inputs.iter().zip(&self.cells).filter(|_| self.cells.len() > 1);
        let (input, _) = inputs
            .find(|(input, cells)| input.numbers(cells).is_some_and(warnings::counts_the_rows))?;
        Some(&input.place.name)
    }

    /// Learns from all the rows.
    pub fn whole(&self) -> Result<(Coding, Dataset), Error> {
        let (coding, notes) = self.learn(&self.rows)?;
        Ok((coding.clone(), self.dataset(&coding, &self.rows, notes)?))
    }

    /// Learns from the rows that are not held out. Returns those, and the rest, split as by [`Dataset::split`].
    pub fn split(&self, test_share: f64, seed: u64) -> Result<(Coding, Dataset, Dataset), Error> {
        let only_targets = Dataset::new(vec![0.0; self.rows()], 1, self.targets.at(&self.rows))?;
        let parts: [Dataset; 2] = only_targets.split(test_share, seed)?.into();
        let [training, test] =
            parts.map(|part| Vec::from_iter(part.source_rows().iter().map(|&row| self.rows[row])));
        let (coding, notes) = self.learn(&training)?;
        let (training, test) =
            (self.dataset(&coding, &training, notes)?, self.dataset(&coding, &test, Vec::new())?);
        Ok((coding, training, test))
    }

    /// All the rows, under a coding that was learnt from some of them.
    pub fn coded(&self, coding: &Coding) -> Result<Dataset, Error> {
        self.dataset(coding, &self.rows, Vec::new())
    }

    fn learn(&self, rows: &[usize]) -> Result<(Coding, Vec<String>), Error> {
        let mut coding = self.coding.clone();
        coding
            .inputs
            .iter_mut()
            .zip(&self.cells)
            .for_each(|(input, cells)| input.learn(cells, rows));
        let widest = coding.inputs.iter().max_by_key(|input| input.width());
        if let Some(input) = widest.filter(|_| {
            coding.width() > Table::MAX_COLUMNS || coding.width() * self.rows() > Table::MAX_CELLS
        }) {
            let (name, values) = (short(&input.place.name), input.width());
            return Err(Error::Table(format!(
                "coding the categories would pass the limit of {} columns or {} cells; leave out column {name}, which has {values} values",
                Table::MAX_COLUMNS,
                Table::MAX_CELLS
            )));
        }
        let notes = input::account_for(&coding.inputs, &self.cells);
        Ok((coding, notes))
    }

    fn dataset(
        &self,
        coding: &Coding,
        rows: &[usize],
        notes: Vec<String>,
    ) -> Result<Dataset, Error> {
        let names = Vec::from_iter(coding.inputs.iter().flat_map(Input::names));
        let are_indicators = coding
            .inputs
            .iter()
            .flat_map(|input| std::iter::repeat_n(input.is_category(), input.width()));
        let data =
            Dataset::new(coding.encode(&self.cells, rows), coding.width(), self.targets.at(rows))?;
        Ok(data.named(&names, &coding.target.name)?.with_origin(Origin {
            rows: rows.to_vec(),
            dropped_rows: self.table_rows - self.rows(),
            indicators: are_indicators.enumerate().filter_map(|(j, is)| is.then_some(j)).collect(),
            notes: [self.notes.clone(), notes].concat(),
            ..Origin::default()
        }))
    }
}

impl Coding {
    /// For data that came as numbers, as if from a table with the target last.
    pub fn of_numbers(data: &Dataset) -> Self {
        let (names, mut sums) = (data.input_names(), vec![0.0; data.dimension()]);
        (0..data.rows()).for_each(|row| add_scaled(&mut sums, 1.0, data.input(row)));
        let input = |(position, sum): (usize, f64)| {
            Input::number(
                Place { name: names[position].clone(), position },
                sum / data.rows() as f64,
            )
        };
        Self {
            target: Place { name: data.target_name().into(), position: names.len() },
            inputs: sums.into_iter().enumerate().map(input).collect(),
            has_header: false,
            table_columns: names.len() + 1,
            fills: false,
        }
    }

    /// How many numbers it makes of a row.
    pub fn width(&self) -> usize {
        self.inputs.iter().map(Input::width).sum()
    }

    /// The table's columns that it reads.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| &*input.place.name)
    }

    /// Another table's rows, to measure the error of a model that was trained on `training`.
    pub fn test_data(&self, table: &Table, training: &Dataset) -> Result<Dataset, Error> {
        let placed = self.placed_in(table, true)?;
        let prepared =
            Prepared::read(table, placed, training.task(), training.classes(), None, Vec::new())?;
        prepared.dataset(
            self,
            &prepared.rows,
            self.account_for_unseen(&prepared.cells, &prepared.rows),
        )
    }

    /// The same, with the positions that its columns have in another table.
    fn placed_in(&self, table: &Table, needs_target: bool) -> Result<Self, Error> {
        let (mut placed, found) = (self.clone(), table.columns.len());
        let target = needs_target.then_some(&mut placed.target);
        let places = placed.inputs.iter_mut().map(|input| &mut input.place).chain(target);
        if table.has_header && self.has_header {
            for place in places {
                place.position =
                    table.find(&place.name).ok_or_else(|| table.no_column(&place.name))?;
            }
        } else if found + 1 == self.table_columns && !needs_target {
            places.for_each(|place| {
                place.position -= usize::from(place.position > self.target.position)
            });
        } else if found != self.table_columns {
            return Err(Error::Table(format!(
                "it has {} and the training table {}; without headers in both they cannot be matched",
                count(found, "column"),
                self.table_columns
            )));
        }
        Ok(placed)
    }

    /// Fails with the first bad cell.
    fn read_cells(&self, table: &Table, surface: Option<Surface>) -> Result<Vec<Cells>, Fault> {
        let read: Vec<_> = self
            .inputs
            .iter()
            .map(|input| input.read(&table.columns[input.place.position], surface))
            .collect();
        let first = read.iter().filter_map(|cells| cells.as_ref().err()).min().cloned();
        first.map_or_else(|| read.into_iter().collect(), Err)
    }

    /// Row by row.
    fn encode(&self, cells: &[Cells], rows: &[usize]) -> Vec<f64> {
        let (width, mut start) = (self.width(), 0);
        let mut coded = vec![0.0; rows.len() * width];
        for (input, cells) in self.inputs.iter().zip(cells) {
            let own = start..start + input.width();
            input.encode(
                cells,
                rows.iter()
                    .copied()
                    .zip(coded.chunks_exact_mut(width).map(|row| &mut row[own.clone()])),
            );
            start = own.end;
        }
        coded
    }

    fn account_for_gaps(&self, cells: &[Cells], rows: &[usize]) -> Option<String> {
        let gaps = cells.iter().map(|cells| rows.iter().filter(|&&row| !cells.has(row)).count());
        let gaps: Vec<_> = self.column_names().zip(gaps).filter(|&(_, gaps)| gaps > 0).collect();
        let each = list(gaps.iter().map(|(name, gaps)| format!("{gaps} in {}", short(name))));
        let total = gaps.iter().map(|(_, gaps)| gaps).sum();
        (total > 0).then(|| {
            format!(
                "Filled {} with the mean of the training rows: {each}.",
                count(total, "missing cell")
            )
        })
    }

    fn account_for_unseen(&self, cells: &[Cells], rows: &[usize]) -> Vec<String> {
        self.inputs
            .iter()
            .zip(cells)
            .filter_map(|(input, cells)| input.account_for_unseen(cells, rows))
            .collect()
    }

    /// For one that was read from a file.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let mut positions = Vec::from_iter(
            self.inputs.iter().map(|input| input.place.position).chain([self.target.position]),
        );
        positions.sort_unstable();
        if self.inputs.is_empty()
            || positions.last() >= Some(&self.table_columns)
            || positions.windows(2).any(|pair| pair[0] == pair[1])
        {
            return Err("its columns do not fit together");
        }
        self.inputs.iter().all(Input::is_sound).then_some(()).ok_or("an input is impossible")
    }
}
