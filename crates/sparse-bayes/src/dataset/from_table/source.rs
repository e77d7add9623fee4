//! A table's usable rows, with their cells read and not yet coded.

use std::sync::Arc;

use super::cells::{Cells, Encoder, Reader, all_or_first_refusal, summarise};
use super::days::Dating;
use super::odd_values::{outlying_value, rises_with_every_row};
use super::plan::Plan;
use crate::dataset::coding::{Coding, Input, Kind, NumberStyle, Place};
use crate::dataset::{ColumnRole, Dataset, MAX_CLASSES, Origin, Target, Task};
use crate::error::Error;
use crate::notes::{Note, NoteKind, Refusal, Remedy, TableErrorKind};
use crate::table::Table;
use crate::table::column::{Column, Contents};
use crate::wording::{LISTED, count, list, list_lines, quote, short};

/// Rows with a missing input are left out while that loses at most one in so many.
const ROWS_FOR_EACH_LOST: usize = 10;

#[derive(Debug, PartialEq)]
pub struct Source {
    /// For a training table, with nothing learnt of its values yet.
    coding: Coding,
    cells: Vec<Cells>,
    targets: Targets,
    roles: Vec<ColumnRole>,
    dropped_rows: usize,
    notes: Vec<Note>,
}

#[derive(Debug, PartialEq)]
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

impl Reader<'_> {
    fn targets(
        &mut self,
        column: &Column,
        task: Task,
        classes: &[String],
        learnt: Option<&NumberStyle>,
    ) -> Result<(Targets, Option<NumberStyle>), Refusal> {
        Ok(match task {
            Task::Classification => (Targets::Classes(self.labels(column, classes)?), None),
            Task::Regression => {
                let read = self.numbers(column, learnt)?;
                (Targets::Numbers(read.values), Some(read.style))
            }
        })
    }
}

/// Of two refusals, that of the earlier line.
fn both<A, B>(one: Result<A, Refusal>, other: Result<B, Refusal>) -> Result<(A, B), Refusal> {
    match (one, other) {
        (Err(one), Err(other)) if other.line < one.line => Err(other),
        (one, other) => Ok((one?, other?)),
    }
}

impl Source {
    /// Refuses a bad cell by its line and column, and a target that cannot be learnt by its name.
    pub(super) fn to_learn_from(table: &Table, plan: Plan) -> Result<Dataset, Error> {
        check_roles(table, &plan)?;
        let (target, mut reader) = (&table.columns[plan.target], Reader::new(table));
        let roles = plan.roles.iter().enumerate().filter(|(_, role)| role.is_input());
        let inputs = all_or_first_refusal(roles.map(|(j, &role)| reader.new_input(j, role)));
        let (inputs, (targets, target_style)) =
            both(inputs, reader.targets(target, plan.task, &[], None))?;
        let (inputs, cells): (Vec<Input>, _) = inputs.into_iter().unzip();
        let coding = Coding {
            target: Place { name: target.name.clone(), position: plan.target },
            inputs,
            has_header: table.has_header(),
            table_columns: table.columns.len(),
            fills: false,
            separator: table.separator(),
            missing: reader.missing,
            target_style,
        };
        let notes = [plan.notes, reader.notes].concat();
        let mut source = Self { coding, cells, targets, roles: plan.roles, dropped_rows: 0, notes };
        let rows = source.choose_rows(table)?;
        source.check_classes(target, &rows)?;
        source.account_for_coding(table);
        source.add_warnings();
        let source = Arc::new(source);
        source.dataset(source.learn(&rows)?, &rows, Some(source.clone()))
    }

    pub(super) fn to_test_on(table: &Table, training: &Dataset) -> Result<Dataset, Error> {
        let coding = training.coding();
        let (columns, mut reader) =
            (coding.columns_in(table, true)?, Reader::for_model(table, &coding));
        let (target, learnt) = (columns[coding.inputs.len()], coding.target_style.as_ref());
        let cells = reader.inputs(&coding, &columns);
        let (cells, (targets, _)) =
            both(cells, reader.targets(target, training.task(), training.classes(), learnt))?;
        let (roles, notes) = (Vec::new(), reader.notes);
        let mut source =
            Self { coding: Coding::clone(&coding), cells, targets, roles, dropped_rows: 0, notes };
        let rows = source.choose_rows(table)?;
        source.dataset(coding, &rows, None)
    }

