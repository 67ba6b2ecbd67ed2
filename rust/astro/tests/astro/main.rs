//! Checks the sky against published tables, a second algorithm and its own promises.

mod crossings;
mod eclipses;
mod far_years;
mod fixed_daylight;
mod horizon;
mod invented_orbit;
mod real_sky;
mod stars;
mod support;
