"""Where units can drive: clearance round blocked cells, a graph for each size of unit, and flow fields."""
