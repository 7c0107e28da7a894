//! Wraps batsat with a way to stop it, and with a counter of true literals.

use std::time::{Duration, Instant};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::control::Control;

/// Says when work must stop.
#[derive(Clone)]
pub(super) struct Limit {
    pub control: Control,
    began: Instant,
    time: Duration,
    /// The time from the beginning after which this part of the work stops.
    until: Duration,
}

impl Limit {
    pub(super) fn new(time: Duration, control: &Control) -> Self {
        Self {
            control: control.clone(),
            began: Instant::now(),
            time,
            until: time,
        }
    }

    /// Returns the limit for the first of so many equal parts of the time that is left.
    pub(super) fn share(&self, parts: u32) -> Self {
        let now = self.began.elapsed();
        Self {
            until: now.saturating_add(self.until.saturating_sub(now) / parts),
            ..self.clone()
        }
    }

    pub(super) fn check(&self) -> Result<(), Stopped> {
        let is_over = self.control.is_cancelled() || self.began.elapsed() >= self.until;
        if is_over { Err(Stopped) } else { Ok(()) }
    }

    /// Reports the share of the work that is done, or of the time that is used if that is more.
    pub(super) fn report(&self, done: f64) {
        let used = self.began.elapsed().div_duration_f64(self.time);
        let before = self.control.progress().into();
        self.control.report(done.max(used).max(before));
    }
}

/// The work was cancelled, or it used up its time or its conflicts.
pub(super) struct Stopped;

struct Watch {
    limit: Limit,
    conflicts_left: u64,
}

impl Callbacks for Watch {
    fn on_restart(&mut self) {
        self.limit.report(0.0);
    }

    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.limit.check().is_err()
    }
}

pub(super) struct Formula {
    solver: Solver<Watch>,
    clause: Vec<Lit>,
}

impl Formula {
    /// Makes an empty formula that gives up after so many conflicts in all. Each `variation` tries
    /// the variables in another order, and so is likely to find another answer.
    pub(super) fn new(limit: &Limit, conflicts: u64, variation: u32) -> Self {
        let options = SolverOpts {
            rnd_init_act: variation > 0,
            random_seed: f64::from(variation) + 1.0,
            ..SolverOpts::default()
        };
        let watch = Watch {
            limit: limit.clone(),
            conflicts_left: conflicts,
        };
        Self {
            solver: Solver::new(options, watch),
            clause: Vec::new(),
        }
    }

    /// Returns a new variable. The solver tries it false first, which suits a dead cell.
    pub(super) fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires one of the literals to be true.
    pub(super) fn require(&mut self, any: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(any);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Adds a totalizer, and returns at most `cap` literals. The one at index `n` is forced true if
    /// more than `n` of the inputs are true.
    pub(super) fn count(&mut self, inputs: &[Lit], cap: usize) -> Result<Vec<Lit>, Stopped> {
        if inputs.len() <= 1 {
            return Ok(inputs.to_vec());
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let (left, right) = (self.count(left, cap)?, self.count(right, cap)?);
        let sum: Vec<Lit> = (0..cap.min(inputs.len()))
            .map(|_| self.variable())
            .collect();
        let fewer_than = |side: &[Lit], n: usize| Some(!side[n.checked_sub(1)?]);
        for a in 0..=left.len() {
            self.solver.cb().limit.check()?;
            for b in (0..=right.len()).filter(|b| (1..=sum.len()).contains(&(a + b))) {
                let total = Some(sum[a + b - 1]);
                let clause = [fewer_than(&left, a), fewer_than(&right, b), total];
                self.require(clause.into_iter().flatten());
            }
        }
        Ok(sum)
    }

    /// Returns whether the formula can be satisfied with all these literals false.
    pub(super) fn solve_without(&mut self, denied: &[Lit]) -> Result<bool, Stopped> {
        let assumptions: Vec<Lit> = denied.iter().map(|&literal| !literal).collect();
        match self.solver.solve_limited(&assumptions) {
            result if result == lbool::UNDEF => Err(Stopped),
            result => Ok(result == lbool::TRUE),
        }
    }

    /// Returns the literal's value in the last solution.
    pub(super) fn value(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// Returns some of the denied literals of the last failure, of which one must be true.
    pub(super) fn core(&self) -> Vec<Lit> {
        self.solver.unsat_core().to_vec()
    }

    /// Measures the work so far, in a way that is the same on every machine.
    pub(super) fn effort(&self) -> u64 {
        self.solver.num_propagations() + self.solver.num_clauses()
    }
}
