//! How the best γ approaches zero, and why the way that a and b vanish matters.

mod leftover;
mod map;
mod profile;
mod route;
mod trace;

use std::rc::Rc;

use sparse_bayes::Prior;

use self::leftover::Leftover;
use self::map::Survival;
use self::route::{Law, Route};
use self::trace::Trace;
use super::shared::{
    GAMMAS, Hyper, SMALL_BELOW, Scene, WEIGHTS, best_evidence_readout, best_gamma_readout,
    best_mean_readout, best_verdict, choose_weight, rewards_narrowing, strip,
};
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{Form, ShownIn, State};
use crate::figure::{Point, Rank, Role};
use crate::jobs::{Finished, Kind};
use crate::models::two_weights::Optimum;
use crate::models::two_weights::path::Sample;
use crate::notation::{number, pair, round};

/// The range of a and b on the sliders, and so on the map and the trace.
const RANGE: std::ops::Range<f64> = 1e-8..10.0;

/// Within this distance of a jump, in log ε, the verdict is about the jump.
const NEAR_JUMP: f64 = 0.4;

/// An ε at which γ has reached its limit, to the digits shown.
const NEARLY_THERE: f64 = 1e-15;

/// A law is stated to three digits.
const LAW_SLACK: f64 = 0.005;

pub struct Limit;

pub struct Params {
    hyper: Hyper,
    route: Route,
    epsilon: f64,
    weight: usize,
    centre: f64,
    scene: Scene,
    optimum: Optimum,
    has_strip: bool,
    trace: Option<Rc<Finished<Trace>>>,
    survival: Option<Rc<Finished<Survival>>>,
}

impl Chapter for Limit {
    const ABOUT: About = About {
        id: "limit",
        name: "The limit",
        question: "How does a weight get from small to exactly zero?",
        leading_figure: "trace",
        carries: &[Hyper::KEYS, Scene::KEYS],
        presets: &[
            ("Still not zero at 10⁻⁴", "a=1e-4&b=1e-4&scene=orthogonal"),
            ("On the threshold, q² = s", "a=0&b=0&scene=orthogonal&t=3,1&panel=profile"),
            ("b alone forbids zeros", "a=0&b=0.001&path=a_fixed&panel=survival"),
            ("A large a collapses w₁ too", "a=0.4&b=1e-4&scene=orthogonal&path=b_fixed&weight=1"),
            ("A jump", "a=0.15&b=0.15&scene=two_maxima"),
            ("A limit that is not sparse", "a=1e-8&b=1e-8&scene=one_observation"),
        ],
    };
    const JOBS: &[Kind] = &[Kind::of::<Trace>(), Kind::of::<Survival>()];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        let hyper = Hyper::declare(form, Hyper::USUAL);
        let scene = form.out_of_sight(Scene::declare);
        form.panel(&["trace", "leftover", "profile", "survival"]);
        form.group("Path", Role::Prior);
        form.adopt("scene");
        let route = Route::declare(form, hyper.prior);
        let least = 10_f64.powf(route.reach()[0].log10().ceil()).clamp(RANGE.start, 1.0);
        let epsilon = form
            .log("epsilon", "ε", round(least, 1)..=RANGE.end)
            .hint("Play ε → 0")
            .or_zero()
            .reversed()
            .playable(4.0)
            .derived()
            .default(route.epsilon(hyper.prior));
        form.group("One weight", Role::Data);
        let weight = choose_weight(form, 1);
        let least_squares = scene.data.likelihood().centre[weight];
        let centre = form
            .linear("centre", "ŵ", -6.0..=6.0, 0.02)
            .hint("its least squares")
            .derived()
            .default(least_squares);

        let problem = scene.problem();
        let trace = form.job_or_earlier(
            &Trace { problem: problem.clone(), route },
            ShownIn::Figures(&["trace"]),
            |_| true,
        );
        let survival =
            form.job_or_earlier(&Survival(problem), ShownIn::Figures(&["survival"]), |_| true);
        let optimum = scene.data.optimum(hyper.prior);
        let has_strip = form.is_named(strip::NAME);
        Params { hyper, route, epsilon, weight, centre, scene, optimum, has_strip, trace, survival }
    }

    fn view(params @ Params { hyper, scene, optimum, weight, .. }: &Params) -> View {
        let (prior, data) = (hyper.prior, &scene.data);
        let other = optimum.representative()[1 - weight];
        let one = data.coordinate(*weight, other);
        let mut figures = vec![
            trace::figure(params),
            leftover::figure(prior, one, *weight),
            profile::figure(prior, one, *weight, other).rank(Rank::Second),
            map::figure(params),
        ];
        let title = "The score of each γ₂, and the wall";
        figures.extend(params.has_strip.then(|| strip::figure(title, data, prior, *optimum, None)));
        View::new(
            verdict(params).unwrap_or_else(|| best_verdict(data, prior, *optimum)),
            figures,
            vec![
                best_gamma_readout(*optimum),
                best_mean_readout(data, *optimum),
                best_evidence_readout(*optimum),
                Readout::number("s", "s of the chosen weight", Role::Data, one.s),
                Readout::number("q", "q of the chosen weight", Role::Data, one.q),
                Readout::number("threshold", "", Role::Data, one.s.sqrt().recip()),
                Readout::term("q_squared", number(one.q * one.q)),
            ],
        )
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        Hyper::edited(&edit.of(|params| &params.hyper), state);
        Scene::edited(&edit.of(|params| &params.scene), state);
        let Params { hyper, route, epsilon, weight, centre, scene, .. } = edit.after;
        match edit.key {
            "path" => Route::enter(edit.text, hyper.prior, state),
            "a" | "b" => Route::leave(state),
            "link" if hyper.linked => Route::leave(state),
            "epsilon" => route.go_to(*epsilon, state),
            "centre" => {
                let mut to = scene.data.likelihood().centre;
                to[*weight] = *centre;
                scene.drag(Scene::HANDLE, to, state);
            }
            _ => {}
        }
        state.remove_all(&["epsilon", "centre"]);
    }

    fn drag(params: &Params, handle: &str, to: Point, state: &mut State) {
        match handle {
            trace::HANDLE => params.route.go_to(round(to[0], 3), state),
            strip::NAME => {
                strip::drag(params.hyper, to, state);
                Route::leave(state);
            }
            _ => {
                map::drag(to, state);
                Route::leave(state);
            }
        }
    }
}

