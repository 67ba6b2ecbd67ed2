//! Artistic changes to the physical sky, so that it looks right on a screen.
//!
//! All of it depends on the sun's altitude alone, so it is kept in the tables and adds no work to a
//! tick.

use glam::Vec3A;

use crate::color::{luminance, saturate, smoothstep};
use crate::dome_grid::{COLUMNS, DomeGrid, column_cosine, row_sine};

/// Below 1, a screen can hold both the glow of a sunset and the dark side opposite.
const CONTRAST: f32 = 0.66;
/// A true halo would hide the sun's disc in white.
const SATURATION: f32 = 1.15;
const HALO_GAIN: f32 = 0.3;

/// Leaves the mean luminance near 1.
pub(super) fn grade(dome: &mut DomeGrid, mean_luminance: f32, sun_degrees: f32) {
    let between = |from: f32, to: f32| smoothstep(from, to, sun_degrees);
    soften_contrast(dome, mean_luminance);
    clean_horizon(dome, 0.9 * between(4.0, 25.0));
    lay_haze_bank(dome, 0.85 * between(4.0, 0.5) * between(-2.4, -0.2));
    brighten_belt_of_venus(dome, between(3.0, -1.0) * between(-6.5, -2.5));
    for color in dome.sky.as_flattened_mut() {
        *color = saturate(*color, SATURATION);
    }
}

fn soften_contrast(dome: &mut DomeGrid, mean_luminance: f32) {
    let gain = |color: Vec3A| {
        (luminance(color) / mean_luminance).max(1e-4).powf(CONTRAST - 1.0) / mean_luminance
    };
    for (row, halo) in dome.sky.iter_mut().zip(&mut dome.halo) {
        *halo *= gain(row[0] + *halo) * HALO_GAIN;
        *row = row.map(|color| color * gain(color));
    }
}

/// Under a high sun, the sky just above the horizon looks dirty. This paints a pale haze there.
fn clean_horizon(dome: &mut DomeGrid, share: f32) {
    const CLEAN_ROW: usize = 14;
    let above = dome.sky[CLEAN_ROW];
    for (index, row) in dome.sky[..CLEAN_ROW].iter_mut().enumerate() {
        let lowness = 1.0 - (index as f32 / CLEAN_ROW as f32).powi(2);
        for (color, above) in row.iter_mut().zip(above) {
            *color =
                color.lerp(saturate(above, 1.0 - 0.4 * lowness) * (1.0 + 0.28 * lowness), share);
        }
    }
}

/// Dims the glow just above the horizon. A red sun shows on a screen only against a dim sky.
fn lay_haze_bank(dome: &mut DomeGrid, share: f32) {
    const BANK_ROWS: usize = 15;
    for (index, row) in dome.sky[..BANK_ROWS].iter_mut().enumerate() {
        let share = share * smoothstep(BANK_ROWS as f32, 4.0, index as f32);
        let far_side = row[COLUMNS - 1];
        *row = row.map(|color| color.lerp(far_side, share));
        dome.halo[index] *= 1.0 - share;
    }
}

/// Brightens the pink band opposite a sunset. Eyes adapt to that dim side when they turn to it, but
/// a picture with a single exposure can't.
fn brighten_belt_of_venus(dome: &mut DomeGrid, share: f32) {
    const ROSE: Vec3A = Vec3A::new(1.65, 0.92, 0.68);
    let shadow = dome.sky[0];
    for (index, row) in dome.sky.iter_mut().enumerate() {
        let lowness = smoothstep(0.55, 0.0, row_sine(index));
        for (column, color) in row.iter_mut().enumerate() {
            // Sunlit air is redder than the Earth's shadow, so the extra red shows where it is.
            let sunlit = (color.x - shadow[column].x).max(0.0);
            let farness = smoothstep(0.6, -0.9, column_cosine(column));
            *color += (*color * 0.4 + ROSE * sunlit * lowness) * (share * lowness * farness);
        }
    }
}
