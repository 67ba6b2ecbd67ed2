//! Follows the cells of the world's `GridMap`s, which the renderer can't be asked about.
//!
//! A grid reports no edit, and can list its cells only all at once. The quickest list by far is the
//! one that it stores in a scene, so that is read now and then, and compared with the last.

use std::collections::{BTreeMap, HashSet, VecDeque};

use glam::{Affine3A, Vec3};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{Engine, GridMap, Mesh, MeshLibrary};
use godot::prelude::*;
use scenery::weather_display::roof_map::{
    LEAST_ROUND_FRAMES, ROUND_STEPS, RoofMap, STEPS_PER_FRAME,
};
use scenery::weather_display::{Bounds, GridCell, GridCells, StoredCell};

use super::names;
use super::roles::{Role, Roles};
use super::shapes::{Roof, Shapes};
use crate::convert::geometry::{affine, vec3, vector3};
use crate::drivers::node_index::{NodeIndex, NodeKind};
use crate::drivers::nodes;

/// What it takes to read a grid without its cells, and one item of its library.
const GRID_STEPS: usize = 10;
const ITEM_STEPS: usize = 2;
const READ_CELLS_PER_STEP: usize = 48;
const SORTED_CELLS_PER_STEP: usize = 16;
/// A large grid is read again after one frame for each so many cells.
const CELLS_PER_WAITED_FRAME: usize = 2048;
const ORIENTATION_COUNT: usize = 24;

#[derive(Default)]
pub struct Grids {
    /// Those that have not been read yet come first, and then the one that was read longest ago.
    grids: VecDeque<Grid>,
    next_listing_frame: u64,
}

struct Grid {
    node: Gd<GridMap>,
    /// `None` until it has been read.
    next_reading_frame: Option<u64>,
    /// `None` if it is no roof: hidden, in another world, or part of an actor.
    contents: Option<Contents>,
    /// What replaces `contents` once its cells are sorted, and where the two differ.
    newer: Option<(Contents, Bounds)>,
}

struct Contents {
    to_world: Transform3D,
    layout: Layout,
    stored: PackedInt32Array,
    /// Only those that a cell has. An item that is no roof has `None`.
    items: BTreeMap<u16, Option<Item>>,
    orientations: [Basis; ORIENTATION_COUNT],
    cells: GridCells,
    sorted_count: usize,
}

#[derive(PartialEq)]
struct Layout {
    library: Gd<MeshLibrary>,
    item_numbers: PackedInt32Array,
    first_centre: Vec3,
    cell_size: Vec3,
    cell_scale: f32,
}

#[derive(PartialEq)]
struct Item {
    mesh: Gd<Mesh>,
    transform: Transform3D,
    reach: f32,
    name: GString,
}

impl Grids {
    /// Returns the steps that it took. While a grid is not fully read, that is all of the frame's.
    pub fn work(&mut self, map: &mut RoofMap, tree: &SceneTree, scenario: Rid) -> usize {
        let frame = map.frame();
        if frame >= self.next_listing_frame {
            self.next_listing_frame = frame + LEAST_ROUND_FRAMES;
            self.list(map, tree);
        }
        let (mut steps, is_round_frame) = (0, map.is_round_frame());
        // Half of a round's steps are left for the patches.
        let has_turn = |grid: &Grid, steps: usize| match grid.next_reading_frame {
            Some(_) if grid.newer.is_none() => is_round_frame && steps < ROUND_STEPS / 2,
            _ => steps < STEPS_PER_FRAME,
        };
        for _ in 0..self.grids.len() {
            let Some(grid) = self.grids.front_mut().filter(|it| has_turn(it, steps)) else { break };
            if grid.newer.is_none() && grid.next_reading_frame.is_none_or(|next| frame >= next) {
                steps += grid.read(map, scenario);
            }
            steps += grid.sort_cells(map, STEPS_PER_FRAME.saturating_sub(steps));
            if grid.newer.is_some() {
                return steps.max(STEPS_PER_FRAME);
            }
            self.grids.rotate_left(1);
        }
        steps
    }

