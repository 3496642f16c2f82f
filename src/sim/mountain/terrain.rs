//! The bare ground: its height, what covers it, and how both change with depth.

use super::GRADE;
use super::noise::{Layer, RowSampler};
use crate::{ByDepth, Fx, Interval, Rng, Seed, SnowSample, Surface, Vec2, fx};
use alloc::vec::Vec;

/// Difficulty eases in between these depths, in metres.
const DEPTH_CURVE: Interval = Interval { from: fx!(300), to: fx!(4000) };
/// Height of the long undulation, in metres either way.
const UNDULATION: ByDepth = ByDepth { top: fx!(4.5), deep: fx!(6.5) };
/// Height of the bumps in a mogul field.
const MOGULS: ByDepth = ByDepth { top: fx!(0.3), deep: fx!(0.45) };
/// A mogul field begins where its noise passes this.
const MOGUL_FIELD_LEVEL: ByDepth = ByDepth { top: fx!(0.24), deep: fx!(0.14) };
/// Ice lies where its noise passes this: the levels above which 29% and 49% of it lie.
const ICE_LEVEL: ByDepth = ByDepth { top: fx!(0.164), deep: fx!(0.007) };
/// Powder lies where its noise passes this, unless ice does.
const POWDER_LEVEL: Fx = fx!(0.3);
const ROLLS: Fx = fx!(1.1);
const TEXTURE: Fx = fx!(0.1);
const MILD_MOGULS: Fx = fx!(0.035);
/// Tucked top speed by depth: straight between the rows, and level beyond them.
const GLIDE: [Glide; 4] = [
    Glide { depth: fx!(200), km_per_hour: fx!(95) },
    Glide { depth: fx!(4000), km_per_hour: fx!(105) },
    Glide { depth: fx!(10000), km_per_hour: fx!(110) },
    Glide { depth: fx!(20000), km_per_hour: fx!(112) },
];
/// The shape of the valley's side, from the middle outwards.
const VALLEY: [ValleyBend; 3] = [
    ValleyBend { steepening: fx!(0.2), from: fx!(18), to: fx!(62) },
    ValleyBend { steepening: fx!(0.3), from: fx!(120), to: fx!(420) },
    ValleyBend { steepening: fx!(-0.62), from: fx!(640), to: fx!(900) },
];
/// The height of the crags on the valley's sides, in metres either way.
const CRAG_HEIGHT: Fx = fx!(85);
/// They grow to that between these distances from the middle.
const CRAG_GROWTH: Interval = Interval { from: fx!(260), to: fx!(800) };
/// Within these distances of the start line, moguls, ice and powder fade out.
const START_APRON: Interval = Interval { from: fx!(12), to: fx!(45) };

/// The layers of noise that make one seed's ground.
#[derive(Clone, Debug)]
pub struct Terrain {
    rng: Rng,
    /// One for each [`Relief`].
    relief: [Layer; 6],
    ice: Layer,
    powder: Layer,
    groves: Layer,
}

struct Glide {
    depth: Fx,
    km_per_hour: Fx,
}

/// The valley's side gains `steepening` of slope between two distances from the middle.
struct ValleyBend {
    steepening: Fx,
    from: Fx,
    to: Fx,
}

/// The layers that make the height.
#[derive(Clone, Copy)]
enum Relief {
    Undulation,
    Rolls,
    Texture,
    Moguls,
    MogulFields,
    Crags,
}

/// How far inside a patch of ice or powder a point is. Each is negative outside and passes smoothly
/// through zero at the edge, so the view can draw the very edge that the board feels.
#[derive(Clone, Copy, Debug)]
pub struct Cover {
    /// Ice lies where this is positive.
    pub ice: Fx,
    /// Powder lies where this is positive and `ice` is not.
    pub powder: Fx,
}

