//! How the light and the air look at one point of a run, once the weather has had its way.

use super::{Conditions, TimeOfDay, Weather};
use crate::math::Ramp;
use crate::palette::hex;
use glam::{FloatExt, Vec3};
use std::f32::consts::TAU;

/// The light and the air at one point of a run, by day or by night. At night the "sun" is the moon or the sky's glow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Daylight {
    /// The unit vector towards the sun. It never changes during a race, since still shadows are baked from it.
    pub sun: Vec3,
    /// The same for the far ranges, where a lower sun shows their shape.
    pub sun_on_ranges: Vec3,
    /// Where the sun's disc and its glow are drawn: further ahead and lower, to be in the picture.
    pub disc: Vec3,
    /// Snow that faces the sun.
    pub sunlit: Vec3,
    /// Snow in shadow.
    pub shade: Vec3,
    /// Snow that faces the sun on the far ranges.
    pub sunlit_ranges: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// The air deep in the valley.
    pub valley: Vec3,
    /// Added to the air towards the disc.
    pub glow: Vec3,

    // The rest are from 0 to 1.
    /// 0 by day and 1 at night.
    pub darkness: f32,
    /// How crisp the sunshine is, and so how much anything glints.
    pub sun_strength: f32,
    /// How brightly the lamps along the run shine.
    pub floodlights: f32,
    /// How dark the shadows of high cloud are.
    pub cloud_shadows: f32,
    /// How hard it snows.
    pub snowfall: f32,
    /// How far the view is closed in by cloud or by falling snow.
    pub mist: f32,
    pub wind: f32,
    /// How far the eye is under a roof, where nothing falls or blows.
    pub shelter: f32,
}

/// The metres to which the thickest mist leaves the air clear.
const MIST_CLEAR_WITHIN: f32 = 22.0;
/// The thickest mist hides half of what is this many metres further off.
const MIST_HALF_DISTANCE: f32 = 80.0;

impl Conditions {
    /// The light that is seen from so many metres down the run.
    pub fn daylight_at(&self, metres_down: f32) -> Daylight {
        let mut light = self.prevailing_light();
        if self.time == TimeOfDay::Dusk {
            // Snow brings the night on early.
            const METRES_LOST_TO_SNOW: f32 = 1100.0;
            light.deepen_dusk(metres_down + if self.weather == Weather::Snow { METRES_LOST_TO_SNOW } else { 0.0 });
        }
        match self.weather {
            Weather::Clear => {}
            Weather::Cloudy => light.enter_cloud(self.depth_in_cloud(metres_down)),
            Weather::Snow => light.add_squall(metres_down),
        }
        light
    }

    /// The light without what changes along the run. The backdrop is baked in it.
    pub(crate) fn prevailing_light(&self) -> Daylight {
        // How overcast it is.
        const UNDER_HIGH_CLOUD: f32 = 0.15;
        const IN_SNOW: f32 = 0.8;
        /// Takes some of the blue out of shade.
        const STORM_GREY: Vec3 = Vec3::new(1.0, 0.95, 0.86);
        const STORM_DARKNESS: f32 = 0.62;

        let mut light = self.clear_sky();
        match self.weather {
            Weather::Clear => {}
            Weather::Cloudy => {
                light.overcast(light.cloud_colour(), UNDER_HIGH_CLOUD);
                light.cloud_shadows = 1.0 - light.darkness;
            }
            // A sky that is darker than the snow lets the flakes show against it.
            Weather::Snow => {
                light.overcast(light.cloud_colour().lerp(light.shade * STORM_GREY, STORM_DARKNESS), IN_SNOW)
            }
        }
        light
    }

    /// From 0 outside the layer of cloud to 1 in the thick of it. A long run meets one layer after another.
    fn depth_in_cloud(&self, metres_down: f32) -> f32 {
        const METRES_BETWEEN_LAYERS: f32 = 2600.0;
        const BY_METRES_FROM_MIDDLE: Ramp = Ramp { zero_at: 210.0, one_at: 40.0 };
        let layers_down = (metres_down - self.cloud_layer_at) / METRES_BETWEEN_LAYERS;
        BY_METRES_FROM_MIDDLE.at((layers_down - layers_down.round()).abs() * METRES_BETWEEN_LAYERS)
    }
}

impl Daylight {
    /// Snow in a shadow, with the sun that scatters into it. `lighting.glsl` has the same.
    pub(crate) fn snow_shade(&self) -> Vec3 {
        const SCATTERED: Vec3 = Vec3::new(0.17, 0.23, 0.48);
        self.shade + (self.sunlit - self.shade) * SCATTERED
    }

