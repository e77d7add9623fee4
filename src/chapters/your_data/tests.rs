use sparse_bayes::{Fit, FitOptions, FittedModel, Model, Table};

use crate::chapters::View;
use crate::figure::Mark;
use crate::jobs::{Runner, decode};
use crate::notation::number;
use crate::open_chapter::{OpenChapter, Waiting, job_kind};
use crate::session::Session;

fn with_table(link: &str, text: &str) -> OpenChapter {
    let mut chapter = OpenChapter::default();
    chapter.open(link);
    chapter.upload("first".into(), text.into());
    chapter.run_jobs().unwrap();
    chapter
}

fn after(chapter: &mut OpenChapter, key: &str, text: &str) -> View {
    chapter.set(key, text).unwrap();
    chapter.run_jobs().unwrap();
    chapter.view()
}

fn roles(view: View) -> Vec<&'static str> {
    view.analysis.unwrap().columns.iter().map(|column| column.role).collect()
}

/// Only `u` matters.
fn numbers() -> String {
    let line = |i: u32| {
        format!(
            "{},{},{},{}\n",
            7000 + i * 37 % 101,
            i % 11,
            i * 5 % 7,
            f64::from(i % 11) + f64::from(i * i * i % 13) / 13.0
        )
    };
    "record id,u,v,y\n".to_owned() + &String::from_iter((0..80).map(line))
}

fn classes(name: impl Fn(usize) -> &'static str) -> String {
    "u,v,kind\n".to_owned()
        + &String::from_iter(
            (0..60).map(|i| format!("{}.5,{},{}\n", i % 3 * 4 + i % 2, i % 7, name(i))),
        )
}

#[test]
fn a_slip_in_the_target_is_named_and_the_earlier_table_stays() {
    let mut chapter = with_table("your-data?basis=columns", &numbers());
    for (text, words) in [
        (
            classes(|i| if i == 3 { "Setosa" } else { ["setosa", "virginica"][i % 2] }),
            "“Setosa” looks like",
        ),
        (classes(|_| "setosa"), "column kind, has only one class"),
        (classes(|_| ""), "column kind, has no values"),
        ("x,y\n1,2.5\n2,3.5\n".into(), "2 usable rows, and needs at least 3"),
    ] {
        chapter.upload("second".into(), text.into());
        assert!(chapter.run_jobs().unwrap_err().to_string().contains(words), "{words}");
        assert_eq!(
            (&*chapter.table().unwrap().name, chapter.view().value("rows")),
            ("first", 80.0)
        );
    }
}

#[test]
fn cancel_goes_back_to_one_whole_table_even_after_a_visit_elsewhere() {
    let mut chapter = with_table("your-data?basis=columns", &numbers());
    let before = chapter.view().verdict.sentence();
    chapter.upload("second".into(), classes(|i| ["a", "b", "c"][i % 3]).into());
    let reading = chapter.request().unwrap().clone();
    let outcome = Runner::default().run(job_kind(reading.name).unwrap(), &reading).unwrap();
    chapter.finish(reading.name, reading.job, &outcome).unwrap();
    chapter.open("one-weight");
    chapter.open("your-data");
    chapter.cancel();
    assert_eq!(
        (&*chapter.table().unwrap().name, chapter.view().verdict.sentence()),
        ("first", before)
    );
}

#[test]
fn a_role_is_shown_changed_and_kept_in_the_link() {
    let mut chapter = with_table("your-data?basis=columns", &numbers());
    assert_eq!(roles(chapter.view()), ["identifier", "number", "number", "target"]);
    after(&mut chapter, "roles", "3-category");
    let view = after(&mut chapter, "roles", "1-number");
    assert_eq!(roles(view.clone()), ["number", "number", "category", "target"]);
    assert!(
        view.verdict.lead.ends_with("of 9 columns")
            && chapter.link().ends_with("roles=1-number,3-category")
    );
    assert!(chapter.set("roles", "9-number").is_err());
}

#[test]
fn columns_vanish_only_at_zero_and_other_fits_say_why_not() {
    let mut chapter = with_table("your-data?basis=columns", &numbers());
    assert_eq!(chapter.view().value("kept"), 1.0);
    assert_eq!(after(&mut chapter, "a", "1e-6").value("kept"), 2.0);
    assert!(chapter.link().contains("a=1e-6&b=1e-6"));
    after(&mut chapter, "model", "svm");
    assert!(
        !chapter.link().contains("a=")
            && chapter.controls().any(|it| it.label.contains("the SVM has no prior"))
    );

    chapter.open("two-weights?a=1&b=1");
    assert_eq!(chapter.menu().courses[1].chapters.last().unwrap().0.href, "#/your-data");
}

