//! What `DayNightClimate` forwards to.

use std::sync::Arc;

use cycle::weather::ClimateSpec;
use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

use super::climate_source::{ClimateSource, Row};
use crate::classes::script_core;
use crate::runtime::list_edits::HasLists;

/// The inside of a `DayNightClimate`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightClimateCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    pub(super) source: Arc<ClimateSource>,
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for DayNightClimateCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightClimateCore {
    #[func]
    fn create(climate: Gd<Resource>) -> Gd<Self> {
        let owner_id = climate.instance_id().to_i64();
        Gd::from_init_fn(|base| Self { owner_id, source: Arc::default(), base })
    }

    // Only a `Variant` shares a packed array with the script, so that edits in place can be seen.
    #[func(gd_self)]
    fn set_high_celsius(this: Gd<Self>, months: Variant) {
        Self::edit(&this, |source| source.set_row(Row::High, &months));
    }

    #[func(gd_self)]
    fn set_low_celsius(this: Gd<Self>, months: Variant) {
        Self::edit(&this, |source| source.set_row(Row::Low, &months));
    }

    #[func(gd_self)]
    fn set_precipitation_mm(this: Gd<Self>, months: Variant) {
        Self::edit(&this, |source| source.set_row(Row::Precipitation, &months));
    }

    #[func(gd_self)]
    fn set_wet_day_shares(this: Gd<Self>, months: Variant) {
        Self::edit(&this, |source| source.set_row(Row::WetDays, &months));
    }

    #[func(gd_self)]
    #[expect(clippy::too_many_arguments, reason = "each is a property of the script")]
    fn set_figures(
        this: Gd<Self>,
        hemisphere: i64,
        checks_units: bool,
        wet_spell_days: f32,
        temperature_spread_celsius: f32,
        temperature_persistence: f32,
        wind_metres_per_second: f32,
        wind_from_degrees: f32,
        fog_day_share: f32,
        storm_share: f32,
    ) {
        Self::edit(&this, |source| {
            source.set_figures(hemisphere, checks_units, |rows| ClimateSpec {
                wet_spell_days,
                temperature_spread_celsius,
                temperature_persistence,
                wind_metres_per_second,
                wind_from_degrees,
                fog_day_share,
                storm_share,
                ..rows
            });
        });
    }

    #[func]
    fn note_read(&self) {
        self.source.rows.note_read(self);
    }

    #[func]
    fn get_problem(&self) -> GString {
        self.source.build().err().map_or_else(GString::new, |it| GString::from(&it.message))
    }

    #[func]
    fn log_unit_warnings(&self) {
        self.source.log_unit_warnings();
    }
}

impl DayNightClimateCore {
    fn edit(this: &Gd<Self>, change: impl FnOnce(&ClimateSource)) {
        let core = this.bind();
        change(&core.source);
        core.source.set_resource(core.owner_id);
        if ClimateSource::is_used(&core.source) {
            let reporter = core.source.rows.reporter(&*core);
            drop(core);
            reporter.report();
        }
    }
}

impl HasLists for DayNightClimateCore {
    const NOTE_READ: &'static str = "note_read";

    fn apply_edit(this: Gd<Self>) {
        let core = this.bind();
        if ClimateSource::is_used(&core.source) {
            core.source.apply_to_users();
        }
    }

    fn announce_edit(this: Gd<Self>) {
        let (source, is_used) = {
            let core = this.bind();
            let is_used = ClimateSource::is_used(&core.source);
            (core.source.clone(), is_used)
        };
        if is_used {
            source.announce_to_users();
        }
        source.announce_edits_in_place();
    }
}
