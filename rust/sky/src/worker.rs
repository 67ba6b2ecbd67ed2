//! A thread that works out an atmosphere's tables, so that no tick has to.
//!
//! The thread ends before its owner is dropped, since the engine unloads this library's code on
//! quitting or a hot reload.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use crate::atmosphere::Atmosphere;

pub(crate) struct Worker {
    thread: Option<JoinHandle<Arc<Atmosphere>>>,
    is_wanted: Arc<AtomicBool>,
}

impl Worker {
    /// Returns `None` if no thread can be started.
    pub fn start(make: impl FnOnce() -> Arc<Atmosphere> + Send + 'static) -> Option<Self> {
        // A browser's main thread must not wait for another, and its pool of them may be empty.
        if cfg!(target_family = "wasm") {
            return None;
        }
        let is_wanted = Arc::new(AtomicBool::new(true));
        let goes_on = is_wanted.clone();
        let work = move || {
            let atmosphere = make();
            atmosphere.fill_while(|| goes_on.load(Ordering::Relaxed));
            atmosphere
        };
        let thread = thread::Builder::new().name("sky tables".into()).spawn(work).ok()?;
        Some(Self { thread: Some(thread), is_wanted })
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the tables.
    pub fn finish(mut self) -> Option<Arc<Atmosphere>> {
        self.thread.take()?.join().ok()
    }
}

impl Drop for Worker {
    /// Stops the thread, and waits only for the slice that it is working on.
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Style;

    fn fresh_tables() -> Arc<Atmosphere> {
        Arc::new(Atmosphere::new(Style::default().air))
    }

    #[test]
    fn a_worker_left_alone_fills_every_slice() {
        let made = Worker::start(fresh_tables).and_then(Worker::finish);
        assert!(made.is_some_and(|atmosphere| atmosphere.is_full()));
    }

    #[test]
    fn a_dropped_worker_stops_early_and_is_gone() {
        let (atmosphere, (send, receive)) = (fresh_tables(), std::sync::mpsc::channel());
        let its_share = atmosphere.clone();
        let worker = Worker::start(move || {
            let is_wanted: Arc<AtomicBool> = receive.recv().expect("the test sends it");
            // Wait for the drop, so that even a fast machine can't finish the tables first.
            while is_wanted.load(Ordering::Relaxed) {
                thread::yield_now();
            }
            its_share
        });
        let worker = worker.expect("this platform has threads");
        send.send(worker.is_wanted.clone()).expect("the worker waits for it");
        drop(worker);
        assert_eq!((Arc::strong_count(&atmosphere), atmosphere.is_full()), (1, false));
    }
}
