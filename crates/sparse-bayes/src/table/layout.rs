//! Finding the separator, the header and the first row of data.

use super::dates::{Order, days};
use super::number::{any_number, is_missing};
use super::records::{Record, Records};
use crate::error::Error;

/// In order of trust: commas and spaces also occur inside the cells of other formats.
const SEPARATORS: [(char, &str); 5] =
    [('\t', "tabs"), (';', "semicolons"), ('|', "bars"), (',', "commas"), (' ', "spaces")];
/// Enough rows to outnumber any title block.
const SAMPLE_ROWS: usize = 200;
/// Fewer rising numbers than this may well be a row of data rather than years or wavelengths.
const NUMERIC_NAMES: usize = 3;

/// A number that names a column is at least this, and so many of the column's ranges outside it.
const SMALLEST_NAME: f64 = 100.0;
const FAR: f64 = 2.0;
const ROWS_TO_JUDGE: usize = 5;

pub struct Layout {
    pub separator: char,
    pub separator_name: &'static str,
    /// The header's line, and one name, perhaps empty, for each column.
    pub header: Option<(usize, Vec<String>)>,
    pub columns: usize,
    /// The first line of data.
    pub first_line: usize,
}

impl Layout {
    /// `given` is the separator, if that is known. Rows for a model to predict have its `known` names, or no header.
    pub fn find(text: &str, given: Option<char>, known: Option<&[&str]>) -> Result<Self, Error> {
        let (is_for_a_model, known) = (known.is_some(), known.unwrap_or_default());
        let blank = |byte: u8| byte.is_ascii_whitespace() || b",;|".contains(&byte);
        if text.bytes().all(blank) {
            return Err(Error::Table("the file is empty".into()));
        }
        refuse_other_formats(text)?;
        if let Some(layout) = Self::under_names(text, given, known) {
            return layout;
        }
        let (separator, separator_name) =
            given.map_or_else(|| separator(text), |given| (given, ""));
        let sample: Vec<Record> =
            Records::new(text, separator).take(SAMPLE_ROWS).collect::<Result<_, _>>()?;
        // Above a table of words, a title such as “Trial 7” is the only row that has a number.
        if separator == ' '
            && 4 * sample.iter().filter(|row| has_numbers(row)).count() < sample.len()
            && let Some(layout) = Self::without_numbers(text, given)
        {
            return Ok(layout);
        }
        let Some(body) = Body::of(&sample) else {
            return Self::without_numbers(text, given).or_else(|| Self::of_one_column(&sample, separator, separator_name).filter(|_| is_for_a_model)).ok_or_else(|| Error::Table(match sample.as_slice() {
                [] => "the file is empty".to_owned(),
                [_] => "the table has no rows below its header".to_owned(),
                _ => "the file has no rows with two or more columns; separate the columns by commas, semicolons or tabs".to_owned(),
            }));
        };
        let first_clean =
            sample.iter().position(|record| body.is_clean(record)).unwrap_or(sample.len());
        let mut layout =
            Self { separator, separator_name, header: None, columns: body.columns, first_line: 0 };
        let (header, first) = body.split(&sample, first_clean);
        let first = sample
            .get(first)
            .ok_or_else(|| Error::Table("the table has no rows below its header".into()))?;
        layout.first_line = first.line;
        if let Some(header) = header {
            let names = names(header, first, body.columns, separator)?;
            layout.columns = names.len();
            layout.header = Some((header.line, names));
        }
        Ok(layout)
    }

    /// Rows for a model to predict, which may be few, and have one column or no number.
    fn under_names(text: &str, given: Option<char>, known: &[&str]) -> Option<Result<Self, Error>> {
        let is_header = |record: &Record| {
            let has = |name: &&str| record.cells.iter().any(|cell| cell.eq_ignore_ascii_case(name));
            !known.is_empty() && known.iter().all(has)
        };
        candidates(given).find_map(|(separator, separator_name)| {
            let mut records = Records::new(text, separator).take(SAMPLE_ROWS).map_while(Result::ok);
            let header = records.find(is_header)?;
            let first = records.find(|row| !row.is_remark() || row.starts_quoted)?;
            // Above numbers, a row of units and the like are told from data in the usual way.
            if header.filled() > 1 && !has_numbers(&first) && records.any(|row| has_numbers(&row)) {
                return None;
            }
            let names = names(&header, &first, header.filled().max(first.filled()), separator);
            Some(names.map(|names| Self {
                separator,
                separator_name,
                columns: names.len(),
                header: Some((header.line, names)),
                first_line: first.line,
            }))
        })
    }

