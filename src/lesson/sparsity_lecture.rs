//! Lecture 1: why sparsity emerges. From the fifth beat on, Φ = I, σ = 1 and t = (3, 0.8).

use super::{ABOVE_ZERO, Alternative, Answer, Ask, Beat, MAX, Moves, Outcome, Seen, Staging, Veil};
use crate::figure::{Motion, Role};
use crate::notation::{number, significant};

pub fn beats() -> Vec<Beat> {
    vec![
        survivors(),
        two_knobs(),
        tangent(),
        envelope(),
        needle(),
        threshold(),
        limit(),
        collapse(),
        rivals(),
    ]
}

fn survivors() -> Beat {
    Beat {
        name: "Survivors",
        question: "Each of 100 kernels has a Gaussian prior with its own variance. We learn the variances: how many kernels survive?".into(),
        link: "many-weights?step=0".into(),
        figures: &["fit", "variances"],
        controls: &["step", "noise_sd"],
        staging: &[Staging::Withhold("step")],
        ask: Ask::Number { label: "kernels", within: 3.0 },
        moves: Moves::new("step 0 60 120 default"),
        answer: Answer::Read(|Seen { after, .. }| {
            let value = after.value("kept");
            let text = format!("Only {value} survive. The other variances are not small but exactly 0, so Gaussian priors can prune. Why?");
            Outcome { value, text }
        }),
    }
}

fn two_knobs() -> Beat {
    Beat {
        name: "a and b",
        question: "Averaging over the variance gives this prior, up to a constant factor. Lower b a hundredfold and leave a alone: how does its shape change?".into(),
        link: "dual-form?a=1&b=1&link=0&log_density=1&w=4.5".into(),
        figures: &["gaussians"],
        controls: &["a", "b", "log_density"],
        staging: &[Staging::Omit(Role::Compare), Staging::Omit(Role::Bound), Staging::Omit(Role::Data), Staging::Rename("a", "a", "shape"), Staging::Rename("b", "b", "rate"), Staging::Retitle("The unnormalised prior, on a logarithmic scale"), Staging::KeepStart],
        ask: Ask::Choice([
            Alternative::new("The tails fall off faster", -MAX..=-0.5, "That is a’s work: their power is 2a + 1."),
            Alternative::new("The peak rises far more than the tails", -0.5..=0.5, "b matters only where w² is as small as 2b."),
            Alternative::new("It all rises by the same amount", 0.5..=MAX, "Far out, w² swamps b, so the tails hardly move."),
        ]),
        moves: Moves::new("b 1 0.01"),
        answer: Answer::Read(|Seen { before, after }| {
            let value = after.value("log_prior") - before.value("log_prior");
            let text = format!("b rounds off the peak. Out at w = 4.5 this curve moved by only {}. Now try a.", significant(value, 2));
            Outcome { value, text }
        }),
    }
}

fn tangent() -> Beat {
    Beat {
        name: "Tangents",
        question: "A tangent in y = w² is a Gaussian in w. Cut that Gaussian’s variance to a tenth: what does its line do?".into(),
        link: "dual-form?a=1&b=1&link=0&gamma=3&w=0".into(),
        figures: &["tangents", "gaussians"],
        controls: &["gamma", "b"],
        staging: &[Staging::Omit(Role::Compare), Staging::Lead("tangents")],
        ask: Ask::Choice([
            Alternative::new("It crosses", -MAX..=-ABOVE_ZERO, "A fitted Gaussian would. A bound never does."),
            Alternative::new("It keeps touching", 0.0..=0.0, "Only while (2a + 1)γ − 2b, where it touches, is positive."),
            Alternative::new("It drops away", ABOVE_ZERO..=MAX, "No part of the curve is that steep."),
        ]),
        moves: Moves::new("gamma 3 0.3"),
        answer: Answer::Read(|Seen { after, .. }| {
            let (value, least) = (after.value("gap"), number(after.value("tight_gamma")));
            let text = format!("The contact slides to w = 0 and lets go at γ = {least}. The line ends {} below the curve.", number(value));
            Outcome { value, text }
        }),
    }
}

fn envelope() -> Beat {
    Beat {
        name: "Envelope",
        question: "At a = b = 0 every bound has area 1. Draw them all, for every γ: how close do they come to the prior?".into(),
        link: "dual-form?a=0&b=0&gamma=0.01&w=2".into(),
        figures: &["gaussians"],
        controls: &["gamma", "w"],
        staging: &[Staging::Omit(Role::Compare), Staging::Hide("gaussians", Veil::Ink(Role::Data))],
        ask: Ask::Choice([
            Alternative::new("They fall short in the tails", 1e-9..=MAX, "Each does, far enough out, but a wider one takes over."),
            Alternative::new("Their maximum is the prior", -1e-9..=1e-9, "Each w has one Gaussian that touches there."),
            Alternative::new("Narrow ones poke through", -MAX..=-1e-9, "The prior’s peak is infinite, and has room for all."),
        ]),
        moves: Moves::new("sweep 0.01 1 100; gamma 100 4"),
        answer: Answer::Read(|Seen { after, .. }| {
            let (value, tight) = (after.value("gap"), number(after.value("tight_gamma")));
            let text = format!("They trace it exactly. At w = 2 the bound with γ = {tight} leaves a gap of {}. This is a maximum, not an average.", number(value));
            Outcome { value, text }
        }),
    }
}

