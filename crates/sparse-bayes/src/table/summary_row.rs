//! A last row that sums up the others, and so is not data.

use super::number::any_number;
use super::{Column, Table, quote};
use crate::error::Error;

const SUMMARY_WORDS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
/// A sum of fewer numbers than this may be one by chance.
const FEWEST_TERMS: usize = 3;

impl Column {
    /// Whether its last cell is the sum of the others, to the digits that they have. None if it is no number.
    fn ends_in_sum(&self) -> Option<bool> {
        let (above, last) = (self.ends.len() - 1, self.cell(self.ends.len() - 1));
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
        Some(terms.len() >= FEWEST_TERMS && (terms.iter().sum::<f64>() - total).abs() <= slack)
    }

    fn ends_in_its_largest(&self) -> bool {
        let mut sizes = self.cells().map(|cell| any_number(cell).map_or(0.0, f64::abs));
        let above = sizes.by_ref().take(self.ends.len() - 1).fold(0.0, f64::max);
        sizes.next().is_some_and(|last| last > above)
    }
}

impl Table {
    /// Sums are left out. A row that is only labelled as a summary is refused, since it may be data.
    pub(super) fn drop_summary_row(&mut self) -> Result<(), Error> {
        let (Some(first), Some(&line)) =
            (self.indices.iter().chain(&self.columns).next(), self.lines.last())
        else {
            return Ok(());
        };
        let mut sums = self.columns.iter().filter_map(Column::ends_in_sum).peekable();
        if sums.peek().is_some()
            && sums.all(|is_sum| is_sum)
            && self.columns.iter().any(Column::ends_in_its_largest)
        {
            self.lines.pop();
            for column in self.indices.iter_mut().chain(&mut self.columns) {
                column.ends.pop();
                column.text.truncate(column.ends.last().map_or(0, |&end| end as usize));
            }
            self.account
                .push(format!("Line {line} holds the sums of the rows above, and is not used."));
            return Ok(());
        }
        let last = first.cell(self.rows() - 1);
        let is_summary = SUMMARY_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last));
        if is_summary && first.cells().filter(|&cell| cell == last).count() == 1 {
            let last = quote(last);
            return Err(Error::Table(format!(
                "line {line}, column 1: {last} looks like a summary of the rows above; remove that line"
            )));
        }
        Ok(())
    }
}
