//! Each sound has the pitch and the shape of what it stands for.

use sound::Clip;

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
    for (clip, pitches) in [(sound::rain(), 2000.0..6000.0), (sound::wind(), 200.0..1000.0)] {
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
    for clip in [0, 1, 2].map(sound::thunder) {
        let seconds: Vec<_> = clip.channels[0].chunks(clip.samples_a_second).collect();
        assert!(hertz(&clip, seconds[0]) > 2.0 * hertz(&clip, seconds[4]));
        assert!(loudness(seconds[0]) > loudness(seconds[4]) && loudness(seconds[3]) > 0.05);
        assert!(loudness(seconds[7]) < 0.02 && seconds[0][0].abs() < 0.02);
    }
    assert_ne!(sound::thunder(0).channels, sound::thunder(1).channels);
}
