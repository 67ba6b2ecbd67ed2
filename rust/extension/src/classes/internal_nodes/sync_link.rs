//! Sends snapshots and receipts over Godot's high-level multiplayer.
//!
//! Clients subscribe, and the authority sends only to subscribers. A call to a peer that has not
//! loaded the scene yet would log an error on that peer.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;
use std::sync::Arc;

use cycle::{Cause, Cycle, Refusal};
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::node::ProcessMode;
use godot::classes::{MultiplayerApi, OfflineMultiplayerPeer};
use godot::init::is_main_thread;
use godot::prelude::*;
use sync::Peer;

use super::attachment::{ensure_child, runtime_of};
use crate::report;
use crate::runtime::Runtime;

const NAME: &str = "_Sync";

#[derive(Clone, Copy, Default, PartialEq)]
enum PeerRole {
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
    role: PeerRole,
    /// The peer that was the authority before. Its last snapshots may still be on their way.
    former_authority: Option<i32>,
    has_reported_wrong_sender: bool,
    /// A server of another version sends one snapshot after another, and one error is enough.
    has_reported_other_version: bool,
    /// The subscribers for which a failed send has been reported.
    unreached_peers: BTreeSet<i32>,
    /// Receipts from peers that learnt that this peer is the new authority before it did itself.
    early_receipts: BTreeMap<i32, PackedByteArray>,
}

#[godot_api]
impl INode for SyncLink {
    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        if let Some(runtime) = runtime_of(&this) {
            Self::take_role(this, &runtime, PeerRole::Alone);
        }
    }

    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, _delta: f64) {
        if is_main_thread() {
            Self::exchange(this);
        } else {
            this.call_deferred("exchange", &[]);
        }
    }
}

#[godot_api]
impl SyncLink {
    #[func(gd_self)]
    fn exchange(mut this: Gd<Self>) {
        let Some(runtime) = runtime_of(&this).filter(|_| this.is_inside_tree()) else { return };
        match Self::update_role(&this, &runtime) {
            PeerRole::Alone => {}
            PeerRole::Authority => Self::send_snapshots(
                &mut this,
                &runtime,
                &runtime.with_peer(|peer, _| peer.subscribers()),
            ),
            PeerRole::Client { authority } => {
                // `stop_following_server` lasts only until the next step.
                if !runtime.read(Cycle::is_following) {
                    runtime.command_peer(Peer::start_following);
                }
                Self::send_receipt(&mut this, &runtime, authority);
                runtime.follow_server_while_paused();
            }
        }
    }

    /// `receipt` is `false` from a client that leaves.
    #[func(gd_self)]
    fn subscribe(mut this: Gd<Self>, receipt: Variant) {
        let Some((runtime, role, sender)) = Self::incoming(&this) else { return };
        if !receipt.booleanize() {
            return Self::unsubscribe(&mut this, &runtime, sender);
        }
        let receipt = crate::convert::snapshot(&receipt);
        if role != PeerRole::Authority {
            this.bind_mut().early_receipts.extend(receipt.map(|bytes| (sender, bytes)));
            return;
        }
        let taken = receipt.and_then(|bytes| {
            runtime.with_peer(|peer, cycle| peer.take_receipt(cycle, sender, bytes.as_slice()))
        });
        let Ok(has_lost_snapshot) = taken else {
            Self::send(&mut this, sender, "receive", bytes(sync::version_notice()));
            return;
        };
        if has_lost_snapshot && this.bind_mut().unreached_peers.insert(sender) {
            let message = format!(
                "a message failed to reach peer {sender}, probably because a buffer was full. Its \
                 events are being sent again, in smaller messages."
            );
            report::log(&Refusal::new(Cause::Data, message));
        }
        Self::send_snapshots(&mut this, &runtime, &[sender]);
    }

    #[func(gd_self)]
    fn receive(mut this: Gd<Self>, snapshot: Variant) {
        let Some((runtime, role, sender)) = Self::incoming(&this) else { return };
        if role == (PeerRole::Client { authority: sender }) {
            let is_other_version = crate::convert::snapshot(&snapshot)
                .is_ok_and(|bytes| sync::is_snapshot_of_other_version(bytes.as_slice()));
            let has_reported =
                replace(&mut this.bind_mut().has_reported_other_version, is_other_version);
            if !(is_other_version && has_reported) {
                runtime.apply_sync_snapshot(&snapshot);
            }
        } else if role != PeerRole::Alone
            && this.bind().former_authority != Some(sender)
            && !replace(&mut this.bind_mut().has_reported_wrong_sender, true)
        {
            // This is logged only once, since a peer could otherwise fill the log.
            let message =
                format!("ignored a snapshot from peer {sender}, which is not the authority");
            report::log(&Refusal::new(Cause::NotInCharge, message));
        }
    }
}

