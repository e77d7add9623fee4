//! The evidence as a landscape over (γ₁, γ₂), and three ways to climb it.

mod race;

use sparse_bayes::Prior;

use self::race::{LAST_STEP, Race};
use super::shared::{
    GAMMAS, Hyper, Plane, Scene, Variances, Vocabulary, WEIGHTS, Window, best_evidence_readout,
    best_gamma_readout, best_verdict, landscape,
};
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{Domain, Form, State};
use crate::figure::{Bar, Bars, Dots, Figure, Handle, Label, Motion, Point, Rank, Role, Symbol};
use crate::notation::{from_log, pair, percent_from_log};
use crate::numerics::milestones;

/// Beyond this size, rounding in two log evidences swamps their difference.
const RESOLVABLE: f64 = 1e11;

pub struct Evidence;

pub struct Params {
    hyper: Hyper,
    scene: Scene,
    start: Variances,
    step: usize,
    window: Option<Window>,
    /// Whether the link is about the plane, and so about the share that the peak captures.
    is_about_share: bool,
}

impl Chapter for Evidence {
    const ABOUT: About = About {
        id: "evidence",
        name: "Evidence",
        question: "Where does the evidence peak?",
        leading_figure: "landscape",
        carries: &[Hyper::KEYS, Scene::KEYS],
        presets: &[
            ("Off the edge", "a=0.01&b=0.01"),
            ("EM after 1000 steps", "a=0&b=0&step=1000&panel=race"),
            ("Stuck on a local maximum", "a=0&b=0&scene=two_maxima&gamma1=0.05&gamma2=0.05"),
            ("A ridge of ties", "a=0&b=0&scene=one_observation"),
            ("A tight bound", "a=1&b=1&scene=orthogonal&panel=plane"),
            ("A loose one", "a=1e-8&b=1e-8&scene=orthogonal&panel=plane"),
        ],
    };
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        let hyper = Hyper::declare(form, 0.0);
        let scene = form.out_of_sight(Scene::declare);
        let is_about_share = form.panel(&["landscape", "plane", "race"]) == Some("plane");
        form.group("Start", Role::Bound);
        let start = Variances::declare_fixed(form, [0.5, 8.0], scene.data.optimum(hyper.prior));
        form.group("Race", Role::Prior);
        form.adopt("scene");
        let steps = milestones(50).take_while(|&step| step < LAST_STEP).chain([LAST_STEP]);
        let step = form
            .steps("step", "step", steps)
            .hint("Play steps")
            .accepting(Domain::WholeBetween(0.0, LAST_STEP as f64))
            .playable(6.0)
            .default(30.0);
        Params {
            hyper,
            scene,
            start,
            step: step as usize,
            window: Window::declare(form),
            is_about_share,
        }
    }

    fn view(params @ Params { hyper, scene, start, step, is_about_share, .. }: &Params) -> View {
        let (prior, data, optimum) = (hyper.prior, &scene.data, start.optimum);
        let race = Race::run(data, prior, start.gamma, *step);
        let maxima = data.local_maxima(prior);

        let mut map = landscape::figure(data, prior, optimum, &maxima, 1e-3);
        landscape::label_maxima(&mut map, prior, optimum, &maxima);
        race.draw(&mut map);
        map.add(Label::new(Role::Bound, "start", [start.gamma]));
        map.add(
            Handle::new("start", Role::Bound, Motion::Free, start.gamma)
                .named("Start", format!("γ = {}", pair(start.gamma))),
        );

        let (log_evidence, log_truth) =
            (data.log_evidence(prior, start.gamma), data.log_true_evidence(prior));
        let log_share =
            |log_mass: f64| (log_truth.abs() < RESOLVABLE).then(|| (log_mass - log_truth).min(0.0));
        let best_share = log_share(optimum.log_evidence());
        let why_infinite = match prior.b() {
            0.0 => "at b = 0 the arms hold infinite mass",
            _ => "a zero column leaves the tails infinite mass",
        };
        let why_not = match log_truth {
            f64::INFINITY => "the true evidence is ∞",
            _ => "too extreme to resolve",
        };
        let share = |name, label, log_share: Option<f64>| Readout {
            text: log_share.map_or("no share".into(), percent_from_log),
            ..Readout::number(name, label, Role::Bound, log_share.map_or(f64::NAN, f64::exp))
                .because(why_not)
        };
        // log(1 − captured), exact also where nearly everything is captured.
        let rest = best_share.map(|log_share| (-log_share.exp_m1()).ln());

        let mut readouts = vec![
            Readout::log("log_evidence", "log evidence at the start", Role::Bound, log_evidence)
                .because("a γ is 0"),
            best_gamma_readout(optimum),
            best_evidence_readout(optimum),
            Readout::log("log_true_evidence", "log true evidence", Role::Prior, log_truth)
                .because(why_infinite),
            share("captured", "captured by the best γ", best_share),
            share("misaligned", "misaligned", rest),
            Readout::term(
                "missed",
                match rest {
                    Some(rest) => from_log(log_truth + rest),
                    None if log_truth.is_finite() => why_not.into(),
                    None => "∞".into(),
                },
            ),
        ];
        readouts.extend(race.readouts());
        let verdict = optimum.gamma().map(|best| {
            let aside = match best_share.filter(|_| *is_about_share) {
                Some(share) => {
                    format!("it captures {} of the true evidence", percent_from_log(share))
                }
                None => race.standing(best, &maxima),
            };
            verdict(prior, best, &aside)
        });
        View::new(
            verdict.unwrap_or_else(|| best_verdict(data, prior, optimum)),
            vec![
                map,
                race.figure(optimum).rank(Rank::Second),
                plane(params, log_share(log_evidence).zip(best_share).zip(rest), why_not),
            ],
            readouts,
        )
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        Hyper::edited(&edit.of(|params| &params.hyper), state);
        Scene::edited(&edit.of(|params| &params.scene), state);
    }

    fn drag(params: &Params, handle: &str, to: Point, state: &mut State) {
        if handle == "start" {
            Variances::drag_both(to, state);
        }
        params.scene.drag(handle, to, state);
        params.start.drag(handle, to, state);
    }
}

