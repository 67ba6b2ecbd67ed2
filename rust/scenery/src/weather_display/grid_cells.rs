//! The cells of a grid of meshes, sorted so that those over one patch of land are quick to find.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};

use super::bounds::Bounds;

/// A chunk is this many cells wide and deep, and of any height.
const CHUNK_CELLS: i32 = 8;
/// Of more changed cells than this, it would take too long to work out where they are.
const MOST_LOCATED_CHANGES: usize = 4096;

/// A cell as a Godot scene stores it, in three 32-bit numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredCell {
    /// Its place in the grid.
    pub coordinates: IVec3,
    /// Its mesh's number in the grid's library.
    pub item: u16,
    /// The grid's number for the way that it is turned.
    pub orientation: u8,
}

impl StoredCell {
    /// How many cells a stored list has.
    pub fn count_in(stored: &[i32]) -> usize {
        stored.len() / 3
    }

    /// The cells of a stored list, from the `first` on.
    pub fn each_in(stored: &[i32], first: usize) -> impl Iterator<Item = Self> {
        stored.as_chunks().0.iter().skip(first).map(Self::decode)
    }

    /// A box round the coordinates of the cells in which two lists differ, unless they are equal.
    ///
    /// A grid keeps its cells in the order in which they were placed, so the box is small after a
    /// small edit.
    pub fn bounds_of_change(former: &[i32], latest: &[i32]) -> Option<Bounds> {
        if former == latest {
            return None;
        }
        let (former, latest) = (former.as_chunks::<3>().0, latest.as_chunks::<3>().0);
        let same_start = former.iter().zip(latest).take_while(|(one, other)| one == other).count();
        let (former, latest) = (&former[same_start..], &latest[same_start..]);
        let from_ends = former.iter().rev().zip(latest.iter().rev());
        let same_end = from_ends.take_while(|(one, other)| one == other).count();
        let (former, latest) =
            (&former[..former.len() - same_end], &latest[..latest.len() - same_end]);
        if former.len() + latest.len() > MOST_LOCATED_CHANGES {
            return Some(Bounds::EVERYWHERE);
        }
        let places = former.iter().chain(latest).map(|it| Self::decode(it).coordinates.as_vec3());
        places.map(|it| Bounds::around(it, Vec3::ZERO)).reduce(|all, it| all.union(&it))
    }

    /// The coordinates have 16 bits each. The item has 16 too, and is followed by the orientation's 5.
    fn decode(&[x_and_y, z, contents]: &[i32; 3]) -> Self {
        let [x, y, z] = [x_and_y, x_and_y >> 16, z].map(|bits| i32::from(bits as i16));
        let (item, orientation) = (contents as u16, (contents >> 16 & 31) as u8);
        Self { coordinates: IVec3::new(x, y, z), item, orientation }
    }
}

/// One cell, in its grid's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridCell {
    /// Where its mesh is placed.
    pub centre: Vec3,
    /// How far its mesh may reach from there, along any axis.
    pub reach: f32,
    /// Its mesh's number in the grid's library.
    pub item: u16,
    /// The grid's number for the way that it is turned.
    pub orientation: u8,
}

impl GridCell {
    fn bounds(&self) -> Bounds {
        Bounds::around(self.centre, Vec3::splat(self.reach))
    }
}

/// The cells of one grid.
#[derive(Debug, Default)]
pub struct GridCells {
    chunks: Vec<(Bounds, Vec<GridCell>)>,
    chunk_indices: BTreeMap<(i32, i32), usize>,
    bounds: Option<Bounds>,
    longest_reach: f32,
}

impl GridCells {
    /// Adds the cell at these coordinates of the grid.
    pub fn insert(&mut self, coordinates: IVec3, cell: GridCell) {
        let key = (coordinates.x.div_euclid(CHUNK_CELLS), coordinates.z.div_euclid(CHUNK_CELLS));
        let bounds = cell.bounds();
        let index = *self.chunk_indices.entry(key).or_insert_with(|| {
            self.chunks.push((bounds, Vec::new()));
            self.chunks.len() - 1
        });
        let (chunk_bounds, cells) = &mut self.chunks[index];
        *chunk_bounds = chunk_bounds.union(&bounds);
        cells.push(cell);
        self.bounds = Some(self.bounds.map_or(bounds, |it| it.union(&bounds)));
        self.longest_reach = self.longest_reach.max(cell.reach);
    }

    /// A box that holds the mesh of each cell whose centre is within `centres`, if any may be.
    pub fn reach_of(&self, centres: &Bounds) -> Option<Bounds> {
        let all = self.bounds?;
        let min = (centres.min - self.longest_reach).max(all.min);
        let max = (centres.max + self.longest_reach).min(all.max);
        min.cmple(max).all().then_some(Bounds { min, max })
    }

    /// Adds the cells that may reach into `bounds` to `found`. Returns how many boxes it has tested.
    pub fn find_within(&self, bounds: &Bounds, found: &mut Vec<GridCell>) -> usize {
        if !self.bounds.is_some_and(|it| it.intersects(bounds)) {
            return 1;
        }
        let mut test_count = self.chunks.len();
        for (_, cells) in self.chunks.iter().filter(|(it, _)| it.intersects(bounds)) {
            test_count += cells.len();
            found.extend(cells.iter().filter(|cell| cell.bounds().intersects(bounds)));
        }
        test_count
    }
}
