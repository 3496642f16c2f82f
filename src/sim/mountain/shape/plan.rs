//! The terms in which a place is designed, and the plan of a leg that the designs are written into.
//!
//! A design gives distances down in metres from its own top. It gives distances across as if it first bent to the
//! right, and the plan mirrors them when it does not.

use super::curve::Curve;
use super::landform::{Landform, LandformKind};
use crate::mountain::{GRADE, Place};
use crate::{FeatureKind, ForkWay, Fx, Interval, ObstacleKind, Rng, fx};
use alloc::vec::Vec;
use core::ops::Range;

/// All that has been decided about one leg. Distances down are metres from its top.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// The position across that both ways share.
    pub base: Curve,
    /// What the safe way adds to that.
    pub detour: Curve,
    /// What the bold way adds to it.
    pub shortcut: Curve,
    /// 1 where there is a bold way, and 0 elsewhere.
    pub fork: Curve,
    pub bold_half_width: Curve,
    /// As [`RunSection::ice`].
    pub bold_ice: Curve,
    /// The drop per metre down the fall line.
    pub grade: Curve,
    /// 1 where the grade may be adjusted so that the leg ends on the mean plane, and 0 where a jump depends on it.
    pub give: Curve,
    pub sections: SectionCurves,
    pub landforms: Vec<Landform>,
    pub props: Vec<Prop>,
    pub features: Vec<PlannedFeature>,
    pub lips: Vec<Lip>,
    /// Where the whole run is a take-off.
    pub rollovers: Vec<Range<i32>>,
    pub places: Vec<Place>,
    /// The depth of the leg's top.
    pub depth: i32,
    /// Where the design that is being written begins.
    pub origin: i32,
    /// 1, or -1 if that design is mirrored.
    pub side: i32,
    /// Scales its bends and drops: under 1 in the first kilometre, and over 1 far down.
    pub severity: Fx,
    /// Its random numbers.
    pub rng: Rng,
}

/// The run's shape across.
#[derive(Clone, Copy, Debug)]
pub(in crate::mountain) struct RunSection {
    /// Of the floor, in metres.
    pub half_width: Fx,
    /// The height of the wall on either side.
    pub wall: Fx,
    /// The metres in which the walls rise.
    pub wall_width: Fx,
    /// What the outer wall of a tight bend gains in height.
    pub berm: Fx,
    /// Metres beyond the floor that are still packed. Then the snow deepens.
    pub verge: Fx,
    /// 1 if the walls steepen to a lip, as a halfpipe's do, and 0 if they round off.
    pub vert: Fx,
    /// How much of the open slope's rolls, moguls, ice and powder is left on the floor, from 0 to 1.
    pub wild: Fx,
    /// What is laid in their place: 1 for ice, and 0 for packed snow.
    pub ice: Fx,
}

/// One curve for each field of a [`RunSection`].
#[derive(Clone, Debug)]
pub(super) struct SectionCurves([Curve; 8]);

/// Something that a place stands on the snow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prop {
    pub at: i32,
    pub beside: ForkWay,
    /// Metres to the right of that way's middle, square to it.
    pub offset: Fx,
    pub kind: ObstacleKind,
    pub radius: Fx,
    pub height: Fx,
    pub look: u32,
}

/// A kicker, a rail or a roof, which points down the fall line.
#[derive(Clone, Debug)]
pub(super) struct PlannedFeature {
    pub kind: FeatureKind,
    pub over: Range<i32>,
    pub on: ForkWay,
    pub offset: Fx,
}

/// An edge that a way is ridden off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lip {
    pub at: i32,
    /// Whether only the bold way has it.
    pub bold_only: bool,
    /// Whether what follows must be jumped.
    pub is_gap: bool,
}

impl RunSection {
    /// Wide, natural snow between low banks.
    pub const OPEN: Self = Self {
        half_width: fx!(15),
        wall: fx!(1.2),
        wall_width: fx!(8),
        berm: fx!(1.5),
        verge: fx!(1.5),
        vert: fx!(0),
        wild: fx!(1),
        ice: fx!(0),
    };
    /// A groomed track.
    pub const TRACK: Self = Self { half_width: fx!(7), wall_width: fx!(6), wild: fx!(0), ..Self::OPEN };

    #[inline(always)]
    fn to_array(self) -> [Fx; 8] {
        [self.half_width, self.wall, self.wall_width, self.berm, self.verge, self.vert, self.wild, self.ice]
    }

    #[inline(always)]
    fn from_array([half_width, wall, wall_width, berm, verge, vert, wild, ice]: [Fx; 8]) -> Self {
        Self { half_width, wall, wall_width, berm, verge, vert, wild, ice }
    }

    /// The section that is `share` of the way to `next`.
    #[inline(always)]
    pub(super) fn towards(self, next: Self, share: Fx) -> Self {
        let from = self.to_array();
        let to = next.to_array();
        Self::from_array(core::array::from_fn(|field| share.mix(from[field], to[field])))
    }
}

impl SectionCurves {
    pub fn samples(&self, count: usize) -> Vec<RunSection> {
        let fields = self.0.each_ref().map(|curve| curve.samples(count));
        (0..count).map(|index| RunSection::from_array(fields.each_ref().map(|field| field[index]))).collect()
    }
}

