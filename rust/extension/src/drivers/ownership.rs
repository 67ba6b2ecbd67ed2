//! Which cycle drives which object.

use std::sync::MutexGuard;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;
use scenery::plan::{Claim, Claims};

use crate::lock::Lock;

/// The [`Claims`] of all cycles that are in a tree, by their tickers.
pub struct Ownership {
    claims: Lock<Claims<InstanceId>>,
    version: AtomicU64,
}

/// One cycle's access to the [`Ownership`].
#[derive(Clone, Copy)]
pub struct Claimant {
    ownership: &'static Ownership,
    ticker: InstanceId,
}

impl Ownership {
    pub const fn new() -> Self {
        Self { claims: Lock::new(Claims::new()), version: AtomicU64::new(0) }
    }

    pub fn claimant(&'static self, ticker: &Gd<Node>) -> Claimant {
        Claimant { ownership: self, ticker: ticker.instance_id_unchecked() }
    }

    /// Goes up with each change. Every cycle should then look up its nodes again.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Relaxed)
    }

    fn claims(&self) -> MutexGuard<'_, Claims<InstanceId>> {
        self.claims.lock()
    }

    /// `change` returns whether it has changed anything.
    fn change(&self, change: impl FnOnce(&mut Claims<InstanceId>) -> bool) {
        if change(&mut self.claims()) {
            self.version.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Claimant {
    /// Replaces this cycle's claims of one kind.
    pub fn claim(self, claim: Claim, objects: Vec<InstanceId>) {
        self.ownership.change(|claims| claims.set(self.ticker, claim, objects));
    }

    pub fn withdraw(self) {
        self.ownership.change(|claims| claims.withdraw(self.ticker));
    }

    pub fn is_reserved(self, node: InstanceId) -> bool {
        self.ownership.claims().exists(Claim::Reserved, node)
    }

    pub fn is_used_by_other(self, object: InstanceId) -> bool {
        self.ownership.claims().is_of_other(self.ticker, Claim::Used, object)
    }

    pub fn is_tinted_by_other(self, backdrop: InstanceId) -> bool {
        self.ownership.claims().is_of_other(self.ticker, Claim::Tinted, backdrop)
    }

    /// See [`Claims::feeder_of`].
    pub fn should_feed(self, material: InstanceId, spaces: [Option<InstanceId>; 2]) -> bool {
        self.ownership.claims().feeder_of(material, spaces) == Some(self.ticker)
    }
}
