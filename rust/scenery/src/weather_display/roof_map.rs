//! Keeps a map of the highest roof or ground at each place round the observer, a little at a time.
//!
//! The map is a texture that repeats over the world, and heights repeat in it too. So when the
//! observer walks, all that is still in range stays where it is. It is made of square patches, each
//! of which is searched and drawn within one frame. A patch with too many things is split in four.
//!
//! Work is counted in steps. A step is about a microsecond on a desktop.
//!
//! `roof_height.gdshader` writes the texels, and `weather.gdshaderinc` reads them. Both must match
//! the constants and [`RoofMap::height_of`].

use std::collections::HashMap;

use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};

use super::bounds::Bounds;
use super::cover::CANOPY_METRES;
use crate::volumes::Shelter;

/// The size of the part of the world that the map shows.
pub const SIZE_METRES: IVec3 = IVec3::new(256, 256, 256);
/// Roofs count up to this far above that part. The map shows them at its top.
pub const OVERHEAD_METRES: i32 = 1024;
/// All the patches of one frame lie in a square of this size, which is drawn as one picture.
pub const WINDOW_METRES: i32 = 128;
/// The map's resolution.
pub const TEXELS_PER_METRE: i32 = 4;
/// Heights repeat after this. It is twice the map's own height, so that a patch still reads right
/// after the map has risen or sunk by half of that.
const HEIGHT_PERIOD_METRES: i32 = 512;
const HEIGHT_MARGIN_METRES: i32 = (HEIGHT_PERIOD_METRES - SIZE_METRES.y) / 2;

/// The size of a patch until it is split. The map moves in steps of this size.
const LARGEST_PATCH_METRES: i32 = 16;
const SMALLEST_PATCH_METRES: i32 = 4;
/// A patch with more things is split, unless it is of the smallest size.
pub const MOST_THINGS_PER_PATCH: usize = 128;

/// A frame starts on no further patch after this many steps. In a new level, the search for materials
/// and the making of sounds fall in the same frames.
pub const STEPS_PER_FRAME: usize = 900;
/// Nothing reports a new or moved roof, so patches are searched again in rounds. Those have this
/// many steps, on one frame in so many.
pub const ROUND_STEPS: usize = 300;
const ROUND_GAP_FRAMES: u64 = 6;
/// No patch is searched again sooner than this, unless it is known to have changed.
pub const LEAST_ROUND_FRAMES: u64 = 24;
/// An unknown patch is as urgent as a changed one that is this much nearer.
const UNKNOWN_HEAD_START_METRES: f32 = 48.0;
/// More changed shelters than this are noted in groups, since each note looks at every patch.
const MOST_NOTED_CHANGES: usize = 64;

/// A square of land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// Its lowest X and Z.
    pub corner: IVec2,
    /// The length of its sides.
    pub size: i32,
}

impl Patch {
    /// The lowest corner of its place on the map.
    pub fn first_texel(&self) -> IVec2 {
        self.corner.rem_euclid(SIZE_METRES.xz()) * TEXELS_PER_METRE
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        let (min, max) = (self.corner.as_vec2(), (self.corner + self.size).as_vec2());
        point.xz().clamp(min, max).distance(point.xz())
    }

    fn contains(&self, metres: IVec2) -> bool {
        self.corner.cmple(metres).all() && metres.cmplt(self.corner + self.size).all()
    }

    /// The window in the middle of the map if that holds it, and else its quarter of the map.
    fn window_in(&self, origin: IVec3) -> Self {
        let window = |offset: IVec2| Self { corner: origin.xz() + offset, size: WINDOW_METRES };
        let middle = window(IVec2::splat((SIZE_METRES.x - WINDOW_METRES) / 2));
        let quarter = window((self.corner - origin.xz()) / WINDOW_METRES * WINDOW_METRES);
        if middle.contains(self.corner) { middle } else { quarter }
    }

