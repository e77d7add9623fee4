//! Birth weights: a confidence interval and a credible interval answer different questions.

mod densities;
mod repeats;

use std::ops::Range;

use self::repeats::Repeats;
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{Choice, Domain, Form, State};
use crate::data::synthetic::normals;
use crate::figure::{Point, Rank, Role};
use crate::models::normal_mean::{Normal, NormalMean};
use crate::notation::decimals;
use crate::notation::{number, percent_from_log};
use crate::numerics::mean_and_sd;

/// What every panel shows, in kilograms.
const WEIGHTS: Range<f64> = 2.3..4.5;
const SIZES: &[f64] = &[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0, 400.0];
const LARGEST_SAMPLE: f64 = 1000.0;
/// Far beyond any baby, yet small enough that a double still resolves the narrowest interval.
const LOCATIONS: Domain = Domain::Between(-1e6, 1e6);
const SPREADS: Domain = Domain::Between(1e-6, 1e15);
/// With this share of the posterior's precision, the data outweigh the prior.
const DOMINANT: f64 = 0.95;
/// Whether each repeat has a new true mean.
const REPEATS: [(Choice, bool); 2] = [
    (Choice { id: "same", label: "one true mean" }, false),
    (Choice { id: "prior", label: "true means from the prior" }, true),
];

pub struct BirthWeights;

pub struct Params {
    model: NormalMean,
    truth: f64,
    /// The first is the baby that can be dragged alone.
    sample: Vec<f64>,
    /// How far the whole sample has been dragged, and that baby besides.
    moved: [f64; 2],
    redraws_truth: bool,
    seed: u64,
}

impl Params {
    fn sample_mean(&self) -> f64 {
        mean_and_sd(self.sample.iter().copied()).0
    }
}

impl Chapter for BirthWeights {
    const ABOUT: About = About {
        id: "normal-mean",
        name: "Normal mean",
        question: "What does 95% mean?",
        leading_figure: "densities",
        carries: &[],
        presets: &[
            ("A flat prior", "prior_sd=inf"),
            ("A prior that is right", "prior_mean=3.48&prior_sd=0.12"),
            ("Sure, and wrong", "prior_sd=0.08"),
            ("Data swamp the prior", "n=400"),
            ("Let the prior draw the truth", "repeat=prior"),
        ],
    };
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group("Prior", Role::Prior);
        let centre = form.linear("prior_mean", "m", 2.5..=4.3, 0.01).hint("its mean, kg");
        let mean = centre.accepting(LOCATIONS).default(3.0);
        let width = form.log("prior_sd", "s", 0.03..=10.0).hint("its width; ∞ is flat");
        let sd = width.or_infinity().default(0.2);

        form.group("Data", Role::Data);
        let size = form.stops("n", "n", SIZES).hint("babies weighed");
        let n = size.accepting(Domain::WholeBetween(1.0, LARGEST_SAMPLE)).default(10.0) as usize;
        let truth = form.linear("truth", "w", 2.5..=4.3, 0.01).hint("the true mean, kg");
        let truth = truth.accepting(LOCATIONS).default(3.48);
        let redraws_truth = form.choice("repeat", "repeat with", &REPEATS, |option| option.0).1;

        form.folded("Sample", Role::Data);
        let spread = form.log("noise_sd", "σ", 0.1..=1.0).hint("one baby’s spread");
        let noise_sd = spread.accepting(SPREADS).default(0.47);
        let seed = form.seed(1);
        let moved = form.hidden_pair("moved", LOCATIONS).unwrap_or_default();
        let mut sample: Vec<f64> =
            normals(seed).take(n).map(|z| truth + noise_sd * z + moved[0]).collect();
        sample[0] += moved[1];

        let model = NormalMean { prior: Normal { mean, sd }, noise_sd, n };
        Params { model, truth, sample, moved, redraws_truth, seed }
    }

    fn view(params: &Params) -> View {
        let (model, mean) = (params.model, params.sample_mean());
        let [confidence, credible] = Repeats::of_both_intervals(params);
        let posterior = model.posterior(mean);
        let pair =
            |name, label, role, of: Normal| Readout::list(name, label, role, Some(of.interval()));
        let readouts = vec![
            Readout::number("sample_mean", "sample mean", Role::Data, mean),
            pair("confidence_interval", "confidence interval", Role::Data, model.likelihood(mean)),
            Readout::number("posterior_mean", "posterior mean", Role::Bound, posterior.mean),
            Readout::number("posterior_sd", "posterior sd", Role::Bound, posterior.sd),
            pair("credible_interval", "credible interval", Role::Bound, posterior),
            Readout {
                text: percent_from_log(credible.coverage.ln()),
                ..Readout::number(
                    "coverage",
                    "coverage of such intervals",
                    Role::Bound,
                    credible.coverage,
                )
            },
            Readout::number("misses", "their misses in 100", Role::Bound, credible.misses() as f64),
            Readout::log(
                "log_evidence",
                "log evidence",
                Role::Prior,
                model.log_evidence(&params.sample),
            )
            .because("a flat prior spreads its mass infinitely thin"),
            Readout::term("data_share", number(model.shares()[1])),
            Readout::term("prior_share", number(model.shares()[0])),
            Readout::term("prior_mean", number(model.prior.mean)),
        ];
        let figures = vec![
            densities::figure(params),
            confidence.figure(),
            credible.figure().rank(Rank::Second),
        ];
        View::new(verdict(params, credible.coverage), figures, readouts)
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        if edit.key == "seed" {
            state.remove("moved");
        }
    }

    fn drag(params: &Params, handle: &str, [x, _]: Point, state: &mut State) {
        let in_hundredths = |kg: f64| decimals(kg, 2);
        let [all, one] = params.moved;
        let mut moved = |by: [f64; 2]| state.set_list("moved", &by.map(in_hundredths));
        match handle {
            "sample" => moved([all + x - params.sample_mean(), one]),
            "baby" => moved([all, one + x - params.sample[0]]),
            "prior" => state.set_number("prior_mean", in_hundredths(x)),
            "width" => state.set_dragged("prior_sd", (x - params.model.prior.mean).abs().max(0.03)),
            _ => {}
        }
    }
}

