use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::notes::Note;

/// A line for each of 0, 1, … under a header.
fn table(header: &str, rows: usize, line: impl Fn(usize) -> String) -> String {
    [header.to_owned()].into_iter().chain((0..rows).map(line)).map(|line| line + "\n").collect()
}

fn prepared(text: &str, roles: &[(usize, ColumnRole)]) -> Result<Dataset, Error> {
    let choices =
        roles.iter().fold(Choices::default(), |choices, &(j, role)| choices.role(j, role));
    Table::read(text.as_bytes())?.dataset_with(&choices)
}

fn data(text: &str) -> Dataset {
    prepared(text, &[]).unwrap()
}

fn said(notes: &[Note]) -> String {
    Vec::from_iter(notes.iter().map(Note::to_string)).join(" ")
}

#[test]
fn a_columns_role_follows_from_its_name_and_its_cells_together() {
    let serial = |i: usize| (i * 7919 % 1000).to_string();
    type Cell<'a> = &'a dyn Fn(usize) -> String;
    let cases: [(&str, Cell, ColumnRole); _] = [
        ("PassengerId", &serial, ColumnRole::Identifier),
        ("Sample code number", &|i| serial(i.max(2)), ColumnRole::Identifier),
        ("id_client", &|i| format!("C{i}"), ColumnRole::Identifier),
        ("#", &serial, ColumnRole::Identifier),
        ("name", &|i| format!("Person {i}"), ColumnRole::Identifier),
        (
            "ticket",
            &|i| if i % 4 == 0 { format!("PC {i}") } else { serial(i) },
            ColumnRole::Identifier,
        ),
        ("Postcode", &|i| (10_115 + 7 * (i % 4)).to_string(), ColumnRole::Category),
        ("Remarks", &|i| format!("seen on day {i}"), ColumnRole::Ignored),
        ("lipid", &serial, ColumnRole::Number),
        ("number of rooms", &serial, ColumnRole::Number),
        ("batch id", &|i| (i % 4).to_string(), ColumnRole::Category),
        ("patient_id", &|i| (1000 + i / 2).to_string(), ColumnRole::Identifier),
        ("Subject No.", &|i| format!("S{}", i / 3), ColumnRole::Identifier),
        ("Reynolds number", &serial, ColumnRole::Number),
        ("heat index", &serial, ColumnRole::Number),
        ("dilution", &|i| format!("1:{}", 10 << (i % 5)), ColumnRole::Category),
        ("Mach number", &|i| format!("{i}.5"), ColumnRole::Number),
        ("smoker", &|i| ["yes", "No"][i % 2].into(), ColumnRole::Number),
        ("answer", &|i| ["yes", "no", "maybe"][i % 3].into(), ColumnRole::Category),
        ("children", &|i| ["0", "1", "2", "3+"][i % 4].into(), ColumnRole::Category),
        ("when", &|i| format!("{}/02/2021", 1 + i % 28), ColumnRole::Date),
        ("when", &|i| format!("{}/02/2021", 1 + i % 12), ColumnRole::Ignored),
        (
            "remark",
            &|i| if i % 10 == 0 { "redone".into() } else { String::new() },
            ColumnRole::Ignored,
        ),
    ];
    for (name, cell, role) in cases {
        let text =
            table(&format!("x,{name},y"), 40, |i| format!("{}.5,{},{}.25", i % 7, cell(i), i % 9));
        let plan = Plan::new(&Table::read(text.as_bytes()).unwrap(), &Choices::default()).unwrap();
        assert_eq!(plan.roles, [ColumnRole::Number, role, ColumnRole::Target], "{name}");
        assert_eq!(said(&plan.notes).contains(name), !role.is_input(), "{name}");
    }
}

#[test]
fn a_sole_input_stays_and_a_last_identifier_is_no_target() {
    assert_eq!(data(&table("id,y", 20, |i| format!("{},{i}.5", i + 1))).input_names(), ["id"]);
    let last =
        data(&table("x,kind,id", 20, |i| format!("{}.5,{},{}", i % 7, ["a", "b"][i % 2], 100 + i)));
    assert_eq!((last.target_name(), last.dimension()), ("kind", 1));
    assert!(said(last.notes()).contains("The last column, id, is an identifier"));
}

#[test]
fn a_table_of_words_alone_is_coded() {
    let coded = data(&table("Trial 7\nsky;wind;play", 12, |i| {
        format!(
            "{};{};{}",
            ["sun", "rain", "Sun", "fog"][i % 4],
            ["weak", "None"][i % 2],
            ["in", "out"][i % 2]
        )
    }));
    assert_eq!(coded.input_names(), ["sky = fog", "sky = rain", "sky = sun", "wind = weak"]);
    assert_eq!([coded.input(1), coded.input(2)], [[0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]]);
}

