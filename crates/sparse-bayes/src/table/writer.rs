//! Comma-separated text that is safe to open in a spreadsheet.

/// What makes a spreadsheet evaluate a cell.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Where a spreadsheet might start a new cell, whatever its locale makes of the quotes.
const CELL_BREAKS: [char; 5] = [',', ';', '\t', '\n', '\r'];
/// Outside this range plain notation is mostly zeros.
const PLAIN_MAGNITUDES: std::ops::Range<f64> = 1e-5..1e16;

/// A cell that is never a formula: an apostrophe goes before whatever could start one.
pub fn text_cell(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        return text.to_owned();
    }
    let (mut cell, mut at_start) = (String::new(), true);
    for c in text.chars() {
        if at_start && FORMULA_STARTS.contains(&c) {
            cell.push('\'');
        }
        at_start = CELL_BREAKS.contains(&c)
            || (at_start && (c.is_whitespace() || c.is_control() || c == '"'));
        cell.push(c);
    }
    quoted_cell(cell)
}

/// In quotes, if it needs them.
pub fn quoted_cell(cell: String) -> String {
    if cell.contains(CELL_BREAKS) || cell.contains('"') {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// The shortest spelling that reads back as the same number.
pub fn number_cell(value: f64) -> String {
    if value == 0.0 || PLAIN_MAGNITUDES.contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
