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
            // Sunrise, with the peaks still pink.
            (TimeOfDay::Morning, _) if self.alternative_palette => Daylight {
                sun: towards(58.0, 18.0),
                sun_on_ranges: towards(80.0, 8.0),
                disc: towards(30.0, 0.5),
                sunlit: hex(0xffeae0),
                shade: hex(0x7c9cdc),
                sunlit_ranges: hex(0xffd4c4),
                zenith: hex(0x58a4dc),
                horizon: hex(0xffdcd8),
                valley: hex(0x8cb0e4),
                glow: hex(0x402c08),
                ..day
            },
            (TimeOfDay::Morning, _) => Daylight {
                sun: towards(72.0, 25.0),
                sun_on_ranges: towards(88.0, 15.0),
                disc: towards(72.0, 14.0),
                sunlit: hex(0xfff4e4),
                shade: hex(0x7597d4),
                sunlit_ranges: hex(0xfff0dc),
                zenith: hex(0x3c82d8),
                horizon: hex(0xd6e8f8),
                valley: hex(0x84ace0),
                glow: hex(0x503410),
                ..day
            },
            (TimeOfDay::Noon, _) => Daylight {
                sun: towards(84.0, 33.0),
                sun_on_ranges: towards(100.0, 34.0),
                disc: towards(84.0, 40.0),
                sunlit: hex(0xfffdf6),
                shade: hex(0x6494dc),
                sunlit_ranges: hex(0xfffdf6),
                zenith: hex(0x0d4fc0),
                horizon: hex(0x92c8f8),
                valley: hex(0x5890dc),
                glow: hex(0x302c1c),
                ..day
            },
            // A sky on fire.
            (TimeOfDay::GoldenHour, _) if self.alternative_palette => Daylight {
                sun: towards(52.0, 14.0),
                sun_on_ranges: towards(58.0, 7.0),
                disc: towards(21.0, 0.0),
                sunlit: hex(0xffe3c8),
                shade: hex(0x9896d2),
                sunlit_ranges: hex(0xffb070),
                zenith: hex(0x8868b4),
                horizon: hex(0xff9c64),
                valley: hex(0xa070b0),
                glow: hex(0x705010),
                ..day
            },
            (TimeOfDay::GoldenHour, _) => Daylight {
                sun: towards(54.0, 16.0),
                sun_on_ranges: towards(62.0, 10.0),
                disc: towards(27.0, 2.0),
                sunlit: hex(0xffebd0),
                shade: hex(0x999ad8),
                sunlit_ranges: hex(0xffcf8c),
                zenith: hex(0x6088cc),
                horizon: hex(0xffc890),
                valley: hex(0x9088c4),
                glow: hex(0x6a4610),
                ..day
            },
            // The blue hour, with a last amber band along the skyline.
            (TimeOfDay::Dusk, _) if self.alternative_palette => Daylight {
                sun: towards(66.0, 17.0),
                sun_on_ranges: towards(110.0, 3.0),
                disc: towards(24.0, -7.0),
                sunlit: hex(0xb4c8f4),
                shade: hex(0x4060b4),
                sunlit_ranges: hex(0xffa8a4),
                zenith: hex(0x102c78),
                horizon: hex(0x78a8d4),
                valley: hex(0x2c54a4),
                glow: hex(0xff6800),
                darkness: 0.5,
                floodlights: 0.85,
                ..day
            },
            (TimeOfDay::Dusk, _) => Daylight {
                sun: towards(62.0, 15.0),
                sun_on_ranges: towards(104.0, 4.0),
                disc: towards(58.0, -6.0),
                sunlit: hex(0xffd0c8),
                shade: hex(0x6074c8),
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
                sunlit: hex(0x7080b8),
                shade: hex(0x2c346c),
                sunlit_ranges: hex(0x7484c0),
                zenith: hex(0x070820),
                horizon: hex(0x283470),
                valley: hex(0x182250),
                glow: hex(0x201424),
                ..night
            },
            (TimeOfDay::Night, NightSky::Moon) => Daylight {
                sun: towards(54.0, 20.0),
                sun_on_ranges: towards(70.0, 16.0),
                disc: towards(24.0, 2.5),
                sunlit: hex(0x809cd0),
                shade: hex(0x2a3a74),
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
                sunlit: hex(0x70a0b8),
                shade: hex(0x263e70),
                sunlit_ranges: hex(0x70bcbc),
                zenith: hex(0x040c26),
                horizon: hex(0x12405a),
                valley: hex(0x10284c),
                glow: hex(0x04301c),
                ..night
            },
        }
    }
}