#[test]
fn the_noise_can_be_fixed_and_learnt_again() {
    let mut chapter = with_table("your-data?basis=columns", &numbers());
    let learnt = chapter.view().value("noise_sd");
    assert!((after(&mut chapter, "noise_sd", "2").value("noise_sd") - 2.0).abs() < 1e-12);
    assert_eq!(after(&mut chapter, "learn_noise", "1").value("noise_sd"), learnt);
}

#[test]
fn the_figures_name_every_column_and_class_and_compare_on_equal_axes() {
    let view = with_table("your-data?basis=columns", &numbers()).view();
    let [fit, kept] = &view.figures[..] else { panic!() };
    assert_eq!((fit.x.lo, fit.x.hi), (fit.y.lo, fit.y.hi));
    assert_eq!(Vec::from_iter(kept.y.ticks(9).into_iter().map(|(_, name)| name)), ["v", "u"]);
    assert!(
        kept.marks
            .iter()
            .any(|mark| matches!(mark, Mark::Line(line) if line.points[0][0] < line.points[1][0]))
    );

    let names = ["Treatment A", "Treatment B", "Treatment C"];
    let view = with_table("your-data?model=variational", &classes(|i| names[i % 3])).view();
    assert_eq!(Vec::from_iter(view.figures[0].x.ticks(9).into_iter().map(|(_, name)| name)), names);
    assert!(view.readouts.iter().any(|it| it.name == "log_evidence" && it.label.contains("bound")));
}

#[test]
fn a_pin_sets_its_error_beside_the_present_one() {
    let mut session = Session::default();
    session.open("your-data?basis=columns&pin=");
    session.run_jobs().unwrap();
    let mut plain = OpenChapter::default();
    plain.open("your-data");
    plain.run_jobs().unwrap();
    let error = number(plain.view().value("test_rms"));
    assert!(
        session.show(false).1.verdict.rest.ends_with(&format!("rows and is off by {error} rms."))
    );
}

#[test]
fn going_back_to_a_pinned_fit_needs_no_new_one() {
    let mut session = Session::default();
    session.open("your-data?width=3&pin=width:3");
    session.run_jobs().unwrap();
    let pinned = session.show(false).1.verdict.lead.clone();
    for is_undo in [false, true] {
        session.set("basis", "columns").unwrap();
        session.run_jobs().unwrap();
        match is_undo {
            true => drop(session.restore("your-data?width=3&pin=width:3")),
            false => session.set("basis", "kernel").unwrap(),
        }
        assert!(session.request().is_none());
        assert_eq!(session.show(false).1.verdict.lead, pinned);
    }
}

#[test]
fn a_cancel_after_an_undo_goes_back_to_the_last_complete_fit() {
    let mut session = Session::default();
    session.open("your-data?basis=columns");
    session.run_jobs().unwrap();
    let complete = session.show(false).1.verdict.lead.clone();
    session.restore("your-data");
    assert!(session.request().is_some());
    session.cancel();
    assert_eq!(session.show(false).1.verdict.lead, complete);
}

#[test]
fn the_saved_model_is_the_one_on_show_even_in_a_new_worker() {
    let chapter = with_table("your-data", &numbers());
    let [rows, model] = ["download", "save"].map(|key| {
        let request = chapter.download(key).unwrap();
        let outcome = Runner::default().run(job_kind(request.name).unwrap(), &request).unwrap();
        decode::<super::files::MadeFile>(&outcome).unwrap().1
    });
    let again =
        FittedModel::from_json(model).unwrap().predict_table(numbers()).unwrap().to_string();
    assert!(rows.starts_with("record id,u,v,y,predicted,sd,held out\n"));
    assert!(rows.lines().map(|line| line.rsplit_once(',').unwrap().0).eq(again.lines()));
    let squares = rows.lines().filter(|line| line.ends_with(",1")).map(|line| {
        let cells = Vec::from_iter(line.split(',').map(|cell| cell.parse::<f64>().unwrap()));
        (cells[3] - cells[4]).powi(2)
    });
    assert!((squares.sum::<f64>() / 16.0 - chapter.view().value("test_error")).abs() < 1e-12);
}

