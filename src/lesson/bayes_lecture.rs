//! Lecture 2: from Bayes to the relevance vector machine.

use super::{ABOVE_ZERO, Alternative, Answer, Ask, Beat, MAX, Moves, Outcome, Seen, Staging, Veil};
use crate::figure::{Motion, Role};
use crate::notation::{number, percent, significant};

pub fn beats() -> Vec<Beat> {
    vec![coverage(), overconfidence(), tube(), kinks(), penalty(), vectors(), far_away()]
}

fn coverage() -> Beat {
    Beat {
        name: "95%",
        question: "The prior is centred 0.48 kg too low. Weigh ten babies, again and again: how often does the 95% credible interval catch the truth?".into(),
        link: "normal-mean".into(),
        figures: &["densities", "credible"],
        controls: &["prior_sd", "prior_mean"],
        staging: &[Staging::Hide("credible", Veil::Everything)],
        ask: Ask::Choice([
            Alternative::new("Less often than 95%", 0.0..=0.945, "The prior pulls every interval the same way."),
            Alternative::new("95% of the time", 0.945..=0.955, "That is the confidence interval’s promise."),
            Alternative::new("More often than 95%", 0.955..=1.0, "Only if the prior happens to be right."),
        ]),
        moves: Moves::new("prior_sd 0.2 2 inf 2 0.2"),
        answer: Answer::Read(|Seen { after, .. }| {
let value = after.value("coverage");
let text = format!("It catches {}. It meets the confidence interval only under a flat prior.", percent(value.ln()));
Outcome { value, text }
}),
    }
}

fn overconfidence() -> Beat {
    Beat {
        name: "Overconfidence",
        question: "Nobody recorded the sexes. Variational Bayes runs until it has converged: how wide is its answer, beside one exact peak?".into(),
        link: "mixture?method=variational".into(),
        figures: &["posterior", "comparison"],
        controls: &["separation", "n"],
        staging: &[Staging::Hide("posterior", Veil::Ink(Role::Bound)), Staging::Hide("comparison", Veil::Ink(Role::Bound))],
        ask: Ask::Choice([
            Alternative::new("Too narrow", 0.0..=0.95, "It ignores how doubt about the sexes moves the means."),
            Alternative::new("Just right", 0.95..=1.05, "Converged means the best of its family, not exact."),
            Alternative::new("Too wide", 1.05..=MAX, "It picks one peak rather than spanning both."),
        ]),
        moves: Moves::new("separation 0.7 1.8 0.7"),
        answer: Answer::Read(|Seen { after, .. }| {
let value = after.value("spread_ratio");
let text = format!("It is {} as wide, and ignores the mirror peak. Pull the sexes apart, and Gibbs misses that peak too.", percent(value.ln()));
Outcome { value, text }
}),
    }
}

fn tube() -> Beat {
    Beat {
        name: "The tube",
        question: "The haloed point is typical: it lies in the middle of the tube. Lift it most of the way to the edge. How far does the fit move?".into(),
        link: "risk".into(),
        figures: &["fit", "loss"],
        controls: &["epsilon", "loss"],
        staging: &[],
        ask: Ask::Choice([
            Alternative::new("Not at all", 0.0..=0.0, "The loss is flat there, so the point has no pull."),
            Alternative::new("A little", ABOVE_ZERO..=0.02, "Under squares it would: there every point pulls."),
            Alternative::new("It follows the point", 0.02..=MAX, "Support vectors are the awkward points, not typical ones."),
        ]),
        moves: Moves::new("at -5.102,-0.113 -5.102,-0.048 -5.102,-0.18 -5.102,-0.048"),
        answer: Answer::Read(|Seen { after, .. }| {
            let value = after.value("moved");
            let text = format!("It moves by {}. Only the {} ringed points matter; now drag this one outside.", number(value), after.value("matter"));
            Outcome { value, text }
        }),
    }
}

