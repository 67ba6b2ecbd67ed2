//! Makes the engine's own sky materials follow the day.

use godot::classes::{Material, PanoramaSkyMaterial, ProceduralSkyMaterial};
use godot::prelude::*;
use scenery::plan::SkyMaterial;

use crate::convert::plain::srgba;
use crate::drivers::driven::Driven;
use crate::drivers::writer::Writer;

pub enum SkyMaterialDriver {
    /// With its colours from the zenith down.
    Gradient(Gd<ProceduralSkyMaterial>, Box<[Driven<ProceduralSkyMaterial, Color>; 4]>),
    Physical,
    Panorama(Gd<PanoramaSkyMaterial>, Driven<PanoramaSkyMaterial, f32>),
}

/// Whether a driver would write to this material.
pub fn is_driven(material: &Gd<Material>) -> bool {
    material.is_class("ProceduralSkyMaterial") || material.is_class("PanoramaSkyMaterial")
}

impl SkyMaterialDriver {
    /// An author's own shader has no driver. It gets the sky's data, and sees the sun as a light.
    pub fn new(material: Gd<Material>, is_authors: bool) -> Option<Self> {
        if let Ok(sky) = material.clone().try_cast::<ProceduralSkyMaterial>() {
            let colors = Box::new([
                Driven::new(&sky, |it| it.get_sky_top_color(), |it, to| it.set_sky_top_color(to))
                    .noted("sky_top_color", is_authors),
                Driven::new(
                    &sky,
                    |it| it.get_sky_horizon_color(),
                    |it, to| it.set_sky_horizon_color(to),
                )
                .noted("sky_horizon_color", is_authors),
                Driven::new(
                    &sky,
                    |it| it.get_ground_horizon_color(),
                    |it, to| it.set_ground_horizon_color(to),
                )
                .noted("ground_horizon_color", is_authors),
                Driven::new(
                    &sky,
                    |it| it.get_ground_bottom_color(),
                    |it, to| it.set_ground_bottom_color(to),
                )
                .noted("ground_bottom_color", is_authors),
            ]);
            return Some(Self::Gradient(sky, colors));
        }
        if let Ok(sky) = material.clone().try_cast::<PanoramaSkyMaterial>() {
            let energy = Driven::amount(
                &sky,
                |it| it.get_energy_multiplier(),
                |it, to| it.set_energy_multiplier(to),
            );
            return Some(Self::Panorama(sky, energy.noted("energy_multiplier", is_authors)));
        }
        material.is_class("PhysicalSkyMaterial").then_some(Self::Physical)
    }

    /// Returns whether the material has been edited.
    pub fn gather(&mut self, facts: &mut SkyMaterial) -> bool {
        let mut is_edited = false;
        *facts = match self {
            Self::Gradient(sky, colors) => SkyMaterial::Gradient(colors.each_mut().map(|color| {
                is_edited |= color.notice_edit(sky);
                srgba(color.authored())
            })),
            Self::Physical => SkyMaterial::Physical,
            Self::Panorama(sky, energy) => {
                is_edited = energy.notice_edit(sky);
                SkyMaterial::Panorama(energy.authored())
            }
        };
        is_edited
    }

    pub fn apply(&mut self, plan: SkyMaterial, writer: &mut Writer) {
        match (self, plan) {
            (Self::Gradient(sky, colors), SkyMaterial::Gradient(values)) => {
                for (color, value) in colors.iter_mut().zip(values) {
                    writer.color(color, sky, value);
                }
            }
            (Self::Panorama(sky, energy), SkyMaterial::Panorama(value)) => {
                writer.amount(energy, sky, value)
            }
            _ => {}
        }
    }

    pub fn restore(&mut self) {
        match self {
            Self::Gradient(sky, colors) => {
                for color in colors.iter_mut() {
                    color.restore(sky);
                }
            }
            Self::Physical => {}
            Self::Panorama(sky, energy) => energy.restore(sky),
        }
    }
}
