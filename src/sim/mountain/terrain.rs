//! The bare ground: its height, what covers it, and how both change with depth.

use super::noise::{Layer, RowSampler};
use super::shape::{Landform, Shape};
use super::shaped_terrain::underlay;
use super::{Character, GRADE, Place};
use crate::{ByDepth, Fx, Interval, Rng, Seed, SnowSample, Surface, Vec2, fx};
use alloc::vec::Vec;

/// Difficulty eases in between these depths, in metres.
const DEPTH_CURVE: Interval = Interval { from: fx!(300), to: fx!(4000) };
/// Height of the long undulation, in metres either way.
const UNDULATION: ByDepth = ByDepth { top: fx!(4.5), deep: fx!(6.5) };
/// Height of the bumps in a mogul field.
pub(crate) const MOGULS: ByDepth = ByDepth { top: fx!(0.3), deep: fx!(0.45) };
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

/// The layers that make one seed's ground: noise, and on the shaped mountain a shape beneath it.
#[derive(Clone, Debug)]
pub struct Terrain {
    rng: Rng,
    /// One for each [`Relief`].
    relief: [Layer; 6],
    ice: Layer,
    powder: Layer,
    groves: Layer,
    pub(super) shape: Option<Shape>,
}

/// What the noise lies on at one point, and how much of it is left there.
#[derive(Clone, Copy)]
pub(super) struct Underlay {
    /// Metres above the mean plane.
    pub height: Fx,
    /// The rise of that per metre.
    pub lie: Vec2,
    /// Scales the long undulation.
    pub undulation: Fx,
    /// Scales the rolls and the moguls.
    pub roughness: Fx,
}

impl Underlay {
    /// The open slope's: a straight valley, with all of the noise.
    #[inline(always)]
    fn open(x: Fx) -> Self {
        let (height, slope) = valley(x.abs());
        Self { height, lie: Vec2::new(slope * x.sign(), Fx::ZERO), undulation: Fx::ONE, roughness: Fx::ONE }
    }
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
    /// The shaped mountain's ground for `seed`.
    pub fn new(seed: Seed) -> Self {
        let open = Self::open(seed);
        Self { shape: Some(Shape::new(open.rng(RngStream::Shape))), ..open }
    }

    /// The snow park's ground for `seed`.
    pub fn park(seed: Seed) -> Self {
        let open = Self::open(seed);
        Self { shape: Some(Shape::park(open.rng(RngStream::Shape))), ..open }
    }

    /// Whether it is a snow park's.
    pub fn is_park(&self) -> bool {
        self.shape.as_ref().is_some_and(|shape| shape.is_park)
    }

