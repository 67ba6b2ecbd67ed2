//! Which classes of node the index lists.

use godot::prelude::*;

use crate::drivers::class_cache::ClassCache;
use crate::drivers::material_search::DrawingClass;
use crate::drivers::renderer;

#[derive(Clone, Copy, PartialEq)]
pub enum NodeKind {
    Light3D,
    WorldEnvironment,
    Camera,
    Probe,
    Lightmap,
    VoxelGi,
    GridMap,
    PointLight2D,
    CanvasModulate,
    Light2D,
    CanvasLayer,
}

impl NodeKind {
    pub const BY_CLASS: [(&str, Self); 11] = [
        ("DirectionalLight3D", Self::Light3D),
        ("WorldEnvironment", Self::WorldEnvironment),
        ("Camera3D", Self::Camera),
        ("ReflectionProbe", Self::Probe),
        ("LightmapGI", Self::Lightmap),
        ("VoxelGI", Self::VoxelGi),
        ("GridMap", Self::GridMap),
        ("PointLight2D", Self::PointLight2D),
        ("CanvasModulate", Self::CanvasModulate),
        ("DirectionalLight2D", Self::Light2D),
        ("CanvasLayer", Self::CanvasLayer),
    ];

    /// Whether a driver must look up its nodes again when one of these enters.
    pub fn is_driven(self) -> bool {
        !matches!(self, Self::GridMap | Self::PointLight2D)
    }

    pub fn is_2d(self) -> bool {
        matches!(self, Self::CanvasModulate | Self::Light2D | Self::CanvasLayer)
    }
}

/// What the index does with the nodes of a class.
#[derive(Clone, Copy)]
pub struct Interest {
    pub kind: Option<NodeKind>,
    pub drawing_class: Option<DrawingClass>,
}

impl Interest {
    /// This runs for every node of a game, so the result is kept for each `class`. That can't
    /// change, and a borrow of the index would cost more than all the rest.
    pub fn of(node: &Node, class: &GString) -> Self {
        thread_local! {
            static BY_CLASS: ClassCache<Interest> = const { ClassCache::new() };
        }
        BY_CLASS.with(|known| known.get(class, || Self::of_new_class(node)))
    }

    fn of_new_class(node: &Node) -> Self {
        let kind = NodeKind::BY_CLASS.into_iter().find(|(class, _)| node.is_class(*class));
        match kind.map(|(_, kind)| kind) {
            Some(kind) if kind.is_driven() => Self { kind: Some(kind), drawing_class: None },
            _ if renderer::is_headless() => Self { kind: None, drawing_class: None },
            kind => Self { kind, drawing_class: DrawingClass::of(node) },
        }
    }

    pub fn exists(self) -> bool {
        self.kind.is_some() || self.drawing_class.is_some()
    }
}
