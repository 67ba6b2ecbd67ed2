//! What is seen and heard of the weather at one place.
