//! Notices edits in place to a list, such as `periods.append(...)`, which Godot doesn't announce.
//!
//! A script must read a list before it can edit it, so the property's getter tells a [`ListWatch`].
//! The list is then compared before the next query, and again at the end of the frame. The script
//! may keep the list, so all lists that were ever read also take turns in later frames, within a
//! fixed budget. A list that no script reads costs nothing.
//!
//! However many edits there were, their owner hears of them once, in two steps: [`apply`] runs no
//! script, so any query may call it, and [`apply_and_announce`] then emits the signals.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard, Weak};

use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::lock::Lock;
use crate::weak_list::WeakList;

/// How many items of the lists that scripts may have kept are compared in a frame, on average.
const POLLED_ITEMS_PER_FRAME: i64 = 64;
/// Comparing an owner's lists costs about as much as this many items, however short they are.
const LEAST_ITEMS_PER_TURN: i64 = 32;

/// Whether a watch waits for [`apply`] or [`apply_and_announce`]. Every query reads this, so it
/// takes no lock.
static HAS_WORK: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Only the main thread's is used.
    static QUEUES: RefCell<Queues> = RefCell::default();
}

/// A class that holds a [`ListWatch`]. It is not borrowed while these run.
pub trait HasLists: GodotClass + Inherits<Object> {
    /// The name of a `#[func]` without arguments that calls [`ListWatch::note_read`]. Another
    /// thread defers it to the main one.
    const NOTE_READ: &'static str;

    /// False if it has no `apply_edit`. [`apply`] then doesn't compare its lists, so that a script
    /// which fills a list and edits each item doesn't pay for a comparison at each item.
    const APPLIES_EDITS: bool = true;

    /// Makes queries see an edit. It must run no script.
    fn apply_edit(_this: Gd<Self>) {}

    /// Tells scripts of an edit that has been applied.
    fn announce_edit(this: Gd<Self>);
}

/// The lists of one object.
#[derive(Default)]
pub struct ListWatch(Arc<Watch>);

/// Lets an item of a list report an edit to itself, which no comparison of the list would show.
pub struct EditReporter(Weak<Watch>);

/// The lists that an item reports its edits to.
#[derive(Default)]
pub struct HoldingLists(WeakList<Watch>);

impl ListWatch {
    /// Watches `list` in place of the property's former one. The caller announces that change.
    ///
    /// It takes a `Variant` since only that shares a packed array with the script.
    pub fn set(&self, property: &'static str, list: &Variant) {
        let list =
            List { property, hash: list.hash_u32(), seen: copy_of(list), items: list.clone() };
        let mut state = self.0.state();
        state.item_count = None;
        let index = state.lists.iter().position(|it| it.property == property);
        // Dropping the former list may free a script's objects, so that waits for the lock's end.
        let former = index.map(|index| state.lists.swap_remove(index));
        state.lists.push(list);
        drop(state);
        drop(former);
    }

    /// The list itself, not a copy. This doesn't count as a script's read.
    pub fn get(&self, property: &str) -> Option<Variant> {
        self.0.state().lists.iter().find(|it| it.property == property).map(|it| it.items.clone())
    }

    /// Call it whenever a script is given one of the lists.
    pub fn note_read<T: HasLists + WithBaseField>(&self, owner: &T) {
        let id = self.learn_owner(owner);
        if is_main_thread() {
            return Watch::enqueue(&self.0);
        }
        // Only the main thread clears this. A thread that loads resources runs its deferred calls
        // itself, and would otherwise defer this one for ever.
        if !std::mem::replace(&mut self.0.state().is_read_deferred, true)
            && let Ok(mut owner) = Gd::<Object>::try_from_instance_id(id)
        {
            owner.call_deferred(T::NOTE_READ, &[]);
        }
    }

    /// The owner takes in the lists as they are now, so edits until now need no report. Returns
    /// whether there were any.
    pub fn mark_seen(&self) -> bool {
        let mut former = Vec::new();
        let mut state = self.0.state();
        state.take_edit(&mut former) | std::mem::take(&mut state.is_unannounced)
    }

    pub fn reporter<T: HasLists + WithBaseField>(&self, owner: &T) -> EditReporter {
        self.learn_owner(owner);
        EditReporter(Arc::downgrade(&self.0))
    }

    /// A `RefCounted` can't safely ask for its own id during `init`.
    fn learn_owner<T: HasLists + WithBaseField>(&self, owner: &T) -> InstanceId {
        let of = || ListOwner {
            id: owner.base().instance_id(),
            applies_edits: T::APPLIES_EDITS,
            apply: |id| run_on(id, T::apply_edit),
            announce: |id| run_on(id, T::announce_edit),
        };
        self.0.state().owner.get_or_insert_with(of).id
    }
}

