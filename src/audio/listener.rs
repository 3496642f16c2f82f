//! Works out what a rider hears, from the state of the race.

use super::{Cue, Mix};
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Button, Event, EventKind, Fx, Race, Rider, Surface};

/// The music's level in a race, which is 10 dB under the sounds of riding.
const RACE_MUSIC: f32 = 0.32;
/// The music fades over this many metres before the finish.
const MUSIC_FADE_METRES: f32 = 120.0;
/// A rider who is this far above the snow hears only this share of the music.
const BIG_AIR_METRES: f32 = 1.5;
const BIG_AIR_MUSIC: f32 = 0.35;
/// An avalanche is heard from this many metres.
const AVALANCHE_METRES: f32 = 45.0;
/// In metres a second: the speed at which the wind and the board are at their full level.
const FULL_SPEED: f32 = 28.0;
/// The share of the wind that reaches a rider in another's draft.
const DRAFT_WIND: f32 = 0.6;
pub(super) const MAX_WIND: f32 = 1.4;
/// A board that skids by this many turns scrapes as loudly as it can.
const FULL_SKID_TURNS: f32 = 1.0 / 16.0;
/// In deep snow the hiss sinks to this pitch, and grows by this share, since a low band of noise holds less power.
const DEEP_PITCH: f32 = -0.1;
const DEEP_GAIN: f32 = 3.0;
/// The `amount` of a landing that is as loud as any.
const HARDEST_LANDING: f32 = 1000.0;

/// Follows one race after another.
#[derive(Default)]
pub struct RaceListener {
    race_id: u64,
    /// The last second of the countdown that has been sounded.
    counted: Option<u32>,
}

/// The sound of the board on the snow.
struct Hiss {
    level: f32,
    pitch: f32,
}

impl RaceListener {
    /// What rider `seat` hears. `race_id` changes with each race, and `events` tells of each thing once.
    pub fn listen(&mut self, race_id: u64, race: &Race, seat: usize, events: &[Event]) -> Mix {
        let rider = &race.riders()[seat];
        let progress = race.runs()[seat].progress;
        let speed = real(rider.speed()) / FULL_SPEED;

        let shelter = if rider.is(Flag::Drafting) { DRAFT_WIND } else { 1.0 };
        let roar = race.avalanche().map_or(0.0, |front| 1.0 - real(progress - front).abs() / AVALANCHE_METRES);
        let hiss = Hiss::of(rider, speed);
        let is_big_air = rider.mode() == RiderMode::Air && real(rider.clearance()) > BIG_AIR_METRES;
        let music_fade = (real(race.length() - progress) / MUSIC_FADE_METRES).clamp(0.0, 1.0);

        let mut cues = Vec::from_iter(self.countdown_cue(race_id, race));
        cues.extend(events.iter().filter(|event| event.rider() == seat).filter_map(event_cue));
        if race.is_over() && race.runs()[seat].ending().is_none() {
            // The race has closed on a rider who is still out. They hang there at speed, and must not drone on.
            return Mix { effects: 1.0, music: 0.0, cues, ..Mix::default() };
        }
        Mix {
            wind: (speed.powi(2) * shelter + roar.max(0.0)).min(MAX_WIND),
            hiss: hiss.level,
            hiss_pitch: hiss.pitch,
            rail: f32::from(rider.mode() == RiderMode::Grind),
            boost: f32::from(rider.is(Flag::Boosting)),
            music: RACE_MUSIC * music_fade * if is_big_air { BIG_AIR_MUSIC } else { 1.0 },
            drums: rider.mode() != RiderMode::Gate,
            echo: 0.0,
            effects: 1.0,
            cues,
        }
    }

    /// One for each second, even if a rollback rides that second again.
    fn countdown_cue(&mut self, race_id: u64, race: &Race) -> Option<Cue> {
        if self.race_id != race_id {
            *self = Self { race_id, counted: None };
        }
        let second = Some(race.tick() / TICK_RATE as u32);
        if race.tick() >= COUNTDOWN_TICKS || second <= self.counted {
            return None;
        }
        self.counted = second;
        Some(Cue::Count)
    }
}

impl Hiss {
    /// An edge makes it louder and higher, and a scrape louder and lower. `speed` is a share of [`FULL_SPEED`].
    fn of(rider: &Rider, speed: f32) -> Self {
        let surface = match rider.footing.surface() {
            Surface::Snow => Self { level: 1.0, pitch: 0.45 },
            Surface::Powder => Self { level: 1.15, pitch: 0.08 },
            Surface::Ice => Self { level: 0.7, pitch: 0.95 },
        };
        let is_dragging = rider.held.holds(Button::Brake) || rider.mode() == RiderMode::Tumble;
        let scrape = if is_dragging { 1.0 } else { (real(rider.skid).abs() / FULL_SKID_TURNS).min(1.0) };
        let edge = real(rider.edge).abs();
        let is_on_snow = matches!(rider.mode(), RiderMode::Carve | RiderMode::Tumble);
        let pressure = 0.3 + 0.35 * edge + 0.55 * scrape;
        let deep = real(rider.footing.deep);
        let level = speed.sqrt().min(1.0) * surface.level * pressure * (1.0 + DEEP_GAIN * deep);
        let pitch = surface.pitch + 0.15 * edge - 0.12 * scrape;
        Self { level: if is_on_snow { level } else { 0.0 }, pitch: pitch + (DEEP_PITCH - pitch) * deep }
    }
}

fn event_cue(event: &Event) -> Option<Cue> {
    Some(match event.kind() {
        EventKind::Launch => Cue::Go,
        EventKind::Jump => Cue::Jump,
        EventKind::Landing => Cue::Landing((event.amount as f32 / HARDEST_LANDING).min(1.0)),
        EventKind::Trick if event.grade() == LandingGrade::Sketchy => return None,
        EventKind::Trick => Cue::Trick { combo: event.combo, perfect: event.grade() == LandingGrade::Perfect },
        EventKind::Rail => Cue::Rail,
        EventKind::NearMiss => Cue::NearMiss,
        EventKind::Carve => Cue::Carve,
        EventKind::Air => Cue::Air,
        EventKind::Glance | EventKind::Stun | EventKind::Bump | EventKind::Slip => Cue::Knock,
        EventKind::Brush | EventKind::Reset => Cue::Brush,
        EventKind::Wipeout => Cue::Wipeout,
        EventKind::Checkpoint => Cue::Checkpoint,
        EventKind::Finish => Cue::Finish,
        EventKind::Coin => Cue::Coin,
        EventKind::Throw => Cue::Cheer,
        EventKind::Crate => Cue::Crate,
    })
}

fn real(value: Fx) -> f32 {
    value.bits() as f32 / Fx::ONE.bits() as f32
}