/// Where the peak lies comes first, whatever the climbers do.
fn verdict(prior: Prior, best: [f64; 2], aside: &str) -> Verdict {
    let (place, meaning) = match best.map(|gamma| gamma == 0.0) {
        [true, true] => ("in the corner".into(), "so both weights are pruned".into()),
        [false, false] => {
            let why = if prior.b() > 0.0 { ", as b > 0 requires" } else { "" };
            ("off the edges".into(), format!("at γ = {}{why}", pair(best)))
        }
        [_, second] => {
            let i = usize::from(second);
            (format!("on the edge {} = 0", GAMMAS[i]), format!("so {} is pruned", WEIGHTS[i]))
        }
    };
    Verdict::new(format!("The peak lies {place}"), format!(", {meaning}; {aside}."))
}

/// Figure 2's plane for the start, with eq. 17 as bars: logs of the shares of the true evidence.
fn plane(
    Params { hyper, scene, start, window, .. }: &Params,
    log_shares: Option<((f64, f64), f64)>,
    why_not: &str,
) -> Figure {
    let plane = Plane::new(hyper.prior, scene, start.optimum, *window);
    let mut figure = plane.constrained("plane", "The start and the peak, as bounds", start.gamma);
    figure.extend(plane.likelihood_label(Vocabulary::Taught));
    if let Some(best) = start.optimum.gamma() {
        plane.draw_bound(&mut figure, best, |line| {
            line.width(1.25).opacity(0.6).named("best bound")
        });
        figure.add(plane.bound_label(Role::Bound, "peak", best));
    }
    plane.draw_bound(&mut figure, start.gamma, |line| line.named("bound at the start"));
    figure.add(plane.bound_label(Role::Bound, "start", start.gamma));
    figure.add(
        Dots::new(Role::Bound, Symbol::Diamond, [scene.data.posterior(start.gamma).mean])
            .named("posterior mean at the start"),
    );
    figure.extend(start.handles().map(Handle::small));

    let Some(((own, best), rest)) = log_shares else {
        return figure.describe(format!(
            "The bound for γ = {}. It has no share of the true evidence: {why_not}.",
            pair(start.gamma)
        ));
    };
    let bars =
        [("start", own, Role::Bound), ("best", best, Role::Bound), ("missed", rest, Role::Compare)]
            .map(|(name, log_share, role)| Bar {
                series: name,
                name: if name == "best" { "peak" } else { name },
                detail: String::new(),
                length: log_share.exp(),
                value: percent_from_log(log_share),
                role,
            });
    let footnote = "What even the best bound misses is the misaligned mass.";
    figure.add(Bars::new("of the true evidence", footnote, bars.to_vec(), plane.far_corner()));
    figure.describe(format!(
        "The bound for γ = {} captures {} of the true evidence, and the best one {}.",
        pair(start.gamma),
        percent_from_log(own),
        percent_from_log(best),
    ))
}

#[cfg(test)]
mod tests {
    use crate::chapters::lecture_tests::view;

    #[test]
    fn the_peak_leads_whatever_the_climbers_do() {
        for query in ["", "step=0", "step=1000&panel=race", "gamma1=0", "gamma2=0"] {
            let view = view(&format!("evidence?{query}"));
            assert_eq!(view.verdict.lead, "The peak lies on the edge γ₂ = 0");
            assert_eq!(view.figures[0].name, "landscape");
        }
    }

    #[test]
    fn the_infinite_mass_is_explained_once() {
        for query in ["", "a=0&b=1&phi=1,0,2,0"] {
            let all = format!("{:?}", view(&format!("evidence?{query}")));
            assert_eq!(all.matches("infinite mass").count(), 1, "{query}");
        }
    }
}
