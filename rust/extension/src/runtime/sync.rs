//! Snapshots of the clock as Godot's byte arrays.

use cycle::{Cause, RealTime, Refusal};
use godot::global::Error;
use godot::prelude::*;

use super::Runtime;

impl Runtime {
    pub fn sync_snapshot(&self) -> PackedByteArray {
        let (time_scale, mut state) = (self.time_scale(), self.state());
        let steady_seconds = state.time.steady_seconds();
        state.cycle.sync_snapshot(steady_seconds, time_scale).into()
    }

    pub fn poll_sync_snapshot(&self) -> Option<PackedByteArray> {
        let (time_scale, mut state) = (self.time_scale(), self.state());
        let steady_seconds = state.time.steady_seconds();
        state.cycle.poll_sync_snapshot(steady_seconds, time_scale).map(Into::into)
    }

    pub fn apply_sync_snapshot(&self, snapshot: &Variant) -> Error {
        // Converting alone would make bytes of any value.
        let is_bytes = snapshot.get_type() == VariantType::PACKED_BYTE_ARRAY;
        let bytes = is_bytes.then(|| snapshot.to::<PackedByteArray>()).ok_or_else(|| {
            Refusal::new(Cause::Data, "a sync snapshot was refused: it is not a PackedByteArray")
        });
        self.request_in_time(|cycle, time| {
            cycle.apply_sync_snapshot(bytes?.as_slice(), time.steady_seconds())
        })
    }
}
