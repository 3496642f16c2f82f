//! Values as bits, in Exp-Golomb codes. What is here is frozen.
//!
//! A coder either writes or reads. Each method takes a place: a writer writes what is there, and a reader fills it.

use crate::Fx;
use alloc::string::String;
use alloc::vec::Vec;

/// A number is a count of these parts of a unit, of the coarsest that gives it exactly. People type the first three.
const PRECISIONS: [i64; 4] = [1, 10, 100, ONE];
const ONE: i64 = 1 << Fx::FRACTION_BITS;
const FIELD_COUNT: usize = 11;
/// No code is wider, which is far past any limit of a course, and too little to overflow.
const WIDEST_BITS: u32 = 40;
/// The bits that the length of a text usually takes.
const TEXT_LENGTH_BITS: u32 = 4;

pub(super) struct BitCoder {
    bytes: Vec<u8>,
    /// In bits. The highest bit of a byte is its first.
    position: usize,
    is_reading: bool,
    /// Once it has met something that no writer writes, a reader fills every list with nothing.
    has_failed: bool,
    /// The last number of each field, which costs one bit to repeat.
    previous: [Fx; FIELD_COUNT],
}

/// One kind of number.
#[derive(Clone, Copy)]
pub(super) struct NumberField {
    pub index: usize,
    pub usual_bits: u32,
}

impl BitCoder {
    pub fn writer() -> Self {
        Self { is_reading: false, ..Self::reader(&[]) }
    }

    pub fn reader(bytes: &[u8]) -> Self {
        let previous = [Fx::ZERO; FIELD_COUNT];
        Self { bytes: bytes.into(), position: 0, is_reading: true, has_failed: false, previous }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Whether all that was read was sound, and nothing is left.
    pub fn has_read_all(&self) -> bool {
        !self.has_failed && self.position.div_ceil(8) == self.bytes.len()
    }

    /// Gives the bit that is written or read.
    pub fn flag(&mut self, is_set: bool) -> bool {
        let index = self.position / 8;
        let mask = 0x80 >> (self.position % 8);
        self.position += 1;
        if self.is_reading {
            self.has_failed |= index >= self.bytes.len();
            return self.bytes.get(index).is_some_and(|byte| byte & mask != 0);
        }
        self.bytes.resize(index + 1, 0);
        if is_set {
            self.bytes[index] |= mask;
        }
        is_set
    }

    pub fn whole(&mut self, value: &mut u32, usual_bits: u32) {
        let coded = self.exp_golomb((*value).into(), usual_bits);
        *value = self.at_most(coded, u32::MAX.into()) as u32;
    }

    /// One of `choices`, of which the first is the cheapest.
    pub fn choice<T: Copy + PartialEq>(&mut self, value: &mut T, choices: &[T]) {
        let index = choices.iter().position(|choice| choice == value).expect("a new choice needs a new format");
        *value = choices[self.count(index, choices.len() - 1)];
    }

    /// Codes the length of a list, and gives its items to be coded. A reader makes them as `blank`.
    pub fn list<'a, T: Clone>(&mut self, items: &'a mut Vec<T>, most: usize, blank: T) -> &'a mut [T] {
        items.resize(self.count(items.len(), most), blank);
        items
    }

    pub fn text(&mut self, text: &mut String) {
        let mut bytes = core::mem::take(text).into_bytes();
        let length = self.exp_golomb(bytes.len() as u64, TEXT_LENGTH_BITS);
        bytes.resize(self.at_most(length, u16::MAX.into()) as usize, 0);
        for byte in &mut bytes {
            *byte = self.bits((*byte).into(), u8::BITS) as u8;
        }
        match String::from_utf8(bytes) {
            Ok(coded) => *text = coded,
            Err(_) => self.has_failed = true,
        }
    }

    pub fn number(&mut self, value: &mut Fx, field: NumberField) {
        if !self.flag(*value == self.previous[field.index]) {
            let steps_in = |precision: i64| rescale(value.bits(), ONE, precision);
            let is_exact = |&precision: &i64| rescale(steps_in(precision), precision, ONE) == value.bits();
            let coarsest = PRECISIONS.iter().position(is_exact).expect("the last precision is that of a number itself");
            let precision = PRECISIONS[self.bits(coarsest as u64, PRECISIONS.len().ilog2()) as usize];
            let steps = self.signed(steps_in(precision), field.usual_bits + precision.ilog2());
            self.previous[field.index] = Fx::from_bits(rescale(steps, precision, ONE));
        }
        *value = self.previous[field.index];
    }

    fn count(&mut self, count: usize, most: usize) -> usize {
        let coded = self.exp_golomb(count as u64, 0);
        self.at_most(coded, most as u64) as usize
    }

    fn at_most(&mut self, value: u64, most: u64) -> u64 {
        self.has_failed |= value > most;
        if self.has_failed { 0 } else { value }
    }

    /// The sign is the lowest bit.
    fn signed(&mut self, value: i64, usual_bits: u32) -> i64 {
        let coded = self.exp_golomb(value.unsigned_abs() * 2 + u64::from(value < 0), usual_bits);
        let size = (coded / 2) as i64;
        if coded % 2 == 1 { -size } else { size }
    }

    /// A value that fits in `usual_bits` takes one more than that, and two more for each doubling beyond.
    fn exp_golomb(&mut self, value: u64, usual_bits: u32) -> u64 {
        let bias = 1 << usual_bits;
        let mut width = usual_bits;
        while width < WIDEST_BITS && self.flag(width < (value + bias).ilog2()) {
            width += 1;
        }
        (1 << width) + self.bits(value + bias, width) - bias
    }

    /// The lowest `count` bits of a value.
    fn bits(&mut self, value: u64, count: u32) -> u64 {
        let mut coded = 0;
        for bit in (0..count).rev() {
            coded = coded * 2 + u64::from(self.flag((value >> bit) & 1 == 1));
        }
        coded
    }
}

/// A count of `from`ths as the nearest count of `to`ths.
fn rescale(steps: i64, from: i64, to: i64) -> i64 {
    (steps.abs() * to + from / 2) / from * steps.signum()
}
