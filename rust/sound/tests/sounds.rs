//! Each sound has the pitch and the shape of what it stands for.

use sound::{Sound, Synthesis};

struct Clip {
    samples_a_second: usize,
    channels: [Vec<f32>; 2],
}

fn made(sound: Sound) -> Clip {
    let mut synthesis = Synthesis::new(sound);
    for _ in 0..Synthesis::PIECE_COUNT {
        assert_eq!(synthesis.clip(), None);
        synthesis.make_piece();
    }
    let clip = synthesis.clip().expect("every piece is made");
    assert_eq!(clip.is_loop, !matches!(sound, Sound::Thunder { .. }));
    let channels = [0, 2].map(|first| {
        let sample = |frame: &[u8]| i16::from_le_bytes([frame[first], frame[first + 1]]);
        clip.pcm_bytes.chunks(4).map(|it| f32::from(sample(it)) / f32::from(i16::MAX)).collect()
    });
    Clip { samples_a_second: clip.samples_a_second, channels }
}

fn thunder(seed: u64) -> Clip {
    made(Sound::Thunder { seed })
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The pitch of a pure tone that crosses zero as often.
fn hertz(clip: &Clip, samples: &[f32]) -> f32 {
    let crossings = samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
    0.5 * (crossings * clip.samples_a_second) as f32 / samples.len() as f32
}

#[test]
fn rain_hisses_and_wind_is_low_and_both_loop_without_a_click_or_a_gap() {
    for (clip, pitches) in [(made(Sound::Rain), 2000.0..6000.0), (made(Sound::Wind), 200.0..1000.0)]
    {
        for samples in &clip.channels {
            assert!(pitches.contains(&hertz(&clip, samples)), "{}", hertz(&clip, samples));
            let steps: Vec<_> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
            assert!((samples[0] - samples[samples.len() - 1]).abs() < 3.0 * loudness(&steps));
            for part in samples.chunks_exact(clip.samples_a_second / 4) {
                assert!((0.4..2.0).contains(&(loudness(part) / loudness(samples))));
            }
        }
        assert_ne!(clip.channels[0], clip.channels[1]);
    }
}

#[test]
fn thunder_cracks_then_rumbles_and_dies_away() {
    for clip in [0, 1, 2].map(thunder) {
        let seconds: Vec<_> = clip.channels[0].chunks(clip.samples_a_second).collect();
        assert!(hertz(&clip, seconds[0]) > 2.0 * hertz(&clip, seconds[4]));
        assert!(loudness(seconds[0]) > loudness(seconds[4]) && loudness(seconds[3]) > 0.05);
        assert!(loudness(seconds[7]) < 0.02 && seconds[0][0].abs() < 0.02);
    }
    assert_ne!(thunder(0).channels, thunder(1).channels);
}
