//! A client's cycle: joins a server, takes in its snapshots, and carries on when it is gone.

use std::iter::successors;

use clock::{AlarmId, AlarmRule, Cause, Instant, Refusal};
use weather::Edit;

use super::Cycle;
use crate::almanac::Almanac;
use crate::event::Event;
use crate::messages::{Settings, Snapshot};
use crate::sync::{Arrival, Follower, Session};
use crate::wire;

const FELL_BEHIND: &str = "this client missed some of the server's events, and has jumped to the \
    server's time: too many messages were lost, or it fell too far behind";
const LEFT_EARLY: &str = "this client lost its server before all of its events had arrived, so it \
    has jumped over them";
const NO_ALARMS: &str = "the server went away before its alarms had arrived, so this client \
    carries on without them";
const PART_OF_WEATHER: &str = "the server went away before its weather's history and forced spells \
    had arrived, so this client carries on with only those of the day that it joined";

impl Cycle {
    /// Whether a server is in charge.
    #[inline]
    pub fn is_following(&self) -> bool {
        self.source.follower().is_some()
    }

    /// Puts a server in charge. The clock stands still until its first snapshot.
    pub fn start_following(&mut self) {
        if !self.is_following() {
            self.end_setup();
            self.weather_state.has_unannounced_edit = false;
            self.passage.stop();
            self.finish_fast_forward(false);
            self.events.take_owed();
            for id in self.schedule.take_inherited() {
                self.cancel(&id);
            }
            self.source.follow_server(Follower::default());
        }
    }

    /// Lets the clock run on by itself, with the server's last settings and any alarms that it
    /// shared. Call [`Self::replay_at_once`] and deliver its events first.
    pub fn stop_following(&mut self) {
        let Some(follower) = self.source.leave_server() else { return };
        self.end_server_passage(&follower);
        let Some(session) = follower.session() else { return };
        if session.is_behind() {
            self.jump(session.server_instant());
        } else if session.lacks_alarms() {
            self.sync_fault = Some(NO_ALARMS);
        } else if session.lacks_whole_weather() {
            self.sync_fault = Some(PART_OF_WEATHER);
        }
        if session.course().shares_alarms {
            let owes_nothing = session.is_behind() || session.course().backwards;
            let confirmed =
                if owes_nothing { self.position.instant() } else { session.confirmed() };
            self.inherit_alarms(session.server_alarms.list(), confirmed);
        }
    }

    /// Waits for a new server, or for the same one to start again.
    pub fn restart_following(&mut self) {
        if let Some(follower) = self.source.leave_server() {
            self.end_server_passage(&follower);
        }
        self.start_following();
    }

    /// A client of a fast clock runs a little late. This asks for the events that it has received
    /// and not yet come to.
    pub fn replay_at_once(&mut self) {
        self.source.session_mut().into_iter().for_each(|session| session.replay_at_once());
    }

    /// What this peer or its clients have lost since the last call, if anything.
    pub fn take_sync_fault(&mut self) -> Option<Refusal> {
        self.sync_fault.take().map(|message| Refusal::new(Cause::Data, message))
    }

    /// On a transport that goes both ways, what to send to the server now. Ask after every tick.
    pub fn poll_sync_receipt(&mut self, steady_seconds: f64) -> Option<Vec<u8>> {
        self.source.follower_mut()?.poll_receipt(steady_seconds).map(wire::encode_receipt)
    }

