//! What the drivers are to write to a level, worked out from plain facts about it.
