//! Works out what a rider hears, from the state of the race.

use super::board::{Board, Footing};
use super::mix::NearbyCue;
use super::music::{Layer, Layers};
use super::{Cue, Mix, real};
use glam::Vec2;
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::tuning::{COUNTDOWN_TICKS, TICK_RATE};
use powderline_sim::{Button, Ending, Event, EventKind, Fx, MAX_RIDERS, Race, Rider, Surface};

/// In metres a second: the speed at which the wind and the board are at their full level.
const FULL_SPEED: f32 = 28.0;
/// The speeds from which the music has its pulse, and its full beat.
const PULSE_SPEED: f32 = 5.0;
const DRIVE_SPEED: f32 = 20.0;
/// A rider who is this far above the snow hears neither.
const BIG_AIR_METRES: f32 = 2.0;
/// Each trick of a combo keeps its layer of the music for this long.
const COMBO_TICKS: u32 = 4 * TICK_RATE as u32;
/// The last stretch is this long, or this share of a short run.
const LAST_STRETCH_METRES: f32 = 350.0;
const LAST_STRETCH_SHARE: f32 = 0.25;
/// From how far each is heard.
const CROWD_METRES: f32 = 220.0;
const AVALANCHE_METRES: f32 = 60.0;
const RIVAL_METRES: f32 = 18.0;
/// The crowd settles to this level once the rider is in.
const SETTLED_CROWD: f32 = 0.4;
/// What happens right beside the rider is this loud, against what happens to them.
const RIVAL_GAIN: f32 = 0.5;
/// The share of the wind that reaches a rider in another's draft.
const DRAFT_WIND: f32 = 0.6;
pub(super) const MAX_WIND: f32 = 1.4;
/// A board that skids by this many turns scrapes as loudly as it can.
const FULL_SKID_TURNS: f32 = 1.0 / 16.0;
/// The `amount` of a landing that is as loud as any.
const HARDEST_LANDING: f32 = 1000.0;
/// A run that ended longer ago than this is not news, as it is not to somebody who has only begun to watch.
const NEWS_TICKS: i32 = TICK_RATE;

/// Follows one race after another.
#[derive(Default)]
pub struct RaceListener {
    race_id: u64,
    /// The last second of the countdown that has been sounded.
    counted: Option<u32>,
    /// For each seat, the tick from "go" of the last end of its run that has been heard.
    heard_endings: [Option<i32>; MAX_RIDERS],
    /// The ticks in which the music marks a combo.
    combo: std::ops::Range<u32>,
}

impl RaceListener {
    /// What rider `seat` hears. `race_id` changes with each race, and `events` tells of each thing once.
    pub fn listen(&mut self, race_id: u64, race: &Race, seat: usize, events: &[Event]) -> Mix {
        if self.race_id != race_id {
            *self = Self { race_id, ..Self::default() };
        }
        let mut mix = Mix { layers: Layers::BED.with(Layer::Tune, true), music: 1.0, effects: 1.0, ..Mix::default() };
        mix.cues.extend(self.countdown_cue(race));
        for event in events {
            if event.rider() == seat {
                self.follow_combo(event);
                mix.cues.extend(event_cue(event));
            } else {
                mix.nearby_cues.extend(nearby_cue(race, seat, event));
            }
        }
        self.add_endings(&mut mix.cues, race, seat);

        let run = &race.runs()[seat];
        if run.finish().is_some() {
            mix.crowd = SETTLED_CROWD;
        }
        // A race that is over stands still. A rider who hangs there at speed must not drone on.
        if race.is_over() {
            return mix;
        }
        add_riding(&mut mix, race, seat);
        if run.ending().is_none() {
            mix.crowd = nearness(real(race.length() - run.progress), CROWD_METRES);
            mix.layers = self.layers(race, seat);
        }
        mix
    }

    /// One for each second, even if a rollback rides that second again.
    fn countdown_cue(&mut self, race: &Race) -> Option<Cue> {
        let second = Some(race.tick() / TICK_RATE as u32);
        if race.tick() >= COUNTDOWN_TICKS || second <= self.counted {
            return None;
        }
        self.counted = second;
        Some(Cue::Count)
    }

    /// One for each run that ends, even if a rollback brings its rider back to end it again.
    fn add_endings(&mut self, cues: &mut Vec<Cue>, race: &Race, seat: usize) {
        let ticks_from_go = race.tick().saturating_sub(COUNTDOWN_TICKS) as i32;
        for (other, run) in race.runs().iter().enumerate() {
            let Some((ending, when)) = run.ending() else { continue };
            let when = when.round();
            // An end that was wrongly predicted long ago must not silence the real one.
            let is_heard = self.heard_endings[other].is_some_and(|heard| when - heard < NEWS_TICKS);
            let is_news = !is_heard && ticks_from_go - when < NEWS_TICKS;
            self.heard_endings[other] = Some(when);
            let cue = match ending {
                Ending::Finished | Ending::Survived if other == seat => Cue::Finish,
                Ending::Finished | Ending::Survived => continue,
                _ if other == seat => Cue::KnockedOut,
                _ => Cue::RivalKnockedOut,
            };
            if is_news {
                cues.push(cue);
            }
        }
    }

