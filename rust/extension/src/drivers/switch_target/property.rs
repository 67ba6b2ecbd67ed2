//! One property that a switch writes, whatever the class of its node. The node may be freed.

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use crate::drivers::driven::Driven;
use crate::drivers::marks::DRIVEN_LIGHTS;

pub trait EngineNode:
    Inherits<Node> + Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>
{
}

impl<T: Inherits<Node> + Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>> EngineNode
    for T
{
}

/// Gives a property's value from the author's, and from a level between 0 and 1.
pub type Curve = fn(f32, f32) -> f32;

pub trait Faded {
    fn scale(&mut self, level: f32);
    fn restore(&mut self);
}

pub trait Flag {
    fn is_off(&self) -> bool;
    fn set(&mut self, is_on: bool);
    fn restore(&mut self);
}

struct FadedOf<O: GodotClass> {
    node: Gd<O>,
    value: Driven<O, f32>,
    curve: Curve,
}

/// Fades a light only while no cycle drives it. A cycle may take it or let it go during a fade.
struct LightEnergy {
    light: Gd<Node>,
    start: fn(&Gd<Node>) -> Box<dyn Faded>,
    energy: Option<Box<dyn Faded>>,
}

struct FlagOf<O: GodotClass> {
    node: Gd<O>,
    value: Driven<O, bool>,
    get: fn(&O) -> bool,
}

/// `node` must be an `O`.
pub fn faded<O: EngineNode>(
    node: &Gd<Node>,
    get: fn(&O) -> f32,
    set: fn(&mut O, f32),
    curve: Curve,
) -> Box<dyn Faded> {
    let mut node = node.clone().cast::<O>();
    let value = Driven::new(&node, get, set).noted_for_switch(&mut node);
    Box::new(FadedOf { node, value, curve })
}

/// `start` is called whenever the light's energy becomes the switch's to fade.
pub fn light_energy(light: &Gd<Node>, start: fn(&Gd<Node>) -> Box<dyn Faded>) -> Box<dyn Faded> {
    let mut faded = LightEnergy { light: light.clone(), start, energy: None };
    faded.follow_cycles();
    Box::new(faded)
}

/// `node` must be an `O`.
pub fn flag<O: EngineNode>(
    node: &Gd<Node>,
    get: fn(&O) -> bool,
    set: fn(&mut O, bool),
) -> Box<dyn Flag> {
    let node = node.clone().cast::<O>();
    Box::new(FlagOf { value: Driven::new(&node, get, set), node, get })
}

impl<O: EngineNode> Faded for FadedOf<O> {
    fn scale(&mut self, level: f32) {
        if self.node.is_instance_valid() {
            self.value.update(&mut self.node, |authored| (self.curve)(authored, level));
        }
    }

    fn restore(&mut self) {
        if self.node.is_instance_valid() {
            self.value.restore(&mut self.node);
        }
    }
}

impl LightEnergy {
    /// A cycle that takes the light restores the author's value itself.
    fn follow_cycles(&mut self) -> Option<&mut Box<dyn Faded>> {
        if DRIVEN_LIGHTS.contains(self.light.instance_id_unchecked()) {
            self.energy = None;
        } else if self.energy.is_none() && self.light.is_instance_valid() {
            self.energy = Some((self.start)(&self.light));
        }
        self.energy.as_mut()
    }
}

impl Faded for LightEnergy {
    fn scale(&mut self, level: f32) {
        if let Some(energy) = self.follow_cycles() {
            energy.scale(level);
        }
    }

    fn restore(&mut self) {
        if let Some(energy) = self.follow_cycles() {
            energy.restore();
        }
    }
}

impl<O: EngineNode> Flag for FlagOf<O> {
    fn is_off(&self) -> bool {
        self.node.is_instance_valid() && !(self.get)(&self.node)
    }

    fn set(&mut self, is_on: bool) {
        if self.node.is_instance_valid() {
            self.value.drive(&mut self.node, |_| is_on);
        }
    }

    fn restore(&mut self) {
        if self.node.is_instance_valid() {
            self.value.restore(&mut self.node);
        }
    }
}

pub fn linear(authored: f32, level: f32) -> f32 {
    authored * level
}

pub fn decibels(authored: f32, level: f32) -> f32 {
    authored + 20.0 * level.log10()
}

pub fn transparency(authored: f32, level: f32) -> f32 {
    1.0 - (1.0 - authored) * level
}

pub fn with_alpha(color: Color, a: f32) -> Color {
    Color { a, ..color }
}
