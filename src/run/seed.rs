//! The one source of randomness.

use rand::SeedableRng;

/// The random generator used throughout. It is named, not `StdRng` or `SmallRng`, because those may
/// change between releases of `rand` and a seed must give the same result everywhere.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for stream number `stream` of `seed`.
///
/// Give each piece of parallel work its own stream, by its index, and the results will not depend
/// on which thread runs it.
///
/// ```
/// use searchwright::seeded_rng;
///
/// assert_eq!(seeded_rng(7, 0), seeded_rng(7, 0));
/// assert_ne!(seeded_rng(7, 1), seeded_rng(8, 0));
/// ```
pub fn seeded_rng(seed: u64, stream: u64) -> Rng {
    // Scrambling the seed first keeps the streams of neighbouring seeds apart.
    let scrambled = rand::Rng::next_u64(&mut Rng::seed_from_u64(seed));
    Rng::seed_from_u64(scrambled.wrapping_add(stream))
}