    /// Brings all the grids up to date at once, unless that was done a moment ago.
    pub fn read_whole(&mut self, tree: &SceneTree, scenario: Rid) {
        let frame = Engine::singleton().get_process_frames();
        if frame >= self.next_listing_frame {
            self.next_listing_frame = frame + LEAST_ROUND_FRAMES;
            // No map is kept for these grids, and one that was never placed notes nothing.
            let map = &mut RoofMap::default();
            self.list(map, tree);
            for grid in &mut self.grids {
                grid.read(map, scenario);
                grid.sort_cells(map, usize::MAX / SORTED_CELLS_PER_STEP);
            }
        }
    }

    /// Reports each cell that may reach into `bounds`. Returns how many boxes it has tested.
    pub fn find_within(
        &self,
        bounds: &Bounds,
        shapes: &mut Shapes,
        mut report: impl FnMut(Roof),
    ) -> usize {
        let (mut cells, mut box_count) = (Vec::new(), 0);
        for contents in self.grids.iter().filter_map(|grid| grid.contents.as_ref()) {
            let own_bounds = bounds.transformed(&affine(&contents.to_world).inverse());
            box_count += contents.cells.find_within(&own_bounds, &mut cells);
            for cell in cells.drain(..) {
                if let Some(Some(item)) = contents.items.get(&cell.item)
                    && let Some(basis) = contents.orientations.get(usize::from(cell.orientation))
                {
                    let place = contents.to_world * Transform3D::new(*basis, vector3(cell.centre));
                    report(Roof {
                        shape: shapes.of_mesh(&item.mesh, |mesh| {
                            names::is_foliage(mesh, vec![item.name.clone()], None)
                        }),
                        place: place * item.transform,
                    });
                }
            }
        }
        box_count
    }

    fn list(&mut self, map: &mut RoofMap, tree: &SceneTree) {
        for grid in self.grids.iter_mut().filter(|grid| !nodes::is_present(&grid.node)) {
            grid.forget(map);
        }
        self.grids.retain(|grid| nodes::is_present(&grid.node));
        let known: HashSet<_> =
            self.grids.iter().map(|it| it.node.instance_id_unchecked()).collect();
        for node in NodeIndex::nodes(tree, NodeKind::GridMap) {
            if !known.contains(&node.instance_id_unchecked())
                && let Ok(node) = node.try_cast()
            {
                self.grids.push_front(Grid {
                    node,
                    next_reading_frame: None,
                    contents: None,
                    newer: None,
                });
            }
        }
    }
}

impl Grid {
    /// Returns the steps that it took.
    fn read(&mut self, map: &mut RoofMap, scenario: Rid) -> usize {
        let Some(new) = Contents::read(&self.node, scenario) else {
            self.next_reading_frame = Some(map.frame() + LEAST_ROUND_FRAMES);
            self.forget(map);
            return GRID_STEPS;
        };
        let cell_count = StoredCell::count_in(new.stored.as_slice());
        let wait_frames = LEAST_ROUND_FRAMES.max((cell_count / CELLS_PER_WAITED_FRAME) as u64);
        self.next_reading_frame = Some(map.frame() + wait_frames);
        let item_count = self.contents.as_ref().map_or(0, |it| it.items.len());
        let change =
            self.contents.as_ref().map_or(Some(Bounds::EVERYWHERE), |it| it.change_to(&new));
        self.newer = change.map(|bounds| (new, bounds));
        GRID_STEPS + item_count * ITEM_STEPS + cell_count / READ_CELLS_PER_STEP
    }

    /// Returns the steps that it took.
    fn sort_cells(&mut self, map: &mut RoofMap, most_steps: usize) -> usize {
        let Some((newer, change)) = &mut self.newer else { return 0 };
        let steps = newer.sort_cells(most_steps);
        if newer.sorted_count == StoredCell::count_in(newer.stored.as_slice()) {
            let change = *change;
            let newer = self.newer.take().map(|(newer, _)| newer);
            for contents in
                [std::mem::replace(&mut self.contents, newer).as_ref(), self.contents.as_ref()]
            {
                note_change(map, contents, &change);
            }
        }
        steps
    }

