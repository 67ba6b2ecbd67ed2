//! What controls the time: the game, the system's clock, or a source outside the cycle.

use clock::{Cause, Refusal};

#[derive(Debug, Default)]
pub(crate) struct TimeSource {
    /// Whether the system's clock is in charge, or would be without the external source.
    pub wants_system_clock: bool,
    external: Option<External>,
}

/// What a cycle knows of the external source that it follows.
#[derive(Debug, Default)]
pub(crate) struct External {
    /// Game seconds in each real second.
    pub rate: f64,
    pub is_fast_forwarding: bool,
    /// Whether the source offers the clouds' cover and seed.
    pub sets_clouds: bool,
    /// Whether the source has given the weather a plan.
    pub sets_weather: bool,
    /// The calendar has changed, and the source has not been told yet.
    pub has_new_calendar: bool,
}

impl TimeSource {
    /// Whether the system's clock is in charge now.
    #[inline]
    pub fn is_system_clock(&self) -> bool {
        self.wants_system_clock && self.external.is_none()
    }

    #[inline]
    pub fn external(&self) -> Option<&External> {
        self.external.as_ref()
    }

    #[inline]
    pub fn external_mut(&mut self) -> Option<&mut External> {
        self.external.as_mut()
    }

    /// Forgets all about any former external source.
    pub fn start_external(&mut self) -> &mut External {
        self.external.insert(External::default())
    }

    pub fn end_external(&mut self) {
        self.external = None;
    }

    /// Refuses if an external source is in charge.
    pub fn require_authority(&self) -> Result<(), Refusal> {
        // In a game, that source is always a server.
        let message = "this clock follows a server, and only the authority may change it";
        match self.external {
            Some(_) => Err(Refusal::new(Cause::NotInCharge, message)),
            None => Ok(()),
        }
    }
}
