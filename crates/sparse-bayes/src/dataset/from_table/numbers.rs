//! A column as numbers. Where a spelling has two readings, the training table's own way settles it.

use super::cells::Reader;
use super::odd_values::{is_missing_code, missing_codes};
use crate::dataset::coding::NumberStyle;
use crate::learners::design::MAX_MAGNITUDE;
use crate::notes::{Note, NoteKind, Refusal, Remedy, TableErrorKind};
use crate::numerics::range;
use crate::spelling::DecimalMark;
use crate::table::column::{Column, Contents};
use crate::table::dates::clock;
use crate::table::number::{any_number, is_ambiguous, truth_value};
use crate::table::writer::number_cell;
use crate::wording::{count, list, quote, short};

#[derive(Debug, PartialEq)]
pub struct Numbers {
    /// `None` where a cell is missing.
    pub values: Vec<Option<f64>>,
    /// Without its range, which is learnt from the training rows.
    pub style: NumberStyle,
}

impl Reader<'_> {
    /// `learnt` is the style of the same column in the training table.
    pub fn numbers(
        &mut self,
        column: &Column,
        learnt: Option<&NumberStyle>,
    ) -> Result<Numbers, Refusal> {
        self.check_results(column)?;
        let doubtful = column.cells().find(|cell| is_ambiguous(cell));
        let (mark, trusts_groups) = match learnt.filter(|_| doubtful.is_some()) {
            Some(learnt) => self.mark_beside(column, learnt),
            None => own_mark(column),
        };
        let read = |(row, cell)| {
            self.number(column, cell, mark, trusts_groups)
                .map_err(|refusal| self.placed(refusal, row, column))
        };
        let mut values: Vec<_> = column.cells().enumerate().map(read).collect::<Result<_, _>>()?;
        if column.contents == Contents::Times {
            self.check_minutes(column)?;
        }
        if let Some(cell) = doubtful {
            self.account_for_mark(column, cell, mark, learnt);
        }
        let missing_codes = self.take_out_codes(column, &mut values, learnt);
        let per_cent = self.align_per_cents(column, &mut values, learnt);
        let is_shown = column.own_mark.or(column.file_mark).is_some() || doubtful.is_some();
        let style = NumberStyle {
            mark: is_shown.then_some(mark),
            per_cent,
            missing_codes,
            range: [0.0; 2],
        };
        Ok(Numbers { values, style })
    }

    fn number(
        &self,
        column: &Column,
        cell: &str,
        mark: DecimalMark,
        trusts_groups: bool,
    ) -> Result<Option<f64>, Refusal> {
        let value = match column.contents {
            Contents::TruthValues => truth_value(cell),
            Contents::Times => clock(cell),
            _ => mark.parse(cell),
        };
        let refusal =
            |kind: TableErrorKind, why: &str| kind.saying(format!("{} {why}", quote(cell)));
        let bad = |why: &str| Err(refusal(TableErrorKind::BadCell, why));
        match value {
            Some(_) if self.missing.said_of(cell) == Some(true) => Ok(None),
            Some(_)
                if !trusts_groups
                    && cell.contains(mark.other().symbol())
                    && column.contents != Contents::Times =>
            {
                let why = "could have a decimal mark or a thousands separator";
                Err(refusal(TableErrorKind::Ambiguous, why).offering(
                    "; save the numbers without thousands separators, or ",
                    Remedy::SetDecimalMark,
                ))
            }
            Some(value) if value.abs() > MAX_MAGNITUDE => bad("is larger than the limit of 1e60"),
            Some(value) => Ok(Some(value)),
            None if self.missing.holds(cell) => Ok(None),
            None if column.contents == Contents::TruthValues => bad("is neither true nor false"),
            None if column.contents == Contents::Times => bad("is not a time like 9:30"),
            None if any_number(cell).is_some() => {
                bad("has another decimal mark than the rest of its column")
            }
            // Such as n.d., or a word that stands for every missing cell.
            None if !cell.contains(|c: char| c.is_ascii_digit() || c == '#')
                && (cell.contains('.') || column.cells().filter(|&it| it == cell).count() > 1) =>
            {
                let remedy = Remedy::CountAsMissing(cell.into());
                bad("is not a number").map_err(|it| it.offering("; mend that cell, or ", remedy))
            }
            None => bad("is not a number"),
        }
    }

    /// The mark for cells such as 2.500 in a new file, and whether the other may separate thousands.
    fn mark_beside(&self, column: &Column, learnt: &NumberStyle) -> (DecimalMark, bool) {
        let doubtful = column.cells().filter(|cell| is_ambiguous(cell));
        let distance = |mark: DecimalMark| {
            distance_outside(doubtful.clone().filter_map(|cell| mark.parse(cell)), learnt.range)
        };
        if column.own_mark.is_some() {
            let (mark, trusts_groups) = own_mark(column);
            return (mark, trusts_groups || distance(mark) < distance(mark.other()));
        }
        let (usual, is_settled) = match (column.file_mark, learnt.mark) {
            (Some(here), there) => (here, there.is_none_or(|there| there == here)),
            (None, Some(there)) => (there, self.is_separated_as_training),
            // Training had only whole numbers, so these are likely whole too.
            (None, None) if column.may_hold(",") => (DecimalMark::Point, false),
            (None, None) => (DecimalMark::Comma, false),
        };
        let other = usual.other();
        (if is_settled || distance(usual) <= distance(other) { usual } else { other }, true)
    }

    /// Says how a cell such as 2.500 was read, unless nobody would read it otherwise.
    fn account_for_mark(
        &mut self,
        column: &Column,
        cell: &str,
        mark: DecimalMark,
        learnt: Option<&NumberStyle>,
    ) {
        let might_be_comma = cell.contains(',')
            || [Some(mark), learnt.and_then(|it| it.mark)].contains(&Some(DecimalMark::Comma))
            || self.table.separator() == Some(';') && column.file_mark.is_none();
        if let Some(value) =
            mark.parse(cell).filter(|_| might_be_comma && column.own_mark.is_none())
        {
            self.say_how(column, cell, value, Some(Remedy::SetDecimalMark));
        }
    }

    fn say_how(&mut self, column: &Column, cell: &str, value: f64, remedy: Option<Remedy>) {
        let words = format!(
            "In column {}, {} is read as {}.",
            short(&column.name),
            quote(cell),
            number_cell(value)
        );
        let note = Note::new(NoteKind::Spelling, words).about([&*column.name]);
        self.notes.push(remedy.into_iter().fold(note, Note::if_wrong));
    }

    /// Races are timed as 59:30 and 1:02:10, where the first is not in hours.
    fn check_minutes(&self, column: &Column) -> Result<(), Refusal> {
        let has_seconds = |cell: &str| cell.matches(':').count() == 2;
        let times = |seconds: bool| {
            let cells =
                column.cells().enumerate().filter(move |(_, cell)| has_seconds(cell) == seconds);
            cells.filter_map(|(row, cell)| Some((row, clock(cell)?)))
        };
        let [_, longest] = range(times(true).map(|it| it.1));
        match times(false).find(|&(_, days)| days > 1.0) {
            Some((row, _))
                if longest > 0.0 && times(false).all(|(_, days)| days > longest && days < 2.5) =>
            {
                let cell = column.cell(row);
                let why = format!(
                    "{} could be hours or minutes; write every time with its hours and seconds, as in 0:{cell}",
                    quote(cell)
                );
                Err(self.placed(TableErrorKind::Ambiguous.saying(why), row, column))
            }
            _ => Ok(()),
        }
    }

    /// Empties the cells that hold a code such as −999, and returns the codes.
    fn take_out_codes(
        &mut self,
        column: &Column,
        values: &mut [Option<f64>],
        learnt: Option<&NumberStyle>,
    ) -> Vec<f64> {
        let mut codes = match learnt {
            Some(learnt) => {
                let fresh =
                    values.iter().flatten().filter(|&&x| is_missing_code(x, 1, learnt.range));
                learnt.missing_codes.iter().chain(fresh).copied().collect()
            }
            // A model that stored no style reads every number as it stands.
            None if self.is_for_a_model => Vec::new(),
            None => missing_codes(values),
        };
        codes.sort_by(f64::total_cmp);
        codes.dedup();
        codes.retain(|&code| {
            self.missing.said(|spelling| any_number(spelling) == Some(code)).is_none()
        });
        let given =
            Vec::from_iter(self.missing.also.iter().filter_map(|spelling| any_number(spelling)));
        let mut found = Vec::new();
        for value in values {
            found.extend(value.take_if(|x| codes.contains(x)));
            value.take_if(|x| given.contains(x));
        }
        if let Some(&first) = found.first() {
            let spelt = Vec::from_iter(
                codes.iter().filter(|code| found.contains(code)).map(f64::to_string),
            );
            let (name, cells) = (short(&column.name), count(found.len(), "cell"));
            let words = format!(
                "Taken as missing in column {name}, far from its other values: {}, in {cells}.",
                list(spelt.into_iter())
            );
            let note = Note::new(NoteKind::OddValue, words).about([&*column.name]);
            self.notes.push(note.if_wrong(Remedy::CountAsValue(first.to_string())));
        }
        codes
    }

    /// Among cells like 45%, a bare 45 means the same, and 0.45 may too. Returns whether the column is in per cent.
    fn align_per_cents(
        &mut self,
        column: &Column,
        values: &mut [Option<f64>],
        learnt: Option<&NumberStyle>,
    ) -> bool {
        if !(column.may_hold("%") || learnt.is_some_and(|it| it.per_cent))
            || self.is_for_a_model && learnt.is_none()
        {
            return false;
        }
        let rows = (0..values.len()).filter(|&row| values[row].is_some());
        let (signed, bare): (Vec<_>, Vec<_>) =
            rows.partition(|&row| column.cell(row).ends_with('%'));
        let per_cent = learnt.map_or(signed.len() >= bare.len(), |it| it.per_cent);
        let (usual, odd) = if per_cent { (signed, bare) } else { (bare, signed) };
        let usual_range = learnt
            .map_or_else(|| range(usual.iter().filter_map(|&row| values[row])), |it| it.range);
        let respelt = |x: f64| if per_cent { x / 100.0 } else { x * 100.0 };
        let odd_values = odd.iter().filter_map(|&row| values[row]);
        let [as_written, otherwise] = [
            distance_outside(odd_values.clone(), usual_range),
            distance_outside(odd_values.map(respelt), usual_range),
        ];
        // Where both fit, the larger reading does by less of a chance.
        if otherwise < as_written || otherwise == as_written && !per_cent {
            odd.iter().for_each(|&row| values[row] = values[row].map(respelt));
        }
        if let Some((row, value)) =
            odd.iter().find_map(|&row| Some((row, values[row].filter(|&x| x != 0.0)?)))
        {
            self.say_how(column, column.cell(row), value, None);
        }
        per_cent
    }
}

/// The mark that its own file gives it, and whether the other may separate thousands.
fn own_mark(column: &Column) -> (DecimalMark, bool) {
    let mark = column.mark.unwrap_or(DecimalMark::Point);
    let proves_groups = |cell: &str| {
        cell.contains(mark.other().symbol()) && !is_ambiguous(cell) && mark.parse(cell).is_some()
    };
    // Among numbers like 0,5 a lone 1.234 is as likely a slip as a thousand.
    let trusts_groups = match column.own_mark {
        Some(_) => column.options.decimal_mark == Some(mark) || column.cells().any(proves_groups),
        None => column.mark.is_some(),
    };
    (mark, trusts_groups)
}

/// By how many factors of e the values' sizes lie outside those of a range, summed.
fn distance_outside(values: impl Iterator<Item = f64>, [lo, hi]: [f64; 2]) -> f64 {
    let (least, most) = (lo.max(-hi).max(0.0), hi.max(-lo));
    let sizes = values.map(f64::abs).filter(|&size| size > 0.0);
    sizes.map(|size| (size / most).max(least / size).max(1.0).ln()).sum()
}
