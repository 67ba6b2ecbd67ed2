//! What a client tells its server, where the transport goes both ways.

/// Asks for snapshots, and says how much of the journal has arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Receipt {
    /// A random number for each time that a client starts to follow.
    pub client_id: u32,
    /// `None` until the client has joined.
    pub progress: Option<Progress>,
    /// The client needs the settings, and all that it has not received.
    pub needs_resend: bool,
    /// A snapshot has gone missing since the last receipt. Godot doesn't tell a server when a send
    /// fails, so this is how it finds out.
    pub reports_loss: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub session: u32,
    /// The client reads the journal from here.
    pub joined_offset: u64,
    pub received_offset: u64,
}
