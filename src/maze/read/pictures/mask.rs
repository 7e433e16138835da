//! A set of pixels, and the few operations of image processing that finding an outer wall takes.

use std::ops::Not;

/// Whether each pixel of a rectangle is in the set, in reading order. A pixel is its place in that.
#[derive(Clone)]
pub(super) struct Mask {
    pub(super) width: usize,
    pub(super) pixels: Vec<bool>,
}

/// The steps to the neighbours that share a side with a pixel, and then to those that share a corner.
const STEPS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Which pixels count as joined.
#[derive(Clone, Copy)]
pub(super) enum Touching {
    Sides = 4,
    Corners = 8,
}

impl Mask {
    fn neighbours(&self, pixel: usize, touching: Touching) -> impl Iterator<Item = usize> + use<> {
        let (width, len, x) = (self.width, self.pixels.len(), pixel % self.width);
        STEPS[..touching as usize].iter().filter_map(move |&(dx, dy)| {
            let next = pixel.wrapping_add_signed(dy * width as isize + dx);
            (x.wrapping_add_signed(dx) < width && next < len).then_some(next)
        })
    }

    /// Removes the pixels that are joined to `seed`, which must be in the set, and returns them.
    pub(super) fn take_region(&mut self, seed: usize, touching: Touching) -> Vec<u32> {
        let (mut region, mut done) = (vec![seed as u32], 0);
        self.pixels[seed] = false;
        while let Some(&pixel) = region.get(done) {
            for next in self.neighbours(pixel as usize, touching) {
                if std::mem::take(&mut self.pixels[next]) {
                    region.push(next as u32);
                }
            }
            done += 1;
        }
        region
    }

    /// The set, in its joined parts.
    pub(super) fn regions(mut self, touching: Touching) -> impl Iterator<Item = Vec<u32>> {
        let mut seed = 0;
        std::iter::from_fn(move || {
            seed += self.pixels[seed..].iter().position(|&is_in| is_in)?;
            Some(self.take_region(seed, touching))
        })
    }

    /// The set with a square around each of its pixels, reaching `radius` each way.
    pub(super) fn grown(mut self, radius: usize) -> Self {
        let (width, height) = (self.width, self.pixels.len() / self.width);
        // Each sweep counts down from the radius after a pixel of the set.
        let spread = |pixel: &mut bool, left: &mut usize| {
            *left = if *pixel { radius + 1 } else { left.saturating_sub(1) };
            *pixel = *left > 0;
        };
        for row in self.pixels.chunks_exact_mut(width) {
            let (mut forward, mut backward) = (0, 0);
            row.iter_mut().for_each(|pixel| spread(pixel, &mut forward));
            row.iter_mut().rev().for_each(|pixel| spread(pixel, &mut backward));
        }
        for is_upward in [false, true] {
            let mut columns = vec![0; width];
            for y in (0..height).map(|y| if is_upward { height - 1 - y } else { y }) {
                let row = self.pixels[y * width..][..width].iter_mut();
                row.zip(&mut columns).for_each(|(pixel, left)| spread(pixel, left));
            }
        }
        self
    }

    /// The pixels of the set that have a side on a pixel outside it.
    pub(super) fn rim(&self) -> Self {
        let is_on_rim = |pixel: usize| {
            self.pixels[pixel]
                && self.neighbours(pixel, Touching::Sides).any(|next| !self.pixels[next])
        };
        Self { width: self.width, pixels: (0..self.pixels.len()).map(is_on_rim).collect() }
    }

    /// The pixels for which `keep` is true, given whether they are in this set and in `other`.
    pub(super) fn merged(mut self, other: &Self, keep: impl Fn(bool, bool) -> bool) -> Self {
        self.pixels
            .iter_mut()
            .zip(&other.pixels)
            .for_each(|(own, &other)| *own = keep(*own, other));
        self
    }

    pub(super) fn set(&mut self, region: &[u32], is_in: bool) {
        region.iter().for_each(|&pixel| self.pixels[pixel as usize] = is_in);
    }

    pub(super) fn count(&self) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel).count()
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(mut self) -> Self {
        self.pixels.iter_mut().for_each(|pixel| *pixel = !*pixel);
        self
    }
}
