//! The type of the node's `sky_materials`.

use cycle::{Cause, Refusal};
use godot::classes::ShaderMaterial;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

type Typed = Array<Option<Gd<ShaderMaterial>>>;

/// Declared as an array of materials, but it accepts any array, as a script's typed property does.
/// For example, `$Cycle.sky_materials = [water]` passes an untyped array.
#[derive(Clone, Debug)]
pub struct Materials(pub AnyArray);

impl Materials {
    /// If the array already has this type, it stays shared with the caller.
    pub fn typed(&self) -> Result<Typed, Refusal> {
        let convert = |item: Variant| {
            let message = || format!("sky_materials can hold only ShaderMaterials, not {item}");
            item.try_to().map_err(|_| Refusal::new(Cause::Argument, message()))
        };
        self.0.to_variant().try_to().or_else(|_| self.0.iter_shared().map(convert).collect())
    }
}

impl GodotConvert for Materials {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Typed::godot_shape()
    }
}

impl ToGodot for Materials {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl FromGodot for Materials {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array))
    }
}

impl SimpleVar for Materials {}

impl Export for Materials {}
