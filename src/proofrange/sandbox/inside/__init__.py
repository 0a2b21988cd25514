"""Code that runs inside a sandbox: standard library only, relative imports only.

Every sandbox pays for these imports, so `typing`, `subprocess` and `asyncio` are avoided.
"""
