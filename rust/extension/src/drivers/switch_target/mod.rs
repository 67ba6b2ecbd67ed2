//! Sets the parent of a switch anywhere between off and on, in the way that suits its class.
//!
//! It scales properties only during a fade, and then puts them back.

mod class;
mod property;

use godot::classes::{
    AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D, CanvasItem, CpuParticles2D,
    CpuParticles3D, GeometryInstance3D, GpuParticles2D, GpuParticles3D, Light2D, Light3D, Node3D,
};
use godot::prelude::*;

use super::marks::SWITCH_PARENTS;
use super::nodes::children;
use class::Class;
use property::{Faded, Flag, faded, flag, with_alpha};

pub struct SwitchTarget {
    node: Gd<Node>,
    class: Class,
    visible: Option<Box<dyn Flag>>,
    emitting: Option<Box<dyn Flag>>,
    /// What the fade that is under way scales.
    faded: Option<Vec<Box<dyn Faded>>>,
    /// Whether it was last turned on, and not off.
    is_on: bool,
}

impl SwitchTarget {
    /// If the node is a copy that was made during a fade, it gets the author's values back.
    pub fn new(id: InstanceId) -> Option<Self> {
        let node = Gd::<Node>::try_from_instance_id(id).ok()?;
        let class = Class::of(&node);
        drop(faded_properties(&node, class));
        let (visible, emitting) = (visibility(&node, class), emission(&node, class));
        Some(Self { node, class, visible, emitting, faded: None, is_on: false })
    }

    pub fn can_drive(node: &Gd<Node>) -> bool {
        let class = Class::of(node);
        class.is_sound() || visibility(node, class).is_some()
    }

    pub fn id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }

    pub fn would_start_fade(&self, level: f64) -> bool {
        self.faded.is_none() && 0.0 < level && level < 1.0
    }

    /// At a `level` of 0 and of 1, every faded property has the author's value.
    pub fn show(&mut self, level: f64, is_at_once: bool) {
        let was_on = std::mem::replace(&mut self.is_on, level > 0.0);
        if !self.is_on && (was_on || is_at_once) {
            self.turn_off(is_at_once);
        }
        if self.would_start_fade(level) && self.node.is_instance_valid() {
            self.faded = Some(faded_properties(&self.node, self.class));
        }
        if level == 0.0 || level == 1.0 {
            self.end_fade();
        }
        for property in self.faded.iter_mut().flatten() {
            property.scale(level as f32);
        }
        // A sound that has played to its end must not start again with each jump.
        if self.is_on && !was_on {
            self.turn_on();
        }
    }

    /// Restores the author's values. A sound is neither started nor stopped.
    pub fn release(mut self) {
        self.end_fade();
        for flag in [&mut self.visible, &mut self.emitting].into_iter().flatten() {
            flag.restore();
        }
    }

    fn end_fade(&mut self) {
        for mut property in self.faded.take().into_iter().flatten() {
            property.restore();
        }
    }

    fn turn_on(&mut self) {
        self.set_playing(true);
        if let Some(emitting) = &mut self.emitting {
            emitting.set(true);
            // Hidden particles freeze. Without a restart, they would appear again where they stopped.
            if self.visible.as_ref().is_some_and(|it| it.is_off()) {
                // By name, since the method has gained an argument since the oldest engine.
                self.node.call("restart", &[]);
            }
        }
        if let Some(visible) = &mut self.visible {
            visible.set(true);
        }
    }

    /// The last GPU particles stay until their lifetime ends, unless it `is_at_once`.
    fn turn_off(&mut self, is_at_once: bool) {
        self.set_playing(false);
        if let Some(emitting) = &mut self.emitting {
            emitting.set(false);
        }
        let lingers = matches!(self.class, Class::GpuParticles2D | Class::GpuParticles3D);
        if let Some(visible) = self.visible.as_mut().filter(|_| is_at_once || !lingers) {
            visible.set(false);
        }
    }

    fn set_playing(&self, plays: bool) {
        macro_rules! set_playing {
            ($class:ty) => {{
                let mut player = self.node.clone().cast::<$class>();
                match plays {
                    true if player.is_playing() => {}
                    true => player.play(),
                    false => player.stop(),
                }
            }};
        }
        match self.class {
            _ if !self.class.is_sound() || !self.node.is_instance_valid() => {}
            Class::Sound2D => set_playing!(AudioStreamPlayer2D),
            Class::Sound3D => set_playing!(AudioStreamPlayer3D),
            _ => set_playing!(AudioStreamPlayer),
        }
    }
}

/// Whether a switch's fade reaches a 3D light, as [`add_lights_and_meshes`] has it.
///
/// Cycles poll this, so it never looks through the children of a node, which may be a whole level.
pub fn is_faded_by_switch(light: Gd<Node>) -> bool {
    let parent_3d = |node: &Gd<Node>| node.get_parent().filter(|it| Class::of(it).is_3d());
    let switched = std::iter::successors(Some(light), parent_3d).find(has_switch);
    switched.is_some_and(|it| Class::of(&it).fades_descendants())
}

