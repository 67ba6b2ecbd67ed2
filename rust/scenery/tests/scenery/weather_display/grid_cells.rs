use glam::{IVec3, Vec3};
use scenery::weather_display::{Bounds, GridCell, GridCells, StoredCell};

/// A floor of 300 by 300 cells, as a scene stores it.
fn floor() -> Vec<i32> {
    (0..300 * 300)
        .flat_map(|index| [(index % 300 - 150) & 0xFFFF, (index / 300 - 150) & 0xFFFF, 0])
        .collect()
}

#[test]
fn a_stored_cell_has_signed_coordinates_an_item_and_an_orientation() {
    let cells: Vec<_> = StoredCell::each_in(&[0, 0, 0, -327_683, 65_529, 1_441_801], 1).collect();
    assert_eq!(
        cells,
        [StoredCell { coordinates: IVec3::new(-3, -6, -7), item: 9, orientation: 22 }]
    );
}

#[test]
fn placing_replacing_or_erasing_one_cell_changes_only_its_place() {
    let former = floor();
    let only = |x, y, z| Some(Bounds::around(Vec3::new(x, y, z), Vec3::ZERO));
    let placed = [former.as_slice(), &[7 | 2 << 16, 9, 0]].concat();
    let (mut replaced, erased) = (floor(), [&former[..3], &former[6..]].concat());
    replaced[3 * 300 + 2] = 1;
    let changes = [floor(), placed, replaced, erased, Vec::new()]
        .map(|it| StoredCell::bounds_of_change(&former, &it));
    let expected = [only(7.0, 2.0, 9.0), only(-150.0, 0.0, -149.0), only(-149.0, 0.0, -150.0)];
    assert_eq!(
        (changes[0], &changes[1..4], changes[4]),
        (None, &expected[..], Some(Bounds::EVERYWHERE))
    );
}

#[test]
fn a_patch_finds_its_own_cells_and_a_wide_one_from_afar_without_testing_them_all() {
    let (mut cells, mut found) = (GridCells::default(), Vec::new());
    for StoredCell { coordinates, item, orientation } in StoredCell::each_in(&floor(), 0) {
        let reach = if coordinates == IVec3::new(30, 0, 0) { 60.0 } else { 1.0 };
        cells.insert(
            coordinates,
            GridCell { centre: coordinates.as_vec3() * 2.0 + 1.0, reach, item, orientation },
        );
    }
    let test_count =
        cells.find_within(&Bounds::around(Vec3::splat(8.0), Vec3::new(7.9, 99.0, 7.9)), &mut found);
    assert!(found.len() == 8 * 8 + 1 && test_count < 2000, "{} in {test_count}", found.len());
    assert_eq!(cells.reach_of(&Bounds::around(Vec3::X * 900.0, Vec3::ONE)), None);
}
