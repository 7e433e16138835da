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
pub(super) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a state's first integers are multiplied by, as shares of 2⁶⁴: the fractions of ⁴√2, √2, ⁴√8 and
/// √3. No small multiples of them add up to nearly a whole, so a dense box of states spreads more
/// evenly than it would at random.
const FACTORS: [u64; 4] =
    [0x306f_e0a3_1b71_52df, 0x6a09_e667_f3bc_c909, 0xae89_f995_ad3a_d5e9, 0xbb67_ae85_84ca_a73b];

/// The hash of a state: a place in the table as a share of 2³², and a count of strides from there.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Digest {
    pub(super) origin: u32,
    strides: u32,
    /// Whether the state lies near its neighbours.
    pub(super) is_local: bool,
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
        Self { origin: (origin >> 32) as u32, strides: last as u32, is_local: true }
    }

    /// A digest that is all in its origin.
    #[inline]
    pub(super) fn scattered(state: &impl Hash) -> Self {
        Self::at((Reader::of(state).sum >> 32) as u32)
    }

    #[inline]
    pub(super) fn at(origin: u32) -> Self {
        Self { origin, strides: 0, is_local: false }
    }

    /// The place as a share of 2⁶⁴, where a stride is this share.
    #[inline]
    pub(super) fn place(self, stride: u64) -> u64 {
        (u64::from(self.origin) << 32).wrapping_add(u64::from(self.strides).wrapping_mul(stride))
    }

    #[inline]
    pub(super) fn bits(self) -> u64 {
        u64::from(self.origin) << 32 | u64::from(self.strides)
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
