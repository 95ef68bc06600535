- id: rocheck
  name: rocheck test
  description: Check that commands get the verdicts that your corpus and policy expect
  language: golang
  entry: rocheck test
  # A change of policy can break any case, so the paths come from args, not from the commit.
  pass_filenames: false
  files: \.(txtar|jsonl|toml)$

- id: rocheck-lint
  name: rocheck lint
  description: Find the permission rules of coding agents that allow too much
  language: golang
  entry: rocheck lint
  # It gets the files of the commit, so nobody's own settings can fail it.
  require_serial: true
  files: (^|/)(\.rocheck\.toml|\.claude/settings(\.local)?\.json|\.codex/rules/[^/]+\.rules|\.cursor/(cli|permissions)\.json|\.gemini/settings\.json|opencode\.jsonc?)$
