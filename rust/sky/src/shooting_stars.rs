//! Shooting stars, as a function of time. Each second may have one.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

/// A streak of light. Its ends are on a plane overhead, as a direction's X and Z over its Y.
pub(crate) struct Streak {
    pub head: Vec2,
    pub tail: Vec2,
    pub brightness: f32,
}

pub(crate) fn at(seconds: f64, per_minute: f32) -> Option<Streak> {
    let mut state = seconds as u64;
    let mut random = || {
        state = state.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state = (state ^ state >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    if 60.0 * random() >= per_minute {
        return None;
    }
    let lasts = 0.5 + 0.4 * random();
    let age = (seconds.fract() as f32 - (1.0 - lasts) * random()) / lasts;
    if !(0.0..1.0).contains(&age) {
        return None;
    }
    // Most are low, where a player looks. They fall at a slant.
    let (level, rise) = (Vec2::from_angle(TAU * random()), 0.36 + 0.55 * random().powi(2));
    let start = Vec3::new(level.x, rise / (1.0 - rise * rise).sqrt(), level.y).normalize();
    let sideways = Vec3::new(-level.y, 0.0, level.x) * (4.0 * random() - 2.0);
    let path = (sideways - Vec3::Y).reject_from(start).normalize() * (0.16 + 0.14 * random());
    let place = |age: f32| {
        let direction = start + path * age.max(0.0);
        direction.xz() / direction.y
    };
    Some(Streak {
        head: place(age),
        tail: place(age - 0.55),
        brightness: 6.75 * age * age * (1.0 - age) * (0.5 + random().powi(2)),
    })
}
