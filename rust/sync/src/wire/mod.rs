//! Messages as bytes: a version, the postcard encoding of a struct, and a CRC-32 of both.
//!
//! Every version starts with its number and ends with the checksum, so any peer can tell a
//! message of another version from a damaged one.
//!
//! The structs in this module, with their fields and variants in this order, are the protocol. Any
//! change needs a new [`VERSION`]. The conversions name every field, so a new setting doesn't
//! compile until it is either sent or left out on purpose.

mod batch;
mod flags;
mod message;
mod settings;
mod short_float;
mod weather;

use clock::{Cause, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::messages::{Receipt, Snapshot};
pub(crate) use batch::{decode_batch, encode_batch};
use message::{WireReceipt, WireSnapshot};

const VERSION: u8 = 5;
/// The most bytes that a part of the journal adds to a snapshot, besides its own: two numbers, and
/// its share of the count of parts.
pub(crate) const PART_OVERHEAD_BYTES: usize = 10;

pub(crate) fn encode_snapshot(snapshot: Snapshot) -> Vec<u8> {
    encode(&WireSnapshot::from(snapshot))
}

pub(crate) fn decode_snapshot(bytes: &[u8]) -> Result<Snapshot, Refusal> {
    decode::<WireSnapshot>(bytes)?.into_snapshot().ok_or_else(damaged)
}

pub(crate) fn encode_receipt(receipt: Receipt) -> Vec<u8> {
    encode(&WireReceipt::from(receipt))
}

pub(crate) fn decode_receipt(bytes: &[u8]) -> Result<Receipt, Refusal> {
    decode::<WireReceipt>(bytes).map(Receipt::from)
}

/// The answer to a client whose receipt can't be read. It tells only this release's version.
pub fn version_notice() -> Vec<u8> {
    encode(&())
}

/// Whether a snapshot is whole, but from a release of the addon that this one can't sync with.
pub fn is_snapshot_of_other_version(bytes: &[u8]) -> bool {
    version_and_message(bytes).is_some_and(|(version, _)| version != VERSION)
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = append(message, vec![VERSION]);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn append(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    // Writing these types to a growing buffer can't fail.
    postcard::to_extend(value, bytes).unwrap_or_default()
}

/// `None` if the checksum is wrong.
fn version_and_message(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let (body, checksum) = bytes.split_last_chunk()?;
    let (version, encoded) = body.split_first()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some((*version, encoded))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let (version, encoded) = version_and_message(bytes).ok_or_else(damaged)?;
    if version != VERSION {
        let message = format!(
            "the server uses version {version} of the sync protocol, and this game version \
             {VERSION}: give both the same release of the addon"
        );
        return Err(Refusal::new(Cause::Data, message));
    }
    postcard::from_bytes(encoded).map_err(|_| damaged())
}

fn damaged() -> Refusal {
    Refusal::new(Cause::Data, "it is damaged or cut short")
}
