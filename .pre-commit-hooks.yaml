# One template can affect any other, so both hooks look at the whole tree at every commit, also one that only deletes files.
- id: saltrender-lint
  name: saltrender lint
  description: Find what the pinned Salt release would reject or silently change
  entry: saltrender lint
  language: golang
  always_run: true
  pass_filenames: false
- id: saltrender-fix
  name: saltrender lint --fix
  description: Write the repairs that rendering proves, and report the rest
  entry: saltrender lint --fix
  language: golang
  always_run: true
  pass_filenames: false