#[test]
fn rows_are_dropped_up_to_a_tenth_and_filled_beyond() {
    let with_gaps = |gaps: usize| {
        data(&table("u,v,y", 30, |i| format!("{i}.5,{},{i}.1", if i < gaps { "" } else { "2" })))
    };
    assert_eq!(
        [3, 4].map(|gaps| (with_gaps(gaps).rows(), with_gaps(gaps).dropped_rows())),
        [(27, 3), (30, 0)]
    );
    assert_eq!(with_gaps(4).input(0), [0.5, 2.0]);
    assert!(
        said(with_gaps(4).notes())
            .contains("Filled 4 missing cells with the mean of the training rows: 4 in v")
    );
    // A row with no input at all has nothing to learn from.
    assert_eq!(
        data(&table("x,y", 10, |i| format!(
            "{},{i}.1",
            if i < 5 { "NA".into() } else { i.to_string() }
        )))
        .rows(),
        5
    );
}

#[test]
fn nothing_is_learnt_from_the_rows_that_are_held_out() {
    let line = |i: usize, x: usize, site: &str| {
        format!("{},{site},{i}.5", if i.is_multiple_of(3) { String::new() } else { x.to_string() })
    };
    let split =
        |text: &str| prepared(text, &[(1, ColumnRole::Category)]).unwrap().split(0.3, 5).unwrap();
    let (training, test) = split(&table("x,site,y", 30, |i| line(i, i, ["a", "b", "c"][i % 3])));
    let is_held = |i| test.source_rows().contains(&i);
    let altered = split(&table("x,site,y", 30, |i| {
        if is_held(i) { line(i, 1000, "d") } else { line(i, i, ["a", "b", "c"][i % 3]) }
    }));
    assert_eq!((altered.0.coding(), altered.0.inputs()), (training.coding(), training.inputs()));
}

#[test]
fn a_target_of_dates_is_refused_as_dates() {
    let text = table("x,day", 60, |i| format!("{i},2021-{:02}-{:02}", 1 + i / 10, 13 + i % 10));
    let refusal = prepared(&text, &[(1, ColumnRole::Target)]).err().unwrap().to_string();
    assert!(refusal.contains("column day, holds dates"), "{refusal}");
}

#[test]
fn a_refusal_names_the_column_and_the_way_out() {
    let of = |header, line: &dyn Fn(usize) -> String| {
        prepared(&table(header, 60, line), &[]).err().unwrap().to_string()
    };
    for (refusal, words) in [
        (
            of("x,y,state", &|i| format!("{i},{i}.5,ok")),
            ["column state, has only one class, “ok”", "as the target"],
        ),
        (
            of("x,y,kind", &|i| format!("{i},{i}.5,")),
            ["column kind, has no values", "as the target"],
        ),
        (
            of("x,kind", &|i| {
                format!("{i},{}", if i == 9 { "Ash" } else { ["ash", "oak"][i % 2] })
            }),
            ["line 11, column kind", "spell them alike"],
        ),
        (
            of("x,y", &|i| format!("{},{i}.5", if i == 3 { "oops" } else { "1" })),
            ["line 5, column x", "role of x to category or ignored"],
        ),
        (
            of("day,y", &|i| format!("{}/02/2021,{i}.5", 1 + i % 12)),
            ["column day", "role of day to date-dmy or date-mdy"],
        ),
        (
            of("day,y", &|i| format!("2021-02-{},{i}.5", 1 + i % 30)),
            ["line 30, column day", "not a date"],
        ),
    ] {
        assert!(words.iter().all(|word| refusal.contains(word)), "{refusal}");
    }
}

#[test]
fn a_workbook_reads_as_its_csv_does() {
    let from_book = Table::read(include_bytes!("../../../tests/plots.xlsx")).unwrap();
    assert!(said(from_book.account()).contains("“Plots” of a workbook. Not read: “Read me”"));
    let read = from_book.dataset(None, None).unwrap();
    let typed = data(&table("day,soil,watered,dose,growth", 12, |i| {
        let day =
            chrono::NaiveDate::from_ymd_opt(2021, 1, 4).unwrap() + chrono::Days::new(7 * i as u64);
        let dose = if i == 5 { String::new() } else { ((i * 7 % 5) as f64 / 4.0).to_string() };
        format!(
            "{day},{},{},{dose},{}",
            ["clay", "\"sand, \"\"fine\"\"\""][i % 2],
            i % 3 == 0,
            10.0 + 1.5 * i as f64 + 0.25 * (i % 4) as f64
        )
    }));
    assert_eq!(
        (read.input_names(), read.inputs(), read.targets()),
        (typed.input_names(), typed.inputs(), typed.targets())
    );
    assert!(said(read.notes()).contains("line 10, column dose"));
}

