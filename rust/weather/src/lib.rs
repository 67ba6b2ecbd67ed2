//! The weather at any instant, as a function of a scene's settings and a game's dated plan.
//!
//! Nothing is stepped or remembered, so a jump gives the same as ticking there. The maths uses only
//! exactly rounded operations and `libm`, so every platform gets the same bits.
//!
//! Inside this crate an "hour" is a 24th of the calendar's day.
//!
//! ```
//! use clock::{DayShape, Instant};
//! use weather::{Edit, Forecaster, Kind, Spell};
//!
//! let (mut forecaster, hour) = (Forecaster::example(), DayShape::EARTH.hour());
//! let snow = Spell::new(Kind::Snow, Instant::EPOCH, hour * 6, Instant::EPOCH, forecaster.year());
//! forecaster.edit(Edit::Force(snow));
//! let conditions = forecaster.conditions(Instant::EPOCH + hour * 3, &[]);
//! assert!(conditions.kind == Kind::Snow && conditions.snow_depth_metres > 0.02);
//! ```

mod air;
mod climate;
mod climate_list;
mod climate_spec;
mod conditions;
mod day;
mod editable_climate;
mod forcing;
mod forecast;
mod forecaster;
mod ground;
mod hemisphere;
mod hour;
mod hourly;
mod ice;
mod kind;
mod lightning;
mod maths;
mod model;
mod node_settings;
mod normals;
mod outline;
mod piece;
mod plan;
mod possible_kinds;
mod random;
mod settings;
mod spell;
mod spells;
mod temperate;
mod temperature;
mod units;
mod wet_days;
mod wind;
mod year;

pub use climate::{Climate, Region};
pub use climate_list::ClimateList;
pub use climate_spec::ClimateSpec;
pub use conditions::{CLEAR_VISIBILITY_METRES, Conditions};
pub use editable_climate::EditableClimate;
pub use forecast::Forecast;
pub use forecaster::Forecaster;
pub use hemisphere::Hemisphere;
pub use kind::Kind;
pub use lightning::Strike;
pub use node_settings::NodeSettings;
pub use plan::{Edit, MOST_PLAN_ENTRIES, Plan};
pub use settings::{Change, Setting, Settings};
pub use spell::Spell;
pub use spells::Spells;
pub use wind::CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND;
pub use year::Year;
