use super::*;
use crate::jobs::Runner;

fn opened(link: &str) -> (OpenChapter, Vec<String>) {
    let mut chapter = OpenChapter::default();
    let notices = chapter.open(link).iter().map(Notice::sentence).collect();
    (chapter, notices)
}

fn after(link: &str, edits: &[(&str, &str)]) -> OpenChapter {
    let (mut chapter, _) = opened(link);
    edits.iter().for_each(|(key, text)| chapter.set(key, text).unwrap());
    chapter
}

#[test]
fn a_bad_link_is_repaired_and_each_notice_names_its_key() {
    let (chapter, notices) =
        opened("index.html#/two-weights?a=-1&b=abc&gamma1=1e99&t=1,2,3&colour=red&gamma2=1e+2");
    assert_eq!(chapter.link(), "#/two-weights?gamma1=1e15&gamma2=100");
    assert_eq!(
        notices,
        [
            "This chapter has no key “colour”; ignoring it.",
            "a must be at least 0, not “-1”; using 0.01.",
            "b must be a number such as 0.5 or 1e-4, not “abc”; using 0.01.",
            "t must hold 2 numbers, not 3: one for each row of phi; using 5, 0.7.",
            "gamma1 must be at most 10¹⁵ in size, not “1e99”; using 1e15.",
        ]
    );
}

#[test]
fn an_unknown_chapter_opens_the_overview_with_the_keys_that_fit() {
    let (chapter, notices) = opened("#/nowhere?a=1");
    assert_eq!(chapter.link(), "#/?a=1");
    assert_eq!(notices, ["There is no chapter “nowhere”; showing the overview."]);
}

#[test]
fn a_repaired_link_needs_no_second_repair() {
    let (chapter, _) = opened("two-weights?phi=1,0,0,1,1,1&t=x");
    assert_eq!(opened(&chapter.link()).1, [""; 0]);
}

#[test]
fn refused_text_changes_nothing() {
    let (mut chapter, _) = opened("#/two-weights?a=0.5&b=0.5");
    for (key, text) in
        [("a", "-2"), ("noise_variance", "0"), ("phi", "1,2,3"), ("t", "1,,2"), ("scene", "?")]
    {
        assert!(chapter.set(key, text).unwrap_err().starts_with(key));
    }
    assert_eq!(chapter.link(), "#/two-weights?a=0.5&b=0.5");
}

#[test]
fn a_and_b_move_together_until_unlinked() {
    assert_eq!(after("#/", &[("b", "0")]).link(), "#/?a=0&b=0");
    assert_eq!(after("#/?a=1&b=2", &[("a", "2"), ("a", "3")]).link(), "#/?a=3&b=2&link=0");
    assert_eq!(after("#/?a=1&b=2", &[("link", "1")]).link(), "#/?a=1&b=1");
    assert_eq!(opened("#/?b=2&link=1").0.link(), "#/?a=2&b=2");
}

#[test]
fn setting_one_gamma_stops_following_and_leaves_the_other_where_it_was() {
    let mut chapter = after("#/two-weights?a=0&b=0", &[("gamma2", "3")]);
    assert_eq!(chapter.link(), "#/two-weights?a=0&b=0&gamma1=24&gamma2=3");
    chapter.set("follow", "1").unwrap();
    assert_eq!(chapter.link(), "#/two-weights?a=0&b=0");
}

#[test]
fn the_sweep_runs_from_one_to_exactly_zero_and_follows_the_best_gamma() {
    let (mut chapter, _) = opened("#/?a=3&b=0.2&gamma1=1&gamma2=1");
    chapter.slide("sweep", 0).unwrap();
    assert_eq!(chapter.link(), "#/?a=1&b=1");
    chapter.slide("sweep", u32::MAX).unwrap();
    assert_eq!(chapter.link(), "#/?a=0&b=0");
    assert_eq!(chapter.view().verdict.lead, "w₂ is pruned exactly");
}