impl Cover {
    /// What the board meets.
    #[inline]
    pub fn surface(self) -> Surface {
        match (self.ice > Fx::ZERO, self.powder > Fx::ZERO) {
            (true, _) => Surface::Ice,
            (false, true) => Surface::Powder,
            (false, false) => Surface::Snow,
        }
    }
}

impl Terrain {
    /// The ground for `seed`.
    pub fn new(seed: Seed) -> Self {
        let mut rng = Rng::new(seed.0);
        let mut layer = |across, down| Layer::new(&mut rng, across, down);
        Self {
            relief: [
                layer(fx!(150), fx!(190)),
                layer(fx!(34), fx!(46)),
                layer(fx!(9), fx!(13)),
                layer(fx!(4.2), fx!(5.2)),
                layer(fx!(70), fx!(130)),
                layer(fx!(330), fx!(270)),
            ],
            ice: layer(fx!(24), fx!(44)),
            powder: layer(fx!(30), fx!(52)),
            groves: layer(fx!(46), fx!(58)),
            rng,
        }
    }

    /// The snow at a point, without kickers.
    pub fn patch(&self, at: Vec2) -> SnowSample {
        let difficulty = Self::difficulty(at.z);
        let (height, lie) = relief(at, difficulty, valley(at.x.abs()), |layer| match layer {
            // The legs absorb these, so they have no part in the lie.
            Relief::Texture | Relief::Moguls | Relief::MogulFields => {
                (self.relief[layer as usize].value(at), Vec2::ZERO)
            }
            _ => self.relief[layer as usize].value_and_slope(at),
        });
        let mut sample = SnowSample::new(height, lie, self.cover(at).surface());
        sample.difficulty = difficulty;
        sample.drag = drag(at.z);
        sample
    }

    /// The height of [`patch`](Self::patch) alone.
    pub fn height(&self, at: Vec2) -> Fx {
        let sample = |layer: Relief| (self.relief[layer as usize].value(at), Vec2::ZERO);
        relief(at, Self::difficulty(at.z), valley(at.x.abs()), sample).0
    }

    /// The [`height`](Self::height) at each of `xs`, for each of `zs` in turn. It is much quicker than asking for each.
    pub fn heights(&self, xs: &[Fx], zs: &[Fx]) -> Vec<Fx> {
        let mut samplers = self.relief.each_ref().map(|layer| RowSampler::new(layer, xs));
        let needed = Relief::Crags as usize + usize::from(xs.iter().any(|x| x.abs() > CRAG_GROWTH.from));
        let sides: Vec<(Fx, Fx)> = xs.iter().map(|x| valley(x.abs())).collect();
        let mut heights = Vec::with_capacity(xs.len() * zs.len());
        for &z in zs {
            for sampler in &mut samplers[..needed] {
                sampler.move_to(z);
            }
            let difficulty = Self::difficulty(z);
            heights.extend(xs.iter().zip(&sides).enumerate().map(|(column, (&x, &side))| {
                let sample = |layer: Relief| (samplers[layer as usize].values[column], Vec2::ZERO);
                relief(Vec2::new(x, z), difficulty, side, sample).0
            }));
        }
        heights
    }

    /// What covers a point.
    pub fn cover(&self, at: Vec2) -> Cover {
        let apron = Fx::ONE - outside_apron(at);
        Cover {
            ice: self.ice.value(at) - ICE_LEVEL.at(Self::difficulty(at.z)) - apron,
            powder: self.powder.value(at) - POWDER_LEVEL - apron,
        }
    }

    /// 0 outside mogul fields, and 1 well inside one.
    #[inline]
    pub fn mogul_field(&self, at: Vec2) -> Fx {
        mogul_field(at, Self::difficulty(at.z), self.relief[Relief::MogulFields as usize].value(at))
    }

    /// The depth curve: 0 at the top, and 1 from 4 km down.
    #[inline]
    pub fn difficulty(depth: Fx) -> Fx {
        DEPTH_CURVE.ease(depth)
    }

    /// From -1 in a glade to 1 in a grove.
    pub(super) fn grove(&self, at: Vec2) -> Fx {
        self.groves.value(at)
    }

