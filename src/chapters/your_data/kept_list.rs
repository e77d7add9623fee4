//! What a fit keeps, in full: each weight by name, with its sd.

use sparse_bayes::{Basis, ColumnRole, FittedModel, Machine, Model, Remedy};

use super::study::Work;
use super::weights::column_sds;
use crate::chapters::{KeptEntry, KeptList, WeightView};
use crate::controls::{LONGEST_NAME, Offer, Remark};
use crate::notation::{cut, number, quote, shorten};

/// A bar reaches so many sds to each side, as in the figure.
const BAR_SDS: f64 = 2.0;

/// A row or a column, with its weight and sd in each machine that keeps it.
struct Weighed {
    index: usize,
    weights: Vec<Option<[f64; 2]>>,
    /// Makes its weights comparable with the others'.
    unit: f64,
}

impl Weighed {
    fn bar(&self, [weight, sd]: [f64; 2]) -> [f64; 3] {
        [-BAR_SDS, 0.0, BAR_SDS].map(|reach| (weight + reach * sd) * self.unit)
    }

    /// Below zero if it is pruned.
    fn size(&self) -> f64 {
        self.weights.iter().flatten().fold(-1.0, |most, it| (it[0] * self.unit).abs().max(most))
    }
}

pub fn kept_list(work: &Work, model: &FittedModel) -> KeptList {
    let (machines, is_of_columns) = (model.machines(), model.basis() == Basis::Columns);
    let sds = Vec::from_iter(machines.iter().map(Machine::weight_sds));
    let weigh = |(index, unit)| {
        let of = |(machine, sds): (&Machine, &Vec<f64>)| {
            let place = machine.kept().binary_search(&index).ok()?;
            Some([machine.weights()[place], sds.get(place).copied().unwrap_or(0.0)])
        };
        Weighed { index, unit, weights: machines.iter().zip(&sds).map(of).collect() }
    };
    let mut all: Vec<Weighed> = match is_of_columns {
        true => column_sds(&work.train).into_iter().enumerate().map(weigh).collect(),
        false => model.kept().iter().map(|&row| weigh((row, 1.0))).collect(),
    };
    all.sort_by(|one, other| other.size().total_cmp(&one.size()));

    let ends = all.iter().flat_map(|it| it.weights.iter().flatten().flat_map(|&w| it.bar(w)));
    let [lo, hi] = ends.fold([0.0, 0.0], |[lo, hi]: [f64; 2], x| [lo.min(x), hi.max(x)]);
    let share = |x: f64| if hi > lo { (x - lo) / (hi - lo) } else { 0.5 };
    let view =
        |[weight, sd]: [f64; 2], bar| WeightView { value: number(weight), sd: number(sd), bar };
    let entry = |it: &Weighed| {
        let [name, detail] = match is_of_columns {
            true => [cut(&model.input_names()[it.index], 2 * LONGEST_NAME), String::new()],
            false => row_names(work, it.index),
        };
        let weighed = |weight| view(weight, is_of_columns.then(|| it.bar(weight).map(share)));
        KeptEntry { name, detail, weights: it.weights.iter().map(|w| w.map(weighed)).collect() }
    };
    let bias = |it: &Machine| {
        let bias = [it.bias(), it.bias_sd().unwrap_or(0.0)];
        (bias != [0.0; 2]).then(|| view(bias, None))
    };
    let classes = model.classes().iter().filter(|_| machines.len() > 1);
    KeptList {
        caption: caption(model, &work.reading.roles),
        legend: legend(model).into(),
        is_of_columns,
        has_sds: model.model() != Model::Svm,
        classes: classes.map(|class| cut(class, LONGEST_NAME)).collect(),
        entries: all.iter().map(entry).collect(),
        constant: KeptEntry {
            name: "constant".into(),
            detail: String::new(),
            weights: machines.iter().map(bias).collect(),
        },
        zero: share(0.0),
        offer: (!is_of_columns).then(columns_offer),
    }
}

/// Its number, and its identifier or else its target.
fn row_names(Work { train, reading, .. }: &Work, fitted_row: usize) -> [String; 2] {
    let row = train.source_rows()[fitted_row];
    let place = |role| reading.roles.iter().position(|&other| other == role);
    let column = place(ColumnRole::Identifier).or(place(ColumnRole::Target)).unwrap_or(0);
    let (name, cell) = (reading.table.names()[column], reading.table.cell(row, column));
    [(row + 1).to_string(), format!("{} = {}", shorten(name), shorten(cell.unwrap_or_default()))]
}

fn columns_offer() -> Remark {
    let words = "fit on the columns themselves".into();
    Remark {
        offer: Offer::of(&Remedy::UseColumns).map(|offer| Offer { words, ..offer }),
        after: ".".into(),
        ..Remark::plain("To see which columns matter, ")
    }
}

fn legend(model: &FittedModel) -> &'static str {
    match (model.basis(), model.model()) {
        (Basis::Kernel, _) => "",
        (_, Model::Svm) => {
            "A dot is the weight times its column’s spread, so that columns compare."
        }
        _ => {
            "A dot is the weight times its column’s spread, so that columns compare, and its bar is ± 2 sd."
        }
    }
}

fn caption(model: &FittedModel, roles: &[ColumnRole]) -> String {
    if model.basis() == Basis::Kernel {
        return "A kernel fit keeps rows, and uses every column. These are its rows, counted from 1 below the header.".into();
    }
    let score = if model.model() == Model::Svm { "score" } else { "log odds" };
    let changed = match model.classes() {
        [] => quote(model.target_name()),
        [_, second] => format!("the {score} of {}", quote(second)),
        _ => format!("the {score} of a class against the rest"),
    };
    let has_categories = roles.contains(&ColumnRole::Category);
    let split =
        if has_categories { " A category is a column of 0s and 1s for each value." } else { "" };
    let small = match model.model() {
        Model::Variational => " Weights that came out nearly 0 are pruned.",
        _ => "",
    };
    format!("A weight is the change in {changed} per unit of its column.{split}{small}")
}
