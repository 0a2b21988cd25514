"""Reach a model through Inspect, within limits, and record or replay every call."""
