//! The table of light under a clear sky, for each time of day and each kind of night.

use super::{Conditions, Daylight, NightSky, TimeOfDay};
use crate::palette::hex;
use glam::Vec3;

impl Conditions {
    /// The light before any weather. The sun stands to one side, so that shadows lie across the run.
    pub(super) fn clear_sky(&self) -> Daylight {
        let towards = |azimuth_degrees: f32, elevation_degrees: f32| {
            let azimuth = azimuth_degrees.to_radians() * self.sun_side;
            let elevation = elevation_degrees.to_radians();
            Vec3::new(azimuth.sin() * elevation.cos(), elevation.sin(), azimuth.cos() * elevation.cos())
        };
        let day = Daylight { sun_strength: 1.0, wind: self.wind, ..Daylight::default() };
        let night = Daylight { darkness: 1.0, floodlights: 1.0, sun_strength: 0.6, ..day };
        match (self.time, self.night_sky) {
            (TimeOfDay::Morning, _) => Daylight {
                sun: towards(72.0, 25.0),
                sun_on_ranges: towards(88.0, 15.0),
                disc: towards(72.0, 14.0),
                sunlit: hex(0xfff6e8),
                shade: hex(0x7597d4),
                sunlit_ranges: hex(0xfff0dc),
                zenith: hex(0x3c82d8),
                horizon: hex(0xd6e8f8),
                valley: hex(0x84ace0),
                glow: hex(0x503410),
                ..day
            },
            (TimeOfDay::Noon, _) => Daylight {
                sun: towards(84.0, 40.0),
                sun_on_ranges: towards(100.0, 34.0),
                disc: towards(84.0, 40.0),
                sunlit: hex(0xfffdf6),
                shade: hex(0x6f9ce0),
                sunlit_ranges: hex(0xfffdf6),
                zenith: hex(0x0d4fc0),
                horizon: hex(0x92c8f8),
                valley: hex(0x5890dc),
                glow: hex(0x302c1c),
                ..day
            },
            (TimeOfDay::GoldenHour, _) => Daylight {
                sun: towards(54.0, 16.0),
                sun_on_ranges: towards(62.0, 10.0),
                disc: towards(27.0, 2.0),
                sunlit: hex(0xffe6bc),
                shade: hex(0x8c94d4),
                sunlit_ranges: hex(0xffcf8c),
                zenith: hex(0x6088cc),
                horizon: hex(0xffc890),
                valley: hex(0xa88cb8),
                glow: hex(0x6a4610),
                ..day
            },
            (TimeOfDay::Dusk, _) => Daylight {
                sun: towards(62.0, 15.0),
                sun_on_ranges: towards(104.0, 4.0),
                disc: towards(58.0, -6.0),
                sunlit: hex(0xf0c6c4),
                shade: hex(0x566cbe),
                sunlit_ranges: hex(0xffa484),
                zenith: hex(0x24388c),
                horizon: hex(0xf8b098),
                valley: hex(0x4858ac),
                glow: hex(0x6e4408),
                darkness: 0.4,
                ..day
            },
            (TimeOfDay::Night, NightSky::Stars) => Daylight {
                sun: towards(70.0, 26.0),
                sun_on_ranges: towards(90.0, 20.0),
                disc: towards(40.0, -9.0),
                sunlit: hex(0x6670ac),
                shade: hex(0x282e66),
                sunlit_ranges: hex(0x5a64a4),
                zenith: hex(0x070820),
                horizon: hex(0x30306c),
                valley: hex(0x1a1c4a),
                glow: hex(0x301428),
                ..night
            },
            (TimeOfDay::Night, NightSky::Moon) => Daylight {
                sun: towards(54.0, 20.0),
                sun_on_ranges: towards(70.0, 16.0),
                disc: towards(24.0, 2.5),
                sunlit: hex(0x7c9cd0),
                shade: hex(0x223670),
                sunlit_ranges: hex(0x8cacdc),
                zenith: hex(0x040c2c),
                horizon: hex(0x1e4080),
                valley: hex(0x142654),
                glow: hex(0x203048),
                ..night
            },
            (TimeOfDay::Night, NightSky::Aurora) => Daylight {
                sun: towards(66.0, 26.0),
                sun_on_ranges: towards(80.0, 24.0),
                disc: towards(10.0, -9.0),
                sunlit: hex(0x5ea4ac),
                shade: hex(0x1e3668),
                sunlit_ranges: hex(0x60b0ac),
                zenith: hex(0x040c26),
                horizon: hex(0x12405a),
                valley: hex(0x10284c),
                glow: hex(0x04301c),
                ..night
            },
        }
    }
}