    /// A bare list of numbers.
    fn of_one_column(
        sample: &[Record],
        separator: char,
        separator_name: &'static str,
    ) -> Option<Self> {
        let first = sample.first().filter(|first| any_number(first.cell(0)).is_some())?;
        Some(Self { separator, separator_name, header: None, columns: 1, first_line: first.line })
    }

    /// Only words and dates: the first row that is as wide as most is the header.
    fn without_numbers(text: &str, given: Option<char>) -> Option<Self> {
        candidates(given).filter(|&(separator, _)| separator != ' ').find_map(
            |(separator, separator_name)| {
                let records = Records::new(text, separator).take(SAMPLE_ROWS).map_while(Result::ok);
                let sample: Vec<Record> = records.filter(|row| !row.is_remark()).collect();
                let columns = commonest(&Vec::from_iter(sample.iter().map(Record::filled)))
                    .filter(|&width| width > 1)?;
                let [header, first, ..] =
                    &sample[sample.iter().position(|row| row.filled() >= columns)?..]
                else {
                    return None;
                };
                let names = names(header, first, columns, separator).ok()?;
                Some(Self {
                    separator,
                    separator_name,
                    columns: names.len(),
                    header: Some((header.line, names)),
                    first_line: first.line,
                })
            },
        )
    }
}

fn candidates(given: Option<char>) -> impl Iterator<Item = (char, &'static str)> {
    SEPARATORS
        .into_iter()
        .filter(move |&(separator, _)| given.is_none_or(|given| given == separator))
}

/// The larger, in a tie.
fn commonest(widths: &[usize]) -> Option<usize> {
    let count = |width: usize| widths.iter().filter(|&&other| other == width).count();
    widths.iter().copied().max_by_key(|&width| (count(width), width))
}

/// They would otherwise be misread as tables with odd cells.
fn refuse_other_formats(text: &str) -> Result<(), Error> {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['%', '#']));
    let lines: Vec<&str> = lines.take(SAMPLE_ROWS).collect();
    let is_sparse = |line: &&str| {
        let mut words = line.split_whitespace();
        let index = |word: &str| {
            word.split_once(':')
                .filter(|(index, value)| !index.starts_with('0') && value.parse::<f64>().is_ok())?
                .0
                .parse::<u32>()
                .ok()
        };
        let is_labelled = words.next().is_some_and(|label| label.parse::<f64>().is_ok());
        let mut pairs = words.map(index).peekable();
        is_labelled && pairs.peek().is_some() && pairs.all(|index| index.is_some())
    };
    let advice = match lines.first() {
        Some(line)
            if line.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("@relation")) =>
        {
            "ARFF; keep the lines after @data, and put a line of names above them"
        }
        Some(first)
            if is_sparse(first)
                && 2 * lines.iter().copied().filter(is_sparse).count() > lines.len() =>
        {
            "in libsvm’s sparse format; save it as CSV, with a column for each index"
        }
        _ => return Ok(()),
    };
    Err(Error::Table(format!("the file is {advice}")))
}

fn has_numbers(record: &Record) -> bool {
    record.cells.len() >= 2 && record.cells.iter().any(|cell| any_number(cell).is_some())
}

/// Numbers lined up by spaces, where other cells are set off by tabs.
fn is_aligned(cell: &str) -> bool {
    let is_run = cell.contains("  ") || cell.matches('.').count() > 1;
    is_run && cell.contains(' ') && cell.split_whitespace().all(|word| word.parse::<f64>().is_ok())
}

fn separator(text: &str) -> (char, &'static str) {
    let rows = SEPARATORS.map(|(separator, _)| {
        let sample = Records::new(text, separator).take(SAMPLE_ROWS).flatten();
        // "1, 2" split at spaces has a number too, but a cell that ends in the true separator.
        let is_split = |record: &Record| {
            !record.cell(0).ends_with([',', ';'])
                && (separator != '\t' || !record.cells.iter().any(|cell| is_aligned(cell)))
        };
        sample.filter(|record| has_numbers(record) && is_split(record)).count()
    });
    let most = rows.into_iter().max().unwrap_or(0);
    let trusted = SEPARATORS.into_iter().zip(rows).find(|&(_, rows)| 2 * rows > most);
    trusted.map_or((',', "commas"), |(separator, _)| separator)
}

