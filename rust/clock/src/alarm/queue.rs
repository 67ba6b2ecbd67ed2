//! A binary heap that can also find any of its items, which the standard one can't.
//!
//! A tree would allocate as alarms fire, and a heap that skips cancelled items would grow.

/// Holds one key in each slot, and finds the smallest quickly. Slots are numbered from 0.
#[derive(Clone, Debug)]
pub(super) struct SlotQueue<K> {
    /// Each key with its slot. No key is less than its parent, at `(position - 1) / 2`.
    heap: Vec<(K, usize)>,
    /// Each slot's position in `heap`.
    positions: Vec<usize>,
}

impl<K> Default for SlotQueue<K> {
    fn default() -> Self {
        Self { heap: Vec::new(), positions: Vec::new() }
    }
}

impl<K: Copy + Ord> SlotQueue<K> {
    /// The least key, and its slot.
    #[inline]
    pub fn first(&self) -> Option<(K, usize)> {
        self.heap.first().copied()
    }

    /// Adds a slot after the last.
    pub fn push(&mut self, key: K) {
        let slot = self.heap.len();
        self.heap.push((key, slot));
        self.positions.push(slot);
        self.raise(slot);
    }

    pub fn set(&mut self, slot: usize, key: K) {
        let position = self.positions[slot];
        self.heap[position].0 = key;
        self.settle(position);
    }

    /// Removes a slot. The last one takes its number, as in [`Vec::swap_remove`].
    pub fn swap_remove(&mut self, slot: usize) {
        let (position, last) = (self.positions[slot], self.heap.len() - 1);
        self.swap(position, last);
        self.heap.pop();
        self.positions.swap_remove(slot);
        if let Some(&renumbered) = self.positions.get(slot) {
            self.heap[renumbered].1 = slot;
        }
        if position < last {
            self.settle(position);
        }
    }

    /// Gives every slot a new key.
    pub fn set_all(&mut self, key_of_slot: impl Fn(usize) -> K) {
        for (key, slot) in &mut self.heap {
            *key = key_of_slot(*slot);
        }
        for position in (0..self.heap.len() / 2).rev() {
            self.sink(position);
        }
    }

    fn settle(&mut self, position: usize) {
        self.raise(position);
        self.sink(position);
    }

    fn raise(&mut self, mut position: usize) {
        while position > 0 && self.heap[position].0 < self.heap[(position - 1) / 2].0 {
            self.swap(position, (position - 1) / 2);
            position = (position - 1) / 2;
        }
    }

    fn sink(&mut self, mut position: usize) {
        loop {
            let children = 2 * position + 1..self.heap.len().min(2 * position + 3);
            match children.min_by_key(|child| self.heap[*child].0) {
                Some(child) if self.heap[child].0 < self.heap[position].0 => {
                    self.swap(position, child);
                    position = child;
                }
                _ => return,
            }
        }
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.heap.swap(one, other);
        self.positions[self.heap[one].1] = one;
        self.positions[self.heap[other].1] = other;
    }
}