fn needle() -> Beat {
    Beat {
        name: "Round or needle",
        question: "Which shares more mass with the likelihood: this round Gaussian, γ = (4, 4), or the needle γ = (8, 0)?".into(),
        link: "two-weights?a=0&b=0&scene=orthogonal&gamma1=4&gamma2=4".into(),
        figures: &["hypotheses"],
        controls: &["gamma1", "gamma2"],
        staging: &[Staging::Omit(Role::Compare), Staging::Hide("hypotheses", Veil::Results)],
        ask: Ask::Choice([
            Alternative::new("The round one", 0.0..=0.9, "It covers more area, but area is not mass."),
            Alternative::new("About the same", 0.9..=1.1, "Both have mass 1, but one wastes it on w₂."),
            Alternative::new("The needle", 1.1..=MAX, "It piles all its mass on a line through the data."),
        ]),
        moves: Moves::new("gamma1 4 8; gamma2 4 0.3 0"),
        answer: Answer::Read(|Seen { before, after }| {
            let value = (after.value("log_evidence") - before.value("log_evidence")).exp();
            let text = format!("The needle has {} times the evidence, and under it w₂ is exactly 0.", significant(value, 2));
            Outcome { value, text }
        }),
    }
}

fn threshold() -> Beat {
    Beat {
        name: "The threshold",
        question: "The noise has σ = 1, and the second target is t₂ = 2. Lower it: at what t₂ does the best γ₂ reach 0?".into(),
        link: "limit?a=0&b=0&scene=orthogonal&t=3,2".into(),
        figures: &["profile"],
        controls: &["centre", "noise_variance"],
        staging: &[Staging::Omit(Role::Data), Staging::Rename("centre", "t₂", "the target")],
        ask: Ask::Number { label: "t₂", within: 0.1 },
        moves: Moves::new("centre 2 1.2 1"),
        answer: Answer::Read(|Seen { after, .. }| {
            let value = after.value("s").sqrt().recip();
            let text = format!(
                "At t₂ = {}, the noise level, the peak is at γ₂ = {}. No cutoff did this: the evidence itself is highest there. The test is q² ≤ s, and here q is t₂ and s is 1.",
                number(value),
                number(after.entry("best_gamma", 1))
            );
            Outcome { value, text }
        }),
    }
}

fn limit() -> Beat {
    Beat {
        name: "The limit",
        question: "With t₂ = 0.8 the data do not need w₂. Take a = b from 1 down to 10⁻⁴: what becomes of it?".into(),
        link: "limit?a=1&b=1&scene=orthogonal".into(),
        figures: &["trace", "profile"],
        controls: &["a", "b"],
        staging: &[Staging::Hide("trace", Veil::Everything), Staging::Hide("profile", Veil::Ink(Role::Compare))],
        ask: Ask::Choice([
            Alternative::new("Exactly zero", 0.0..=0.0, "While b > 0, a bound with γ = 0 has no area."),
            Alternative::new("Small, but not zero", ABOVE_ZERO..=0.1, "It falls like √b, and arrives only at 0."),
            Alternative::new("Hardly changed", 0.1..=MAX, "A sharper peak makes narrow Gaussians cheap."),
        ]),
        moves: Moves::new("a 1 1e-4"),
        answer: Answer::Read(|Seen { before, after }| {
            let [from, value] = [before, after].map(|view| view.entry("best_posterior_mean", 1));
            let [from, to] = [from, value].map(|w| significant(w, 2));
            Outcome { value, text: format!("w₂ falls from {from} to {to}. A sparse prior does not guarantee zeros: slide on to a = b = 0.") }
        }),
    }
}

fn collapse() -> Beat {
    Beat {
        name: "Raising a",
        question: "The data do need w₁. Hold b at 10⁻⁴ and raise a to 0.4: what becomes of w₁?"
            .into(),
        link: "limit?a=0.01&b=1e-4&scene=orthogonal&path=b_fixed&weight=1".into(),
        figures: &["trace", "profile"],
        controls: &["a", "b"],
        staging: &[Staging::Hide("trace", Veil::Everything)],
        ask: Ask::Choice([
            Alternative::new(
                "It grows towards 3",
                2.7..=MAX,
                "A larger a shrinks harder, not less.",
            ),
            Alternative::new(
                "It shrinks a little",
                0.1..=2.7,
                "So it does up to a = 0.3, and then it jumps.",
            ),
            Alternative::new(
                "It collapses",
                0.0..=0.1,
                "A second peak, near γ = 0, overtakes the first.",
            ),
        ]),
        moves: Moves::new("a 0.01 0.3 0.4"),
        answer: Answer::Read(|Seen { before, after }| {
            let [from, value] = [before, after].map(|view| view.value("best_posterior_mean"));
            let text = format!(
                "w₁ drops from {} to {}. A bound’s area has a factor γ⁻ᵃ, which now pays more than the fit does.",
                number(from),
                significant(value, 1)
            );
            Outcome { value, text }
        }),
    }
}

fn rivals() -> Beat {
    Beat {
        name: "Lasso and MAP",
        question: "One weight is observed as t. Like this lasso, sparse Bayes gives 0 for t up to 1. Where does it put w at t = 3?".into(),
        link: "modes?a=0&b=0&target=3&panel=estimates".into(),
        figures: &["estimates"],
        controls: &["target", "a"],
        staging: &[Staging::Hide("estimates", Veil::Ink(Role::Bound))],
        ask: Ask::Marker { figure: "estimates", motion: Motion::Vertical, within: 0.05 },
        moves: Moves::new("target 3 0.8 3"),
        answer: Answer::Read(|Seen { after, .. }| {
            let [value, lasso, map] = ["sbl", "lasso", "map"].map(|name| after.value(name));
            let text = format!(
                "Sparse Bayes gives {}, where the lasso gives {} and the posterior’s mode is {}. It follows the mass, not the mode.",
                number(value),
                number(lasso),
                number(map)
            );
            Outcome { value, text }
        }),
    }
}
