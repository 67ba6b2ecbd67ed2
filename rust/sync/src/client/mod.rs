//! The client's side: the entries still to replay, and a guess at where the server is by now.
//!
//! A client moves only in the same direction as the server. When it finds itself ahead, it waits.

mod cloud_cover;
mod estimate;
mod inbox;
mod receipts;
mod replay;
mod server_alarms;
mod session;
mod shared_alarms;

use clock::{Clock, Refusal};
use cycle::{CloudPattern, Following, Reading};

use crate::messages::{Receipt, Snapshot};
use cloud_cover::CloudCover;
use receipts::{Receipts, SILENCE_SECONDS};
pub(crate) use session::Session;

/// Until the first snapshot comes, the clock stands still.
#[derive(Debug, Default)]
pub(crate) struct Client {
    session: Option<Session>,
    /// The server before this one, whose last snapshots may still be on their way.
    former_session: Option<u32>,
    heard_seconds: f64,
    receipts: Receipts,
    /// A snapshot went missing, and none with the settings has come since.
    has_lost_message: bool,
    cloud_cover: Option<CloudCover>,
}

/// What a snapshot means to a client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Continues,
    FromFormerServer,
    /// It is the first, or comes from a new server.
    Starts,
    /// The server has dropped entries that this client lacks.
    FellBehind,
}

impl Client {
    /// What it has from its server, or `None` until it has joined one.
    #[inline]
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    #[inline]
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.session.as_mut()
    }

    /// Gives the cycle what the latest snapshot says of the server's flow, wind and clouds.
    pub fn apply_status(&self, cycle: &mut Following, steady_seconds: f64) {
        // The tick's end was a guess from an older snapshot.
        cycle.set_tick_end(None);
        if let Some(session) = &self.session {
            cycle.set_motion(&session.status().motion);
        }
        self.show_clouds(cycle, steady_seconds);
    }

    /// Lets the tick end where the server probably is by now.
    pub fn tick(&mut self, cycle: &mut Following, steady_seconds: f64) {
        let now = cycle.reached().instant();
        if let Some(end) = self.session_mut().and_then(|it| it.tick(now, steady_seconds)) {
            cycle.set_tick_end(Some(end));
        }
        self.show_clouds(cycle, steady_seconds);
    }

    pub fn arrival_of(&self, snapshot: &Snapshot, steady_seconds: f64) -> Arrival {
        // The former server's snapshots are ignored only while the present one is heard from. If it
        // has gone silent, a stray snapshot made the client leave its real server.
        let is_heard = steady_seconds - self.heard_seconds < SILENCE_SECONDS;
        match self.session().filter(|session| session.id() == snapshot.session) {
            _ if is_heard && self.former_session == Some(snapshot.session) => {
                Arrival::FromFormerServer
            }
            None => Arrival::Starts,
            Some(session) if session.has_fallen_behind(snapshot) => Arrival::FellBehind,
            Some(_) => Arrival::Continues,
        }
    }

    /// Starts from this snapshot, which must have the settings.
    pub fn join(&mut self, snapshot: &Snapshot, clock: &Clock, steady_seconds: f64) {
        let former = self.session().map(Session::id).filter(|id| *id != snapshot.session);
        self.former_session = former.or(self.former_session);
        self.session = Session::new(snapshot, clock, steady_seconds);
        (self.has_lost_message, self.cloud_cover) = (false, None);
        self.heard_seconds = steady_seconds;
        self.receipts.answer_at_once();
        self.receipts.note_progress(steady_seconds);
        self.follow_clouds(steady_seconds);
    }

    /// Takes in a snapshot that [`Arrival::Continues`]. `now` is where the client's clock stands.
    pub fn receive(
        &mut self,
        snapshot: Snapshot,
        now: Reading,
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        let Some(session) = &mut self.session else { return Ok(()) };
        self.heard_seconds = steady_seconds;
        if session.is_after_loss(&snapshot) {
            self.receipts.report_loss();
            self.has_lost_message = true;
        } else if snapshot.settings.is_some() {
            self.has_lost_message = false;
        }
        // The lost snapshot may have had other settings.
        let knows_settings = snapshot.settings.is_some() || !self.has_lost_message;
        let received_offset = session.progress().received_offset;
        session.receive(snapshot, knows_settings, now, steady_seconds)?;
        if session.progress().received_offset != received_offset
            || !(session.is_waiting() || self.has_lost_message)
        {
            self.receipts.note_progress(steady_seconds);
        }
        self.follow_clouds(steady_seconds);
        Ok(())
    }

    /// Asks the server for its settings, after a snapshot that couldn't be joined without them.
    pub fn ask_for_settings(&mut self) {
        if !std::mem::replace(&mut self.has_lost_message, true) {
            self.receipts.answer_at_once();
        }
    }

    pub fn poll_receipt(&mut self, steady_seconds: f64) -> Option<Receipt> {
        let is_waiting = self.session().is_some_and(Session::is_waiting);
        let progress = self.session().map(Session::progress);
        self.receipts.poll(progress, self.has_lost_message, is_waiting, steady_seconds)
    }

    /// `None` unless the server shares its clouds.
    fn server_clouds(&self) -> Option<CloudPattern> {
        self.session()?.status().motion.clouds
    }

    fn show_clouds(&self, cycle: &mut Following, steady_seconds: f64) {
        if let (Some(clouds), Some(cover)) = (self.server_clouds(), &self.cloud_cover) {
            cycle.set_cloud_pattern(CloudPattern { cover: cover.at(steady_seconds), ..clouds });
        }
    }

    fn follow_clouds(&mut self, steady_seconds: f64) {
        let Some(clouds) = self.server_clouds() else {
            self.cloud_cover = None;
            return;
        };
        let cover = self.cloud_cover.get_or_insert_with(|| CloudCover::new(clouds.cover));
        cover.receive(clouds.cover, steady_seconds);
    }
}
