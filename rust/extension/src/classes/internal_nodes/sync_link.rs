//! Sends snapshots over Godot's high-level multiplayer.
//!
//! Clients subscribe, and the authority sends only to subscribers. A call to a peer that has not
//! loaded the scene yet would log an error on that peer.

use std::collections::BTreeSet;
use std::mem::replace;
use std::sync::Arc;

use cycle::{Cause, Cycle, Refusal};
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::node::ProcessMode;
use godot::classes::{MultiplayerApi, OfflineMultiplayerPeer};
use godot::prelude::*;

use super::attachment::{ensure_child, runtime_of};
use crate::report;
use crate::runtime::Runtime;

const NAME: &str = "_Sync";
/// A client asks again after this time, since the authority may not have loaded the scene yet.
const RETRY_SECONDS: f64 = 2.0;
/// Longer than the largest gap between snapshots. After such a silence, the authority has probably
/// reloaded the scene and lost its subscribers.
const SILENCE_SECONDS: f64 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Alone,
    Authority,
    Client {
        authority: i32,
    },
}

#[derive(GodotClass)]
#[class(base = Node, init, internal, rename = DayNightCycleSyncLink)]
pub struct SyncLink {
    is_on: bool,
    role: Role,
    subscribers: BTreeSet<i32>,
    ask_at_seconds: f64,
    /// Its last snapshots may still be on their way.
    former_authority: Option<i32>,
    has_reported_wrong_sender: bool,
    /// A server of another version sends one snapshot after another, and one error is enough.
    has_reported_other_version: bool,
}

#[godot_api]
impl INode for SyncLink {
    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        runtime_of(&this).inspect(|runtime| Self::take_role(this, runtime, Role::Alone));
    }

    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, _delta: f64) {
        let Some(runtime) = runtime_of(&this) else { return };
        match Self::update_role(&this, &runtime) {
            Role::Alone => {}
            Role::Authority => Self::broadcast(this, &runtime),
            Role::Client { authority } => {
                let now_seconds = runtime.steady_seconds();
                if now_seconds >= this.bind().ask_at_seconds {
                    this.bind_mut().ask_at_seconds = now_seconds + RETRY_SECONDS;
                    Self::send(&mut this, authority, "subscribe", &true.to_variant());
                }
            }
        }
    }
}

#[godot_api]
impl SyncLink {
    #[func(gd_self)]
    fn subscribe(mut this: Gd<Self>, listens: Variant) {
        let Some((runtime, Role::Authority, sender)) = Self::incoming(&this) else { return };
        if !listens.booleanize() {
            this.bind_mut().subscribers.remove(&sender);
            return;
        }
        this.bind_mut().subscribers.insert(sender);
        Self::send(&mut this, sender, "receive", &runtime.sync_snapshot().to_variant());
    }

    #[func(gd_self)]
    fn receive(mut this: Gd<Self>, snapshot: Variant) {
        let Some((runtime, role, sender)) = Self::incoming(&this) else { return };
        if role == (Role::Client { authority: sender }) {
            let now_seconds = runtime.steady_seconds();
            this.bind_mut().ask_at_seconds = now_seconds + SILENCE_SECONDS;
            let is_other_version = crate::convert::snapshot(&snapshot)
                .is_ok_and(|bytes| cycle::is_snapshot_of_other_version(bytes.as_slice()));
            let has_reported =
                replace(&mut this.bind_mut().has_reported_other_version, is_other_version);
            if !(is_other_version && has_reported) {
                runtime.apply_sync_snapshot(&snapshot);
            }
        } else if role != Role::Alone
            && this.bind().former_authority != Some(sender)
            && !replace(&mut this.bind_mut().has_reported_wrong_sender, true)
        {
            // Once only, or a peer could fill the log.
            let message =
                format!("ignored a snapshot from peer {sender}, which is not the authority");
            report::log(&Refusal::new(Cause::NotInCharge, message));
        }
    }
}

