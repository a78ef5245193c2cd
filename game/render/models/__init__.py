"""Draws models: their buffers, their culling and detail, their batches, and the impostors of crowds."""
