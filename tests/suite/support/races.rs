//! Starting races, and riding them to their ends.

use super::{fixed, metres, real};
use powderline_sim::replay::{Recorder, Replay};
use powderline_sim::*;

/// A full field, of as many kinds of pilot as there are seats.
pub const MIXED_FIELD: [Pilot; MAX_RIDERS] = {
    let mut field = [Pilot::Idle; MAX_RIDERS];
    let mut seat = 0;
    while seat < MAX_RIDERS {
        field[seat] = Pilot::ALL[seat % Pilot::ALL.len()];
        seat += 1;
    }
    field
};

/// The input that holds `buttons`, and steers straight.
pub fn hold(buttons: &[Button]) -> Input {
    buttons.iter().fold(Input::NONE, |input, &button| input.with(button, true))
}

/// A rider who is going straight down the track, with `crates` bolted on.
pub fn on_track(ground: &dyn Ground, progress: f64, offset: f64, speed: f64, crates: u32) -> Rider {
    let at = ground.point(fixed(progress), fixed(offset));
    let mut rider = Rider::moving(ground, at, ground.track(at).forward, fixed(speed));
    rider.crates = crates;
    rider
}

/// A race by the ground's usual rules: a lone rider on a course rides it as a stage.
pub fn start(spec: &GroundSpec, built: &BuiltGround, seed: Seed, pilots: &[Pilot]) -> Race {
    let is_stage = matches!(spec, GroundSpec::Course(_)) && pilots.len() == 1;
    let rules = if is_stage { Rules::STAGE } else { spec.race_rules() };
    RaceSetup::new(seed, spec.clone(), rules).with_pilots(pilots).start(built)
}

/// A whole race on autopilot.
pub fn ride_out(ground: &dyn Ground, seed: u64, length: u32, pilots: &[Pilot]) -> Race {
    run_out(ground, Race::new(ground, Seed(seed), metres(length), pilots))
}

/// The rest of a race, on autopilot.
pub fn run_out(ground: &dyn Ground, mut race: Race) -> Race {
    while !race.is_over() {
        step(&mut race, ground, &[Input::AUTOPILOT; MAX_RIDERS]);
    }
    race
}

/// The first rider's finishing time in seconds, if they finished.
pub fn seconds(race: &Race) -> Option<f64> {
    race.runs()[0].finish().map(|ticks| real(ticks) / 60.0)
}

/// A player with a long name, and some bots. The whole mountain is ridden as an endless run.
pub fn player_setup(seed: u64, ground: GroundSpec, bots: u8) -> RaceSetup {
    let rules = match ground {
        GroundSpec::Mountain(Length::LONGEST) | GroundSpec::OpenSlope(Length::LONGEST) => Rules::ENDLESS,
        GroundSpec::Course(_) if bots == 0 => Rules::STAGE,
        _ => ground.race_rules(),
    };
    let name = "Zoë 雪 of the Far Alp".parse().unwrap();
    RaceSetup::new(Seed(seed), ground, rules).with_player(name, Look::HOUSE[1]).with_bots(bots, Pilot::Medium)
}

/// The replay of `setup` with the first seat in `hands`, which see the race and what they held last.
pub fn record_race(setup: RaceSetup, mut hands: impl FnMut(&Race, Input) -> Input) -> Replay {
    let built = setup.build_ground();
    let mut race = setup.start(&built);
    let mut recorder = Recorder::new(setup, &race, built.ground());
    let mut inputs = [Input::AUTOPILOT; MAX_RIDERS];
    inputs[0] = Input::NONE;
    while !race.is_over() {
        inputs[0] = hands(&race, inputs[0]);
        step(&mut race, built.ground(), &inputs);
        recorder.record(&inputs, &race, built.ground());
    }
    recorder.finish(&race).unwrap()
}
