//! Decides when to warn of seasons that don't agree with their names.

use cycle::Cycle;

use super::owner::Owner;

#[derive(Default)]
pub struct SeasonWatch {
    checked_revision: [u32; 2],
    has_warned: bool,
}

impl SeasonWatch {
    /// A warning to log. Ask at each tick, so that a script may first set all that belongs
    /// together. A game gets one at most, and a client none, since its server has chosen the place
    /// and climate.
    #[inline]
    pub fn take_warning(&mut self, cycle: &Cycle, owner: Owner) -> Option<String> {
        let revision = cycle.seasons_revision();
        if std::mem::replace(&mut self.checked_revision, revision) == revision {
            return None;
        }
        owner.update_warnings();
        if owner.in_editor() || self.has_warned || cycle.is_following() {
            return None;
        }
        let warning = cycle.season_warning();
        self.has_warned = warning.is_some();
        warning
    }
}