impl EditReporter {
    pub fn report(&self) {
        if let Some(watch) = self.0.upgrade() {
            Watch::note_edited_item(&watch);
        }
    }
}

impl HoldingLists {
    pub fn add(&self, reporter: &EditReporter) {
        self.0.add(reporter.0.clone());
    }

    pub fn report_edit(&self) {
        self.0.living().iter().for_each(Watch::note_edited_item);
    }
}

/// Makes queries see the edits so far. It runs no script, but may take the lock of any clock.
#[inline]
pub fn apply() {
    if HAS_WORK.load(Ordering::Relaxed) && is_main_thread() {
        apply_queued();
    }
}

/// Applies and announces the edits so far. It may run scripts, so no lock may be held.
#[inline]
pub fn apply_and_announce() {
    if HAS_WORK.load(Ordering::Relaxed) && is_main_thread() {
        apply_queued();
        announce_queued();
    }
}

fn apply_queued() {
    while let Some(next) = QUEUES.with_borrow_mut(|it| it.to_compare.pop_front()) {
        let Some(watch) = next.upgrade() else { continue };
        if watch.state().is_compared_late() {
            QUEUES.with_borrow_mut(|it| it.to_announce.push_back(next));
        } else {
            watch.state().is_queued = false;
            Watch::compare(&watch);
        }
    }
    QUEUES.with_borrow(Queues::publish);
}

/// Edits that the handlers make wait for the next round, so this always ends.
fn announce_queued() {
    for _ in 0..QUEUES.with_borrow(|it| it.to_announce.len()) {
        let next = QUEUES.with_borrow_mut(|it| it.to_announce.pop_front());
        let Some(watch) = next.as_ref().and_then(Weak::upgrade) else { continue };
        let mut former = Vec::new();
        let mut state = watch.state();
        if state.is_compared_late() && std::mem::take(&mut state.is_queued) {
            state.is_unannounced |= state.take_edit(&mut former);
        }
        let owner = state.owner.filter(|_| std::mem::take(&mut state.is_unannounced));
        drop(state);
        if let Some(owner) = owner {
            (owner.announce)(owner.id);
        }
    }
    QUEUES.with_borrow(Queues::publish);
}

fn copy_of(list: &Variant) -> Option<AnyArray> {
    (list.get_type() == VariantType::ARRAY).then(|| list.to::<AnyArray>().duplicate_shallow())
}

fn run_on<T: GodotClass>(id: InstanceId, work: fn(Gd<T>)) {
    if let Ok(owner) = Gd::try_from_instance_id(id) {
        work(owner);
    }
}

#[derive(Default)]
struct Watch(Lock<WatchState>);

#[derive(Default)]
struct WatchState {
    lists: Vec<List>,
    /// Of all its lists. None until a turn needs it.
    item_count: Option<i64>,
    owner: Option<ListOwner>,
    /// From the first read on. The poller lives as long as any watch that it serves.
    poller: Option<Gd<RefCounted>>,
    has_edited_item: bool,
    is_unannounced: bool,
    /// Whether it waits in the [`Queues`] for a comparison.
    is_queued: bool,
    /// Whether it is in [`Queues::read_in_frame`].
    is_read_in_frame: bool,
    is_read_deferred: bool,
}

struct List {
    property: &'static str,
    items: Variant,
    hash: u32,
    /// The hash of an object is that of its address. This copy keeps the hashed objects alive, so that
    /// no new one can take such an address.
    seen: Option<AnyArray>,
}

#[derive(Clone, Copy)]
struct ListOwner {
    id: InstanceId,
    applies_edits: bool,
    apply: fn(InstanceId),
    announce: fn(InstanceId),
}

impl Watch {
    fn state(&self) -> MutexGuard<'_, WatchState> {
        self.0.lock()
    }

    /// On the main thread the edit joins a batch. On any other, the owner hears of it at once.
    fn note_edited_item(this: &Arc<Self>) {
        let owner = this.state().owner;
        if is_main_thread() {
            this.state().has_edited_item = true;
            Self::enqueue(this);
        } else if let Some(owner) = owner {
            (owner.apply)(owner.id);
            (owner.announce)(owner.id);
        }
    }

    fn enqueue(this: &Arc<Self>) {
        let mut state = this.state();
        state.is_read_deferred = false;
        if std::mem::replace(&mut state.is_queued, true) {
            return;
        }
        QUEUES.with_borrow_mut(|queues| {
            queues.to_compare.push_back(Arc::downgrade(this));
            queues.publish();
            if state.poller.is_none() {
                state.poller = Some(queues.poller());
                queues.polled.push_back(Arc::downgrade(this));
            }
            if !std::mem::replace(&mut state.is_read_in_frame, true) {
                if let Some(poller) =
                    state.poller.as_mut().filter(|_| queues.read_in_frame.is_empty())
                {
                    poller.call_deferred("end_frame", &[]);
                }
                queues.read_in_frame.push(Arc::downgrade(this));
            }
        });
    }

    fn compare(this: &Arc<Self>) {
        let mut former = Vec::new();
        let mut state = this.state();
        let Some(owner) = state.owner.filter(|_| state.take_edit(&mut former)) else { return };
        if !std::mem::replace(&mut state.is_unannounced, true) {
            QUEUES.with_borrow_mut(|it| it.to_announce.push_back(Arc::downgrade(this)));
        }
        drop(state);
        (owner.apply)(owner.id);
    }
}

