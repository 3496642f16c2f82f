//! What stands on the snow: the things in a rider's way, and the things that are built to be ridden.

use crate::{Fx, Vec2, Vec3};

/// Something that stands on the snow, at the size that it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// The middle of its base.
    pub foot: Vec3,
    /// Half its width; for a pine, that of the canopy.
    pub radius: Fx,
    /// Its height above the foot.
    pub height: Fx,
    /// Zero if it is round. Otherwise it is a bar with round ends, and this runs from its middle to the
    /// middle of one end; `radius` then reaches to the tip.
    pub span: Vec2,
    /// What it is.
    pub kind: ObstacleKind,
    /// Random bits from which the view varies its looks.
    pub look: u32,
}

/// The things that stand on the snow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// A slim trunk on the snow, and a broad canopy in the air.
    Pine,
    /// Only slows.
    Bush,
    /// Low enough to jump; stuns.
    Rock,
    /// Solid.
    Boulder,
    /// A snowboarder who has stopped.
    Stander,
    /// A walker on a line.
    Hiker,
    /// Carries a lift's rope.
    Tower,
    /// A lift's station: a square with a wedge on its uphill side.
    Terminal,
    /// A house of the same outline. Its wedge is the snow that has drifted against it.
    Chalet,
    /// A tower of glacier ice.
    Serac,
}

impl ObstacleKind {
    /// Whether it is a square with a wedge on its uphill side.
    #[inline]
    pub fn has_wedge(self) -> bool {
        matches!(self, Self::Terminal | Self::Chalet)
    }
}

impl Obstacle {
    /// A pine's canopy begins this far above its foot, so that a rider on the snow passes beneath.
    pub const CANOPY_BASE: Fx = Fx::lit("2.1");
    /// A terminal's wedge reaches this many radii uphill from its middle.
    pub const WEDGE_TIP: Fx = Fx::lit("2.5");

    /// Half the width of what meets a rider on the snow.
    #[inline]
    pub fn base_radius(&self) -> Fx {
        match self.kind {
            ObstacleKind::Pine => self.height / 36,
            _ => self.radius,
        }
    }

    /// How far from its middle any part of it reaches.
    #[inline]
    pub fn reach(&self) -> Fx {
        if self.kind.has_wedge() { self.radius * Self::WEDGE_TIP } else { self.radius }
    }
}

/// Something built to be ridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    /// What it is.
    pub kind: FeatureKind,
    /// The foot of a kicker's ramp, or the top of a rail's upper end.
    pub start: Vec3,
    /// A kicker's lip, or the top of a rail's lower end.
    pub end: Vec3,
}

/// What the park is built of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureKind {
    /// A ramp of snow. It is part of the ground's height.
    Kicker,
    /// A straight bar to grind.
    Rail,
    /// A fallen trunk, which is ridden as a rail is.
    Log,
    /// A barn's roof, which rises out of the slope. It is part of the ground's height.
    Roof,
}

impl FeatureKind {
    /// Whether a board can grind it.
    #[inline]
    pub fn is_rail(self) -> bool {
        matches!(self, Self::Rail | Self::Log)
    }
}
