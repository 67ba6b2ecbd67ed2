//! Tells which of the things on a canvas are its ground, seen from above.
//!
//! A canvas has no heights, so this goes by how games are built: the ground is large, and is drawn
//! before all that stands on it. Where that leaves a doubt, a thing is not ground.

/// A picture that fills less of the screen than this is a prop.
const LEAST_SCREEN_SHARE: f32 = 0.5;
/// Y-sorted tiles are a floor only if they fill this much of their bounds, as a diamond does.
const LEAST_FLOOR_SHARE: f32 = 0.25;

/// What a node draws.
#[derive(Clone, Copy, Debug)]
pub enum Drawn {
    /// A layer of tiles.
    Tiles {
        /// The share of the cells within its bounds that have a tile.
        filled_share: f32,
        /// The share of those tiles that have a collision shape.
        solid_share: f32,
        /// Whether actors can walk behind them.
        is_y_sorted: bool,
    },
    /// A sprite, a polygon or a rectangle.
    Picture {
        /// Its area over the screen's.
        screen_share: f32,
    },
    /// Something that moves about.
    Actor,
}

/// One node of a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<Id> {
    /// `None` if it must be left as it is, even if it is ground.
    pub id: Option<Id>,
    /// With those of its parents.
    pub z_index: i32,
    #[expect(missing_docs, reason = "the type says it all")]
    pub drawn: Drawn,
}

/// The ground among the `drawings`, which are in the order of the tree.
pub fn ground_among<Id>(mut drawings: Vec<Drawing<Id>>) -> Vec<Id> {
    drawings.sort_by_key(|it| it.z_index);
    let (mut ground, mut floor_z, mut has_props) = (Vec::new(), None, false);
    for Drawing { id, z_index, drawn } in drawings {
        let is_flat = match drawn {
            Drawn::Tiles { filled_share: 0.0, .. } => continue,
            Drawn::Tiles { filled_share, solid_share, is_y_sorted } => {
                let is_floor = floor_z.is_none() && filled_share >= LEAST_FLOOR_SHARE;
                solid_share < 0.5 && (!is_y_sorted || is_floor || z_index < 0)
            }
            Drawn::Picture { screen_share } => screen_share >= LEAST_SCREEN_SHARE && !has_props,
            Drawn::Actor => false,
        };
        // Above a Z index of 0 are the crowns and the roofs that actors walk under.
        if is_flat && z_index <= *floor_z.get_or_insert(z_index.max(0)) {
            ground.extend(id);
        } else if floor_z.is_some() {
            break;
        } else {
            has_props = true;
        }
    }
    ground
}
