//! Plays rain, wind and thunder through a bus of its own, which muffles them under cover.

use godot::classes::audio_server::PlaybackType;
use godot::classes::{
    AudioEffectLowPassFilter, AudioServer, AudioStream, AudioStreamPlayer, Window,
};
use godot::prelude::*;
use scenery::weather_display::{ShownWeather, SoundLevels, Voice};
use sound::Sound;

use super::clips::{Clips, THUNDERS};
use super::frame::DisplayFrame;
use super::mixer_wait;
use super::settings::SoundSettings;

/// Whether the observer is under cover is asked on one frame in this many.
const COVER_FRAMES: u32 = 4;

pub struct Sounds {
    /// The parent of the players.
    node: Gd<Node>,
    settings: SoundSettings,
    levels: SoundLevels,
    /// `None` while nothing is heard.
    is_covered: Option<bool>,
    /// The strength of a thunder that has arrived, until its sound is ready.
    new_thunder: Option<f32>,
    is_thundering: bool,
    are_clips_ready: bool,
    /// It is made for the first sound.
    output: Option<Output>,
}

impl Sounds {
    pub fn new(node: Gd<Node>) -> Self {
        Self {
            node,
            settings: SoundSettings::default(),
            levels: SoundLevels::default(),
            is_covered: None,
            new_thunder: None,
            is_thundering: false,
            are_clips_ready: false,
            output: None,
        }
    }

    pub fn configure(&mut self, settings: SoundSettings) {
        if settings != self.settings {
            (self.settings, self.are_clips_ready) = (settings, false);
            if let Some(output) = &mut self.output {
                output.bus.written_db = None;
            }
        }
    }

    #[inline]
    pub fn muffling(&self) -> f32 {
        self.levels.muffling()
    }

    pub fn stop(&mut self) {
        (self.output, self.new_thunder, self.is_thundering) = (None, None, false);
        (self.levels, self.is_covered) = (SoundLevels::default(), None);
    }

    /// Takes the frame's weather and the thunders that arrive in it. Returns whether any is heard.
    #[inline]
    pub fn aim_at(&mut self, weather: &ShownWeather, thunders: &[f32]) -> bool {
        let is_on = self.settings.is_on();
        self.levels.aim_at(is_on.then_some(weather));
        let strongest = thunders.iter().copied().chain(self.new_thunder).reduce(f32::max);
        self.new_thunder = strongest.filter(|_| is_on);
        !self.levels.is_silent() || self.is_thundering || self.new_thunder.is_some()
    }

    #[inline]
    pub fn play(
        &mut self,
        frame: &DisplayFrame,
        real_seconds: impl FnOnce() -> f32,
        is_covered: impl FnOnce() -> bool,
        exposure: f32,
    ) {
        let mut clips = Clips::for_a_frame();
        self.is_covered.take_if(|_| !frame.is_heard || frame.count.is_every(COVER_FRAMES));
        if frame.is_heard {
            let is_covered = *self.is_covered.get_or_insert_with(is_covered);
            self.levels.fade(
                if is_covered { 1.0 } else { frame.indoor_share },
                exposure,
                real_seconds(),
            );
            self.write(frame.count.is_poll(), &mut clips);
        } else {
            self.levels = SoundLevels::default();
        }
        if !self.are_clips_ready && self.settings.is_on() {
            self.are_clips_ready =
                clips.make_ahead(|sound| self.settings.stream_for(sound).is_none());
        }
    }

    fn write(&mut self, is_poll: bool, clips: &mut Clips) {
        let Self { node, settings, levels, .. } = self;
        let output = self.output.get_or_insert_with(|| Output::new(node));
        output.bus.write(settings, levels, is_poll);
        let thunder = &mut output.thunders[output.next_thunder];
        if let Some(strength) = self.new_thunder
            && thunder.choose_stream(settings, clips)
        {
            thunder.set_voice(Voice::of_thunder(strength));
            thunder.start();
            output.next_thunder = (output.next_thunder + 1) % THUNDERS.len();
            (self.new_thunder, self.is_thundering) = (None, true);
        } else if self.is_thundering && is_poll {
            self.is_thundering = output.thunders.iter().any(|it| it.player.is_playing());
        }
        output.rain.play_as_loop(levels.rain(), is_poll, settings, clips);
        output.wind.play_as_loop(levels.wind(), is_poll, settings, clips);
    }
}

struct Output {
    rain: Player,
    wind: Player,
    thunders: [Player; THUNDERS.len()],
    next_thunder: usize,
    bus: Bus,
    root: Option<Gd<Window>>,
}

