//! Runs some cells alone until they return, and says where they are at any time after that.

use rustc_hash::FxHashMap;

/// A move along x and y, in cells.
pub(crate) type Offset = (i64, i64);

/// Some cells in one generation, stored in whichever way suits the code that runs them.
pub(crate) trait Phase {
    /// Returns a hash that is the same wherever the cells are.
    fn shape_hash(&self) -> u64;

    /// Returns the move that turns these cells into the later ones, if any move does.
    fn offset_to(&self, later: &Self) -> Option<Offset>;
}

/// One whole period of something that repeats.
pub(crate) struct Orbit<P> {
    /// The generations that the cells ran before they reached the first of the phases.
    pub(crate) lead_in: usize,
    pub(crate) phases: Vec<P>,
    /// How far the cells move in one period.
    pub(crate) displacement: Offset,
}

impl<P> Orbit<P> {
    /// Says whether the cells that were run are themselves a spaceship, and did not just become
    /// one.
    pub(crate) fn is_ship(&self) -> bool {
        self.lead_in == 0 && self.displacement != (0, 0)
    }
}

/// Runs from `first` for at most `limit` generations, until any shape is seen for the second time.
/// `step` gives the next generation, or `None` if the cells are not worth following any further.
pub(crate) fn run_until_repeat<P: Phase>(
    first: P,
    limit: usize,
    mut step: impl FnMut(&P) -> Option<P>,
) -> Option<Orbit<P>> {
    let mut times_by_shape = FxHashMap::from_iter([(first.shape_hash(), 0)]);
    let mut phases = vec![first];
    for time in 1..=limit {
        let next = step(&phases[time - 1])?;
        if let Some(lead_in) = times_by_shape.insert(next.shape_hash(), time)
            && let Some(displacement) = phases[lead_in].offset_to(&next)
        {
            phases.drain(..lead_in);
            return Some(Orbit {
                lead_in,
                phases,
                displacement,
            });
        }
        phases.push(next);
    }
    None
}

/// Returns the index of an orbit's phase at that time, which may be negative, and how far that
/// phase is from where it was in the first period.
#[inline]
pub(crate) fn phase_at(time: i64, period: usize, (dx, dy): Offset) -> (usize, Offset) {
    let laps = time.div_euclid(period as i64);
    (
        time.rem_euclid(period as i64) as usize,
        (laps * dx, laps * dy),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A made-up thing, whose shape is only a number.
    struct Numbered {
        shape: u64,
        x: i64,
    }

    impl Phase for Numbered {
        fn shape_hash(&self) -> u64 {
            self.shape
        }

        fn offset_to(&self, later: &Self) -> Option<Offset> {
            (self.shape == later.shape).then_some((later.x - self.x, 0))
        }
    }

    /// Runs a thing that moves a cell a generation, and goes round the shapes 2, 3 and 4.
    fn run(shape: u64, limit: usize) -> Option<Orbit<Numbered>> {
        run_until_repeat(Numbered { shape, x: 0 }, limit, |last| {
            let shape = if last.shape == 4 { 2 } else { last.shape + 1 };
            Some(Numbered {
                shape,
                x: last.x + 1,
            })
        })
    }

    #[test]
    fn an_orbit_is_found_after_its_lead_in_and_within_the_limit() {
        let orbit = run(0, 5).unwrap();
        let shapes: Vec<u64> = orbit.phases.iter().map(|phase| phase.shape).collect();
        assert_eq!(
            (orbit.lead_in, shapes, orbit.displacement),
            (2, vec![2, 3, 4], (3, 0))
        );
        assert!(!orbit.is_ship() && run(3, 3).unwrap().is_ship());
        assert!(run(0, 4).is_none());
    }

    #[test]
    fn an_orbit_goes_back_in_time_as_well_as_forward() {
        assert_eq!(phase_at(9, 4, (1, -1)), (1, (2, -2)));
        assert_eq!(phase_at(-1, 4, (1, -1)), (3, (-1, 1)));
    }
}
