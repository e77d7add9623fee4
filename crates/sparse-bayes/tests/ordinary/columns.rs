//! What a column of a training table is taken to mean.

use sparse_bayes::{Choices, ColumnRole, Error, ReadOptions, Remedy, TableErrorKind};

use super::*;

#[test]
fn a_word_for_missing_is_a_value_among_its_like() {
    for values in [
        &["none", "none", "none", "none", "none", "none", "none", "none", "partner", "parent"][..],
        &["NA", "EU", "AS", "SA"],
        &["NA", "EMEA", "APAC"],
        &["Na", "K", "Ca"],
        &["+", "-"],
        &["-", "+", "++"],
        &["x", "", ""],
        &["yes", ""],
        &["1", "", "", "", "", "", "", "", "", ""],
    ] {
        let effect = |value: &str| 10 * values.iter().position(|it| *it == value).unwrap() as i64;
        let fitted = model(table("x,kind,y", 100, |i| {
            let value = values[i % values.len()];
            format!("{},{value},{}", some(i), some(i) + effect(value) as f64 + noise(i))
        }));
        let new = table("x,kind", values.len(), |i| format!("2,{}", values[i]));
        assert_eq!(
            predicted(&fitted, new),
            Vec::from_iter(values.iter().map(|it| 2 + effect(it))),
            "{values:?}"
        );
    }
}

#[test]
fn the_same_words_are_missing_elsewhere_or_when_the_user_says() {
    let file = |values: [&str; 3]| {
        table("kind,y", 60, |i| {
            format!("{},{}", values[if i < 3 { 0 } else { 1 + i % 2 }], some(i))
        })
    };
    for values in
        [["NA", "north", "south"], ["-", "low", "high"], ["none", "1.5", "2.5"], ["", "a", "b"]]
    {
        assert_eq!(data(file(values)).dropped_rows(), 3, "{values:?}");
    }
    let dropped = |values, options| {
        Table::read_with(file(values).as_bytes(), &options)
            .unwrap()
            .dataset(None, None)
            .unwrap()
            .dropped_rows()
    };
    assert_eq!(dropped(["NA", "EU", "AS"], ReadOptions::default().missing("NA")), 3);
    assert_eq!(dropped(["NA", "north", "south"], ReadOptions::default().not_missing("NA")), 0);
    assert_eq!(dropped(["-1.0", "1.5", "2.5"], ReadOptions::default().missing("-1")), 3);
}

#[test]
fn a_rare_none_and_a_blank_beside_ticks_are_classes() {
    let classes = |name: &dyn Fn(usize) -> &'static str| {
        data(table("x,y", 40, |i| format!("{},{}", some(i), name(i)))).classes().to_vec()
    };
    assert_eq!(
        classes(&|i| if i < 3 { "none" } else { ["mild", "severe"][i % 2] }),
        ["mild", "none", "severe"]
    );
    assert_eq!(classes(&|i| ["x", ""][i % 2]), ["(blank)", "x"]);
    assert_eq!(classes(&|i| if i < 2 { "-999" } else { ["0", "1"][i % 2] }), ["0", "1"]);
}

#[test]
fn a_category_may_have_hundreds_of_values_if_each_recurs() {
    let lands = |rows_each: usize| {
        data(table("land,x,y", 120 * rows_each, |i| {
            format!("Land {},{},{}", i % 120, some(i), noise(i))
        }))
    };
    assert_eq!([lands(6).dimension(), lands(2).dimension()], [121, 1]);
}

#[test]
fn months_times_and_short_years_keep_their_order() {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let spellings: [&dyn Fn(usize) -> String; 6] = [
        &|k| format!("{}-{}", MONTHS[k % 12], 15 + k / 12),
        &|k| format!("Q{} {}", 1 + k % 4, 2000 + k / 4),
        &|k| format!("{}:{:02}", 12 + k / 4, k % 4 * 15),
        &|k| {
            format!(
                "{}:{:02} {}",
                (5 + k / 4) % 12 + 1,
                k % 4 * 15,
                if k < 24 { "AM" } else { "PM" }
            )
        },
        &|k| format!("3/15/{}", 45 + k),
        &|k| format!("15.03.{:02}", (80 + k) % 100),
    ];
    for spell in spellings {
        let read =
            data(table("when,x,y", 49, |k| format!("{},{},{}", spell(k), some(k), noise(k))));
        assert_eq!(read.input_names(), ["when", "x"], "{}", spell(0));
        assert!(
            (0..49).map(|row| read.input(row)[0]).is_sorted_by(|one, next| one < next),
            "{}",
            spell(0)
        );
    }
}

#[test]
fn minutes_among_hours_are_refused_as_ambiguous() {
    let table = Table::read(b"km,time\n10,48:30\n12,59:10\n13,1:02:10\n").unwrap();
    let Err(Error::Table(refusal)) = table.dataset(None, None) else { panic!() };
    assert_eq!((refusal.kind, refusal.line), (TableErrorKind::Ambiguous, Some(2)));
}

