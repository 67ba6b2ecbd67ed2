//! Every style that a sky is made of: a blend, the layers over it, and those of each viewpoint.

use std::sync::Arc;

use crate::StyleLayer;
use crate::air_tables::AirTables;
use crate::atmosphere::Atmosphere;
use crate::style_blend::StyleBlend;
use crate::style_layer::{Layered, Property};
use crate::style_mix::StyleMix;

/// One of the places from which a sky is seen, each with its own layers. They are numbered from 0.
///
/// ```
/// use sky::{Bodies, Drift, Sky, Style, StyleLayer, Viewpoint};
///
/// let (mut sky, night, swamp) = (Sky::default(), Bodies::under_sun(-40.0), Viewpoint(1));
/// let moonless = Style { moon_energy: 0.0, ..Style::default() };
/// sky.set_layers_at(swamp, &[StyleLayer { style: moonless.into(), weight: 1.0 }]);
/// assert_eq!(sky.seen_from(swamp, &night, Drift::default()).lighting(None).moon.energy, 0.0);
/// assert!(sky.lighting(&night, Drift::default(), false).moon.energy > 0.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewpoint(pub u8);

impl Viewpoint {
    /// Outside every place. Queries for a game's rules use it, so that no camera changes them.
    pub const OPEN: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Default)]
struct Seen {
    own_layers: Vec<StyleLayer>,
    mix: StyleMix,
    is_current: bool,
    /// The stack's revision when the mix last changed.
    revision: u64,
}

#[derive(Default)]
pub(crate) struct StyleStack {
    blend: StyleBlend,
    is_fog_replaced: bool,
    layers: Vec<StyleLayer>,
    /// By viewpoint.
    seen: Vec<Seen>,
    tables: AirTables,
    /// Goes up whenever the sky may look different from any viewpoint.
    revision: u64,
    /// Worked out with each change, since every tick asks.
    is_waiting: bool,
}

impl StyleStack {
    pub fn without_threads() -> Self {
        Self { tables: AirTables::without_threads(), ..Self::default() }
    }

    /// `None` while a viewpoint waits for tables.
    pub fn revision(&self) -> Option<u64> {
        (!self.is_waiting).then_some(self.revision)
    }

    pub fn raise_revision(&mut self) {
        self.revision += 1;
    }

    pub fn blend(&self) -> &StyleBlend {
        &self.blend
    }

    pub fn blend_mut(&mut self) -> &mut StyleBlend {
        self.outdate();
        &mut self.blend
    }

    pub fn set_fog_replaced(&mut self, is_replaced: bool) {
        if std::mem::replace(&mut self.is_fog_replaced, is_replaced) != is_replaced {
            self.outdate();
        }
    }

    pub fn layers(&self) -> &[StyleLayer] {
        &self.layers
    }

    pub fn layers_mut(&mut self) -> &mut Vec<StyleLayer> {
        self.tables.keep_spares();
        self.outdate();
        &mut self.layers
    }

    pub fn set_layers_at(&mut self, viewpoint: Viewpoint, layers: &[StyleLayer]) {
        if self.own_layers(viewpoint) == layers {
            return;
        }
        self.tables.keep_spares();
        self.revision += 1;
        let seen = self.seen_mut(viewpoint);
        layers.clone_into(&mut seen.own_layers);
        seen.is_current = false;
    }

    pub fn tables(&self) -> &AirTables {
        &self.tables
    }

    /// One value of the mix, which needs no tables.
    pub fn value<T>(&self, viewpoint: Viewpoint, property: Property<T>) -> T
    where
        T: Layered + Copy + std::iter::Sum + std::ops::Mul<f32, Output = T>,
    {
        let (_, value) = property;
        let mut mixed = self.blend.styles().map(|(style, share)| *value(style) * share).sum();
        let layers = self.layers.iter().chain(self.own_layers(viewpoint));
        for layer in layers {
            layer.cover_value(&mut mixed, property);
        }
        mixed
    }

    /// The mix of a viewpoint, with tables for each part, and a number that changes when it does.
    pub fn prepare(&mut self, viewpoint: Viewpoint, waits: bool) -> (&StyleMix, u64) {
        if let Some(made) = self.tables.take_from_thread() {
            self.offer(&made);
        }
        self.seen_mut(viewpoint);
        let seen = &mut self.seen[viewpoint.index()];
        let is_outdated = !std::mem::replace(&mut seen.is_current, true);
        if is_outdated {
            seen.mix.rebuild(
                &self.blend,
                self.is_fog_replaced,
                self.layers.iter().chain(&seen.own_layers),
            );
        }
        if seen.mix.prepare(&mut self.tables, waits) || is_outdated {
            // A change of the styles has raised the revision already.
            self.revision += u64::from(!is_outdated);
            seen.revision = self.revision;
            self.tables.free_unused();
        }
        self.is_waiting = seen.mix.is_waiting() || self.is_waiting && self.prepare_all(waits);
        let seen = &self.seen[viewpoint.index()];
        (&seen.mix, seen.revision)
    }

    /// Returns whether any viewpoint still waits. One that nobody asks about would wait for ever.
    pub fn prepare_all(&mut self, waits: bool) -> bool {
        for seen in self.seen.iter_mut().filter(|seen| seen.is_current) {
            if seen.mix.prepare(&mut self.tables, waits) {
                self.revision += 1;
                seen.revision = self.revision;
            }
        }
        self.note_waiting()
    }

    pub fn work_on_tables(&mut self, frame_number: u64) {
        if let Some(made) = self.tables.work(frame_number) {
            self.offer(&made);
        }
    }

    fn offer(&mut self, made: &Arc<Atmosphere>) {
        for seen in &mut self.seen {
            if seen.mix.offer(made) {
                self.revision += 1;
                seen.revision = self.revision;
            }
        }
        self.note_waiting();
    }

    fn note_waiting(&mut self) -> bool {
        self.is_waiting = self.seen.iter().any(|seen| seen.is_current && seen.mix.is_waiting());
        self.is_waiting
    }

    fn outdate(&mut self) {
        self.revision += 1;
        for seen in &mut self.seen {
            seen.is_current = false;
        }
    }

    fn own_layers(&self, viewpoint: Viewpoint) -> &[StyleLayer] {
        self.seen.get(viewpoint.index()).map_or(&[], |seen| &seen.own_layers)
    }

    /// A new viewpoint starts from the open sky's tables, so that it need not wait for its own.
    fn seen_mut(&mut self, viewpoint: Viewpoint) -> &mut Seen {
        while self.seen.len() <= viewpoint.index() {
            let mix = self.seen.first().map(|open| open.mix.clone()).unwrap_or_default();
            self.seen.push(Seen { mix, ..Seen::default() });
        }
        &mut self.seen[viewpoint.index()]
    }
}
