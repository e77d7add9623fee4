//! Formats that would otherwise be misread as tables with odd cells.

use super::layout::SAMPLE_ROWS;
use crate::error::Error;
use crate::notes::TableErrorKind;

const EXTENSIONS: [&str; 4] = [".csv", ".tsv", ".txt", ".xlsx"];

pub fn refuse_other_formats(text: &str) -> Result<(), Error> {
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
        Some(only) if lines.len() == 1 && EXTENSIONS.iter().any(|it| only.ends_with(it)) => {
            "only a file’s name; give that file’s contents"
        }
        _ => return Ok(()),
    };
    Err(TableErrorKind::Format.saying(format!("the file is {advice}")).into())
}
