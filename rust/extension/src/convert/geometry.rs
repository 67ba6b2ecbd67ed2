//! Vectors and transforms, between `glam` and Godot. None of these calls the engine.

use glam::{Affine2, Affine3A, DMat3, DVec3, Mat3, Vec2, Vec3};
use godot::prelude::*;
use scenery::weather_display::Bounds;

#[inline]
pub fn vector2(vector: Vec2) -> Vector2 {
    Vector2::from_array(vector.into())
}

#[inline]
pub fn vec2(vector: Vector2) -> Vec2 {
    vector.to_array().into()
}

#[inline]
pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.into())
}

#[inline]
pub fn vector(vector: DVec3) -> Vector3 {
    vector3(vector.as_vec3())
}

#[inline]
pub fn vec3(vector: Vector3) -> Vec3 {
    vector.to_array().into()
}

pub fn transform_2d(affine: &Affine2) -> Transform2D {
    let [x, y, origin] = affine.to_cols_array_2d().map(Vector2::from_array);
    Transform2D::from_cols(x, y, origin)
}

pub fn transform_3d(affine: &Affine3A) -> Transform3D {
    let [x, y, z, origin] = affine.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}

pub fn affine(Transform3D { basis, origin }: &Transform3D) -> Affine3A {
    let [x, y, z] = basis.to_cols();
    Affine3A::from_cols_array_2d(&[x, y, z, *origin].map(|it| it.to_array()))
}

pub fn bounds(aabb: &Aabb) -> Bounds {
    Bounds { min: vec3(aabb.position), max: vec3(aabb.end()) }
}

/// The canvas is the XY plane, and Z stays as it is.
pub fn affine_of_2d(Transform2D { a, b, origin }: &Transform2D) -> Affine3A {
    let [x, y, origin] = [a, b, origin].map(|it| [it.x, it.y, 0.0]);
    Affine3A::from_cols_array_2d(&[x, y, Vec3::Z.to_array(), origin])
}

#[inline]
pub fn basis(matrix: DMat3) -> Basis {
    Basis::from_cols(vector(matrix.x_axis), vector(matrix.y_axis), vector(matrix.z_axis))
}

#[inline]
pub fn matrix(basis: Basis) -> Mat3 {
    Mat3::from_cols_array_2d(&basis.to_cols().map(|column| column.to_array()))
}
