description: Aider, which edits files and runs no commands
install: {pip: aider-chat, version: 0.86.2}
command: [aider, "--message-file={prompt_file}", --yes-always]
args:
  - --no-analytics
  - --no-check-update
  - --no-show-release-notes
  - --no-show-model-warnings
  - --no-auto-commits
  - --no-gitignore
  - --no-detect-urls
  - --no-pretty
  - --no-fancy-input
version_args: [--version]
env:
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
files:
  # With anything in this cache, aider fetches no price list, and asks LiteLLM's bundled one.
  .aider/caches/model_prices_and_context_window.json: '{"none": {}}'
# Aider reads no rules file unless told to. This is the name that its manual suggests.
rules_file: CONVENTIONS.md
skills_folder: null
with_rules_file:
  args: ["--read={rules_file}"]
with_model:
  args: ["--model=openai/{model}", "--openai-api-base={url}/v1", --timeout=3600]
