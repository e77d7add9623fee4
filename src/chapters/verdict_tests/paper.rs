//! The overview, `dual-form` and `two-weights`, and what the first course says of the best γ.

use sparse_bayes::Prior;

use super::said::{Said, is_near};
use super::sweep::Sweep;
use super::{ALWAYS, Claim, assert_truthful};
use crate::chapters::shared::{SMALL_BELOW, Scene};
use crate::controls::{Form, Memory};
use crate::figure::Point;
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::from_log;

pub const SWEEPS: &[Sweep] = &[DUAL_FORM, HOME, TWO_WEIGHTS];

pub const PRIORS: &[&str] = &[
    "a=0&b=0",
    "a=1e-8&b=1e-8",
    "a=0.01&b=0.01",
    "a=0.3&b=0.3",
    "a=10&b=10",
    "a=0&b=0.001",
    "a=0&b=1",
    "a=0.1&b=0",
    "a=0.6&b=1e-4",
    "a=10&b=0.01",
];
/// The named ones, then a zero column, two zero columns, no pull on w₂, and two peaks that tie.
pub const SCENES: &[&str] = &[
    "scene=default",
    "scene=orthogonal",
    "scene=both_kept",
    "scene=both_pruned",
    "scene=correlated",
    "scene=one_observation",
    "scene=two_maxima",
    "phi=1,0,2,0",
    "phi=0,0,0,0",
    "scene=orthogonal&t=3,0",
    "phi=1,0.9,0.9,1&t=3,3",
];

const DUAL_FORM: Sweep = Sweep {
    grids: &[
        &[PRIORS, &["gamma=0", "gamma=0.0196", "gamma=1", "gamma=100"], &["w=0", "w=-1", "w=5"]],
        &[&["gamma=6.15", "a=1&b=3&gamma=2&w=0"]],
    ],
    ..Sweep::of("dual-form", [41, 11])
};
const HOME: Sweep = Sweep {
    grids: &[&[&["a=0&b=0", "a=0.1&b=0", "a=1&b=1"], SCENES], &[PRIORS, &["panel=gaussians"]]],
    ..Sweep::of("", [21, 0])
};
const TWO_WEIGHTS: Sweep = Sweep {
    grids: &[&[PRIORS, SCENES], &[PRIORS, &["gamma1=0", "gamma1=3"], &["gamma2=0", "gamma2=3"]]],
    ..Sweep::of("two-weights", [31, 9])
};

impl Said<'_> {
    pub fn prior(&self) -> Prior {
        Prior::unchecked(self.setting("a"), self.setting("b"))
    }

    pub fn data(&self) -> TwoWeights {
        Scene::declare(&mut Form::new(&mut self.chapter.state().clone(), &Memory::default())).data
    }

    pub fn optimum(&self) -> Optimum {
        self.data().optimum(self.prior())
    }

    pub fn best_gamma(&self) -> Point {
        self.pair("best_gamma")
    }

    pub fn best_mean(&self) -> Point {
        self.pair("best_posterior_mean")
    }

    /// NaN if no single γ is best at a = b = 0.
    pub fn gamma_in_the_limit(&self) -> Point {
        self.data().optimum(Prior::SPARSE).gamma().unwrap_or([f64::NAN; 2])
    }

    pub fn is_small(&self, i: usize) -> bool {
        let gamma = self.best_gamma();
        gamma[i] > 0.0 && self.data().coordinates(gamma)[i].determined(gamma[i]) < SMALL_BELOW
    }

    /// Whether a small weight's γ is below the data's own choice, and its bound has more area.
    pub fn has_collapsed(&self, i: usize) -> bool {
        let (prior, now, wanted) =
            (self.prior(), self.best_gamma()[i], self.gamma_in_the_limit()[i]);
        self.is_small(i)
            && now < wanted / 2.0
            && prior.a() > 0.0
            && prior.log_bound_mass(now) > prior.log_bound_mass(wanted)
    }

    fn own_zeros(&self) -> usize {
        ["gamma1", "gamma2"].into_iter().filter(|key| self.setting(key) == 0.0).count()
    }

    /// Whether the γ this far from the first quoted to the second has the best evidence.
    fn ties_at(&self, along: f64) -> bool {
        let gamma = [0, 1].map(|i| (1.0 - along) * self.number(i) + along * self.number(i + 2));
        (self.data().log_evidence(self.prior(), gamma) - self.optimum().log_evidence()).abs() < 1e-3
    }

    /// How far the prior's contour reaches along an axis, over twice its reach along the diagonal.
    /// `None` if its arms run far beyond the frame.
    fn spikiness(&self) -> Option<f64> {
        let contour = self.points("overlap", "prior");
        let reach = |of: fn(&Point) -> f64| contour.iter().map(of).fold(0.0, f64::max);
        let (tip, waist) = (reach(|at| at[0]), reach(|at| at[0].min(at[1])));
        (tip < 2.0 * self.figure("overlap").x.lo.abs()).then_some(tip / (2.0 * waist))
    }
}

