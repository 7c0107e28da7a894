//! Foretells what the generations to come would cost HashLife's rival.
//!
//! The rival is predictable: the next generation costs about what the last one did. But the
//! patterns that suit HashLife best are those that grow, and for them the last generation says too
//! little. So the cost is taken to be a power of the pattern's *age*, which is the generations run
//! since it was loaded. The exponent is the *trend*: 0 for an oscillator, and 1 for a gun.

/// Patterns can grow faster, but a trend that errs on the high side wastes the most.
const STEEPEST_TREND: f64 = 1.5;
/// The cost is believed to grow no faster than the size to this power, since tiles also fill up.
const COST_BY_SIZE: f64 = 1.5;
/// A trend is measured between two ages that differ by at least this factor.
const TREND_SPAN: f64 = 2.0;
/// A trend is trusted until the pattern is this many times as old.
const HORIZON: f64 = 16.0;
/// The system may pause the rival in any slice. So a rise in cost by more than this factor is
/// believed only if the pattern has grown, or if the next slice bears it out.
const SUDDEN_RISE: f64 = 1.5;

/// What one slice of the rival's running showed.
#[derive(Clone, Copy)]
struct Sample {
    age: f64,
    /// The seconds that a generation took.
    cost: f64,
    /// The size of the pattern, in any one unit.
    size: f64,
}

#[derive(Default)]
pub(super) struct Forecast {
    /// The seconds that a generation takes the rival at the present age.
    cost: f64,
    trend: f64,
    age: f64,
    samples: Vec<Sample>,
}

impl Forecast {
    /// Makes a forecast that has only a guess at the seconds for each generation.
    pub(super) fn guessing(cost: f64) -> Self {
        Self {
            cost,
            ..Self::default()
        }
    }

    pub(super) fn cost(&self) -> f64 {
        self.cost
    }

    pub(super) fn age(&self) -> f64 {
        self.age
    }

    /// Says whether the cost can be trusted. The first slice runs with cold caches and with every
    /// tile awake, so it may be ten times too slow.
    pub(super) fn is_warm(&self) -> bool {
        self.samples.len() > 1
    }

    /// Records a slice that the rival has run, and the size that the pattern then had.
    pub(super) fn measure(&mut self, generations: f64, seconds: f64, size: f64) {
        let now = Sample {
            age: (self.age + generations / 2.0).max(1.0),
            cost: seconds / generations.max(1.0),
            size: size.max(1.0),
        };
        let believable = |last: &Sample| last.cost * SUDDEN_RISE * (now.size / last.size).max(1.0);
        self.cost = now
            .cost
            .min(self.samples.last().map_or(f64::INFINITY, believable));
        let is_far_enough = |sample: &&Sample| sample.age * TREND_SPAN <= now.age;
        self.trend = self
            .samples
            .iter()
            .rfind(is_far_enough)
            .map_or(0.0, |then| {
                // A puffer's ash grows while its cost does not, and a pause raises only the cost.
                let growth = (self.cost / then.cost).min((now.size / then.size).powf(COST_BY_SIZE));
                (growth.max(1.0).ln() / (now.age / then.age).ln()).min(STEEPEST_TREND)
            });
        self.age += generations;
        self.samples.push(now);
    }

    /// Returns the seconds that the rival would need for the next generations.
    pub(super) fn seconds_for(&self, generations: f64) -> f64 {
        self.cost * generations * self.growth_in(generations / 2.0)
    }

    /// Moves on by generations that the rival did not run. Returns the growth that it assumed.
    pub(super) fn skip(&mut self, generations: f64) -> f64 {
        let growth = self.growth_in(generations);
        self.cost *= growth;
        self.age += generations;
        growth
    }

    /// Corrects the cost by the factor by which the pattern has outgrown the forecast.
    pub(super) fn correct(&mut self, factor: f64) {
        self.cost *= factor;
    }

    fn growth_in(&self, generations: f64) -> f64 {
        let measured = self.samples.last().map_or(1.0, |last| last.age);
        let size_at = |age: f64| (age / measured).clamp(1.0, HORIZON).powf(self.trend);
        size_at(self.age + generations) / size_at(self.age)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Measures slices of doubling length, given the cost and the size at each age.
    fn measured(cost: impl Fn(f64) -> f64, size: impl Fn(f64) -> f64) -> Forecast {
        let mut forecast = Forecast::default();
        for generations in [100.0, 100.0, 200.0, 400.0, 800.0] {
            let middle = forecast.age + generations / 2.0;
            forecast.measure(generations, cost(middle) * generations, size(middle));
        }
        forecast
    }

    #[test]
    fn only_a_cost_that_grows_with_the_pattern_is_a_trend() {
        let (steady, growing) = (|_| 1.0, |age| age);
        assert!((measured(growing, growing).trend - 1.0).abs() < 0.01);
        assert_eq!(measured(steady, growing).trend, 0.0);
        assert_eq!(measured(growing, steady).trend, 0.0);
    }

    #[test]
    fn one_slow_slice_is_not_believed() {
        let paused = measured(|age| if age > 1000.0 { 20.0 } else { 1.0 }, |_| 1.0);
        assert_eq!(paused.seconds_for(100.0), 100.0 * SUDDEN_RISE);
    }
}
