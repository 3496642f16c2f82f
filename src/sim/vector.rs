//! Vectors in the level plane and in space.

use crate::Fx;
use bytemuck::{Pod, Zeroable};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A point or direction as seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Vec2 {
    /// Across the slope, to the right.
    pub x: Fx,
    /// Down the fall line.
    pub z: Fx,
}

/// A point or direction in space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Vec3 {
    /// Across the slope, to the right.
    pub x: Fx,
    /// Up.
    pub y: Fx,
    /// Down the fall line.
    pub z: Fx,
}

macro_rules! vector {
    ($name:ident { $($axis:ident),+ }) => {
        impl $name {
            /// The zero vector.
            pub const ZERO: Self = Self { $($axis: Fx::ZERO),+ };

            /// A vector from its parts.
            #[inline]
            pub const fn new($($axis: Fx),+) -> Self {
                Self { $($axis),+ }
            }

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> Fx {
                Fx::ZERO $(+ self.$axis * other.$axis)+
            }

            /// The length, which must be under 32 km.
            #[inline]
            pub fn length(self) -> Fx {
                Fx::from_bits((0 $(+ self.$axis.bits() * self.$axis.bits())+).isqrt())
            }

            /// The unit vector that points the same way, unless this one is zero.
            #[inline]
            pub fn normalized(self) -> Option<Self> {
                let length = self.length();
                (length > Fx::ZERO).then(|| self / length)
            }
        }

        vector!(@each $name { $($axis),+ } Add add +);
        vector!(@each $name { $($axis),+ } Sub sub -);
        vector!(@scale $name { $($axis),+ } Mul mul *);
        vector!(@scale $name { $($axis),+ } Div div /);

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
    (@each $name:ident { $($axis:ident),+ } $trait:ident $method:ident $op:tt) => {
        impl $trait for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { $($axis: self.$axis $op other.$axis),+ }
            }
        }
    };
    (@scale $name:ident { $($axis:ident),+ } $trait:ident $method:ident $op:tt) => {
        impl<Scale: Copy> $trait<Scale> for $name
        where
            Fx: $trait<Scale, Output = Fx>,
        {
            type Output = Self;

            #[inline]
            fn $method(self, scale: Scale) -> Self {
                Self { $($axis: self.$axis $op scale),+ }
            }
        }
    };
}

vector!(Vec2 { x, z });
vector!(Vec3 { x, y, z });

impl Vec2 {
    /// Turned a quarter turn to the right.
    #[inline]
    pub fn right(self) -> Self {
        Self::new(self.z, -self.x)
    }

    /// This point at height `y`.
    #[inline]
    pub fn at_height(self, y: Fx) -> Vec3 {
        Vec3::new(self.x, y, self.z)
    }
}

impl Vec3 {
    /// As seen from above.
    #[inline]
    pub fn level(self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }

    /// The cross product: up × forward is right.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}
