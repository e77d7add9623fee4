//! Home: Figures 1 and 2 together, and a play button that takes a = b to zero.

use std::sync::LazyLock;

use super::shared::{
    Envelope, Hyper, Plane, Scene, Variances, best_gamma_readout, best_mean_readout,
    sparsity_verdict,
};
use super::{About, Chapter, Edit, Verdict, View};
use crate::Prior;
use crate::controls::{Form, State};
use crate::figure::{Layer, Point, Role};
use crate::notation::{number, round};
use crate::numerics::linspace;

/// From 10⁻⁸ up to 1, closest together above 0.001, where the star changes most.
static SWEEP: LazyLock<Vec<f64>> = LazyLock::new(|| {
    linspace(1.0, 0.0, 300).map(|t| round(10_f64.powf(-1.5 * t - 6.5 * t.powi(4)), 3)).collect()
});

const BOUND: &str = "The Gaussian in Fig. 1";
const LIMIT: &str = "Take a and b to 0";

pub struct Home;

pub struct Params {
    hyper: Hyper,
    sweep: f64,
    gamma: f64,
    scene: Scene,
    own: Variances,
    /// Whether the first panel of each figure is shown too.
    shows: [bool; 2],
    /// Whether a phone's tab shows Figure 1, which the verdict is then about.
    is_about_one_weight: bool,
}

impl Chapter for Home {
    const ABOUT: About = About {
        id: "",
        name: "Overview",
        question: "Why do weights vanish?",
        leading_figure: "hypotheses",
        carries: &[Hyper::KEYS, Scene::KEYS],
        presets: &[],
    };
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group(BOUND, Role::Bound);
        let gamma = Envelope::declare_gamma(form, "its variance");
        let has_all = form.toggle("all_panels", "show all four panels", false);
        let hyper = Hyper::declare(form, Hyper::USUAL);
        form.group(LIMIT, Role::Bound);
        let sweep = form
            .stops(
                "sweep",
                if hyper.linked { "a = b" } else { "b, with a set to match" },
                &SWEEP[..],
            )
            .hint("Play 1 → 0")
            .or_zero()
            .reversed()
            .playable(5.0)
            .derived()
            .default(hyper.prior.b());
        let scene = form.out_of_sight(Scene::declare);
        form.resume(LIMIT);
        let is_wanted =
            has_all || Variances::KEYS.iter().any(|key| form.has(key) || form.is_named(key));
        let own = Variances::declare_offering(form, scene.data.optimum(hyper.prior), is_wanted);
        let shows = ["tangents", "overlap"].map(|name| has_all || form.is_named(name));
        let panel = form.panel(&["hypotheses", "overlap", "gaussians", "tangents"]);
        let is_about_one_weight = matches!(panel, Some("gaussians" | "tangents"));
        Params { hyper, sweep, gamma, scene, own, shows, is_about_one_weight }
    }

    fn view(Params { hyper, gamma, scene, own, shows, is_about_one_weight, .. }: &Params) -> View {
        let prior = hyper.prior;
        let envelope = Envelope::of(prior, *gamma);
        let plane = Plane::new(prior, scene, own.optimum);
        let hypotheses = match own.is_best() || own.optimum.gamma().is_some() {
            true => "Fig. 2 · Two weights: the Gaussian with the most evidence",
            false => "Fig. 2 · Your Gaussian, where no single one is best",
        };
        let mut second = plane.hypotheses(hypotheses, own).tab("two weights");
        second.remove_layer(Layer::Hint);
        let figures = [
            shows[0].then(|| envelope.tangents("Fig. 1 · Tangents to the log prior")),
            Some(
                envelope
                    .gaussians("Fig. 1 · One weight: the prior, and Gaussians under it", false)
                    .tab("one weight"),
            ),
            shows[1].then(|| plane.overlap("Fig. 2 · Where prior and data overlap")),
            Some(second),
        ];
        View::new(
            if *is_about_one_weight {
                peak_verdict(prior)
            } else {
                sparsity_verdict(&scene.data, prior, own)
            },
            figures.into_iter().flatten().collect(),
            vec![best_gamma_readout(own.optimum), best_mean_readout(&scene.data, own.optimum)],
        )
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        Hyper::edited(&edit.of(|params| &params.hyper), state);
        Scene::edited(&edit.of(|params| &params.scene), state);
        Variances::edited(&edit.of(|params| &params.own), state);
        if state.remove("sweep").is_some() {
            Hyper::set_both(state, edit.after.sweep);
            Variances::follow(state);
        }
    }

    fn drag(params: &Params, handle: &str, to: Point, state: &mut State) {
        Envelope::of(params.hyper.prior, params.gamma).drag(handle, to, state);
        params.scene.drag(handle, to, state);
        params.own.drag(handle, to, state);
    }
}

fn peak_verdict(prior: Prior) -> Verdict {
    if prior.b() == 0.0 {
        return Verdict::new(
            "The prior’s peak is ∞",
            ": with b = 0 there is room under it for a Gaussian as narrow as you like.",
        );
    }
    let least = number(prior.tight_gamma(0.0));
    Verdict::new(
        "The prior’s peak is finite",
        format!(": while b > 0, a Gaussian narrower than γ = {least} sinks away beneath it."),
    )
}
