//! A snapshot and a receipt, as they are sent.

use clock::Instant;
use serde::{Deserialize, Serialize};

use super::settings::WireSettings;
use crate::messages::{Part, Progress, Receipt, Snapshot};

#[derive(Serialize, Deserialize)]
pub(super) struct WireSnapshot {
    #[serde(with = "postcard::fixint::le")]
    session: u32,
    sequence: u64,
    instant_micros: i64,
    end_offset: u64,
    kept_bytes: u64,
    settings: Option<WireSettings>,
    parts: Vec<WirePart>,
}

#[derive(Serialize, Deserialize)]
struct WirePart {
    bytes_before_end: u64,
    bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireReceipt {
    client_id: u32,
    /// The session, the offset of the join, and the offset received.
    progress: Option<(u32, u64, u64)>,
    needs_resend: bool,
    reports_loss: bool,
}

impl From<Snapshot> for WireSnapshot {
    fn from(Snapshot { session, sequence, instant, kept, settings, parts }: Snapshot) -> Self {
        let part = |Part { offset, bytes }| WirePart { bytes_before_end: kept.end - offset, bytes };
        Self {
            session,
            sequence,
            instant_micros: instant.0,
            end_offset: kept.end,
            kept_bytes: kept.end - kept.start,
            settings: settings.map(Into::into),
            parts: parts.into_iter().map(part).collect(),
        }
    }
}

impl WireSnapshot {
    /// `None` if a part lies outside the journal, or the weather is faulty.
    pub fn into_snapshot(self) -> Option<Snapshot> {
        let part = |WirePart { bytes_before_end, bytes }| {
            let offset = self.end_offset.checked_sub(bytes_before_end)?;
            (bytes.len() as u64 <= bytes_before_end).then_some(Part { offset, bytes })
        };
        Some(Snapshot {
            session: self.session,
            sequence: self.sequence,
            instant: Instant(self.instant_micros),
            kept: self.end_offset.checked_sub(self.kept_bytes)?..self.end_offset,
            settings: self.settings.map_or(Some(None), |it| it.into_settings().map(Some))?,
            parts: self.parts.into_iter().map(part).collect::<Option<_>>()?,
        })
    }
}

impl From<Receipt> for WireReceipt {
    fn from(Receipt { client_id, progress, needs_resend, reports_loss }: Receipt) -> Self {
        let progress = progress.map(|Progress { session, joined_offset, received_offset }| {
            (session, joined_offset, received_offset)
        });
        Self { client_id, progress, needs_resend, reports_loss }
    }
}

impl From<WireReceipt> for Receipt {
    fn from(WireReceipt { client_id, progress, needs_resend, reports_loss }: WireReceipt) -> Self {
        let progress = progress.map(|(session, joined_offset, received_offset)| Progress {
            session,
            joined_offset,
            received_offset,
        });
        Self { client_id, progress, needs_resend, reports_loss }
    }
}
