//! The styles in use, their shares during a blend, and the tables that each needs.

use std::sync::{Arc, OnceLock};

use crate::atmosphere::Atmosphere;
use crate::frame_worker::FrameWorker;
use crate::worker::Worker;
use crate::{Air, Style};

/// When new blends keep interrupting older ones, at most this many styles stay in the mix.
const MOST_LAYERS: usize = 8;

/// The default air's tables, which all skies share.
static EARTH: OnceLock<Arc<Atmosphere>> = OnceLock::new();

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
    /// Takes over for good once a thread has failed to start.
    frame_worker: Option<FrameWorker>,
    /// Goes up whenever the sky may look different.
    revision: u64,
    /// Worked out with each revision, since every tick asks.
    is_waiting: bool,
}

impl Default for StyleBlend {
    fn default() -> Self {
        let layers = vec![Layer { style: Box::default(), share: 1.0, atmosphere: None }];
        Self {
            layers,
            blend_seconds_left: 0.0,
            worker: None,
            frame_worker: None,
            revision: 0,
            is_waiting: false,
        }
    }
}

impl StyleBlend {
    pub fn without_threads() -> Self {
        Self { frame_worker: Some(FrameWorker::default()), ..Self::default() }
    }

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
    /// `waits`, a layer keeps its old tables until a worker has made the new ones.
    pub fn prepare(&mut self, waits: bool) {
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished())
            && let Some(made) = worker.finish()
        {
            self.adopt(made);
        }
        for index in 0..self.layers.len() {
            let layer = &self.layers[index];
            if layer.is_ready() {
                continue;
            }
            let air = layer.style.air;
            let is_earths = air == Style::default().air;
            let takes_earths = is_earths && (self.has_threads() || EARTH.get().is_some());
            if waits || layer.atmosphere.is_none() || takes_earths {
                self.make_tables_now(index);
            } else if index == self.layers.len() - 1 {
                self.start_worker(move || tables_for(air));
                self.frame_worker.iter_mut().for_each(|worker| worker.start(air));
            }
        }
    }

    fn make_tables_now(&mut self, index: usize) {
        let layer = &mut self.layers[index];
        let atmosphere = layer.atmosphere.insert(tables_for(layer.style.air)).clone();
        self.frame_worker.iter_mut().for_each(FrameWorker::cancel);
        if !atmosphere.is_full() {
            self.start_worker(|| atmosphere);
        }
        self.revise();
    }

    fn start_worker(&mut self, make: impl FnOnce() -> Arc<Atmosphere> + Send + 'static) {
        if self.worker.is_none() && self.has_threads() {
            self.worker = Worker::start(make);
            self.frame_worker = self.worker.is_none().then(FrameWorker::default);
        }
    }

    /// Uses the tables even if the air has changed again, as it does while a slider is dragged.
    fn adopt(&mut self, made: Arc<Atmosphere>) {
        if let Some(layer) = self.layers.last_mut().filter(|layer| !layer.is_ready()) {
            layer.atmosphere = Some(made);
            self.revise();
        }
    }

    pub fn has_threads(&self) -> bool {
        self.frame_worker.is_none()
    }

    pub fn needs_frames(&self) -> bool {
        self.frame_worker.as_ref().is_some_and(|worker| worker.has_work(in_use(&self.layers)))
    }

    pub fn work_on_tables(&mut self, frame_number: u64) {
        if let Some(worker) = &mut self.frame_worker
            && let Some(made) = worker.work(frame_number, in_use(&self.layers))
        {
            self.adopt(shared(*made.air(), || made));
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

fn in_use(layers: &[Layer]) -> impl Iterator<Item = &Atmosphere> + Clone {
    layers.iter().filter_map(|layer| layer.atmosphere.as_deref())
}

fn tables_for(air: Air) -> Arc<Atmosphere> {
    shared(air, || Atmosphere::new(air))
}

fn shared(air: Air, make: impl FnOnce() -> Atmosphere) -> Arc<Atmosphere> {
    let make = || Arc::new(make());
    if air == Style::default().air { EARTH.get_or_init(make).clone() } else { make() }
}