impl Output {
    #[cold]
    fn new(node: &mut Gd<Node>) -> Self {
        let (bus, root) =
            (Bus::new(node.instance_id()), node.get_tree_or_null().and_then(|it| it.get_root()));
        let mut player = |sound| Player::new(node, &bus.name, sound);
        let (rain, wind) = (player(Sound::Rain), player(Sound::Wind));
        Self { rain, wind, thunders: THUNDERS.map(player), next_thunder: 0, bus, root }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(root) = self.root.as_mut().filter(|it| it.is_instance_valid()) {
            mixer_wait::note_stop(root);
        }
    }
}

struct Bus {
    name: StringName,
    filter: Gd<AudioEffectLowPassFilter>,
    server: Gd<AudioServer>,
    /// `None` if everything has to be written.
    written_db: Option<f32>,
}

impl Bus {
    fn new(node: InstanceId) -> Self {
        Self {
            name: StringName::from(&format!("DayNightWeather {node}")),
            filter: AudioEffectLowPassFilter::new_gd(),
            server: AudioServer::singleton(),
            written_db: None,
        }
    }

    #[inline]
    fn write(&mut self, settings: &SoundSettings, levels: &SoundLevels, is_poll: bool) {
        // A game may replace the whole bus layout at any time.
        if self.written_db.replace(levels.muffling_db()) == Some(levels.muffling_db()) && !is_poll {
            return;
        }
        let mut index = self.server.get_bus_index(&self.name);
        if index < 0 {
            index = self.server.get_bus_count();
            self.server.set_bus_count(index + 1);
            self.server.set_bus_name(index, &GString::from(&self.name));
            self.server.add_bus_effect(index, &self.filter);
        }
        // Godot skips a send to a later bus, and a game may add its bus at any time.
        if self.server.get_bus_index(&settings.bus) > index {
            self.server.move_bus(index, -1);
            index = self.server.get_bus_index(&self.name);
        }
        if self.server.get_bus_send(index) != settings.bus {
            self.server.set_bus_send(index, &settings.bus);
        }
        self.server.set_bus_volume_db(index, settings.volume_db + levels.muffling_db());
        self.filter.set_cutoff(levels.cutoff_hertz());
    }
}

impl Drop for Bus {
    fn drop(&mut self) {
        let index = self.server.get_bus_index(&self.name);
        if index >= 0 {
            self.server.remove_bus(index);
        }
    }
}

struct Player {
    player: Gd<AudioStreamPlayer>,
    sound: Sound,
    built_in: Option<Gd<AudioStream>>,
    /// The stream that the player has.
    stream: Option<InstanceId>,
    /// `None` while a loop is stopped.
    voice: Option<Voice>,
}

impl Player {
    fn new(parent: &mut Gd<Node>, bus: &StringName, sound: Sound) -> Self {
        let mut player = AudioStreamPlayer::new_alloc();
        player.set_bus(bus);
        // A browser's own playback would leave the filter out.
        player.set_playback_type(PlaybackType::STREAM);
        parent.add_child(&player);
        Self { player, sound, built_in: None, stream: None, voice: None }
    }

    /// Returns false while the built-in sound is needed and isn't ready.
    #[inline]
    fn choose_stream(&mut self, settings: &SoundSettings, clips: &mut Clips) -> bool {
        let authors = settings.stream_for(self.sound);
        if authors.is_none() && self.built_in.is_none() {
            self.built_in = clips.stream(self.sound);
        }
        let Some(stream) = authors.or(self.built_in.as_ref()) else { return false };
        let id = stream.instance_id_unchecked();
        if self.stream.replace(id) != Some(id) {
            // That stops the player.
            self.player.set_stream(stream);
            self.voice = None;
        }
        true
    }

    /// A script that has heard of the new bus or players may have removed the weather.
    fn start(&mut self) {
        if self.player.is_inside_tree() {
            self.player.play();
        }
    }

    fn set_voice(&mut self, voice: Voice) {
        self.voice = Some(voice);
        self.player.set_volume_linear(voice.level);
        self.player.set_pitch_scale(voice.pitch);
    }

    #[inline]
    fn play_as_loop(
        &mut self,
        voice: Voice,
        is_poll: bool,
        settings: &SoundSettings,
        clips: &mut Clips,
    ) {
        if voice.level == 0.0 {
            if self.voice.take().is_some() {
                self.player.stop();
            }
        } else if self.choose_stream(settings, clips) {
            // The built-in streams never end, but an author's may.
            let may_have_stopped =
                is_poll || self.voice.is_none() || settings.stream_for(self.sound).is_some();
            if !self.voice.is_some_and(|it| it.sounds_like(&voice)) {
                self.set_voice(voice);
            }
            if may_have_stopped && !self.player.is_playing() {
                self.start();
            }
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if self.player.is_instance_valid() {
            self.player.stop();
            self.player.queue_free();
        }
    }
}
