//! Draws and plays the weather: drops, roofs, lightning and sound.
