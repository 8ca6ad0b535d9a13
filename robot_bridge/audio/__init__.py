"""Speech in and out. The libraries of the `voice` extra are imported only by the modules that `Engines` loads."""
