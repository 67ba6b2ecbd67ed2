//! What the scripts of the weather and of climates forward to.

mod climate_core;
mod climate_source;
mod climate_use;
mod link;
mod weather_core;

pub use climate_use::ClimateUse;
