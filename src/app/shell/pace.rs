//! Keeping frames to the display's own rate. Not every driver waits for the refresh, and on macOS
//! miniquad never does.

use std::time::{Duration, Instant};

use super::system;

/// The refresh rate to assume if a display does not report one, or reports an unlikely one.
const USUAL_RATE: f64 = 60.0;
const LIKELY_RATES: std::ops::RangeInclusive<f64> = 20.0..=1000.0;
/// A frame ends a little early, so that a driver which does wait never misses a refresh.
const SHARE_OF_REFRESH: f64 = 0.98;
/// The rate is asked for again after this time, as displays come and go.
const RATE_LIFETIME: Duration = Duration::from_secs(5);

pub struct Pace {
    last_frame: Instant,
    /// The shortest time that a frame may take, and when that was worked out.
    shortest: Option<(Duration, Instant)>,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            last_frame: Instant::now(),
            shortest: None,
        }
    }

    /// Sleeps for whatever is left of this frame's time.
    pub fn end_frame(&mut self, window: &system::NativeWindow) {
        self.shortest
            .take_if(|(_, since)| since.elapsed() > RATE_LIFETIME);
        let (shortest, _) = self
            .shortest
            .get_or_insert_with(|| (shortest_frame(window.refresh_rate()), Instant::now()));
        std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
        self.last_frame = Instant::now();
    }
}

fn shortest_frame(refresh_rate: Option<f64>) -> Duration {
    let rate = refresh_rate.filter(|rate| LIKELY_RATES.contains(rate));
    Duration::from_secs_f64(SHARE_OF_REFRESH / rate.unwrap_or(USUAL_RATE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_fits_the_refresh_unless_that_is_unknown() {
        assert_eq!(shortest_frame(Some(140.0)).as_micros(), 7000);
        for unknown in [None, Some(0.0), Some(f64::NAN), Some(f64::INFINITY)] {
            assert_eq!(shortest_frame(unknown).as_micros(), 16_333);
        }
    }
}