#[test]
fn a_workbook_is_held_to_its_limit_as_it_unpacks_whatever_size_it_states() {
    use std::io::Write;
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            zip::write::SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
    (0..201).for_each(|_| archive.write_all(&[b' '; 1_000_000]).unwrap());
    let honest = archive.finish().unwrap().into_inner();
    let mut lying = honest.clone();
    for at in
        (0..honest.len() - 4).filter(|&at| honest[at..at + 4] == 201_000_000_u32.to_le_bytes())
    {
        lying[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    assert!(Table::read(&honest).unwrap_err().to_string().contains("limit of 200 MB"));
    assert!(Table::read(&lying).is_err() && lying != honest);
}

const CELLS: [&str; 20] = [
    "1",
    "2",
    "-3.5",
    "1e60",
    "0",
    "",
    "NA",
    "a",
    "b",
    "A",
    "None",
    "yes",
    "2021-01-02",
    "3/4/2021",
    "13/4/21",
    "\"x,y\"",
    "é",
    "$-",
    "id",
    "=1",
];

proptest! {
    #![proptest_config(crate::strategies::seeded(2000))]

    #[test]
    fn any_cells_under_any_roles_are_refused_or_coded_as_new_rows_would_be(
        rows in vec([select(&CELLS[..]), select(&CELLS[..]), select(&CELLS[..8])], 1..12),
        roles in vec((0..4_usize, select(ColumnRole::ALL.map(|(role, _)| role).to_vec())), 0..3),
    ) {
        let text = table("u,v,w", rows.len(), |i| rows[i].join(","));
        let Ok(data) = prepared(&text, &roles) else { return Ok(()) };
        let coding = data.coding();
        prop_assert_eq!(coding.check(), Ok(()));
        let table = Table::read(text.as_bytes()).unwrap();
        prop_assert_eq!(data.rows() + data.dropped_rows(), table.rows());
        let new = NewRows::of(&table, &coding).unwrap();
        for (row, &source) in data.source_rows().iter().enumerate() {
            let mut input = Vec::new();
            new.encoder(&coding).encode(source, &mut input);
            prop_assert_eq!(input, data.input(row));
        }
    }

    #[test]
    fn a_table_of_plain_numbers_is_split_as_its_numbers_are(rows in vec([-9.0..9.0_f64, -9.0..9.0, -9.0..9.0], 4..30), seed in 0..9_u64) {
        let text = table("u,v,y", rows.len(), |i| rows[i].map(|x| x.to_string()).join(","));
        let numbers = Dataset::regression(rows.iter().flat_map(|row| [row[0], row[1]]).collect(), 2, rows.iter().map(|row| row[2]).collect());
        let (wanted, (training, test)) = (numbers.unwrap().split(0.2, seed).unwrap(), data(&text).split(0.2, seed).unwrap());
        prop_assert_eq!((training.inputs(), training.source_rows(), test.targets()), (wanted.0.inputs(), wanted.0.source_rows(), wanted.1.targets()));
    }

    #[test]
    fn no_damage_to_a_workbook_makes_the_reader_panic(edits in vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let mut bytes = include_bytes!("../../../tests/plots.xlsx").to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        prop_assert!(Table::read(&bytes).ok().is_none_or(|table| table.rows() > 0));
    }
}

#[test]
fn a_last_column_that_is_no_target_gives_way_to_one_that_is_filled() {
    let dated = table("visits,day", 20, |i| format!("{i}.5,2021-03-{:02}", i + 1));
    let noted = table("x,y,rare,name", 60, |i| {
        format!("{}.5,{i}.1,{},case {i}", i % 7, if i < 5 { "2.5" } else { "" })
    });
    let checked = table("x,y,Remarks", 20, |i| format!("{}.5,{i}.1,checked", i % 7));
    assert_eq!(
        [dated, noted, checked].map(|text| data(&text).target_name().to_owned()),
        ["visits", "y", "y"]
    );
}

#[test]
fn a_bad_first_row_among_dates_is_refused_and_not_taken_for_the_header() {
    let text = "day,y\n2021-01-04,about 5\n2021-01-11,6.5\n2021-01-18,7.5\n2021-01-25,8.5\n";
    let table = Table::read(text.as_bytes()).unwrap();
    let refusal = table.dataset(None, None).unwrap_err();
    assert!(refusal.to_string().contains("line 2, column y"), "{refusal}");
}
