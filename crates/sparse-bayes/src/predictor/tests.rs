use proptest::prelude::*;
use serde_json::Value;

use crate::{Basis, Choices, ColumnRole, Fit, FitOptions, FittedModel, Model, Note, Table};

/// It has a constant column, whose scale is infinite, a category, a date and gaps.
fn text() -> String {
    let line = |i: usize| {
        let (x, site) = ((i * 7 % 30) as f64 / 10.0, ["a", "b", "c"][i % 3]);
        let y = 2.0 * x + (i % 3) as f64 + (i * i % 5) as f64 / 20.0;
        format!(
            "{},5,{site},2021-03-{:02},{y},{},{}\n",
            if i % 6 == 5 { String::new() } else { x.to_string() },
            i + 1,
            ["lo", "hi"][usize::from(x > 1.5)],
            ["p", "q", "r"][x as usize]
        )
    };
    "x,flat,site,day,y,two,three\n".to_owned() + &String::from_iter((0..30).map(line))
}

fn fitted(target: usize, options: FitOptions) -> FittedModel {
    let choices =
        (4..7).fold(Choices::default(), |choices, j| choices.role(j, ColumnRole::Ignored));
    let data =
        Table::read(text().as_bytes()).unwrap().dataset_with(&choices.target(target)).unwrap();
    Fit::new(&data, options.standardize(true).width(2.0).tune_svm(false)).unwrap().run().unwrap()
}

fn every_kind() -> Vec<FittedModel> {
    let kinds = [Model::Rvm, Model::Variational, Model::Svm].into_iter().flat_map(|model| {
        [Basis::Kernel, Basis::Columns].map(|basis| FitOptions::default().model(model).basis(basis))
    });
    let under_prior = fitted(4, FitOptions::default().basis(Basis::Columns).prior(0.1, 0.1));
    kinds
        .flat_map(|options| [4, 5, 6].map(|target| fitted(target, options)))
        .chain([under_prior])
        .collect()
}

#[test]
fn every_kind_of_model_comes_back_from_its_file_to_the_last_digit() {
    for predictor in every_kind() {
        let json = predictor.to_json().unwrap();
        let read = FittedModel::from_json(json.as_bytes()).unwrap();
        assert_eq!(read.to_json().unwrap(), json);
        assert_eq!(
            read.predict_table(text()).unwrap().to_string(),
            predictor.predict_table(text()).unwrap().to_string()
        );
        let equations = |it: &FittedModel| {
            Vec::from_iter(it.machines().iter().map(|machine| {
                (
                    machine.bias(),
                    machine.weights().to_vec(),
                    machine.weight_sds(),
                    machine.bias_sd(),
                )
            }))
        };
        assert_eq!(equations(&read), equations(&predictor));
    }
}

#[test]
fn every_row_and_column_comes_out_and_what_stood_in_is_said() {
    let predictor = fitted(4, FitOptions::default().basis(Basis::Columns));
    let new = ",day,Site,SD,x,flat,y\n7,2021-03-02,b,=1+1,-0.5,5,\n8,,mars,-,NA,5,3\n";
    let made = predictor.predict_table(new.as_bytes()).unwrap();
    let csv = made.to_string();
    let [head, first, second] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert_eq!(head, ",day,Site,SD,x,flat,y,predicted,sd (2)");
    assert!(
        first.starts_with("7,2021-03-02,b,'=1+1,-0.5,5,,")
            && second.starts_with("8,,mars,-,NA,5,3,")
    );
    // With nothing known of a row, a linear model gives the mean of the targets.
    let mean = text()
        .lines()
        .skip(1)
        .map(|line| line.split(',').nth(4).unwrap().parse::<f64>().unwrap())
        .sum::<f64>()
        / 30.0;
    assert!((second.split(',').nth(7).unwrap().parse::<f64>().unwrap() - mean).abs() < 0.05);
    let notes = String::from_iter(made.notes().iter().map(Note::to_string));
    assert!(notes.contains("1 in x, 1 in day") && notes.contains("“mars”"), "{notes}");
    assert!(
        predictor
            .predict_table(b"x,flat,site\n1,2,a\n")
            .err()
            .unwrap()
            .to_string()
            .contains("no column “day”")
    );
}

#[test]
fn new_rows_may_be_one_column_and_have_no_header() {
    for (training, new) in [
        ("x,y\n", "x\n10\n20\n"),
        ("x,y\n", "10\n20\n"),
        ("", "10\n20\n"),
        ("", "10,1\n20,\n"),
        ("x,y\n", "x;y\n10,0;\n20,0;\n"),
    ] {
        let table =
            Table::read(format!("{training}1,2.01\n2,3.99\n3,6.01\n4,7.99\n5,10.01\n").as_bytes())
                .unwrap();
        let data = table.dataset(None, None).unwrap();
        let model =
            Fit::new(&data, FitOptions::default().basis(Basis::Columns)).unwrap().run().unwrap();
        let predictions = model.predict_table(new).expect(new);
        let predicted = predictions.estimates().iter().map(|estimate| estimate.value.round());
        assert_eq!(Vec::from_iter(predicted), [20.0, 40.0], "{new}");
    }
}

