"""What tests share: small tasks, the command line, and a scripted model provider."""
