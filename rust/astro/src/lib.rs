//! Where the sun, the moon, the planets and the stars are, and when the sun rises and sets.
//!
//! Time here is `days`: days since the calendar's epoch as a float, at longitude 0. Every result
//! is a pure function of it. Caches only save work, so two machines always agree.
//!
//! ```
//! use astro::{Heavens, Observer, Orbit};
//!
//! let heavens = Heavens::new(Orbit::earth(), Observer::new(0.0, 0.0));
//! let march_20_2025_at_7 = 20_167.0 + 7.0 / 24.0;
//! assert!((heavens.sun(march_20_2025_at_7).altitude_degrees() - 13.14).abs() < 0.01);
//! ```

mod circular;
mod crossing;
mod eclipse;
mod ephemeris;
mod fixed_daylight;
mod half_day;
mod heavens;
mod horizon;
mod interpolation;
mod orbit;
mod planets;
mod twilight;
mod view;

pub use circular::{CircularOrbit, MoonOrbit};
pub use crossing::find_crossing;
pub use eclipse::{EarthShadow, covered_share};
pub use fixed_daylight::FixedArc;
pub use heavens::Heavens;
pub use horizon::{Direction, Observer};
pub use orbit::Orbit;
pub use planets::Planet;
pub use twilight::{ASTRONOMICAL_DEGREES, CIVIL_DEGREES, NAUTICAL_DEGREES, SUNRISE_DEGREES};
pub use view::{Moon, View};