    /// Both parts are coded by what the first teaches.
    pub fn split(
        self: &Arc<Self>,
        training: &[usize],
        test: &[usize],
    ) -> Result<(Dataset, Dataset), Error> {
        let coding = self.learn(training)?;
        Ok((
            self.dataset(coding.clone(), training, Some(self.clone()))?,
            self.dataset(coding, test, None)?,
        ))
    }

    /// The rows to use. Decides whether gaps are filled, and says which rows are left out.
    fn choose_rows(&mut self, table: &Table) -> Result<Vec<usize>, Error> {
        let Self { coding, cells, targets, .. } = self;
        let gap = |row: usize| cells.iter().position(|column| !column.has(row));
        let is_usable = |row: usize| targets.has(row) && cells.iter().any(|column| column.has(row));
        let usable = (0..table.rows()).filter(|&row| is_usable(row));
        let lost = usable.clone().filter(|&row| gap(row).is_some()).count();
        coding.fills |= ROWS_FOR_EACH_LOST * lost > usable.count();
        let (rows, dropped): (Vec<_>, Vec<_>) = (0..table.rows())
            .partition(|&row| is_usable(row) && (coding.fills || gap(row).is_none()));
        let Some(&row) = dropped.first() else { return Ok(rows) };
        let input = gap(row).filter(|_| !coding.fills || targets.has(row));
        let name = &*input.map_or(&coding.target, |input| &coding.inputs[input].place).name;
        let lines = Vec::from_iter(dropped.iter().map(|&row| table.lines[row]));
        let first = format!("line {}, column {}", lines[0], short(name));
        if rows.is_empty() {
            let why = format!("every row has a missing cell, the first at {first}");
            return Err(TableErrorKind::Empty.saying(why).at(lines[0]).about(name).into());
        }
        let all = if lines.len() > 1 {
            format!("{}; the first is ", list_lines(&lines))
        } else {
            String::new()
        };
        let words =
            format!("Left out {} with a missing cell: {all}{first}.", count(lines.len(), "row"));
        self.notes.push(Note::new(NoteKind::RowsLeftOut, words).at(lines[0]).about([name]));
        self.dropped_rows = dropped.len();
        Ok(rows)
    }

    fn check_classes(&self, target: &Column, rows: &[usize]) -> Result<(), Refusal> {
        let Target::Classes { names, .. } = self.targets.at(rows) else { return Ok(()) };
        let (kind, problem) = match &names[..] {
            [only] => (
                TableErrorKind::Roles,
                format!("has only one class, {}, and classification needs two", quote(only)),
            ),
            _ if names.len() <= MAX_CLASSES => return Ok(()),
            _ if target.dating() != Dating::NoDates => (
                TableErrorKind::Roles,
                "holds dates, which must be written as a number of days to be predicted".into(),
            ),
            _ => (
                TableErrorKind::TooLarge(MAX_CLASSES),
                format!(
                    "has {} classes, and a fit takes at most {MAX_CLASSES} classes",
                    names.len()
                ),
            ),
        };
        let refusal = kind.saying(format!("the target, column {}, {problem}", short(&target.name)));
        Err(refusal.about(&target.name).offering("; ", Remedy::ChooseTarget))
    }

    fn account_for_coding(&mut self, table: &Table) {
        let mut groups = [
            "True or yes is 1, and false or no is 0, in",
            "Times, counted in days:",
            "Coded as categories:",
            "Dates, counted in days from 1970:",
        ]
        .map(|words| (words, Vec::new()));
        for (Input { place, kind }, cells) in self.coding.inputs.iter().zip(&self.cells) {
            let (group, detail) = match (kind, cells, table.columns[place.position].contents) {
                (_, Cells::Words(words), _) => {
                    (2, format!(" ({})", count(words.spellings.len(), "value")))
                }
                (Kind::Date { .. }, ..) => (3, String::new()),
                (.., Contents::TruthValues) => (0, String::new()),
                (.., Contents::Times) => (1, String::new()),
                _ => continue,
            };
            groups[group].1.push((&*place.name, detail));
        }
        for (words, inputs) in groups.into_iter().filter(|(_, inputs)| !inputs.is_empty()) {
            let listed = list(inputs.iter().map(|(name, detail)| short(name) + detail));
            let note = Note::new(NoteKind::Spelling, format!("{words} {listed}."));
            self.notes.push(note.about(inputs.iter().map(|it| it.0)));
        }
    }

