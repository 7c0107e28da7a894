//! Counts the objects that a pattern leaves in the end.

use num_bigint::BigInt;

use super::ash::Ash;
use super::mechanism::Effort;
use super::settle::{Fate, Trajectory};
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::path::{Hull, Path, Traffic, Velocity};
use crate::analysis::parts::sparse::{Cell, Extent, lay_out, to_pattern};
use crate::analysis::parts::tally::{ObjectKinds, Tally};
use crate::analysis::parts::union_find::clusters;
use crate::analysis::{Analysis, Analyst, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::RunError;
use crate::motion::Interval;
use crate::pattern::{Pattern, Snapshot};

/// The objects that a pattern has become, and when it settled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// The first generation from which nothing new happens, or `None` if the pattern was not seen
    /// to settle.
    pub settled_at: Option<BigInt>,
    /// The generation at which the pattern settled, or else the last generation that was taken
    /// apart.
    pub snapshot: Snapshot,
    /// The kinds of object, commonest first. If the pattern did not settle, they are the still
    /// lifes and oscillators that are apart from the activity, and the spaceships that are leaving.
    pub tallies: Vec<Tally>,
    /// The cells of the snapshot that are in no tally.
    #[doc(hidden)]
    pub active: Pattern,
    /// What was shown about whether the pattern settles.
    #[doc(hidden)]
    pub stability: Stability,
    /// Whether the rule lets objects be told apart. If not, there are no tallies.
    #[doc(hidden)]
    pub has_objects: bool,
}

/// What was shown about a pattern's settling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stability {
    /// Nothing new happens from the generation that was given.
    AlreadySettled,
    /// The pattern settles at a later generation.
    Settles,
    /// The pattern is a gun, a puffer or a rake.
    NeverSettles,
    /// The pattern was still active when the run ended.
    Unknown,
}

impl Analyst {
    /// Runs the pattern until it settles, and lists its objects, escaping spaceships included.
    ///
    /// # Errors
    /// Fails if the work is cancelled, or the pattern outgrows the memory.
    pub fn census(&self, start: &Snapshot, control: &Control) -> Result<Census, RunError> {
        let start = &without_annotations(start);
        let has_objects = start.rule().is_separable();
        let mut analysis = self.begin(start, control);
        let mut kinds = ObjectKinds::new(start.rule());
        let (fate, run) = analysis.fate(start, |_| false)?;
        let (snapshot, stability) = match fate {
            Fate::Settles(ash) => {
                let census = analysis.settled_census(&ash, &run, &mut kinds);
                match analysis.budget.unless_late(census)? {
                    Some(census) => return Ok(census),
                    None => (run.last_modest.clone(), Stability::Unknown),
                }
            }
            Fate::Emits(_) => (run.now().clone(), Stability::NeverSettles),
            // No objects will be separated, so the last generation will do, however large it is.
            Fate::Grows(_) | Fate::Unknown if !has_objects => {
                (run.now().clone(), Stability::Unknown)
            }
            Fate::Grows(_) | Fate::Unknown => (run.last_modest.clone(), Stability::Unknown),
        };
        let look = Effort::after(run.length).look.clamp(16, 512);
        let (tallies, active) = analysis.quiet_objects(&snapshot, look, &mut kinds);
        analysis.budget.check_cancelled()?;
        Ok(Census {
            settled_at: None,
            snapshot,
            tallies,
            active,
            stability,
            has_objects,
        })
    }
}

impl Analysis {
    fn settled_census(
        &mut self,
        ash: &Ash,
        run: &Trajectory,
        kinds: &mut ObjectKinds,
    ) -> Result<Census, RunError> {
        let snapshot = self.first_settled(ash, &run.snapshots)?;
        let has_objects = snapshot.rule().is_separable();
        Ok(Census {
            settled_at: Some(snapshot.generation().clone()),
            tallies: if has_objects {
                self.objects(ash, &snapshot)?.tallies(kinds)
            } else {
                Vec::new()
            },
            has_objects,
            active: Pattern::new(),
            stability: if snapshot.generation() == run.snapshots[0].generation() {
                Stability::AlreadySettled
            } else {
                Stability::Settles
            },
            snapshot,
        })
    }

    /// Returns the objects that lie apart from the activity in an unsettled pattern, and the
    /// remaining cells.
    fn quiet_objects(
        &mut self,
        now: &Snapshot,
        look: u64,
        kinds: &mut ObjectKinds,
    ) -> (Vec<Tally>, Pattern) {
        let Some((origin, cells)) = now.rule().is_separable().then(|| lay_out(now)).flatten()
        else {
            return (Vec::new(), now.pattern().clone());
        };
        let may_step = |cells| self.budget.may_step_late(cells);
        let split = self.splitter.split(&cells, is_odd(now), look, may_step);
        let unsettled = split.unsettled();
        let mut quiet = split.free;
        if let Some(board) = now.rule().board() {
            // The split ignores edges, so drop the parts near them. No spaceship can leave a board,
            // so drop those too.
            let is_clear_of_edges = |part: &Part| {
                let phases = (0..part.cycle.period() as i64).flat_map(|time| part.at(time));
                Extent::of(phases).is_some_and(|extent| {
                    let around = extent.grown(2).to_rect(&origin);
                    around.intersection(&board.rect()) == Some(around)
                })
            };
            quiet.retain(|part| !part.is_ship() && is_clear_of_edges(part));
        } else {
            quiet = without_arriving_ships(quiet, &unsettled);
        }
        let active = now
            .pattern()
            .without(&to_pattern(cells_at(&quiet, 0), &origin));
        (kinds.tallies(&quiet, 0, &origin), active)
    }
}

/// Drops the spaceships that are heading for a part, or for where the active cells are.
fn without_arriving_ships(parts: Vec<Part>, active: &[Cell]) -> Vec<Part> {
    /// After this many possible meetings the search stops, and all spaceships are dropped.
    const MAX_MEETINGS: u32 = 1 << 23;
    let obstacles = clusters(active, 2).into_iter().map(|cluster| Path {
        hull: Hull::of(&cluster),
        velocity: Velocity::STILL,
    });
    let paths: Vec<Path> = parts.iter().map(Part::path).chain(obstacles).collect();
    let mut may_meet = vec![false; paths.len()];
    let mut meetings = 0;
    Traffic::new(paths).for_each_meeting(Interval::FUTURE, &mut |a, b, _, searched| {
        may_meet[a] = true;
        may_meet[b] = true;
        meetings += 1;
        if meetings == MAX_MEETINGS {
            may_meet.fill(true);
            searched.until = -1.0;
        }
    });
    let flagged = parts.into_iter().zip(may_meet);
    let kept = flagged.filter(|(part, may_meet)| !(part.is_ship() && *may_meet));
    kept.map(|(part, _)| part).collect()
}