/// How γᵢ vanishes on this path, where `limit` prunes it.
fn law(
    Params { scene: Scene { data, .. }, route, .. }: &Params,
    i: usize,
    limit: [f64; 2],
) -> Option<Law> {
    // A law holds the other γ at its limit. On the threshold that one's own approach may count too.
    let is_followed = |law: &Law| {
        let gamma = data.optimum(route.prior(NEARLY_THERE)).representative()[i];
        (gamma / (law.factor * NEARLY_THERE.powf(law.power)) - 1.0).abs() < LAW_SLACK
    };
    let law = route.law(data.coordinate(i, limit[1 - i]));
    law.filter(|law| !law.is_for_threshold() || is_followed(law))
}

/// `None` where there is nothing to add to the general verdict on the best γ.
fn verdict(params @ Params { hyper, scene, optimum, route, .. }: &Params) -> Option<Verdict> {
    let (prior, data, gamma) = (hyper.prior, &scene.data, optimum.gamma()?);
    let (each, mean) = (data.coordinates(gamma), data.posterior(gamma).mean);
    if prior.b() == 0.0 {
        let i = gamma.iter().position(|&x| x == 0.0).filter(|_| gamma != [0.0; 2])?;
        let Leftover { measurement, noise_sd } = Leftover::of(each[i])?;
        let rest = format!(
            ": what {} leaves over for it, q/s = {}, lies inside the noise, ±{}.",
            WEIGHTS[1 - i],
            number(measurement),
            number(noise_sd)
        );
        return Some(Verdict::new(format!("{} is pruned exactly", WEIGHTS[i]), rest));
    }
    let Some(limit) = data.optimum(Prior::SPARSE).gamma() else {
        let Sample { gamma: end, .. } = data.sample(route.prior(NEARLY_THERE), NEARLY_THERE)?;
        let rest =
            format!(": on this path γ tends to {}, one of many that tie at a = b = 0.", pair(end));
        let stays = data.coordinates(end).iter().zip(end).all(|(one, x)| one.determined(x) > 1e-3);
        return (stays && route.prior(0.0) == Prior::SPARSE)
            .then(|| Verdict::new("This limit is not sparse", rest));
    };
    let small = [0, 1].map(|i| each[i].determined(gamma[i]) < SMALL_BELOW);
    let has_collapsed = |&i: &usize| {
        small[i] && gamma[i] < 0.1 * limit[i] && rewards_narrowing(prior, limit[i], gamma[i])
    };
    if let Some(i) = (0..2).find(has_collapsed) {
        let too = if small[1 - i] { " too" } else { "" };
        let wanted = number(data.posterior(limit).mean[i]);
        let rest = format!(
            ", to {} where the data want {wanted}: a narrow Gaussian now earns more than the fit does.",
            number(mean[i])
        );
        return Some(Verdict::new(
            format!("The useful weight {} has collapsed{too}", WEIGHTS[i]),
            rest,
        ));
    }
    let is_near =
        |jump: &[Sample; 2]| (jump[0].epsilon / route.epsilon(prior)).ln().abs() < NEAR_JUMP;
    if let Some([before, after]) = trace::jumps(params).into_iter().find(is_near) {
        let rest = format!(
            ", from γ = {} to {}: two peaks trade places, and nothing between is ever best.",
            pair(before.gamma),
            pair(after.gamma)
        );
        return Some(Verdict::new(
            format!("The optimum jumps at ε = {}", number(after.epsilon)),
            rest,
        ));
    }
    let i = (0..2).rev().find(|&i| small[i] && limit[i] == 0.0 && mean[i] != 0.0)?;
    let fate = match (law(params, i, limit), route) {
        (Some(law), _) => format!("approaches {} as ε falls", law.name),
        (None, Route::BFixed { .. }) => "never reaches 0 on this path".into(),
        (None, _) => "falls to 0 with ε".into(),
    };
    let rest = format!(
        ", at {}: {} {fate}, and is exactly 0 only at a = b = 0.",
        number(mean[i]),
        GAMMAS[i]
    );
    Some(Verdict::new(format!("{} is small but not zero", WEIGHTS[i]), rest))
}