#[test]
fn the_likelihood_goes_where_it_is_dragged_and_stays_there_as_the_columns_turn() {
    let mut chapter = after("#/two-weights?scene=orthogonal", &[]);
    chapter.drag("likelihood", [2.0, -3.0]);
    assert_eq!(chapter.link(), "#/two-weights?scene=orthogonal&t=2,-3");
    chapter.set("correlation", "0.6").unwrap();
    assert_eq!(chapter.link(), "#/two-weights?phi=1,0.6,0,0.8&scene=orthogonal&t=0.2,-2.4");
}

#[test]
fn typing_a_design_with_more_rows_keeps_the_targets() {
    assert_eq!(
        after("#/two-weights?t=4,1", &[("phi", "1 0; 0 1; 1 1")]).link(),
        "#/two-weights?phi=1,0,0,1,1,1&t=4,1,0"
    );
}

#[test]
fn the_prior_and_the_scene_carry_over_even_through_a_chapter_without_a_scene() {
    let (mut chapter, _) = opened("#/two-weights?a=1&b=1&scene=correlated&gamma1=2");
    let href = |chapter: &OpenChapter, name: &str| {
        let menu = chapter.menu();
        let chapters = menu.courses.into_iter().flat_map(|course| course.chapters);
        chapters
            .map(|(link, _)| link)
            .chain([menu.home])
            .find(|link| link.label == name)
            .unwrap()
            .href
    };
    assert_eq!(href(&chapter, "Dual form"), "#/dual-form?a=1&b=1");
    chapter.open("#/dual-form?a=0&b=0");
    assert_eq!(href(&chapter, "Two weights"), "#/two-weights?a=0&b=0&scene=correlated");

    // `modes` has a prior of its own, which neither yields to the reader's nor replaces it.
    chapter.open("#/dual-form?a=2&b=3");
    assert_eq!(href(&chapter, "Modes"), "#/modes?a=0&b=0&scene=correlated");
    chapter.open(&href(&chapter, "Modes"));
    assert_eq!(href(&chapter, "Dual form"), "#/dual-form?a=2&b=3");
}

#[test]
fn verdicts_name_each_regime() {
    for (link, lead) in [
        ("", "w₂ is small but not zero"),
        ("?a=1&b=1", "Both weights are kept"),
        ("?a=0&b=1e-15", "w₂ is small but not zero"),
        ("?a=0.1&b=0", "The evidence is unbounded"),
        ("?a=0&b=0&scene=both_pruned", "Both weights are pruned exactly"),
        ("?a=0&b=0&scene=one_observation", "It is a tie"),
        ("?a=0&b=1&phi=1,0,2,0", "The best γ₂ is ∞"),
        ("dual-form?a=1&b=1&gamma=0.25", "This bound touches nowhere"),
        ("dual-form?a=0&b=0&gamma=4&w=2", "The bound is tight at w = 2"),
    ] {
        assert_eq!(opened(link).0.view().verdict.lead, lead, "{link}");
    }
}

#[test]
fn a_bad_cell_is_refused_but_a_last_column_of_remarks_is_passed_over() {
    let (mut chapter, _) = opened("your-data");
    let rows = |first: &dyn Fn(usize) -> String| {
        (0..20).map(|i| format!("{},{},{}\n", first(i), i * i % 7, i % 9)).collect::<String>()
    };
    let damaged = rows(&|i| if i == 5 { "oops".into() } else { format!("{}.5", i % 4) });
    chapter.upload("damaged".into(), format!("u,v,y\n{damaged}").into());
    assert!(chapter.run_jobs().unwrap_err().to_string().starts_with("damaged: line 7"));
    assert!(chapter.memory.upload.is_none());
    let commented: String =
        (0..90).map(|i| format!("{},{},remark {i}\n", i * i % 7, i % 19)).collect();
    chapter.upload("commented".into(), format!("u,y,note\n{commented}").into());
    chapter.run_jobs().unwrap();
    assert_eq!(chapter.memory.upload.unwrap().preview.usual_target, 1);
}

