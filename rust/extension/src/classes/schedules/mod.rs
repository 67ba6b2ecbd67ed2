//! What the scripts of periods, schedules and switches forward to.
