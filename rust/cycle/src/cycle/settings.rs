//! Reads and changes the settings and the calendar. No time passes.

use clock::{Calendar, Instant, Refusal, Span};
use glam::DVec2;
use weather::Edit;

use super::Cycle;
use crate::almanac::Almanac;
use crate::fingerprint::calendar_fingerprint;
use crate::parts::lifecycle::Stage;
use crate::parts::requested_time::RequestedTime;
use crate::redating::Redating;
use crate::settings::{CloudSettings, Flow, MoonSettings, Place, Wind};

impl Cycle {
    /// The settings of the automatic flow.
    pub fn flow(&self) -> Flow {
        self.flow.flow()
    }

    /// Changes the settings of the automatic flow.
    pub fn change_flow(&mut self, change: impl FnOnce(&mut Flow)) -> Result<(), Refusal> {
        let mut flow = self.flow();
        change(&mut flow);
        if flow != self.flow() {
            self.source.require_authority()?;
            self.flow.set_flow(flow.check()?);
        }
        Ok(())
    }

    /// The settings of the clouds.
    #[inline]
    pub fn cloud_settings(&self) -> CloudSettings {
        self.clouds
    }

    /// Changes the settings of the clouds. What an external source sets can't be changed.
    pub fn change_clouds(
        &mut self,
        change: impl FnOnce(&mut CloudSettings),
    ) -> Result<(), Refusal> {
        let mut clouds = self.clouds;
        change(&mut clouds);
        let changes_shared_clouds = clouds.pattern() != self.clouds.pattern()
            && self.shares_clouds
            && self.source.external().is_some_and(|it| it.sets_clouds);
        if clouds.wind != self.clouds.wind || changes_shared_clouds {
            self.source.require_authority()?;
        }
        self.clouds = clouds.check()?;
        Ok(())
    }

    /// Sets the wind, in kilometres a game hour. In a running game, the clouds don't jump.
    pub fn set_wind(&mut self, velocity: DVec2) -> Result<(), Refusal> {
        let (wind, hours) = (self.clouds.wind, self.almanac().hours_since_epoch(self.instant()));
        let is_running = self.stage() == Stage::Running;
        let wind =
            if is_running { wind.turned(velocity, hours) } else { Wind { velocity, ..wind } };
        self.change_clouds(|clouds| clouds.wind = wind)
    }

    /// Whether the clouds' cover and seed belong to the game, and not to each player. If so, they
    /// are saved and loaded, are part of [`Self::motion`], and are taken from an external source.
    pub fn shares_clouds(&self) -> bool {
        self.shares_clouds
    }

    /// Sets [`Self::shares_clouds`], which is on by default.
    pub fn set_shares_clouds(&mut self, shares_clouds: bool) {
        self.shares_clouds = shares_clouds;
    }

    /// The settings of the place.
    pub fn place(&self) -> &Place {
        self.almanac().place()
    }

    /// Changes the settings of the place. The local date and time stay the same, unless the cycle
    /// follows the system's clock, or has loaded a state before its level has set the zone.
    pub fn change_place(&mut self, change: impl FnOnce(&mut Place)) -> Result<(), Refusal> {
        let mut place = self.place().clone();
        change(&mut place);
        self.change_almanac(place, self.almanac().moon_settings())
    }

    /// Changes the settings of the moon. Read them with [`Almanac::moon_settings`].
    pub fn change_moon(&mut self, change: impl FnOnce(&mut MoonSettings)) -> Result<(), Refusal> {
        let mut moon = self.almanac().moon_settings();
        change(&mut moon);
        self.change_almanac(self.place().clone(), moon)
    }

    fn change_almanac(&mut self, place: Place, moon: MoonSettings) -> Result<(), Refusal> {
        if (&place, moon) == (self.place(), self.almanac().moon_settings()) {
            return Ok(());
        }
        self.source.require_authority()?;
        place.check_new_hours(self.place(), self.clock().shape())?;
        let almanac = Almanac::new(self.calendar().clone(), place, moon)?;
        self.count_move()?;
        let keeps_instant = almanac.clock().zone() == self.clock().zone()
            || self.lifecycle.is_setting_up_loaded_game(self.position.instant())
            || self.source.wants_system_clock && self.stage() == Stage::Running;
        let reread = |instant: Instant| {
            let (day_index, time) = self.clock().read(instant);
            if keeps_instant { instant } else { almanac.clock().instant_on(day_index, time) }
        };
        let now = self.position.instant();
        let (shift, requested) =
            (reread(now) - now, self.requested.moved_to(reread(self.requested.instant())));
        self.requested = requested;
        self.adopt_almanac(almanac, shift);
        Ok(())
    }

    /// Switches to another almanac, and moves the present instant by `shift`. Waits keep their
    /// length.
    pub(super) fn adopt_almanac(&mut self, almanac: Almanac, shift: Span) {
        self.note_switch_changes();
        self.log_relocation(&almanac, shift);
        self.position.replace_almanac(almanac);
        self.relocate_weather(shift);
        let clock = self.position.clock();
        let moved = |instant: Instant| clock.clamp(instant + shift);
        self.events.move_instants(moved);
        self.pending.move_target(moved);
        self.flow.move_target(moved);
        self.alarms.shift_alarms(shift);
        self.move_to(moved(self.position.instant()));
        // At the end of the calendar, clamping can put the target at the present instant.
        self.finish_fast_forward_if_there();
    }

    /// Switches to another almanac and emits nothing. A jump must follow.
    pub(super) fn relocate_before_jump(&mut self, almanac: Almanac) {
        self.log_relocation(&almanac, Span::ZERO);
        self.position.replace_almanac(almanac);
        self.relocate_weather(Span::ZERO);
    }

    /// The calendar that the clock counts in.
    pub fn calendar(&self) -> &Calendar {
        self.almanac().calendar()
    }

    /// Changes the calendar, keeping the date and time as nearly as the new one allows.
    pub fn set_calendar(&mut self, calendar: Calendar) -> Result<(), Refusal> {
        if calendar == *self.calendar() {
            return Ok(());
        }
        let almanac = Almanac::new(calendar, self.place().clone(), self.almanac().moon_settings())?;
        self.count_move()?;
        if calendar_fingerprint(almanac.calendar()) != calendar_fingerprint(self.calendar()) {
            self.close_log();
            if self.is_following() {
                self.reset_external_source().has_new_calendar = true;
            }
        }
        let former = self.current_request();
        self.requested =
            RequestedTime::new(former.date(), former.hours(), almanac.clock(), self.instant());
        let from = self.position.instant();
        let to = self.system_instant_under(&almanac).unwrap_or(self.requested.instant());
        self.redate(&Redating::of_running_game(&self.clock().clone(), almanac.clock(), from, to));
        if to == from && !self.is_previewing() {
            self.adopt_almanac(almanac, Span::ZERO);
            return Ok(());
        }
        self.relocate_before_jump(almanac);
        // Instants of the old calendar mean nothing in the new one.
        self.events.move_instants(|_| to);
        self.jump(self.previewed(to));
        Ok(())
    }

    /// Carries the alarms and the weather's plan over to another calendar.
    fn redate(&mut self, redating: &Redating) {
        if self.alarms.edit_alarms(|rule| redating.follow(rule)) {
            self.log_all_alarms();
        }
        if let Some(plan) = self.weather_state.plan().filter(|_| redating.moves_dates()) {
            self.edit_weather(Edit::Replace(redating.plan(plan).into()));
        }
    }
}