    fn bounds(&self, bottom_metres: i32) -> Bounds {
        let min = IVec3::new(self.corner.x, bottom_metres, self.corner.y);
        let size = IVec3::new(self.size, SIZE_METRES.y + OVERHEAD_METRES, self.size);
        Bounds { min: min.as_vec3(), max: (min + size).as_vec3() }
    }
}

/// The world that has the roofs, and the texture that they are drawn on.
pub trait Roofs {
    /// Finds the roofs within `bounds`, and returns a hash of them that changes with any of them.
    /// It gives up with `None` if more than `most_things` are there.
    fn search(&mut self, bounds: &Bounds, most_things: usize) -> Option<u64>;
    /// Draws what the last search found on a patch of the map.
    fn draw(&mut self, patch: Patch);
    /// How many steps this frame has taken so far.
    fn steps(&self) -> usize;
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    patch: Patch,
    /// `None` while the patch is unknown.
    drawing: Option<Drawing>,
    /// `None` if it is to be searched as soon as possible.
    searched_frame: Option<u64>,
}

/// What the map shows of a patch.
#[derive(Clone, Copy, Debug)]
struct Drawing {
    /// `None` if it must be drawn again whatever is found.
    hash: Option<u64>,
    bottom_metres: i32,
    frames: DrawnFrames,
}

/// When a patch was drawn, by [`RoofMap::frame`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawnFrames {
    /// The first time since it was unknown.
    pub first: u64,
    /// The latest time.
    pub last: u64,
}

/// Decides which patches of the map to search and to draw.
#[derive(Debug, Default)]
pub struct RoofMap {
    /// The lowest corner of what it shows. `None` until it is placed.
    origin: Option<IVec3>,
    observer: Vec3,
    reach_metres: f32,
    entries: Vec<Entry>,
    frame: u64,
    moved_frame: u64,
    last_drawn_frame: u64,
    /// The square in which this frame draws, once it has drawn a patch.
    window: Option<Patch>,
    /// False once every patch within reach has been searched, which saves looking for one.
    may_have_urgent_work: bool,
}

impl RoofMap {
    /// The lowest corner of what it shows, once it has been placed.
    pub fn origin(&self) -> Option<Vec3> {
        self.origin.map(|it| it.as_vec3())
    }

    /// All that it shows, once it has been placed.
    pub fn bounds(&self) -> Option<Bounds> {
        self.origin.map(|it| Patch { corner: it.xz(), size: SIZE_METRES.x }.bounds(it.y))
    }

    /// The lowest corner of the square that holds all the patches of this frame.
    pub fn window(&self) -> Option<IVec2> {
        self.window.map(|it| it.corner)
    }

    /// How often [`Self::place`] has been called.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Starts a frame. Only the patches within `reach_metres` of the observer are kept up to date.
    ///
    /// Returns the patches that have become unknown. They must be marked so on the map, before this
    /// frame's patches are drawn, since no drop may fall there.
    #[must_use]
    pub fn place(&mut self, observer: Vec3, reach_metres: f32) -> Vec<Patch> {
        let mut unknown = Vec::new();
        // A game may build a place in the frame in which it goes there. The engine's search finds
        // those meshes only from the next frame on.
        if self.moved_frame == self.frame {
            for entry in &mut self.entries {
                if entry.drawing.is_some_and(|it| it.frames.first == self.frame) {
                    (entry.searched_frame, self.may_have_urgent_work) = (None, true);
                }
            }
        }
        (self.frame, self.window) = (self.frame + 1, None);
        // Further out, a float can't tell one patch from the next.
        if observer.abs().cmplt(Vec3::splat(1e7)).all() {
            self.observer = observer;
        }
        let step = LARGEST_PATCH_METRES as f32;
        let is_near =
            |origin: IVec3| (origin + SIZE_METRES / 2).as_vec3().distance(self.observer) <= step;
        if !self.origin.is_some_and(is_near) {
            let centre = (self.observer / step).round().as_ivec3() * LARGEST_PATCH_METRES;
            self.move_to(centre - SIZE_METRES / 2, &mut unknown);
        }
        let former_reach = std::mem::replace(&mut self.reach_metres, reach_metres);
        if reach_metres > former_reach {
            // What was out of reach may have changed in any way.
            for entry in &mut self.entries {
                if entry.patch.distance_to(self.observer) > former_reach {
                    entry.forget(&mut unknown);
                }
            }
            self.may_have_urgent_work = true;
        }
        unknown
    }

