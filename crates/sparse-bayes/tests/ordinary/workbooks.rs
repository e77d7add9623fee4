//! A workbook is read as its sheet looks.

use rust_xlsxwriter::{Format, Workbook, Worksheet};
use sparse_bayes::{Error, ReadOptions, Remedy};

use super::*;

/// 40 rows of `x` and `y = 2x`, and whatever `change` makes of them.
fn plain(change: impl FnOnce(&mut Worksheet)) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.write_row(0, 0, ["x", "y"]).unwrap();
    for i in 1..=40 {
        sheet.write_row(i as u32, 0, [some(i), 2.0 * some(i) + noise(i)]).unwrap();
    }
    change(&mut sheet);
    sheet
}

fn saved(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    book.save_to_buffer().unwrap()
}

fn format(code: &str) -> Format {
    Format::new().set_num_format(code)
}

#[test]
fn merged_cells_hold_their_value_throughout() {
    let read = data(saved([plain(|sheet| {
        for group in 0..8 {
            sheet.merge_range(1 + 5 * group, 0, 5 + 5 * group, 0, "", &Format::new()).unwrap();
            sheet.write(1 + 5 * group, 0, group).unwrap();
        }
    })]));
    assert_eq!(read.inputs(), Vec::from_iter((0..40).map(|row| f64::from(row / 5))));
}

#[test]
fn times_keep_their_fractions_of_a_second_and_may_reach_midnight() {
    for (code, first, step) in
        [("yyyy-mm-dd hh:mm:ss", 45_413.375, 0.1 / 86_400.0), ("h:mm", 8.0 / 48.0, 1.0 / 48.0)]
    {
        let read = data(saved([plain(|sheet| {
            for row in 1..=40 {
                sheet
                    .write_with_format(row, 0, first + step * f64::from(row), &format(code))
                    .unwrap();
            }
        })]));
        assert!(
            read.inputs().windows(2).all(|pair| ((pair[1] - pair[0]) / step - 1.0).abs() < 1e-3),
            "{code}"
        );
    }
}

#[test]
fn remarks_beside_the_table_and_hidden_columns_are_left_out_and_hidden_rows_are_named() {
    let file = saved([plain(|sheet| {
        sheet
            .write(0, 2, "scratch")
            .unwrap()
            .write_column(1, 2, (1..=40).map(|i| some(i * i)))
            .unwrap();
        sheet.set_column_hidden(2).unwrap().set_row_hidden(7).unwrap();
        sheet
            .write(0, 5, "Notes")
            .unwrap()
            .write(2, 3, "checked twice")
            .unwrap()
            .write(44, 6, 1.5)
            .unwrap();
    })]);
    let (table, read) = (Table::read(&file).unwrap(), data(&file));
    assert_eq!(
        (read.input_names(), read.target_name(), read.rows()),
        (&["x".to_owned()][..], "y", 40)
    );
    let notes = said(table.account()) + &said(read.notes());
    for words in [
        "beside the table, on lines 3, 45",
        "1 row that the sheet hides, on line 8",
        "hidden in the workbook: scratch",
    ] {
        assert!(notes.contains(words), "{notes}");
    }
}

#[test]
fn a_formula_without_a_stored_result_is_named() {
    let with_result = |result: &str| {
        saved([plain(|sheet| {
            sheet.write_formula(3, 0, "=B4/2").unwrap().set_formula_result(3, 0, result);
        })])
    };
    let Err(Error::Table(refusal)) = Table::read(&with_result("0")).unwrap().dataset(None, None)
    else {
        panic!()
    };
    assert!(refusal.to_string().starts_with("line 4, column x: its formula has no stored result"));
    assert_eq!(data(with_result("4.11")).input(2), [4.11]);
}

#[test]
fn the_main_table_is_read_and_any_sheet_can_be_chosen() {
    let mut summary = Worksheet::new();
    summary.set_name("Summary").unwrap().write_row(0, 0, ["Quarter", "Count"]).unwrap();
    summary.write_row_matrix(1, 0, [[1, 31], [2, 55], [3, 12]]).unwrap();
    let file = saved([summary, plain(|_| {})]);
    let table = Table::read(&file).unwrap();
    assert_eq!((table.sheet(), &table.account()[0].remedy), (Some(1), &Some(Remedy::ChooseSheet)));
    let chosen = |sheet| Table::read_with(&file, &ReadOptions::default().sheet(sheet));
    assert!(["summary", "1"].map(chosen).iter().all(|table| table.as_ref().unwrap().rows() == 3));
    assert!(
        chosen("Data").unwrap_err().to_string().ends_with("the sheets are “Summary”, “Sheet2”")
    );
    assert_eq!(predicted(&model(&file), &file).len(), 40);
}

#[test]
fn cells_come_back_as_they_were_shown_and_the_sheets_own_numbers_have_points() {
    let mut new = Worksheet::new();
    new.write_row(0, 0, ["id", "at", "share", "label", "x"]).unwrap();
    for (column, (value, code)) in (0..).zip([(42.0, "000000"), (9.5 / 24.0, "h:mm"), (0.07, "0%")])
    {
        new.write_with_format(1, column, value, &format(code)).unwrap();
    }
    new.write(1, 3, "1,5").unwrap().write(1, 4, 2.125).unwrap();
    let text = model(saved([plain(|_| {})])).predict_table(saved([new])).unwrap().to_string();
    assert!(
        text.lines().nth(1).unwrap().starts_with("000042,09:30,7%,\"1,5\",2.125,4.2"),
        "{text}"
    );
}

#[test]
fn a_row_of_totals_needs_no_stored_results() {
    let file = saved([plain(|sheet| {
        sheet.write(41, 0, "Total").unwrap().write_formula(41, 1, "=SUM(B2:B41)").unwrap();
    })]);
    assert_eq!(data(file).rows(), 40);
}
