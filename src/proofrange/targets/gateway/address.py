"""Where a sandboxed program finds the gateway."""

PORT = 24680
"""Fixed, as each sandbox has a loopback of its own, so that a replay sees the same address."""
URL = f"http://127.0.0.1:{PORT}"
DUMMY_KEY = "sk-proofrange-dummy-key"


def dummy_environment(model: str) -> dict[str, str]:
    return {
        "OPENAI_BASE_URL": f"{URL}/v1",
        "ANTHROPIC_BASE_URL": URL,
        "GOOGLE_GEMINI_BASE_URL": URL,
        "OPENAI_API_KEY": DUMMY_KEY,
        "ANTHROPIC_API_KEY": DUMMY_KEY,
        "GEMINI_API_KEY": DUMMY_KEY,
        "PROOFRANGE_MODEL": model,
    }