#[test]
fn a_table_passes_through_no_job_input_and_a_refused_fit_keeps_the_previous_figures() {
    let (mut chapter, _) = opened("your-data?basis=columns");
    let rows: String = (0..6000).map(|i| format!("{},{}.5\n", i % 97, i % 97 + i % 3)).collect();
    chapter.upload("large".into(), rows.into());
    assert!(chapter.view().verdict.sentence().starts_with("Reading “large”"));
    chapter.run_jobs().unwrap();
    let fitted = chapter.view().figures.swap_remove(0);

    chapter.set("holdout", "5").unwrap();
    chapter.set("basis", "kernel").unwrap();
    assert!(chapter.request().unwrap().job.len() < 100);
    chapter.run_jobs().unwrap();
    let view = chapter.view();
    assert!(view.verdict.rest.contains("got 5700; build an RVM from the columns"));
    assert_eq!((view.value("rows"), &view.figures[0].marks), (6000.0, &fitted.marks));
    assert!(view.figures[0].is_stale && !view.is_stale);
}

#[test]
fn a_table_being_read_is_dropped_by_cancel_but_not_by_leaving_its_chapter() {
    for cancels in [true, false] {
        let (mut chapter, _) = opened("your-data?width=2");
        chapter.upload("small".into(), "x,y\n1,2.5\n2,3.5\n3,4.1\n4,6.3\n5,7.2\n".into());
        let request = chapter.request().unwrap().clone();
        let outcome = Runner::default().run(job_kind(request.name).unwrap(), &request).unwrap();
        if cancels {
            chapter.cancel()
        } else {
            drop(chapter.open("machines?width=2"))
        }
        chapter.finish(request.name, request.job, &outcome).unwrap();
        assert_eq!(chapter.memory.upload.is_none(), cancels);
        assert!(chapter.link().ends_with("?width=2"));
    }
}

#[test]
fn a_path_keeps_its_identity_to_the_end_of_the_slider_and_passes_through_the_prior() {
    let abscissa = |chapter: &OpenChapter| chapter.view().figures[0].x.title.clone();
    for link in [
        "limit?path=squared&a=0.01&b=1e-4",
        "limit?a=1e-8&b=1",
        "limit?a=0.1&b=0",
        "limit?path=squared&a=1e-7&b=1",
    ] {
        for epsilon in ["1e-15", "1e-8", "10"] {
            let (mut chapter, _) = opened(link);
            let before = abscissa(&chapter);
            chapter.set("epsilon", epsilon).unwrap();
            chapter.run_jobs().unwrap();
            assert_eq!(abscissa(&chapter), before, "{link} at {epsilon}");
        }
    }
    assert_eq!(abscissa(&opened("limit?a=0.1&b=0").0), "ε = b, with a = 0.1");
    assert_eq!(abscissa(&opened("limit?a=0&b=0.1&path=squared").0), "ε = a, with b = 0.1");
}

#[test]
fn a_path_is_remembered_at_its_end_and_in_the_link() {
    for link in ["limit?a=1&b=0.01", "limit?a=0.3&b=0.07&path=squared", "limit?a=0&b=1"] {
        let title = |chapter: &OpenChapter| chapter.view().figures[0].x.title.clone();
        let mut again = opened(&after(link, &[("epsilon", "0")]).link()).0;
        again.set("epsilon", "1e-6").unwrap();
        assert_eq!(title(&again), title(&opened(link).0), "{link}");
    }
    let moved_by_hand = after("limit?a=1&b=0.01", &[("epsilon", "0"), ("link", "1")]);
    assert_eq!(moved_by_hand.link(), "#/limit?a=0&b=0");
}

