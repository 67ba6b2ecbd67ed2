//! A server and its clients, joined by a pretend network.

use cycle::{Event, FixedTime, Place, Refusal, Span};

use crate::Cycle;
use crate::support::*;

const FRAME_SECONDS: f64 = 1.0 / 60.0;
const SETTLE_SECONDS: f64 = 8.0;
/// So many losses in a row leave a client without news for 3 s. `BAD` does that once in 625 times.
const OUTAGE_LOSSES: usize = 4;
const ARRIVE_AND_SLEW_SECONDS: f64 = 1.5;
/// What a loss costs on a reliable transport.
const RESEND_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    /// A game's own, which loses and reorders messages.
    OneWay,
    /// Godot's, on which a loss delays that message and all behind it.
    Reliable,
}

pub const TRANSPORTS: [Transport; 2] = [Transport::OneWay, Transport::Reliable];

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

pub struct Player {
    pub cycle: Cycle,
    pub log: Log,
    pub handler: Handler,
    /// How often a frame has moved its clock back, other than by a jump.
    pub backward_frames: usize,
    /// How many of those brought it back to the minute of a server that stood still.
    pub returns_to_pause: usize,
    pub faults: Vec<Refusal>,
    pub received_bytes: usize,
    /// A stalled peer neither ticks nor reads its messages.
    pub is_stalled: bool,
    /// Its receipts on their way to the server.
    outbox: Vec<(f64, Vec<u8>)>,
    /// Messages on their way to it, with their times of arrival.
    inbox: Vec<(f64, Vec<u8>)>,
    lost_in_a_row: usize,
    /// When it should have caught up after its latest outage.
    recovered_seconds: f64,
}

