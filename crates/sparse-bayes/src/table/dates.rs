//! Dates, timestamps and times, counted in days.

use chrono::{Datelike, FixedOffset, NaiveDate, Weekday};

use crate::spelling::DateOrder;

const LONGEST: usize = 48;
const SECONDS: f64 = 86_400.0;
/// A column of two-digit years ends no later than this.
const LAST_SHORT_YEAR: i32 = 2049;

/// The formats whose first separator is one character.
struct Formats {
    /// Those with one reading.
    plain: &'static [&'static str],
    day_first: &'static [&'static str],
    month_first: &'static [&'static str],
    /// For a month, with a first day put before it.
    months: &'static [&'static str],
}

fn formats(separator: char) -> Option<Formats> {
    Some(match separator {
        '-' => Formats {
            plain: &["%Y-%m-%d", "%d-%B-%Y", "%d-%B-%y"],
            day_first: &["%d-%m-%Y", "%d-%m-%y"],
            month_first: &["%m-%d-%Y", "%m-%d-%y"],
            months: &["%d %Y-%m", "%d %B-%Y", "%d %B-%y", "%d %Y-%B"],
        },
        '/' => Formats {
            plain: &["%Y/%m/%d"],
            day_first: &["%d/%m/%Y", "%d/%m/%y"],
            month_first: &["%m/%d/%Y", "%m/%d/%y"],
            months: &["%d %Y/%m", "%d %m/%Y"],
        },
        '.' => Formats {
            plain: &["%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y"],
            day_first: &[],
            month_first: &[],
            months: &[],
        },
        ' ' => Formats {
            plain: &["%d %B %Y", "%B %d, %Y", "%B %d %Y", "%d %B %y"],
            day_first: &[],
            month_first: &[],
            months: &["%d %B %Y", "%d %Y %B"],
        },
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    date: NaiveDate,
    /// As a share of a day, in UTC if the cell names its offset.
    time: f64,
    has_short_year: bool,
}

impl Moment {
    /// From 1970. A two-digit year falls in the hundred from `first_year`, or else in chrono's own.
    pub fn days(self, first_year: Option<i32>) -> Option<f64> {
        let date = match first_year.filter(|_| self.has_short_year) {
            Some(first) => {
                self.date.with_year(first + (self.date.year() - first).rem_euclid(100))?
            }
            None => self.date,
        };
        Some(date.signed_duration_since(NaiveDate::default()).num_days() as f64 + self.time)
    }
}

/// `2021-04-03`, for so many days from 1970.
pub fn iso(days: f64) -> Option<String> {
    let since = chrono::TimeDelta::try_days(days.floor() as i64)?;
    Some(NaiveDate::default().checked_add_signed(since)?.to_string())
}

/// The start of the hundred years that lie evenly about so many days from 1970.
pub fn first_year_about(days: f64) -> i32 {
    1920 + (days / 365.25).clamp(-900.0, 8000.0).round() as i32
}

/// The start of the hundred years in which these two-digit years lie closest together.
pub fn first_year<'a>(moments: impl Iterator<Item = &'a Moment>) -> Option<i32> {
    let years = moments.filter(|it| it.has_short_year).map(|it| it.date.year() % 100);
    let years = Vec::from_iter(std::collections::BTreeSet::from_iter(years));
    let next = years.iter().cycle().skip(1);
    let gaps =
        years.iter().zip(next).map(|(&year, &next)| ((next - year - 1).rem_euclid(100), year));
    let (gap, latest) = gaps.max()?;
    let latest = LAST_SHORT_YEAR - (LAST_SHORT_YEAR - latest).rem_euclid(100);
    Some(latest - 99 + gap / 2)
}

/// Without an `order`, a date that could have its day or its month first is none.
pub fn read(cell: &str, order: Option<DateOrder>) -> Option<Moment> {
    if !(6..=LONGEST).contains(&cell.len()) || cell.bytes().filter(u8::is_ascii_digit).count() < 2 {
        return None;
    }
    let cell = without_weekday(cell);
    let of_formats = || {
        let separator = cell.chars().find(|c| !c.is_alphanumeric())?;
        let Formats { plain, day_first, month_first, months } = formats(separator)?;
        let ordered = match order {
            Some(DateOrder::DayFirst) => day_first,
            Some(DateOrder::MonthFirst) => month_first,
            None => &[],
        };
        // 1.2.10 is a version, and 2021-4 may be anything.
        let is_padded = !(separator == '.' && cell.len() < 8);
        let is_month = cell.len() >= 7 || cell.contains(char::is_alphabetic);
        let of_day = plain.iter().chain(ordered).find_map(|format| read_as(cell, format));
        of_day.filter(|_| is_padded).or_else(|| {
            let dated = is_month.then(|| format!("1 {cell}"))?;
            months.iter().find_map(|format| read_as(&dated, format))
        })
    };
    of_formats().or_else(|| quarter(cell))
}

fn without_weekday(cell: &str) -> &str {
    let parts = cell.split_once(' ');
    let dated = parts.filter(|(first, _)| first.trim_end_matches(',').parse::<Weekday>().is_ok());
    dated.map_or(cell, |(_, date)| date)
}

fn read_as(cell: &str, format: &str) -> Option<Moment> {
    let (date, rest) = NaiveDate::parse_and_remainder(cell, format).ok()?;
    // Four digits would otherwise be met by two, as the year 21.
    let time = time_after_date(rest).filter(|_| (1000..=9999).contains(&date.year()))?;
    Some(Moment { date, time, has_short_year: format.ends_with("%y") })
}

/// `2021-Q2`, `2021Q2` or `Q2 2021`
fn quarter(cell: &str) -> Option<Moment> {
    let (before, after) = cell.split_once('Q')?;
    let (number, after) = after.split_at_checked(1)?;
    let year = [before, after].concat();
    let year =
        year.trim_matches([' ', '-', '/']).parse().ok().filter(|it| (1000..=9999).contains(it))?;
    let month = 3 * number.parse::<u32>().ok()?.checked_sub(1)? + 1;
    Some(Moment {
        date: NaiveDate::from_ymd_opt(year, month, 1)?,
        time: 0.0,
        has_short_year: false,
    })
}

fn time_after_date(text: &str) -> Option<f64> {
    if text.is_empty() {
        return Some(0.0);
    }
    let text = text.strip_prefix(['T', ' ', ','])?.trim_start();
    let (time, zone) = text.split_at(text.find(['Z', 'U', 'G', '+', '-']).unwrap_or(text.len()));
    let offset = match zone.trim() {
        "" | "Z" | "UTC" | "GMT" => 0,
        zone => zone.parse::<FixedOffset>().ok()?.local_minus_utc(),
    };
    let seconds = clock_seconds(time.trim_end()).filter(|&seconds| seconds <= SECONDS)?;
    Some((seconds - f64::from(offset)) / SECONDS)
}

/// A time of day or a duration, `h:mm` or `h:mm:ss`, in days. Chrono's own times end before 24:00.
pub fn clock(cell: &str) -> Option<f64> {
    Some(clock_seconds(cell)? / SECONDS)
}

fn clock_seconds(cell: &str) -> Option<f64> {
    let (hours, rest) = cell.split_once(':')?;
    let digits = rest.trim_end_matches(|c: char| c.is_alphabetic() || c.is_whitespace());
    let (minutes, seconds) = digits.split_once(':').unwrap_or((digits, "00"));
    let of_sixty = |part: &str| {
        let is_padded = part.bytes().take_while(u8::is_ascii_digit).count() == 2;
        part.parse::<f64>().ok().filter(|&value| is_padded && value < 60.0)
    };
    let hours: u16 = hours.parse().ok().filter(|_| minutes.len() == 2)?;
    let hours = match rest[digits.len()..].trim() {
        "" => hours,
        "AM" | "am" if (1..=12).contains(&hours) => hours % 12,
        "PM" | "pm" if (1..=12).contains(&hours) => hours % 12 + 12,
        _ => return None,
    };
    Some(3600.0 * f64::from(hours) + 60.0 * of_sixty(minutes)? + of_sixty(seconds)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spelling::DateOrder::{DayFirst, MonthFirst};

    fn days(cell: &str, order: Option<DateOrder>) -> Option<f64> {
        read(cell, order)?.days(None)
    }

    #[test]
    fn a_month_or_a_quarter_is_its_first_day() {
        for cell in [
            "Apr-21",
            "APR-2021",
            "April 2021",
            "04/2021",
            "2021/04",
            "2021-Q2",
            "Q2 2021",
            "2021Q2",
        ] {
            assert_eq!(days(cell, None), Some(18_718.0), "{cell}");
        }
    }

    #[test]
    fn a_clock_counts_days_and_may_reach_midnight() {
        let read =
            ["6:00", "18:00:00", "6:00 PM", "12:00 am", "24:00", "36:00", "0:00:43.2"].map(clock);
        assert_eq!(read, [0.25, 0.75, 0.75, 0.0, 1.0, 1.5, 43.2 / SECONDS].map(Some));
        assert_eq!(["2:1", "1:100", "7:60", "1:0.5", "13:00 PM", ":30"].map(clock), [None; 6]);
        assert_eq!(days("2021-04-02 24:00", None), Some(18_720.0));
    }

    #[test]
    fn a_century_begins_in_the_widest_gap_between_short_years() {
        for years in [1945..1993, 1995..2006, 2015..2025, 1920..2006] {
            let cells = years.clone().map(|year| format!("15.03.{:02}", year % 100));
            let dates = Vec::from_iter(cells.map(|cell| read(&cell, None).unwrap()));
            let first_year = first_year(dates.iter());
            let whole = years.map(|year| days(&format!("{year}-03-15"), None));
            assert!(dates.iter().map(|date| date.days(first_year)).eq(whole));
        }
    }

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
            "Sat, 3 Apr 2021",
            "Saturday, April 3, 2021",
            "03.04.21",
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