impl SyncLink {
    /// The link is never removed, so that calls that are still on their way find it.
    pub fn set_enabled(parent: &mut Gd<Node>, is_on: bool) {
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

    fn incoming(this: &Gd<Self>) -> Option<(Arc<Runtime>, PeerRole, i32)> {
        let (runtime, sender) = (runtime_of(this)?, this.get_multiplayer()?.get_remote_sender_id());
        let role = Self::update_role(this, &runtime);
        Some((runtime, role, sender))
    }

    fn update_role(this: &Gd<Self>, runtime: &Runtime) -> PeerRole {
        let authority = this.get_parent().map_or(1, |parent| parent.get_multiplayer_authority());
        let role = match connection(this).filter(|_| this.bind().is_on) {
            None => PeerRole::Alone,
            Some(multiplayer) if multiplayer.get_unique_id() == authority => PeerRole::Authority,
            Some(_) => PeerRole::Client { authority },
        };
        Self::take_role(this.clone(), runtime, role);
        // A handler may have freed the node.
        if this.is_instance_valid() { role } else { PeerRole::Alone }
    }

    fn take_role(mut this: Gd<Self>, runtime: &Runtime, role: PeerRole) {
        let former = replace(&mut this.bind_mut().role, role);
        if former == role {
            return;
        }
        this.bind_mut().unreached_peers.clear();
        this.bind_mut().has_reported_other_version = false;
        if let PeerRole::Client { authority } = former {
            this.bind_mut().former_authority = Some(authority);
            Self::send(&mut this, authority, "subscribe", false.to_variant());
            runtime.command_peer(|peer, _| peer.replay_at_once());
        }
        // A handler may have freed the node, or given it yet another role.
        if !this.is_instance_valid() || this.bind().role != role {
            return;
        }
        let has_chosen_to_leave = role == PeerRole::Alone && connection(&this).is_some();
        let early_receipts = std::mem::take(&mut this.bind_mut().early_receipts);
        runtime.command_peer(|peer, cycle| {
            if former == PeerRole::Authority && role != PeerRole::Alone {
                peer.hand_over(cycle);
            }
            peer.stop_serving(cycle);
            match role {
                PeerRole::Client { .. } => peer.restart_following(cycle),
                PeerRole::Alone | PeerRole::Authority => peer.stop_following(cycle),
            }
            for (id, receipt) in early_receipts.iter().filter(|_| role == PeerRole::Authority) {
                _ = peer.take_receipt(cycle, *id, receipt.as_slice());
            }
            if has_chosen_to_leave {
                peer.take_fault(cycle);
            }
        });
    }

    fn send_receipt(this: &mut Gd<Self>, runtime: &Runtime, authority: i32) {
        let now_seconds = runtime.steady_seconds();
        let receipt = runtime.with_peer(|peer, cycle| peer.poll_receipt(cycle, now_seconds));
        // A handler may have freed the node.
        if let Some(receipt) = receipt.filter(|_| this.is_instance_valid()) {
            Self::send(this, authority, "subscribe", bytes(receipt));
        }
    }

    fn send_snapshots(this: &mut Gd<Self>, runtime: &Runtime, ids: &[i32]) {
        if ids.is_empty() {
            return;
        }
        let (now_seconds, time_scale) = (runtime.steady_seconds(), runtime.owner.time_scale());
        for &id in ids {
            let poll = |peer: &mut Peer, cycle: &mut Cycle| {
                peer.poll_subscriber(cycle, id, now_seconds, time_scale)
            };
            while let Some(snapshot) = runtime.with_peer(poll) {
                if !Self::send(this, id, "receive", bytes(snapshot)) {
                    Self::unsubscribe(this, runtime, id);
                    break;
                }
            }
        }
    }

    fn unsubscribe(this: &mut Gd<Self>, runtime: &Runtime, id: i32) {
        this.bind_mut().unreached_peers.remove(&id);
        this.bind_mut().early_receipts.remove(&id);
        runtime.with_peer(|peer, cycle| peer.unsubscribe(cycle, id));
    }

    /// Returns whether the peer is still connected. `rpc_id` gives `OK` for a full buffer too.
    fn send(this: &mut Gd<Self>, peer: i32, method: &str, argument: Variant) -> bool {
        let is_there = connection(this).is_some_and(|api| api.get_peers().contains(peer));
        if is_there {
            this.rpc_id(peer.into(), method, &[argument]);
        }
        is_there
    }
}

fn bytes(message: Vec<u8>) -> Variant {
    PackedByteArray::from(message).to_variant()
}

fn connection(node: &Node) -> Option<Gd<MultiplayerApi>> {
    let multiplayer = node.get_multiplayer()?;
    let peer = multiplayer.get_multiplayer_peer()?.try_cast::<OfflineMultiplayerPeer>().err()?;
    (peer.get_connection_status() == ConnectionStatus::CONNECTED).then_some(multiplayer)
}