    /// Has the patches under `bounds` searched before any round.
    pub fn note_change(&mut self, bounds: &Bounds) {
        let Some(origin) = self.origin else { return };
        for entry in &mut self.entries {
            if entry.patch.bounds(origin.y).intersects(bounds) {
                (entry.searched_frame, self.may_have_urgent_work) = (None, true);
            }
        }
    }

    /// Calls [`Self::note_change`] for each shelter that is in only one of the lists.
    pub fn note_new_shelters(&mut self, former: &[Shelter], latest: &[Shelter]) {
        let key = |it: &Shelter| it.cube_to_world().to_cols_array().map(f32::to_bits);
        let mut gone: HashMap<_, _> = former.iter().map(|it| (key(it), it)).collect();
        let new: Vec<_> = latest.iter().filter(|it| gone.remove(&key(it)).is_none()).collect();
        let changes: Vec<_> =
            new.into_iter().chain(gone.into_values()).map(Bounds::of_shelter).collect();
        let group_size = changes.len().div_ceil(MOST_NOTED_CHANGES).max(1);
        for group in changes.chunks(group_size) {
            self.note_change(&group.iter().fold(group[0], |all, it| all.union(it)));
        }
    }

    /// Whether the present frame is one of those on which rounds go on.
    pub fn is_round_frame(&self) -> bool {
        self.frame.is_multiple_of(ROUND_GAP_FRAMES)
    }

    /// Does the present frame's work: unknown and changed patches, and then the rounds.
    /// Nearer ones come first in each.
    pub fn work(&mut self, roofs: &mut impl Roofs) {
        self.may_have_urgent_work |= self.is_round_frame();
        while self.may_have_urgent_work && roofs.steps() < STEPS_PER_FRAME {
            let urgency = |entry: &Entry, metres: f32| {
                let head_start =
                    if entry.drawing.is_none() { UNKNOWN_HEAD_START_METRES } else { 0.0 };
                entry.searched_frame.is_none().then_some(head_start - metres)
            };
            match self.highest(urgency) {
                Some(index) => self.search(index, roofs),
                // There may be more outside the window.
                None if self.window.is_some() => break,
                None => self.may_have_urgent_work = false,
            }
        }
        while self.is_round_frame() && roofs.steps() < ROUND_STEPS {
            let lateness = |entry: &Entry, metres: f32| {
                let age = self.frame - entry.searched_frame?;
                (age >= LEAST_ROUND_FRAMES)
                    .then(|| age as f32 / (metres + SMALLEST_PATCH_METRES as f32))
            };
            let Some(index) = self.highest(lateness) else { break };
            self.search(index, roofs);
        }
    }

    /// When the patch under a point was drawn. `None` while it is unknown.
    pub fn drawn_frames_at(&self, point: Vec3) -> Option<DrawnFrames> {
        let metres = point.xz().floor().as_ivec2();
        Some(self.entries.iter().find(|it| it.patch.contains(metres))?.drawing?.frames)
    }

    /// The latest frame in which any patch was drawn.
    pub fn last_drawn_frame(&self) -> u64 {
        self.last_drawn_frame
    }

    /// The column and the row of the texel under a point.
    pub fn texel_at(point: Vec3) -> IVec2 {
        let texels = (point.xz() * TEXELS_PER_METRE as f32).floor().as_ivec2();
        texels.rem_euclid(SIZE_METRES.xz() * TEXELS_PER_METRE)
    }

