//! Numbers as people type and paste them. Every box and every link is read here.

use crate::notation::{SUPERSCRIPTS, round};

/// Words that may follow a number. Others could scale it, as “k” and “g” do, and are refused.
const UNITS: [&str; 14] = [
    "kg", "times", "x", "*", "rms", "nat", "weight", "kernel", "vector", "bump", "point", "step",
    "sweep", "babies",
];
const PER_CENT: [&str; 3] = ["%", "per cent", "percent"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unreadable {
    NoNumber,
    /// `1,000` could be one or a thousand.
    Comma,
}

/// A number, with `12%` read as 12 if `in_per_cent` and otherwise as 0.12. It is never NaN.
pub fn number(text: &str, in_per_cent: bool) -> Result<f64, Unreadable> {
    let text = plain(text);
    let text = without_name(&text).trim_start_matches(['\'', '~', ' ']).trim_end();
    let text = text.strip_suffix('.').filter(|rest| !rest.ends_with('.')).unwrap_or(text);
    let share = PER_CENT.iter().find_map(|sign| text.strip_suffix(sign));
    let bare = share.unwrap_or_else(|| without_unit(text)).trim_end();
    let value = match bare.split_once('/') {
        Some((above, below)) => scientific(above)? / scientific(below)?,
        None => scientific(bare)?,
    };
    let value = if share.is_some() && !in_per_cent { round(value / 100.0, 15) } else { value };
    if value.is_nan() { Err(Unreadable::NoNumber) } else { Ok(value) }
}

/// The entries of a list. A comma between digits may separate two of them, or be a decimal mark.
pub struct List {
    /// With every comma a separator. An empty entry is a gap.
    pub separated: Vec<String>,
    /// With those commas as decimal marks, if the text can be read so.
    pub decimal: Option<Vec<String>>,
    /// Whether the commas would part rows of equal length, as in `1,0; 0,1`.
    pub has_even_rows: bool,
}

impl List {
    pub fn of(text: &str) -> Self {
        let mut text = plain(text);
        for sign in ["*", "/", "^", "x"] {
            text = text.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
        }
        let text = without_name(&text).replace([';', '[', ']', '(', ')', '{', '}'], " ");
        let text = text.replace("^ ", "^");
        let text = text.trim().trim_end_matches([',', ' ']);
        let entries = |piece: &str| -> Vec<String> {
            let words: Vec<String> = piece.split_whitespace().map(str::to_owned).collect();
            if words.is_empty() { vec![String::new()] } else { words }
        };
        let separated = text.split(',').flat_map(entries).collect();
        let rows: Vec<&str> = text.split_whitespace().map(|row| row.trim_matches(',')).collect();
        let commas: Vec<usize> = rows.iter().map(|row| row.matches(',').count()).collect();
        let may_be_decimal = rows.len() > 1
            && commas.iter().max() == Some(&1)
            && !text.contains('.')
            && rows.iter().all(|row| !row.is_empty());
        // Nobody writes 1,0 for the number 1, and 1,250 is no thousand among decimal commas.
        let is_padded = rows.iter().any(|row| row.ends_with(",0"));
        let has_even_rows = commas.iter().all(|&count| count == 1);
        Self {
            separated,
            decimal: (may_be_decimal && !(is_padded && has_even_rows))
                .then(|| rows.iter().map(|row| row.replace(',', ".")).collect()),
            has_even_rows,
        }
    }
}

/// In lower case and ASCII as far as possible, with single spaces and no invisible character.
fn plain(text: &str) -> String {
    let mut plain = String::new();
    let mut is_raised = false;
    for c in text.chars().flat_map(char::to_lowercase) {
        let digit = |zero: char| (c as u32).checked_sub(zero as u32).filter(|&digit| digit < 10);
        let raised = SUPERSCRIPTS.iter().position(|&other| other == c).map(|digit| digit as u32);
        let was_raised = std::mem::replace(&mut is_raised, raised.is_some() || c == '⁻');
        if is_raised && !was_raised {
            plain.push('^');
        }
        match c {
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
            '\u{2060}'..='\u{2069}' | '\u{feff}' => {}
            '‐'..='―' | '−' | '⁻' => plain.push('-'),
            '×' | '·' | '⋅' => plain.push('*'),
            '÷' | '⁄' => plain.push('/'),
            '。' | '٫' => plain.push('.'),
            '、' => plain.push(','),
            '≈' => plain.push('='),
            '’' => plain.push('\''),
            '∞' => plain.push_str("inf"),
            '！'..='～' => plain.push(char::from((c as u32 - 0xFEE0) as u8)),
            _ if c.is_whitespace() => plain.extend((!plain.ends_with(' ')).then_some(' ')),
            _ => {
                let digit = raised.or(digit('٠')).or(digit('۰'));
                plain.push(digit.and_then(|digit| char::from_digit(digit, 10)).unwrap_or(c));
            }
        }
    }
    plain
}

/// `3.2` from `γ₂ = 3.2`
fn without_name(text: &str) -> &str {
    let is_name = |name: &str| {
        !name.starts_with(char::is_numeric)
            && name.chars().all(|c| c.is_alphanumeric() || "_^* ".contains(c))
    };
    text.split_once('=').filter(|(name, _)| is_name(name.trim())).map_or(text, |(_, value)| value)
}

fn without_unit(text: &str) -> &str {
    let singular = text.strip_suffix('s').unwrap_or(text);
    UNITS
        .iter()
        .find_map(|unit| text.strip_suffix(unit).or(singular.strip_suffix(unit)))
        .unwrap_or(text)
}

/// `1.5e-4`, `1.5*10^(-4)` or `10^-4`
fn scientific(text: &str) -> Result<f64, Unreadable> {
    let text = text.trim().replace("**", "^").replace("- ", "-");
    let (mantissa, exponent) = match text.split_once('^') {
        Some((start, power)) => {
            let start = start.trim_end().strip_suffix("10").ok_or(Unreadable::NoNumber)?.trim_end();
            let mantissa = match start {
                "" | "-" | "+" => format!("{start}1"),
                _ => start.strip_suffix(['*', 'x']).ok_or(Unreadable::NoNumber)?.into(),
            };
            (mantissa, power.trim_matches(['(', ')', '{', '}', ' ']))
        }
        None if text.contains("inf") => return text.parse().map_err(|_| Unreadable::NoNumber),
        None => text
            .split_once('e')
            .map_or((text.clone(), "0"), |(start, power)| (start.into(), power.trim())),
    };
    let mantissa = with_decimal_point(mantissa.trim())?;
    let value: f64 = format!("{mantissa}e{exponent}").parse().map_err(|_| Unreadable::NoNumber)?;
    // 1e-999 underflows, but it is not the exact zero that means so much here.
    let underflowed = value == 0.0 && mantissa.contains(|c| ('1'..='9').contains(&c));
    Ok(if underflowed { f64::MIN_POSITIVE.copysign(value) } else { value })
}

/// `1234.5` from `1 234,5` or `1,234.5`
fn with_decimal_point(text: &str) -> Result<String, Unreadable> {
    // The last point or comma is the decimal mark, unless there is another like it.
    let mark = text.rfind(['.', ',']).filter(|&at| !text[..at].contains(&text[at..=at]));
    let (whole, fraction) = mark.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'']).collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let may_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|c| c.is_ascii_digit());
    if groups.len() > 1 && !(may_lead && groups[1..].iter().all(|group| is_group(group))) {
        return Err(Unreadable::NoNumber);
    }
    let is_lone_comma = groups.len() == 1 && text.contains(',');
    if is_lone_comma && may_lead && is_group(fraction) && first.parse::<u16>().is_ok() {
        return Err(Unreadable::Comma);
    }
    Ok(format!("{}.{fraction}", groups.concat()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::notation;
    use crate::strategies::seeded;

    #[test]
    fn reads_numbers_as_people_type_and_paste_them() {
        for (value, texts) in [
            (
                3.2,
                &[
                    "16/5",
                    "16 ÷ 5",
                    "3.2 times",
                    "3,2x",
                    "３．２",
                    "3.\u{200b}2",
                    "\u{feff}3.2\n",
                    "٣٫٢",
                ][..],
            ),
            (
                3.2,
                &[
                    "γ₂ = 3.2",
                    "≈ 3.2",
                    "~3.2",
                    "3.2.",
                    "+3.2 kg",
                    "3.2 Weights",
                    "320%",
                    "σ² = 3.2",
                ],
            ),
            (1.77e-4, &["1.77*10^(-4)", "1,77 x 10^-4", "1.77·10⁻⁴", "1.77E–04", "1.77 e-4"]),
            (1.77e-4, &["1.77×10^{−4}", "1.77*10**-4", "0,000177", ".000177", "0.0177 per cent"]),
            (-2.0, &["–2", "−2", "—2", "- 2", "－２", "'-2", "-2."]),
            (1234.5, &["1 234,5", "1,234.5", "1.234,5", "1’234.5", "1\u{202f}234.5", "1234,500"]),
            (1e6, &["1,000,000", "1.000.000", "10^6", "10⁶", "1e+6"]),
            (f64::INFINITY, &["∞", "inf", "Infinity"]),
        ] {
            for text in texts {
                assert_eq!(number(text, false), Ok(value), "{text}");
            }
        }
        assert_eq!(number("83 %", true), Ok(83.0));
    }

    #[test]
    fn refuses_what_could_be_another_number() {
        for text in [
            "",
            ".",
            "2^3",
            "110^2",
            "10^",
            "5²",
            "2k",
            "5 g",
            "3 thousand",
            "1 2",
            "1,2,3",
            "1.2.3",
            "0/0",
            "1/2/3",
            "NaN",
            "2+2=5",
            "a=1&b=2",
            "1e",
            "x",
            "1 1/2",
            "3-4",
            "0x10",
        ] {
            assert_eq!(number(text, false), Err(Unreadable::NoNumber), "{text}");
        }
        assert_eq!(number("1,000", false), Err(Unreadable::Comma));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn reads_back_what_the_page_and_its_links_write(mantissa in -9.9..9.9_f64, power in -15..15) {
            let x = mantissa * 10_f64.powi(power);
            prop_assert_eq!(number(&notation::exact(x), false), Ok(x));
            prop_assert_eq!(number(&notation::number(x), false), Ok(round(x, 3)));
        }

        #[test]
        fn no_text_is_read_as_nan(text in "[-+0-9.,eEx*/^()%= ⁻⁴×∞nafi]{0,9}|\\PC{0,9}") {
            prop_assert!(!number(&text, false).is_ok_and(f64::is_nan));
            prop_assert!(!List::of(&text).separated.is_empty());
        }
    }
}
