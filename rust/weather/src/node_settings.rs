//! The settings that a weather node brings to a cycle.

use std::mem::{discriminant, take};

use crate::climate::Climate;
use crate::plan::Plan;
use crate::settings::{Setting, Settings};

/// What a node's scene file holds, and what a script has set since.
///
/// A cycle that has the node's weather holds the true settings, since a load or a server may change
/// them. These answer only while the node has no cycle, and start the weather of the next one.
///
/// ```
/// use weather::{NodeSettings, Setting};
///
/// let mut settings = NodeSettings::default();
/// settings.choose(Setting::Seed(1));
/// settings.attribute_to_scene();
/// settings.choose(Setting::Seed(2));
/// assert_eq!((settings.scene().seed, settings.latest().seed), (1, 2));
/// ```
#[derive(Debug)]
pub struct NodeSettings {
    scene: Settings,
    chosen: Vec<Setting>,
    /// What the game had changed when the node left its last cycle, and that cycle's id.
    left_with: Vec<Setting>,
    former_cycle: Option<i64>,
}

impl Default for NodeSettings {
    fn default() -> Self {
        Self {
            scene: Settings { seed: 0, fixed_kind: None, climate: Climate::temperate() },
            chosen: Vec::new(),
            left_with: Vec::new(),
            former_cycle: None,
        }
    }
}

impl NodeSettings {
    /// Notes a value that a file or a script has set.
    pub fn choose(&mut self, setting: Setting) {
        self.chosen.retain(|it| discriminant(it) != discriminant(&setting));
        self.chosen.push(setting);
    }

    /// All that was chosen so far came from a scene's file, unless the node has had a cycle since.
    pub fn attribute_to_scene(&mut self) {
        if self.former_cycle.is_none() {
            self.scene = with(self.scene.clone(), take(&mut self.chosen));
        }
    }

    /// The settings in the scene's file.
    pub fn scene(&self) -> &Settings {
        &self.scene
    }

    /// The scene's settings, with all changes since.
    pub fn latest(&self) -> Settings {
        with(self.scene.clone(), self.left_with.iter().chain(&self.chosen).cloned())
    }

    /// The changes to give a cycle. The node's last cycle has kept the older ones itself, and a
    /// load may have replaced them there since.
    pub fn changes_for(&self, cycle_id: i64) -> Vec<Setting> {
        let is_new_cycle = self.former_cycle != Some(cycle_id);
        let is_changed = |setting: &Setting| {
            let is_among =
                |list: &[Setting]| list.iter().any(|it| discriminant(it) == discriminant(setting));
            is_among(&self.chosen) || is_new_cycle && is_among(&self.left_with)
        };
        self.latest().each().into_iter().filter(is_changed).collect()
    }

    /// Takes the settings back from the plan of a cycle that the node leaves.
    pub fn leave(&mut self, cycle_id: i64, plan: &Plan) {
        let (of_scene, latest) = (plan.scene.each(), plan.latest_settings().each());
        *self = Self {
            scene: plan.scene.clone(),
            chosen: Vec::new(),
            left_with: latest.into_iter().filter(|it| !of_scene.contains(it)).collect(),
            former_cycle: Some(cycle_id),
        };
    }
}

fn with(mut settings: Settings, changes: impl IntoIterator<Item = Setting>) -> Settings {
    for change in changes {
        match change {
            Setting::Seed(seed) => settings.seed = seed,
            Setting::FixedKind(kind) => settings.fixed_kind = kind,
            Setting::Climate(climate) => settings.climate = climate,
        }
    }
    settings
}

#[cfg(test)]
mod tests {
    use clock::Instant;

    use super::*;
    use crate::kind::Kind;
    use crate::plan::Edit;

    #[test]
    fn only_another_cycle_is_given_what_the_game_had_changed() {
        let mut settings = NodeSettings::default();
        let mut plan = Plan::of(settings.scene().clone());
        plan.edit(Edit::Change(plan.change_to(Setting::Seed(9), Instant::EPOCH)));
        settings.leave(1, &plan);
        let fog = Setting::FixedKind(Some(Kind::Fog));
        settings.choose(fog.clone());
        settings.attribute_to_scene();
        assert_eq!(settings.changes_for(1), std::slice::from_ref(&fog));
        assert_eq!(settings.changes_for(2), [Setting::Seed(9), fog]);
        settings.choose(Setting::Seed(0));
        assert_eq!((settings.latest().seed, settings.changes_for(1).len()), (0, 2));
    }
}