    fn follow_combo(&mut self, event: &Event) {
        match event_cue(event) {
            Some(Cue::Trick { combo, .. }) => {
                self.combo = event.tick..event.tick + COMBO_TICKS * (u32::from(combo) + 1)
            }
            Some(Cue::Wipeout) => self.combo = 0..0,
            _ => {}
        }
    }

    /// The music of a rider who is still racing.
    fn layers(&self, race: &Race, seat: usize) -> Layers {
        let rider = &race.riders()[seat];
        let speed = real(rider.speed());
        let last_stretch = LAST_STRETCH_METRES.min(real(race.length()) * LAST_STRETCH_SHARE);
        let is_last_stretch = real(race.length() - race.runs()[seat].progress) < last_stretch;
        let is_last_duel = race.rules().knockout && race.riders_left() == 2;
        let is_big_air = rider.mode() == RiderMode::Air && real(rider.clearance()) > BIG_AIR_METRES;
        Layers::BED
            .with(Layer::Tune, rider.mode() != RiderMode::Gate)
            .with(Layer::Pulse, speed > PULSE_SPEED)
            .with(Layer::Drive, speed > DRIVE_SPEED)
            .with(Layer::Combo, self.combo.contains(&race.tick()) || rider.is(Flag::Boosting))
            .with(Layer::Finale, is_last_stretch || is_last_duel)
            .thinned(is_big_air || rider.mode() == RiderMode::Tumble)
    }
}

fn add_riding(mix: &mut Mix, race: &Race, seat: usize) {
    let rider = &race.riders()[seat];
    let shelter = if rider.is(Flag::Drafting) { DRAFT_WIND } else { 1.0 };
    mix.wind = ((real(rider.speed()) / FULL_SPEED).powi(2) * shelter).min(MAX_WIND);
    mix.board = board(rider);
    mix.track = real(rider.track_glide);
    mix.rail = f32::from(rider.mode() == RiderMode::Grind);
    mix.boost = f32::from(rider.is(Flag::Boosting));
    if let Some(front) = race.avalanche() {
        mix.avalanche = nearness(real(race.runs()[seat].progress - front).abs(), AVALANCHE_METRES).sqrt();
    }
    // Each ear hears only its loudest rival, so fifteen are no noisier than two.
    for (other, rival) in race.riders().iter().enumerate() {
        if other != seat && !race.runs()[other].is_absent() {
            let Bearing { nearness, pan } = Bearing::of(rival, rider);
            mix.pack = mix.pack.max(Vec2::new(1.0 - pan, 1.0 + pan) / 2.0 * nearness * board(rival).level);
        }
    }
}

/// An edge makes it louder and higher, and a scrape louder and lower.
fn board(rider: &Rider) -> Board {
    let footing = match rider.footing.surface() {
        _ if rider.footing.deep > Fx::HALF => Footing::Deep,
        Surface::Snow => Footing::Groomed,
        Surface::Powder => Footing::Powder,
        Surface::Ice => Footing::Ice,
    };
    let is_dragging = rider.held.holds(Button::Brake) || rider.mode() == RiderMode::Tumble;
    let scrape = if is_dragging { 1.0 } else { (real(rider.skid).abs() / FULL_SKID_TURNS).min(1.0) };
    let edge = real(rider.edge).abs();
    let speed = real(rider.speed());
    let pressure = 0.45 + 0.3 * edge + 0.4 * scrape;
    let is_on_ground = matches!(rider.mode(), RiderMode::Carve | RiderMode::Tumble);
    let level = if is_on_ground { (speed / FULL_SPEED).sqrt().min(1.0) * pressure } else { 0.0 };
    Board { footing, level, edge: edge - scrape, speed }
}

/// Where one rider is, to another's ears.
struct Bearing {
    nearness: f32,
    pan: f32,
}

impl Bearing {
    fn of(rival: &Rider, rider: &Rider) -> Self {
        let apart = rival.position.level() - rider.position.level();
        let metres = real(apart.x).hypot(real(apart.z));
        let to_the_right = real(apart.dot(rider.course.direction().right()));
        Self { nearness: nearness(metres, RIVAL_METRES), pan: to_the_right / (metres + 1.0) }
    }
}

/// From 1 at no distance to 0 at `earshot`.
fn nearness(metres: f32, earshot: f32) -> f32 {
    (1.0 - metres / earshot).clamp(0.0, 1.0).powi(2)
}

/// Of a rival only the thumps are heard. Their chimes would be taken for the rider's own.
fn nearby_cue(race: &Race, seat: usize, event: &Event) -> Option<NearbyCue> {
    let cue = event_cue(event).filter(|cue| matches!(cue, Cue::Landing(_) | Cue::Rock | Cue::Wipeout))?;
    let Bearing { nearness, pan } = Bearing::of(race.riders().get(event.rider())?, &race.riders()[seat]);
    (nearness > 0.0).then_some(NearbyCue { cue, gain: RIVAL_GAIN * nearness, pan })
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
        EventKind::Stun => Cue::Rock,
        EventKind::Glance | EventKind::Bump | EventKind::Slip => Cue::Knock,
        EventKind::Brush | EventKind::Reset => Cue::Brush,
        EventKind::Wipeout => Cue::Wipeout,
        EventKind::Checkpoint => Cue::Checkpoint,
        // It is heard with the other ends of a run.
        EventKind::Finish => return None,
        EventKind::Coin => Cue::Coin,
        EventKind::Throw => Cue::Throw,
        EventKind::Crate => Cue::Crate,
    })
}