fn verdict(params: &Params, coverage: f64) -> Verdict {
    let NormalMean { prior, .. } = params.model;
    let share = percent_from_log(coverage.ln());
    if prior.sd.is_infinite() {
        return Verdict::new(
            "With a flat prior the two intervals are the same",
            ", but one’s 95% is about repeated samples and the other’s is about this one.",
        );
    }
    if params.redraws_truth {
        return Verdict::new(
            format!(
                "If the prior draws the truth, credible intervals catch it in {share} of repeats"
            ),
            format!(
                ", as confidence intervals do, with {} of their width.",
                percent_from_log(params.model.shares()[1].ln() / 2.0)
            ),
        );
    }
    let (model, mean) = (params.model, params.sample_mean());
    let catches = |of: Normal| {
        let [lo, hi] = of.interval();
        (lo..=hi).contains(&params.truth)
    };
    let here = match [model.posterior(mean), model.likelihood(mean)].map(catches) {
        [true, true] => "both catch it",
        [true, false] => "only the credible one does",
        [false, true] => "only the confidence one does",
        [false, false] => "both miss",
    };
    let rest = format!(", confidence intervals in 95%; here {here}.");
    // A prior that is far enough off still tells, however little it weighs.
    if model.shares()[1] >= DOMINANT && coverage > 0.9 {
        let rest = format!(": credible intervals catch the truth in {share} of repeats{rest}");
        return Verdict::new("The data outweigh the prior", rest);
    }
    let lead = format!("Credible intervals from this prior catch the truth in {share} of repeats");
    Verdict::new(lead, rest)
}

#[cfg(test)]
mod tests {
    use crate::chapters::lecture_tests::{read, view};

    #[test]
    fn a_prior_that_is_off_costs_the_credible_interval_its_coverage() {
        assert!((read("normal-mean", "coverage")[0] - 0.744_841_503).abs() < 1e-9);
        assert!(view("normal-mean").verdict.lead.contains("74%"));
    }

    #[test]
    fn the_verdict_tells_the_long_run_from_this_sample() {
        for (query, words) in [
            ("moved=1.09,0", "in 74% of repeats, confidence intervals in 95%; here both miss."),
            ("prior_mean=3.48&noise_sd=1&prior_sd=0.03&moved=1.5,0", "only the credible one"),
            ("prior_sd=0.03", "only the confidence one"),
            ("n=400", "The data outweigh the prior"),
            ("n=400&prior_mean=30", "Credible intervals from this prior"),
        ] {
            let sentence = view(&format!("normal-mean?{query}")).verdict.sentence();
            assert!(sentence.contains(words), "“{sentence}” at {query}");
        }
    }

    #[test]
    fn the_prior_that_is_right_misses_less_often_than_the_confidence_intervals() {
        let (_, query) = <super::BirthWeights as super::Chapter>::ABOUT.presets[1];
        let misses = |query| read(&format!("normal-mean?{query}"), "misses")[0];
        assert!(misses(query) < misses("prior_sd=inf"));
    }

    #[test]
    fn the_intervals_meet_exactly_at_the_flat_stop() {
        let interval = |query, name| read(&format!("normal-mean?{query}"), name);
        let confidence = interval("", "confidence_interval");
        assert_eq!(interval("prior_sd=inf", "credible_interval"), confidence);
        assert_ne!(interval("prior_sd=10", "credible_interval"), confidence);
    }

    #[test]
    fn the_marked_misses_average_to_the_long_run_coverage() {
        for query in ["", "repeat=prior", "prior_sd=inf&repeat=prior", "prior_sd=0.1"] {
            let at = |seed, name| read(&format!("normal-mean?{query}&seed={seed}"), name)[0];
            let missed = (1..=40).map(|seed| at(seed, "misses")).sum::<f64>() / 4000.0;
            let p = 1.0 - at(1, "coverage");
            assert!((missed - p).abs() < 4.0 * (p * (1.0 - p) / 4000.0).sqrt(), "{query}");
        }
    }
}
