//! Runs jobs side by side, each worker with an [`Engine`] that shares nothing with the others.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Result, anyhow};

use super::launch::Launcher;
use super::tally::Tally;
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen, display};

type Work<'a> = Box<dyn FnOnce(&Launcher, &mut Tally) -> Result<()> + Send + 'a>;

pub struct Job<'a> {
    screen: Screen,
    work: Work<'a>,
}

impl<'a> Job<'a> {
    pub fn new(
        screen: Screen,
        work: impl FnOnce(&Launcher, &mut Tally) -> Result<()> + Send + 'a,
    ) -> Self {
        Self { screen, work: Box::new(work) }
    }
}

pub struct Workers<'a> {
    checkout: &'a Checkout,
    engines: Vec<Engine>,
}

impl<'a> Workers<'a> {
    pub fn new(checkout: &'a Checkout, engine: &Engine, count: NonZeroUsize) -> Result<Self> {
        let engines = (0..count.get()).map(|number| engine.numbered(checkout, number));
        Ok(Self { checkout, engines: engines.collect::<Result<_>>()? })
    }

    /// Prints each job's results in one piece when it ends. After an error, no new job starts.
    pub fn run(&mut self, mut jobs: Vec<Job>, tally: &mut Tally) -> Result<()> {
        // Those with a window take longest, and go first so that all workers end together.
        jobs.sort_by_key(|job| job.screen == Screen::Window);
        let (checkout, jobs, tally) = (self.checkout, Mutex::new(jobs), Mutex::new(tally));
        // Two windows on a real display would take the mouse and the focus from each other.
        let real_display = display::is_present().then(Mutex::<()>::default);
        let take_job = || lock(&jobs).pop();
        let work_through = |engine: &Engine| {
            while let Some(Job { screen, work }) = take_job() {
                let _turn = real_display.as_ref().filter(|_| screen == Screen::Window).map(lock);
                let mut own = Tally::default();
                let outcome = work(&Launcher { checkout, engine }, &mut own);
                lock(&tally).take_in(own);
                if outcome.is_err() {
                    lock(&jobs).clear();
                    return outcome;
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let engines = self.engines.iter_mut();
            let threads: Vec<_> =
                engines.map(|engine| scope.spawn(move || work_through(engine))).collect();
            threads
                .into_iter()
                .try_for_each(|it| it.join().map_err(|_| anyhow!("a job panicked"))?)
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
