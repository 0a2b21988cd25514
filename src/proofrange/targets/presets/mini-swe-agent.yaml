description: mini-swe-agent, whose only tool is a shell
install: {pip: mini-swe-agent, version: 2.4.6}
command: [mini, --yolo, --exit-immediately, "--task={prompt}"]
version_args: [--help]  # It has no --version, but begins every output with the number.
env:
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
  MSWEA_CONFIGURED: "true"
  MSWEA_COST_TRACKING: ignore_errors
rules_file: null
skills_folder: null
with_model:
  # Its own limit of $3 would stop only those models whose price it happens to know.
  args: ["--model=openai/{model}", --cost-limit=0]