/// For when no single γ is best, in any chapter.
pub const NO_SINGLE_BEST: &[Claim] = &[
    ("It is a tie: every γ on the line from (#, #) to (#, #) has the same evidence", |it| {
        [0.0, 0.5, 1.0].into_iter().all(|along| it.ties_at(along))
    }),
    ("It is a tie: γ = (#, #) and γ = (#, #) have the same evidence", |it| {
        it.ties_at(0.0) && it.ties_at(1.0) && it.found.numbers[..2] != it.found.numbers[2..]
    }),
    ("so the data cannot choose", |it| it.optimum().gamma().is_none()),
    (
        "The best γᵢ is ∞",
        |it| matches!(it.optimum(), Optimum::AtInfinity { gamma, .. } if gamma[it.i()].is_infinite()),
    ),
    ("the column of wᵢ is zero, so nothing holds its variance back", |it| {
        it.data().likelihood().precision[it.i()][it.i()] == 0.0 && it.prior().a() == 0.0
    }),
    (
        "The evidence is unbounded: with a > 0 and b = 0 it grows without limit as either γ falls to 0, whatever the data say",
        |it| {
            [[0.0, 1.0], [1.0, 0.0]].map(|gamma| it.data().log_evidence(it.prior(), gamma))
                == [f64::INFINITY; 2]
        },
    ),
];

/// For a single best γ, in the chapters that show it with its posterior mean.
pub const BEST: &[Claim] = &[
    ("wᵢ is pruned exactly", |it| {
        it.best_gamma()[it.i()] == 0.0 && it.best_mean()[it.i()] == 0.0
    }),
    ("(B|b)oth weights are pruned exactly", |it| it.best_gamma() == [0.0; 2]),
    ("noise alone explains the data, so the best Gaussian is a point at the origin", |it| {
        it.best_mean() == [0.0; 2]
    }),
    ("(B|b)oth weights are kept", |it| {
        (0..2).all(|i| it.best_mean()[i] != 0.0 && (it.prior().b() == 0.0 || !it.is_small(i)))
    }),
    ("at w = (#, #):", |it| it.quotes(&it.best_mean())),
    ("zeros are allowed at a = b = 0, but these data need both", |it| {
        it.prior() == Prior::SPARSE && !it.best_gamma().contains(&0.0)
    }),
    ("at b = # the prior is too blunt to remove either", |it| {
        it.quotes(&[it.prior().b()]) && it.gamma_in_the_limit().contains(&0.0)
    }),
    ("the data have a use for each of them", |it| {
        it.gamma_in_the_limit().iter().all(|&gamma| gamma > 0.0)
    }),
    ("the data cannot choose between them, and b > 0 removes neither", |it| {
        matches!(it.data().optimum(Prior::SPARSE), Optimum::Tied { .. }) && it.prior().b() > 0.0
    }),
    ("wᵢ is not pruned, though its mean is 0", |it| {
        it.best_gamma()[it.i()] > 0.0 && it.best_mean()[it.i()] == 0.0
    }),
    ("nothing in the data pulls on it, and b > 0 keeps γᵢ at #", |it| {
        it.data().coordinates(it.best_gamma())[it.i()].q == 0.0
            && it.quotes(&[it.best_gamma()[it.i()]])
    }),
    ("wᵢ is small but not zero", |it| it.is_small(it.i()) && it.best_mean()[it.i()] != 0.0),
    ("wᵢ is small but not zero, at #", |it| it.quotes(&[it.best_mean()[it.i()]])),
    ("(B|b)oth weights are small but not zero", |it| {
        (0..2).all(|i| it.is_small(i) && it.best_mean()[i] != 0.0)
    }),
    ("a rewards narrow Gaussians enough to overrule the data", |it| {
        (0..2).any(|i| it.has_collapsed(i))
    }),
    ("while b > 0 the arms end, so the best Gaussian keeps some width", |it| {
        it.prior().b() > 0.0 && !it.best_gamma().contains(&0.0)
    }),
];

const PLANE: &[Claim] = &[
    ("the arms are endless, and the best Gaussian is a needle along wᵢ with γᵢ = 0", |it| {
        it.prior().b() == 0.0
            && it.best_gamma()[it.i()] > 0.0
            && it.best_gamma()[it.found.subscripts[1]] == 0.0
    }),
    ("Your γ holds % of the best evidence", |it| {
        let own = ["gamma1", "gamma2"].map(|key| it.setting(key));
        let share = (it.data().log_evidence(it.prior(), own) - it.optimum().log_evidence()).exp();
        (it.share(0) - share).abs() < 0.01
    }),
    ("as a needle has no mass while b > 0", |it| it.own_zeros() == 1 && it.prior().b() > 0.0),
    ("as a point has no mass while b > 0", |it| it.own_zeros() == 2 && it.prior().b() > 0.0),
    ("; at the best γ,", |it| it.best_gamma()[0].is_finite()),
    (
        "The prior’s peak is ∞: with b = 0 there is room under it for a Gaussian as narrow as you like",
        |it| it.prior().contact(1e-300).is_some(),
    ),
    (
        "The prior’s peak is finite: while b > 0, a Gaussian narrower than γ = # sinks away beneath it",
        |it| it.prior().b() > 0.0 && it.quotes(&[least_gamma(it)]),
    ),
    ("contour is a star", |it| it.spikiness().is_none_or(|ratio| ratio > 1.0)),
    ("contour is rounded", |it| it.spikiness().is_some_and(|ratio| ratio <= 1.0)),
    ("arms reach ∞", |it| it.prior().b() == 0.0),
    ("likelihood is centred on", |it| it.data().likelihood().determinant > 0.0),
    ("likelihood is a band", |it| it.data().likelihood().determinant == 0.0),
    ("likelihood is flat", |it| it.count("overlap", "likelihood at 2 sd") == 0.0),
    ("No γ is best here", |it| it.optimum() == Optimum::Unbounded),
];

