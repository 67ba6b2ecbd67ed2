//! What the scripts of volumes, and of the 2D sky and shadows, forward to.

mod shelter_lists;
mod volume_core;
