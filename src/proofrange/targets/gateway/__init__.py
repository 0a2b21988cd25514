"""Serve the OpenAI, Anthropic and Gemini APIs on a sandbox's loopback."""
