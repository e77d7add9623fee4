use proptest::prelude::*;

use super::{Formulas, Found, Piece, find_formulas, pieces};
use crate::strategies::seeded;

fn formulas_in(text: &str) -> Vec<&str> {
    let tex = pieces(text).into_iter().filter_map(|piece| match piece {
        Piece::Formula { tex, .. } => Some(tex.trim()),
        Piece::Text(_) => None,
    });
    tex.collect()
}

/// The last formula, displayed, or its fault.
fn prepared(written: &[&str]) -> String {
    let mut formulas = Formulas::default();
    let all = Vec::from_iter(written.iter().map(|tex| formulas.take(tex, true, 1)));
    all.last().cloned().flatten().unwrap_or_else(|| formulas.faults[0].problem.clone())
}

#[test]
fn every_usual_delimiter_makes_a_formula() {
    for (text, expected) in [
        (r"$x$, $ x $, $x + y $ and $ \gamma$", &["x", "x", "x + y", r"\gamma"][..]),
        (r"\(x\), \( a b \), \[x^2\] and \[ x \]", &["x", "a b", "x^2", "x"]),
        (r"10$^3$, 2$\times$3, $2$ or $2x$-fold", &["^3", r"\times", "2", "2x"]),
        (r"$a$$b$ and $$c$$ $$d$$", &["a", "b", "c", "d"]),
        (r"$1 \text{ if $x$ is}$ and $\$5$", &[r"1 \text{ if $x$ is}", r"\$5"]),
        (r"$ x \text{ for all } y $", &[r"x \text{ for all } y"]),
        ("It costs $5, and $x$ is free", &["x"]),
        (r"\[ a \\[2pt] b \]", &[r"a \\[2pt] b"]),
    ] {
        assert_eq!(formulas_in(text), expected, "{text}");
    }
}

#[test]
fn money_and_escaped_brackets_are_no_formula_and_no_fault() {
    for text in [
        "$20-$30",
        "from $5 to $10, or $7.50",
        "$ 5 and $ 6",
        "5$ or 6$",
        "5$-6$",
        "price ($) and cost ($)",
        "US$ and A$",
        "the $ sign and the $ key",
        "| $5 | $ |",
        "|$5|$6|",
        "cheap ($$) or dear ($$$)",
        r"\$x\$",
        r"see \[1\], \[2, 3\], \[sic\] and \[ \]",
        r"\(see above\)",
        r"\\(x\\)",
    ] {
        assert_eq!(find_formulas(text), [], "{text}");
    }
}

#[test]
fn a_formula_that_is_left_open_does_not_take_the_next_one_with_it() {
    for (text, next) in [
        (r"so $\gamma is large and $x$ small", "x"),
        ("$$\na\n\nWords.\n\n$$\nx\n$$", "x"),
        (r"\(a and \(x\)", "x"),
        ("\\[\na\n\n\\[ x \\]", "x"),
        ("\\begin{align} a\n\n$x$", "x"),
    ] {
        assert!(matches!(find_formulas(text)[..], [Found::Unclosed { .. }, _]), "{text}");
        assert_eq!(formulas_in(text), [next]);
    }
}

#[test]
fn a_command_means_what_an_earlier_formula_defined() {
    for (definition, used, meaning) in [
        (r"\newcommand{\R}{\mathbb R}", r"\R^2 \Re", r"\mathbb R^2 \Re"),
        (
            r"\newcommand\n[1]{\lVert#1\rVert}",
            r"\n{w}x \n\Phi",
            r"\lVert w\rVert x \lVert\Phi\rVert",
        ),
        (r"\newcommand{\p}[2][2]{#2^#1}", r"\p{x} \p[3]{y}", "x^2 y^3"),
        (r"\DeclareMathOperator*{\argmax}{arg\,max}", r"\argmax_w", r"\operatorname*{arg\,max}_w"),
        (r"\def\a#1{\b{#1}} \def\b#1{[#1]}", r"\a x", "[x]"),
        (r"\newcommand{\a}{1} \renewcommand{\a}{2} \providecommand{\a}{3}", r"\a", "2"),
    ] {
        assert_eq!((&*prepared(&[definition]), &*prepared(&[definition, used])), ("", meaning));
    }
}

#[test]
fn a_command_that_cannot_be_expanded_is_a_fault() {
    for (tex, words) in [
        (r"\def\a{\a} \a", "never ends"),
        (r"\def\a#1{\a{#1#1}} \a x", "at most 2000"),
        (r"\newcommand{\a}[2]{#1#2} \a x", "needs 2 arguments"),
        (r"\newcommand{a}{b}", "write a definition as"),
        (r"\eqref{one}", r"\tag"),
    ] {
        assert!(prepared(&[tex]).contains(words), "{tex}: {}", prepared(&[tex]));
    }
}

#[test]
fn lines_are_laid_out_and_not_numbered() {
    for (written, usual) in [
        (r"\begin{equation} a \label{x} \end{equation}", "a"),
        (r"\begin{align}a&=b\nonumber\end{align}", r"\begin{align*}a&=b\end{align*}"),
        (r"a \\ b", r"\begin{gather*}a \\ b\end{gather*}"),
        (r"a &= b \\ &= c", r"\begin{align*}a &= b \\ &= c\end{align*}"),
        (
            r"\sum_{a \\ b} \begin{matrix}a & b\end{matrix}",
            r"\sum_{a \\ b} \begin{matrix}a & b\end{matrix}",
        ),
        ("5% % of all\n+ 1", "5\\% \n+ 1"),
    ] {
        assert_eq!(prepared(&[written]), usual);
    }
}

const PIECES: &[&str] = &[
    "$",
    "$$",
    r"\(",
    r"\)",
    r"\[",
    r"\]",
    r"\",
    "{",
    "}",
    "[",
    "]",
    "#1",
    "#",
    "é",
    "5",
    "x",
    " ",
    "\n",
    "%",
    r"\a",
    r"\def",
    r"\newcommand",
    r"\begin{align}",
    r"\end{align}",
    r"\label",
    "*",
];

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_pieces_of_any_sentence_are_all_of_it(parts in prop::collection::vec(prop::sample::select(PIECES), 0..30)) {
        let text = parts.concat();
        prop_assert_eq!(String::from_iter(pieces(&text).into_iter().map(Piece::written)), &*text);
        let mut formulas = Formulas::default();
        formulas.take(&text, true, 1);
        formulas.sentence(&text, |_| 1);
    }
}
