//! A model reads new rows as its own table was spelt, and gives every one of them back.

use sparse_bayes::{DateOrder, Error, ReadOptions, Remedy};

use super::*;

fn german(text: &str) -> String {
    let swap = |c| match c {
        '.' => ',',
        ',' => '.',
        c => c,
    };
    text.chars().map(swap).collect()
}

/// A price of a tenth of the area, which has a thousands mark.
fn flats(spell: fn(&str) -> String, separator: char) -> FittedModel {
    model(table(&format!("area{separator}price"), 60, |i| {
        let area = 1000 + 47 * i;
        let cells = [
            format!("{},{:03}", area / 1000, area % 1000),
            format!("{:.2}", area as f64 / 10.0 + noise(i)),
        ];
        cells.map(|cell| spell(&cell)).join(&separator.to_string())
    }))
}

fn doses() -> FittedModel {
    model(table("dose,y", 40, |i| format!("{},{}", 2 * i + 1, i as f64 + 0.5 + noise(i))))
}

#[test]
fn an_ambiguous_number_is_read_with_trainings_marks() {
    let (in_german, in_english) = (flats(german, ';'), flats(|cell| format!("\"{cell}\""), ','));
    for file in [
        "flat;area\nA;2.500\nB;1.200\n",
        "area\n2.500\n1.200\n",
        "2.500\n1.200\n",
        "2500,0\n1200,0\n",
    ] {
        assert_eq!(predicted(&in_german, file), [250, 120], "{file}");
    }
    assert_eq!(predicted(&in_english, "flat,area\nA,\"2,500\"\nB,\"1,200\"\n"), [250, 120]);
    assert!(
        said(in_german.predict_table("area\n2.500\n").unwrap().notes())
            .contains("“2.500” is read as 2500")
    );
}

#[test]
fn a_file_from_another_program_is_read_by_its_own_proof_or_by_the_size_of_its_numbers() {
    let small = model(table("x;y", 40, |i| {
        german(&format!("{};{:.2}", some(i), 100.0 * some(i) + noise(i)))
    }));
    assert_eq!(predicted(&small, "id,x\nA,2.500\nB,1.200\n"), [250, 120]);
    assert_eq!(predicted(&small, "id;x\nA;2.500\nB;1.2\n"), [250, 120]);
    assert_eq!(predicted(&flats(|cell| cell.replace(',', ""), ','), "flat;area\nA;2.500\n"), [250]);
}

#[test]
fn a_per_cent_means_the_same_with_its_sign_or_without() {
    let [signed, bare] = ["%", ""].map(|sign| {
        model(table("share,y", 40, |i| format!("{}{sign},{}", 2 * i, 2.0 * i as f64 + noise(i))))
    });
    for model in [&signed, &bare] {
        for file in ["share\n45%\n2%\n", "share\n45\n2\n", "share\n45%\n2\n"] {
            assert_eq!(predicted(model, file), [45, 2], "{file}");
        }
    }
    assert_eq!(predicted(&signed, "share\n0.45\n0.02\n"), [45, 2]);
}

#[test]
fn new_dates_may_be_spelt_in_any_way_that_is_clear() {
    let by_day = model(table("day,y", 28, |i| {
        format!("1952-03-{:02},{}", i + 1, (i + 1) as f64 + noise(i))
    }));
    for cells in
        ["20/03/1952\n05/03/1952", "3/20/52\n3/5/52", "20.03.52\n05.03.52", "20 Mar 1952\n5-Mar-52"]
    {
        assert_eq!(predicted(&by_day, format!("day\n{cells}\n")), [20, 5], "{cells}");
    }
    let Err(Error::Table(refusal)) = by_day.predict_table("day\n05/03/1952\n") else { panic!() };
    assert_eq!((refusal.line, refusal.remedy), (Some(2), Some(Remedy::SetDateOrder)));
    let told = by_day.predict_table_with(
        "day\n05/03/1952\n",
        &ReadOptions::default().date_order(DateOrder::DayFirst),
    );
    assert_eq!(told.unwrap().estimates()[0].value.round(), 5.0);

    let american =
        model(table("day,y", 28, |i| format!("3/{}/2021,{}", i + 1, (i + 1) as f64 + noise(i))));
    assert_eq!(predicted(&american, "day\n03/05/2021\n"), [5]);
}

