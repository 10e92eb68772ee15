"""Read and write the files of a scenario: TOML documents, packages and pictures."""
