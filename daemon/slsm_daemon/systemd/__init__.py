"""Running under systemd: the unit, the user manager and the notify socket."""
