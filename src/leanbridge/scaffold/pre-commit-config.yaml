# Enable this with `pre-commit install`. It uses the `leanbridge` on your PATH.
repos:
  - repo: local
    hooks:
      - id: leanbridge
        name: leanbridge
        language: system
        entry: leanbridge check --tracked
        always_run: true  # a `files` pattern never matches a deleted file
        pass_filenames: false
