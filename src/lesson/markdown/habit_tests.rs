//! Markdown and TeX as teachers write them either work, or are a fault at their own line.

use super::tests::spelt;
use super::{read, without_comments};
use crate::lesson::{LessonFile, check_lesson, digest};

const FIGURE: &str = "```figure\nlink = 'one-weight?a=0&b=0'\n```\n";

fn asking(settings: &str) -> String {
    format!("## S\n{FIGURE}```question\nanswer = 'best_gamma'\n{settings}\n```\n")
}

fn said(text: &str) -> Vec<String> {
    check_lesson(text).iter().map(|fault| format!("{}: {}", fault.line, fault.problem)).collect()
}

#[track_caller]
fn assert_only_fault(text: &str, start: &str) {
    let faults = said(text);
    assert!(faults.len() == 1 && faults[0].starts_with(start), "{faults:?}");
}

fn formulas(text: &str) -> Vec<String> {
    read(text, None).0.formulas.iter().map(|it| format!("{}: {}", it.line, it.tex)).collect()
}

#[test]
fn no_line_of_a_displayed_formula_is_markdown() {
    for lines in ["a\n- b\n+ c", "a\n=\nb", "a\n-\nb", "a\n\n    * b\n> c\n1. d"] {
        for (open, close) in [("$$", "$$"), (r"\[", r"\]"), ("```math", "```")] {
            assert_eq!(spelt(&format!("{open}\n{lines}\n{close}")), format!("<p>${lines}$</>"));
        }
    }
    assert_eq!(spelt("> $$\n> a\n> - b\n> $$"), "<blockquote><p>$a\n- b$</></>");
    assert_eq!(spelt("\\begin{equation}\na\n- b\n\\end{equation}"), "<p>$a\n- b$</>");
}

#[test]
fn a_bar_in_a_formula_does_not_end_its_cell() {
    assert_eq!(
        spelt("| $p(w|t)$ | $p(t\\|w)$ |\n|-|-|"),
        "<table><thead><td>$p(w|t)$</><td>$p(t|w)$</></></>"
    );
}

