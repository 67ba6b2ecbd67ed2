//! Gets the lookup tables for each air: at once, from a thread, or a piece in each frame.

use std::sync::{Arc, OnceLock};

use crate::atmosphere::Atmosphere;
use crate::frame_worker::FrameWorker;
use crate::worker::Worker;
use crate::{Air, Style};

/// Unused tables that are kept for layers, which come and go. Each takes about a megabyte.
const SPARES_FOR_LAYERS: usize = 4;

/// The default air's tables, which all skies share.
static EARTH: OnceLock<Arc<Atmosphere>> = OnceLock::new();

#[derive(Default)]
pub(crate) struct AirTables {
    /// Those in use, and the spares. The one that was asked for last is last.
    known: Vec<Arc<Atmosphere>>,
    spare_count: usize,
    worker: Option<Worker>,
    /// Takes over for good once a thread has failed to start.
    frame_worker: Option<FrameWorker>,
}

impl AirTables {
    pub fn without_threads() -> Self {
        Self { frame_worker: Some(FrameWorker::default()), ..Self::default() }
    }

    pub fn keep_spares(&mut self) {
        self.spare_count = SPARES_FOR_LAYERS;
    }

    /// The tables of an air, if they cost little or nothing to get.
    pub fn get(&mut self, air: Air) -> Option<Arc<Atmosphere>> {
        if let Some(index) = self.known.iter().position(|it| *it.air() == air) {
            self.known[index..].rotate_left(1);
            return self.known.last().cloned();
        }
        let is_earths = air == Style::default().air;
        (is_earths && (self.has_threads() || EARTH.get().is_some())).then(|| self.make_now(air))
    }

    pub fn make_now(&mut self, air: Air) -> Arc<Atmosphere> {
        let atmosphere = self.keep(tables_for(air));
        if let Some(worker) = &mut self.frame_worker {
            worker.cancel();
        }
        if !atmosphere.is_full() {
            let to_fill = atmosphere.clone();
            self.start_worker(|| to_fill);
        }
        atmosphere
    }

    /// Starts on an air, unless another is under way. Its tables then come from
    /// [`Self::take_from_thread`] or [`Self::work`].
    pub fn order(&mut self, air: Air) {
        self.start_worker(move || tables_for(air));
        if let Some(worker) = &mut self.frame_worker {
            worker.start(air);
        }
    }

    pub fn take_from_thread(&mut self) -> Option<Arc<Atmosphere>> {
        let made = self.worker.take_if(|worker| worker.is_finished())?.finish()?;
        Some(self.keep(made))
    }

    /// Does a frame's piece of the work that has no thread.
    pub fn work(&mut self, frame_number: u64) -> Option<Arc<Atmosphere>> {
        let made = self.frame_worker.as_mut()?.work(frame_number, in_use(&self.known))?;
        Some(self.keep(shared(*made.air(), || made)))
    }

    /// Frees the tables that nothing else holds, apart from the spares.
    pub fn free_unused(&mut self) {
        let unused_count = self.known.len() - in_use(&self.known).count();
        let mut excess = 0..unused_count.saturating_sub(self.spare_count);
        self.known.retain(|it| is_in_use(it) || excess.next().is_none());
    }

    pub fn has_threads(&self) -> bool {
        self.frame_worker.is_none()
    }

    pub fn needs_frames(&self) -> bool {
        self.frame_worker.as_ref().is_some_and(|worker| worker.has_work(in_use(&self.known)))
    }

    fn keep(&mut self, made: Arc<Atmosphere>) -> Arc<Atmosphere> {
        if let Some(known) = self.known.iter().find(|it| it.air() == made.air()) {
            return known.clone();
        }
        self.known.push(made.clone());
        made
    }

    fn start_worker(&mut self, make: impl FnOnce() -> Arc<Atmosphere> + Send + 'static) {
        if self.worker.is_none() && self.has_threads() {
            self.worker = Worker::start(make);
            self.frame_worker = self.worker.is_none().then(FrameWorker::default);
        }
    }
}

/// Makes the tables of Earth's air, so that a thread can do it before a game's first sky needs them.
pub fn prepare_earths_air() {
    tables_for(Style::default().air);
}

/// Earth's tables always count as in use.
fn is_in_use(atmosphere: &Arc<Atmosphere>) -> bool {
    Arc::strong_count(atmosphere) > 1
}

fn in_use(known: &[Arc<Atmosphere>]) -> impl Iterator<Item = &Atmosphere> + Clone {
    known.iter().filter(|it| is_in_use(it)).map(|it| &**it)
}

fn tables_for(air: Air) -> Arc<Atmosphere> {
    shared(air, || Atmosphere::new(air))
}

fn shared(air: Air, make: impl FnOnce() -> Atmosphere) -> Arc<Atmosphere> {
    let make = || Arc::new(make());
    if air == Style::default().air { EARTH.get_or_init(make).clone() } else { make() }
}
