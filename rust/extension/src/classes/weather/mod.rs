//! What the scripts of the weather and of climates forward to.
