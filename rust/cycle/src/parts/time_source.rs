//! What controls the time: the game, the system's clock or a server.

use clock::{Cause, Refusal};

use crate::sync::{Follower, Session};

#[derive(Debug, Default)]
pub(crate) enum TimeSource {
    /// The game: time flows by the settings, and scripts may change it.
    #[default]
    Free,
    SystemClock,
    Server {
        follower: Box<Follower>,
        /// The system's clock takes over when the server is gone.
        then_system_clock: bool,
    },
}

impl TimeSource {
    /// Whether the system's clock is in charge, or would be without the server.
    pub fn wants_system_clock(&self) -> bool {
        matches!(self, Self::SystemClock | Self::Server { then_system_clock: true, .. })
    }

    pub fn set_wants_system_clock(&mut self, wants: bool) {
        match self {
            Self::Server { then_system_clock, .. } => *then_system_clock = wants,
            _ => *self = Self::local(wants),
        }
    }

    #[inline]
    pub fn follower(&self) -> Option<&Follower> {
        let Self::Server { follower, .. } = self else { return None };
        Some(follower)
    }

    #[inline]
    pub fn follower_mut(&mut self) -> Option<&mut Follower> {
        let Self::Server { follower, .. } = self else { return None };
        Some(follower)
    }

    /// `None` unless it has joined a server.
    #[inline]
    pub fn session(&self) -> Option<&Session> {
        self.follower()?.session()
    }

    #[inline]
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.follower_mut()?.session_mut()
    }

    pub fn follow_server(&mut self, follower: Follower) {
        let then_system_clock = self.wants_system_clock();
        *self = Self::Server { follower: Box::new(follower), then_system_clock };
    }

    /// Returns the follower, if there was a server.
    pub fn leave_server(&mut self) -> Option<Box<Follower>> {
        let local = Self::local(self.wants_system_clock());
        let Self::Server { follower, .. } = std::mem::replace(self, local) else { return None };
        Some(follower)
    }

    /// Refuses if a server is in charge.
    pub fn require_authority(&self) -> Result<(), Refusal> {
        let message = "this clock follows a server, and only the authority may change it";
        match self {
            Self::Server { .. } => Err(Refusal::new(Cause::NotInCharge, message)),
            Self::Free | Self::SystemClock => Ok(()),
        }
    }

    fn local(follows_system_clock: bool) -> Self {
        if follows_system_clock { Self::SystemClock } else { Self::Free }
    }
}