impl WatchState {
    /// Whether its lists are compared only when edits are announced.
    fn is_compared_late(&self) -> bool {
        self.owner.is_some_and(|it| !it.applies_edits)
    }

    /// Whether anything was edited since the last call. Drop the `former` copies once the lock is free.
    fn take_edit(&mut self, former: &mut Vec<AnyArray>) -> bool {
        let mut is_edited = std::mem::take(&mut self.has_edited_item);
        for list in &mut self.lists {
            let hash = list.items.hash_u32();
            if std::mem::replace(&mut list.hash, hash) != hash {
                (is_edited, self.item_count) = (true, None);
                former.extend(std::mem::replace(&mut list.seen, copy_of(&list.items)));
            }
        }
        is_edited
    }

    fn item_count(&mut self) -> i64 {
        let size = |list: &List| list.items.call("size", &[]).try_to::<i64>().unwrap_or(0);
        *self.item_count.get_or_insert_with(|| self.lists.iter().map(size).sum())
    }
}

#[derive(Default)]
struct Queues {
    to_compare: VecDeque<Weak<Watch>>,
    to_announce: VecDeque<Weak<Watch>>,
    /// A query may come between a read and the edit, so these are compared again as the frame ends.
    read_in_frame: Vec<Weak<Watch>>,
    /// All that were ever read, in the order of their next turns.
    polled: VecDeque<Weak<Watch>>,
    /// How many items were compared beyond the budget. The next frames compare that many fewer.
    excess_items: i64,
    poller: Option<InstanceId>,
}

impl Queues {
    fn publish(&self) {
        let has_work = !self.to_compare.is_empty() || !self.to_announce.is_empty();
        HAS_WORK.store(has_work, Ordering::Relaxed);
    }

    fn poller(&mut self) -> Gd<RefCounted> {
        self.poller.and_then(|id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(|| {
            // All watches of the former poller are gone, and its deferred call went with it.
            self.read_in_frame.clear();
            self.polled.clear();
            self.excess_items = 0;
            let poller = ListPoller::new_gd();
            self.poller = Some(poller.instance_id());
            poller.upcast()
        })
    }
}

/// Receives the engine's calls for all watches, since a closure would not survive a hot reload.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool, internal, rename = DayNightListPoller)]
struct ListPoller;

#[godot_api]
impl ListPoller {
    #[func(gd_self)]
    fn end_frame(this: Gd<Self>) {
        // An autoload's lists may be read before there is a tree, so this waits until now.
        let tree =
            Engine::singleton().get_main_loop().and_then(|it| it.try_cast::<SceneTree>().ok());
        let take_turns = this.callable("take_turns");
        if let Some(mut tree) = tree.filter(|it| !it.is_connected("process_frame", &take_turns)) {
            tree.connect("process_frame", &take_turns);
        }
        let read = QUEUES.with_borrow_mut(|it| std::mem::take(&mut it.read_in_frame));
        for watch in read.iter().filter_map(Weak::upgrade) {
            let mut state = watch.state();
            state.is_read_in_frame = false;
            if !std::mem::replace(&mut state.is_queued, true) {
                QUEUES.with_borrow_mut(|it| it.to_compare.push_back(Arc::downgrade(&watch)));
            }
        }
        apply_queued();
        announce_queued();
    }

    #[func(gd_self)]
    fn take_turns(_this: Gd<Self>) {
        let mut items_left = POLLED_ITEMS_PER_FRAME - QUEUES.with_borrow(|it| it.excess_items);
        for _ in 0..QUEUES.with_borrow(|it| it.polled.len()) {
            if items_left <= 0 {
                break;
            }
            let next = QUEUES.with_borrow_mut(|it| it.polled.pop_front());
            let Some(watch) = next.as_ref().and_then(Weak::upgrade) else { continue };
            QUEUES.with_borrow_mut(|it| it.polled.extend(next));
            items_left -= watch.state().item_count().max(LEAST_ITEMS_PER_TURN);
            Watch::compare(&watch);
        }
        QUEUES.with_borrow_mut(|it| it.excess_items = (-items_left).max(0));
        announce_queued();
    }
}
