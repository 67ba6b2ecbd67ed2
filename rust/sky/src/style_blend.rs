//! The styles in use, their shares during a blend, and the tables that each needs.

use std::sync::{Arc, LazyLock};

use crate::atmosphere::Atmosphere;
use crate::worker::Worker;
use crate::{Air, Style};

/// When new blends keep interrupting older ones, at most this many styles stay in the mix.
const MOST_LAYERS: usize = 8;

static EARTH: LazyLock<Arc<Atmosphere>> =
    LazyLock::new(|| Arc::new(Atmosphere::new(Style::default().air)));

struct Layer {
    style: Box<Style>,
    share: f32,
    /// The tables. They may be for an earlier [`Air`], while the worker makes the right ones.
    atmosphere: Option<Arc<Atmosphere>>,
}

/// The last layer is the one that a blend ends on.
pub(crate) struct StyleBlend {
    layers: Vec<Layer>,
    blend_seconds_left: f32,
    worker: Option<Worker>,
    /// Goes up whenever the sky may look different.
    revision: u64,
    /// Worked out with each revision, since every tick asks.
    is_waiting: bool,
}

impl Default for StyleBlend {
    fn default() -> Self {
        let layers = vec![Layer { style: Box::default(), share: 1.0, atmosphere: None }];
        Self { layers, blend_seconds_left: 0.0, worker: None, revision: 0, is_waiting: false }
    }
}

impl StyleBlend {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Replaces the style in use, or a running blend's target.
    pub fn alter(&mut self, style: Style) {
        self.layers.last_mut().into_iter().for_each(|layer| *layer.style = style.clone());
        self.revise();
    }

    pub fn blend_to(&mut self, style: Style, seconds: f32) {
        let atmosphere = self.layers.last().and_then(|layer| layer.atmosphere.clone());
        self.layers.retain(|layer| layer.share > 0.0);
        let known = self.layers.iter().position(|layer| *layer.style == style);
        let known = known.map(|index| self.layers.remove(index));
        if self.layers.len() == MOST_LAYERS {
            self.layers.sort_by(|one, other| one.share.total_cmp(&other.share));
            let faintest = self.layers.remove(0);
            self.layers.iter_mut().for_each(|layer| layer.share /= 1.0 - faintest.share);
        }
        self.layers.push(known.unwrap_or(Layer { style: Box::new(style), share: 0.0, atmosphere }));
        self.blend_seconds_left = seconds;
        self.step_blend(0.0);
    }

    /// Whether a layer shows the tables of an earlier air.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    fn revise(&mut self) {
        self.revision += 1;
        self.is_waiting = self.layers.iter().any(|it| it.atmosphere.is_some() && !it.is_ready());
    }

    pub fn is_blending(&self) -> bool {
        self.layers.len() > 1
    }

    pub fn step_blend(&mut self, seconds: f32) {
        let before = self.blend_seconds_left;
        self.blend_seconds_left = (before - seconds).max(0.0);
        let kept = if before > 0.0 { self.blend_seconds_left / before } else { 0.0 };
        self.layers.iter_mut().for_each(|layer| layer.share *= kept);
        self.layers.last_mut().into_iter().for_each(|layer| layer.share += 1.0 - kept);
        if kept == 0.0 {
            self.layers.drain(..self.layers.len() - 1);
        }
        self.revise();
    }

    /// Gives every layer tables. Tables for a new air are slow to make. So unless the caller
    /// `waits`, a layer keeps its old tables until a worker thread has made the new ones.
    pub fn prepare(&mut self, waits: bool) {
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished())
            && let Some(made) = worker.finish()
        {
            // Use them even if the air has changed again, as it does while a slider is dragged.
            if let Some(layer) = self.layers.last_mut().filter(|layer| !layer.is_ready()) {
                layer.atmosphere = Some(made);
                self.revise();
            }
        }
        let (last, mut has_new_tables) = (self.layers.len() - 1, false);
        for (index, layer) in self.layers.iter_mut().enumerate().filter(|(_, it)| !it.is_ready()) {
            let air = layer.style.air;
            if !waits && layer.atmosphere.is_some() && air != Style::default().air {
                if index == last && self.worker.is_none() {
                    self.worker = Worker::start(move || tables_for(air));
                }
                if index != last || self.worker.is_some() {
                    continue;
                }
            }
            let atmosphere = layer.atmosphere.insert(tables_for(air)).clone();
            if self.worker.is_none() && !atmosphere.is_full() {
                self.worker = Worker::start(|| atmosphere);
            }
            has_new_tables = true;
        }
        if has_new_tables {
            self.revise();
        }
    }

    /// Each layer's style, tables and share. [`Self::prepare`] must come first.
    pub fn layers(&self) -> impl Iterator<Item = (&Style, &Atmosphere, f32)> {
        self.layers.iter().filter_map(|it| Some((&*it.style, it.atmosphere.as_deref()?, it.share)))
    }

    /// Each layer's style and share.
    pub fn styles(&self) -> impl Iterator<Item = (&Style, f32)> {
        self.layers.iter().map(|layer| (&*layer.style, layer.share))
    }
}

impl Layer {
    fn is_ready(&self) -> bool {
        self.atmosphere.as_ref().is_some_and(|atmosphere| *atmosphere.air() == self.style.air)
    }
}

fn tables_for(air: Air) -> Arc<Atmosphere> {
    if air == Style::default().air { EARTH.clone() } else { Arc::new(Atmosphere::new(air)) }
}