#[test]
fn a_code_far_from_the_rest_is_missing_and_a_near_one_is_a_value() {
    for (cells, dropped) in [
        (&["-999"][..], 1),
        (&["-99.9", "-99.9", "-9999", "-9999"], 4),
        (&["9999"], 1),
        (&["-999.25", "-999.250"], 2),
        (&["-500", "-500"], 0),
    ] {
        for is_target in [false, true] {
            let file = table("x,y", 100, |i| {
                let pair = [
                    cells.get(i).map_or(some(i).to_string(), |it| it.to_string()),
                    some(i * i).to_string(),
                ];
                format!("{},{}", pair[usize::from(is_target)], pair[usize::from(!is_target)])
            });
            let read = data(&file);
            assert_eq!(read.dropped_rows(), dropped, "{cells:?}");
            assert!(said(read.notes()).contains(&cells[0][..4]));
        }
    }
    let prices =
        table("price,y", 50, |i| format!("{},{}", if i == 9 { 999 } else { 20 + 5 * i }, some(i)));
    assert_eq!(data(prices).dropped_rows(), 0);
    let depths =
        table("depth,y", 50, |i| format!("{},{}", if i == 9 { -999.0 } else { some(i) }, some(i)));
    let kept =
        Table::read_with(depths.as_bytes(), &ReadOptions::default().not_missing("-999")).unwrap();
    assert_eq!(kept.dataset(None, None).unwrap().dropped_rows(), 0);
}

#[test]
fn a_row_counter_never_predicts_classes_in_any_order() {
    let inputs = |name: &str, first: usize, target: &dyn Fn(usize) -> String| {
        let line = |i| format!("{},{},{}", first + i * 37 % 120, some(i), target(i * 37 % 120));
        data(table(&format!("{name},x,y"), 120, line)).dimension()
    };
    let class = |n: usize| ["ill", "well"][n / 60].to_owned();
    assert_eq!([inputs("n", 1, &class), inputs("tree", 1001, &class)], [1, 1]);
    assert_eq!([inputs("year", 1900, &class), inputs("n", 1, &|n| some(n).to_string())], [2, 2]);
}

#[test]
fn a_first_row_that_looks_like_the_rest_is_data() {
    let words = table("", 60, |i| {
        format!(
            "{},{},{}",
            ["red", "green", "blue"][i % 3],
            ["small", "large"][i % 2],
            ["keep", "drop"][i / 3 % 2]
        )
    });
    assert_eq!(data(&words).rows(), 60);
    let told = Table::read_with(words.as_bytes(), &ReadOptions::default().header(true)).unwrap();
    assert_eq!((told.names(), told.rows()), (vec!["red", "small", "keep"], 59));
    let joined = table("sky,play", 12, |i| {
        if i == 6 { "sky,play".into() } else { ["sun,out", "rain,in"][i % 2].into() }
    });
    assert!(Table::read(joined.as_bytes()).unwrap().has_header());

    for (first, rest) in [("oops,ash", ",ash"), ("1.2,2.5,3.1,oops", ",2.25,3.75,0.5")] {
        let rows = table(first, 20, |i| {
            format!(
                "{}{}",
                some(i),
                rest.replace("25", &i.to_string()).replace("75", &(i + 1).to_string())
            )
        });
        let Err(Error::Table(refusal)) = Table::read(rows.as_bytes()).unwrap().dataset(None, None)
        else {
            panic!("{first}")
        };
        assert_eq!((refusal.line, refusal.remedy), (Some(1), Some(Remedy::SetHeader(true))));
    }
}

#[test]
fn another_column_never_stands_in_for_a_target_that_is_refused() {
    for rows_each in [2, 6] {
        let file = table("x,weight,breed", 55 * rows_each, |i| {
            format!("{},{},breed {}", some(i), some(i * i), i % 55)
        });
        let table = Table::read(file.as_bytes()).unwrap();
        let Err(Error::Table(refusal)) = table.dataset(None, None) else { panic!() };
        assert_eq!(
            (refusal.kind, refusal.column.as_deref()),
            (TableErrorKind::TooLarge(50), Some("breed"))
        );
        assert_eq!(table.roles(&Choices::default()).unwrap()[2], ColumnRole::Target);
    }
}

#[test]
fn an_input_in_small_units_is_not_lost_among_noisy_classes() {
    let file = table("gas,acid,grade", 200, |i| {
        let (gas, acid) = (i * 61 % 100, some(i) / 10.0);
        format!("{gas},{acid},{}", ["good", "poor"][usize::from((acid > 0.25) != (i % 3 == 0))])
    });
    assert!(Fit::new(&data(file), FitOptions::default()).unwrap().run().unwrap().is_standardized());
}

#[test]
fn a_rare_value_that_a_fold_lacks_is_not_taken_for_noise() {
    let fitted = model(table("land,x,y", 180, |i| {
        format!("Land {},{},{}", i % 60, some(i), 10.0 * some(i % 60) + some(i) + noise(i))
    }));
    assert!(fitted.noise_sd().unwrap() < 0.1, "{:?}", fitted.noise_sd());
}