    fn add_warnings(&mut self) {
        let inputs = self.coding.inputs.iter().zip(&self.cells).filter_map(|it| match it {
            (Input { place, kind: Kind::Number { .. } }, Cells::Numbers(values)) => {
                Some((&*place.name, values))
            }
            _ => None,
        });
        let counters = inputs
            .clone()
            .filter(|(_, values)| self.cells.len() > 1 && rises_with_every_row(values));
        for (name, _) in counters.take(LISTED) {
            let words = format!(
                "Beware: column {} rises with every row, and may give the answer away.",
                short(name)
            );
            let remedy = Remedy::role(name, &[ColumnRole::Identifier]);
            let note = Note::new(NoteKind::RowCounter, words).about([name]);
            self.notes.push(note.offering("If it only counts the rows", remedy));
        }
        let target = match &self.targets {
            Targets::Numbers(values) => Some((&*self.coding.target.name, values)),
            Targets::Classes(_) => None,
        };
        let outlying =
            inputs.chain(target).filter_map(|(name, values)| Some((name, outlying_value(values)?)));
        for (name, (value, times)) in outlying.take(LISTED) {
            let value = crate::table::writer::number_cell(value);
            let words = format!(
                "Beware: column {} has {value} in {times} rows, far from its other values.",
                short(name)
            );
            let note = Note::new(NoteKind::OddValue, words).about([name]);
            self.notes.push(
                note.offering("If that stands for a missing cell", Remedy::CountAsMissing(value)),
            );
        }
    }

    fn learn(&self, rows: &[usize]) -> Result<Arc<Coding>, Error> {
        let mut coding = self.coding.clone();
        coding
            .inputs
            .iter_mut()
            .zip(&self.cells)
            .for_each(|(input, cells)| input.learn(cells, rows));
        if let (Some(style), Targets::Numbers(values)) = (&mut coding.target_style, &self.targets) {
            style.range = summarise(values, rows).1;
        }
        let most = Table::MAX_COLUMNS.min(Table::MAX_CELLS / rows.len());
        match coding.inputs.iter().max_by_key(|input| input.width()) {
            Some(widest @ Input { place: Place { name, .. }, .. }) if coding.width() > most => {
                let why = format!(
                    "coding the categories would pass the limit of {most} inputs for {}, since column {} has {} values",
                    count(rows.len(), "row"),
                    short(name),
                    widest.width()
                );
                let refusal = TableErrorKind::TooLarge(most).saying(why).about(name);
                Err(refusal.offering("; ", Remedy::role(name, &[ColumnRole::Ignored])).into())
            }
            _ => Ok(coding.into()),
        }
    }

    fn dataset(
        &self,
        coding: Arc<Coding>,
        rows: &[usize],
        source: Option<Arc<Self>>,
    ) -> Result<Dataset, Error> {
        let (encoder, mut coded) =
            (Encoder::new(&coding, &self.cells), Vec::with_capacity(rows.len() * coding.width()));
        rows.iter().for_each(|&row| encoder.encode(row, &mut coded));
        let notes = [self.notes.clone(), encoder.notes(rows)].concat();
        let unknown = rows.iter().map(|&row| (row, encoder.unknown(row)));
        let unknown = unknown.filter(|(_, inputs)| !inputs.is_empty()).collect();
        let data = Dataset::new(coded, coding.width(), self.targets.at(rows))?;
        let data = data.named(&coding.names(), &coding.target.name)?;
        let origin = Origin {
            coding,
            roles: self.roles.clone(),
            dropped_rows: self.dropped_rows,
            notes,
            unknown,
            source,
        };
        Ok(Dataset { source_rows: rows.to_vec(), origin: Some(origin.into()), ..data })
    }
}

fn check_roles(table: &Table, plan: &Plan) -> Result<(), Refusal> {
    let target = &table.columns[plan.target];
    let name = short(&target.name);
    if target.present().next().is_none() {
        let refusal =
            TableErrorKind::Roles.saying(format!("the target, column {name}, has no values"));
        return Err(refusal
            .about(&target.name)
            .offering("; fill it in, or ", Remedy::ChooseTarget));
    }
    if plan.roles.iter().any(|role| role.is_input()) {
        return Ok(());
    }
    let (line, other) = (table.lines[0], &table.columns[usize::from(plan.target == 0)].name);
    let why = format!(
        "from line {line} on, no column but the target {name} holds numbers, dates or categories"
    );
    let remedy = Remedy::role(other, &[ColumnRole::Number, ColumnRole::Category]);
    Err(TableErrorKind::Roles.saying(why).at(line).offering("; ", remedy))
}
