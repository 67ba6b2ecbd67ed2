//! Packs the star catalogue, which as text would be twice the size in the library.

pub const CATALOGUE: &str = "data/stars.csv";

/// Each number after the header, in thousandths, as three bytes with the highest first.
pub fn packed(catalogue: &str) -> Result<Vec<u8>, std::num::ParseFloatError> {
    let mut bytes = Vec::new();
    for cell in catalogue.lines().skip(1).flat_map(|line| line.split(',')) {
        let thousandths = (cell.parse::<f64>()? * 1000.0).round() as i32;
        bytes.extend(&thousandths.to_be_bytes()[1..]);
    }
    Ok(bytes)
}
