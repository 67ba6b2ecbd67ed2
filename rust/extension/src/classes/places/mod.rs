//! What the scripts of volumes, and of the 2D sky and shadows, forward to.

mod shadows_2d_core;
mod sky_2d_core;
mod sprite_shadow;
mod volume_core;