#[test]
fn a_value_that_others_overrule_leaves_the_link_aloud_but_is_no_fault() {
    for (link, settled) in [
        ("limit?a=0&b=1&path=squared", "#/limit?a=0&b=1&path=b_fixed"),
        ("limit?b=0&path=together", "#/limit?b=0&path=a_fixed"),
        ("many-weights?method=em&full=0&step=0", "#/many-weights?method=em&step=0"),
        ("risk?loss=square&lambda=5", "#/risk?loss=square"),
        ("machines?point=500", "#/machines?point=100"),
    ] {
        let (chapter, notices) = opened(link);
        assert_eq!((&*chapter.link(), notices.len()), (settled, 1));
        assert!(crate::figure_svg(link).unwrap().contains(&settled.replace('&', "&amp;")));
    }
    let (mut chapter, _) = opened("many-weights?step=5000");
    chapter.run_jobs().unwrap();
    assert_eq!(chapter.link(), "#/many-weights?step=205");
}

#[test]
fn the_columns_turn_back_from_parallel_to_the_problem_that_they_left() {
    let rows = "phi=1,0.7,0,0.7,1,0,1,1,0,1&t=5,0.7,5.9,4.2,-0.4";
    for query in ["scene=default", "scene=correlated", "scene=two_maxima", rows] {
        for parallel in ["1", "-1", "0.9999999"] {
            let link = format!("two-weights?a=0&b=0&gamma1=3&gamma2=2&{query}");
            let mut turned = opened(&after(&link, &[("correlation", parallel)]).link()).0;
            turned.set("correlation", "0.5").unwrap();
            let direct = after(&link, &[("correlation", "0.5")]);
            for (name, i) in [("posterior_mean", 0), ("posterior_mean", 1), ("log_evidence", 0)] {
                let [got, wanted] = [&turned, &direct].map(|chapter| chapter.view().entry(name, i));
                assert!(
                    (got - wanted).abs() < 2e-3,
                    "{name} {got} for {wanted} at {}",
                    turned.link()
                );
            }
        }
    }
}

#[test]
fn a_list_may_have_decimal_commas_unless_they_could_be_separators() {
    let phi = |text| after("two-weights", &[("phi", text)]).state().get("phi").unwrap().to_owned();
    for text in [
        "1; 0,981; 0; 0,196",
        "1 0,981 0 0,196",
        "1, 0,981, 0, 0,196",
        "[1 .981; 0 .196]",
        "Φ = (1, 981×10⁻³, 0, 1.96 * 10^(-1))",
    ] {
        assert_eq!(phi(text), "1,0.981,0,0.196", "{text}");
    }
    assert_eq!([phi("1,0; 0,1"), phi("1,0,0,1,")], ["1,0,0,1"; 2]);
    assert_eq!(after("two-weights", &[("t", "5,5; –0,7")]).link(), "#/two-weights?t=5.5,-0.7");
    let refusal = opened("two-weights").0.set("phi", "1,2; 3,4").unwrap_err();
    assert!(refusal.contains("could be 4 numbers, or 2 with decimal commas"), "{refusal}");
    assert_eq!(opened("two-weights?phi=1,2;3,4").0.link(), "#/two-weights?phi=1,2,3,4");
}

#[test]
fn an_impossible_point_in_a_link_is_repaired_aloud() {
    let mut chapter = OpenChapter::default();
    assert_eq!(chapter.open("machines?edits=0.5,1,1,7").len(), 1);
    assert_eq!(chapter.link(), "#/machines?edits=0,1,1,1");
}

#[test]
fn the_verdict_on_the_band_far_from_the_data_follows_the_band() {
    for (width, lead) in [(3, "does not widen"), (8, "widens")] {
        let (mut chapter, _) = opened(&format!("machines?far=1&width={width}"));
        chapter.run_jobs().unwrap();
        let verdict = chapter.view().verdict;
        assert!(verdict.lead.contains(lead), "{verdict:?}");
    }
}
