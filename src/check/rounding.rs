//! What the checks put down to rounding.

/// Whether two unequal numbers differ by more than the rounding of numbers as large as `scale` can
/// explain, in a type with this `epsilon`. Whole numbers that the type can count to are exact.
pub(super) fn differ(one: f64, other: f64, scale: f64, epsilon: f64) -> bool {
    // An `f64` can spare the digits for a long sum; an `f32` cannot.
    let rounding = (1e6 * epsilon).min(8.0 * f64::from(f32::EPSILON));
    let size = scale.abs().max(one.abs());
    let are_exact = (one.fract(), other.fract()) == (0.0, 0.0) && size * epsilon < 1.0;
    are_exact || !(one - other).is_finite() || (one - other).abs() > rounding * size
}
