"""Questions about figures: a small core, prompt bundles, and one package for each domain."""
