//! The times of day and the kinds of weather. A course may name them, but they are only seen and heard.

use core::str::FromStr;

/// When a race is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeOfDay {
    /// A low, pale sun.
    Morning,
    /// A high, white one.
    Noon,
    /// A low, warm one.
    GoldenHour,
    /// Just after sunset.
    Dusk,
    /// Under floodlights.
    Night,
}

/// What the sky is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weather {
    /// No cloud.
    Clear,
    /// High cloud whose shadows cross the snow, and a layer of it that the run dives through.
    Cloudy,
    /// Snowfall, which comes and goes in squalls.
    Snow,
}

impl TimeOfDay {
    /// In the day's order.
    pub const ALL: [Self; 5] = [Self::Morning, Self::Noon, Self::GoldenHour, Self::Dusk, Self::Night];

    /// For a player to read.
    pub fn name(self) -> &'static str {
        match self {
            Self::Morning => "morning",
            Self::Noon => "noon",
            Self::GoldenHour => "golden hour",
            Self::Dusk => "dusk",
            Self::Night => "night",
        }
    }

    /// Its name in one word, which is what [`FromStr`] reads.
    pub fn id(self) -> &'static str {
        if self == Self::GoldenHour { "golden" } else { self.name() }
    }

    /// Whether the sun is up.
    pub fn is_daytime(self) -> bool {
        !matches!(self, Self::Dusk | Self::Night)
    }
}

impl Weather {
    /// From the fairest.
    pub const ALL: [Self; 3] = [Self::Clear, Self::Cloudy, Self::Snow];

    /// For a player to read, and what [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Cloudy => "cloudy",
            Self::Snow => "snow",
        }
    }
}

impl FromStr for TimeOfDay {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|time| time.id() == text).ok_or("a time is morning, noon, golden, dusk or night")
    }
}

impl FromStr for Weather {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|weather| weather.name() == text).ok_or("the weather is clear, cloudy or snow")
    }
}