    /// This seed's random numbers for one kind of choice.
    pub(super) fn rng(&self, purpose: RngStream) -> Rng {
        self.rng.fork(purpose as i32)
    }
}

/// The height and the lie, from the valley's `side` there and from each layer's value and slope.
#[inline(always)]
fn relief(at: Vec2, difficulty: Fx, (side, side_slope): (Fx, Fx), sample: impl Fn(Relief) -> (Fx, Vec2)) -> (Fx, Vec2) {
    let mut height = side - at.z * GRADE;
    let mut lie_per_km = Vec2::ZERO;

    let size = UNDULATION.at(difficulty);
    let (long, long_slope) = sample(Relief::Undulation);
    let (long, gain) = round_off(long * fx!(1.15));
    height += long * size;
    lie_per_km += long_slope * (gain * fx!(1.15) * size);

    let (roll, roll_slope) = sample(Relief::Rolls);
    height += roll * ROLLS;
    lie_per_km += roll_slope * ROLLS;

    if at.x.abs() > CRAG_GROWTH.from {
        let size = CRAG_GROWTH.ramp(at.x.abs()) * CRAG_HEIGHT;
        let (crag, crag_slope) = sample(Relief::Crags);
        height += crag * size;
        lie_per_km += crag_slope * size;
    }

    let (field, _) = sample(Relief::MogulFields);
    let (texture, _) = sample(Relief::Texture);
    let (mogul, _) = round_off(sample(Relief::Moguls).0 * fx!(1.7));
    let mogul_height = mogul_field(at, difficulty, field).mix(MILD_MOGULS, MOGULS.at(difficulty));
    height += texture * TEXTURE + mogul * mogul_height;
    (height, lie_per_km / 1000 + Vec2::new(side_slope * at.x.sign(), -GRADE))
}

#[inline(always)]
fn mogul_field(at: Vec2, difficulty: Fx, noise: Fx) -> Fx {
    (noise - MOGUL_FIELD_LEVEL.at(difficulty)).ease(Fx::ZERO, fx!(0.12)) * outside_apron(at)
}

/// What random numbers are drawn for. Each has a stream of its own, so that changing one leaves the rest.
#[derive(Clone, Copy)]
pub(super) enum RngStream {
    RegionEdges,
    RegionKinds,
    Lifts,
    Park,
    Scatter,
}

/// Bends noise to meet -1 and 1 level, so that most crests come near the full height. Also gives the
/// slope of that bend.
#[inline(always)]
fn round_off(value: Fx) -> (Fx, Fx) {
    let value = value.within(Fx::ONE);
    let square = value * value;
    (value * (fx!(3) - square) / 2, (Fx::ONE - square) * 3 / 2)
}

/// The height and slope of the valley's side at a distance from the middle.
#[inline(always)]
fn valley(distance: Fx) -> (Fx, Fx) {
    let mut height = Fx::ZERO;
    let mut slope = Fx::ZERO;
    for ValleyBend { steepening, from, to } in VALLEY {
        if distance > from {
            let share = distance.ramp(from, to);
            height += steepening * ((distance.min(to) - from) * share / 2 + (distance - to).max(Fx::ZERO));
            slope += steepening * share;
        }
    }
    (height, slope)
}

#[inline(always)]
fn outside_apron(at: Vec2) -> Fx {
    if at.z > START_APRON.to {
        return Fx::ONE;
    }
    START_APRON.ease(at.z.abs().max(at.x.abs()))
}

/// Top speed goes with the inverse root of drag.
fn drag(depth: Fx) -> Fx {
    let mut top_speed = GLIDE[0].km_per_hour;
    for [upper, lower] in GLIDE.array_windows() {
        top_speed += (lower.km_per_hour - upper.km_per_hour) * depth.ramp(upper.depth, lower.depth);
    }
    (GLIDE[0].km_per_hour / top_speed).squared()
}
