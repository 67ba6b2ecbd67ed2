//! The classes that a switch tells apart. They are named as text, since a template may lack some.

use godot::prelude::*;

use crate::drivers::class_cache::ClassCache;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Sound,
    Sound2D,
    Sound3D,
    GpuParticles2D,
    GpuParticles3D,
    CpuParticles2D,
    CpuParticles3D,
    Light2D,
    Light3D,
    Geometry,
    CanvasItem,
    Node3D,
    Other,
}

impl Class {
    /// Each comes before the classes that it extends.
    const BY_NAME: [(&str, Self); 12] = [
        ("AudioStreamPlayer", Self::Sound),
        ("AudioStreamPlayer2D", Self::Sound2D),
        ("AudioStreamPlayer3D", Self::Sound3D),
        ("GPUParticles2D", Self::GpuParticles2D),
        ("GPUParticles3D", Self::GpuParticles3D),
        ("CPUParticles2D", Self::CpuParticles2D),
        ("CPUParticles3D", Self::CpuParticles3D),
        ("Light2D", Self::Light2D),
        ("Light3D", Self::Light3D),
        ("GeometryInstance3D", Self::Geometry),
        ("CanvasItem", Self::CanvasItem),
        ("Node3D", Self::Node3D),
    ];

    /// This runs for each node of each fade, so the result is kept by the class's name.
    pub fn of(node: &Node) -> Self {
        thread_local! {
            static KNOWN: ClassCache<Class> = const { ClassCache::new() };
        }
        let find = || {
            Self::BY_NAME
                .into_iter()
                .find(|(name, _)| node.is_class(*name))
                .map_or(Self::Other, |(_, it)| it)
        };
        KNOWN.with(|known| known.get(&node.get_class(), find))
    }

    pub fn is_sound(self) -> bool {
        matches!(self, Self::Sound | Self::Sound2D | Self::Sound3D)
    }

    /// Whether a fade of such a parent reaches the lights and meshes in it and below it.
    pub fn fades_descendants(self) -> bool {
        use Class::{CanvasItem, Geometry, Light2D, Light3D, Node3D};
        matches!(self, Light2D | Light3D | Geometry | CanvasItem | Node3D)
    }

    pub fn is_2d(self) -> bool {
        use Class::{CanvasItem, CpuParticles2D, GpuParticles2D, Light2D, Sound2D};
        matches!(self, Sound2D | GpuParticles2D | CpuParticles2D | Light2D | CanvasItem)
    }

    pub fn is_3d(self) -> bool {
        !self.is_2d() && !matches!(self, Self::Sound | Self::Other)
    }
}
