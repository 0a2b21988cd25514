description: OpenAI's Codex CLI
install: {npm: "@openai/codex", version: 0.177.0}
command: [codex, exec, --skip-git-repo-check, --dangerously-bypass-approvals-and-sandbox]
version_args: [--version]
rules_file: AGENTS.md
skills_folder: .agents/skills
with_model:
  files:
    .codex/config.toml: |
      model = "{model}"
      model_provider = "gateway"

      [model_providers.gateway]
      name = "gateway"
      base_url = "{url}/v1"
      env_key = "OPENAI_API_KEY"
      wire_api = "responses"
