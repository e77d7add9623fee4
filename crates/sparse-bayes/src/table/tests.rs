use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::writer::text_cell;
use super::*;
use crate::dataset::{Dataset, Task};

fn said(notes: &[Note]) -> String {
    Vec::from_iter(notes.iter().map(Note::to_string)).join(" ")
}

fn read(text: &str) -> Result<Dataset, Error> {
    Table::read(text.as_bytes())?.dataset(None, None)
}

fn read_every_way(bytes: &[u8]) {
    let Ok(table) = Table::read(bytes) else { return };
    for task in [None, Some(Task::Regression), Some(Task::Classification)] {
        for data in [None, Some("1")].into_iter().flat_map(|target| table.dataset(target, task)) {
            assert_eq!(data.rows() + data.dropped_rows(), table.rows());
            assert_eq!(table.dataset_like(&data).unwrap().inputs(), data.inputs());
        }
    }
}

const PIECES: [&str; 24] = [
    ",", ",", ";", "\t", " ", "|", "\n", "\n", "\r", "\"", "1", "0", "234", ".", "-", "e", "NA",
    "é", "\u{301}", "#", "(", "%", "1,2\n", "x,y\n",
];

proptest! {
    #![proptest_config(crate::strategies::seeded(5000))]

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in vec(any::<u8>(), 0..200)) {
        read_every_way(&bytes);
    }

    #[test]
    fn nothing_like_a_table_makes_the_reader_panic(pieces in vec(select(&PIECES[..]), 0..30)) {
        read_every_way(pieces.concat().as_bytes());
    }

    #[test]
    fn any_numbers_survive_any_dialect(
        rows in vec([-1e4..1e4_f64, -1.0..1.0_f64], 1..8),
        (separator, mark) in select(vec![(",", "."), (";", "."), (";", ","), ("\t", ","), (", ", "."), (" ", ".")]),
        header in select(vec!["", "x&y\n", "Trial 7\n\nx&y\n"]),
        line_end in select(vec!["\n", "\r\n", "\r"]),
    ) {
        let body: String = rows.iter().map(|[x, y]| format!("{x}&{y}\n")).collect();
        let text = (header.to_owned() + &body).replace('.', mark).replace('&', separator).replace('\n', line_end);
        let data = read(&text).unwrap();
        let (x, y): (Vec<f64>, Vec<f64>) = rows.iter().map(|&[x, y]| (x, y)).unzip();
        prop_assert_eq!((data.inputs(), data.targets()), (&x[..], &y[..]));
    }
}

