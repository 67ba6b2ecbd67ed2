//! What is seen and heard of the weather at one place.

mod cover;
mod drops;
mod grid_cells;
mod ground_2d;
mod lightning;
mod roof_map;
mod shown;
mod sound_levels;

use cycle::Cycle;
use cycle::weather::{Kind, Settings};

pub fn running_under(kind: Kind) -> Cycle {
    let mut cycle = crate::support::running_at(12.0, 0.0);
    cycle.start_weather(Settings { fixed_kind: Some(kind), ..Settings::example() }, Vec::new());
    crate::support::drain(&mut cycle);
    cycle
}
