"""Gets units to where their orders send them: routes, steering and contacts."""
