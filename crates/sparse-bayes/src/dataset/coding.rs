//! How a table's columns become a model's inputs. It is learnt from the training rows, and kept with the model.
//!
//! Its serialised form is part of a model's file, and so is permanent. Version 1 had none of the fields with a default.

use serde::{Deserialize, Serialize};

use super::Dataset;
use crate::learners::design::MAX_MAGNITUDE;
use crate::numerics::add_scaled;
use crate::spelling::{DateOrder, DecimalMark, Missing};

/// What an empty cell is called where it is a value.
pub const BLANK: &str = "(blank)";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Coding {
    pub target: Place,
    pub inputs: Vec<Input>,
    /// Of the training table. Without a header, columns are matched by their positions.
    pub has_header: bool,
    pub table_columns: usize,
    /// Whether missing cells were filled in training, so that they always are in a test.
    pub fills: bool,
    /// None for a workbook.
    #[serde(default)]
    pub separator: Option<char>,
    #[serde(default)]
    pub missing: Missing,
    /// If the target is a number.
    #[serde(default)]
    pub target_style: Option<NumberStyle>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    /// From 0.
    pub position: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    #[serde(rename = "column")]
    pub place: Place,
    #[serde(rename = "is")]
    pub kind: Kind,
}

/// A missing cell becomes the training rows' mean: for a category, its values' shares.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Number {
        mean: f64,
        #[serde(default)]
        style: Option<NumberStyle>,
    },
    Date {
        mean: f64,
        order: Option<DateOrder>,
        /// The first of the hundred years that a two-digit year falls in.
        #[serde(default)]
        first_year: Option<i32>,
    },
    Category {
        shares: Vec<(String, f64)>,
    },
}

/// How a column of the training table spelt its numbers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NumberStyle {
    /// None if nothing in the table showed it.
    pub mark: Option<DecimalMark>,
    pub per_cent: bool,
    /// Such as −999.
    pub missing_codes: Vec<f64>,
    /// The least and the most, which settle a spelling that has two readings.
    pub range: [f64; 2],
}

impl Input {
    pub fn is_category(&self) -> bool {
        matches!(self.kind, Kind::Category { .. })
    }

    /// The values that have an indicator. Of two, the second is enough.
    pub fn indicated(&self) -> &[(String, f64)] {
        match &self.kind {
            Kind::Category { shares } => &shares[usize::from(shares.len() == 2)..],
            _ => &[],
        }
    }

    pub fn width(&self) -> usize {
        self.indicated().len().max(1)
    }

    fn names(&self) -> Vec<String> {
        let name = &self.place.name;
        let named =
            |value: &str| format!("{name} = {}", if value.is_empty() { BLANK } else { value });
        match self.indicated() {
            [] => vec![name.clone()],
            values => values.iter().map(|(value, _)| named(value)).collect(),
        }
    }

    fn is_sound(&self) -> bool {
        match &self.kind {
            Kind::Number { mean, .. } => mean.abs() <= MAX_MAGNITUDE,
            Kind::Date { mean, first_year, .. } => {
                mean.abs() <= MAX_MAGNITUDE
                    && first_year.is_none_or(|year| (0..=9999).contains(&year))
            }
            Kind::Category { shares } => {
                shares.iter().all(|(_, share)| (0.0..=1.0).contains(share))
            }
        }
    }
}

impl Coding {
    /// For data that came as numbers, as if from a table with the target last.
    pub fn of_numbers(data: &Dataset, has_header: bool) -> Self {
        let (names, mut sums) = (data.input_names(), vec![0.0; data.dimension()]);
        (0..data.rows()).for_each(|row| add_scaled(&mut sums, 1.0, data.input(row)));
        let input = |(position, sum): (usize, f64)| Input {
            place: Place { name: names[position].clone(), position },
            kind: Kind::Number { mean: sum / data.rows() as f64, style: None },
        };
        Self {
            target: Place { name: data.target_name().into(), position: names.len() },
            inputs: sums.into_iter().enumerate().map(input).collect(),
            has_header,
            table_columns: names.len() + 1,
            fills: false,
            separator: None,
            missing: Missing::default(),
            target_style: None,
        }
    }

    /// How many numbers it makes of a row.
    pub fn width(&self) -> usize {
        self.inputs.iter().map(Input::width).sum()
    }

    /// Of those numbers.
    pub fn names(&self) -> Vec<String> {
        self.inputs.iter().flat_map(Input::names).collect()
    }

    /// The table's columns that it reads.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| &*input.place.name)
    }

    /// For one that was read from a file.
    pub fn check(&self) -> Result<(), &'static str> {
        let places = self.inputs.iter().map(|input| &input.place).chain([&self.target]);
        let mut positions = Vec::from_iter(places.map(|place| place.position));
        positions.sort_unstable();
        if self.inputs.is_empty()
            || positions.last() >= Some(&self.table_columns)
            || positions.windows(2).any(|pair| pair[0] == pair[1])
        {
            return Err("its columns do not fit together");
        }
        self.inputs.iter().all(Input::is_sound).then_some(()).ok_or("an input is impossible")
    }
}
