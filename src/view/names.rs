//! What the player reads for the simulation's regions and endings.

use powderline_sim::Ending;
use powderline_sim::mountain::RegionKind;

/// The name of a kind of region.
pub fn region_name(kind: RegionKind) -> &'static str {
    match kind {
        RegionKind::OpenSlopes => "Open Slopes",
        RegionKind::DeepWoods => "Deep Woods",
        RegionKind::BoulderField => "Boulder Field",
        RegionKind::SnowPark => "Snow Park",
        RegionKind::AlpineBowl => "Alpine Bowl",
        RegionKind::Piste => "The Piste",
    }
}

/// How a run ended, as a heading.
pub fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "Finished",
        Ending::Buried => "Buried",
        Ending::WipedOut => "Wiped out",
        Ending::OutOfSteam => "Out of steam",
        Ending::Survived => "Last one riding",
    }
}