    fn forget(&mut self, map: &mut RoofMap) {
        note_change(map, self.contents.take().as_ref(), &Bounds::EVERYWHERE);
    }
}

/// `cell_centres` holds the cells that have changed, in the grid's own space.
fn note_change(map: &mut RoofMap, contents: Option<&Contents>, cell_centres: &Bounds) {
    if let Some(contents) = contents
        && let Some(bounds) = contents.cells.reach_of(cell_centres)
    {
        map.note_change(&bounds.transformed(&affine(&contents.to_world)));
    }
}

impl Contents {
    /// `None` if the grid is no roof of this world.
    fn read(node: &Gd<GridMap>, scenario: Rid) -> Option<Self> {
        if !nodes::is_present(node)
            || !node.is_visible_in_tree()
            || node.get_world_3d()?.get_scenario() != scenario
            || Roles::default().of(node) != Role::Level
        {
            return None;
        }
        let library = node.get_mesh_library()?;
        let layout = Layout {
            item_numbers: library.get_item_list(),
            library,
            first_centre: vec3(node.map_to_local(Vector3i::ZERO)),
            cell_size: vec3(node.get_cell_size()),
            cell_scale: node.get_cell_scale(),
        };
        let turned = |index| node.get_basis_with_orthogonal_index(index as i32) * layout.cell_scale;
        Some(Self {
            to_world: node.get_global_transform(),
            stored: node.get("data").try_to::<VarDictionary>().ok()?.get("cells")?.try_to().ok()?,
            items: BTreeMap::new(),
            orientations: std::array::from_fn(turned),
            cells: GridCells::default(),
            sorted_count: 0,
            layout,
        })
    }

    /// A box round the centres of the cells that differ, unless none does.
    fn change_to(&self, new: &Self) -> Option<Bounds> {
        let has_same_items =
            || self.items.iter().all(|(number, it)| new.layout.item(*number) == *it);
        if self.to_world != new.to_world || self.layout != new.layout || !has_same_items() {
            return Some(Bounds::EVERYWHERE);
        }
        let coordinates =
            StoredCell::bounds_of_change(self.stored.as_slice(), new.stored.as_slice())?;
        let Layout { first_centre, cell_size, .. } = self.layout;
        Some(coordinates.transformed(
            &(Affine3A::from_translation(first_centre) * Affine3A::from_scale(cell_size)),
        ))
    }

    /// Returns the steps that it took.
    fn sort_cells(&mut self, most_steps: usize) -> usize {
        let Self { layout, items, cells, .. } = self;
        let (first, former_item_count) = (self.sorted_count, items.len());
        let unsorted = StoredCell::each_in(self.stored.as_slice(), first);
        for StoredCell { coordinates, item, orientation } in
            unsorted.take(most_steps * SORTED_CELLS_PER_STEP)
        {
            if let Some(Item { reach, .. }) = items.entry(item).or_insert_with(|| layout.item(item))
            {
                let centre = layout.first_centre + coordinates.as_vec3() * layout.cell_size;
                cells.insert(coordinates, GridCell { centre, reach: *reach, item, orientation });
            }
            self.sorted_count += 1;
        }
        (self.sorted_count - first) / SORTED_CELLS_PER_STEP
            + (items.len() - former_item_count) * ITEM_STEPS
    }
}

impl Layout {
    fn item(&self, number: u16) -> Option<Item> {
        let (library, number) = (&self.library, i32::from(number));
        // The library logs an error if it is asked about an item that it lacks.
        if !self.item_numbers.as_slice().contains(&number)
            || library.get_item_mesh_cast_shadow(number) == ShadowCastingSetting::OFF
        {
            return None;
        }
        let (mesh, transform) =
            (library.get_item_mesh(number)?, library.get_item_mesh_transform(number));
        let aabb = transform * mesh.get_aabb();
        let farthest = aabb.position.abs().coord_max(aabb.end().abs());
        let reach = vec3(farthest).max_element() * self.cell_scale.abs();
        Some(Item { mesh, transform, reach, name: library.get_item_name(number) })
    }
}
