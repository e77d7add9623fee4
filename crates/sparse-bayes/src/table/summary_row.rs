//! A last row that sums up the others, and so is not data.

use super::Table;
use super::column::Column;
use super::number::any_number;
use super::workbook::NO_RESULT;
use crate::error::Error;
use crate::notes::{Note, NoteKind, TableErrorKind};
use crate::wording::quote;

const SUMMARY_WORDS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
/// These label a row of sums too, but may as well name a case.
const SUM_WORDS: [&str; 10] =
    ["all", "overall", "subtotal", "summe", "gesamt", "somme", "suma", "totale", "totaal", "合计"];
/// A sum of fewer numbers may be one by chance: in a row that has a summary's label or gaps,
const FEWEST_TERMS: usize = 3;
/// in one that looks like the others and has several sums, and in one that has a single sum.
const FEWEST_UNLABELLED: [usize; 2] = [5, 10];

impl Column {
    /// Whether its last cell is the sum of the others, to the digits that they have. None if it is no number.
    fn ends_in_sum(&self, fewest_terms: usize) -> Option<bool> {
        let (above, last) = (self.rows() - 1, self.cell(self.rows() - 1));
        let parse = |cell| self.mark.map_or_else(|| any_number(cell), |mark| mark.parse(cell));
        let total = parse(last)?;
        let terms: Vec<f64> =
            self.cells().take(above).filter_map(parse).filter(|&x| x != 0.0).collect();
        // A spreadsheet sums more digits than it shows.
        let decimals = last
            .rsplit_once(self.mark?.symbol())
            .map(|(_, digits)| digits.bytes().take_while(u8::is_ascii_digit).count());
        let rounding = decimals
            .map_or(0.0, |places| 10_f64.powi(-(places as i32)) * (terms.len() as f64).sqrt());
        let slack = rounding.min(0.002 * total.abs()) + 1e-9 * total.abs();
        Some(terms.len() >= fewest_terms && (terms.iter().sum::<f64>() - total).abs() <= slack)
    }

    fn ends_in_its_largest(&self) -> bool {
        let mut sizes = self.cells().map(|cell| any_number(cell).map_or(0.0, f64::abs));
        let above = sizes.by_ref().take(self.rows() - 1).fold(0.0, f64::max);
        sizes.next().is_some_and(|last| last > above)
    }
}

impl Table {
    /// Sums are left out. A row that is only labelled as a summary is refused, since it may be data.
    pub(super) fn drop_summary_row(&mut self) -> Result<(), Error> {
        let (Some(first), Some(&line)) = (self.all_columns().next(), self.lines.last()) else {
            return Ok(());
        };
        let last = first.cell(self.rows() - 1);
        if self.ends_in_sums() {
            self.lines.pop();
            self.indices.iter_mut().chain(&mut self.columns).for_each(Column::pop);
            let words = format!("Line {line} holds the sums of the rows above, and is not used.");
            self.account.push(Note::new(NoteKind::SetAside, words).at(line));
        } else if is_among(&SUMMARY_WORDS, last)
            && first.cells().filter(|&it| it == last).count() == 1
        {
            let why =
                format!("{} looks like a summary of the rows above; remove that line", quote(last));
            return Err(TableErrorKind::Ambiguous.saying(why).in_cell(line, "1").into());
        }
        Ok(())
    }

    fn ends_in_sums(&self) -> bool {
        let last = self.rows() - 1;
        let is_label = |cell: &str| {
            cell.is_empty() || is_among(&SUMMARY_WORDS, cell) || is_among(&SUM_WORDS, cell)
        };
        let sets_apart = |column: &Column| {
            is_label(column.cell(last)) && !column.cells().take(last).any(is_label)
        };
        let ends_in =
            |test: &dyn Fn(&str) -> bool| self.all_columns().any(|it| test(it.cell(last)));
        // Formulas without results cannot be checked, so their label has to do.
        if ends_in(&|cell| cell == NO_RESULT) && ends_in(&|cell| is_among(&SUMMARY_WORDS, cell)) {
            return last > 0;
        }
        let numbers =
            self.columns.iter().filter_map(|column| any_number(column.cell(last))).count();
        let fewest_terms = match self.all_columns().any(sets_apart) {
            true => FEWEST_TERMS,
            false => FEWEST_UNLABELLED[usize::from(numbers < 2)],
        };
        let mut sums = self.columns.iter().filter_map(|it| it.ends_in_sum(fewest_terms)).peekable();
        sums.peek().is_some()
            && sums.all(|is_sum| is_sum)
            && self.columns.iter().any(Column::ends_in_its_largest)
    }
}

fn is_among(words: &[&str], cell: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell.trim_end_matches(':')))
}
