//! Dims lightmaps and their light probes. Only the renderer's values change, not the resources.

use godot::classes::{Engine, LightmapGi, LightmapGiData, RenderingServer};
use godot::prelude::*;
use scenery::plan::{LightmapDimmer, LightmapPlan, Precision};

use crate::drivers::{Claimant, nodes};

#[derive(Default)]
pub struct Lightmaps {
    /// Each with the data that it had when it was found, unless it is ignored.
    found: Vec<(Gd<LightmapGi>, Option<InstanceId>)>,
    drivers: Vec<DataDriver>,
}

struct DataDriver {
    data: Gd<LightmapGiData>,
    dimmer: LightmapDimmer,
    /// None in the editor, which reads the probes back from the renderer when it saves.
    light_probes: Option<PackedColorArray>,
}

impl Lightmaps {
    pub fn retarget(
        &mut self,
        nodes: impl Iterator<Item = Gd<LightmapGi>>,
        claimant: Claimant,
        dims: bool,
    ) {
        self.found = nodes.map(|node| (node.clone(), followed_data(&node))).collect();
        let mut ids: Vec<_> = self.found.iter().filter_map(|(_, id)| *id).collect();
        ids.retain(|id| dims && !claimant.is_used_by_other(*id));
        ids.sort();
        ids.dedup();
        let data = ids.into_iter().filter_map(nodes::by_id);
        let restore = |driver: &mut DataDriver| driver.restore(&self.found);
        nodes::retarget_each(
            &mut self.drivers,
            data,
            |driver| &driver.data,
            DataDriver::new,
            restore,
        );
    }

    pub fn is_current(&self) -> bool {
        self.found.iter().all(|(node, id)| nodes::is_present(node) && followed_data(node) == *id)
    }

    /// Whether there is a lightmap that is not ignored, dimmed or not.
    pub fn are_present(&self) -> bool {
        self.found.iter().any(|(_, id)| id.is_some())
    }

    pub fn are_dimmed(&self) -> bool {
        !self.drivers.is_empty()
    }

    pub fn resources(&self) -> impl Iterator<Item = InstanceId> {
        self.drivers.iter().map(|driver| driver.data.instance_id())
    }

    pub fn apply(&mut self, share: f32, ignores_baked_exposure: bool, precision: Precision) {
        for driver in &mut self.drivers {
            let plan = driver.dimmer.dim(share, ignores_baked_exposure, precision);
            driver.apply(plan, &self.found);
        }
    }

    pub fn restore(&mut self) {
        for mut driver in self.drivers.drain(..) {
            driver.restore(&self.found);
        }
    }
}

fn followed_data(node: &LightmapGi) -> Option<InstanceId> {
    nodes::id_of(node.get_light_data()).filter(|_| !nodes::is_ignored(node))
}

impl DataDriver {
    fn new(data: Gd<LightmapGiData>) -> Self {
        let probe_data = data.get("probe_data").try_to::<VarDictionary>().unwrap_or_default();
        let light_probes = probe_data.get("sh").and_then(|it| it.try_to::<PackedColorArray>().ok());
        let is_editor = Engine::singleton().is_editor_hint();
        let baked_exposure = probe_data.get("baked_exposure").and_then(|it| it.try_to().ok());
        Self {
            dimmer: LightmapDimmer::new(baked_exposure.unwrap_or(1.0)),
            light_probes: light_probes.filter(|colors| !colors.is_empty() && !is_editor),
            data,
        }
    }

    fn apply(&self, plan: LightmapPlan, users: &[(Gd<LightmapGi>, Option<InstanceId>)]) {
        if let Some(exposure) = plan.exposure {
            RenderingServer::singleton()
                .lightmap_set_baked_exposure_normalization(self.data.get_rid(), exposure);
        }
        let (Some(baked), Some(share)) = (&self.light_probes, plan.light_probe_share) else {
            return;
        };
        let dimmed = baked.as_slice().iter().map(|color| (*color * share).with_alpha(color.a));
        let (mut server, rid) = (RenderingServer::singleton(), self.data.get_rid());
        let points = server.lightmap_get_probe_capture_points(rid);
        let tetrahedra = server.lightmap_get_probe_capture_tetrahedra(rid);
        let tree = server.lightmap_get_probe_capture_bsp_tree(rid);
        server.lightmap_set_probe_capture_data(rid, &points, &dimmed.collect(), &tetrahedra, &tree);
        // Objects that don't move read the probes again only when the lightmap's instance is
        // updated.
        for (node, _) in users.iter().filter(|(node, _)| node.is_instance_valid()) {
            server.instance_set_extra_visibility_margin(node.get_instance(), 0.0);
        }
    }

    fn restore(&mut self, users: &[(Gd<LightmapGi>, Option<InstanceId>)]) {
        let plan = self.dimmer.restore();
        self.apply(plan, users);
    }
}