impl SyncLink {
    /// The link is never removed, so that calls that are still on their way find it.
    pub fn switch(parent: &mut Gd<Node>, is_on: bool) {
        if !is_on && !parent.has_node(NAME) {
            return;
        }
        let Ok(mut link) = ensure_child::<Self>(parent, NAME).try_cast::<Self>() else { return };
        link.set_process_mode(ProcessMode::ALWAYS);
        // Any peer may call, since the parent's authority can change. Each method checks the
        // sender.
        let config = vdict! {
            "rpc_mode" => RpcMode::ANY_PEER,
            "transfer_mode" => TransferMode::RELIABLE,
        };
        for method in ["subscribe", "receive"] {
            link.rpc_config(method, &config.to_variant());
        }
        link.bind_mut().is_on = is_on;
        if let Some(runtime) = runtime_of(&link).filter(|_| link.is_inside_tree()) {
            Self::update_role(&link, &runtime);
        }
    }

    fn incoming(this: &Gd<Self>) -> Option<(Arc<Runtime>, Role, i32)> {
        let (runtime, sender) = (runtime_of(this)?, this.get_multiplayer()?.get_remote_sender_id());
        let role = Self::update_role(this, &runtime);
        Some((runtime, role, sender))
    }

    fn update_role(this: &Gd<Self>, runtime: &Runtime) -> Role {
        let authority = this.get_parent().map_or(1, |parent| parent.get_multiplayer_authority());
        let role = match connection(this).filter(|_| this.bind().is_on) {
            None => Role::Alone,
            Some(multiplayer) if multiplayer.get_unique_id() == authority => Role::Authority,
            Some(_) => Role::Client { authority },
        };
        Self::take_role(this.clone(), runtime, role);
        // A handler may have freed the node.
        if this.is_instance_valid() { role } else { Role::Alone }
    }

    fn take_role(mut this: Gd<Self>, runtime: &Runtime, role: Role) {
        let former = replace(&mut this.bind_mut().role, role);
        if former == role {
            return;
        }
        this.bind_mut().subscribers.clear();
        this.bind_mut().ask_at_seconds = 0.0;
        this.bind_mut().has_reported_other_version = false;
        if let Role::Client { authority } = former {
            this.bind_mut().former_authority = Some(authority);
            Self::send(&mut this, authority, "subscribe", &false.to_variant());
        }
        runtime.command(|cycle| {
            cycle.stop_leading();
            cycle.stop_following();
            if matches!(role, Role::Client { .. }) {
                cycle.start_following();
            }
        });
    }

    fn broadcast(mut this: Gd<Self>, runtime: &Runtime) {
        if this.bind().subscribers.is_empty() {
            runtime.change_quietly(Cycle::stop_leading);
            return;
        }
        let Some(snapshot) = runtime.poll_sync_snapshot().map(|it| it.to_variant()) else { return };
        let mut subscribers = std::mem::take(&mut this.bind_mut().subscribers);
        subscribers.retain(|peer| Self::send(&mut this, *peer, "receive", &snapshot));
        this.bind_mut().subscribers = subscribers;
    }

    /// Returns whether the peer is still connected.
    fn send(this: &mut Gd<Self>, peer: i32, method: &str, argument: &Variant) -> bool {
        let is_there = connection(this).is_some_and(|api| api.get_peers().contains(peer));
        if is_there {
            this.rpc_id(peer.into(), method, std::slice::from_ref(argument));
        }
        is_there
    }
}

fn connection(node: &Node) -> Option<Gd<MultiplayerApi>> {
    let multiplayer = node.get_multiplayer()?;
    let peer = multiplayer.get_multiplayer_peer()?.try_cast::<OfflineMultiplayerPeer>().err()?;
    (peer.get_connection_status() == ConnectionStatus::CONNECTED).then_some(multiplayer)
}