/// What most rows look like.
struct Body {
    columns: usize,
    numeric: Vec<usize>,
}

impl Body {
    fn of(sample: &[Record]) -> Option<Self> {
        let rows: Vec<&Record> =
            sample.iter().filter(|row| has_numbers(row) && !row.is_remark()).collect();
        let columns = commonest(&Vec::from_iter(rows.iter().map(|row| row.filled())))?;
        let is_numeric = |&column: &usize| {
            let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !is_missing(cell));
            let numbers = cells.clone().filter(|cell| any_number(cell).is_some()).count();
            numbers > 0 && 2 * numbers >= cells.count()
        };
        Some(Self { columns, numeric: (0..columns).filter(is_numeric).collect() })
    }

    /// How many cells are numbers, and how many are words, where most rows have numbers.
    fn tally(&self, record: &Record) -> (usize, usize) {
        let cells =
            self.numeric.iter().map(|&column| record.cell(column)).filter(|cell| !is_missing(cell));
        let numbers = cells.clone().filter(|cell| any_number(cell).is_some()).count();
        (numbers, cells.count() - numbers)
    }

    fn is_clean(&self, record: &Record) -> bool {
        let (numbers, words) = self.tally(record);
        record.cells.len() >= self.columns && numbers > 0 && words == 0 && !record.is_remark()
    }

    fn is_wordy(&self, record: &Record) -> bool {
        let (numbers, words) = self.tally(record);
        let is_wide = record.cells.iter().filter(|cell| !cell.is_empty()).count() >= 2;
        let is_dashes = record.cells.iter().all(|cell| cell == "-" || cell.is_empty());
        is_wide && numbers == 0 && (words > 0 || is_dashes)
    }

    /// The header, and the index of the first row of data. A faulty row just below the header is
    /// data, to be refused later, and must not pass for a header or a title.
    fn split<'a, 'b>(
        &self,
        sample: &'a [Record<'b>],
        first_clean: usize,
    ) -> (Option<&'a Record<'b>>, usize) {
        let (above, below) = sample.split_at(first_clean);
        let shares_a_label = |record: &Record| {
            let mut cells = record.cells.iter().enumerate().filter(|(_, cell)| !is_missing(cell));
            cells.any(|(column, cell)| below.iter().any(|row| row.cell(column) == cell))
        };
        let is_date = |cell: &str| {
            [Order::DayFirst, Order::MonthFirst].iter().any(|&it| days(cell, Some(it)).is_some())
        };
        let is_dated_alike = |record: &Record| {
            let next = below.first().map_or(&[][..], |row| &row.cells);
            record.cells.iter().zip(next).any(|(own, next)| is_date(own) && is_date(next))
        };
        let is_data =
            |record| shares_a_label(record) || is_dated_alike(record) || is_faulty(record);
        let mut wordy: Vec<usize> =
            (0..above.len()).filter(|&i| self.is_wordy(&above[i])).collect();
        while wordy.len() > 1 && wordy.last().is_some_and(|&i| is_data(&above[i])) {
            wordy.pop();
        }
        if let Some(&last) = wordy.last() {
            let is_under_names =
                last > 0 && wordy.contains(&(last - 1)) && above[last - 1].filled() >= self.columns;
            let header = if is_under_names && is_units(&above[last]) { last - 1 } else { last };
            let is_stray = above[header].filled() + 1 < self.columns
                && sample.get(last + 1).is_some_and(|next| next.line > above[last].line + 1);
            if !is_stray {
                return (Some(&above[header]), last + 1);
            }
        }
        let is_row = |record: &Record| {
            record.cells.len() >= self.columns && record.filled() >= 2 || self.tally(record).0 > 0
        };
        let first = above.iter().rposition(|record| !is_row(record)).map_or(0, |title| title + 1);
        match sample.get(first..) {
            Some([top, rest @ ..]) if self.has_numeric_names(top, rest) => (Some(top), first + 1),
            _ => (None, first),
        }
    }

    /// Headers such as `x,2020,y` and `400,410,420,y`, and the `0,1,2` that pandas makes up.
    fn has_numeric_names(&self, top: &Record, rest: &[Record]) -> bool {
        let Some(next) = rest.first() else { return false };
        let (numbers, words) = self.tally(top);
        let values: Vec<f64> = top.cells.iter().filter_map(|cell| any_number(cell)).collect();
        let rises = values.len() >= NUMERIC_NAMES && values.is_sorted_by(|a, b| a < b);
        let indexed = top.cell(0).is_empty();
        let mut names = top.cells.iter().skip(usize::from(indexed)).enumerate();
        let counts = names.all(|(i, name)| *name == i.to_string());
        let has_fractions = next.cells.iter().any(|cell| cell.contains(['.', ',']));
        let last = self.columns - 1;
        // Classes repeat, but the name above them does not.
        let names_classes = !self.numeric.contains(&last)
            && values.iter().all(|value| value.fract() == 0.0)
            && rest.iter().all(|row| row.cell(last) != top.cell(last));
        words > numbers
            || self.lies_outside(top, rest, words > 0)
            || (counts && indexed)
            || (rises && (words > 0 || has_fractions && (counts || names_classes)))
    }
}

