//! Decides what should be heard, from the state of the race.

use super::{Cue, Order};
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Button, Event, EventKind, Fx, Race, Surface};

/// The music's level in a race, which is 10 dB under the sounds of riding, and in menus.
const MUSIC: (f32, f32) = (0.32, 0.55);
/// The music fades over this many metres before the finish.
const FADE: f32 = 120.0;
/// An avalanche is heard from this many metres.
const ROAR: f32 = 45.0;

#[derive(Default)]
pub struct Director {
    /// The last beat of the countdown that has been called.
    counted: Option<u32>,
    race: u64,
}

fn real(value: Fx) -> f32 {
    value.bits() as f32 / Fx::ONE.bits() as f32
}

impl Director {
    /// What is heard in a menu.
    pub fn resting() -> Order {
        Order { music: MUSIC.1, effects: 1.0, ..Order::default() }
    }

    /// What rider `seat` hears. `id` changes with each race, and `events` tells of each thing once.
    pub fn riding(&mut self, id: u64, race: &Race, seat: usize, events: &[Event]) -> Order {
        let (rider, run) = (&race.riders()[seat], &race.runs()[seat]);
        let speed = real(rider.speed()) / 28.0;
        let (loudness, pitch) = match rider.footing.surface() {
            Surface::Snow => (1.0, 0.45),
            Surface::Powder => (1.15, 0.08),
            Surface::Ice => (0.7, 0.95),
        };
        let scrape = (real(rider.skid).abs() * 16.0
            + f32::from(rider.held.holds(Button::Brake) || rider.mode() == RiderMode::Tumble))
        .min(1.0);
        let edge = real(rider.edge).abs();
        let on_snow = matches!(rider.mode(), RiderMode::Carve | RiderMode::Tumble);
        let big_air = rider.mode() == RiderMode::Air && real(rider.clearance()) > 1.5;
        let roar = race.avalanche().map_or(0.0, |front| (1.0 - real(run.progress - front).abs() / ROAR).max(0.0));
        let to_finish = (real(race.length() - run.progress) / FADE).clamp(0.0, 1.0);
        Order {
            wind: (speed.powi(2) * if rider.is(Flag::Drafting) { 0.6 } else { 1.0 } + roar).min(1.4),
            hiss: f32::from(on_snow) * speed.sqrt().min(1.0) * loudness * (0.3 + 0.35 * edge + 0.55 * scrape),
            hiss_pitch: pitch + 0.15 * edge - 0.12 * scrape,
            rail: f32::from(rider.mode() == RiderMode::Grind),
            boost: f32::from(rider.is(Flag::Boosting)),
            music: MUSIC.0 * to_finish * if big_air { 0.35 } else { 1.0 },
            drums: rider.mode() != RiderMode::Gate,
            effects: 1.0,
            cues: self
                .count(id, race)
                .into_iter()
                .chain(events.iter().filter(|event| event.rider() == seat).filter_map(cue))
                .collect(),
        }
    }

    fn count(&mut self, id: u64, race: &Race) -> Option<Cue> {
        if std::mem::replace(&mut self.race, id) != id {
            self.counted = None;
        }
        let beat = Some(race.tick() / TICK_RATE as u32).filter(|_| race.tick() < COUNTDOWN_TICKS);
        (beat > self.counted).then(|| self.counted = beat).map(|()| Cue::Count)
    }
}

fn cue(event: &Event) -> Option<Cue> {
    Some(match event.kind() {
        EventKind::Launch => Cue::Go,
        EventKind::Jump => Cue::Jump,
        EventKind::Landing => Cue::Landing((event.amount as f32 / 1000.0).min(1.0)),
        EventKind::Trick if event.grade() != LandingGrade::Sketchy => {
            Cue::Trick(event.combo, event.grade() == LandingGrade::Perfect)
        }
        EventKind::Rail => Cue::Rail,
        EventKind::NearMiss => Cue::NearMiss,
        EventKind::Glance | EventKind::Stun | EventKind::Bump | EventKind::Slip => Cue::Knock,
        EventKind::Brush | EventKind::Reset => Cue::Brush,
        EventKind::Wipeout => Cue::Wipeout,
        EventKind::Checkpoint => Cue::Checkpoint,
        EventKind::Finish => Cue::Finish,
        EventKind::Coin => Cue::Coin,
        EventKind::Throw => Cue::Cheer,
        EventKind::Crate => Cue::Crate,
        EventKind::Trick => return None,
    })
}
