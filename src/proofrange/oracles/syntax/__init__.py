"""Read Python, Go, TypeScript and JavaScript into one small vocabulary, without running them."""
