//! The six pieces. In each, A is a phrase and its answer, and B moves away and ends on a chord that leads back.

use super::Layer::{self, *};
use super::instruments::*;
use super::notation::{OCTAVE, read_name};
use super::score::{Part, Player, Score};
use crate::audio::voice::interval;
use powderline_sim::mountain::Character;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Piece {
    /// For menus and the podium.
    #[default]
    Lodge,
    Glacier,
    Forest,
    Resort,
    HighRock,
    /// For the derby and the other fenced courses.
    Derby,
}

impl Piece {
    pub const ALL: [Self; 6] = [Self::Lodge, Self::Glacier, Self::Forest, Self::Resort, Self::HighRock, Self::Derby];

    pub fn of(character: Character) -> Self {
        match character {
            Character::Glacier => Self::Glacier,
            Character::Forest => Self::Forest,
            Character::Resort => Self::Resort,
            Character::HighRock => Self::HighRock,
        }
    }

    pub(in crate::audio) fn score(self) -> &'static Score {
        match self {
            Self::Lodge => &LODGE,
            Self::Glacier => &GLACIER,
            Self::Forest => &FOREST,
            Self::Resort => &RESORT,
            Self::HighRock => &HIGH_ROCK,
            Self::Derby => &DERBY,
        }
    }

    /// The ratio that takes what is written in D major to this piece's scale, by the shorter way.
    pub(in crate::audio) fn tuning(self) -> f32 {
        let semitones = read_name(self.score().scale).0 - read_name("D").0;
        interval((semitones + OCTAVE / 2).rem_euclid(OCTAVE) - OCTAVE / 2)
    }
}

/// The MIDI keys above which parts are voiced. Each keeps to its own register, clear of the others.
const BASS: i32 = 33;
const LOW: i32 = 48;
const TENOR: i32 = 55;
const MIDDLE: i32 = 60;
const HIGH: i32 = 76;

const WHOLE_BAR: [&str; 2] = ["C---------------"; 2];
const BACKBEAT: [&str; 2] = ["....x..."; 2];

