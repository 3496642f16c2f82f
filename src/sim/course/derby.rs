//! The derby's course: five legs that zigzag down the hill, joined by four hairpins that tighten.

use super::{CourseDesign, CourseDraft, Rock, RockSize, Section};
use crate::tuning::{DERBY_ENTRY_ZONE, DERBY_HAIRPINS, DERBY_LENGTH};
use crate::{Fx, Interval, Rng, Seed, fx};
use alloc::vec::Vec;

/// Degrees from the fall line at which a leg meets a hairpin. Under 90, the track can never cross itself.
const TRAVERSE: Interval = Interval { from: fx!(72), to: fx!(80) };
const WIDTH: Fx = fx!(16);
const HAIRPIN_WIDTH: Fx = fx!(18);
const HAIRPIN_BANK: Fx = fx!(18);
/// Metres of straight after a crest's drop. At top speed the air lasts about 120.
const LANDING: Fx = fx!(125);
/// Metres at each end of a straight that are kept clear of rocks.
const CLEAR_ENDS: Fx = fx!(45);

impl CourseDesign {
    /// The derby for `seed`.
    pub fn derby(seed: Seed) -> Self {
        let mut rng = Rng::new(seed.0).fork(0xde7b);
        let scenery = rng.roll() as u32;
        let mut crests = [true, true, true, false];
        rng.shuffle(&mut crests);
        let mut layout = Layout { side: rng.side(), rng, heading: Fx::ZERO, sections: Vec::new(), open: Vec::new() };
        layout.straight(fx!(150));
        for (radius, crest) in DERBY_HAIRPINS.into_iter().zip(crests) {
            layout.leg(crest);
            layout.hairpin(radius);
        }
        layout.bend(fx!(30), fx!(50));
        layout.open_straight();
        layout.bend(fx!(0), fx!(15));
        layout.open_straight();
        let draft =
            CourseDraft { name: "The Derby".into(), scenery, sections: layout.finish(), ..CourseDraft::default() };
        draft.try_into().expect("a derby's numbers keep it possible")
    }
}

/// A derby's sections, as far as they have been laid.
struct Layout {
    rng: Rng,
    /// Which way across the hill the present leg runs.
    side: i32,
    /// Degrees to the right of the fall line.
    heading: Fx,
    sections: Vec<Section>,
    /// The straights that take up the length that is left over, and carry the rocks.
    open: Vec<usize>,
}

impl Layout {
    /// Down towards the fall line, along it, and across again to the next hairpin.
    fn leg(&mut self, crest: bool) {
        self.bend(fx!(35), fx!(55));
        self.open_straight();
        if crest {
            self.sections.push(Section { grade: fx!(7), ..Self::plain(fx!(28)) });
            self.sections.push(Section { grade: self.rng.between(fx!(16), fx!(19)), ..Self::plain(fx!(35)) });
            self.sections.push(Section { grade: fx!(13), ..Self::plain(LANDING) });
        }
        self.bend(TRAVERSE.from, TRAVERSE.to);
        self.straight(DERBY_ENTRY_ZONE);
    }

    fn hairpin(&mut self, radius: Fx) {
        self.side = -self.side;
        let radius = radius + self.rng.around(fx!(1.5));
        let heading = self.rng.within(TRAVERSE);
        let curve = self.turn_to(heading, radius);
        self.sections.push(Section { grade: fx!(11), bank: HAIRPIN_BANK, width: HAIRPIN_WIDTH, ..curve });
        self.straight(fx!(40));
    }

    /// A curve that holds any speed, to a heading in this range.
    fn bend(&mut self, least: Fx, most: Fx) {
        let heading = self.rng.between(least, most);
        let radius = self.rng.between(fx!(150), fx!(190));
        let curve = self.turn_to(heading, radius);
        self.sections.push(Section { bank: fx!(10), width: WIDTH, ..curve });
    }

    fn turn_to(&mut self, heading: Fx, radius: Fx) -> Section {
        let before = core::mem::replace(&mut self.heading, heading * self.side);
        Section::curve(self.heading - before, radius)
    }

    fn straight(&mut self, length: Fx) {
        self.sections.push(Self::plain(length));
    }

    fn open_straight(&mut self) {
        self.open.push(self.sections.len());
        let length = self.rng.between(fx!(20), fx!(60));
        let grade = self.rng.between(fx!(11.5), fx!(13.5));
        self.sections.push(Section { grade, ..Self::plain(length) });
    }

    fn plain(length: Fx) -> Section {
        Section { width: WIDTH, ..Section::straight(length) }
    }

    fn finish(mut self) -> Vec<Section> {
        let laid = self.sections.iter().fold(Fx::ZERO, |sum, section| sum + section.length);
        let share = (DERBY_LENGTH - laid).max(Fx::ZERO) / self.open.len() as i32;
        for index in self.open {
            let section = &mut self.sections[index];
            let rng = &mut self.rng;
            section.length += share;
            let mut progress = CLEAR_ENDS + rng.between(Fx::ZERO, fx!(20));
            while progress < section.length - CLEAR_ENDS {
                let tier = [RockSize::Slab, RockSize::Low, RockSize::Boulder][rng.below(3) as usize];
                let offset = rng.between(fx!(2), fx!(6.5)) * rng.side();
                section.rocks.push(Rock { progress, offset, tier });
                progress += rng.between(fx!(55), fx!(90));
            }
        }
        self.sections
    }
}
