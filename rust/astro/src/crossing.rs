//! Finds when a body passes a given altitude.

use std::f64::consts::PI;

/// About a hundredth of a second on Earth.
const TOLERANCE_DAYS: f64 = 1e-7;
const MOST_STEPS: usize = 60;

/// When `height` passes zero between two turning points, given as `(days, height)`.
///
/// Their heights must differ in sign. The answer always lies between them.
pub fn find_crossing(start: (f64, f64), end: (f64, f64), height: impl Fn(f64) -> f64) -> f64 {
    // Between turning points the height is nearly half a cosine wave. As a function of that cosine
    // it is nearly a straight line, so the false position method needs only two or three steps.
    let days_at = |cosine: f64| start.0 + (end.0 - start.0) * cosine.clamp(-1.0, 1.0).acos() / PI;
    let (mut kept, mut latest) = ((1.0, start.1), (-1.0, end.1));
    let mut days = f64::NAN;
    for _ in 0..MOST_STEPS {
        let cosine = (kept.0 * latest.1 - latest.0 * kept.1) / (latest.1 - kept.1);
        let previous_days = std::mem::replace(&mut days, days_at(cosine));
        if (days - previous_days).abs() < TOLERANCE_DAYS {
            break;
        }
        let found = height(days);
        if found == 0.0 {
            break;
        }
        if (found < 0.0) == (latest.1 < 0.0) {
            // Anderson and Björck's scaling keeps the far end from slowing the search.
            let scale = 1.0 - found / latest.1;
            kept.1 *= if scale > 0.0 { scale } else { 0.5 };
        } else {
            kept = latest;
        }
        latest = (cosine, found);
    }
    days
}