    /// Follows the server that made `bytes`. Snapshots may come late, twice or out of order.
    pub fn apply_sync_snapshot(
        &mut self,
        bytes: &[u8],
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        if !steady_seconds.is_finite() {
            return Err(Refusal::argument("steady_seconds", "a finite number", steady_seconds));
        }
        let refused =
            |why| Refusal::new(Cause::Data, format!("a sync snapshot was refused: {why}"));
        let snapshot = wire::decode_snapshot(bytes).and_then(|it| it.check(self.clock()));
        let snapshot = snapshot.map_err(refused)?;
        let arrival = self
            .source
            .follower()
            .map_or(Arrival::Starts, |it| it.arrival_of(&snapshot, steady_seconds));
        self.spend_move()?;
        match (arrival, self.source.follower_mut()) {
            (Arrival::FromFormerServer, _) => return Ok(()),
            (Arrival::Continues, Some(follower)) => {
                let (clock, now) = (self.position.clock(), self.position.instant());
                follower.receive(snapshot, clock, now, steady_seconds).map_err(refused)?;
            }
            (_, follower) if snapshot.settings.is_none() => {
                follower.into_iter().for_each(Follower::ask_for_settings);
                return Ok(());
            }
            _ => self.join(snapshot, arrival, steady_seconds),
        }
        self.passage.end_tick();
        if let Some(course) = self.source.follower().and_then(Follower::course) {
            self.flow.set_flow(course.flow);
            self.clouds.wind = course.wind;
        }
        self.follow_server_clouds(steady_seconds);
        Ok(())
    }

    fn join(&mut self, snapshot: Snapshot, arrival: Arrival, steady_seconds: f64) {
        self.start_following();
        let Some(mut follower) = self.source.leave_server() else { return };
        self.end_server_passage(&follower);
        follower.join(&snapshot, self.clock(), steady_seconds);
        self.source.follow_server(*follower);
        let calendar = self.calendar().clone();
        if let Some(Settings { place, moon, weather, .. }) = snapshot.settings {
            if let Ok(almanac) = Almanac::new(calendar, place, moon) {
                self.relocate_before_jump(almanac);
            }
            if let Some(excerpt) = weather {
                self.apply_weather_edit(Edit::Replace(excerpt.plan.into()));
            }
        }
        // The server's game has a past, which this peer must keep if it becomes the host.
        self.lifecycle.note_passing_time();
        if arrival == Arrival::FellBehind {
            self.sync_fault = Some(FELL_BEHIND);
        }
        self.jump(snapshot.instant);
    }

    fn end_server_passage(&mut self, follower: &Follower) {
        self.passage.stop();
        self.weather_state.has_unannounced_edit = false;
        if follower.session().is_some_and(Session::is_behind) {
            self.sync_fault = Some(LEFT_EARLY);
        }
        if follower.is_fast_forwarding() {
            self.enqueue(Event::FastForwardFinished { reached_target: false });
        }
    }

    /// Schedules the server's alarms, except where the client has its own. A client may have run
    /// past `confirmed`, and the firings since then are owed.
    fn inherit_alarms(&mut self, alarms: Vec<(AlarmId, AlarmRule)>, confirmed: Instant) {
        let (now, mut missed) = (self.position.instant(), Vec::new());
        for (id, rule) in alarms {
            if self.alarm(&id).is_none() {
                let almanac = self.position.almanac();
                let next = |after: &Instant| almanac.next_firing(&rule, *after);
                let firings = successors(next(&confirmed), next).take_while(|due| *due <= now);
                missed.extend(firings.map(|due| (due, id.clone())));
                self.schedule.inherit_alarm(id, rule, almanac, now.max(confirmed));
            }
        }
        missed.sort_by_key(|(due, _)| *due);
        self.events.owe(missed.into_iter().map(|(_, id)| Event::AlarmFired(id)).collect());
        self.record_all_alarms();
    }

    /// Makes the server and its clients sync again, since their instants were for the old calendar.
    pub(super) fn restart_sync(&mut self) {
        self.restart_leading();
        if self.is_following() {
            self.restart_following();
        }
    }

    /// Takes the server's clouds, if both ends share them. Tells whether the cover has changed.
    pub(super) fn follow_server_clouds(&mut self, steady_seconds: f64) -> bool {
        let cover = self.source.follower().and_then(|it| it.cloud_cover(steady_seconds));
        let (Some(clouds), Some(cover)) = (self.server_clouds(), cover) else { return false };
        self.clouds.cloud_seed = clouds.seed;
        std::mem::replace(&mut self.clouds.cloud_cover, cover) != cover
    }
}