    /// The height that a texel's red, green and blue stand for, unless it has no roof or ground.
    /// Leaves take a texel's blue away, and leave the height of what is under them.
    pub fn height_of(&self, color: [u8; 3]) -> Option<f32> {
        let lowest = (self.origin?.y - HEIGHT_MARGIN_METRES) as f32;
        let digit = |byte: u8| ((f32::from(byte) - 66.0).max(0.0) / 6.0).round();
        let share = color.into_iter().rev().fold(0.0, |share, byte| (share + digit(byte)) / 32.0);
        let period = HEIGHT_PERIOD_METRES as f32;
        let leaves = if color[2] > 51 { 0.0 } else { CANOPY_METRES };
        (color[0] > 51).then(|| lowest + (share * period - lowest).rem_euclid(period) + leaves)
    }

    fn move_to(&mut self, origin: IVec3, unknown: &mut Vec<Patch>) {
        let area_of = |origin: IVec3| Patch { corner: origin.xz(), size: SIZE_METRES.x };
        let former_area = self.origin.replace(origin).map(area_of);
        self.entries.retain(|it| area_of(origin).contains(it.patch.corner));
        for entry in &mut self.entries {
            let Some(drawing) = &mut entry.drawing else { continue };
            match (drawing.bottom_metres - origin.y).abs() {
                0 => {}
                ..=HEIGHT_MARGIN_METRES => (drawing.hash, entry.searched_frame) = (None, None),
                _ => entry.forget(unknown),
            }
        }
        let side_count = SIZE_METRES.x / LARGEST_PATCH_METRES;
        for index in 0..side_count * side_count {
            let offset = IVec2::new(index % side_count, index / side_count) * LARGEST_PATCH_METRES;
            let patch = Patch { corner: origin.xz() + offset, size: LARGEST_PATCH_METRES };
            if !former_area.is_some_and(|it| it.contains(patch.corner)) {
                unknown.push(patch);
                self.entries.push(Entry { patch, drawing: None, searched_frame: None });
            }
        }
        (self.moved_frame, self.may_have_urgent_work) = (self.frame, true);
    }

    /// The entry within reach that has the highest score, given its distance from the observer.
    fn highest(&self, score: impl Fn(&Entry, f32) -> Option<f32>) -> Option<usize> {
        let scores = self.entries.iter().enumerate().filter_map(|(index, entry)| {
            let metres = entry.patch.distance_to(self.observer);
            let is_in_window = self.window.is_none_or(|it| it.contains(entry.patch.corner));
            Some((
                index,
                score(entry, metres).filter(|_| is_in_window && metres <= self.reach_metres)?,
            ))
        });
        scores.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(index, _)| index)
    }

    fn search(&mut self, index: usize, roofs: &mut impl Roofs) {
        let (origin, frame) = (self.origin.unwrap_or_default(), self.frame);
        let bottom_metres = origin.y;
        let entry = &mut self.entries[index];
        let can_split = entry.patch.size > SMALLEST_PATCH_METRES;
        let most_things = if can_split { MOST_THINGS_PER_PATCH } else { usize::MAX };
        let hash = roofs.search(&entry.patch.bounds(bottom_metres), most_things);
        if hash.is_none() {
            return self.split(index);
        }
        entry.searched_frame = Some(frame);
        if entry.drawing.is_none_or(|it| it.hash != hash) {
            roofs.draw(entry.patch);
            self.last_drawn_frame = frame;
            self.window.get_or_insert_with(|| entry.patch.window_in(origin));
            let first = entry.drawing.map_or(frame, |it| it.frames.first);
            let frames = DrawnFrames { first, last: frame };
            entry.drawing = Some(Drawing { hash, bottom_metres, frames });
        }
    }

    fn split(&mut self, index: usize) {
        let Entry { patch, drawing, .. } = self.entries.swap_remove(index);
        let (size, drawing) = (patch.size / 2, drawing.map(|it| Drawing { hash: None, ..it }));
        for offset in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let patch = Patch { corner: patch.corner + offset * size, size };
            self.entries.push(Entry { patch, drawing, searched_frame: None });
        }
        self.may_have_urgent_work = true;
    }
}

impl Entry {
    fn forget(&mut self, unknown: &mut Vec<Patch>) {
        if self.drawing.take().is_some() {
            unknown.push(self.patch);
        }
        self.searched_frame = None;
    }
}
