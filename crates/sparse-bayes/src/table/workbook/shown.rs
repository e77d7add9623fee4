//! A workbook's cell as text: much as the sheet shows it, but with every digit.

use calamine::{DataRef, ExcelDateTime};

use crate::table::writer::number_cell;

/// Stands for a formula that was saved without its result.
pub const NO_RESULT: &str = "#UNCALCULATED!";
/// A date before this many days from Excel's epoch is a time, such as 24:00.
const FIRST_DATE: f64 = 61.0;
/// So is one beyond the year 9999.
const LAST_DATE: f64 = 2.9e6;

/// The part of a number's format that says what it means.
#[derive(Clone, Copy, Default)]
pub enum NumberFormat {
    #[default]
    Plain,
    PerCent,
    /// With zeros in front, to so many digits.
    Padded(usize),
    /// A time that shows its seconds.
    Seconds,
}

impl NumberFormat {
    pub fn of(code: &str) -> Self {
        match code {
            // A quoted or escaped sign is only a label.
            _ if code.ends_with('%') && !code.ends_with("\\%") => Self::PerCent,
            _ if code.contains(":ss") => Self::Seconds,
            _ if (2..=32).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') => {
                Self::Padded(code.len())
            }
            _ => Self::Plain,
        }
    }
}

pub fn shown(value: &DataRef, format: NumberFormat) -> String {
    match value {
        DataRef::Int(whole) => number(*whole as f64, format),
        DataRef::Float(value) => number(*value, format),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => words(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            words(text)
        }
        DataRef::DateTime(time) => moment(time, matches!(format, NumberFormat::Seconds)),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn words(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text => format!("\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n'], " ")),
    }
}

fn number(value: f64, format: NumberFormat) -> String {
    match format {
        // Multiplying would turn 0.07 into 7.000000000000001.
        NumberFormat::PerCent => number_cell(format!("{value}e2").parse().unwrap_or(value)) + "%",
        NumberFormat::Padded(digits) if value.fract() == 0.0 && (0.0..1e15).contains(&value) => {
            format!("{:0digits$}", value as u64)
        }
        _ => number_cell(value),
    }
}

fn moment(time: &ExcelDateTime, shows_seconds: bool) -> String {
    let days = time.as_f64();
    if !(0.0..LAST_DATE).contains(&days) {
        return number_cell(days);
    }
    if time.is_duration() || days < FIRST_DATE {
        return clock((days * 86_400_000.0).round() as u64, shows_seconds);
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let seconds = 3600 * u64::from(hour) + 60 * u64::from(minute) + u64::from(second);
    match 1000 * seconds + u64::from(milli) {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        millis => format!("{year:04}-{month:02}-{day:02} {}", clock(millis, shows_seconds)),
    }
}

fn clock(millis: u64, shows_seconds: bool) -> String {
    let (hours, minutes, seconds) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    match millis % 1000 {
        0 if seconds == 0 && !shows_seconds => format!("{hours:02}:{minutes:02}"),
        0 => format!("{hours:02}:{minutes:02}:{seconds:02}"),
        fraction => format!("{hours:02}:{minutes:02}:{seconds:02}.{fraction:03}"),
    }
}
