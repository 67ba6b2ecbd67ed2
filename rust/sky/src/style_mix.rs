//! A blend of styles with layers over it, as skies to add up.
//!
//! Most of a layer's values are mixed as numbers. Its air can't be, since each new air needs new
//! tables. So the skies with and without the layer's air are mixed, and a new weight is cheap.

use std::sync::Arc;

use crate::air_tables::AirTables;
use crate::atmosphere::Atmosphere;
use crate::style_blend::StyleBlend;
use crate::{Air, Style, StyleLayer};

/// Each layer that is partly faded in can double a style's airs. Past this, the faintest go.
const MOST_AIRS: usize = 16;

#[derive(Clone)]
struct Part {
    style_index: usize,
    air: Air,
    share: f32,
    /// The tables. They may be for another air, while the right ones are being made.
    atmosphere: Option<Arc<Atmosphere>>,
}

#[derive(Clone, Default)]
pub(crate) struct StyleMix {
    /// The blend's styles, with the layers over each.
    styles: Vec<Style>,
    parts: Vec<Part>,
    /// The last mix's tables. The list is kept, so that a new weight allocates nothing.
    former: Vec<Arc<Atmosphere>>,
}

impl StyleMix {
    pub fn rebuild<'a>(
        &mut self,
        blend: &StyleBlend,
        is_fog_replaced: bool,
        layers: impl Iterator<Item = &'a StyleLayer> + Clone,
    ) {
        self.former.extend(self.parts.drain(..).filter_map(|part| part.atmosphere));
        self.styles.clear();
        for (style_index, (style, share)) in blend.styles().enumerate() {
            let first = self.parts.len();
            self.parts.push(Part { style_index, air: style.air, share: 1.0, atmosphere: None });
            // A style is large, so it is cloned straight into its place.
            self.styles.extend_from_slice(std::slice::from_ref(style));
            if is_fog_replaced {
                self.styles[style_index].yield_to_levels_fog();
            }
            for layer in layers.clone().filter(|layer| layer.weight > 0.0) {
                layer.cover(&mut self.styles[style_index]);
                self.split_airs(first, layer);
            }
            self.scale_shares(first, share);
        }
        for atmosphere in self.former.drain(..) {
            for part in &mut self.parts {
                part.offer(&atmosphere);
            }
        }
    }

    fn scale_shares(&mut self, first: usize, factor: f32) {
        for part in &mut self.parts[first..] {
            part.share *= factor;
        }
    }

    /// Moves the layer's weight of each part from `first` on to the air that the layer makes of it.
    fn split_airs(&mut self, first: usize, layer: &StyleLayer) {
        for index in first..self.parts.len() {
            let part = &mut self.parts[index];
            let (air, share) = (layer.air_over(part.air, 1.0), part.share * layer.weight);
            if air != part.air {
                part.share -= share;
                let covered = Part { air, share, ..part.clone() };
                match self.parts[first..].iter_mut().find(|it| it.air == air) {
                    Some(same) => same.share += share,
                    None => self.parts.push(covered),
                }
            }
        }
        self.parts.extract_if(first.., |part| part.share == 0.0).for_each(drop);
        if self.parts.len() > first + MOST_AIRS {
            self.parts[first..].sort_unstable_by(|one, other| other.share.total_cmp(&one.share));
            self.parts.truncate(first + MOST_AIRS);
            let total: f32 = self.parts[first..].iter().map(|part| part.share).sum();
            self.scale_shares(first, total.recip());
        }
    }

    /// Gives every part tables, and returns whether any has new ones. Those for a new air are slow
    /// to make. So unless the caller `waits`, a part keeps its old tables until they have come.
    pub fn prepare(&mut self, tables: &mut AirTables, waits: bool) -> bool {
        let mut has_changed = false;
        for part in self.parts.iter_mut().filter(|part| !part.is_ready()) {
            let is_urgent = waits || part.atmosphere.is_none();
            let found =
                tables.get(part.air).or_else(|| is_urgent.then(|| tables.make_now(part.air)));
            has_changed |= found.is_some_and(|found| part.offer(&found));
        }
        if let Some(part) = self.parts.iter().rfind(|part| !part.is_ready()) {
            tables.order(part.air);
        }
        has_changed
    }

    /// Uses new tables even if the air has changed again, as it does while a slider is dragged.
    pub fn offer(&mut self, made: &Arc<Atmosphere>) -> bool {
        self.parts.iter_mut().map(|part| part.offer(made)).fold(false, std::ops::BitOr::bitor)
    }

    /// Whether a part shows the tables of another air.
    pub fn is_waiting(&self) -> bool {
        self.parts.iter().any(|part| part.atmosphere.is_some() && !part.is_ready())
    }

    /// Each sky's style, tables and share. [`Self::prepare`] must come first.
    pub fn skies(&self) -> impl Iterator<Item = (&Style, &Atmosphere, f32)> {
        self.parts.iter().filter_map(|it| {
            Some((&self.styles[it.style_index], it.atmosphere.as_deref()?, it.share))
        })
    }
}

impl Part {
    fn is_ready(&self) -> bool {
        self.atmosphere.as_ref().is_some_and(|atmosphere| *atmosphere.air() == self.air)
    }

    /// Takes the tables if they are nearer to its air than those that it has.
    fn offer(&mut self, offered: &Arc<Atmosphere>) -> bool {
        let gap = |it: &Atmosphere| (*it.air() != self.air, difference(it.air(), &self.air));
        let is_nearer = self.atmosphere.as_deref().is_none_or(|own| gap(offered) < gap(own));
        if is_nearer {
            self.atmosphere = Some(offered.clone());
        }
        is_nearer
    }
}

fn difference(one: &Air, other: &Air) -> f32 {
    let amounts = |air: &Air| glam::Vec3::new(air.density, air.haze, air.ozone);
    amounts(one).distance(amounts(other))
        + one.color.distance(other.color)
        + one.haze_color.distance(other.haze_color)
}
