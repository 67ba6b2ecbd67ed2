//! The materials that a feed writes to, and what each of them reads.

use std::borrow::Cow;
use std::collections::BTreeMap;

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use scenery::Scenery;

use super::textures::{self, Textures};
use super::uniforms::{self, Uniforms};

pub struct SkyShader<'a> {
    pub material: &'a Gd<ShaderMaterial>,
    /// Whether this is the addon's sky.
    pub is_own: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    OwnSky,
    AuthorsSky,
    /// That of one of the addon's nodes, such as the weather's drops.
    Attached,
    Other,
}

impl Use {
    fn is_sky(self) -> bool {
        matches!(self, Self::OwnSky | Self::AuthorsSky)
    }

    fn is_addons(self) -> bool {
        matches!(self, Self::OwnSky | Self::Attached)
    }
}

struct BoundMaterial {
    material: Gd<ShaderMaterial>,
    used_as: Use,
    shader: Option<InstanceId>,
    /// The code of an author's shader, since an edit may add uniforms.
    code: Option<GString>,
    takes_textures: bool,
    /// Whether it reads the cycle's data through the textures, its own uniforms or the global ones.
    reads_cycle: bool,
    uniforms: Uniforms,
}

/// Whether a feed would write anything to a material with this shader.
pub fn has_data_for(shader: &Gd<Shader>) -> bool {
    let declared = uniforms::declared(shader);
    reads_textures(&declared) || !Uniforms::among(&declared).is_empty()
}

fn reads_textures(declared: &[String]) -> bool {
    declared.iter().any(|name| name == textures::FRAME)
}

impl BoundMaterial {
    fn is(&self, material: &Gd<ShaderMaterial>, used_as: Use) -> bool {
        let shader = material.get_shader();
        (material.instance_id_unchecked(), used_as)
            == (self.material.instance_id_unchecked(), self.used_as)
            && self.shader == shader.as_ref().map(Gd::instance_id_unchecked)
            && self.code.as_ref().zip(shader).is_none_or(|(code, it)| *code == it.get_code())
    }
}

#[derive(Default)]
pub struct Materials {
    /// Skies come first.
    bound: Vec<BoundMaterial>,
    /// They are made when the first material takes them.
    pub textures: Option<Textures>,
    /// Whether the environment's sky, including its clouds, is drawn from these textures.
    pub draws_sky: bool,
}

impl Materials {
    pub fn any_takes_textures(&self) -> bool {
        self.bound.iter().any(|it| it.takes_textures)
    }

    /// Whether any of a game's materials reads the cycle's data.
    pub fn include_a_games_own(&self) -> bool {
        self.bound.iter().any(|it| it.reads_cycle && !it.used_as.is_addons())
    }

    /// Whether the shader of this sky's material reads any of the cycle's data.
    pub fn is_read_by_sky(&self, material: &Gd<ShaderMaterial>) -> bool {
        self.skies().any(|it| it.material == *material && it.reads_cycle)
    }

    /// Binds the materials that are new, and unbinds those that are no longer listed. Returns
    /// whether a sky is among the new ones.
    pub fn choose<'a>(
        &mut self,
        skies: impl Iterator<Item = SkyShader<'a>>,
        attached: &'a [Gd<ShaderMaterial>],
        others: impl Iterator<Item = Gd<ShaderMaterial>>,
    ) -> bool {
        if self.textures.as_mut().is_some_and(Textures::has_lost_a_material) {
            self.release();
        }
        let skies = skies.map(|it| {
            (Cow::Borrowed(it.material), if it.is_own { Use::OwnSky } else { Use::AuthorsSky })
        });
        let attached = attached.iter().map(|it| (Cow::Borrowed(it), Use::Attached));
        let mut wanted =
            skies.chain(attached).chain(others.map(|it| (Cow::Owned(it), Use::Other))).peekable();
        let is_next = |bound: &&BoundMaterial| {
            wanted.next_if(|(it, used_as)| bound.is(it, *used_as)).is_some()
        };
        let kept_count = self.bound.iter().take_while(is_next).count();
        if kept_count == self.bound.len() && wanted.peek().is_none() {
            return false;
        }

        let by_id = self.bound.drain(kept_count..).map(|it| (it.material.instance_id(), it));
        let (mut former, mut has_new_sky) = (BTreeMap::from_iter(by_id), false);
        for (material, used_as) in wanted {
            let kept =
                former.remove(&material.instance_id()).filter(|it| it.is(&material, used_as));
            has_new_sky |= kept.is_none() && used_as.is_sky();
            let bound = kept.unwrap_or_else(|| self.bind(material.into_owned(), used_as));
            self.bound.push(bound);
        }
        // A material that was listed twice may still be needed.
        for bound in &self.bound {
            former.remove(&bound.material.instance_id_unchecked());
        }
        for bound in former.values() {
            self.unbind(&bound.material);
        }
        let draws_sky = self.skies().any(|it| it.used_as == Use::OwnSky || it.takes_textures);
        self.draws_sky = draws_sky;
        has_new_sky
    }

    #[inline]
    pub fn write_uniforms(&mut self, scenery: &Scenery) {
        for bound in &mut self.bound {
            bound.uniforms.write(&bound.material, scenery);
        }
    }

    pub fn release(&mut self) {
        self.draws_sky = false;
        for bound in std::mem::take(&mut self.bound) {
            self.unbind(&bound.material);
        }
    }

    fn skies(&self) -> impl Iterator<Item = &BoundMaterial> {
        self.bound.iter().take_while(|it| it.used_as.is_sky())
    }

    fn bind(&mut self, material: Gd<ShaderMaterial>, used_as: Use) -> BoundMaterial {
        let shader = material.get_shader();
        let declared = shader.as_ref().map(uniforms::declared).unwrap_or_default();
        let takes_textures = reads_textures(&declared);
        match takes_textures {
            true => self.textures.get_or_insert_with(Textures::new).bind(&material, &declared),
            false => self.unbind(&material),
        }
        let code = shader.as_ref().filter(|_| !used_as.is_addons()).map(|it| it.get_code());
        let uniforms = Uniforms::among(&declared);
        let names_a_global = code.as_ref().is_some_and(|code| code.contains("day_night_"));
        BoundMaterial {
            reads_cycle: takes_textures || !uniforms.is_empty() || names_a_global,
            shader: shader.map(|shader| shader.instance_id()),
            material,
            used_as,
            code,
            takes_textures,
            uniforms,
        }
    }

    /// A material must not be left holding a texture that is about to be freed.
    fn unbind(&mut self, material: &Gd<ShaderMaterial>) {
        if let Some(textures) = &mut self.textures {
            textures.unbind(material);
        }
    }
}
