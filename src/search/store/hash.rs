//! Where a state's slot is looked for.
//!
//! Node numbers and pairs of coordinates are the commonest states, and a search mostly meets them
//! close to ones that it has just met. An ordinary hash scatters those, and each then costs a cache
//! miss. So for a state of one or two integers, the last counts slots from a place that the first
//! picks. Those places are spaced by the golden ratio, so a dense range or rectangle of states has
//! next to no collisions. With three or more integers, scattering measured quicker.
//!
//! Only the first slots tried are found that way. Later ones are scattered, so
//! states whose first slots pile up cost a probe or two more each, and never a long run of them.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxHasher;

/// 2⁶⁴ over the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a state's first integers are multiplied by, as shares of 2⁶⁴: the fractions of ⁴√2, √2, ⁴√8 and
/// √3. No small multiples of them add up to nearly a whole, so a dense box of states spreads more
/// evenly than it would at random.
const FACTORS: [u64; 4] =
    [0x306f_e0a3_1b71_52df, 0x6a09_e667_f3bc_c909, 0xae89_f995_ad3a_d5e9, 0xbb67_ae85_84ca_a73b];

/// The slots from one integer to the next, in units of 2⁻⁶⁴. It is irrational, √(4/3), so that
/// multiples of a round number do not share slots.
const SPACING: u128 = 0x1_279a_7459_0331_c4d2;

/// The hash of a state: a place in the table as a share of 2³², and a count of strides from there.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Digest {
    pub(super) origin: u32,
    strides: u32,
}

impl Digest {
    /// A digest that keeps states of one or two integers near their neighbours.
    #[inline]
    pub(super) fn local(state: &impl Hash) -> Self {
        let reader = Reader::of(state);
        let [first, last] = reader.integers;
        if reader.count > 2 {
            return Self::at((reader.sum >> 32) as u32);
        }
        // The upper half of a long integer is often a coordinate of its own.
        let origin = first.wrapping_mul(GOLDEN).wrapping_add((last >> 32).wrapping_mul(FACTORS[1]));
        Self { origin: (origin >> 32) as u32, strides: last as u32 }
    }

    /// A digest that is all in its origin.
    #[inline]
    pub(super) fn scattered(state: &impl Hash) -> Self {
        Self::at((Reader::of(state).sum >> 32) as u32)
    }

    #[inline]
    pub(super) fn at(origin: u32) -> Self {
        Self { origin, strides: 0 }
    }
}

/// The hash function that searches use for states, for a `HashMap` of your own. It is quick, has no
/// seed, and spreads the regular states that make simpler hashes collide.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateHasher;

impl BuildHasher for StateHasher {
    type Hasher = Reader;

    #[inline]
    fn build_hasher(&self) -> Reader {
        Reader { sum: 0, factors: FACTORS, integers: [0; 2], count: 0 }
    }
}

/// The size of a table, and what follows from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// The distance from one integer to the next, as a share of 2⁶⁴.
    stride: u64,
    /// The bits of a slot that no id needs.
    tag_mask: u32,
}

impl Shape {
    /// `slots` is three times a power of two, which bounds the ids.
    #[inline]
    pub(super) fn new(slots: usize) -> Self {
        let stride = ((SPACING / 3) as u64 >> slots.trailing_zeros()) | 1;
        Self { stride, tag_mask: !((slots / 3 - 1) as u32) }
    }

    #[inline]
    pub(super) fn probes(self, digest: Digest, slots: &[u32]) -> Probes {
        let (origin, strides) = (u64::from(digest.origin) << 32, u64::from(digest.strides));
        let (at, fraction) = locate(origin.wrapping_add(strides.wrapping_mul(self.stride)), slots);
        Probes { at, tag: fraction & self.tag_mask, mixed: origin | strides, is_second: false }
    }
}

/// The slots to try in turn. They come in pairs, which share a cache line more often than not.
pub(super) struct Probes {
    pub(super) at: usize,
    /// What the state's slot holds beside its id.
    pub(super) tag: u32,
    mixed: u64,
    is_second: bool,
}

impl Probes {
    #[inline]
    pub(super) fn advance(&mut self, slots: &[u32]) {
        self.is_second = !self.is_second;
        if self.is_second {
            self.at ^= 4;
        } else {
            // This sequence reaches every place.
            self.mixed = self.mixed.wrapping_mul(GOLDEN).wrapping_add(1);
            self.at = locate(self.mixed, slots).0;
        }
    }
}

/// The slot that is this share of 2⁶⁴ into the table, and the fraction of a slot that is left over.
#[inline]
fn locate(place: u64, slots: &[u32]) -> (usize, u32) {
    let product = u128::from(place) * slots.len() as u128;
    ((product >> 64) as usize, (product >> 32) as u32)
}

