//! A server and its clients, joined by a pretend network.

use cycle::{Cycle, Event, FixedTime, Place, Span};

use crate::support::*;

const FRAME_SECONDS: f64 = 1.0 / 60.0;
const SETTLE_SECONDS: f64 = 8.0;
/// So many losses in a row leave a client without news for 3 s. `BAD` does that once in 625 times.
const OUTAGE_LOSSES: usize = 4;
const ARRIVE_AND_SLEW_SECONDS: f64 = 1.5;

/// What the network does to each message. Jitter reorders those sent close together.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub delay_seconds: f64,
    pub jitter_seconds: f64,
    pub lost_share: f64,
}

pub const SLOW: Link = Link { delay_seconds: 0.15, jitter_seconds: 0.05, lost_share: 0.0 };
pub const BAD: Link = Link { delay_seconds: 0.2, jitter_seconds: 0.15, lost_share: 0.2 };
pub const DOWN: Link = Link { lost_share: 1.0, ..SLOW };

pub type Handler = fn(&mut Cycle, &Event);

pub struct Peer {
    pub cycle: Cycle,
    pub log: Log,
    pub handler: Handler,
    /// How often a frame has moved its clock back, other than by a jump.
    pub backward_frames: usize,
    /// Messages on their way to it, with their times of arrival.
    inbox: Vec<(f64, Vec<u8>)>,
    lost_in_a_row: usize,
    /// When it should have caught up after its latest outage.
    recovered_seconds: f64,
}

impl Peer {
    fn new(cycle: Cycle) -> Self {
        Self {
            cycle,
            log: Log::new(),
            handler: |_, _| {},
            backward_frames: 0,
            inbox: Vec::new(),
            lost_in_a_row: 0,
            recovered_seconds: 0.0,
        }
    }

    fn is_in_outage(&self, seconds: f64) -> bool {
        self.lost_in_a_row >= OUTAGE_LOSSES || seconds < self.recovered_seconds
    }

    pub fn request(&mut self, request: impl FnOnce(&mut Cycle)) {
        let before = self.cycle.instant();
        request(&mut self.cycle);
        let log = deliver(&mut self.cycle, self.handler);
        self.backward_frames += usize::from(self.cycle.instant() < before && jumps(&log) == 0);
        self.log.extend(log);
    }
}

pub fn jumps(log: &Log) -> usize {
    count(log, |event| matches!(event, Event::TimeJumped { .. }))
}

pub struct Game {
    pub server: Peer,
    pub clients: Vec<Peer>,
    pub link: Link,
    pub broadcast_bytes: usize,
    seconds: f64,
    random_state: u64,
}

impl Game {
    pub fn new(server: Cycle, link: Link, seed: u64) -> Self {
        let (server, clients) = (Peer::new(server), Vec::new());
        Self { server, clients, link, broadcast_bytes: 0, seconds: 0.0, random_state: seed }
    }

    /// A game whose two clients have joined, with nothing in any log.
    pub fn of_three(mut server: Cycle, link: Link, seed: u64) -> Self {
        drain(&mut server);
        let mut game = Self::new(server, SLOW, seed);
        game.join();
        game.join();
        game.run(0.25);
        game.link = link;
        for peer in game.clients.iter_mut().chain([&mut game.server]) {
            peer.log.clear();
        }
        game
    }

    pub fn join(&mut self) {
        let calendar = self.server.cycle.calendar().clone();
        let mut cycle = started(built(calendar, Place::default(), "08:00"));
        cycle.start_following();
        self.clients.push(Peer::new(cycle));
        let welcome = self.server.cycle.sync_snapshot(self.seconds, 1.0);
        self.send(self.clients.len() - 1, welcome);
    }

    /// From 0 to 1, by a linear congruential generator.
    fn random(&mut self) -> f64 {
        self.random_state = self.random_state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (self.random_state >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn send(&mut self, client: usize, bytes: Vec<u8>) {
        let Link { delay_seconds, jitter_seconds, lost_share } = self.link;
        if self.random() < lost_share {
            self.clients[client].lost_in_a_row += 1;
            return;
        }
        let on_the_way_seconds = delay_seconds + jitter_seconds * (2.0 * self.random() - 1.0);
        let client = &mut self.clients[client];
        client.inbox.push((self.seconds + on_the_way_seconds, bytes));
        if std::mem::take(&mut client.lost_in_a_row) >= OUTAGE_LOSSES {
            client.recovered_seconds = self.seconds + ARRIVE_AND_SLEW_SECONDS;
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME_SECONDS).round() as usize {
            self.run_frame();
        }
    }

    /// Gives the server's news time to take effect, and waits longer only for a client in an outage.
    #[track_caller]
    pub fn settle(&mut self) {
        self.run(SETTLE_SECONDS);
        let deadline_seconds = self.seconds + 60.0;
        while self.clients.iter().any(|client| client.is_in_outage(self.seconds)) {
            assert!(self.seconds < deadline_seconds, "no message gets through");
            self.run_frame();
        }
    }

    fn run_frame(&mut self) {
        self.seconds += FRAME_SECONDS;
        let now = self.seconds;
        self.server.request(|cycle| cycle.tick(FRAME_SECONDS, &FixedTime::EPOCH));
        if let Some(bytes) = self.server.cycle.poll_sync_snapshot(now, 1.0) {
            self.broadcast_bytes += bytes.len();
            (0..self.clients.len()).for_each(|client| self.send(client, bytes.clone()));
        }
        for (index, client) in self.clients.iter_mut().enumerate() {
            // No two machines were switched on at the same time.
            let steady_seconds = now + 1000.0 * (index + 1) as f64;
            let arrived: Vec<_> = client.inbox.extract_if(.., |(due, _)| *due <= now).collect();
            for (_, bytes) in arrived {
                client.request(|cycle| cycle.apply_sync_snapshot(&bytes, steady_seconds).unwrap());
            }
            let machine = FixedTime { steady_seconds, ..FixedTime::EPOCH };
            client.request(|cycle| cycle.tick(FRAME_SECONDS, &machine));
        }
    }

    /// Game seconds between the server and the client furthest from it.
    pub fn worst_gap_seconds(&self) -> f64 {
        let gap = |client: &Peer| (client.cycle.instant() - self.server.cycle.instant()).abs();
        self.clients.iter().map(gap).max().unwrap_or(Span::ZERO).seconds()
    }

    /// Pauses the server, lets everything arrive, and compares the passage events.
    #[track_caller]
    pub fn assert_every_peer_heard_the_same(&mut self) {
        self.server.request(|cycle| cycle.change_flow(|flow| flow.paused = true).unwrap());
        self.settle();
        // A client may be a little ahead when an alarm's news arrives, so order is not compared.
        let heard = |peer: &Peer| {
            let mut names: Vec<_> = passage(&peer.log).iter().map(|it| format!("{it:?}")).collect();
            names.sort();
            names
        };
        for client in &self.clients {
            assert_eq!(heard(client), heard(&self.server));
            assert_eq!(jumps(&client.log), jumps(&self.server.log));
            assert_eq!(client.cycle.place(), self.server.cycle.place());
            assert_eq!(client.cycle.flow(), self.server.cycle.flow());
        }
    }

    #[track_caller]
    pub fn assert_no_client_went_backwards(&self) {
        assert!(self.clients.iter().all(|client| client.backward_frames == 0));
    }
}
