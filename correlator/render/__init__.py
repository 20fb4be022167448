"""Results as terminal text, Markdown, HTML, pictures and exports."""
