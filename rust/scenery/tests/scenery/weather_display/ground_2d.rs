use scenery::weather_display::{Drawing, Drawn, ground_among};

const FLOOR: Drawn = tiles(1.0, 0.0, false);
const PATHS: Drawn = tiles(0.1, 0.0, false);
const WALLS: Drawn = tiles(0.2, 1.0, false);
const SORTED_FLOOR: Drawn = tiles(0.5, 0.1, true);
const SORTED_TREES: Drawn = tiles(0.1, 0.0, true);
const PAINTING: Drawn = Drawn::Picture { screen_share: 2.0 };
const PROP: Drawn = Drawn::Picture { screen_share: 0.01 };

const fn tiles(filled_share: f32, solid_share: f32, is_y_sorted: bool) -> Drawn {
    Drawn::Tiles { filled_share, solid_share, is_y_sorted }
}

/// The places in the list of those that are ground. Each comes with its Z index.
fn ground(level: &[(Drawn, i32)]) -> Vec<usize> {
    let drawing = |(id, &(drawn, z_index))| Drawing { id: Some(id), z_index, drawn };
    ground_among(level.iter().enumerate().map(drawing).collect())
}

#[test]
fn it_is_all_that_lies_flat_under_the_first_thing_that_stands() {
    for standing in [WALLS, SORTED_TREES, SORTED_FLOOR, PROP, Drawn::Actor] {
        assert_eq!(ground(&[(FLOOR, 0), (PATHS, 0), (standing, 0), (FLOOR, 0)]), [0, 1]);
    }
    assert_eq!(ground(&[(PAINTING, 0), (tiles(0.0, 0.0, false), 0), (PATHS, 0)]), [0, 2]);
}

#[test]
fn the_z_index_counts_before_the_order_of_the_tree() {
    assert_eq!(ground(&[(Drawn::Actor, 0), (PATHS, -1), (PAINTING, -2)]), [2, 1]);
    assert_eq!(ground(&[(FLOOR, 0), (PATHS, 1)]), [0], "the second is a roof");
    assert_eq!(ground(&[(FLOOR, 3), (PATHS, 3)]), [0, 1]);
}

#[test]
fn sorted_tiles_are_ground_only_as_a_floor_or_below_the_actors() {
    assert_eq!(ground(&[(SORTED_FLOOR, 0), (SORTED_TREES, 0)]), [0]);
    assert_eq!(ground(&[(SORTED_FLOOR, -1), (SORTED_TREES, -1)]), [0, 1]);
    assert!(ground(&[(SORTED_TREES, 0), (WALLS, 0)]).is_empty());
}

#[test]
fn a_large_picture_over_props_is_no_ground() {
    assert!(ground(&[(PROP, 0), (PAINTING, 0)]).is_empty());
}

#[test]
fn a_floor_that_is_left_alone_is_still_the_floor() {
    let floor = Drawing { id: None, z_index: 0, drawn: FLOOR };
    let forest = Drawing { id: Some(1), z_index: 0, drawn: SORTED_FLOOR };
    assert!(ground_among(vec![floor, forest]).is_empty());
}