#[test]
fn a_fit_that_is_stopped_says_so_and_another_worker_saves_the_same_model() {
    let mut chapter = with_table("your-data?width=1", &numbers());
    chapter.set("width", "0.5").unwrap();
    let (request, mut runner) = (chapter.request().unwrap().clone(), Runner::default());
    runner.file = numbers().into_bytes().into();
    let mut step = runner.start(job_kind(request.name).unwrap(), &request.job).unwrap();
    while runner.exchange().status.get().is_none_or(|status| status.held < 5) {
        assert!(step().is_continue());
    }
    let mut waiting = chapter.fork();
    runner.exchange().is_enough.set(true);
    let outcome =
        std::iter::repeat_with(step).find_map(|step| step.break_value()).unwrap().unwrap();
    chapter.finish(request.name, request.job.clone(), &outcome).unwrap();
    let held = runner.exchange().status.get().unwrap().held;
    assert_eq!(chapter.view().verdict.lead, format!("Stopped early, it keeps {held} of 64 rows"));

    let save = chapter.download("save").unwrap();
    let [here, elsewhere] = [&mut runner, &mut Runner::default()].map(|runner| {
        let outcome = runner.run(job_kind(save.name).unwrap(), &save).unwrap();
        decode::<super::files::MadeFile>(&outcome).unwrap().1
    });
    assert!(here == elsewhere && here.contains("Interrupted"));

    let again = runner.run(job_kind(request.name).unwrap(), &request).unwrap();
    waiting.finish(request.name, request.job, &again).unwrap();
    assert!(waiting.view().verdict.lead.starts_with("It keeps"), "asked again, it runs to its end");
}

/// `tests/one_route.rs` and Python's `test_numbers.py` hold the command and the estimators to the same fits of this table.
#[test]
fn the_page_saves_the_model_that_the_library_fits_by_default() {
    let text = include_str!("../../../data/boston.csv");
    let (training, _) =
        Table::read(text.as_bytes()).unwrap().dataset(None, None).unwrap().split(0.8, 3).unwrap();
    for (name, model) in [("rvm", Model::Rvm), ("svm", Model::Svm)] {
        let request = with_table(&format!("your-data?model={name}&holdout=80&seed=3"), text)
            .download("save")
            .unwrap();
        let outcome = Runner::default().run(job_kind(request.name).unwrap(), &request).unwrap();
        let fitted =
            Fit::new(&training, FitOptions::default().model(model)).unwrap().run().unwrap();
        assert_eq!(
            decode::<super::files::MadeFile>(&outcome).unwrap().1,
            fitted.to_json().unwrap()
        );
    }
}

#[test]
fn every_column_is_listed_by_its_full_name_with_the_librarys_weight_and_sd() {
    let name =
        |j: usize| format!("Customer satisfaction with our enterprise offer in question {j}");
    let line = |i: usize| {
        let x = Vec::from_iter((0..30).map(|j| ((i * i * (j + 2) + j) as f64).sin()));
        let y = 5.0 + 3.0 * x[20] - x[4] + (i as f64 * 1.7).cos() / 20.0;
        x.iter().map(|x| format!("{x:.4},")).collect::<String>() + &format!("{y:.4}\n")
    };
    let text = String::from_iter((0..30).map(|j| name(j) + ","))
        + "y\n"
        + &String::from_iter((0..150).map(line));
    let chapter = with_table("your-data?basis=columns", &text);
    let list = chapter.view().analysis.unwrap().kept.unwrap();
    let request = chapter.download("save").unwrap();
    let outcome = Runner::default().run(job_kind(request.name).unwrap(), &request).unwrap();
    let model =
        FittedModel::from_json(decode::<super::files::MadeFile>(&outcome).unwrap().1).unwrap();
    let machine = &model.machines()[0];

    assert_eq!((list.entries.len(), &list.entries[0].name), (30, &name(20)));
    assert!(machine.kept().len() < 30);
    for (j, name) in model.input_names().iter().enumerate() {
        let entry = list.entries.iter().find(|it| it.name == *name).unwrap();
        let listed = entry.weights[0].as_ref().map(|it| [it.value.clone(), it.sd.clone()]);
        let fitted = machine.kept().binary_search(&j).ok();
        let fitted = fitted.map(|k| [machine.weights()[k], machine.weight_sds()[k]].map(number));
        assert_eq!(listed, fitted, "{name}");
    }
    assert_eq!(list.constant.weights[0].as_ref().unwrap().sd, number(machine.bias_sd().unwrap()));
}

#[test]
fn each_class_has_its_weights_and_a_kernel_fit_names_its_rows() {
    let mut chapter = with_table("your-data", &classes(|i| ["a", "b", "c"][i % 3]));
    let view = chapter.view();
    let rows = view.analysis.clone().unwrap().kept.unwrap();
    assert_eq!(rows.entries.len() as f64, view.value("kept"));
    for entry in &rows.entries {
        let row = entry.name.parse::<usize>().unwrap() - 1;
        assert_eq!(entry.detail, format!("kind = {}", ["a", "b", "c"][row % 3]));
    }
    let offer = rows.offer.unwrap().offer.unwrap();
    let list =
        after(&mut chapter, &offer.key, &offer.value.unwrap()).analysis.unwrap().kept.unwrap();
    assert_eq!((list.classes, list.entries.len()), (["a", "b", "c"].map(String::from).into(), 2));
    assert!(list.entries.iter().all(|entry| entry.weights.len() == 3));
}
