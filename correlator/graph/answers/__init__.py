"""From a question to its findings: chains, their quotes, and a summary."""
