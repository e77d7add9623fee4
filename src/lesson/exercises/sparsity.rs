//! Homework for Lecture 1.

use std::f64::consts::FRAC_1_SQRT_2;

use super::variation::Variation;
use super::{Problem, three_digits, within};
use crate::figure::Role;
use crate::lesson::{Ask, MarkFilter, Moves, Outcome, Part, Stage, Step};
use crate::notation::{exact, number, round};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

pub fn steps(seed: u64) -> Vec<Step> {
    let vary = &mut Variation::new(seed);
    vec![tightest(vary), best_variance(vary), vanishing(vary), pure_noise(vary), swap(vary)]
}

fn tightest(vary: &mut Variation) -> Step {
    let (a, b) = (vary.pick([0.25, 0.5, 1.0, 1.5]), vary.pick([0.1, 0.2, 0.5, 1.0]));
    let w = vary.pick([1.2, 1.5, 1.8, 2.2, 2.5]);
    let value = Prior::unchecked(a, b).tight_gamma(w);
    let text = format!(
        "γ = {}. The log bound is −(w²/2 + b)/γ − (a + ½) log γ plus a constant, and its slope is 0 at γ = (w² + 2b)/(2a + 1).",
        number(value)
    );
    Problem {
        name: "The tightest bound",
        question: format!(
            "The bound is N(w; 0, γ) × γ⁻ᵃ × exp(−b/γ), with a = {a} and b = {b}. Derive the γ that makes it highest at w = {w}."
        ),
        link: format!("dual-form?a={a}&b={b}&w={w}&gamma=8"),
        figures: &["tangents", "gaussians"],
        controls: &["gamma"],
        hide: &[ ("gaussians", MarkFilter::Results)],
        ask: three_digits("γ"),
        moves: Moves::new(&format!("gamma 8 {}", exact(value))),
        answer: Outcome { value, text },
    }.step_on(Stage { omit: vec![Part { figure: None, marks: MarkFilter::Ink(Role::Compare) }], ..Stage::default() })
}

fn best_variance(vary: &mut Variation) -> Step {
    let (t, noise) =
        (vary.pick([0.6, 1.6, 1.8, 2.2, 2.5, 2.8]), vary.pick([0.5, 0.8, 1.0, 1.5, 2.0]));
    let value = Coordinate { s: 1.0 / noise, q: t / noise }.best_gamma(Prior::SPARSE);
    let text = format!(
        "γ = {}. The evidence N(t; 0, γ + σ²) peaks where γ + σ² = t², and γ cannot be negative, so γ = max(0, t² − σ²).",
        number(value)
    );
    Problem {
        name: "The best variance",
        question: format!(
            "One weight is observed as t = w + noise, with t = {t} and σ² = {noise}. At a = b = 0, which γ maximises the evidence?"
        ),
        link: format!("limit?a=0&b=0&scene=orthogonal&t=3,{t}&noise_variance={noise}"),
        figures: &["profile"],
        controls: &["centre", "noise_variance"],
        hide: &[
            ("profile", MarkFilter::Results),

        ],
        ask: three_digits("γ"),
        moves: Moves::new(&format!("centre {t} 0.5 {t}")),
        answer: Outcome { value, text },
    }.step_on(with_centre_as_t("the target"))
}

