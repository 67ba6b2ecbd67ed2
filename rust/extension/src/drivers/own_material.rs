//! A node's own copy of one of the addon's materials.

use godot::classes::{Material, RenderingServer, Shader, ShaderMaterial};
use godot::prelude::*;

use super::{kept, renderer};
use crate::addon;

/// Its parameters are written through the renderer, so the resource doesn't hold them.
pub struct OwnMaterial {
    resource: Gd<ShaderMaterial>,
    rid: Rid,
}

impl OwnMaterial {
    /// Copies a material of the addon's `weather` folder. `None` if an export has left the file out,
    /// or has put a placeholder there.
    pub fn load(name: &str) -> Option<Self> {
        // Keeping it spares the next level from compiling its shader again.
        Self::copy_of(&kept::keep(name, load_file(name)?))
    }

    /// As [`Self::load`], with `DNC_STENCIL` defined if this Godot has stencils. The file can't define
    /// that, since Godot 4.4 would fail to parse it.
    pub fn load_with_stencil(name: &str) -> Option<Self> {
        if !renderer::has_stencils() {
            return Self::load(name);
        }
        Self::copy_of(&kept::get(name).or_else(|| {
            let file = load_file(name)?.try_cast::<ShaderMaterial>().ok()?;
            let includes = format!("#include \"{}/", addon::path("weather"));
            let code = file.get_shader()?.get_code().replace("#include \"", &includes);
            let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
            shader.set_code(&format!("#define DNC_STENCIL\n{code}"));
            material.set_shader(&shader);
            material.set_render_priority(file.get_render_priority());
            Some(kept::keep(name, material.upcast()))
        })?)
    }

    /// Copies the shader and the render priority, which are all that the addon's files set.
    /// `None` in a dedicated server's export that has only a placeholder for the file.
    pub fn copy_of(material: &Gd<Material>) -> Option<Self> {
        let file = material.clone().try_cast::<ShaderMaterial>().ok()?;
        // `duplicate` lists the shader's uniforms. On a worker thread that waits for the main one,
        // which may itself be waiting for the worker.
        let mut resource = ShaderMaterial::new_gd();
        resource.set_shader(file.get_shader().as_ref());
        resource.set_render_priority(file.get_render_priority());
        Some(Self { rid: resource.get_rid(), resource })
    }

    pub fn resource(&self) -> &Gd<ShaderMaterial> {
        &self.resource
    }

    pub fn id(&self) -> InstanceId {
        self.resource.instance_id_unchecked()
    }

    pub fn rid(&self) -> Rid {
        self.rid
    }

    /// For a value that seldom changes.
    pub fn set(&self, name: &str, value: impl ToGodot) {
        RenderingServer::singleton().material_set_param(self.rid, name, &value.to_variant());
    }

    /// The material must outlive the uniform's last write.
    pub fn uniform<T>(&self, name: &str) -> Uniform<T> {
        let server = RenderingServer::singleton();
        Uniform { server, material: self.rid, name: name.into(), written: None }
    }
}

fn load_file(name: &str) -> Option<Gd<Material>> {
    try_load(&addon::path(&format!("weather/{name}.tres"))).ok()
}

/// A parameter that is set on every frame. It is written only when its value has changed, since a
/// write takes time and makes the editor redraw.
pub struct Uniform<T> {
    server: Gd<RenderingServer>,
    material: Rid,
    name: StringName,
    written: Option<T>,
}

impl<T: Copy + PartialEq + ToGodot> Uniform<T> {
    #[inline]
    pub fn set(&mut self, value: T) {
        if self.written.replace(value) != Some(value) {
            self.server.material_set_param(self.material, &self.name, &value.to_variant());
        }
    }
}
