//! Controls as the page receives them.

use std::borrow::Cow;

use serde::Serialize;

use super::reading::GUESS;
use super::slider::Track;
use crate::figure::Role;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Group {
    pub title: &'static str,
    pub role: Role,
    /// Whether it starts out of sight.
    pub folded: bool,
    pub controls: Vec<Control>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Control {
    /// Permanent: it is the link's key and the input's name.
    pub key: &'static str,
    pub label: Cow<'static, str>,
    /// What it does, in a few words.
    pub hint: Cow<'static, str>,
    pub disabled: bool,
    pub widget: Widget,
    /// Whether the figure takes a moment to turn into what it asks for.
    pub morphs: bool,
    /// Whether it stands for other keys. In a link it then acts as an edit.
    #[serde(skip)]
    pub derived: bool,
    /// Whether it only says what is selected or how that is edited, which changes no result.
    #[serde(skip)]
    pub is_selector: bool,
    /// Whether it takes only whole numbers.
    #[serde(skip)]
    pub is_counted: bool,
    #[serde(skip)]
    pub track: Option<Track>,
}

impl Control {
    pub(super) fn new(key: &'static str, label: &'static str, widget: Widget) -> Self {
        Self {
            key,
            label: label.into(),
            hint: "".into(),
            disabled: false,
            widget,
            morphs: false,
            derived: false,
            is_selector: false,
            is_counted: false,
            track: None,
        }
    }

    /// Its value for a caption, unless it has no effect or only restates other controls.
    pub fn setting(&self) -> Option<String> {
        let name = if self.label.len() > 1 || self.label.starts_with(char::is_alphabetic) {
            &self.label
        } else {
            self.key
        };
        let setting = match &self.widget {
            Widget::Slider { thumb, .. } | Widget::Player { thumb, .. } => {
                format!("{name} = {}", thumb.shown)
            }
            Widget::Toggle { on: true } => name.into(),
            Widget::Choice { options, chosen } => {
                format!("{name}: {}", options.iter().find(|option| option.id == *chosen)?.label)
            }
            Widget::List { text } => format!("{name} = ({})", text.replace('-', "−")),
            Widget::Column { names, chosen } => format!("{name}: {}", names.get(*chosen)?),
            Widget::Menu { options, chosen } => {
                format!("{name}: {}", options.get(*chosen).filter(|[id, _]| id != GUESS)?[1])
            }
            Widget::Spellings { text } if !text.is_empty() => format!("{name}: {text}"),
            _ => return None,
        };
        (!self.derived && !self.disabled && !self.is_selector).then_some(setting)
    }

    /// What to set it to, to take up an [`Offer`](super::Offer). A spelling joins those that it has.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn text_for_offer(&self, value: &str) -> String {
        match &self.widget {
            Widget::Spellings { text } => super::reading::with_spelling(text, value),
            _ => value.into(),
        }
    }

    /// Whether it has no effect on this fit. A download is only waiting for one.
    pub fn is_idle(&self) -> bool {
        match self.widget {
            Widget::Note => true,
            Widget::Download { .. } => false,
            _ => self.disabled,
        }
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Widget {
    /// A slider with a number box.
    Slider {
        thumb: Thumb,
        text: String,
        zero_stop: bool,
        infinite_stop: bool,
    },
    /// A slider with a play button.
    Player {
        thumb: Thumb,
        seconds: f64,
        /// Whether it counts steps, and so has buttons for one back and one forward.
        stepped: bool,
    },
    Toggle {
        on: bool,
    },
    Choice {
        options: Vec<Choice>,
        chosen: &'static str,
    },
    /// Numbers separated by commas.
    List {
        text: String,
    },
    Button,
    /// A choice among a table's columns.
    Column {
        names: Vec<String>,
        chosen: usize,
    },
    /// A way to read a file. Each option has an id and a label.
    Menu {
        options: Vec<[String; 2]>,
        chosen: usize,
    },
    /// A box for the words of some cells.
    Spellings {
        text: String,
    },
    /// The menus for the columns' roles, which stand in the list of columns.
    Roles,
    File,
    /// A button that saves a file of this name.
    Download {
        file: &'static str,
    },
    /// A button that leads to predicting new rows.
    Predict {
        has_model: bool,
    },
    /// Words that stand where other controls do not apply.
    Note,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Thumb {
    pub position: u32,
    pub last: u32,
    /// The value as people read it.
    pub shown: String,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
}
