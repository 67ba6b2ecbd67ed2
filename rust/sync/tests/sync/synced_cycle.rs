//! A cycle with its peer beside it, as the node holds them.

use std::ops::{Deref, DerefMut};

use cycle::{Cycle, Event, RealTime, Refusal};
use sync::{Options, Peer};

/// A method that is not listed here is the cycle's own.
#[derive(Default)]
pub struct SyncedCycle {
    cycle: Cycle,
    pub peer: Peer,
}

impl SyncedCycle {
    pub fn tick(&mut self, delta_seconds: f64, real_time: &impl RealTime) {
        self.peer.tick(&mut self.cycle, delta_seconds, real_time);
    }

    pub fn next_event(&mut self, hears_minutes: bool) -> Option<Event> {
        self.peer.next_event(&mut self.cycle, hears_minutes)
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<(), Refusal> {
        self.peer.change_options(&mut self.cycle, change)
    }

    pub fn take_sync_fault(&mut self) -> Option<Refusal> {
        self.peer.take_fault(&mut self.cycle)
    }

    pub fn sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Vec<u8> {
        self.peer.snapshot(&mut self.cycle, steady_seconds, time_scale)
    }

    pub fn poll_sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Option<Vec<u8>> {
        self.peer.poll_snapshot(&mut self.cycle, steady_seconds, time_scale)
    }

    pub fn take_sync_receipt(&mut self, id: i32, bytes: &[u8]) -> Result<bool, Refusal> {
        self.peer.take_receipt(&mut self.cycle, id, bytes)
    }

    pub fn poll_subscriber(&mut self, id: i32, seconds: f64, time_scale: f64) -> Option<Vec<u8>> {
        self.peer.poll_subscriber(&mut self.cycle, id, seconds, time_scale)
    }

    pub fn start_following(&mut self) {
        self.peer.start_following(&mut self.cycle);
    }

    pub fn stop_following(&mut self) {
        self.peer.stop_following(&mut self.cycle);
    }

    pub fn poll_sync_receipt(&mut self, steady_seconds: f64) -> Option<Vec<u8>> {
        self.peer.poll_receipt(&mut self.cycle, steady_seconds)
    }

    pub fn apply_sync_snapshot(&mut self, bytes: &[u8], seconds: f64) -> Result<(), Refusal> {
        self.peer.apply_snapshot(&mut self.cycle, bytes, seconds)
    }
}

impl Deref for SyncedCycle {
    type Target = Cycle;

    fn deref(&self) -> &Cycle {
        &self.cycle
    }
}

impl DerefMut for SyncedCycle {
    fn deref_mut(&mut self) -> &mut Cycle {
        &mut self.cycle
    }
}