impl Plan {
    /// An open, straight leg on the mean plane, which begins at `depth`, `across` metres to the right.
    pub fn new(depth: i32, across: Fx, rng: Rng) -> Self {
        Self {
            base: Curve::starting_at(across),
            detour: Curve::default(),
            shortcut: Curve::default(),
            fork: Curve::default(),
            bold_half_width: Curve::starting_at(fx!(4)),
            bold_ice: Curve::default(),
            grade: Curve::starting_at(GRADE),
            give: Curve::default(),
            sections: SectionCurves(RunSection::OPEN.to_array().map(Curve::starting_at)),
            landforms: Vec::new(),
            props: Vec::new(),
            features: Vec::new(),
            lips: Vec::new(),
            rollovers: Vec::new(),
            places: Vec::new(),
            depth,
            origin: 0,
            side: 1,
            severity: Fx::ONE,
            rng,
        }
    }

    /// A design's own distances, as the leg's.
    pub fn span(&self, over: Range<i32>) -> Range<i32> {
        self.origin + over.start..self.origin + over.end
    }

    /// A whole number of metres from `range`.
    pub fn metres(&mut self, range: Range<i32>) -> i32 {
        range.start + self.rng.below(range.len() as u32) as i32
    }

    /// A size from `from..to`, scaled by the severity.
    pub fn size(&mut self, from: Fx, to: Fx) -> Fx {
        self.rng.between(from, to) * self.severity
    }

    /// Moves the whole run `by` metres to the right, leaving and regaining the fall line: two bends.
    pub fn swing(&mut self, over: Range<i32>, by: Fx) {
        self.base.change_by(self.span(over), by * self.side);
    }

    /// The same for one way of a fork.
    pub fn swing_way(&mut self, way: ForkWay, over: Range<i32>, by: Fx) {
        let over = self.span(over);
        let curve = if way == ForkWay::Safe { &mut self.detour } else { &mut self.shortcut };
        curve.change_by(over, by * self.side);
    }

    /// Changes the pitch down the fall line to this many degrees.
    pub fn pitch(&mut self, over: Range<i32>, degrees: i32) {
        let angle = Fx::ratio(degrees, 360);
        self.grade.change_to(self.span(over), angle.sin() / angle.cos());
    }

    /// Keeps the pitch exactly as it is designed.
    pub fn hold_pitch(&mut self, over: Range<i32>) {
        const EASING: i32 = 16;
        self.give.change_by(self.span(over.start - EASING..over.start), -Fx::ONE);
        self.give.change_by(self.span(over.end..over.end + EASING), Fx::ONE);
    }

    pub fn section(&mut self, over: Range<i32>, section: RunSection) {
        let over = self.span(over);
        for (curve, value) in self.sections.0.iter_mut().zip(section.to_array()) {
            curve.change_to(over.clone(), value);
        }
    }

    /// Adds a landform that is `offset` to the right of the bold way, or of the only one.
    pub fn landform(&mut self, kind: LandformKind, over: Range<i32>, height: Fx, offset: Fx) {
        let over = self.span(over);
        let along = Interval { from: Fx::int(self.depth + over.start), to: Fx::int(self.depth + over.end) };
        self.landforms.push(Landform { kind, along, height, offset: offset * self.side });
    }

    /// Stands something beside a way. It is left out if it would reach onto the floor of the other.
    pub fn prop(&mut self, kind: ObstacleKind, beside: ForkWay, at: i32, offset: Fx) {
        let size = self.rng.unit();
        let (radius, height) = match kind {
            ObstacleKind::Pine => (size.mix(fx!(3), fx!(4.2)), size.mix(fx!(14), fx!(20))),
            ObstacleKind::Serac => (size.mix(fx!(1.8), fx!(3.2)), size.mix(fx!(5), fx!(11))),
            ObstacleKind::Chalet => (size.mix(fx!(3.4), fx!(4)), size.mix(fx!(6), fx!(7.5))),
            _ => (size.mix(fx!(1.4), fx!(2.4)), size.mix(fx!(2), fx!(3.4))),
        };
        let look = self.rng.roll() as u32;
        self.props.push(Prop { at: self.origin + at, beside, offset: offset * self.side, kind, radius, height, look });
    }

    /// Stands a tower of rock beside the bold way, by which an edge is seen from above.
    pub fn crag(&mut self, at: i32, offset: Fx) {
        self.prop(ObstacleKind::Boulder, ForkWay::Bold, at, offset);
        if let Some(boulder) = self.props.last_mut() {
            boulder.radius += fx!(0.8);
            boulder.height *= fx!(2.4);
        }
    }

    /// Stands a row of props on each side of a way, about `every` so many metres and `aside` from its middle.
    pub fn line_with(&mut self, kind: ObstacleKind, way: ForkWay, over: Range<i32>, every: i32, aside: Interval) {
        for at in over.step_by(every as usize) {
            for side in [-1, 1] {
                let stagger = self.metres(0..every / 2);
                let offset = self.rng.within(aside) * side;
                self.prop(kind, way, at + stagger, offset);
            }
        }
    }

    pub fn feature(&mut self, kind: FeatureKind, on: ForkWay, over: Range<i32>, offset: Fx) {
        self.features.push(PlannedFeature { kind, over: self.span(over), on, offset: offset * self.side });
    }

    /// Marks an edge that every rider meets.
    pub fn lip(&mut self, at: i32) {
        self.lips.push(Lip { at: self.origin + at, bold_only: false, is_gap: false });
    }

    /// Marks an edge on the bold way that can be ridden off.
    pub fn drop(&mut self, at: i32) {
        self.lips.push(Lip { at: self.origin + at, bold_only: true, is_gap: false });
    }

    /// Marks an edge on the bold way that must be jumped from.
    pub fn gap(&mut self, at: i32) {
        self.lips.push(Lip { at: self.origin + at, bold_only: true, is_gap: true });
    }
}
