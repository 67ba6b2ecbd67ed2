//! A snapshot as bytes: a version, the postcard encoding of a [`Message`], and a CRC-32 of both.
//!
//! Every version starts with its number and ends with the checksum, so any peer can tell a
//! snapshot of another version from a damaged one.

mod message;
mod short_float;

use clock::{Cause, Refusal};

use crate::sync::Snapshot;
use message::{Message, VERSION};

pub(crate) fn encode(snapshot: Snapshot) -> Vec<u8> {
    // Writing these types to a growing buffer can't fail.
    let mut bytes =
        postcard::to_extend(&Message::from(snapshot), vec![VERSION]).unwrap_or_default();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Whether a snapshot is whole, but from a release of the addon that this one can't sync with.
pub fn is_snapshot_of_other_version(bytes: &[u8]) -> bool {
    version_and_message(bytes).is_some_and(|(version, _)| version != VERSION)
}

/// `None` if the checksum is wrong.
fn version_and_message(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let (body, checksum) = bytes.split_last_chunk()?;
    let (version, encoded) = body.split_first()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some((*version, encoded))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Snapshot, Refusal> {
    let damaged = || Refusal::new(Cause::Data, "it is damaged or cut short");
    let (version, encoded) = version_and_message(bytes).ok_or_else(damaged)?;
    if version != VERSION {
        let message = format!(
            "the server uses version {version} of the sync protocol, and this game version \
             {VERSION}: give both the same release of the addon"
        );
        return Err(Refusal::new(Cause::Data, message));
    }
    postcard::from_bytes::<Message>(encoded).map(Snapshot::from).map_err(|_| damaged())
}
