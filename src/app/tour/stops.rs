//! The table of the tour. After a change to it, make the stored runs again: see docs/tour.md.

use super::Goal::*;
use super::{Move, Rival, Stop, Venue};
use powderline_sim::Pilot;
use powderline_sim::mountain::PlaceKind::*;

// Each rival rides in the same way wherever they are met.
const ASTER: Rival = (3, Pilot::Medium);
const SPROUT: Rival = (4, Pilot::Easy);
const BLUSH: Rival = (5, Pilot::Easy);
const INDIGO: Rival = (6, Pilot::Plain);
const ROOK: Rival = (7, Pilot::Hard);
const CLEM: Rival = (8, Pilot::Medium);
const FIR: Rival = (9, Pilot::Plain);
const WISP: Rival = (10, Pilot::Medium);
const SLOE: Rival = (12, Pilot::Rival);

/// The lesson, and then the stops. A stop's index is the number that it is shown with.
pub static STOPS: [Stop; 21] = [
    Stop {
        id: "lesson",
        name: "The Lesson",
        idea: "Two minutes on a wide, gentle slope, one move at a time.",
        seed: 4,
        venue: Venue::Lesson,
        rivals: &[],
        goals: [Learn(Move::Steer, Move::Brake), Learn(Move::Pop, Move::Land), Learn(Move::Boost, Move::Boost)],
    },
    Stop {
        id: "first-light",
        name: "First Light",
        idea: "Sunrise over a headwall and a frozen lake. Tuck on the straights, and stand up to turn.",
        seed: 413,
        venue: Venue::Mountain(830),
        rivals: &[],
        goals: [Speed(105), Carves(2), Time(58)],
    },
    Stop {
        id: "amber-gully",
        name: "Amber Gully",
        idea: "S bends between high walls, in the last of the sun. One long edge is quicker than many short ones.",
        seed: 3370,
        venue: Venue::Mountain(660),
        rivals: &[SPROUT],
        goals: [CarvesIn(Gully, 1), KeepTo(Gully), Beat],
    },
    Stop {
        id: "first-tracks",
        name: "First Tracks",
        idea: "A banked course with a sling to start. The coins show the quick line.",
        seed: 11,
        venue: Venue::Stage(1),
        rivals: &[],
        goals: [Carves(1), Coins(25), Time(38)],
    },
    Stop {
        id: "bluebird",
        name: "Bluebird",
        idea: "Not a cloud, and the biggest kicker in the resort is straight ahead.",
        seed: 958,
        venue: Venue::Mountain(600),
        rivals: &[],
        goals: [Grabs(1), Spin(360), Boost(2)],
    },
    Stop {
        id: "the-leap",
        name: "The Leap",
        idea: "At the fork, blue goes round the cliff and orange goes over it.",
        seed: 12485,
        venue: Venue::Mountain(820),
        rivals: &[BLUSH],
        goals: [Bold(CliffBand), Beat, Speed(110)],
    },
    Stop {
        id: "lamplight",
        name: "Lamplight",
        idea: "A race through the village in the blue hour. Sit behind a rider, and then pass.",
        seed: 6273,
        venue: Venue::Mountain(830),
        rivals: &[CLEM, SPROUT, BLUSH],
        goals: [Bold(Village), Draft(2), Place(1)],
    },
    Stop {
        id: "hush",
        name: "Hush",
        idea: "Snow falls in the deep forest. A trunk lies by the track, and the pillows are below.",
        seed: 9754,
        venue: Venue::Mountain(810),
        rivals: &[],
        goals: [KeepTo(ForestTrack), Grinds(1), Bold(Pillows)],
    },
    Stop {
        id: "air-mail",
        name: "Air Mail",
        idea: "A kicker or a rail on every straight. Tricks pay for boost.",
        seed: 61,
        venue: Venue::Stage(6),
        rivals: &[],
        goals: [Flips(1), Grinds(2), Points(3000)],
    },
    Stop {
        id: "five-berms",
        name: "Five Berms",
        idea: "A slalom at dusk that is tighter than a tuck holds. Stand up, and turn early.",
        seed: 5896,
        venue: Venue::Mountain(940),
        rivals: &[],
        goals: [CarvesIn(BankedSlalom, 2), Carves(8), Time(50)],
    },
    Stop {
        id: "blue-ice",
        name: "Blue Ice",
        idea: "Carry your speed over the lake, because two crevasses come next.",
        seed: 2405,
        venue: Venue::Mountain(820),
        rivals: &[WISP],
        goals: [Bold(Glacier), Boost(3), Beat],
    },
    Stop {
        id: "floodlights",
        name: "Floodlights",
        idea: "A trick contest under the stars. A repeat pays less, so mix them up.",
        seed: 65,
        venue: Venue::Park,
        rivals: &[ASTER, CLEM],
        goals: [Spin(540), Perfect(4), Place(1)],
    },
    Stop {
        id: "rock-garden",
        name: "Rock Garden",
        idea: "Boulders to thread and walls to jump, under a sky on fire.",
        seed: 23,
        venue: Venue::Stage(2),
        rivals: &[],
        goals: [Coins(30), Spotless, Time(46)],
    },
    Stop {
        id: "knife-edge",
        name: "Knife Edge",
        idea: "A spine with nothing to either side, and a cliff at its foot.",
        seed: 1489,
        venue: Venue::Mountain(870),
        rivals: &[INDIGO],
        goals: [Bold(Ridge), BoldWays(2), Beat],
    },
    Stop {
        id: "white-thunder",
        name: "White Thunder",
        idea: "The storm has let the whole face go, and it gains on you with every second.",
        seed: 1970,
        venue: Venue::Avalanche,
        rivals: &[],
        goals: [Distance(1200), BoldWays(4), Distance(2500)],
    },
    Stop {
        id: "northern-lights",
        name: "Northern Lights",
        idea: "Ice all the way, under the aurora. Turn before you are on it.",
        seed: 17480,
        venue: Venue::Mountain(850),
        rivals: &[],
        goals: [Bold(IceCave), Bold(Glacier), Time(44)],
    },
    Stop {
        id: "the-derby",
        name: "The Derby",
        idea: "Speed excites the crowd, and its crates add speed. Save the brake for the hairpins.",
        seed: 45,
        venue: Venue::Derby,
        rivals: &[SLOE],
        goals: [Speed(140), Time(120), Beat],
    },
    Stop {
        id: "moon-road",
        name: "Moon Road",
        idea: "Through the moonlit pines, over the road, and off the big air.",
        seed: 16066,
        venue: Venue::Mountain(990),
        rivals: &[FIR],
        goals: [Bold(RoadGap), Spin(720), Beat],
    },
    Stop {
        id: "the-serpent",
        name: "The Serpent",
        idea: "Steep hairpins in falling snow. Here, one wipeout ends the run.",
        seed: 59,
        venue: Venue::SuddenDeath(5),
        rivals: &[],
        goals: [Time(80), Coins(40), Time(62)],
    },
    Stop {
        id: "last-one-down",
        name: "Last One Down",
        idea: "A blizzard at night. Each round, the avalanche takes whoever is last.",
        seed: 124,
        venue: Venue::Knockout,
        rivals: &[FIR, ASTER, WISP, CLEM, SPROUT],
        goals: [Place(4), Place(2), Place(1)],
    },
    Stop {
        id: "the-crown",
        name: "The Crown",
        idea: "Two kilometres from the summit, with four forks, against the best on the mountain.",
        seed: 677,
        venue: Venue::Mountain(2000),
        rivals: &[ROOK, FIR, INDIGO, WISP],
        goals: [BoldWays(4), Place(3), Beat],
    },
];