#[test]
fn weights_vanish_as_a_and_b_fall_and_are_zero_only_at_zero() {
    let fit = |level| fitted(4, FitOptions::default().basis(Basis::Columns).prior(level, level));
    // The three sites sum to the bias, so one is not needed.
    let spare = (2..5).find(|site| !fit(0.0).kept().contains(site)).unwrap();
    let falling = [1.0, 1e-2, 1e-4, 1e-8, 0.0].map(|level| {
        let model = fit(level);
        let machine = &model.machines()[0];
        let gamma =
            machine.kept().iter().zip(machine.prior_variances()).find(|&(&j, _)| j == spare);
        gamma.map_or(0.0, |(_, gamma)| gamma)
    });
    assert!(falling.is_sorted_by(|one, next| one > next) && falling[4] == 0.0, "{falling:?}");
}

/// At a = b = 0 a kept γ satisfies γ = μ² + Σ, and in general γ = (μ² + Σ + 2b)/(2a + 1), in standardised units.
#[test]
fn each_reported_gamma_is_the_fixed_point_of_its_weight() {
    let table = Table::read(text().as_bytes()).unwrap();
    let others =
        [2, 3, 5, 6].into_iter().fold(Choices::default(), |it, j| it.role(j, ColumnRole::Ignored));
    let data = table.dataset_with(&others.target("y")).unwrap();
    let sd = |values: Vec<f64>| crate::numerics::mean_and_sd(values.into_iter()).1;
    let unit = sd(data.targets().to_vec())
        / sd(Vec::from_iter((0..data.rows()).map(|row| data.input(row)[0])));
    for level in [0.0, 0.3] {
        let model =
            Fit::new(&data, FitOptions::default().basis(Basis::Columns).prior(level, level))
                .unwrap()
                .run()
                .unwrap();
        let line = &model.machines()[0];
        let (weight, gamma, spread) =
            (line.weights()[0], line.prior_variances()[0], line.weight_sds()[0]);
        let fixed =
            (weight.powi(2) + spread.powi(2) + 2.0 * level * unit.powi(2)) / (2.0 * level + 1.0);
        // A γ that is out by a share x could gain x²/4, and the fit stops at gains of 1e-4.
        assert!((gamma / fixed - 1.0).powi(2) / 4.0 < 1e-4, "{gamma} against {fixed} at {level}");
    }
}

#[test]
fn a_file_that_is_no_model_or_a_later_one_is_named() {
    let json = fitted(4, FitOptions::default()).to_json().unwrap();
    for (text, words) in [
        ("x,y\n1,2", "not a saved model"),
        (&json[..json.len() / 2], "damaged"),
        (&json.replace("\"version\":2", "\"version\":3"), "version 3"),
    ] {
        assert!(FittedModel::from_json(text.as_bytes()).unwrap_err().to_string().contains(words));
    }
}

/// The pointers to all of a document's parts.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .take(3)
            .for_each(|(i, item)| pointers(item, format!("{at}/{i}"), all)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all))
        }
        _ => {}
    }
    all.push(at);
}

static FILES: std::sync::LazyLock<Vec<Value>> = std::sync::LazyLock::new(|| {
    every_kind().iter().map(|it| serde_json::from_str(&it.to_json().unwrap()).unwrap()).collect()
});

proptest! {
    #![proptest_config(crate::strategies::seeded(3000))]

    #[test]
    fn a_damaged_model_is_refused_or_predicts_finite_numbers(
        [file, part] in any::<[prop::sample::Index; 2]>(),
        damage in prop::sample::select(vec!["0", "1", "3", "-1", "99999", "18446744073709551615", "1e308", "5e-324", "null", "[]", "\"Svm\"", "true", "shorter"]),
    ) {
        let (mut file, mut all) = (file.get(&FILES).clone(), Vec::new());
        pointers(&file, String::new(), &mut all);
        match (file.pointer_mut(part.get::<String>(&all)).unwrap(), serde_json::from_str(damage)) {
            (part, Ok(other)) => *part = other,
            (Value::Array(items), _) => drop(items.pop()),
            _ => {}
        }
        let made = FittedModel::from_json(file.to_string().as_bytes()).and_then(|it| it.predict_table(text().as_bytes()));
        prop_assert!(made.ok().is_none_or(|it| it.estimates().len() == 30 && !it.to_string().contains("NaN") && !it.to_string().contains("inf")));
    }
}