    /// The metres to which the mist leaves the air clear, and its density for each metre past that. `haze_amount` in
    /// `lighting.glsl` takes these.
    pub(crate) fn mist_profile(&self) -> MistProfile {
        MistProfile { clear_within: MIST_CLEAR_WITHIN, density: self.mist * self.mist / MIST_HALF_DISTANCE }
    }

    /// What a floodlight multiplies the light by, in the middle of its pool. The snow there is all but white: a
    /// warmer light would turn ice and spray to the colour of mud.
    pub(crate) fn floodlight_gain(&self) -> Vec3 {
        const SNOW_IN_A_POOL: Vec3 = Vec3::new(0.93, 0.915, 0.9);
        const MEAN_SUNSHINE: f32 = 0.82;
        Vec3::ONE.lerp(SNOW_IN_A_POOL / self.shade.lerp(self.sunlit, MEAN_SUNSHINE), self.floodlights)
    }

    /// In m/s. It blows across the run, from the sun's side.
    pub(crate) fn wind_velocity(&self) -> Vec3 {
        const GALE: f32 = 9.0;
        Vec3::X * -self.sun.x.signum() * self.wind * GALE
    }

    /// The colour of cloud that is lit through and through.
    pub(crate) fn cloud_colour(&self) -> Vec3 {
        const SUNSHINE_BY_DAY: f32 = 0.76;
        const SUNSHINE_AT_NIGHT: f32 = 0.3;
        const SKYLIGHT: f32 = 0.3;
        let sunshine = SUNSHINE_BY_DAY.lerp(SUNSHINE_AT_NIGHT, self.darkness);
        self.shade.lerp(self.sunlit, sunshine).lerp(self.horizon, SKYLIGHT)
    }

    /// Draws the sky and the shadows towards the colour of a `cloud`, by a share from 0 to 1.
    fn overcast(&mut self, cloud: Vec3, share: f32) {
        const SHADE_LIFTED: f32 = 0.12;
        const SUN_DULLED: f32 = 0.14;
        const SKY_DARKENED: f32 = 0.3;
        const VALLEY_DARKENED: f32 = 0.35;
        const GLOW_LOST: f32 = 0.6;
        self.zenith = self.zenith.lerp(cloud.lerp(self.shade, SKY_DARKENED), share);
        self.horizon = self.horizon.lerp(cloud, share);
        self.valley = self.valley.lerp(cloud.lerp(self.shade, VALLEY_DARKENED), share);
        self.shade = self.shade.lerp(cloud, share * SHADE_LIFTED);
        self.sunlit = self.sunlit.lerp(cloud, share * SUN_DULLED * (1.0 - self.darkness));
        self.sunlit_ranges = self.sunlit_ranges.lerp(self.sunlit, share);
        self.glow *= 1.0 - share * GLOW_LOST;
        self.sun_strength *= 1.0 - share;
    }

    fn enter_cloud(&mut self, depth: f32) {
        const OVERCAST_INSIDE: f32 = 0.9;
        self.overcast(self.cloud_colour(), depth * OVERCAST_INSIDE);
        self.cloud_shadows *= 1.0 - depth;
        self.mist = depth;
    }

    fn add_squall(&mut self, metres_down: f32) {
        const METRES_BETWEEN_SQUALLS: f32 = 900.0;
        const LIGHTEST_SNOWFALL: f32 = 0.5;
        const THINNEST_MIST: f32 = 0.22;
        const THICKEST_MIST: f32 = 0.44;
        let squall = 0.5 - 0.5 * (metres_down / METRES_BETWEEN_SQUALLS * TAU).cos();
        self.snowfall = LIGHTEST_SNOWFALL.lerp(1.0, squall);
        self.mist = THINNEST_MIST.lerp(THICKEST_MIST, squall);
    }

    /// The sun leaves the slope while it still reddens the peaks, and the floodlights come on.
    fn deepen_dusk(&mut self, metres_down: f32) {
        const BY_METRES_DOWN: Ramp = Ramp { zero_at: 650.0, one_at: 1250.0 };
        const LAST_SUNLIT: Vec3 = hex(0x98a8e8);
        const LAST_SHADE: Vec3 = hex(0x3c4ca0);
        const DARKEST: f32 = 0.7;
        let lateness = BY_METRES_DOWN.at(metres_down);
        self.sunlit = self.sunlit.lerp(LAST_SUNLIT, lateness);
        self.shade = self.shade.lerp(LAST_SHADE, lateness);
        self.darkness = self.darkness.lerp(DARKEST, lateness);
        self.floodlights = self.floodlights.lerp(1.0, lateness);
    }
}

/// How the mist thickens with distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MistProfile {
    /// In metres.
    pub clear_within: f32,
    /// For each metre past that.
    pub density: f32,
}
