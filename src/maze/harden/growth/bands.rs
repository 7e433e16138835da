//! Stretches a motif by repeating a band of its columns, and one of its rows.

use super::weave::{Shape, Weave};
use crate::maze::MazeError;

/// How often a sample repeats a band along a side. Fewer would let the band lean on its margins.
const SAMPLE_REPEATS: u32 = 4;

/// The weave for `shape`, or its sample. `None` if no band would repeat.
pub(super) fn weave(
    shape: Shape,
    period: u32,
    margin: u32,
    is_sample: bool,
) -> Result<Option<Weave>, MazeError> {
    let (Shape { mut start, mut goal, .. }, mut repeats_any) = (shape, false);
    let sources = [0, 1].map(|axis| {
        let mut stops = vec![0, shape.start[axis], shape.goal[axis], shape.size[axis] - 1];
        stops.sort_unstable();
        stops.dedup();
        let most = (SAMPLE_REPEATS / (stops.len() as u32 - 1).max(1)).max(2);
        let mut lines = vec![0];
        for (index, &stop) in stops.iter().enumerate() {
            let length = stop - stops[index.saturating_sub(1)];
            let all = length.saturating_sub(2 * margin - 1) / period;
            // A way through may turn one way in even bands, and the other in odd ones.
            let kept = if is_sample && all > most { most - (all - most) % 2 } else { all };
            let (first, plain) = (lines[lines.len() - 1] + 1, length - all * period);
            let (band, after) = (first + plain / 2, first + plain / 2 + all.min(1) * period);
            lines.extend(first..band);
            lines.extend((0..kept).flat_map(|_| band..after));
            lines.extend(after..after + plain.div_ceil(2));
            repeats_any |= all > 1;
            for (given, end) in [(shape.start, &mut start), (shape.goal, &mut goal)] {
                if given[axis] == stop {
                    end[axis] = lines.len() as u32 - 1;
                }
            }
        }
        lines
    });
    repeats_any.then(|| Weave::new(sources, start, goal)).transpose()
}
