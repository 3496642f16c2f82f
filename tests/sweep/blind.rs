//! A seeded search for the quickest input pattern that sees nothing of the ground.
//!
//! A pattern knows the clock, its own heading, and whether it is in the air. It is bred on a few seeds and scored on
//! the others, so that learning one mountain by heart earns nothing.

use crate::measures::{mean, real};
use crate::report::{Aim, Report, percent};
use crate::ride::{Ride, TICK_SECONDS};
use powderline_sim::rider::RiderMode;
use powderline_sim::{Button, Input, Mountain, Pilot, Rider, Rng, Seed};
use std::f64::consts::TAU;
use std::fmt;

const TRAINING_SEEDS: usize = 8;
/// The search breeds from this many of the best patterns so far.
const PARENTS: usize = 6;
/// One pattern in this many is drawn afresh, so that the search keeps trying other families.
const FRESH_ONE_IN: u32 = 5;
const MUTATION_ONE_IN: u32 = 4;
/// A heading that is this many degrees wrong gets full steering.
const FULL_CORRECTION: f64 = 10.0;
const GENES: usize = 17;

/// The numbers that are searched, each from 0 to 1.
type Genome = [f64; GENES];

struct Pattern {
    /// Whether the weave and bias set a heading to hold, rather than the steering itself.
    holds_heading: bool,
    weave_seconds: f64,
    /// This and the two that follow are shares of full steering, or of 45° of heading.
    weave: f64,
    /// A steady lean, which rides a wall or the run's side.
    bias: f64,
    /// A first turn, which can leave the run for good.
    opening: f64,
    opening_seconds: f64,
    /// The share of each half weave that is tucked.
    tuck: f64,
    boost: bool,
    jump_every_seconds: Option<f64>,
    load_seconds: f64,
    spin_seconds: f64,
    flip_seconds: f64,
    grab_seconds: f64,
    reset_every_seconds: Option<f64>,
}

pub fn measure(seeds: &[Seed], patterns: u32, report: &mut Report) {
    measure_on("the mountain", Mountain::new, seeds, patterns, report);
    measure_on("the open slope", Mountain::open, seeds, patterns, report);
}

fn measure_on(name: &str, build: fn(Seed) -> Mountain, seeds: &[Seed], patterns: u32, report: &mut Report) {
    let (training, scoring) = seeds.split_at(TRAINING_SEEDS.min(seeds.len() / 2));
    let pattern = search(training, build, patterns);
    println!("  The best of {patterns} patterns on {name}, bred on {} seeds:\n{pattern}", training.len());
    let mut blind = Vec::new();
    let mut plain = Vec::new();
    let mut hard = Vec::new();
    for &seed in scoring {
        let mountain = build(seed);
        blind.push(pattern.time(&mountain, seed));
        plain.push(Ride::new(&mountain, seed, Pilot::Plain).ride_out());
        hard.push(Ride::new(&mountain, seed, Pilot::Hard).ride_out());
    }
    let seconds = mean(blind.iter().copied());
    report.note(&format!("its time on {} other seeds, s", scoring.len()), seconds);
    report.note("it beats plain, % of seeds", percent(blind.iter().zip(&plain).map(|(blind, plain)| blind < plain)));
    report.note("its time over hard's", seconds / mean(hard));
    report.judge(&format!("the best blind time over plain's on {name}"), seconds / mean(plain), Aim::AtLeast(1.0));
}

fn search(seeds: &[Seed], build: fn(Seed) -> Mountain, patterns: u32) -> Pattern {
    let mountains: Vec<Mountain> = seeds.iter().map(|&seed| build(seed)).collect();
    let mut rng = Rng::new(seeds[0].0);
    let mut best: Vec<(f64, Genome)> = Vec::new();
    for tried in 0..patterns as usize {
        let genome = if let Some(&known) = Pattern::KNOWN.get(tried) {
            known
        } else if best.len() < PARENTS || rng.below(FRESH_ONE_IN) == 0 {
            std::array::from_fn(|_| real(rng.unit()))
        } else {
            mutated(best[rng.below(PARENTS as u32) as usize].1, &mut rng)
        };
        let pattern = Pattern::new(genome);
        let seconds = mean(mountains.iter().zip(seeds).map(|(mountain, &seed)| pattern.time(mountain, seed)));
        // A change that makes no difference would only crowd out the other parents.
        if best.iter().all(|&(known, _)| known != seconds) {
            best.push((seconds, genome));
            best.sort_by(|a, b| a.0.total_cmp(&b.0));
            best.truncate(PARENTS);
        }
    }
    Pattern::new(best[0].1)
}

/// Most steps are small, and a few cross the whole range.
fn mutated(genome: Genome, rng: &mut Rng) -> Genome {
    genome.map(|gene| {
        let step = (2.0 * real(rng.unit()) - 1.0).powi(3);
        if rng.below(MUTATION_ONE_IN) == 0 { (gene + step).clamp(0.0, 1.0) } else { gene }
    })
}

