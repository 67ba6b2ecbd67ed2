//! What the drivers are to write to a level, worked out from plain facts about it.
//!
//! A driver gathers facts from the engine now and then, which is slow. For each new
//! [`Scenery`](crate::Scenery) it gets a plan from those facts, and writes what has changed. Facts
//! hold the author's values and never the driver's own, so a plan doesn't depend on the last one.
//!
//! ```
//! use scenery::plan::{EnvironmentFacts, EnvironmentPlan, FogView};
//!
//! let morning = scenery::SkyView::default().scenery(&cycle::Cycle::default(), Default::default());
//! let plan = EnvironmentPlan::new(&EnvironmentFacts::default(), &morning.lighting, FogView::default());
//! assert!(plan.turns_on_sky && plan.fog.sent.is_some_and(|haze| haze.is_on));
//! ```

mod authors_value;
mod cached_light;
mod cameras;
mod canvas;
mod claims;
mod color;
mod engine_fog;
mod environment;
mod fog;
mod ground;
mod level_light;
mod light;
mod precision;
mod rooms;
mod sky_source;
mod volumetric_fog;
mod warnings;
mod world;

pub use authors_value::*;
pub use cached_light::*;
pub use cameras::*;
pub use canvas::*;
pub use claims::*;
pub use color::*;
pub use engine_fog::*;
pub use environment::*;
pub use fog::*;
pub use ground::*;
pub use level_light::{LevelLight, ToneCurve};
pub use light::*;
pub use precision::*;
pub use rooms::*;
pub use sky_source::*;
pub use volumetric_fog::*;
pub use warnings::*;
pub use world::*;
