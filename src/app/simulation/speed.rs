//! The stops of the speed control.

/// Generations a second. One more stop, flat out, follows these.
const RATES: [f64; 16] = [
    0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 2.5e3, 1e4, 1e5, 1e6,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(4)
    }
}

impl Speed {
    pub const FLAT_OUT: Self = Self(RATES.len());

    pub fn at_stop(stop: usize) -> Self {
        Self(stop.min(Self::FLAT_OUT.0))
    }

    /// The slowest that has that rate.
    pub fn at_least(rate: f64) -> Self {
        Self(RATES.partition_point(|stop| *stop < rate))
    }

    pub fn stop(self) -> usize {
        self.0
    }

    /// `None` for flat out.
    pub fn rate(self) -> Option<f64> {
        RATES.get(self.0).copied()
    }
}
