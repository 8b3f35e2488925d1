# Both hooks check the whole library, since an edit can break dependent statements. They run on every commit, since a
# `files` pattern never matches a deleted file.
- id: leanbridge
  name: leanbridge
  description: Check the statements with Lean's kernel, and update their records.
  language: python
  language_version: python3.15
  entry: leanbridge check --tracked
  always_run: true
  pass_filenames: false
- id: leanbridge-frozen
  name: leanbridge (frozen)
  description: Check the statements with Lean's kernel, and fail where a record is missing or out of date.
  language: python
  language_version: python3.15
  entry: leanbridge check --tracked --frozen
  always_run: true
  pass_filenames: false
