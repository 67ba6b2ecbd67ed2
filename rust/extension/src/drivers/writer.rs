//! Writes the values of a plan to driven properties.

use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use scenery::plan::{Precision, Srgba};

use super::driven::Driven;
use super::nodes;
use crate::convert::plain::{color, srgba};

/// One pass of writes. It makes no engine call for a value that hasn't changed.
pub struct Writer {
    pub precision: Precision,
    /// A property has been edited or a node has gone, so the plan came from old facts.
    pub has_stale_facts: bool,
}

/// Has a driver `write` its plan, and returns whether its facts turned out to be stale.
///
/// `precision` is the driver's state, which is `None` while it needs to `gather`. A property that
/// turns out to be edited is skipped, so a second pass then writes a plan from new facts.
pub fn write_plan<Driver>(
    driver: &mut Driver,
    precision: fn(&mut Driver) -> &mut Option<Precision>,
    gather: impl Fn(&mut Driver) -> bool,
    mut write: impl FnMut(&mut Driver, &mut Writer),
) -> bool {
    let mut was_stale = false;
    for _ in 0..2 {
        was_stale |= precision(driver).is_none() && gather(driver);
        let Some(mut writer) = precision(driver).map(Writer::new) else { break };
        write(driver, &mut writer);
        if !writer.has_stale_facts {
            *precision(driver) = Some(Precision::Visible);
            break;
        }
        (*precision(driver), was_stale) = (None, true);
    }
    was_stale
}

impl Writer {
    pub fn new(precision: Precision) -> Self {
        Self { precision, has_stale_facts: false }
    }

    /// Whether the facts have just been gathered. What depends on them alone is written only then.
    pub fn has_new_facts(&self) -> bool {
        self.precision == Precision::Exact
    }

    /// Whether the node is still there to be written.
    #[inline]
    pub fn finds<T: Inherits<Node>>(&mut self, node: &Gd<T>) -> bool {
        let is_present = nodes::is_present(node);
        self.has_stale_facts |= !is_present;
        is_present
    }

    /// Returns whether the property has changed. An edited one is left for the next plan.
    #[inline]
    pub fn set<O, T>(&mut self, property: &mut Driven<O, T>, object: &mut Gd<O>, value: T) -> bool
    where
        O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>,
        T: Clone + PartialEq + ToGodot,
    {
        let outcome = property.set_unless_edited(object, value);
        self.has_stale_facts |= outcome.was_edited;
        outcome.has_changed
    }

    #[inline]
    pub fn amount<O>(&mut self, property: &mut Driven<O, f32>, object: &mut Gd<O>, value: f32)
    where
        O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>,
    {
        if !self.precision.keeps(&property.shown(), &value) {
            self.set(property, object, value);
        }
    }

    #[inline]
    pub fn color<O>(&mut self, property: &mut Driven<O, Color>, object: &mut Gd<O>, value: Srgba)
    where
        O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>,
    {
        if !self.precision.keeps(&srgba(property.shown()), &value) {
            self.set(property, object, color(value));
        }
    }
}
