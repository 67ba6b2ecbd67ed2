//! What is seen and heard of the weather at one place.
//!
//! Lengths are in metres, unless a name says pixels. "Real seconds" ignore the engine's time scale.

mod bolt;
mod bounds;
pub mod cover;
mod drops_2d;
mod drops_3d;
mod grid_cells;
mod ground_2d;
mod land;
mod lightning;
mod movers;
mod roof_columns;
pub mod roof_map;
mod shader_traits;
mod shown;
mod sound_levels;
mod triangles;

pub use bolt::{Bolt, BoltVertex};
pub use bounds::Bounds;
pub use drops_2d::{Drops2d, NearShelters, Screen};
pub use drops_3d::Drops3d;
pub use grid_cells::{GridCell, GridCells, StoredCell};
pub use ground_2d::{Drawing, Drawn, ground_among};
pub use land::Land;
pub use lightning::Lightning;
pub use movers::Movers;
pub use roof_columns::RoofColumns;
pub use shader_traits::ShaderTraits;
pub use shown::{MOST_DROP_AMOUNT, ShownWeather, WeatherWatch};
pub use sound_levels::{SoundLevels, Voice};
pub use triangles::Triangles;
