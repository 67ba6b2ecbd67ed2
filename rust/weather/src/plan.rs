//! What a game has decided about its weather, and when.
//!
//! Everything in a plan has a date, and no answer about an instant depends on anything with a later
//! date. So a game can direct the weather from now on, and its past stays the same to the bit.

use clock::{Cause, Held, Instant, Refusal, Span};

use crate::settings::{Change, Setting, Settings};
use crate::spell::Spell;
use crate::spells::Spells;

/// A plan holds this many spells, and as many changes. That is three a day for 45 years.
pub const MOST_PLAN_ENTRIES: usize = 50_000;
/// An excerpt goes into every snapshot, so it must be small.
const EXCERPT_SPELLS: usize = 4;

/// A scene's weather, and all that a game has done to it. See the [crate's](crate) example.
///
/// ```
/// let plan = weather::Plan::of(weather::Settings::example());
/// assert_eq!(plan.latest_settings(), plan.scene);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The settings that hold where the game has not changed them.
    pub scene: Settings,
    /// These are sorted by date. Each differs from the one before it.
    changes: Vec<Change>,
    spells: Spells,
}

/// One step in the making of a plan. A client takes the same steps as its server.
///
/// ```
/// let mut plan = weather::Plan::of(weather::Settings::example());
/// plan.edit(weather::Edit::Change(weather::Change { seed: Some(7), ..weather::Change::NONE }));
/// assert_eq!(plan.latest_settings().seed, 7);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Changes the settings from a date on, and drops any later changes.
    Change(Change),
    /// Adds a spell over all the others.
    Force(Spell),
    /// Drops the spells that start at this instant or later, and ends those under way.
    ClearForced(Instant),
    /// Starts again from another plan.
    Replace(Box<Plan>),
}

impl Edit {
    /// The earliest instant whose weather it may change.
    pub(crate) fn date(&self) -> Instant {
        match self {
            Self::Change(change) => change.from,
            Self::Force(spell) => spell.from,
            Self::ClearForced(instant) => *instant,
            Self::Replace(_) => Instant::DISTANT_PAST,
        }
    }
}

impl Plan {
    /// The plan of a game that has changed nothing.
    pub fn of(scene: Settings) -> Self {
        Self { scene, changes: Vec::new(), spells: Spells::default() }
    }

    /// Checks a plan that was read from outside.
    pub fn new(scene: Settings, changes: Vec<Change>, spells: Vec<Spell>) -> Result<Self, Refusal> {
        for (name, count) in [("changes", changes.len()), ("forced", spells.len())] {
            if count > MOST_PLAN_ENTRIES {
                let allowed = format!("a list of at most {MOST_PLAN_ENTRIES}");
                return Err(Refusal::argument(name, allowed, count));
            }
        }
        if let Some(index) = changes.windows(2).position(|pair| pair[1].from <= pair[0].from) {
            let message = format!("changes[{}] must be later than the one before it", index + 1);
            return Err(Refusal::new(Cause::Argument, message));
        }
        let check = |(index, spell): (usize, Spell)| {
            spell.check().map_err(|refusal| refusal.within(format!("forced[{index}]")))
        };
        let spells = spells.into_iter().enumerate().map(check).collect::<Result<_, _>>()?;
        Ok(Self { spells, ..Self::of(scene) }.with_changes(changes))
    }

    /// What the game has set, sorted by date.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The spells that the game has forced.
    pub fn spells(&self) -> &Spells {
        &self.spells
    }

    /// The change with the latest date, or [`Change::NONE`] if there is none.
    pub fn latest_change(&self) -> &Change {
        self.changes.last().unwrap_or(const { &Change::NONE })
    }

    /// The settings under [`Self::latest_change`].
    pub fn latest_settings(&self) -> Settings {
        self.latest_change().applied_to(&self.scene)
    }

    /// Refuses an edit that the plan has no room for.
    pub fn require_room_for(&self, edit: &Edit) -> Result<(), Refusal> {
        let (count, what) = match edit {
            Edit::Change(change) => (self.count_before(change.from), "changes of its settings"),
            Edit::Force(_) => (self.spells.count(), "forced spells"),
            Edit::ClearForced(_) | Edit::Replace(_) => return Ok(()),
        };
        if count < MOST_PLAN_ENTRIES {
            return Ok(());
        }
        let message = format!("a game's weather can have at most {MOST_PLAN_ENTRIES} {what}");
        Err(Refusal::new(Cause::Argument, message))
    }

