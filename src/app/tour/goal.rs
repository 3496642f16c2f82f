//! The kinds of goal, and their words.

use super::Move;
use crate::text::{capitalised, counted, listed, speed};
use powderline_sim::mountain::PlaceKind;

/// Something to do in one run. A trick counts only if it is landed cleanly.
#[derive(Clone, Copy)]
pub enum Goal {
    /// Do the lesson's moves, from the first of these to the second.
    Learn(Move, Move),
    /// Reach this many km/h.
    Speed(u32),
    /// Hold a clean edge through this many bends.
    Carves(u32),
    /// The same, inside one place.
    CarvesIn(PlaceKind, u32),
    /// Ride through a place without deep snow, a wipeout or a reset.
    KeepTo(PlaceKind),
    /// Ride a fork's bold way to its end, without a wipeout or a reset.
    Bold(PlaceKind),
    /// The same, at this many forks.
    BoldWays(u32),
    Grabs(u32),
    /// Land a spin of this many degrees, or more.
    Spin(u32),
    Flips(u32),
    /// Leave this many rails or trunks without slipping off.
    Grinds(u32),
    /// Land this many aerial tricks perfectly.
    Perfect(u32),
    /// Earn this many points of boost.
    Points(u32),
    Coins(u32),
    /// Boost for this many seconds in all.
    Boost(u32),
    /// Draft for this many seconds in all.
    Draft(u32),
    /// Get this many metres down.
    Distance(u32),
    /// Finish without hitting anything.
    Spotless,
    /// Finish within this many seconds.
    Time(u32),
    /// Finish ahead of the stop's first rival.
    Beat,
    /// End in this place or a better one.
    Place(u32),
}

impl Goal {
    /// What it asks, short enough for the HUD of a phone.
    pub(super) fn text(self, chief_rival: &str, miles: bool) -> String {
        let some = |verb: &str, count: u32, noun: &str| match count {
            1 => format!("{verb} a {noun}"),
            _ => format!("{verb} {}", counted(count as usize, noun)),
        };
        match self {
            Self::Learn(first, last) => {
                let moves = &Move::ALL[first as usize..=last as usize];
                capitalised(&listed(&moves.iter().map(|step| step.word().into()).collect::<Vec<_>>()))
            }
            Self::Speed(kmh) => format!("Reach {}", speed(kmh as f32, miles)),
            Self::Carves(count) => some("Carve", count, "bend"),
            Self::CarvesIn(place, count) => format!("{} of the {}", some("Carve", count, "bend"), short_name(place)),
            Self::KeepTo(place) => format!("No deep snow in the {}", short_name(place)),
            Self::Bold(fork) => bold_way(fork).into(),
            Self::BoldWays(count) => some("Take", count, "bold way"),
            Self::Grabs(count) => some("Land", count, "grab"),
            Self::Spin(degrees) => format!("Land a {degrees}"),
            Self::Flips(count) => some("Land", count, "flip"),
            Self::Grinds(count) => some("Finish", count, "grind"),
            Self::Perfect(count) => some("Land", count, "perfect trick"),
            Self::Points(points) => format!("Score {points} points"),
            Self::Coins(count) => some("Take", count, "coin"),
            Self::Boost(seconds) => format!("Boost for {seconds} s"),
            Self::Draft(seconds) => format!("Draft for {seconds} s"),
            Self::Distance(metres) => format!("Outrun it for {metres} m"),
            Self::Spotless => "Finish without a hit".into(),
            Self::Time(seconds) => format!("Finish in {}:{:02}", seconds / 60, seconds % 60),
            Self::Beat => format!("Beat {chief_rival}"),
            Self::Place(1) => "Win".into(),
            Self::Place(place) => format!("End in the top {place}"),
        }
    }

    /// How to do it, for a player who has just missed it.
    pub fn tip(self) -> &'static str {
        match self {
            Self::Learn(..) => "The lesson asks again for any move that you have missed, until the line.",
            Self::Speed(_) => "Tuck, and keep straight where it is steep. Boost takes you faster still.",
            Self::Carves(_) | Self::CarvesIn(..) => {
                "Come in at speed, and keep leaning into the bend without a skid, until it ends."
            }
            Self::KeepTo(_) => "Stay between the poles. Stand up out of the tuck, and turn before the bend.",
            Self::Bold(PlaceKind::Glacier | PlaceKind::RoadGap) => {
                "Follow the orange dye. Hold jump on the way in, and let go at the red and black band."
            }
            Self::Bold(_) | Self::BoldWays(_) => "Follow the orange dye from the BOLD board to the end, and stay up.",
            Self::Grabs(_) => "Press grab in the air, and hold it for a moment.",
            Self::Spin(_) => "Pop at the lip, and then steer. Let go a little early, and the board straightens itself.",
            Self::Flips(_) => "In big air, press tuck or brake afresh. Let go when you are nearly round.",
            Self::Grinds(_) => "Ride straight onto the low end, and steer against the lean that the meter shows.",
            Self::Perfect(_) => "Let go of everything, the grab too, well before you land.",
            Self::Points(_) => "Spin, flip and grab in one jump, and do not repeat yourself.",
            Self::Coins(_) => "The coins lie on the quick line. Look for the next row as you leave each one.",
            Self::Boost(_) => "Tricks off a lip, and clean carves, fill the meter. Then hold boost.",
            Self::Draft(_) => "Let a rider get ahead, and then follow close behind them, in their track.",
            Self::Spotless => "Keep off the fence, brake a little before the rocks, and jump the low ones.",
            Self::Distance(_) | Self::Time(_) | Self::Beat | Self::Place(_) => {
                "Tuck wherever you can, keep out of the deep snow, and spend your boost."
            }
        }
    }
}

fn short_name(place: PlaceKind) -> &'static str {
    match place {
        PlaceKind::Gully => "gully",
        PlaceKind::BankedSlalom => "slalom",
        PlaceKind::ForestTrack => "forest",
        other => other.title(),
    }
}

fn bold_way(fork: PlaceKind) -> &'static str {
    match fork {
        PlaceKind::CliffBand => "Take the cliff",
        PlaceKind::Ridge => "Ride the ridge",
        PlaceKind::Glacier => "Jump the crevasses",
        PlaceKind::IceCave => "Ride the ice cave",
        PlaceKind::Pillows => "Drop the pillows",
        PlaceKind::RoadGap => "Jump the road",
        _ => "Ride the barn's roof",
    }
}
