"""The `isofront` command. Each subcommand imports only what it needs."""