impl Player {
    fn new(cycle: Cycle) -> Self {
        Self {
            cycle,
            log: Log::new(),
            handler: |_, _| {},
            backward_frames: 0,
            returns_to_pause: 0,
            faults: Vec::new(),
            received_bytes: 0,
            is_stalled: false,
            outbox: Vec::new(),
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
        let went_back = self.cycle.instant() < before && jumps(&log) == 0;
        self.backward_frames += usize::from(went_back);
        self.returns_to_pause += usize::from(went_back && self.cycle.rate() == 0.0);
        self.faults.extend(self.cycle.take_sync_fault());
        self.log.extend(log);
    }

    pub fn unread_bytes(&self) -> usize {
        self.inbox.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    pub fn firings(&self, id: &str) -> usize {
        instants_of(&self.log, &alarm(id)).len()
    }
}

pub fn jumps(log: &Log) -> usize {
    count(log, |event| matches!(event, Event::TimeJumped { .. }))
}

pub struct Game {
    pub server: Player,
    pub clients: Vec<Player>,
    pub link: Link,
    pub transport: Transport,
    /// The share of a reliable transport's messages that never leave.
    pub failed_share: f64,
    /// Nor does one that is larger than this.
    pub buffer_bytes: usize,
    pub reported_losses: usize,
    pub largest_message_bytes: usize,
    pub message_count: usize,
    seconds: f64,
    random_state: u64,
}

impl Game {
    pub fn new(server: Cycle, link: Link, seed: u64) -> Self {
        Self {
            server: Player::new(server),
            clients: Vec::new(),
            link,
            transport: Transport::OneWay,
            failed_share: 0.0,
            buffer_bytes: usize::MAX,
            reported_losses: 0,
            largest_message_bytes: 0,
            message_count: 0,
            seconds: 0.0,
            random_state: seed,
        }
    }

    /// A game whose two clients have joined, with nothing in any log.
    pub fn of_three(server: Cycle, link: Link, seed: u64) -> Self {
        Self::over(Transport::OneWay, server, link, seed)
    }

    /// Like [`Self::of_three`].
    pub fn over(transport: Transport, mut server: Cycle, link: Link, seed: u64) -> Self {
        drain(&mut server);
        let mut game = Self { transport, ..Self::new(server, SLOW, seed) };
        game.join();
        game.join();
        game.run(if transport == Transport::OneWay { 0.25 } else { 0.5 });
        game.link = link;
        for peer in game.clients.iter_mut().chain([&mut game.server]) {
            peer.log.clear();
        }
        game
    }

    pub fn join(&mut self) {
        let calendar = self.server.cycle.calendar().clone();
        let mut cycle = started(built(calendar, Place::default(), "08:00"));
        cycle.change_options(|it| *it = self.server.cycle.peer.options()).unwrap();
        cycle.set_shares_clouds(self.server.cycle.shares_clouds());
        cycle.start_following();
        self.clients.push(Player::new(cycle));
        if self.transport == Transport::OneWay {
            let welcome = self.server.cycle.sync_snapshot(self.seconds, 1.0);
            self.send(self.clients.len() - 1, welcome);
        }
    }

    /// From 0 to 1, by a linear congruential generator.
    fn random(&mut self) -> f64 {
        self.random_state = self.random_state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (self.random_state >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// When a message would arrive, or `None` if it is lost.
    fn arrival_seconds(&mut self) -> Option<f64> {
        let Link { delay_seconds, jitter_seconds, lost_share } = self.link;
        let is_lost = self.random() < lost_share;
        if is_lost && self.transport == Transport::OneWay {
            return None;
        }
        let on_the_way_seconds = delay_seconds + jitter_seconds * (2.0 * self.random() - 1.0);
        Some(self.seconds + on_the_way_seconds + if is_lost { RESEND_SECONDS } else { 0.0 })
    }

    fn send(&mut self, client: usize, bytes: Vec<u8>) {
        self.largest_message_bytes = self.largest_message_bytes.max(bytes.len());
        self.message_count += 1;
        let arrival_seconds = self.arrival_seconds();
        let client = &mut self.clients[client];
        let Some(arrival_seconds) = arrival_seconds else {
            client.lost_in_a_row += 1;
            return;
        };
        client.received_bytes += bytes.len();
        post(&mut client.inbox, self.transport, arrival_seconds, bytes);
        if std::mem::take(&mut client.lost_in_a_row) >= OUTAGE_LOSSES {
            client.recovered_seconds = self.seconds + ARRIVE_AND_SLEW_SECONDS;
        }
    }

    fn serve_subscriber(&mut self, index: usize) {
        let (peer, now) = (index as i32, self.seconds);
        for (_, bytes) in self.clients[index].outbox.extract_if(.., |(due, _)| *due <= now) {
            self.reported_losses +=
                usize::from(self.server.cycle.take_sync_receipt(peer, &bytes).unwrap());
        }
        while let Some(bytes) = self.server.cycle.poll_subscriber(peer, now, 1.0) {
            if self.random() >= self.failed_share && bytes.len() <= self.buffer_bytes {
                self.send(index, bytes);
            }
        }
    }

    fn run_client(&mut self, index: usize) {
        let (client, now) = (&mut self.clients[index], self.seconds);
        // No two machines were switched on at the same time.
        let steady_seconds = now + 1000.0 * (index + 1) as f64;
        let arrived: Vec<_> = client.inbox.extract_if(.., |(due, _)| *due <= now).collect();
        for (_, bytes) in arrived {
            client.request(|cycle| cycle.apply_sync_snapshot(&bytes, steady_seconds).unwrap());
        }
        let machine = FixedTime { steady_seconds, ..FixedTime::EPOCH };
        client.request(|cycle| cycle.tick(FRAME_SECONDS, &machine));
        if self.transport == Transport::Reliable
            && let Some(receipt) = client.cycle.poll_sync_receipt(steady_seconds)
            && self.random() >= self.failed_share
            && let Some(arrival_seconds) = self.arrival_seconds()
        {
            post(&mut self.clients[index].outbox, self.transport, arrival_seconds, receipt);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME_SECONDS).round() as usize {
            self.run_frame();
        }
    }

    /// Gives the server's news time to take effect, and waits longer only for a client in an
    /// outage, or one whose events are still arriving.
    #[track_caller]
    pub fn settle(&mut self) {
        self.run(SETTLE_SECONDS);
        let deadline_seconds = self.seconds + 60.0;
        while self.clients.iter().any(|client| client.is_in_outage(self.seconds)) {
            assert!(self.seconds < deadline_seconds, "no message gets through");
            self.run_frame();
        }
    }

    pub fn run_frame(&mut self) {
        self.seconds += FRAME_SECONDS;
        self.server.request(|cycle| cycle.tick(FRAME_SECONDS, &FixedTime::EPOCH));
        if self.transport == Transport::Reliable {
            for client in 0..self.clients.len() {
                self.serve_subscriber(client);
            }
        } else if let Some(bytes) = self.server.cycle.poll_sync_snapshot(self.seconds, 1.0) {
            for client in 0..self.clients.len() {
                self.send(client, bytes.clone());
            }
        }
        for index in 0..self.clients.len() {
            if self.clients[index].cycle.peer.is_behind() {
                self.clients[index].recovered_seconds = self.seconds + ARRIVE_AND_SLEW_SECONDS;
            }
            if !self.clients[index].is_stalled {
                self.run_client(index);
            }
        }
    }

    /// Game seconds between the server and the client furthest from it.
    pub fn worst_gap_seconds(&self) -> f64 {
        let gap = |client: &Player| (client.cycle.instant() - self.server.cycle.instant()).abs();
        self.clients.iter().map(gap).max().unwrap_or(Span::ZERO).seconds()
    }

    /// Pauses the server, lets everything arrive, and compares the passage events.
    #[track_caller]
    pub fn assert_every_peer_heard_the_same(&mut self) {
        self.server.request(|cycle| cycle.change_flow(|flow| flow.paused = true).unwrap());
        self.settle();
        let expected = passage(&self.server.log);
        let minute_of = |peer: &Player| reading(&peer.cycle)[..16].to_owned();
        for client in &self.clients {
            assert_eq!(client.faults, []);
            let heard = passage(&client.log);
            let first_wrong = heard.iter().zip(&expected).position(|(one, other)| one != other);
            assert_eq!((heard.len(), first_wrong), (expected.len(), None));
            assert_eq!(jumps(&client.log), jumps(&self.server.log));
            assert_eq!(minute_of(client), minute_of(&self.server));
            assert_eq!(client.cycle.place(), self.server.cycle.place());
            assert_eq!(client.cycle.flow(), self.server.cycle.flow());
        }
    }

    #[track_caller]
    pub fn assert_no_client_went_backwards(&self) {
        assert!(self.clients.iter().all(|client| client.backward_frames == 0));
    }
}

fn post(queue: &mut Vec<(f64, Vec<u8>)>, transport: Transport, seconds: f64, bytes: Vec<u8>) {
    let ahead = queue.last().filter(|_| transport == Transport::Reliable);
    queue.push((ahead.map_or(seconds, |(due, _)| seconds.max(*due)), bytes));
}

pub fn set_speed(cycle: &mut Cycle, speed: f64) {
    cycle.change_flow(|flow| flow.speed = speed).unwrap();
}
