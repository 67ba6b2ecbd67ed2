//! A peer as a client: joins a server, takes in its snapshots, and carries on when it is gone.

use clock::{Cause, Refusal};
use cycle::Cycle;

use super::Peer;
use crate::client::{Arrival, Client, Session};
use crate::messages::{ServerSettings, Snapshot};
use crate::wire;

const FELL_BEHIND: &str = "this client missed some of the server's events, and has jumped to the \
                           server's time: too many messages were lost, or it fell too far behind";
const LEFT_EARLY: &str = "this client lost its server before all of its events had arrived, so it \
                          has jumped over them";
const NO_ALARMS: &str = "the server went away before its alarms had arrived, so this client \
                         carries on without them";
const PART_OF_WEATHER: &str = "the server went away before its weather's history and forced spells \
                               had arrived, so this client carries on with only those of the day that it joined";

impl Peer {
    /// Puts a server in charge, unless one is already. The clock stands still until the first
    /// snapshot.
    pub fn start_following(&mut self, cycle: &mut Cycle) {
        self.client.get_or_insert_default();
        cycle.follow();
        // The new server has these alarms now. Those that the game has scheduled again are its own.
        for (id, ticket) in std::mem::take(&mut self.inherited_alarms) {
            if cycle.alarm_rule(&id).is_some_and(|(_, present)| present == ticket) {
                cycle.cancel(&id);
            }
        }
    }

    /// Lets the clock run on by itself, with the server's last settings and any alarms that it
    /// shared. Call [`Self::replay_at_once`] and deliver its events first.
    pub fn stop_following(&mut self, cycle: &mut Cycle) {
        self.follow_calendar_change(cycle);
        let Some(client) = self.client.take() else { return };
        let Some(session) = client.session() else { return cycle.stop_following(None) };
        cycle.stop_following(session.is_behind().then(|| session.server_instant()));
        if session.is_behind() {
            self.fault = Some(LEFT_EARLY);
        } else if session.lacks_alarms() {
            self.fault = Some(NO_ALARMS);
        } else if session.lacks_whole_weather() {
            self.fault = Some(PART_OF_WEATHER);
        }
        let status = session.status();
        if status.shares_alarms {
            // The client may have run past the last instant whose firings the server has reported.
            let has_missed_none = session.is_behind() || status.motion.backwards;
            let fired_until =
                if has_missed_none { cycle.reached().instant() } else { session.confirmed() };
            self.inherited_alarms = cycle.adopt_alarms(session.server_alarms(), fired_until);
        }
    }

    /// Waits for a new server, or for the same one to start again.
    pub fn restart_following(&mut self, cycle: &mut Cycle) {
        self.note_unfinished_session();
        self.client = None;
        self.start_following(cycle);
        cycle.follow().reset();
    }

    /// Whether the server has events that have not arrived here yet.
    pub fn is_behind(&self) -> bool {
        self.client.as_ref().and_then(|it| it.session()).is_some_and(Session::is_behind)
    }

    /// A client of a fast clock runs a little late. This asks for the events that it has received
    /// and not yet come to.
    pub fn replay_at_once(&mut self) {
        if let Some(session) = self.client.as_mut().and_then(|it| it.session_mut()) {
            session.replay_at_once();
        }
    }

    /// For a client that gets no ticks: asks for the time up to a server that stands still. Tells
    /// whether there is any such time.
    pub fn reach_standing_server(&mut self, cycle: &mut Cycle) -> bool {
        let session = self.current_client(cycle).and_then(|client| client.session());
        let end = session.and_then(|it| it.standing_instant(cycle.reached().instant()));
        if end.is_some() {
            cycle.follow().set_tick_end(end);
        }
        end.is_some()
    }

    /// On a transport that goes both ways, what to send to the server now. Ask after every tick.
    pub fn poll_receipt(&mut self, cycle: &mut Cycle, steady_seconds: f64) -> Option<Vec<u8>> {
        self.current_client(cycle)?.poll_receipt(steady_seconds).map(wire::encode_receipt)
    }

    /// Follows the server that made `bytes`. Snapshots may come late, twice or out of order.
    pub fn apply_snapshot(
        &mut self,
        cycle: &mut Cycle,
        bytes: &[u8],
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        if !steady_seconds.is_finite() {
            return Err(Refusal::argument("steady_seconds", "a finite number", steady_seconds));
        }
        let refused =
            |why| Refusal::new(Cause::Data, format!("a sync snapshot was refused: {why}"));
        let snapshot =
            wire::decode_snapshot(bytes).and_then(|it| it.check(cycle.almanac().clock()));
        let snapshot = snapshot.map_err(refused)?;
        cycle.count_move()?;
        let client = self.current_client(cycle);
        let arrival =
            client.as_ref().map_or(Arrival::Starts, |it| it.arrival_of(&snapshot, steady_seconds));
        match (arrival, client) {
            (Arrival::FromFormerServer, _) => return Ok(()),
            (Arrival::Continues, Some(client)) => {
                client.receive(snapshot, cycle.reached(), steady_seconds).map_err(refused)?;
            }
            (_, client) if snapshot.settings.is_none() => {
                if let Some(client) = client {
                    client.ask_for_settings();
                }
                return Ok(());
            }
            _ => self.join(cycle, snapshot, arrival, steady_seconds),
        }
        if let Some(client) = &self.client {
            client.apply_status(&mut cycle.follow(), steady_seconds);
        }
        Ok(())
    }

    pub(super) fn tick_client(&mut self, cycle: &mut Cycle, steady_seconds: f64) {
        if let Some(client) = self.current_client(cycle) {
            client.tick(&mut cycle.follow(), steady_seconds);
        }
    }

    /// Starts the client again if the cycle has changed its calendar, since the server's instants
    /// were those of the former one.
    pub(super) fn follow_calendar_change(&mut self, cycle: &mut Cycle) {
        if self.client.is_some() && cycle.follow().take_calendar_change() {
            self.note_unfinished_session();
            self.client = Some(Box::default());
        }
    }

    fn current_client(&mut self, cycle: &mut Cycle) -> Option<&mut Client> {
        self.follow_calendar_change(cycle);
        self.client.as_deref_mut()
    }

    fn join(
        &mut self,
        cycle: &mut Cycle,
        snapshot: Snapshot,
        arrival: Arrival,
        steady_seconds: f64,
    ) {
        self.start_following(cycle);
        self.note_unfinished_session();
        if arrival == Arrival::FellBehind {
            self.fault = Some(FELL_BEHIND);
        }
        let client = self.client.get_or_insert_default();
        client.join(&snapshot, cycle.almanac().clock(), steady_seconds);
        if let Some(ServerSettings { place, moon, weather, .. }) = snapshot.settings {
            cycle.follow().start_at(snapshot.instant, place, moon, weather.map(|it| it.plan));
        }
    }

    /// Call it before the session is replaced, so that the loss of its last events is reported.
    fn note_unfinished_session(&mut self) {
        if self.is_behind() {
            self.fault = Some(LEFT_EARLY);
        }
    }
}
