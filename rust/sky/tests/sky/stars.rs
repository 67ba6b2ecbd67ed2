//! The star map, read as the shader reads it.

use glam::{DMat3, DVec2, DVec3};
use sky::textures::MILKY_WAY_PNG;
use sky::{STAR_MAP_SIZE, star_map};

const CATALOGUE: &str = include_str!("../../data/stars.csv");
const FACE_CELLS: usize = STAR_MAP_SIZE[1] / 2;

fn j2000(ascension_degrees: f64, declination_degrees: f64) -> DVec3 {
    DVec3::X.rotate_y(-declination_degrees.to_radians()).rotate_z(ascension_degrees.to_radians())
}

/// From the galaxy's centre and pole, and so apart from the crate's own matrix.
fn to_galactic() -> DMat3 {
    let (centre, pole) = (j2000(266.404_99, -28.936_17), j2000(192.859_48, 27.128_25));
    DMat3::from_cols(centre, pole.cross(centre), pole).transpose()
}

/// The direction, magnitude and redness of the star that is drawn in a direction's cell.
fn look_up(map: &[u8], galactic: DVec3) -> Option<(DVec3, f64, f64)> {
    let axis = galactic.abs().max_position();
    let across = DVec2::new(galactic[(axis + 1) % 3], galactic[(axis + 2) % 3]);
    let cell = ((0.5 + 0.5 * across / galactic[axis].abs()) * FACE_CELLS as f64).floor();
    let row = cell.y as usize + FACE_CELLS * usize::from(galactic[axis] < 0.0);
    let texel: [u8; 4] =
        map.as_chunks().0[row * STAR_MAP_SIZE[0] + axis * FACE_CELLS + cell.x as usize];
    let [x, y, rank, redness] = texel.map(f64::from);
    let place = (cell + (DVec2::new(x, y) - 128.0) / 32.0) * 2.0 / FACE_CELLS as f64 - 1.0;
    let mut direction = DVec3::splat(galactic[axis].signum());
    (direction[(axis + 1) % 3], direction[(axis + 2) % 3]) = place.into();
    (rank > 0.0).then(|| (direction.normalize(), 7.0 - rank / 28.0, redness / 255.0))
}

#[test]
fn the_map_holds_every_star_that_no_close_neighbour_hides() {
    let (map, mut hidden, mut worst_degrees) = (star_map(), 0, 0.0_f64);
    let stars: Vec<Vec<f64>> = (CATALOGUE.lines().skip(1))
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    assert!(stars.len() > 5000 && stars.iter().any(|star| star[2] == 6.0));
    for star in &stars {
        let galactic = to_galactic() * j2000(star[0], star[1]);
        let (drawn, magnitude, redness) = look_up(&map, galactic).unwrap();
        let degrees = drawn.distance(galactic).to_degrees();
        if degrees < 0.01 && (magnitude - star[2]).abs() < 0.02 && (redness - star[3]).abs() < 0.01
        {
            worst_degrees = worst_degrees.max(degrees);
        } else {
            hidden += 1;
            assert!(degrees < 0.5, "{star:?} gives way to a star {degrees} degrees off");
            assert!(star[2] > 3.0 || magnitude <= star[2], "{star:?} gives way to a fainter one");
        }
    }
    println!("stars: {hidden} of {} hidden, the rest within {worst_degrees:.4}", stars.len());
    assert!(hidden < stars.len() / 25, "{hidden}");
}

#[test]
fn the_milky_way_is_a_band_that_is_brightest_toward_sagittarius() {
    let mut reader = png::Decoder::new(std::io::Cursor::new(MILKY_WAY_PNG)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let (width, height) = (frame.width as usize, frame.height as usize);
    let mean = |longitudes: std::ops::Range<usize>, rows: std::ops::Range<usize>| {
        let count = (longitudes.len() * rows.len()) as f64;
        let texels = rows.flat_map(|row| longitudes.clone().map(move |x| row * width + x));
        texels.map(|index| f64::from(bytes[4 * index + 1]).powi(2)).sum::<f64>() / count
    };
    let band = height * 3 / 8..height * 5 / 8;
    let centre = mean(width * 15 / 32..width * 17 / 32, band.clone());
    assert!(centre > 2.0 * mean(0..width / 16, band.clone()));
    assert!(mean(0..width, band) > 10.0 * mean(0..width, height * 7 / 8..height));
}