impl Pattern {
    /// The search starts from a bare tuck, a tuck straight down the hill, and hopping with spins and grabs.
    const KNOWN: [Genome; 3] = [
        [0.0, 0.5, 0.0, 0.5, 0.5, 0.0, 1.0, 1.0, 0.0, 0.3, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5],
        [1.0, 0.5, 0.0, 0.5, 0.5, 0.0, 1.0, 1.0, 0.0, 0.3, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5],
        [1.0, 0.5, 0.0, 0.5, 0.5, 0.0, 1.0, 1.0, 1.0, 0.35, 1.0, 0.25, 0.0, 0.0, 0.4, 0.0, 0.5],
    ];

    fn new(genome: Genome) -> Self {
        let mut genes = genome.into_iter();
        let mut gene = || genes.next().expect("there is a gene for each choice");
        let signed = |gene: f64| (2.0 * gene - 1.0).powi(3);
        // From 0.4 s to 30, with as many short periods as long ones.
        let period = |gene: f64| 0.4 * 75f64.powf(gene);
        Self {
            holds_heading: gene() > 0.5,
            weave_seconds: period(gene()),
            weave: gene().powi(2),
            bias: signed(gene()),
            opening: signed(gene()),
            opening_seconds: gene() * 20.0,
            tuck: (gene() * 1.5).min(1.0),
            boost: gene() > 0.25,
            jump_every_seconds: (gene() > 0.5).then_some(period(gene())),
            load_seconds: 0.05 + gene() * 0.5,
            spin_seconds: gene() * 1.4,
            flip_seconds: gene().round() * gene() * 1.4,
            grab_seconds: gene() * 1.4,
            reset_every_seconds: (gene() > 0.5).then_some(period(gene())),
        }
    }

    fn time(&self, mountain: &Mountain, seed: Seed) -> f64 {
        let mut ride = Ride::new(mountain, seed, Pilot::Tuck);
        while ride.is_running() {
            ride.step(self.input(ride.seconds(), ride.rider()));
        }
        ride.seconds()
    }

    fn input(&self, clock: f64, rider: &Rider) -> Input {
        if rider.mode() == RiderMode::Air {
            return self.trick(f64::from(rider.mode_ticks) * TICK_SECONDS);
        }
        let phase = clock / self.weave_seconds;
        let lean = self.bias + self.weave * (phase * TAU).sin();
        let wanted = if clock < self.opening_seconds { self.opening } else { lean };
        let steer =
            if self.holds_heading { (wanted * 45.0 - real(rider.course) * 360.0) / FULL_CORRECTION } else { wanted };
        let ends_period = |period: f64, seconds: f64| clock % period > period - seconds.min(period * 0.9);
        Input::NONE
            .steering((steer * f64::from(Input::STEER_STEPS)).round() as i32)
            .with(Button::Tuck, (phase * 2.0).fract() <= self.tuck)
            .with(Button::Boost, self.boost)
            .with(Button::Jump, self.jump_every_seconds.is_some_and(|period| ends_period(period, self.load_seconds)))
            .with(Button::Reset, self.reset_every_seconds.is_some_and(|period| ends_period(period, 0.05)))
    }

    /// A key that was held at take-off does nothing in the air, so every trick begins by letting go.
    fn trick(&self, airborne: f64) -> Input {
        let lasts = |seconds: f64| airborne > 0.0 && airborne < seconds;
        Input::NONE
            .steering(if lasts(self.spin_seconds) { Input::STEER_STEPS } else { 0 })
            .with(Button::Brake, lasts(self.flip_seconds))
            .with(Button::Grab, lasts(self.grab_seconds))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { weave, weave_seconds, bias, opening, opening_seconds, tuck, load_seconds, .. } = self;
        let Self { spin_seconds, flip_seconds, grab_seconds, .. } = self;
        let every = |period: Option<f64>| period.map_or("never".into(), |seconds| format!("every {seconds:.1} s"));
        let control = if self.holds_heading { "heading" } else { "steering" };
        write!(out, "    {control} {opening:.2} for {opening_seconds:.1} s, ")?;
        writeln!(out, "then {bias:.2} ± {weave:.2} every {weave_seconds:.1} s")?;
        write!(out, "    tucks {:.0}%, boost {}, ", tuck * 100.0, if self.boost { "held" } else { "unused" })?;
        write!(out, "resets {}, ", every(self.reset_every_seconds))?;
        writeln!(out, "jumps {} (load {load_seconds:.2} s)", every(self.jump_every_seconds))?;
        write!(out, "    in the air, spins {spin_seconds:.2} s, flips {flip_seconds:.2} s, grabs {grab_seconds:.2} s")
    }
}