#[test]
fn a_refusal_names_the_first_bad_line_and_its_column() {
    for (text, reason) in [
        ("x,y\n1,2\n\n3,oops\nbad,4\n5,6\n", "line 4, column y: “oops” is not a number"),
        ("x,y\r1,2\r3,inf\r5,6\r", "line 3, column y"),
        ("x,y\noops,2\n3,4\n5,6\n", "line 2, column x"),
        ("x,y\noops,a\n3,a\n5,b\n", "line 2, column x"),
        ("x,y\n#REF!,#REF!\n3,4\n5,6\n", "line 2, column x"),
        ("x,y\n1,2\n3\n5,6\n", "line 3 has 1 cell"),
        ("x,y\n1,2\n3,4,5\n5,6\n", "line 3 has 3 cells"),
        ("x,y\n1,2,5\n3,4,5\n", "decimal commas"),
        ("x,y\n1,\"a\n2,b\n", "line 2, column 2: a quote"),
        ("x,y\n1,\"a\n2,b\n3,\"b\"\n", "line 2, column 2: a quote"),
        ("x,y\n\"1,234\",2\n5,6\n", "line 2, column x: “1,234” could have"),
        ("x;y\n0,5;1\n1.234;2\n", "line 3, column x"),
        ("x;y\n0,5;1\n0,25;1\n0.5;2\n", "line 4, column x"),
        ("x,y\n1,a\n2,a\n3,a\n4,a\n5,a\n6,A\n7,b\n", "line 7, column y: “A” looks like"),
        ("name,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "line 4, column 1"),
        ("x,y\n", "no rows"),
        ("", "empty"),
        ("data/flats.xlsx", "only a file’s name"),
        ("PK\u{3}\u{4}", "workbook"),
    ] {
        let message = read(text).map_or_else(|error| error.to_string(), |data| format!("{data:?}"));
        assert!(message.contains(reason), "{text:?}: {message}");
    }
}

#[test]
fn headers_of_every_kind_are_told_from_data() {
    for (text, names) in [
        ("1.5,2\n3,4\n", &["1", "2"][..]),
        ("1.5,a\n3,b\n", &["1", "2"]),
        ("x,y\n1,y\n2,n\n", &["x", "y"]),
        ("x,y\n-,-\n1,2\n3,4\n", &["x", "y"]),
        ("Trial 7\n\nx y\n1 2\n3 4\n", &["x", "y"]),
        ("x,x\n1,2\n3,4\n", &["x", "x (2)"]),
        ("# x y\n1 2\n3 4\n", &["x", "y"]),
        (",0,1\n0,1.5,2\n1,3,4\n", &["0", "1"]),
        ("400,410,420,y\n1,2,3,4\n5,6,7,8\n", &["400", "410", "420", "y"]),
        ("400,410,420,kind\n0.1,0.2,0.3,a\n0.5,0.6,0.7,b\n", &["400", "410", "420", "kind"]),
        ("Rows,2\nBy,Ada\n\nx,y\n1,2\n3,4\n", &["x", "y"]),
    ] {
        let table = Table::read(text.as_bytes()).unwrap();
        assert_eq!((&table.names()[..], table.rows()), (names, 2), "{text:?}");
    }
}

#[test]
fn whatever_is_left_out_is_said() {
    let data = read("name,x,y\nAda,NA,1.5\nBo,2,\nCy,3,4.5\n").unwrap();
    assert_eq!((data.source_rows(), data.dropped_rows()), (&[2][..], 2));
    let notes = said(data.notes());
    assert!(notes.contains("identifier: name") && notes.contains("lines 2, 3"), "{notes}");
}

#[test]
fn a_test_table_is_matched_by_name_or_else_by_position() {
    let training = read("a,b,y\n1,2,0.5\n").unwrap();
    for text in ["Y,b,a\n0.5,2,1\n", "1,2,0.5\n"] {
        let test = Table::read(text.as_bytes()).unwrap().dataset_like(&training).unwrap();
        assert_eq!((test.inputs(), test.targets()), (training.inputs(), training.targets()));
    }
}

#[test]
fn tables_past_the_limits_are_refused() {
    assert!(Table::check_size(Table::MAX_BYTES as u64 + 1).is_err());
    for text in ["1,2\n".repeat(Table::MAX_ROWS + 1), "1,".repeat(Table::MAX_COLUMNS) + "1"] {
        assert!(read(&text).unwrap_err().to_string().contains("limit"));
    }
}

#[test]
fn exported_text_is_never_a_formula() {
    for (text, cell) in [
        ("=1+1", "'=1+1"),
        (" @x", " '@x"),
        ("-1", "-1"),
        ("-1+A1", "'-1+A1"),
        ("a;=b", "\"a;'=b\""),
        ("a\"b", "\"a\"\"b\""),
    ] {
        assert_eq!(text_cell(text), cell);
    }
}

#[test]
fn a_remark_is_skipped_and_reported_even_if_it_has_as_many_cells_as_a_row() {
    for (text, rows) in [
        ("name,a,y\np,1,2.5\n# bad,1.5,999.5\nq,2,3.5\nr,3,4.5\n", 3),
        ("x,y\n1,2.5\n# note, see above\n2,3.5\n3,4.5\n", 3),
        ("name,a,y\np,1,2.5\n\"# 2\",1.5,3.0\nq,2,3.5\nr,3,4.5\n", 4),
    ] {
        let table = Table::read(text.as_bytes()).unwrap();
        assert_eq!(table.dataset(None, None).unwrap().rows(), rows, "{text}");
        assert_eq!(said(table.account()).contains("remark: line 3"), rows == 3, "{text}");
    }
}

#[test]
fn tables_of_different_widths_are_matched_only_by_names_that_both_have() {
    let [narrow, wide] = ["1,2.5\n2,3.5\n", "7,1,2.5\n9,2,3.5\n"];
    for (first, second, fits) in
        [("", "", false), ("x,y\n", "", false), ("", "k,x,y\n", false), ("x,y\n", "k,x,y\n", true)]
    {
        let training = read(&[first, narrow].concat()).unwrap();
        let test = Table::read([second, wide].concat().as_bytes()).unwrap().dataset_like(&training);
        assert_eq!(test.is_ok(), fits, "{first}{second}{test:?}");
    }
}

#[test]
fn a_header_in_a_comment_has_no_spaces_round_its_names() {
    assert_eq!(Table::read(b"# \tx,y\n1,2\n").unwrap().names(), ["x", "y"]);
}

#[test]
fn a_last_row_of_sums_is_no_data_but_one_that_happens_to_be_large_is() {
    for (last, rows) in [
        ("Grand Total,6.6,60", 3),
        (",6.6,60", 3),
        ("all,,60", 3),
        ("d,6.6,60", 4),
        ("d,6.6,61", 4),
        ("d,4.4,40", 4),
    ] {
        let table =
            Table::read(format!("name,x,y\na,1.1,10\nb,2.2,20\nc,3.3,30\n{last}\n").as_bytes())
                .unwrap();
        assert_eq!(
            (table.rows(), said(table.account()).contains("Line 5 holds the sums")),
            (rows, rows == 3),
            "{last}"
        );
    }
}

#[test]
fn years_name_columns_only_if_they_lie_far_from_them() {
    let rows = "1.5,20\n2.5,30\n0.5,25\n3.5,10\n2.0,15\n";
    for (top, is_header) in
        [("2019,2020", true), ("940,yield", true), ("0,0", false), ("3,2020", false)]
    {
        let table = Table::read(format!("{top}\n{rows}").as_bytes()).unwrap();
        assert_eq!(table.rows(), if is_header { 5 } else { 6 }, "{top}");
    }
}

#[test]
fn empty_lines_of_any_kind_still_count() {
    let refusal = read("x,y\r\n\r\n , \r\n,,,\n\r1,2\n3,oops\n4,5\n").unwrap_err();
    assert!(refusal.to_string().starts_with("line 7, column y"), "{refusal}");
}
