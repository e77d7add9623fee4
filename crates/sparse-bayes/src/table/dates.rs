//! Dates and timestamps, counted in days from 1970.

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

/// Those with one reading.
const PLAIN: [&str; 9] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%d-%B-%y",
];
const DAY_FIRST: [&str; 3] = ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"];
const MONTH_FIRST: [&str; 3] = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"];
const TIMES: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
const LONGEST: usize = 40;
const SECONDS: f64 = 86_400.0;

/// What `03/04/2021` means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    DayFirst,
    MonthFirst,
}

/// Without an `order`, a date that has slashes and does not begin with its year is none.
pub fn days(cell: &str, order: Option<Order>) -> Option<f64> {
    if !(6..=LONGEST).contains(&cell.len()) || cell.bytes().filter(u8::is_ascii_digit).count() < 3 {
        return None;
    }
    let ordered: &[&str] = match order {
        Some(Order::DayFirst) => &DAY_FIRST,
        Some(Order::MonthFirst) => &MONTH_FIRST,
        None => &[],
    };
    let read = |cell: &str, format: &str| {
        let (date, rest) = NaiveDate::parse_and_remainder(cell, format).ok()?;
        // Four digits would otherwise be met by two, as the year 21.
        let is_sane = (1000..=9999).contains(&date.year());
        Some(
            date.signed_duration_since(NaiveDate::default()).num_days() as f64
                + time_of_day(rest).filter(|_| is_sane)?,
        )
    };
    let of_month = || read(&format!("{cell}-1"), PLAIN[0]).filter(|_| cell.len() == 7);
    PLAIN.iter().chain(ordered).find_map(|format| read(cell, format)).or_else(of_month)
}

/// As a share of a day, in UTC if it names its offset.
fn time_of_day(text: &str) -> Option<f64> {
    if text.is_empty() {
        return Some(0.0);
    }
    let text = text.strip_prefix(['T', ' ', ','])?.trim_start();
    let (time, zone) =
        TIMES.iter().find_map(|format| NaiveTime::parse_and_remainder(text, format).ok())?;
    let offset = match zone.trim() {
        "" | "Z" | "UTC" | "GMT" => 0,
        zone => zone.parse::<chrono::FixedOffset>().ok()?.local_minus_utc(),
    };
    Some(
        (f64::from(time.num_seconds_from_midnight()) + f64::from(time.nanosecond()) / 1e9
            - f64::from(offset))
            / SECONDS,
    )
}

#[cfg(test)]
mod tests {
    use super::Order::{DayFirst, MonthFirst};
    use super::*;

    #[test]
    fn every_spelling_of_a_day_is_the_same_day() {
        // 1,617,408,000 s after 1970, by `date -ud 2021-04-03 +%s`.
        for cell in [
            "2021-04-03",
            "2021/4/3",
            "03.04.2021",
            "3 Apr 2021",
            "3 April 2021",
            "03-Apr-21",
            "Apr 3, 2021",
            "2021-04-03T02:00+02:00",
        ] {
            assert_eq!(days(cell, None), Some(18_720.0), "{cell}");
        }
        for cell in [
            "2021-04-03 18:00",
            "2021-04-03T18:00:00.000Z",
            "3/4/21 6:00 PM",
            "03-04-2021, 18:00:00",
        ] {
            assert_eq!(days(cell, Some(DayFirst)), Some(18_720.75), "{cell}");
        }
        assert_eq!(
            [days("04/03/2021", Some(MonthFirst)), days("2021-04", None)],
            [Some(18_720.0), Some(18_718.0)]
        );
    }

    #[test]
    fn what_only_looks_like_a_date_is_none() {
        for cell in [
            "03/04/2021",
            "2021-02-30",
            "1.2.345",
            "12-345-6",
            "2021-04-03x",
            "555-0100",
            "A-2021-04",
        ] {
            assert_eq!(days(cell, None), None, "{cell}");
        }
    }
}