fn kinks() -> Beat {
    Beat {
        name: "Kinks",
        question: "Laplace’s Gaussian matches the curvature at the peak. Sharpen the tube’s rounded corners: what happens to that Gaussian?".into(),
        link: "laplace?beta=1".into(),
        figures: &["marginal", "weights"],
        controls: &["beta", "loss"],
        staging: &[],
        ask: Ask::Choice([
            Alternative::new("It gets much too narrow", 0.0..=0.8, "It feels only the corners under the peak."),
            Alternative::new("It stays about right", 0.8..=1.25, "The posterior does, but not its curvature."),
            Alternative::new("It gets much too wide", 1.25..=MAX, "So it would, if no residual lay on a corner."),
        ]),
        moves: Moves::new("beta 1 0.3 0.03"),
        answer: Answer::Read(|Seen { after, .. }| {
            let [laplace, exact] = ["laplace_sd", "exact_sd"].map(|name| after.value(name));
            let [got, wanted] = [laplace, exact].map(|sd| significant(sd, 2));
            let text = format!("Its sd falls to {got}, where the truth is {wanted}. At true kinks there is no Gaussian at all.");
            Outcome { value: laplace / exact, text }
        }),
    }
}

fn penalty() -> Beat {
    Beat {
        name: "Choosing λ",
        question: "The evidence is the fit less the complexity, and uses no held-out data. At which λ is it highest?".into(),
        link: "laplace?scene=curve&lambda=0.01".into(),
        figures: &["fit", "marginal"],
        controls: &["lambda"],
        staging: &[Staging::Hide("marginal", Veil::Ink(Role::Bound))],
        ask: Ask::Marker { figure: "marginal", motion: Motion::Horizontal, within: 0.07 },
        moves: Moves::new("lambda 0.01 1 1000 16.9"),
        answer: Answer::Read(|Seen { before, after }| {
            let value = after.value("best_lambda");
            let [loose, best] = [before, after].map(|view| significant(view.value("error"), 2));
            let text = format!("At λ = {}. The best fit would choose λ = 0; this choice takes the error from {loose} to {best}.", number(value));
            Outcome { value, text }
        }),
    }
}

fn vectors() -> Beat {
    Beat {
        name: "Fewer vectors",
        question: "Give each weight its own λ, and the same evidence makes a relevance vector machine. How many vectors does it need here?".into(),
        link: "machines".into(),
        figures: &["svm", "rvm"],
        controls: &["width", "epsilon"],
        staging: &[Staging::Hide("rvm", Veil::Everything)],
        ask: Ask::Number { label: "vectors", within: 3.0 },
        moves: Moves::new("width 3 1.5 default"),
        answer: Answer::Read(|Seen { after, .. }| {
            let value = after.value("rvm_vectors");
            let [rvm, svm] = ["rvm_error", "svm_error"].map(|name| significant(after.value(name).sqrt(), 2));
            let text = format!("{value} to the SVM’s {}, with a test error of {rvm} against {svm}. Sparsity has cost very little.", after.value("svm_vectors"));
            Outcome { value, text }
        }),
    }
}

fn far_away() -> Beat {
    Beat {
        name: "Far away",
        question: "The RVM also says how sure it is. Look three times as far out, where there are no data: what does its band do?".into(),
        link: "machines".into(),
        figures: &["rvm"],
        controls: &["far", "width"],
        staging: &[],
        ask: Ask::Choice([
            Alternative::new("It shrinks to nothing", 0.0..=0.5, "The noise is still there."),
            Alternative::new("It stays at the noise level", 0.5..=1.5, "Its kernels die away, and its doubt dies with them."),
            Alternative::new("It widens", 1.5..=MAX, "It ought to, but it doubts only the weights that it kept."),
        ]),
        moves: Moves::new("far 0 1"),
        answer: Answer::Read(|Seen { after, .. }| {
            let [edge, noise] = ["edge_sd", "noise_sd"].map(|name| after.value(name));
            let text = format!("Far out its sd is {}, and the noise is {}. A Bayesian band is only as good as its prior.", number(edge), number(noise));
            Outcome { value: edge / noise, text }
        }),
    }
}
