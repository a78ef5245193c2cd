"""What shots and time do to entities: damage, statuses, changes of kind and owner, spawns and deaths."""
