"""Prices, supply and building sites."""
