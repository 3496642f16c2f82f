//! Counts what the player has done in a run, of all that the race itself does not keep.

use powderline_sim::mountain::{Place, PlaceKind, Terrain};
use powderline_sim::rider::{Flag, LandingGrade, RiderMode};
use powderline_sim::{Event, EventKind, ForkWay, Fx, Ground, GroundSpec, Race, RaceSetup};

/// Places are followed for this far down.
const FURTHEST_PLACE: Fx = Fx::int(6000);
/// A fork's two ways are well apart between these distances from its top.
const WAYS_APART: [Fx; 2] = [Fx::int(60), Fx::int(166)];
/// A rider who is this many metres outside the bold way is still on it.
const BOLD_MARGIN: Fx = Fx::int(2);
/// The bold way has been taken if this many tenths of the time were spent on it.
const BOLD_TENTHS: u32 = 9;
/// A rider who is on the snow between these distances past a road gap's lip has come down on the road.
const ROAD: [Fx; 2] = [Fx::int(4), Fx::int(19)];
/// A carve is paid where its bend ends, which may be this far past the end of its place.
const CARVE_OVERRUN: Fx = Fx::int(12);
/// Snow that is deeper than this share of the deepest is off the run.
const DEEP: Fx = Fx::ratio(3, 10);

#[derive(Default)]
pub(super) struct Tally {
    pub carves: u32,
    pub grabs: u32,
    pub most_half_turns: u32,
    pub flips: u32,
    pub grinds: u32,
    pub perfect_tricks: u32,
    pub points: u32,
    pub boost_ticks: u32,
    pub draft_ticks: u32,
    pub has_hit: bool,
    pub passages: Vec<Passage>,
}

/// The player's way through one place.
pub(super) struct Passage {
    place: Place,
    pub carves: u32,
    /// The ticks that were spent where a fork's ways are apart, and those of them on the bold way.
    forked_ticks: u32,
    bold_ticks: u32,
    /// The progress at the lip of a road gap, once that lies ahead.
    road_lip: Option<Fx>,
    /// Whether it had a wipeout, a reset or a landing on the road.
    pub has_fallen: bool,
    pub has_strayed: bool,
    pub is_over: bool,
}

impl Tally {
    pub fn new(setup: &RaceSetup) -> Self {
        let mut tally = Self::default();
        if matches!(setup.ground, GroundSpec::Mountain(_)) {
            tally.passages =
                Terrain::new(setup.seed).places(Fx::ZERO, FURTHEST_PLACE).into_iter().map(Passage::new).collect();
        }
        tally
    }

    /// The first place of a kind.
    pub fn passage(&self, kind: PlaceKind) -> Option<&Passage> {
        self.passages.iter().find(|passage| passage.place.kind == kind)
    }

    /// Takes one tick, with the player's own events in it.
    pub fn follow(&mut self, race: &Race, events: &[Event], ground: &dyn Ground) {
        let rider = &race.riders()[0];
        self.boost_ticks += u32::from(rider.is(Flag::Boosting));
        self.draft_ticks += u32::from(rider.is(Flag::Drafting));
        self.points = rider.tricks.earned as u32;
        for event in events {
            match event.kind() {
                EventKind::Carve => self.carves += 1,
                EventKind::Trick if event.grade() <= LandingGrade::Clean => self.count_trick(event),
                EventKind::Stun | EventKind::Wipeout | EventKind::Glance => self.has_hit = true,
                _ => {}
            }
        }
        for passage in &mut self.passages {
            passage.follow(race, events, ground);
        }
    }

    fn count_trick(&mut self, event: &Event) {
        let trick = event.trick;
        self.grabs += u32::from(trick.grab().is_some());
        self.most_half_turns = self.most_half_turns.max(trick.half_turns.unsigned_abs().into());
        self.flips += u32::from(trick.flips.unsigned_abs());
        self.grinds += u32::from(trick.is_grind());
        self.perfect_tricks += u32::from(event.grade() == LandingGrade::Perfect && !trick.is_grind());
    }
}

impl Passage {
    fn new(place: Place) -> Self {
        Self {
            place,
            carves: 0,
            forked_ticks: 0,
            bold_ticks: 0,
            road_lip: None,
            has_fallen: false,
            has_strayed: false,
            is_over: false,
        }
    }

    pub fn was_bold(&self) -> bool {
        let kept_to_it = self.bold_ticks > 0 && self.bold_ticks * 10 >= self.forked_ticks * BOLD_TENTHS;
        self.is_over && kept_to_it && !self.has_fallen
    }

    fn follow(&mut self, race: &Race, events: &[Event], ground: &dyn Ground) {
        let progress = race.runs()[0].progress;
        if self.is_over || progress < self.place.from {
            return;
        }
        self.is_over = progress >= self.place.to + CARVE_OVERRUN;
        self.carves += events.iter().filter(|event| event.kind() == EventKind::Carve).count() as u32;
        if progress >= self.place.to {
            return;
        }
        let rider = &race.riders()[0];
        self.has_fallen |= events.iter().any(|event| matches!(event.kind(), EventKind::Wipeout | EventKind::Reset));
        self.has_strayed |= rider.footing.deep > DEEP && rider.mode() != RiderMode::Air;

        let inside = progress - self.place.from;
        if self.place.kind.is_fork() && (WAYS_APART[0]..WAYS_APART[1]).contains(&inside) {
            let line = ground.racing_line(progress, ForkWay::Bold);
            let aside = line.aside(ground.track(rider.position.level()).offset);
            self.forked_ticks += 1;
            self.bold_ticks += u32::from((line.room.from - BOLD_MARGIN..line.room.to + BOLD_MARGIN).contains(&aside));
            if self.place.kind == PlaceKind::RoadGap {
                let past_lip = progress - *self.road_lip.get_or_insert(line.next_lip);
                self.has_fallen |= (ROAD[0]..ROAD[1]).contains(&past_lip) && rider.mode() != RiderMode::Air;
            }
        }
    }
}