    /// Applies an edit. Check it with [`Self::require_room_for`] first.
    pub fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Change(change) => {
                self.changes.truncate(self.count_before(change.from));
                if !change.has_values_of(self.latest_change()) {
                    self.changes.push(change);
                }
            }
            Edit::Force(spell) => self.spells.force(spell),
            Edit::ClearForced(now) => self.spells.clear_from(now),
            Edit::Replace(plan) => *self = *plan,
        }
    }

    /// The same plan, with these changes in place of its own.
    pub fn with_changes(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        self.changes.clear();
        for change in changes {
            self.edit(Edit::Change(change));
        }
        self
    }

    /// The change that sets one setting from an instant on, and keeps the latest of the others.
    pub fn change_to(&self, setting: Setting, from: Instant) -> Change {
        Change { from, ..self.latest_change().clone() }.with(setting, &self.scene)
    }

    /// The same plan, with one setting the same at all times.
    pub fn with_setting_throughout(self, setting: &Setting) -> Self {
        let changes = self.all_changes().map(|it| it.clone().with(setting.clone(), &self.scene));
        let changes: Vec<_> = changes.collect();
        self.with_changes(changes)
    }

    /// The same plan, with another scene's settings from an instant on. The past keeps the values
    /// that it had from the former scene, if there is room for two more changes.
    pub fn with_scene(mut self, scene: Settings, from: Instant) -> Self {
        let former = std::mem::replace(&mut self.scene, scene);
        if former == self.scene
            || self.changes.len() + 2 > MOST_PLAN_ENTRIES
            || from == Instant::DISTANT_PAST
        {
            return self;
        }
        let keep_values = |change: &Change| {
            let from_former = former.each().into_iter().filter(|setting| !change.sets(setting));
            from_former.fold(change.clone(), |change, setting| change.with(setting, &self.scene))
        };
        let latest = Change { from, ..self.latest_change().clone() };
        let changes: Vec<_> = self.all_changes().map(keep_values).chain([latest]).collect();
        self.with_changes(changes)
    }

    /// The same plan at other dates. `moved` gives each start's new instant, and days have become
    /// `scale` times as long.
    pub fn redated(&self, moved: impl Fn(Instant) -> Instant, scale: f64) -> Self {
        let change = |change: &Change| match change.from {
            Instant::DISTANT_PAST => change.clone(),
            from => Change { from: moved(from), ..change.clone() },
        };
        let spell = |spell: Spell| spell.moved(moved(spell.from), scale);
        let spells = self.spells.list().into_iter().map(spell).collect();
        Self { spells, ..Self::of(self.scene.clone()) }
            .with_changes(self.changes.iter().map(change))
    }

    /// Whether [`Self::excerpt`] leaves nothing out.
    pub fn is_own_excerpt(&self) -> bool {
        let is_plain = |it: &Change| it.from == Instant::DISTANT_PAST && it.climate.is_none();
        self.spells.count() <= EXCERPT_SPELLS && self.changes.iter().all(is_plain)
    }

    /// A small plan with about the same weather in the `day` after `now`.
    pub fn excerpt(&self, now: Instant, day: Span) -> Self {
        let change = self.change_at(now).value;
        let climate = change.applied_to(&self.scene).climate;
        let spells = self.spells.excerpt(now..now + day, EXCERPT_SPELLS);
        let change = Change { from: Instant::DISTANT_PAST, climate: None, ..change.clone() };
        Self { spells, ..Self::of(Settings { climate, ..self.scene }) }.with_changes([change])
    }

    pub(crate) fn change_at(&self, instant: Instant) -> Held<&Change> {
        let count = self.changes.partition_point(|change| change.from <= instant);
        let value = self.changes[..count].last().unwrap_or(const { &Change::NONE });
        let until = self.changes.get(count).map_or(Instant::NEVER, |next| next.from);
        Held { value, from: value.from, until }
    }

    /// The changes, starting with [`Change::NONE`] for the time before the first.
    fn all_changes(&self) -> impl Iterator<Item = &Change> {
        [const { &Change::NONE }].into_iter().chain(&self.changes)
    }

    fn count_before(&self, instant: Instant) -> usize {
        self.changes.partition_point(|change| change.from < instant)
    }
}
