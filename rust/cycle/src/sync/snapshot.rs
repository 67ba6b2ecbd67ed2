//! The one message, and its bytes: a version, the postcard encoding and a CRC-32.

use clock::{Cause, Refusal};
use serde::{Deserialize, Serialize};

use super::short_float;
use crate::{Flow, Place};

const VERSION: u8 = 1;

/// A server's clock at one moment. Any one is enough to join by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Snapshot {
    /// Differs between runs of a server, whose counts start again.
    pub session: u32,
    /// Goes up with each snapshot, so that a late one can be dropped.
    pub sequence: u64,
    pub calendar: Option<u32>,
    pub instant_micros: i64,
    pub course: Course,
    pub place: Place,
    /// How many entries the journal has ever had.
    pub entry_count: u64,
    /// A client that has had fewer has lost an essential one, and must join afresh.
    pub least_entry_count: u64,
    /// The latest entries.
    pub entries: Vec<Entry>,
}

/// What holds until the next snapshot. A change makes one due.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    /// Game seconds a real second that a client may assume. 0 in a fast-forward, which a handler
    /// can end at any moment.
    #[serde(with = "short_float")]
    pub rate: f64,
    /// The direction in which the clock came to this instant.
    pub backwards: bool,
    pub fast_forwarding: bool,
    pub flow: Flow,
}

/// Something that happened on the server once its clock had come to an instant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub at_micros: i64,
    /// The direction in which the clock came there.
    pub backwards: bool,
    pub action: Action,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Action {
    Jump {
        to_micros: i64,
    },
    /// Time began to pass the other way.
    Turn,
    Fire(String),
    FinishFastForward {
        reached_target: bool,
    },
    /// The place changed. A new zone shifts the count under the clock's reading.
    Relocate {
        place: Place,
        shift_micros: i64,
    },
    /// This and the next two were owed by a loaded save, so no passing of time brings them.
    OwedDay(i64),
    OwedSunrise,
    OwedSunset,
}

impl Action {
    /// Whether a client that missed it could not just pass time on to the server's.
    pub fn is_essential(&self) -> bool {
        !matches!(self, Self::Fire(_) | Self::OwedDay(_) | Self::OwedSunrise | Self::OwedSunset)
    }
}

impl Snapshot {
    pub fn encode(&self) -> Vec<u8> {
        // Writing these types to a growing buffer can't fail.
        let mut bytes = postcard::to_extend(self, vec![VERSION]).unwrap_or_default();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let damaged = || Refusal::new(Cause::Data, "it is damaged or cut short");
        let (body, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let (version, encoded) = body.split_first().ok_or_else(damaged)?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        if *version != VERSION {
            return Err(Refusal::argument("version", VERSION, version));
        }
        postcard::from_bytes(encoded).map_err(|_| damaged())
    }
}
