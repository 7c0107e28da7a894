//! Advances one square under a rule that has logic: by looking rows up for as long as few can
//! change, and otherwise by computing the whole square.

use super::sparse::{Generation, TooBusy};
use super::{
    Kernel, Lanes, Program, Scratch, Square, Stride, Vectorised, each_vector, generations, history,
};

pub(super) struct ByLogic<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) planes: &'a mut [Square],
    pub(super) stride: Stride,
    /// The side of the unrelated patches into which the square is divided.
    pub(super) patch: usize,
    pub(super) board: Option<&'a Square>,
    pub(super) scratch: &'a mut Scratch,
}

impl Vectorised for ByLogic<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let mut done = 0;
        while done < self.stride.generations && self.step_sparsely::<V>(done).is_ok() {
            done += 1;
        }
        if done < self.stride.generations {
            self.finish_wholly::<V>(done);
        }
    }
}

impl ByLogic<'_> {
    #[inline(always)]
    fn step_sparsely<V: Lanes>(&mut self, index: usize) -> Result<(), TooBusy> {
        let (kernel, scratch) = (self.kernel, &mut *self.scratch);
        let sparse = kernel.sparse.as_ref().ok_or(TooBusy)?;
        let generation = Generation {
            index,
            patch: self.patch,
            is_odd: self.stride.is_odd(index),
        };
        let alive = match &kernel.program {
            Program::TwoStates | Program::Bytes => &self.planes[0],
            Program::Generations => &generations::alive_square::<V>(self.planes),
            // Boundaries are rare, so only the logic for a whole square deals with them.
            Program::History(_) if history::boundary::<V>(self.planes).is_some() => {
                return Err(TooBusy);
            }
            Program::History(_) => &history::alive::<V>(self.planes),
        };
        let recent = &mut scratch.recent;
        let (favoured, rows) = recent.step::<V>(alive, sparse, generation)?;
        match &kernel.program {
            Program::TwoStates | Program::Bytes => each_vector::<V>(
                64,
                #[inline(always)]
                |at| self.planes[0].set(at, favoured.get::<V>(at)),
            ),
            Program::Generations => generations::age::<V>(self.planes, kernel.states, favoured),
            Program::History(_) => history::record::<V>(self.planes, favoured, &Square::BLANK),
        }
        scratch.work += sparse.cost(rows as f32) + (self.planes.len() - 1) as f32;
        if let Some(board) = self.board {
            self.planes[0].keep::<V>(board);
        }
        Ok(())
    }

    #[inline(always)]
    fn finish_wholly<V: Lanes>(self, done: usize) {
        let Self {
            kernel,
            planes,
            stride,
            board,
            scratch,
            ..
        } = self;
        scratch.work += ((stride.generations - done) * kernel.cost()) as f32;
        let board = board.map(
            #[inline(always)]
            |board| Square::interleaving::<V>(&board.0),
        );
        for plane in planes.iter_mut() {
            *plane = Square::interleaving::<V>(&plane.0);
        }
        for generation in done..stride.generations {
            let is_odd = stride.is_odd(generation);
            match &kernel.program {
                Program::History(spread) => {
                    history::step::<V>(planes, kernel.logic(is_odd), spread, &mut scratch.wires)
                }
                _ => kernel.step_column::<V>(planes, is_odd, scratch),
            }
            if let Some(board) = &board {
                planes[0].keep::<V>(board);
            }
        }
        for plane in planes.iter_mut() {
            { *plane }.write_in_row_order::<V>(&mut plane.0);
        }
    }
}