#[test]
fn code_and_addresses_hold_no_formula_and_no_comment() {
    assert_eq!(spelt("`$x$ <!-- y -->`"), r#"<p><code>"$x$ <!-- y -->"</></>"#);
    assert_eq!(spelt("```\n$x$ <!-- y -->\n```"), r#"<pre>"$x$ <!-- y -->\n"</>"#);
    assert_eq!(spelt("    $x$ $$"), r#"<pre>"$x$ $$"</>"#);
    assert_eq!(spelt("[a](https://x.org/$b$)"), r#"<p><a https://x.org/$b$>"a"</></>"#);
}

#[test]
fn a_definition_reaches_every_later_formula_and_shows_nothing() {
    let question = "ask = 'Is \\(\\g\\) large?'\nsays = '$\\g_1$'\nchoices = [\n\
        { text = '$\\g_2$', range = [0, 1] },\n{ text = 'b', range = [1, inf], why = '$\\g_3$' }]";
    for preamble in [r"$$\newcommand{\g}{\gamma}$$", r"\newcommand{\g}{\gamma}"] {
        let text = format!("{preamble}\n{}## On $\\g$\n$\\g^2$", asking(question));
        let (lesson, faults) = read(&text, None);
        assert_eq!((lesson.opening.len(), faults), (0, vec![]));
        assert_eq!(
            [&lesson.steps[0].asked(1), &lesson.steps[1].name],
            [r"Is $\gamma$ large?", r"On $\gamma$"]
        );
        assert_eq!(
            formulas(&text),
            [
                r"8: \gamma",
                r"11: \gamma_2",
                r"12: \gamma_3",
                r"9: \gamma_1",
                r"14: \gamma",
                r"15: \gamma^2"
            ]
        );
        let redefined = read(&text.replace(r"{\gamma}", r"{\beta}"), None).0;
        assert_ne!(lesson.steps[1].digest, redefined.steps[1].digest);
    }
}

#[test]
fn a_command_that_toml_takes_for_an_escape_works_and_keeps_its_edition() {
    let text = asking(r#"ask = "Is $\theta + \nu\rho = \frac\beta2$ zero?\nSay.""#);
    let file = LessonFile::read(&text).unwrap();
    assert_eq!(
        file.lesson.steps[0].asked(1),
        "Is $\\theta + \\nu\\rho = \\frac\\beta2$ zero?\nSay."
    );
    let as_toml_has_it = "Is $\theta + \nu\rho = \u{c}rac\u{8}eta2$ zero?\nSay.";
    assert_eq!(file.edition, format!("{:016x}", digest(["one-weight?a=0&b=0", as_toml_has_it])));
    assert_eq!(formulas(&asking("ask = '''\nIs\n$a +\nb$ zero?'''")), ["9: a +\nb"]);
}

#[test]
fn a_price_in_a_question_hides_no_blank() {
    let text = asking("ask = 'For $5, is a = {a}?'");
    assert_eq!(read(&text, None).0.steps[0].asked(1), "For $5, is a = 0?");
}

#[test]
fn faults_keep_their_lines_below_what_was_lifted() {
    let above = "---\ntitle: T\n---\n<!-- a\nb -->\n$$\na\n$$ and <!-- c\n-->\n\n";
    assert_only_fault(&format!("{above}[[evidense]]"), "11: there is no term");
    assert_only_fault(
        &format!("{above}$$\na\n\n## S\n$$b$$"),
        "11: this formula has no closing $$",
    );
    assert_only_fault(&asking(r"ask = 'Is $\gamma large?'"), "7: this formula has no closing $");
}

#[test]
fn front_matter_gives_the_title_and_moves_no_step() {
    let outline = |text: &str| {
        let (lesson, faults) = read(text, None);
        assert_eq!(faults, []);
        (lesson.title, Vec::from_iter(lesson.steps.into_iter().map(|step| step.name)).join("|"))
    };
    // Links of release 0.1 count a step for front matter that ends in a plain line.
    assert_eq!(
        outline("---\ntitle: \"A: b\"\nauthor: Me\n---\n\n## S"),
        ("A: b".into(), "A: b|S".into())
    );
    assert_eq!(outline("---\nlayout: page\n---\n# T\n## S"), ("T".into(), "T|S".into()));
    assert_eq!(outline("---\ntitle: T\ntags:\n  - a\n---\n## S"), ("T".into(), "S".into()));
    assert_eq!(outline("---\nJust words\n---\n## S"), ("".into(), "Just words|S".into()));
    assert_eq!(spelt("---\nauthor: Me\ndate: Today\n...\n"), r#"<p>"Me · Today"</>"#);
}

#[test]
fn no_reader_gets_a_comment() {
    let text = format!(
        "# T <!-- secret --> {{.homework}}\n<!-- secret -->\nA<!-- secret\n\nsecret --> b $x <!-- secret -->$\n\n\
         <!-- secret -->## No step\n\n{}<!--\n## secret\n```question\nask = 'secret'\n```\n-->\n\
         - item\n\n      <!-- secret -->\n\n## U <!-- secret -->\n<!-- secret, left open\n\nsecret",
        asking("ask = '?'")
    );
    let own = LessonFile::read(&text).unwrap();
    let shown = |file: &LessonFile| {
        let steps =
            file.lesson.steps.iter().map(|step| format!("{} {}", step.name, step.prose.len()));
        format!("{} {} {:?}", file.edition, file.lesson.title, Vec::from_iter(steps))
    };
    let article = serde_json::to_string(&crate::session::Article::of(&own.lesson, 1)).unwrap();
    assert!(!article.contains("secret") && !article.contains("<!--"), "{article}");
    let linked = LessonFile::unpack(own.packed().unwrap()).unwrap();
    assert_eq!((shown(&linked), &linked.text), (shown(&own), &without_comments(&text)));
    assert!(!linked.text.contains("secret") && own.text == text && own.lesson.steps.len() == 2);
    assert_only_fault(&text, "28: this comment has no closing -->");
}

#[test]
fn a_misspelt_block_is_one_fault_and_is_not_shown() {
    let lesson = format!("{}[a](set:observed=1)\n## U\n`{{evidence}}`", asking("ask = '?'"));
    for (right, wrong, line) in [
        ("question", "questions", 5),
        ("question", "question 1", 5),
        ("figure", "Figure", 2),
        ("figure", "{figure}", 2),
    ] {
        let text = lesson.replace(right, wrong);
        assert_only_fault(
            &text,
            &format!("{line}: there is no block “{wrong}”; the nearest is “{right}”"),
        );
        assert!(!format!("{:?}", read(&text, None).0.steps[0].prose).contains("pre"));
    }
    assert_only_fault(&lesson.replace("one-weight", "one-wait"), "3: there is no chapter");
    assert_eq!(said("```stata\nx\n```\n```dart\ny\n```"), [""; 0]);
}

#[test]
fn a_marker_needs_a_figure_that_is_shown() {
    let text = asking("ask = '?'\nmarker = 'threshold.y'");
    let showing = |name: &str| text.replace("b=0'", &format!("b=0'\nfigures = ['{name}']"));
    assert_eq!(said(&showing("threshold")), [""; 0]);
    assert_only_fault(&showing("treshold"), "4: there is no figure");
    assert_only_fault(
        &showing("evidence"),
        "9: the marker is on “threshold”, which this step does not show",
    );
}

#[test]
fn both_ends_of_a_varied_range_must_be_valid() {
    let varying = |range: &str| {
        format!("## S\n```figure\nlink = 'one-weight'\n[vary]\nobserved = [1, 2]\na = {range}\n```")
    };
    assert_eq!(said(&varying("[0, 1]")), [""; 0]);
    assert_only_fault(&varying("[-0.01, 1]"), "6: a ");
}

#[test]
fn a_wrong_name_is_marked_where_it_stands() {
    let with = |rest: &str| format!("## S\n```figure\nlink = 'one-weight'\n# t\n{rest}\n```");
    assert_only_fault(&with("controls = ['observed', 't']"), "5: there is no control “t”");
    assert_only_fault(&with("figures = [\n'evidence',\n'e',\n]"), "7: there is no figure “e”");
    assert_only_fault(&with("lead = 'evidence'\nomit = ['e.all']"), "6: there is no figure “e”");
}

#[test]
fn a_file_full_of_openers_is_read() {
    for piece in
        ["$", "${", "$ ", r"\(", r"\[", "<!--", r"\begin{align}", r"\def\a{", r"$\def\a{\a}\a$ "]
    {
        read(&piece.repeat(300_000 / piece.len()), None);
    }
}

#[test]
fn no_habit_of_keeping_notes_reaches_a_reader() {
    for top in [
        "---\ntitle: T\nnotes: secret\n---\n",
        "---\ntitle: T\nto-do:\n  - secret\n\n---\n",
        "# T\n",
    ] {
        let text = format!("{top}\n## S\n\nWords.\n\n[//]: # (secret)\n\nMore.\n");
        let public = super::without_comments(&text);
        let names = |text: &str| {
            Vec::from_iter(super::read(text, None).0.steps.into_iter().map(|it| it.name))
        };
        assert!(!public.contains("secret") && public.contains("More."), "{public}");
        assert_eq!(names(&public), names(&text));
    }
}

#[test]
fn markup_that_would_be_shown_raw_is_a_fault_at_its_line() {
    let text = "## S\n\n\\textbf{Bold}\n\n`\\emph{code}` and $\\text{fine}$\n\nA note[^1]\n\n\\begin{itemize}\n";
    assert_eq!(Vec::from_iter(super::read(text, None).1.iter().map(|it| it.line)), [3, 7, 9]);
}
