//! All that a rider, a bot or a race knows of the place where it happens.

use crate::{Feature, ForkWay, Fx, Obstacle, RacingLine, Vec2, Vec3};
use bytemuck::{Contiguous, Pod, Zeroable};

/// Metres from the start, in any direction, that no race can reach.
pub(crate) const MAX_METRES: i32 = 2_000_000;

/// Somewhere to race. Every method is a pure function of its arguments.
pub trait Ground {
    /// The snow under a point.
    fn patch(&self, at: Vec2) -> SnowSample;

    /// What the snow under a point is made of; quicker than [`patch`](Self::patch).
    fn surface(&self, at: Vec2) -> Surface {
        self.patch(at).surface()
    }

    /// Where a point lies along the run.
    fn track(&self, at: Vec2) -> TrackPosition;

    /// The point that is `progress` along the run and `offset` to the right of its middle.
    fn point(&self, progress: Fx, offset: Fx) -> Vec2;

    /// How far the marked run reaches to either side of its middle at the start. On a course it is the least anywhere.
    fn half_width(&self) -> Fx;

    /// The quick line at `progress`, by `way` where the run forks. Unless a ground knows better,
    /// it is the middle of the run.
    fn racing_line(&self, progress: Fx, _way: ForkWay) -> RacingLine {
        let forward = self.track(self.point(progress, Fx::ZERO)).forward;
        match self.lane(progress) {
            Some(lane) => RacingLine::down_lane(lane, forward),
            None => RacingLine::straight(progress, forward, self.half_width()),
        }
    }

    /// Visits at least every obstacle that reaches into `area` at `tick`, in a fixed order.
    fn obstacles(&self, area: Area, tick: u32, visit: &mut dyn FnMut(&Obstacle));

    /// Visits at least every kicker and rail that reaches into `area`, in a fixed order.
    fn features(&self, area: Area, visit: &mut dyn FnMut(&Feature));

    /// What the lane is like at `progress`, if the run is fenced.
    fn lane(&self, _progress: Fx) -> Option<LaneSample> {
        None
    }

    /// The least progress to which a reset may take a rider.
    fn top(&self) -> Fx {
        Fx::int(-MAX_METRES)
    }

    /// What riders start from.
    fn start(&self) -> StartKind {
        StartKind::Gate
    }

    /// Its coins, in order of progress. A coin's index here is its name.
    fn coins(&self) -> &[Coin] {
        &[]
    }
}

/// A fenced run at one progress, and what lies ahead on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneSample {
    /// From the middle to where the snow deepens.
    pub half_width: Fx,
    /// From the middle to the fence.
    pub fence: Fx,
    /// One over the radius; positive turns right.
    pub curvature: Fx,
    /// The highest speed from which the brake still makes every corner ahead, in m/s.
    pub safe_speed: Fx,
    /// The progress at which it next curves; far past the end if it never does.
    pub next_bend: Fx,
    /// The same for the next crest's lip.
    pub next_lip: Fx,
}

/// What riders start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartKind {
    /// A gate to pull on.
    Gate,
    /// A sling, which can also be aimed, and gives half its pull for a bare press.
    Sling,
}

/// A coin, in the run's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coin {
    /// Metres from the start line.
    pub progress: Fx,
    /// Metres to the right of the middle.
    pub offset: Fx,
    /// Metres above the snow.
    pub height: Fx,
}

/// The snow at one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SnowSample {
    /// The height of the snow, every bump included.
    pub height: Fx,
    /// The rise per metre along each axis, without the bumps that legs absorb. Velocity follows
    /// this, so that a mogul lifts a rider but does not launch them.
    pub lie: Vec2,
    /// Scales gravity along the snow.
    pub gravity: Fx,
    /// Scales air drag.
    pub drag: Fx,
    /// Scales the surface's friction.
    pub friction: Fx,
    /// From 0 to 1: narrows the landing windows and weakens the assist.
    pub difficulty: Fx,
    /// From 0 on packed snow to 1 in snow so deep that a board ploughs through it.
    pub deep: Fx,
    surface: u32,
    flags: u32,
}

/// Something that is true of the snow at one point, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnowFlag {
    /// Air taken from here is a jump, rather than a hop.
    Launch,
    /// It is on a sheer face, which has no part in the lie.
    Wall,
    /// It is down in a crevasse.
    Chasm,
    /// It is the top of a halfpipe's wall, which sends a rider straight up.
    Vert,
    /// The run bends left here.
    BendsLeft,
    /// The run bends right here.
    BendsRight,
    /// It is within a tick's travel of a building that is ridden over, whose corner a path might cut.
    ByCorner,
}

impl SnowSample {
    /// Snow with plain gravity, drag and friction, at the easiest difficulty.
    pub fn new(height: Fx, lie: Vec2, surface: Surface) -> Self {
        let surface = surface.into_integer();
        Self {
            height,
            lie,
            gravity: Fx::ONE,
            drag: Fx::ONE,
            friction: Fx::ONE,
            difficulty: Fx::ZERO,
            surface,
            deep: Fx::ZERO,
            flags: 0,
        }
    }

    /// The same snow, with `flag` set or cleared.
    #[inline]
    #[must_use]
    pub fn with(self, flag: SnowFlag, value: bool) -> Self {
        Self { flags: self.flags & !(1 << flag as u32) | u32::from(value) << flag as u32, ..self }
    }

    /// Whether `flag` is true of it.
    #[inline]
    pub fn is(&self, flag: SnowFlag) -> bool {
        self.flags & (1 << flag as u32) != 0
    }

    /// What the snow is made of.
    #[inline]
    pub fn surface(&self) -> Surface {
        Surface::from_integer(self.surface).unwrap_or(Surface::Snow)
    }

    /// Whether air taken from here is a jump, rather than a hop.
    #[inline]
    pub fn launches(&self) -> bool {
        self.is(SnowFlag::Launch)
    }

    /// The unit normal of the lie.
    #[inline]
    pub fn normal(&self) -> Vec3 {
        let up = (-self.lie).at_height(Fx::ONE);
        up * (Fx::ONE / up.length())
    }
}

/// What snow is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u32)]
pub enum Surface {
    /// Packed snow.
    Snow,
    /// Drags, and steers slowly.
    Powder,
    /// Quick, with little grip.
    Ice,
}

/// A point in the run's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackPosition {
    /// Metres from the start line.
    pub progress: Fx,
    /// Metres to the right of the middle.
    pub offset: Fx,
    /// The angle in which progress is made.
    pub forward: Fx,
}

/// A rectangle on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The corner with the least `x` and `z`.
    pub min: Vec2,
    /// The opposite corner.
    pub max: Vec2,
}

impl Area {
    /// The smallest area that holds both points.
    #[inline]
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: Vec2::new(a.x.min(b.x), a.z.min(b.z)), max: Vec2::new(a.x.max(b.x), a.z.max(b.z)) }
    }

    /// Larger by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Fx) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest area that holds both it and the point.
    #[inline]
    #[must_use]
    pub fn including(self, at: Vec2) -> Self {
        Self { min: Self::spanning(self.min, at).min, max: Self::spanning(self.max, at).max }
    }

    /// Whether the point lies inside.
    #[inline]
    pub fn holds(&self, at: Vec2) -> bool {
        self.overlaps(&Self { min: at, max: at })
    }

    /// Whether the two areas share any point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.z <= other.max.z && other.min.z <= self.max.z
    }
}