fn has_switch(node: &Gd<Node>) -> bool {
    SWITCH_PARENTS.contains(node.instance_id_unchecked())
}

fn visibility(node: &Gd<Node>, class: Class) -> Option<Box<dyn Flag>> {
    Some(match class {
        _ if class.is_sound() => return None,
        _ if class.is_2d() => flag(node, CanvasItem::is_visible, |it, to| it.set_visible(to)),
        _ if class.is_3d() => flag(node, Node3D::is_visible, |it, to| it.set_visible(to)),
        _ if node.get("visible").get_type() != VariantType::BOOL => return None,
        _ => flag::<Node>(
            node,
            |it| it.get("visible").booleanize(),
            |it, to| it.set("visible", &to.to_variant()),
        ),
    })
}

fn emission(node: &Gd<Node>, class: Class) -> Option<Box<dyn Flag>> {
    Some(match class {
        Class::GpuParticles2D => {
            flag(node, GpuParticles2D::is_emitting, GpuParticles2D::set_emitting)
        }
        Class::GpuParticles3D => {
            flag(node, GpuParticles3D::is_emitting, GpuParticles3D::set_emitting)
        }
        Class::CpuParticles2D => {
            flag(node, CpuParticles2D::is_emitting, CpuParticles2D::set_emitting)
        }
        Class::CpuParticles3D => {
            flag(node, CpuParticles3D::is_emitting, CpuParticles3D::set_emitting)
        }
        _ => return None,
    })
}

fn faded_properties(node: &Gd<Node>, class: Class) -> Vec<Box<dyn Faded>> {
    let mut properties = Vec::from_iter(parents_property(node, class));
    if class.fades_descendants() {
        add_lights_and_meshes(node, class, &mut properties);
    }
    properties
}

/// What is faded only in the switch's own parent.
fn parents_property(node: &Gd<Node>, class: Class) -> Option<Box<dyn Faded>> {
    use property::{decibels, linear};
    Some(match class {
        Class::Sound => faded(
            node,
            AudioStreamPlayer::get_volume_db,
            AudioStreamPlayer::set_volume_db,
            decibels,
        ),
        Class::Sound2D => faded(
            node,
            AudioStreamPlayer2D::get_volume_db,
            AudioStreamPlayer2D::set_volume_db,
            decibels,
        ),
        Class::Sound3D => faded(
            node,
            AudioStreamPlayer3D::get_volume_db,
            AudioStreamPlayer3D::set_volume_db,
            decibels,
        ),
        Class::GpuParticles2D => {
            faded(node, GpuParticles2D::get_amount_ratio, GpuParticles2D::set_amount_ratio, linear)
        }
        Class::GpuParticles3D => {
            faded(node, GpuParticles3D::get_amount_ratio, GpuParticles3D::set_amount_ratio, linear)
        }
        // These fade by their alpha, because a new `amount` would restart them.
        Class::CpuParticles2D => faded::<CpuParticles2D>(
            node,
            |it| it.get_color().a,
            |it, to| it.set_color(with_alpha(it.get_color(), to)),
            linear,
        ),
        Class::CpuParticles3D => faded::<CpuParticles3D>(
            node,
            |it| it.get_color().a,
            |it, to| it.set_color(with_alpha(it.get_color(), to)),
            linear,
        ),
        Class::CanvasItem => faded::<CanvasItem>(
            node,
            |it| it.get_modulate().a,
            |it, to| it.set_modulate(with_alpha(it.get_modulate(), to)),
            linear,
        ),
        _ => return None,
    })
}

/// Lights and meshes don't inherit a fade from their parent, so each is faded separately.
fn add_lights_and_meshes(node: &Gd<Node>, class: Class, properties: &mut Vec<Box<dyn Faded>>) {
    use godot::classes::light_3d::Param;
    use property::{light_energy, linear, transparency};
    properties.extend(match class {
        Class::Light3D => Some(light_energy(node, |node| {
            faded::<Light3D>(
                node,
                |it| it.get_param(Param::ENERGY),
                |it, to| it.set_param(Param::ENERGY, to),
                linear,
            )
        })),
        Class::Light2D => Some(light_energy(node, |node| {
            faded(node, Light2D::get_energy, Light2D::set_energy, linear)
        })),
        Class::Geometry | Class::GpuParticles3D | Class::CpuParticles3D => Some(faded(
            node,
            GeometryInstance3D::get_transparency,
            GeometryInstance3D::set_transparency,
            transparency,
        )),
        _ => None,
    });
    for child in children(node) {
        // A child that isn't hidden with the node would flash at each end of the fade.
        let childs_class = Class::of(&child);
        let hides_with_node =
            if class.is_3d() { childs_class.is_3d() } else { childs_class.is_2d() };
        if hides_with_node && !has_switch(&child) {
            add_lights_and_meshes(&child, childs_class, properties);
        }
    }
}
