//! The sky under a sun and a moon that are placed by hand. `--nocapture` shows measured figures.

mod baking;
mod clouds;
mod layers;
mod light;
mod shaders;
mod stars;
mod styles;
mod support;
mod without_threads;
