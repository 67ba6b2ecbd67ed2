//! A client's cycle: takes in snapshots, and replays what the server did.

use clock::{AlarmId, Cause, Instant, Refusal, Span};

use super::Cycle;
use crate::almanac::Almanac;
use crate::event::Event;
use crate::limits::LONGEST_PASSAGE_DAYS;
use crate::moment::Moment;
use crate::parts::passage::TickLeft;
use crate::settings::{MoonSettings, Place};
use crate::sync::{Action, Entry, Follower, Snapshot};
use crate::wire;

impl Cycle {
    /// Whether a server is in charge.
    #[inline]
    pub fn is_following(&self) -> bool {
        self.source.follower().is_some()
    }

    /// Puts a server in charge. The clock stands still until its first snapshot.
    pub fn start_following(&mut self) {
        if !self.is_following() {
            self.passage.stop();
            self.finish_fast_forward(false);
            self.events.take_owed();
            self.source.follow_server(Follower::default());
        }
    }

    /// Lets the clock run on by itself, with the server's last settings.
    pub fn stop_following(&mut self) {
        if let Some(follower) = self.source.leave_server() {
            self.passage.stop();
            if follower.is_fast_forwarding() {
                self.enqueue(Event::FastForwardFinished { reached_target: false });
            }
        }
    }

    /// Follows the server that made `bytes`. A late or repeated snapshot is ignored.
    pub fn apply_sync_snapshot(
        &mut self,
        bytes: &[u8],
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        if !steady_seconds.is_finite() {
            return Err(Refusal::argument("steady_seconds", "a finite number", steady_seconds));
        }
        let snapshot = wire::decode(bytes).and_then(|snapshot| snapshot.check(self.clock()));
        let snapshot = snapshot.map_err(|why| {
            Refusal::new(Cause::Data, format!("a sync snapshot was refused: {why}"))
        })?;
        if self.source.follower().is_some_and(|follower| follower.is_past(&snapshot)) {
            return Ok(());
        }
        self.spend_move()?;
        self.start_following();
        self.passage.end_tick();
        self.flow.set_flow(snapshot.course.flow);
        self.weather.wind = snapshot.course.wind;
        let joining = self.source.follower().and_then(|it| it.rejoining(&snapshot, steady_seconds));
        if let Some(follower) = joining {
            self.join(follower, &snapshot);
        }
        if let Some(follower) = self.source.follower_mut() {
            follower.receive(snapshot, self.position.instant(), steady_seconds);
        }
        Ok(())
    }

    fn join(&mut self, follower: Follower, snapshot: &Snapshot) {
        self.stop_following();
        self.source.follow_server(follower);
        let place = snapshot.place.clone();
        if let Ok(almanac) = Almanac::new(self.calendar().clone(), place, snapshot.moon) {
            self.position.replace_almanac(almanac);
        }
        self.jump(snapshot.instant);
    }

    /// Makes the server and its clients sync again, since their instants were for the old calendar.
    pub(super) fn restart_sync(&mut self) {
        self.stop_leading();
        if self.is_following() {
            self.stop_following();
            self.start_following();
        }
    }

    /// Takes one step of the journal or else of the tick, and tells whether there was one.
    pub(super) fn step_as_follower(&mut self, hears_minutes: bool) -> bool {
        let Some(follower) = self.source.follower() else { return false };
        if let Some(&Entry { at, backwards, .. }) = follower.next_entry() {
            if !self.follow_toward(at, backwards, hears_minutes)
                && let Some(entry) = self.source.follower_mut().and_then(Follower::take_entry)
            {
                self.replay(entry);
            }
            return true;
        }
        let Some(TickLeft::Until(guess)) = self.passage.tick_left() else { return false };
        let stretch = self.position.reached().quiet_stretch();
        let Some((end, backwards)) = follower.limit_guess(guess, stretch) else { return false };
        if !self.follow_toward(end, backwards, hears_minutes) {
            self.passage.end_tick();
        }
        true
    }

    fn replay(&mut self, Entry { at, action, .. }: Entry) {
        match action {
            Action::Jump { to } => self.jump(to),
            Action::Turn => {}
            Action::Emit(Event::AlarmFired(id)) => self.hear_server_alarm(id),
            Action::Emit(event) => self.enqueue(event),
            Action::Relocate { place, moon, shift } => self.relocate(place, moon, at, shift),
        }
    }

    fn relocate(&mut self, place: Place, moon: MoonSettings, at: Instant, shift: Span) {
        let Ok(almanac) = Almanac::new(self.calendar().clone(), place, moon) else { return };
        // The tick's end was worked out for the old zone.
        self.passage.end_tick();
        // A guess that was safe in the old place may lie past a sunrise in the new one.
        let stretch = Moment::at(&almanac, almanac.clock().clamp(at + shift)).quiet_stretch();
        if !stretch.covers(self.position.instant() + shift) {
            self.move_to(self.clock().clamp(at));
        }
        self.adopt_almanac(almanac, shift);
    }

    fn hear_server_alarm(&mut self, id: AlarmId) {
        let Some(follower) = self.source.follower_mut() else { return };
        if follower.shared_alarms().note_server_firing(&id, self.schedule.ticket(&id).is_some()) {
            self.enqueue(Event::AlarmFired(id));
        }
    }

    /// Steps toward `target` if it lies in the direction that time runs, and tells whether it did.
    /// If `target` is too far away, it jumps there.
    fn follow_toward(&mut self, target: Instant, backwards: bool, hears_minutes: bool) -> bool {
        let (now, target) = (self.position.instant(), self.clock().clamp(target));
        let ahead = if backwards { now - target } else { target - now };
        if ahead > self.almanac().day() * (3 * LONGEST_PASSAGE_DAYS) {
            self.jump(target);
            return true;
        }
        ahead > Span::ZERO && self.step_toward(target, hears_minutes)
    }
}
