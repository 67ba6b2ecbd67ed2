//! A peer as a server: makes snapshots for its clients, and takes their receipts.

use clock::Refusal;
use cycle::Cycle;

use super::Peer;
use crate::server::{PollContext, Server};
use crate::wire;

const UNSENT: &str = "the authority changed before this peer had sent all of its events, so the \
                      others have missed some. Wait a moment after changing the time or the alarms.";

impl Peer {
    /// On a one-way transport, a snapshot for one client, such as one that has just joined.
    ///
    /// `time_scale` is the engine's seconds per real second. Pass 0 while nothing ticks the cycle.
    pub fn snapshot(&mut self, cycle: &mut Cycle, steady_seconds: f64, time_scale: f64) -> Vec<u8> {
        let context = PollContext { options: self.options, steady_seconds, time_scale };
        self.serve(cycle).snapshot_for_one(cycle, context)
    }

    /// On a one-way transport, a snapshot for every client, if they need one now. Ask after every
    /// tick.
    pub fn poll_snapshot(
        &mut self,
        cycle: &mut Cycle,
        steady_seconds: f64,
        time_scale: f64,
    ) -> Option<Vec<u8>> {
        let context = PollContext { options: self.options, steady_seconds, time_scale };
        self.serve(cycle).poll_broadcast(cycle, context)
    }

    /// Takes what [`Self::poll_receipt`] gave on the peer with this `id`, which makes that a
    /// subscriber. Tells whether a snapshot has failed to reach it. Its contents are then sent
    /// again.
    pub fn take_receipt(
        &mut self,
        cycle: &mut Cycle,
        id: i32,
        bytes: &[u8],
    ) -> Result<bool, Refusal> {
        let receipt = wire::decode_receipt(bytes)?;
        self.serve(cycle).take_receipt(id, receipt);
        Ok(receipt.reports_loss)
    }

    /// The ids of the peers that have sent receipts.
    pub fn subscribers(&self) -> Vec<i32> {
        self.server.iter().flat_map(|server| server.subscribers()).collect()
    }

    /// The next snapshot for a subscriber. After every tick, ask until there is none.
    pub fn poll_subscriber(
        &mut self,
        cycle: &mut Cycle,
        id: i32,
        steady_seconds: f64,
        time_scale: f64,
    ) -> Option<Vec<u8>> {
        let context = PollContext { options: self.options, steady_seconds, time_scale };
        self.running_server(cycle)?.poll_subscriber(cycle, id, context)
    }

    /// Forgets a subscriber.
    pub fn unsubscribe(&mut self, cycle: &mut Cycle, id: i32) {
        let Some(server) = self.running_server(cycle) else { return };
        server.unsubscribe(id);
        if server.is_unused() {
            self.stop_serving(cycle);
        }
    }

    /// Forgets every client, and stops the cycle's log.
    pub fn stop_serving(&mut self, cycle: &mut Cycle) {
        self.server = None;
        cycle.stop_log();
    }

    /// Stops serving because another peer has become the server. That peer has taken over the
    /// alarms that this one shared, so they are cancelled here.
    pub fn hand_over(&mut self, cycle: &mut Cycle) {
        let shares_alarms = self.options.shares_alarms;
        let Some(server) = self.running_server(cycle) else { return };
        // A new server that has the alarms makes up for their firings.
        if server.has_unsent(cycle.log(), !shares_alarms) {
            self.fault = Some(UNSENT);
        }
        self.stop_serving(cycle);
        if shares_alarms {
            cycle.cancel_all();
        }
    }

    /// The server, which is started if there is none yet.
    fn serve(&mut self, cycle: &mut Cycle) -> &mut Server {
        cycle.keep_log(self.options.shares_alarms);
        let server = self.server.get_or_insert_default();
        server.keep_up_with(cycle, self.options);
        server
    }

    fn running_server(&mut self, cycle: &mut Cycle) -> Option<&mut Server> {
        self.server.is_some().then(|| self.serve(cycle))
    }
}
