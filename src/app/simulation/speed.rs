//! How fast a run plays, and the stops of the control that sets it.

/// The rates at the slider's stops, in steps a second. The last stop, flat out, follows these.
const RATES: [f64; 16] = [
    0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 2.5e3, 1e4, 1e5, 1e6,
];

/// A speed in steps a second, which is infinite for flat out. A typed speed may lie between the
/// slider's stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

impl Default for Speed {
    fn default() -> Self {
        Self(10.0)
    }
}

impl Speed {
    pub const FLAT_OUT: Self = Self(f64::INFINITY);
    /// The rates that can be typed.
    pub const RANGE: std::ops::RangeInclusive<f64> = 0.01..=1e6;

    pub fn at_stop(stop: usize) -> Self {
        RATES.get(stop).copied().map_or(Self::FLAT_OUT, Self)
    }

    pub fn of_rate(rate: f64) -> Self {
        Self(rate.max(*Self::RANGE.start()))
    }

    /// Returns the slowest stop that is at least this fast.
    pub fn stop(self) -> usize {
        RATES.partition_point(|stop| *stop < self.0)
    }

    pub fn faster(self) -> Self {
        Self::at_stop(RATES.partition_point(|stop| *stop <= self.0))
    }

    pub fn slower(self) -> Self {
        self.stop().checked_sub(1).map_or(self, Self::at_stop)
    }

    /// Returns the steps a second, or `None` for flat out.
    pub fn rate(self) -> Option<f64> {
        self.0.is_finite().then_some(self.0)
    }

    /// Encodes the speed so that it can pass between threads in an atomic integer.
    pub(super) fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    pub(super) fn from_bits(bits: u64) -> Self {
        Self(f64::from_bits(bits))
    }
}
