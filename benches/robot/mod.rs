//! A path problem for every engine: a robot that drives and turns on rough ground.

#![allow(dead_code, reason = "each benchmark uses a part")]

use searchwright::rand::RngExt;
use searchwright::search::Reversible;
use searchwright::{SearchProblem, seeded_rng};

const TURN: u32 = 7;
const LEAST_TOLL: u8 = 10;

type Moves = std::iter::Take<std::array::IntoIter<(Pose, u32), 3>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    x: u16,
    y: u16,
    heading: u8,
}

impl Pose {
    fn turned(self, quarters: u8) -> Self {
        Self { heading: (self.heading + quarters) % 4, ..self }
    }

    fn ahead(self) -> Self {
        let [dx, dy] = [[1, 0], [0, 1], [-1, 0], [0, -1]][usize::from(self.heading % 4)];
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy), ..self }
    }
}

/// A walled square, in which a fifth of the cells are rock and the rest take a toll.
pub struct Ground {
    side: u16,
    /// Zero is rock.
    tolls: Vec<u8>,
}

impl Ground {
    pub fn new(side: u16) -> Self {
        let (mut rng, inside) = (seeded_rng(5, 0), 1..=usize::from(side));
        let stride = usize::from(side) + 2;
        let toll = |at: usize| {
            let is_inside = inside.contains(&(at % stride)) && inside.contains(&(at / stride));
            if is_inside && rng.random_bool(0.8) { rng.random_range(LEAST_TOLL..20) } else { 0 }
        };
        Self { side, tolls: (0..stride * stride).map(toll).collect() }
    }

    /// Trips that can be made, with ends at most `reach` apart each way.
    pub fn trips(&self, count: usize, reach: u16) -> Vec<Trip<'_>> {
        let mut rng = seeded_rng(6, 0);
        let mut trip = || {
            let corner = [(); 2].map(|()| rng.random_range(1..=self.side - reach));
            let [start, goal] = [(); 2].map(|()| {
                let [x, y] = corner.map(|least| least + rng.random_range(0..=reach));
                Pose { x, y, heading: rng.random_range(0..4) }
            });
            Trip { ground: self, start, goal }
        };
        // The engines that remember nothing would take for ever over a long way round.
        let is_direct = |trip: &Trip<'_>| {
            let report = searchwright::bidirectional_bfs(trip).unwrap();
            report.path().is_some_and(|path| path.len() <= 2 * usize::from(reach) + 8)
        };
        let is_open = |trip: &Trip<'_>| self.toll(trip.start) > 0 && self.toll(trip.goal) > 0;
        std::iter::repeat_with(&mut trip).filter(is_open).filter(is_direct).take(count).collect()
    }

    fn toll(&self, pose: Pose) -> u32 {
        self.tolls[usize::from(pose.y) * (usize::from(self.side) + 2) + usize::from(pose.x)].into()
    }

    /// The poses one move on.
    pub fn after(&self, pose: Pose) -> Moves {
        Self::moves(pose, pose.ahead(), self.toll(pose.ahead()))
    }

    /// The poses one move back.
    pub fn before(&self, pose: Pose) -> Moves {
        let behind = pose.turned(2).ahead().turned(2);
        Self::moves(pose, behind, if self.toll(behind) > 0 { self.toll(pose) } else { 0 })
    }

    fn moves(pose: Pose, driven: Pose, toll: u32) -> Moves {
        let moves = [(pose.turned(1), TURN), (pose.turned(3), TURN), (driven, toll)];
        moves.into_iter().take(2 + usize::from(toll > 0))
    }
}

#[derive(Clone, Copy)]
pub struct Trip<'g> {
    pub ground: &'g Ground,
    pub start: Pose,
    pub goal: Pose,
}

impl SearchProblem for Trip<'_> {
    type State = Pose;
    type Cost = u32;

    fn start(&self) -> Pose {
        self.start
    }

    fn is_goal(&self, pose: &Pose) -> bool {
        *pose == self.goal
    }

    fn successors(&self, &pose: &Pose) -> impl IntoIterator<Item = (Pose, u32)> {
        self.ground.after(pose)
    }

    fn heuristic(&self, pose: &Pose) -> u32 {
        let cells = pose.x.abs_diff(self.goal.x) + pose.y.abs_diff(self.goal.y);
        u32::from(LEAST_TOLL) * u32::from(cells)
    }
}

impl Reversible for Trip<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Pose> {
        [self.goal]
    }

    fn predecessors(&self, &pose: &Pose) -> impl IntoIterator<Item = (Pose, u32)> {
        self.ground.before(pose)
    }
}
