//! One machine's part in sync. It is kept beside that machine's cycle.

mod following;
mod serving;

use clock::{AlarmId, Cause, Refusal, Ticket};
use cycle::{Cycle, Event, RealTime};

use crate::client::Client;
use crate::options::Options;
use crate::server::Server;

/// All that one machine knows about sync, as a server, as a client, or as both.
///
/// Always pass it the same cycle, and let it tick that cycle and fetch its events. Make any other
/// request of the cycle itself. Until a peer is asked for a snapshot or given one, it holds nothing
/// and the cycle keeps no log. See the [crate's](crate) example.
#[derive(Debug, Default)]
pub struct Peer {
    options: Options,
    /// Present while clients are sent snapshots. The cycle keeps its log for just as long.
    server: Option<Box<Server>>,
    /// Present while the cycle follows a server.
    client: Option<Box<Client>>,
    /// The alarms that the cycle has taken over from a server that is gone.
    inherited_alarms: Vec<(AlarmId, Ticket)>,
    /// What sync has lost, until the caller has been told.
    fault: Option<&'static str>,
}

impl Peer {
    /// The options that it uses as a server.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Changes the options, or refuses them all.
    pub fn change_options(
        &mut self,
        cycle: &mut Cycle,
        change: impl FnOnce(&mut Options),
    ) -> Result<(), Refusal> {
        let mut options = self.options;
        change(&mut options);
        self.options = options.check()?;
        if self.server.is_some() {
            cycle.keep_log(options.shares_alarms);
        }
        Ok(())
    }

    /// Like [`Cycle::tick`]. A client's tick ends where it guesses that its server is by now.
    #[inline]
    pub fn tick(&mut self, cycle: &mut Cycle, delta_seconds: f64, real_time: &impl RealTime) {
        cycle.tick(delta_seconds, real_time);
        if self.client.is_some() && !cycle.is_delivering() {
            self.tick_client(cycle, real_time.steady_seconds());
        }
    }

    /// Like [`Cycle::next_event`]. A client replays what its server did on the way.
    #[inline]
    pub fn next_event(&mut self, cycle: &mut Cycle, hears_minutes: bool) -> Option<Event> {
        if self.server.is_none() && self.client.is_none() {
            return cycle.next_event(hears_minutes);
        }
        self.next_synced_event(cycle, hears_minutes)
    }

    /// What this peer or its clients have lost since the last call, if anything.
    pub fn take_fault(&mut self, cycle: &mut Cycle) -> Option<Refusal> {
        self.follow_calendar_change(cycle);
        self.fault.take().map(|message| Refusal::new(Cause::Data, message))
    }

    fn next_synced_event(&mut self, cycle: &mut Cycle, hears_minutes: bool) -> Option<Event> {
        if let Some(server) = &mut self.server {
            server.keep_up_with(cycle, self.options);
        }
        self.follow_calendar_change(cycle);
        match self.client.as_mut().and_then(|client| client.session_mut()) {
            Some(session) => cycle.next_event_from(session, hears_minutes),
            None => cycle.next_event(hears_minutes),
        }
    }
}