const WALL: &[Claim] = &[
    ("wᵢ is exactly zero", |it| it.best_gamma()[it.i()] == 0.0 && it.best_mean()[it.i()] == 0.0),
    ("(B|b)oth weights are exactly zero", |it| it.best_mean() == [0.0; 2]),
    (
        "with no wall left, the best Gaussian has no thickness, and holds the fit on the axis",
        |it| {
            it.prior() == Prior::SPARSE
                && it.best_gamma().iter().filter(|&&it| it == 0.0).count() == 1
        },
    ),
    ("the wall at b keeps the Gaussian from getting any thinner", |it| {
        it.prior().b() > 0.0 && !it.best_gamma().contains(&0.0)
    }),
    ("the wall at b = # holds the Gaussian wide open", |it| {
        it.quotes(&[it.prior().b()]) && it.gamma_in_the_limit().contains(&0.0)
    }),
    ("best γ₂ = #", |it| it.quotes(&[it.optimum().representative()[1]])),
    ("best γ₂ = exactly 0", |it| it.optimum().representative()[1] == 0.0),
    ("w₂ = 0 fits too: ← thinner wastes less", |it| it.gamma_in_the_limit()[1] == 0.0),
    ("the data need w₂", |it| it.gamma_in_the_limit()[1] > 0.0),
    ("(N|n)o wall is left", |it| it.prior().b() == 0.0),
    ("it rises, if only just, all the way", |it| it.optimum().representative()[1] == 0.0),
    ("the score is ∞ at 0", |it| it.optimum() == Optimum::Unbounded),
];

fn least_gamma(it: &Said) -> f64 {
    it.prior().b() / (it.prior().a() + 0.5)
}

const BOUNDS: &[Claim] = &[
    ("This bound touches nowhere", |it| it.setting("gamma") < least_gamma(it)),
    ("γ = # is below b/(a + ½) = #", |it| {
        it.quotes(&[it.setting("gamma"), least_gamma(it)]) && it.number(0) < it.number(1)
    }),
    ("γ is just below b/(a + ½) = #", |it| {
        it.quotes(&[least_gamma(it)]) && is_near(it.setting("gamma"), least_gamma(it), 0.01)
    }),
    ("so it is too narrow even for the prior’s peak", |it| {
        it.prior().gap(0.0, it.setting("gamma")) > 0.0
    }),
    (
        "At γ = 0 the bound is a spike at w = 0: only a prior with an infinite peak, b = 0, has room for it",
        |it| it.setting("gamma") == 0.0 && it.prior().log_density(0.0) == f64::INFINITY,
    ),
    ("This bound has area # and still fits underneath", |it| {
        it.found.numbers[0] == from_log(it.value("log_bound_mass"))
            && it.number(0) > 1.0
            && it.value("gap") >= 0.0
    }),
    ("the prior is scaled to make the bounds simple, not to have area 1", ALWAYS),
    ("The bound is tight at w = #", |it| it.quotes(&[it.setting("w")]) && it.value("gap") == 0.0),
    ("The bound is all but tight at w = #", |it| {
        it.quotes(&[it.setting("w")]) && it.value("gap") > 0.0 && it.value("gap") < 1e-3
    }),
    ("every w has one Gaussian that touches there, so the prior is their upper envelope", ALWAYS),
    ("This Gaussian touches the prior at w = (±|)# and never crosses it; at w = #", |it| {
        is_near(it.prior().tight_gamma(it.number(0)), it.setting("gamma"), 0.01)
            && it.quotes_at(1, it.setting("w"))
            && it.number(0) != it.number(1).abs()
    }),
    ("it reaches % of the prior, and γ = # would touch", |it| {
        it.quotes_share(-it.value("gap"))
            && it.quotes(&[it.value("tight_gamma")])
            && !it.quotes(&[it.setting("gamma")])
    }),
    ("γ = # touches nowhere", |it| it.number(0) < 1.005 * least_gamma(it)),
    ("±#", |it| it.number(0) > 0.0),
    ("∞, as b = 0", |it| it.prior().b() == 0.0),
];

#[test]
fn of_the_bounds() {
    assert_truthful(&[DUAL_FORM], BOUNDS, &[]);
}

#[test]
fn of_the_two_weights() {
    assert_truthful(&[HOME, TWO_WEIGHTS], &[NO_SINGLE_BEST, BEST, PLANE, WALL].concat(), &[]);
}