/// Hashes a state, and notes its last two integers. For most types the count is known when compiling.
///
/// Each integer has its own factor, so no product waits for another.
#[derive(Debug)]
pub struct Reader {
    /// Its upper half depends on the whole state.
    sum: u64,
    factors: [u64; 4],
    integers: [u64; 2],
    count: usize,
}

impl Reader {
    #[inline]
    fn of(state: &impl Hash) -> Self {
        let mut reader = StateHasher.build_hasher();
        state.hash(&mut reader);
        reader
    }

    /// A product keeps only 64 bits, so integers that differ in their top bits, as floats do, would
    /// change only the top bits of the sum. For a long integer the rest of the product is folded in.
    #[inline]
    fn add(&mut self, integer: u64, is_long: bool) {
        let [first, second, third, fourth] = self.factors;
        let product = u128::from(integer) * u128::from(first);
        let folded = if is_long { (product >> 64) as u64 } else { 0 };
        self.sum = self.sum.wrapping_add(product as u64 ^ folded);
        self.factors = [second, third, fourth, first.wrapping_mul(GOLDEN)];
        (self.integers, self.count) = ([self.integers[1], integer], self.count + 1);
    }
}

macro_rules! write_integers {
    ($offset:expr; $($method:ident: $integer:ty),+) => {$(
        #[inline]
        fn $method(&mut self, integer: $integer) {
            self.add((integer as u64).wrapping_add($offset), size_of::<$integer>() > 4);
        }
    )+};
}

impl Hasher for Reader {
    write_integers!(0; write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
    // The offset keeps -1 next to 0.
    write_integers!(1 << 31; write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_isize: isize);

    #[inline]
    fn write_u128(&mut self, integer: u128) {
        self.write_u64((integer >> 64) as u64);
        self.write_u64(integer as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = FxHasher::default();
        hasher.write(bytes);
        self.add(hasher.finish(), false);
        self.count += 2;
    }

    /// A `HashMap` uses both ends of a hash.
    #[inline]
    fn finish(&self) -> u64 {
        self.sum ^ self.sum >> 32
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use ordered_float::OrderedFloat;

    use super::*;

    /// The mean number of slots tried in storing 14,000 states, which all but fill their table.
    fn mean_probes<State: Hash>(state: impl Fn(u64) -> State) -> f64 {
        let (mut slots, mut tried) = (vec![0; 3 << 14], 0);
        let shape = Shape::new(slots.len());
        for n in 0..14_000 {
            let mut probes = shape.probes(Digest::local(&state(n)), &slots);
            while std::mem::replace(&mut slots[probes.at], 1) != 0 {
                probes.advance(&slots);
                tried += 1;
            }
        }
        1.0 + f64::from(tried) / 14_000.0
    }

    #[test]
    fn dense_states_seldom_collide() {
        assert_eq!(mean_probes(|n| n), 1.0);
        assert_eq!(mean_probes(|n| (n % 100, n / 100)), 1.0);
        assert_eq!(mean_probes(|n| (n % 100) << 32 | (n / 100)), 1.0);
        assert_eq!(mean_probes(|n| (n as i32 % 100 - 50, n as i32 / 100 - 70)), 1.0);
        assert!(mean_probes(|n| (n % 25, n / 25 % 25, n / 625)) < 1.1);
    }

    #[test]
    fn no_regular_states_pile_up() {
        let sign = |bits: u64| if bits & 1 == 1 { -1.0_f64 } else { 1.0 };
        for shift in 7..=50 {
            let means = [
                mean_probes(|n| n << shift),
                mean_probes(|n| (n / 128) << shift | (n % 128)),
                mean_probes(|n| ((n / 128) << shift, (n % 128) << shift)),
                mean_probes(|n| (n, shift)),
                mean_probes(|n| ((n / 128) << shift, 0, (n % 128) << shift, 0, 1)),
                mean_probes(|n| (n as f64 / f64::from(shift)).to_bits()),
                mean_probes(|n| ((n % 16) << 60, (n / 16 % 16) << 60, (n / 256) << 58, shift)),
                mean_probes(|n| ((n % 128) << 57, (n / 128) << 57)),
                mean_probes(|n| -> [_; 16] { from_fn(|at| OrderedFloat(sign(n >> at))) }),
                mean_probes(|n| format!("{n:0width$}", width = shift as usize)),
            ];
            assert!(means.iter().all(|&mean| mean < 3.5), "{shift}: {means:?}");
        }
    }
}