#[test]
fn no_row_to_predict_is_taken_for_sums_a_comment_a_summary_or_units() {
    for (rows, wanted) in [
        ("A,10\nB,20\nC,30\nD,60", &[5, 10, 15, 30][..]),
        ("A,10\nB,20\nC,30\nTotal,60", &[5, 10, 15, 30]),
        ("# 1,10\n# a note\nB,26\nAverage,46", &[5, 13, 23]),
        ("A,\nB,20", &[20, 10]),
        ("A,NA\nB,20", &[20, 10]),
    ] {
        assert_eq!(predicted(&doses(), format!("case,dose\n{rows}\n")), wanted, "{rows}");
    }
}

#[test]
fn a_blank_line_in_one_column_is_a_row_unless_all_are_spaced() {
    for (file, wanted) in [
        ("dose\n10\n\n30\n\n", &[5, 20, 15][..]),
        ("dose\r\n\r\n10\r\n30\r\n\"\"\r\n", &[20, 5, 15, 20]),
        ("dose\r\r\n10\r\r\n30\r\r\n", &[5, 15]),
    ] {
        assert_eq!(predicted(&doses(), file), wanted, "{file:?}");
    }
}

#[test]
fn a_bad_first_cell_is_refused_and_not_taken_for_a_header() {
    for (file, line) in [("oops\n10\n20\n", 1), ("case,dose\nA,oops\nB,10\nC,20\n", 2)] {
        let Err(Error::Table(refusal)) = doses().predict_table(file) else { panic!("{file}") };
        assert!(
            refusal.line == Some(line) && refusal.to_string().contains("“oops” is not a number"),
            "{refusal}"
        );
    }
}

#[test]
fn a_missing_value_code_is_missing_in_new_rows_too() {
    assert_eq!(predicted(&doses(), "dose\n-999\n9999\n100\n"), [20, 20, 50]);
}

#[test]
fn rows_come_back_in_their_own_separator_and_mark_with_their_cells_as_written() {
    for (file, start, mark) in [
        ("id;at;dose\n000042;09:30;10,0\n", "id;at;dose;predicted;sd\n000042;09:30;10,0;", ','),
        ("id\tdose\n+\t10.0\n", "id\tdose\tpredicted\tsd\n+\t10.0\t", '.'),
        ("\u{feff}né,dose\n=A1,10\n", "\u{feff}né,dose,predicted,sd\n'=A1,10,", '.'),
    ] {
        let text = doses().predict_table(file).unwrap().to_string();
        assert_eq!(
            text.strip_prefix(start).and_then(|rest| rest.chars().nth(1)),
            Some(mark),
            "{text}"
        );
    }
}

#[test]
fn another_table_is_refused_unless_it_was_coded_like_the_models() {
    let rows = |header| {
        table(header, 20, |i| format!("{},{},{}", some(i), some(i * i), some(i) + noise(i)))
    };
    let (fitted, swapped) = (model(rows("a,b,y")), Table::read(rows("b,a,y").as_bytes()).unwrap());
    assert!(fitted.error(&swapped.dataset(None, None).unwrap()).is_err());
    assert!(fitted.error(&swapped.dataset_like(&data(rows("a,b,y"))).unwrap()).unwrap() > 1.0);
}

#[test]
fn a_filled_cell_or_an_unseen_category_adds_the_spread_that_it_stands_for() {
    let fitted = model(table("x,site,y", 90, |i| {
        format!(
            "{},{},{}",
            some(i),
            ["a", "b", "c"][i % 3],
            2.0 * some(i) + 3.0 * (i % 3) as f64 + noise(i)
        )
    }));
    let predictions = fitted.predict_table("x,site\n2,a\n,a\n2,mars\n").unwrap();
    let sds = Vec::from_iter(predictions.estimates().iter().map(|estimate| estimate.sd.unwrap()));
    // x is even over 0 to 5, and the sites add 0, 3 or 6.
    let spreads = [0.0, 2.0 * 5.0 / 12_f64.sqrt(), 6_f64.sqrt()];
    assert!(sds.iter().zip(spreads).all(|(sd, spread)| (sd - spread).abs() < 0.1), "{sds:?}");
}

#[test]
fn rows_outside_the_data_are_named() {
    let predictions = doses().predict_table("dose\n40\n200\n80\n-50\n").unwrap();
    assert!(said(predictions.notes()).ends_with("2 rows, on lines 3, 5."));
}

#[test]
fn every_absent_column_is_named_and_a_like_name_comes_first() {
    let fitted =
        model(table("area,floor,y", 20, |i| format!("{},{},{}", some(i), some(i * i), noise(i))));
    let refusal = fitted.predict_table("id,Floor (m)\n1,2\n").unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "there are no columns “area”, “floor”; the columns are Floor (m), id"
    );
}
