//! What a user can say about a table's columns.

use serde::{Deserialize, Serialize};

use crate::dataset::{ColumnRole, Task};
use crate::error::Error;
use crate::table::{Table, find_or_count};

/// A column of a table. Text and `usize` both convert to one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ColumnRef {
    /// As a user types it: its name or, if no column has that name, its number from 1.
    Name(String),
    /// Its index in [`Table::names`], from 0.
    Index(usize),
}

impl From<&str> for ColumnRef {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for ColumnRef {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for ColumnRef {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The target, the task and the columns' roles, for [`Table::dataset_with`]. Whatever is not said is guessed.
///
/// ```
/// use sparse_bayes::{Choices, ColumnRole, Table};
///
/// let table = Table::read(b"rent,floor,zone\n910.5,1,10\n730.5,2,20\n880.5,3,10\n")?;
/// let choices = Choices::default().target("rent").role("zone", ColumnRole::Category);
/// assert_eq!(table.dataset_with(&choices)?.input_names(), ["floor", "zone = 20"]);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Choices {
    roles: Vec<(ColumnRef, ColumnRole)>,
    pub(super) task: Option<Task>,
}

impl Choices {
    /// The column to predict, whatever other role it is given.
    pub fn target(self, column: impl Into<ColumnRef>) -> Self {
        self.role(column, ColumnRole::Target)
    }

    /// A column's role. Of two for one column, the later holds.
    pub fn role(mut self, column: impl Into<ColumnRef>, role: ColumnRole) -> Self {
        self.roles.push((column.into(), role));
        self
    }

    /// Whether the target holds numbers or classes.
    pub fn task(self, task: impl Into<Option<Task>>) -> Self {
        Self { task: task.into(), ..self }
    }

    /// The target, and each column's other role, where they are given.
    pub(super) fn placed_in(
        &self,
        table: &Table,
    ) -> Result<(Option<usize>, Vec<Option<ColumnRole>>), Error> {
        let names = table.names();
        let (mut target, mut given) = (None, vec![None; names.len()]);
        for (column, role) in &self.roles {
            let place = match column {
                ColumnRef::Name(name) => find_or_count(names.iter().copied(), name)
                    .ok_or_else(|| table.no_columns(&[name]))?,
                &ColumnRef::Index(index) if index < names.len() => index,
                ColumnRef::Index(index) => {
                    return Err(table.no_columns(&[&format!("at index {index}")]).into());
                }
            };
            match role {
                ColumnRole::Target => target = Some(place),
                role => given[place] = Some(*role),
            }
        }
        Ok((target, given))
    }
}
