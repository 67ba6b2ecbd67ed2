//! Tells which of a level's meshes move about, from glimpses of their places.
//!
//! What moves is no roof, since it would leave dry patches behind it. It gets no snow either, since
//! it would slide through the snow's pattern.

use std::collections::HashMap;

/// A mesh that has stopped counts as moving for this many times as long as it has moved. So a car
/// that waits stays bare, and a house that has popped up soon gets its snow.
const REST_PER_MOVE: u64 = 4;
const LONGEST_REST_FRAMES: u64 = 18_000;
/// Meshes that haven't been seen for this long are forgotten, each time that their number doubles.
const FORGOTTEN_FRAMES: u64 = 3600;

/// ```
/// let mut movers = scenery::weather_display::Movers::default();
/// assert!(!movers.note(7, 0xA, 0) && !movers.note(7, 0xB, 24), "one move may be an edit");
/// assert!(movers.note(7, 0xC, 48));
/// ```
#[derive(Debug, Default)]
pub struct Movers {
    by_id: HashMap<i64, Sighting>,
    kept_count: usize,
}

#[derive(Debug)]
struct Sighting {
    place_hash: u64,
    frame: u64,
    has_moved: bool,
    /// It counts as moving before this frame.
    rest_frame: u64,
}

impl Movers {
    /// Notes where a mesh is in a frame, and returns whether it counts as moving.
    pub fn note(&mut self, id: i64, place_hash: u64, frame: u64) -> bool {
        if self.by_id.len() > 2 * self.kept_count.max(1024) {
            self.by_id.retain(|_, it| it.frame + FORGOTTEN_FRAMES > frame);
            self.kept_count = self.by_id.len();
        }
        let new = Sighting { place_hash, frame, has_moved: false, rest_frame: 0 };
        let last = self.by_id.entry(id).or_insert(new);
        if frame > last.frame {
            let has_moved = place_hash != last.place_hash;
            if has_moved && (last.has_moved || frame < last.rest_frame) {
                let earned = (1 + REST_PER_MOVE) * (frame - last.frame);
                last.rest_frame =
                    (last.rest_frame.max(last.frame) + earned).min(frame + LONGEST_REST_FRAMES);
            }
            (last.place_hash, last.frame, last.has_moved) = (place_hash, frame, has_moved);
        }
        frame < last.rest_frame
    }
}
