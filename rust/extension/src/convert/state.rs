//! Converts a saved state between serde's values and Godot's.

use cycle::{Cause, Refusal};
use godot::prelude::*;
use serde_json::Value;

/// Far more than a state needs. It stops the recursion for a container that contains itself.
const DEEPEST_NESTING: u32 = 32;

pub fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            for (key, value) in fields {
                dictionary.set(key.as_str(), &to_variant(value));
            }
            dictionary.to_variant()
        }
    }
}

/// A type that no state uses becomes null, so that the loader can name the field in its error.
pub fn from_variant(variant: &Variant) -> Result<Value, Refusal> {
    nested(variant, 0)
}

fn nested(variant: &Variant, depth: u32) -> Result<Value, Refusal> {
    if depth > DEEPEST_NESTING {
        let message = format!("the state is nested more than {DEEPEST_NESTING} levels deep");
        return Err(Refusal::new(Cause::Data, message));
    }
    let text = |variant: &Variant| variant.stringify().to_string();
    Ok(match variant.get_type() {
        VariantType::BOOL => variant.to::<bool>().into(),
        VariantType::INT => variant.to::<i64>().into(),
        VariantType::FLOAT => variant.to::<f64>().into(),
        VariantType::STRING | VariantType::STRING_NAME => text(variant).into(),
        VariantType::ARRAY => {
            let items = variant.to::<AnyArray>();
            items.iter_shared().map(|item| nested(&item, depth + 1)).collect::<Result<_, _>>()?
        }
        VariantType::DICTIONARY => {
            let fields = variant.to::<AnyDictionary>();
            let field = |(key, value)| Ok((text(&key), nested(&value, depth + 1)?));
            fields.iter_shared().map(field).collect::<Result<_, Refusal>>()?
        }
        _ => Value::Null,
    })
}
