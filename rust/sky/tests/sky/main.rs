//! The sky under a sun and a moon that are placed by hand. `--nocapture` shows measured figures.

mod baking;
mod clouds;
#[path = "../../build/frame_layout.rs"]
mod frame_layout;
mod layers;
mod light;
mod shaders;
mod stars;
mod styles;
mod support;
mod without_threads;