    /// The open slope's ground for `seed`.
    pub fn open(seed: Seed) -> Self {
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
            shape: None,
            rng,
        }
    }

    /// What kind of mountain it is. The open slope has no character.
    pub fn character(&self) -> Option<Character> {
        self.shape.as_ref().map(|shape| shape.character)
    }

    /// The places that reach between two depths, in order.
    pub fn places(&self, from: Fx, to: Fx) -> Vec<Place> {
        let mut places = Vec::new();
        for leg in self.shape.iter().flat_map(|shape| shape.legs(from, to)) {
            places.extend(leg.places.iter().filter(|place| place.to > from && place.from <= to));
        }
        places
    }

    /// The place at a depth, if there is one.
    pub fn place_at(&self, depth: Fx) -> Option<Place> {
        let leg = self.shape.as_ref()?.leg_at(depth);
        leg.places.iter().copied().find(|place| place.from <= depth && depth < place.to)
    }

    /// The landforms that reach between two depths.
    pub fn landforms(&self, from: Fx, to: Fx) -> Vec<Landform> {
        let mut landforms = Vec::new();
        for leg in self.shape.iter().flat_map(|shape| shape.legs(from, to)) {
            landforms.extend(leg.landforms.iter().filter(|form| form.along.to >= from && form.along.from <= to));
        }
        landforms
    }

    /// Metres by which a point lies outside the run, by its nearer way; negative on it.
    pub fn off_run(&self, at: Vec2) -> Fx {
        match &self.shape {
            Some(shape) => shape.leg_at(at.z).row(at.z).sculpt(at.x).off_run,
            None => at.x.abs() - super::CORRIDOR,
        }
    }

    /// The snow at a point, without kickers.
    pub fn patch(&self, at: Vec2) -> SnowSample {
        match &self.shape {
            Some(shape) => self.shaped_patch(&shape.leg_at(at.z), at),
            None => self.snow(at, Underlay::open(at.x), self.natural_cover(at).surface()),
        }
    }

    #[inline(always)]
    pub(super) fn snow(&self, at: Vec2, underlay: Underlay, surface: Surface) -> SnowSample {
        let difficulty = Self::difficulty(at.z);
        let (height, lie) = relief(at, difficulty, underlay, |layer| match layer {
            // The legs absorb these, so they have no part in the lie.
            Relief::Texture | Relief::Moguls | Relief::MogulFields => {
                (self.relief[layer as usize].value(at), Vec2::ZERO)
            }
            _ => self.relief[layer as usize].value_and_slope(at),
        });
        let mut sample = SnowSample::new(height, lie, surface);
        sample.difficulty = difficulty;
        sample.drag = drag(at.z);
        sample
    }

    /// The height of [`patch`](Self::patch) alone.
    pub fn height(&self, at: Vec2) -> Fx {
        let sample = |layer: Relief| (self.relief[layer as usize].value(at), Vec2::ZERO);
        let underlay = match &self.shape {
            Some(shape) => underlay(&shape.leg_at(at.z).row(at.z).sculpt(at.x)),
            None => Underlay::open(at.x),
        };
        relief(at, Self::difficulty(at.z), underlay, sample).0
    }

    /// The [`height`](Self::height) at each of `xs`, for each of `zs` in turn. It is much quicker than asking for each.
    pub fn heights(&self, xs: &[Fx], zs: &[Fx]) -> Vec<Fx> {
        let mut samplers = self.relief.each_ref().map(|layer| RowSampler::new(layer, xs));
        let needed = Relief::Crags as usize + usize::from(xs.iter().any(|x| x.abs() > CRAG_GROWTH.from));
        let mut sides: Vec<Underlay> = xs.iter().map(|&x| Underlay::open(x)).collect();
        let mut heights = Vec::with_capacity(xs.len() * zs.len());
        for &z in zs {
            for sampler in &mut samplers[..needed] {
                sampler.move_to(z);
            }
            if let Some(shape) = &self.shape {
                let leg = shape.leg_at(z);
                let row = leg.row(z);
                for (side, &x) in sides.iter_mut().zip(xs) {
                    *side = underlay(&row.sculpt(x));
                }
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
        match &self.shape {
            Some(shape) => self.shaped_cover(&shape.leg_at(at.z).row(at.z).sculpt(at.x), at),
            None => self.natural_cover(at),
        }
    }

    /// What the noise alone covers it with.
    pub(super) fn natural_cover(&self, at: Vec2) -> Cover {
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

/// The height and the lie, from what lies under the noise there and from each layer's value and slope.
#[inline(always)]
fn relief(at: Vec2, difficulty: Fx, underlay: Underlay, sample: impl Fn(Relief) -> (Fx, Vec2)) -> (Fx, Vec2) {
    let mut height = underlay.height - at.z * GRADE;
    let mut lie_per_km = Vec2::ZERO;

    if underlay.undulation > Fx::ZERO {
        let size = UNDULATION.at(difficulty) * underlay.undulation;
        let (long, long_slope) = sample(Relief::Undulation);
        let (long, gain) = round_off(long * fx!(1.15));
        height += long * size;
        lie_per_km += long_slope * (gain * fx!(1.15) * size);
    }

    if underlay.roughness > Fx::ZERO {
        let size = ROLLS * underlay.roughness;
        let (roll, roll_slope) = sample(Relief::Rolls);
        height += roll * size;
        lie_per_km += roll_slope * size;

        let (field, _) = sample(Relief::MogulFields);
        let (texture, _) = sample(Relief::Texture);
        let (mogul, _) = round_off(sample(Relief::Moguls).0 * fx!(1.7));
        let mogul_height = mogul_field(at, difficulty, field).mix(MILD_MOGULS, MOGULS.at(difficulty));
        height += (texture * TEXTURE + mogul * mogul_height) * underlay.roughness;
    }

    if at.x.abs() > CRAG_GROWTH.from {
        let size = CRAG_GROWTH.ramp(at.x.abs()) * CRAG_HEIGHT;
        let (crag, crag_slope) = sample(Relief::Crags);
        height += crag * size;
        lie_per_km += crag_slope * size;
    }

    (height, lie_per_km / 1000 + underlay.lie - Vec2::new(Fx::ZERO, GRADE))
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
    Shape,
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
pub(super) fn valley(distance: Fx) -> (Fx, Fx) {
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
