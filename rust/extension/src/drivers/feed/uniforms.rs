//! The plain `day_night_*` uniforms: those of single materials, and the global ones.

use std::sync::Once;

use glam::DVec3;
use godot::classes::rendering_server::GlobalShaderParameterType;
use godot::classes::{Engine, ProjectSettings, RenderingServer, Shader, ShaderMaterial};
use godot::prelude::*;
use scenery::Scenery;

use crate::convert::geometry::vector;

#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// Also used for colours, since the renderers treat a `Color` differently.
    Vector(DVec3),
    Float(f64),
    Whole(i64),
}

type Source = (&'static str, fn(&Scenery) -> Value);

/// This many of the first `SOURCES` are also global uniforms.
const GLOBALS: usize = 4;
const SOURCES: [Source; 11] = [
    ("day_night_sun_direction", |it| Value::Vector(it.sun_direction)),
    ("day_night_daylight", |it| Value::Float(it.lighting.daylight)),
    ("day_night_season", |it| Value::Whole(it.season)),
    ("day_night_season_progress", |it| Value::Float(it.season_progress)),
    ("day_night_moon_direction", |it| Value::Vector(it.moon_direction)),
    ("day_night_sun_color", |it| Value::Vector(it.lighting.sun.color * it.lighting.sun.energy)),
    ("day_night_moon_color", |it| Value::Vector(it.lighting.moon.color * it.lighting.moon.energy)),
    ("day_night_zenith_color", |it| Value::Vector(it.lighting.palette.zenith)),
    ("day_night_horizon_color", |it| Value::Vector(it.lighting.palette.horizon)),
    ("day_night_ambient_color", |it| Value::Vector(it.lighting.palette.ambient)),
    ("day_night_fog_color", |it| Value::Vector(it.lighting.palette.fog)),
];

impl Value {
    fn to_variant(self) -> Variant {
        match self {
            Self::Vector(value) => vector(value).to_variant(),
            Self::Float(value) => value.to_variant(),
            Self::Whole(value) => value.to_variant(),
        }
    }
}

/// The names of a shader's uniforms.
pub fn declared(shader: &Gd<Shader>) -> Vec<String> {
    let name =
        |entry: Variant| Some(entry.try_to::<AnyDictionary>().ok()?.get("name")?.to_string());
    shader.get_shader_uniform_list().iter_shared().filter_map(name).collect()
}

/// Some of the sources, each with its last value.
pub struct Uniforms(Vec<(StringName, Source, Option<Value>)>);

impl Uniforms {
    fn of(sources: impl Iterator<Item = Source>) -> Self {
        Self(sources.map(|source| (source.0.into(), source, None)).collect())
    }

    pub fn among(declared: &[String]) -> Self {
        Self::of(SOURCES.into_iter().filter(|(name, _)| declared.iter().any(|it| it == name)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn write(&mut self, material: &Gd<ShaderMaterial>, scenery: &Scenery) {
        self.each_change(scenery, |name, value| {
            RenderingServer::singleton().material_set_param(material.get_rid(), name, value);
        });
    }

    fn each_change(&mut self, scenery: &Scenery, write: impl Fn(&StringName, &Variant)) {
        for (name, (_, read), last) in &mut self.0 {
            let value = read(scenery);
            if last.replace(value) != Some(value) {
                write(name, &value.to_variant());
            }
        }
    }
}

pub struct Globals(Uniforms);

impl Globals {
    pub fn new() -> Self {
        Self(Uniforms::of(SOURCES.into_iter().take(GLOBALS)))
    }

    pub fn write(&mut self, scenery: &Scenery) {
        // Adding a global twice is an error, and a running game can't list the existing ones.
        static REGISTRATION: Once = Once::new();
        REGISTRATION.call_once(|| {
            for (name, read) in &SOURCES[..GLOBALS] {
                register(name, read(scenery));
            }
        });
        self.0.each_change(scenery, |name, value| {
            RenderingServer::singleton().global_shader_parameter_set(name, value);
        });
    }
}

/// The editor compiles a shader only if the project's settings list its globals, so in the editor
/// they are saved to those settings.
fn register(name: &str, example: Value) {
    let (mut settings, setting) = (ProjectSettings::singleton(), format!("shader_globals/{name}"));
    if settings.has_setting(&setting) {
        return;
    }
    let (kind, kind_name, initial) = match example {
        Value::Vector(_) => (GlobalShaderParameterType::VEC3, "vec3", Value::Vector(DVec3::Y)),
        Value::Float(_) => (GlobalShaderParameterType::FLOAT, "float", Value::Float(1.0)),
        Value::Whole(_) => (GlobalShaderParameterType::INT, "int", Value::Whole(0)),
    };
    let initial = initial.to_variant();
    RenderingServer::singleton().global_shader_parameter_add(name, kind, &initial);
    if Engine::singleton().is_editor_hint() {
        settings.set_setting(
            &setting,
            &vdict! { "type" => kind_name, "value" => &initial }.to_variant(),
        );
        settings.save();
    }
}
