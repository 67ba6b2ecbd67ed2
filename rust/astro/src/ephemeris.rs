//! The real sun, moon, planets and stars. The only module that uses `sofars` and
//! `solar-positioning`.
//!
//! It calls routines derived from the IAU's SOFA software, unchanged, and is not itself provided or
//! endorsed by SOFA. Only routines that work for any date are used.
//!
//! Results are in the mean sun's frame: Z is the celestial pole, and X the point of the equator
//! that crosses the meridian at mean noon. The daily turn is thus left out, and what remains
//! changes slowly enough to interpolate.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};
use sofars::{eph, erst, pnp};

const UNIX_EPOCH_JULIAN_DAY: f64 = 2_440_587.5;
const DAYS_PER_YEAR: f64 = 365.2425;
pub(crate) const EARTH_RADII_PER_AU: f64 = 23_454.79;
const LIGHT_DAYS_PER_AU: f64 = 499.004_784 / 86_400.0;
const MOON_SHARE_OF_MASS: f64 = 1.0 / 82.300_57;
const EARTH_MOON_BARYCENTRE: i32 = 3;

/// The apparent sun from the Earth's centre, in Earth radii.
pub(crate) fn sun(days: f64) -> DVec3 {
    let dynamical_days = to_dynamical(days);
    // Aberration puts the sun where it stood when its light left.
    let barycentre = eph::plan94(
        UNIX_EPOCH_JULIAN_DAY,
        dynamical_days - LIGHT_DAYS_PER_AU,
        EARTH_MOON_BARYCENTRE,
    )
    .map_or(DVec3::X, |([position, _], _)| DVec3::from(position));
    let earth = barycentre - mean_moon_au(dynamical_days) * MOON_SHARE_OF_MASS;
    to_mean_sun_frame(days, dynamical_days) * -earth * EARTH_RADII_PER_AU
}

/// The moon from the Earth's centre, in Earth radii.
pub(crate) fn moon(days: f64) -> DVec3 {
    let dynamical_days = to_dynamical(days);
    let moon_au = DVec3::from(eph::moon98(UNIX_EPOCH_JULIAN_DAY, dynamical_days)[0]);
    to_mean_sun_frame(days, dynamical_days) * moon_au * EARTH_RADII_PER_AU
}

/// One axis of the J2000 frame, in which star catalogues are given.
pub(crate) fn catalogue_axis<const AXIS: usize>(days: f64) -> DVec3 {
    to_mean_sun_frame(days, to_dynamical(days)).col(AXIS)
}

/// The apparent place of the `NUMBER`th planet from the sun, seen from the Earth, in Earth radii.
pub(crate) fn planet<const NUMBER: i32>(days: f64) -> DVec3 {
    let dynamical_days = to_dynamical(days);
    let [planet, earth] = [NUMBER, EARTH_MOON_BARYCENTRE].map(|number| {
        eph::plan94(UNIX_EPOCH_JULIAN_DAY, dynamical_days, number)
            .map_or([DVec3::X * f64::from(number); 2], |(motion, _)| motion.map(DVec3::from))
    });
    let (place, velocity) = (planet[0] - earth[0], planet[1] - earth[1]);
    let apparent = place - velocity * place.length() * LIGHT_DAYS_PER_AU;
    to_mean_sun_frame(days, dynamical_days) * apparent * EARTH_RADII_PER_AU
}

/// The moon on a circular orbit. It shifts the sun by only 6 arc seconds, so this is enough.
fn mean_moon_au(dynamical_days: f64) -> DVec3 {
    const DISTANCE_AU: f64 = 0.002_57;
    const J2000_DAYS: f64 = 10_957.5;
    const J2000_LONGITUDE_DEGREES: f64 = 218.316;
    const J2000_OBLIQUITY_DEGREES: f64 = 23.439;
    const SIDEREAL_MONTH_DAYS: f64 = 27.321_661_55;
    let turns = (dynamical_days - J2000_DAYS) / SIDEREAL_MONTH_DAYS;
    (DVec3::X * DISTANCE_AU)
        .rotate_z(J2000_LONGITUDE_DEGREES.to_radians() + TAU * turns)
        .rotate_x(J2000_OBLIQUITY_DEGREES.to_radians())
}

fn to_mean_sun_frame(days: f64, dynamical_days: f64) -> DMat3 {
    let from_rows = |rows: [[f64; 3]; 3]| DMat3::from_cols_array_2d(&rows).transpose();
    let precession = pnp::ltpb(sofars::cal::epj(UNIX_EPOCH_JULIAN_DAY, dynamical_days));
    let obliquity = pnp::obl06(UNIX_EPOCH_JULIAN_DAY, dynamical_days);
    let (in_longitude, in_obliquity) = pnp::nut00b(UNIX_EPOCH_JULIAN_DAY, dynamical_days);
    let nutation = pnp::numat(obliquity, in_longitude, in_obliquity);
    let sidereal = erst::gmst06(UNIX_EPOCH_JULIAN_DAY, days, UNIX_EPOCH_JULIAN_DAY, dynamical_days)
        + in_longitude * obliquity.cos();
    let mean_sun_ascension = sidereal - TAU * (days - 0.5).rem_euclid(1.0);
    DMat3::from_rotation_z(-mean_sun_ascension) * from_rows(nutation) * from_rows(precession)
}

/// Adds delta-T, the gap between uniform time and the Earth's rotation. Outside the years that have
/// an estimate, the nearest estimate is used.
fn to_dynamical(days: f64) -> f64 {
    let year = (1970.0 + days / DAYS_PER_YEAR).clamp(-500.0, 3000.0);
    days + solar_positioning::delta_t::estimate(year).unwrap_or(0.0) / 86_400.0
}