const fn part(
    layer: Layer,
    instrument: Instrument,
    register: i32,
    gain: f32,
    pan: f32,
    patterns: [&'static str; 2],
) -> Part {
    Part { layer, player: Player { instrument, register, gain, pan }, patterns }
}

const fn drum(layer: Layer, instrument: Instrument, gain: f32, pan: f32, patterns: [&'static str; 2]) -> Part {
    part(layer, instrument, WRITTEN_KEY, gain, pan, patterns)
}

const fn lead(instrument: Instrument, octaves: i32) -> Player {
    Player { instrument, register: octaves * OCTAVE, gain: 1.0, pan: 0.0 }
}

/// D major: a slow, swung groove by the fire.
const LODGE: Score = Score {
    scale: "D",
    beats_a_minute: 92.0,
    steps_a_beat: 4,
    swing: 0.18,
    gain: 0.95,
    sections: [
        [
            "Dadd9 F#5:3 A5:3 F#5:2 E5:4 D5:4",
            "Bm7 B4:3 D5:3 E5:2 F#5:8",
            "Gmaj7 r:2 B4:2 D5:2 E5:2 F#5:4 D5:4",
            "A E5:12 r:4",
            "Dadd9 F#5:3 A5:3 F#5:2 E5:4 D5:4",
            "Bm7 B4:3 D5:3 F#5:2 B5:8",
            "Asus A5:4 F#5:2 E5:2 D5:4 E5:4",
            "Dadd9 D5:12 r:4",
        ],
        [
            "Gmaj7 B5:6 A5:2 B5:4 D6:4",
            "F#m7 A5:6 F#5:2 E5:8",
            "Em7 G5:6 F#5:2 G5:4 B5:4",
            "Bm7 F#5:6 E5:2 D5:8",
            "Gmaj7 B5:6 A5:2 B5:4 D6:4",
            "F#m7 C#6:6 A5:2 F#5:8",
            "Em7 G5:4 F#5:2 E5:2 D5:4 B4:4",
            "A E5:12 r:4",
        ],
    ],
    leads: [lead(VIBRAPHONE, 0), lead(FLUTE, 0)],
    parts: &[
        part(Bed, STRINGS, TENOR, 0.6, 0.0, WHOLE_BAR),
        part(Bed, ELECTRIC_PIANO, MIDDLE, 0.8, 0.0, ["C.....C.........C.....C....3.2..", "C..1..2.C..3..2."]),
        part(Pulse, ROUND_BASS, BASS, 1.0, 0.0, ["R-----.RF---..R.", "R-----F-O---F-R-"]),
        drum(Pulse, KICK, 0.7, 0.0, ["x......o..x.....", "x.....o.x......."]),
        drum(Pulse, RIM, 0.9, -0.2, BACKBEAT),
        drum(Pulse, SHAKER, 0.8, 0.35, ["o.xo", "o.x.o.xo"]),
        drum(Drive, CLAP, 0.8, 0.0, BACKBEAT),
        part(Drive, MUTED_GUITAR, TENOR, 0.6, -0.3, ["..C..C.C", "..C...CC"]),
        part(Combo, GLOCKENSPIEL, HIGH, 0.8, -0.4, ["..1.2.3...4.3.2.", "4.3.2.3."]),
        drum(Finale, OPEN_HAT, 0.8, 0.3, ["..x."; 2]),
    ],
};

/// F sharp minor: glass over four on the floor.
const GLACIER: Score = Score {
    scale: "A",
    beats_a_minute: 126.0,
    steps_a_beat: 4,
    swing: 0.0,
    gain: 0.83,
    sections: [
        [
            "F#m7 C#5:3 F#5:3 A5:2 G#5:2 F#5:2 E5:4",
            "Dmaj7 F#5:10 r:2 E5:2 F#5:2",
            "A E5:3 C#5:3 A4:2 B4:2 C#5:2 E5:4",
            "E B4:12 r:4",
            "F#m7 C#5:3 F#5:3 A5:2 G#5:2 F#5:2 E5:4",
            "Dmaj7 F#5:10 r:2 A5:2 B5:2",
            "E B5:3 G#5:3 E5:2 F#5:2 G#5:2 E5:4",
            "F#m F#5:12 r:4",
        ],
        [
            "Dmaj7 A5:6 C#6:6 A5:4",
            "E B5:6 G#5:6 E5:4",
            "C#m7 G#5:6 B5:6 G#5:4",
            "F#m7 A5:6 F#5:6 C#5:4",
            "Bm7 D5:6 F#5:6 A5:4",
            "Dmaj7 C#6:6 A5:6 F#5:4",
            "Esus B5:12 A5:4",
            "E G#5:12 r:4",
        ],
    ],
    leads: [lead(GLASS, 0), lead(BRASS, -1)],
    parts: &[
        part(Bed, STRINGS, TENOR, 1.0, 0.0, WHOLE_BAR),
        part(Bed, MARIMBA, MIDDLE, 0.6, -0.4, ["1..3..2.1..3..4.", "1.2.3.4.3.2.3.2."]),
        part(Pulse, SYNTH_BASS, BASS, 1.0, 0.0, ["..R-..R-..R-..RO", "..RR..RR..RR..OR"]),
        drum(Pulse, KICK, 1.0, 0.0, ["x..."; 2]),
        drum(Pulse, HI_HAT, 0.9, 0.3, ["..x.", "..xo"]),
        drum(Drive, CLAP, 0.9, 0.0, BACKBEAT),
        part(Drive, MUTED_GUITAR, MIDDLE, 0.7, 0.2, ["C..C..C...C..C..", "C..C..C..C..C.C."]),
        drum(Drive, SHAKER, 0.8, -0.35, ["xo.o"; 2]),
        part(Combo, GLOCKENSPIEL, HIGH, 0.8, 0.45, ["1324", "432"]),
        drum(Finale, OPEN_HAT, 1.0, 0.3, ["..x."; 2]),
        drum(Finale, SNARE, 0.6, -0.1, ["....x..o.o..x.oo"; 2]),
    ],
};

/// G major: a jig for flute and fiddle.
const FOREST: Score = Score {
    scale: "G",
    beats_a_minute: 112.0,
    steps_a_beat: 3,
    swing: 0.0,
    gain: 0.99,
    sections: [
        [
            "G D5:2 G5:1 G5:2 A5:1 B5:3 G5:3",
            "Cadd9 E5:2 G5:1 G5:2 E5:1 D5:6",
            "Em7 B4:2 D5:1 E5:2 G5:1 B5:3 A5:2 G5:1",
            "D A5:9 r:3",
            "G D5:2 G5:1 G5:2 A5:1 B5:3 G5:3",
            "C C6:2 B5:1 A5:2 G5:1 E5:6",
            "D D5:2 F#5:1 A5:2 B5:1 A5:3 F#5:3",
            "G G5:9 r:3",
        ],
        [
            "Em B5:6 G5:3 E5:3",
            "C C6:5 B5:1 G5:6",
            "G B5:6 G5:3 D5:3",
            "D A5:5 G5:1 F#5:6",
            "Em7 E5:3 G5:3 B5:3 D6:3",
            "C C6:5 B5:1 G5:3 E5:3",
            "Am7 A5:3 G5:2 E5:1 C5:3 E5:3",
            "D D5:9 r:3",
        ],
    ],
    leads: [lead(FLUTE, 0), lead(FIDDLE, -1)],
    parts: &[
        part(Bed, STRINGS, TENOR, 0.5, 0.0, ["C-----------"; 2]),
        part(Bed, GUITAR, TENOR, 0.9, -0.35, ["123432", "135432134532"]),
        part(Pulse, ROUND_BASS, BASS, 1.0, 0.0, ["R--..RF--..F", "R-.R-.F-.O-F"]),
        drum(Pulse, KICK, 0.8, 0.0, ["x.....x....o", "x..o..x..o.."]),
        drum(Pulse, SHAKER, 1.0, 0.35, ["xoo"; 2]),
        drum(Drive, CLAP, 0.8, 0.0, ["...x.."; 2]),
        drum(Drive, TOM, 0.6, -0.2, ["..o..o..ox.o", "x.o..ox.o.oo"]),
        part(Drive, MUTED_GUITAR, MIDDLE, 0.65, 0.3, ["..CC.C", "C.CC.C"]),
        part(Combo, MARIMBA, HIGH, 0.8, 0.45, ["321", "123432"]),
        drum(Finale, SNARE, 0.55, -0.1, ["o.ox.oo.oxoo"; 2]),
        drum(Finale, OPEN_HAT, 0.9, 0.3, ["x.."; 2]),
    ],
};

/// F major: disco, with a horn section.
const RESORT: Score = Score {
    scale: "F",
    beats_a_minute: 118.0,
    steps_a_beat: 4,
    swing: 0.08,
    gain: 0.76,
    sections: [
        [
            "Gm7 r:2 D5:2 F5:1 G5:2 Bb5:3 A5:2 G5:2 F5:2",
            "C7 G5:3 E5:3 C5:4 r:6",
            "Fadd9 r:2 C5:2 E5:1 F5:2 A5:3 G5:2 F5:2 E5:2",
            "Dm7 F5:3 D5:3 A4:4 r:6",
            "Gm7 r:2 D5:2 F5:1 G5:2 Bb5:3 A5:2 G5:2 F5:2",
            "C7 G5:3 Bb5:3 C6:4 r:2 Bb5:2 G5:2",
            "F6 A5:3 F5:3 D5:2 C5:2 D5:2 G5:4",
            "F6 F5:8 r:8",
        ],
        [
            "Bbmaj7 A5:4 A5:2 F5:4 D5:2 F5:2 A5:2",
            "Am7 G5:4 G5:2 E5:6 r:4",
            "Gm7 F5:4 F5:2 D5:4 Bb4:2 D5:2 F5:2",
            "Am7 E5:4 G5:2 A5:6 r:4",
            "Bbmaj7 A5:4 A5:2 F5:4 D5:2 F5:2 A5:2",
            "Am7 C6:4 C6:2 G5:6 r:4",
            "Gm7 Bb5:3 A5:3 G5:2 F5:3 D5:3 F5:2",
            "C7 G5:10 r:6",
        ],
    ],
    leads: [lead(BRASS, 0), lead(VIBRAPHONE, 0)],
    parts: &[
        part(Bed, STRINGS, MIDDLE, 0.55, 0.0, WHOLE_BAR),
        part(Bed, ELECTRIC_PIANO, TENOR, 0.85, 0.0, ["C..C......C.....", "C.....C.....C..."]),
        part(Pulse, SYNTH_BASS, BASS, 1.0, 0.0, ["R-.R..O.R-.F..OF", "R.O.R.O.R.O.R.OO"]),
        drum(Pulse, KICK, 0.95, 0.0, ["x..."; 2]),
        drum(Pulse, HI_HAT, 0.9, 0.3, ["o.xo", "ooxo"]),
        drum(Drive, CLAP, 1.0, 0.0, ["....x.......x..o"; 2]),
        part(Drive, MUTED_GUITAR, MIDDLE, 0.7, -0.3, ["..CC.C.C..C..CC.", ".CC.C.CC"]),
        drum(Drive, OPEN_HAT, 0.8, 0.3, ["......x.", "..x."]),
        part(Combo, GLOCKENSPIEL, HIGH, 0.85, 0.45, ["1.23.4.3", "4.3.21.3"]),
        drum(Finale, TOM, 0.6, -0.35, ["...x..x....x.xx."; 2]),
        drum(Finale, SHAKER, 1.1, -0.4, ["xoxo"; 2]),
    ],
};

/// C minor: driving rock.
const HIGH_ROCK: Score = Score {
    scale: "Eb",
    beats_a_minute: 144.0,
    steps_a_beat: 4,
    swing: 0.0,
    gain: 0.79,
    sections: [
        [
            "Cm C5:6 G4:2 C5:2 D5:2 Eb5:4",
            "Cm7 D5:2 C5:2 G5:12",
            "Ab Ab5:6 G5:2 Eb5:4 C5:4",
            "Bb D5:6 Eb5:2 F5:8",
            "Cm C5:6 G4:2 C5:2 D5:2 Eb5:4",
            "Eb F5:2 G5:2 Bb5:12",
            "Bb Bb5:4 F5:4 Eb5:2 D5:2 Bb4:4",
            "Cm C5:12 r:4",
        ],
        [
            "Ab Eb5:3 Eb5:3 F5:2 Eb5:4 C5:4",
            "Bb F5:3 F5:3 G5:2 F5:4 D5:4",
            "Eb G5:3 G5:3 Ab5:2 G5:4 Eb5:4",
            "Cm G5:12 r:4",
            "Fm Ab5:3 Ab5:3 Bb5:2 Ab5:4 F5:4",
            "Ab C6:8 Bb5:4 Ab5:4",
            "Gm7 G5:8 F5:4 D5:4",
            "Bb F5:12 r:4",
        ],
    ],
    leads: [lead(FIDDLE, 0), lead(BRASS, -1)],
    parts: &[
        part(Bed, STRINGS, TENOR, 0.85, 0.0, WHOLE_BAR),
        part(Bed, GUITAR, MIDDLE, 0.55, 0.4, ["1..2..3.", "3.2.1.3.2.1.3.2."]),
        part(Pulse, SYNTH_BASS, BASS, 0.95, 0.0, ["R.R.R.R.R.R.R.F.", "R-.R-.R.R-.R-.O."]),
        drum(Pulse, KICK, 1.0, 0.0, ["x.....o.x.x.....", "x..x..x...x....."]),
        drum(Pulse, HI_HAT, 0.9, 0.3, ["x.o."; 2]),
        drum(Drive, SNARE, 1.0, 0.0, ["....x..o....x...", "....x.......x..o"]),
        // Two guitars make power chords between them.
        part(Drive, MUTED_GUITAR, LOW, 1.2, -0.6, ["R.RRR.RR", "R..R..R.R.RR.RR."]),
        part(Drive, MUTED_GUITAR, LOW, 1.2, 0.6, ["F.FFF.FF", "F..F..F.F.FF.FF."]),
        part(Combo, GLOCKENSPIEL, HIGH, 0.85, -0.45, ["4.3.2.32", "123"]),
        drum(Finale, TOM, 0.75, -0.25, ["..x...x...xx..xx"; 2]),
        drum(Finale, OPEN_HAT, 1.0, 0.3, ["x..."; 2]),
    ],
};

/// B flat major: a fairground ska.
const DERBY: Score = Score {
    scale: "Bb",
    beats_a_minute: 156.0,
    steps_a_beat: 4,
    swing: 0.0,
    gain: 0.91,
    sections: [
        [
            "Bb F5:2 D5:2 F5:2 G5:2 F5:4 D5:4",
            "Eb G5:2 Eb5:2 G5:2 A5:2 Bb5:8",
            "Bb F5:2 D5:2 Bb4:2 D5:2 F5:4 D5:4",
            "F C5:8 r:4 D5:2 Eb5:2",
            "Bb F5:2 D5:2 F5:2 G5:2 F5:4 D5:4",
            "Eb G5:2 Eb5:2 G5:2 A5:2 Bb5:8",
            "F7 A5:2 G5:2 F5:2 Eb5:2 C5:4 A4:4",
            "Bb Bb4:4 r:2 F5:2 Bb5:4 r:4",
        ],
        [
            "Gm D5:6 G5:6 A5:2 Bb5:2",
            "Dm A5:6 F5:6 r:4",
            "Eb Bb4:6 Eb5:6 F5:2 G5:2",
            "Bb F5:6 D5:6 r:4",
            "Cm C5:6 Eb5:6 F5:2 G5:2",
            "Eb Bb5:6 G5:6 Eb5:4",
            "F F5:2 r:2 F5:2 r:2 G5:2 r:2 A5:4",
            "F7 C6:8 r:8",
        ],
    ],
    leads: [lead(CLARINET, 0), lead(BRASS, -1)],
    parts: &[
        part(Bed, STRINGS, TENOR, 0.45, 0.0, WHOLE_BAR),
        part(Bed, ORGAN, MIDDLE, 0.8, 0.0, ["..C.", "..C...C...C-..C."]),
        part(Pulse, ROUND_BASS, BASS, 1.1, 0.0, ["R--.F--.", "R--.F--.O--.F-R-"]),
        drum(Pulse, KICK, 0.9, 0.0, ["x.......", "x..."]),
        drum(Pulse, HI_HAT, 0.9, 0.3, ["o.x."; 2]),
        drum(Drive, SNARE, 0.85, 0.0, ["....x.......x.o."; 2]),
        part(Drive, MUTED_GUITAR, TENOR, 0.7, -0.3, ["..C.", "..CC..C."]),
        part(Combo, MARIMBA, HIGH, 0.75, 0.45, ["1.2.3.2.", "4.321.2."]),
        drum(Finale, CLAP, 0.7, 0.2, ["x..."; 2]),
        drum(Finale, OPEN_HAT, 0.9, 0.3, ["..x."; 2]),
    ],
};
