//! The layers of a piece, which come and go with the riding.

/// One layer. Each piece has parts in all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    /// The chords, which always play.
    Bed,
    Tune,
    /// The bass and a light beat.
    Pulse,
    /// The rest of the rhythm section.
    Drive,
    /// A bright figure on top.
    Combo,
    /// Busier drums, and the tune doubled.
    Finale,
}

/// Which layers should play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layers {
    /// One bit for each [`Layer`].
    bits: u8,
    /// Whether the bass and the drums should stop at once, rather than play out their bar.
    is_thinned: bool,
}

impl Layer {
    pub const ALL: [Self; 6] = [Self::Bed, Self::Tune, Self::Pulse, Self::Drive, Self::Combo, Self::Finale];

    /// Whether it is bass and drums, which stay out of the echo and drop out in a big air.
    pub(super) fn is_rhythm(self) -> bool {
        matches!(self, Self::Pulse | Self::Drive | Self::Finale)
    }
}

impl Layers {
    pub const BED: Self = Self { bits: 1 << Layer::Bed as u8, is_thinned: false };
    pub const ALL: Self = Self { bits: (1 << Layer::ALL.len()) - 1, is_thinned: false };

    pub fn with(self, layer: Layer, plays: bool) -> Self {
        Self { bits: self.bits | u8::from(plays) << layer as u8, ..self }
    }

    pub fn thinned(self, is_thinned: bool) -> Self {
        Self { is_thinned, ..self }
    }

    pub fn has(self, layer: Layer) -> bool {
        self.bits & (1 << layer as u8) != 0 && !(self.is_thinned && layer.is_rhythm())
    }

    /// These layers and those of `newer`, thinned if that is.
    pub(super) fn and(self, newer: Self) -> Self {
        Self { bits: self.bits | newer.bits, ..newer }
    }
}
