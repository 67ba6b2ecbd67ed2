//! Writes the light of one moment to a 3D world or a 2D canvas. It writes only what has changed.
//!
//! A driver multiplies the values that the scene's author set, notices edits to them, and restores
//! them when it stops. In the editor it writes only to private copies.

mod authored_notes;
mod camera_layers;
mod canvas2d;
mod class_cache;
mod cloud_shadows;
pub mod driven;
pub mod engine_classes;
mod feed;
pub mod kept;
pub mod marks;
pub mod material_bindings;
pub mod material_search;
pub mod node_index;
pub mod nodes;
pub mod own_material;
mod ownership;
mod proxy;
pub mod renderer;
mod rooms;
mod scene_driver;
mod scene_settings;
pub mod shader_mesh;
pub mod space;
mod status;
pub mod switch_target;
pub mod volume_registry;
mod world3d;
mod writer;

pub use node_index::NodeIndex;
pub use nodes::TICKER_GROUP;
pub use ownership::{Claimant, Ownership};
pub use scene_driver::SceneDriver;
pub use scene_settings::{CanvasRole, SceneMode, SceneSettings, WorldRole};
pub use status::{ActiveNodes, SceneStatus};
