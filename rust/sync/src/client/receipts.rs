//! Decides when a client answers its server, where the transport goes both ways.

use crate::limits::WINDOW_BYTES;
use crate::messages::{Progress, Receipt, random_id};

/// A client that waits for something asks again after this time. The server may not have loaded
/// the scene yet, or the receipt may have been lost.
const RETRY_SECONDS: f64 = 2.0;
/// This is longer than the largest gap between snapshots. After such a silence, the server has
/// probably reloaded the scene and lost its subscribers.
pub(super) const SILENCE_SECONDS: f64 = 8.0;

#[derive(Debug)]
pub(super) struct Receipts {
    client_id: u32,
    /// `None` if a receipt is due at once.
    sent_seconds: Option<f64>,
    progress_seconds: f64,
    confirmed_offset: u64,
    has_loss_to_report: bool,
}

impl Default for Receipts {
    fn default() -> Self {
        Self {
            client_id: random_id(),
            sent_seconds: None,
            progress_seconds: 0.0,
            confirmed_offset: 0,
            has_loss_to_report: false,
        }
    }
}

impl Receipts {
    pub fn answer_at_once(&mut self) {
        self.sent_seconds = None;
    }

    pub fn report_loss(&mut self) {
        self.has_loss_to_report = true;
        self.answer_at_once();
    }

    pub fn note_progress(&mut self, steady_seconds: f64) {
        self.progress_seconds = steady_seconds;
    }

    /// The receipt to send now, if any. `is_waiting` says that the client still lacks something
    /// that the server has.
    pub fn poll(
        &mut self,
        progress: Option<Progress>,
        has_lost_message: bool,
        is_waiting: bool,
        steady_seconds: f64,
    ) -> Option<Receipt> {
        let needs_resend = has_lost_message || progress.is_none();
        let stall_seconds = steady_seconds - self.progress_seconds;
        let gap_seconds = if needs_resend || is_waiting { RETRY_SECONDS } else { SILENCE_SECONDS };
        let is_overdue = |sent_seconds: f64| {
            steady_seconds - sent_seconds >= RETRY_SECONDS && stall_seconds >= gap_seconds
        };
        let received_offset = progress.map_or(0, |it| it.received_offset);
        let frees_window =
            received_offset.saturating_sub(self.confirmed_offset) >= WINDOW_BYTES / 4;
        if !(frees_window || self.sent_seconds.is_none_or(is_overdue)) {
            return None;
        }
        (self.sent_seconds, self.confirmed_offset) = (Some(steady_seconds), received_offset);
        let needs_resend = needs_resend || stall_seconds >= SILENCE_SECONDS;
        let reports_loss = std::mem::take(&mut self.has_loss_to_report);
        Some(Receipt { client_id: self.client_id, progress, needs_resend, reports_loss })
    }
}