fn vanishing(vary: &mut Variation) -> Step {
    const B: f64 = 1e-8;
    let (t, a) = (vary.pick([0.3, 0.4, 0.5, 0.6, 0.7, 0.8]), vary.pick([B, B, 0.02, 0.05, 0.1]));
    let value = Coordinate { s: 1.0, q: t }.best_gamma(Prior::unchecked(a, B));
    let (route, start, moves) = if a == B {
        ("a = b = 10⁻⁸".to_owned(), "a=0.1&b=0.1".to_owned(), "a 0.1 1e-8")
    } else {
        (format!("a = {a} and b = 10⁻⁸"), format!("a={a}&b=1&path=a_fixed"), "b 1 1e-8")
    };
    let text = format!(
        "γ₂ = {}. For small γ the slope is b/γ² − a/γ − (1 − t₂²)/2. So γ₂ ≈ √(2b/(1 − t₂²)) along a = b, but b/a with a fixed.",
        number(value)
    );
    Problem {
        name: "How fast it vanishes",
        question: format!(
            "Let Φ = I, σ = 1 and t₂ = {t}. Find how the best γ₂ behaves as b → 0, and so give it at {route}."
        ),
        link: format!("limit?{start}&scene=orthogonal&t=3,{t}"),
        figures: &["trace", "profile"],
        controls: &["a", "b"],
        hide: &[
            ("trace", MarkFilter::All),
            ("profile", MarkFilter::Results),
        ],
        ask: three_digits("γ₂, such as 2e-5"),
        moves: Moves::new(moves),
        answer: Outcome { value, text },
    }.step()
}

fn pure_noise(vary: &mut Variation) -> Step {
    let (weights, sd) =
        (vary.pick([150.0, 200.0, 300.0, 500.0, 800.0]), vary.pick([0.5, 1.5, 2.0]));
    let share = libm::erfc(FRAC_1_SQRT_2);
    let value = weights * share;
    let text = format!(
        "{}. A weight survives when |t| > σ, which pure noise achieves {}% of the time, whatever σ is.",
        number(value),
        number(100.0 * share)
    );
    Problem {
        name: "Pure noise",
        question: format!(
            "{weights} weights are truly 0, and each is observed once with known noise σ = {sd}. At a = b = 0, how many survive on average?"
        ),
        link: format!("limit?a=0&b=0&scene=orthogonal&t=5,{}&noise_variance={}", 2.0 * sd, sd * sd),
        figures: &["profile"],
        controls: &["centre"],
        hide: &[

        ],
        ask: within(0.01 * value + 0.5, "weights"),
        moves: Moves::new(&format!("centre {} {sd}", 2.0 * sd)),
        answer: Outcome { value, text },
    }.step_on(Stage { titles: [("profile".into(), "The evidence for one of the weights".into())].into(), verdict: Some(false), ..with_centre_as_t("the observation") })
}

fn swap(vary: &mut Variation) -> Step {
    let [t1, t2] = [vary.pick([2.5, 3.0, 3.5, 4.0]), vary.pick([0.5, 0.6, 0.7, 0.8, 0.9])];
    let [along, across] = [t1, t2].map(|t| round(t / t1.hypot(t2), 3));
    let text = format!(
        "Φ = 1, {along}, 0, {across} does it. Its second column points along t, so w₂ explains the data alone and leaves w₁ nothing to add."
    );
    Problem {
        name: "Change the pruned weight",
        question: format!(
            "With Φ = I, σ = 1, a = b = 0 and t = ({t1}, {t2}), w₂ is pruned. Type a second column (Φ’s 2nd and 4th numbers) so correlated with the first that w₁ is pruned instead."
        ),
        link: format!("two-weights?a=0&b=0&scene=orthogonal&t={t1},{t2}"),
        figures: &["overlap", "hypotheses"],
        controls: &["phi"],
        hide: &[],
        ask: Ask::Goal(Box::new(|view, state| {
            let phi: Vec<&str> = state.get("phi").unwrap_or_default().split(',').collect();
            let [first, second] = [0, 1].map(|i| view.entry("best_gamma", i));
            matches!(phi[..], ["1", _, "0", _]) && first == 0.0 && second > 0.0
        })),
        moves: Moves::new(&format!("phi 1,0,0,1 1,{along},0,{across}")),
        answer: Outcome { value: along, text },
    }.step()
}

fn with_centre_as_t(hint: &str) -> Stage {
    Stage { rename: [("centre".into(), ["t".into(), hint.into()])].into(), ..Stage::default() }
}
