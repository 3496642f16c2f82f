//! An upright rectangle on the screen.

use glam::Vec2;

/// A rectangle, with `y` running down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its top left corner and its size.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_corner(Vec2::new(x, y), Vec2::new(width, height))
    }

    /// From its top left corner and its size.
    pub fn from_corner(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// From its centre and its size.
    pub fn from_centre(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its size across.
    pub fn width(self) -> f32 {
        self.size().x
    }

    /// Its size down.
    pub fn height(self) -> f32 {
        self.size().y
    }

    /// The point that is these shares of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.min + self.size() * Vec2::new(across, down)
    }

    /// The point in its middle.
    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// Whether the point is inside it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether all of `other` is inside it.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The shortest way from any point of it to any point of `other`.
    pub fn distance_to(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec2::ZERO).length()
    }

    /// The part of it whose corners are given as shares of its size.
    pub(crate) fn part(self, shares: Self) -> Self {
        Self { min: self.min + self.size() * shares.min, max: self.min + self.size() * shares.max }
    }

    /// A rectangle of `size` against its top, with the share `across` of the spare width to its left, if that fits.
    pub(crate) fn hang(self, size: Vec2, across: f32) -> Option<Self> {
        let spare = self.size() - size;
        (spare.min_element() >= 0.0).then(|| Self::from_corner(self.min + Vec2::X * spare.x * across, size))
    }

    /// The part that the two share. Where they share none, its size is negative.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// With each side moved out by `margin`.
    pub(crate) fn outset(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// With each side moved in by `margin`.
    pub(crate) fn inset(self, margin: f32) -> Self {
        self.outset(-margin)
    }

    pub(crate) fn translated(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Scaled about the screen's origin, as for a change of unit.
    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self { min: self.min * scale, max: self.max * scale }
    }

    /// The part from its left side to `share` of the way across, as a bar is filled.
    pub(crate) fn left_part(self, share: f32) -> Self {
        Self { min: self.min, max: self.at(share, 1.0) }
    }
}