impl Body {
    /// Whether a row's numbers are all whole and far from their columns' own, as years or wavelengths are.
    fn lies_outside(&self, top: &Record, rest: &[Record], has_words: bool) -> bool {
        let named =
            self.numeric.iter().filter_map(|&column| Some((column, any_number(top.cell(column))?)));
        let is_far = |(column, name): (usize, f64)| {
            let values = rest.iter().filter_map(|row| any_number(row.cell(column)));
            let [lo, hi] = values.fold([f64::MAX, f64::MIN], |[lo, hi], x| [lo.min(x), hi.max(x)]);
            // Among numbers alone it takes more to outweigh the chance of an odd first row.
            let gap = if has_words { 0.0 } else { FAR * (hi - lo) };
            name.fract() == 0.0 && name >= SMALLEST_NAME && (name < lo - gap || name > hi + gap)
        };
        let count = named.clone().count();
        rest.len() >= ROWS_TO_JUDGE
            && count + usize::from(has_words) >= 2
            && named.into_iter().all(is_far)
    }
}

/// A spreadsheet's error values, or infinities.
fn is_faulty(record: &Record) -> bool {
    record.cells.iter().all(|cell| cell.starts_with('#') || cell.parse::<f64>().is_ok())
}

/// Names are distinct and present. Units repeat, have gaps, or come in brackets.
fn is_units(record: &Record) -> bool {
    let mut cells: Vec<&str> =
        record.cells.iter().take(record.filled()).map(|cell| &**cell).collect();
    let marked =
        cells.iter().skip(1).any(|cell| is_missing(cell) || cell.starts_with(['(', '[', '-', ':']));
    cells.sort_unstable();
    marked || cells.windows(2).any(|pair| pair[0] == pair[1])
}

fn names(
    header: &Record,
    first: &Record,
    columns: usize,
    separator: char,
) -> Result<Vec<String>, Error> {
    let mut names: Vec<String> = header.cells.iter().map(|cell| cell.to_string()).collect();
    // NumPy writes its header as a comment.
    if separator == ' ' && header.cell(0) == "#" && header.filled() > columns {
        names.remove(0);
    } else if let (Some(name), Some(first)) = (header.cell(0).strip_prefix("# "), names.first_mut())
    {
        *first = name.trim().to_owned();
    }
    // R's write.table leaves out the cell above its row names. Unquoted decimal commas look the same.
    if names.len() + 1 == columns && (header.starts_quoted || separator != ',') {
        names.insert(0, String::new());
    }
    if names.len() < columns {
        return Err(Error::Table(format!(
            "line {} has {} cells, but the header on line {} has {}{}",
            first.line,
            first.filled(),
            header.line,
            names.len(),
            if separator == ',' {
                "; with decimal commas, separate the columns by semicolons"
            } else {
                ""
            }
        )));
    }
    while names.len() > columns && names.last().is_some_and(String::is_empty) {
        names.pop();
    }
    Ok(names)
}
