//! Numbers as people and spreadsheets spell them.

use crate::spelling::DecimalMark;

const TRUTH_VALUES: [(&str, f64); 4] = [("false", 0.0), ("true", 1.0), ("no", 0.0), ("yes", 1.0)];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
/// Thousands separators that are never a decimal mark.
const GROUPERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

impl DecimalMark {
    pub(crate) fn symbol(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    /// The value of a cell under this mark, if it is a finite number.
    pub(crate) fn parse(self, cell: &str) -> Option<f64> {
        let plain = cell.parse().ok().filter(|_| self == Self::Point || !cell.contains('.'));
        plain.or_else(|| self.parse_dressed(cell)).filter(|value| value.is_finite())
    }

    fn parse_dressed(self, cell: &str) -> Option<f64> {
        // Most text ends here, before anything is allocated.
        if cell.contains(|c: char| c.is_alphabetic() && !matches!(narrow(c), 'e' | 'E')) {
            return None;
        }
        // So do most numbers with the other mark.
        let after_other =
            cell.split_once(self.other().symbol()).map(|(_, rest)| rest).filter(|it| it.is_ascii());
        if after_other.is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() != 3)
        {
            return None;
        }
        let cell: String =
            cell.chars().map(|c| if matches!(c, '−' | '–') { '-' } else { narrow(c) }).collect();
        let (cell, unit) = cell.strip_suffix('%').map_or((&*cell, 1.0), |rest| (rest, 100.0));
        // An accounting format writes 0 as a dash beside the currency's sign.
        if undress(cell) == "-" && cell.contains(CURRENCIES) {
            return Some(0.0);
        }
        let cell = undress(cell);
        let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let negated = bracketed.or(cell.strip_prefix('-')).or(cell.strip_suffix('-'));
        let digits = undress(negated.or(cell.strip_prefix('+')).unwrap_or(cell));
        let (whole, fraction) = digits.split_once(self.symbol()).unwrap_or((digits, ""));
        let groups: Vec<&str> =
            whole.split(|c| c == self.other().symbol() || GROUPERS.contains(&c)).collect();
        let (first, later) = groups.split_first()?;
        let grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && later.iter().all(|group| group.len() == 3);
        if !(later.is_empty() || grouped) || first.starts_with(['-', '+']) {
            return None;
        }
        let point = if fraction.is_empty() { "" } else { "." };
        let size: f64 = [&groups.concat(), point, fraction].concat().parse().ok()?;
        Some(if negated.is_some() { -size } else { size } / unit)
    }
}

fn undress(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || CURRENCIES.contains(&c))
}

/// The ASCII character for a full-width one.
pub fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c }
}

pub fn truth_value(cell: &str) -> Option<f64> {
    TRUTH_VALUES.iter().find(|(word, _)| word.eq_ignore_ascii_case(cell)).map(|&(_, value)| value)
}

/// The value under either mark, the point first.
pub fn any_number(cell: &str) -> Option<f64> {
    DecimalMark::Point.parse(cell).or_else(|| DecimalMark::Comma.parse(cell))
}

/// Whether the cell is one number with a decimal point and another with a decimal comma.
pub fn is_ambiguous(cell: &str) -> bool {
    cell.contains(['.', ','])
        && DecimalMark::Point.parse(cell).is_some()
        && DecimalMark::Comma.parse(cell).is_some()
}

/// The mark that most of the cells which leave no doubt use.
pub fn vote<'a>(cells: impl Iterator<Item = &'a str>) -> Option<DecimalMark> {
    let (mut points, mut commas) = (0_usize, 0_usize);
    for cell in cells.filter(|cell| cell.contains(['.', ','])) {
        match (DecimalMark::Point.parse(cell), DecimalMark::Comma.parse(cell)) {
            (Some(_), None) => points += 1,
            (None, Some(_)) => commas += 1,
            _ => {}
        }
    }
    (points + commas > 0).then_some(if commas > points {
        DecimalMark::Comma
    } else {
        DecimalMark::Point
    })
}
