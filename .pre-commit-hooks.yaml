# Other tools' YAML is skipped, so a commit may hold nothing to check. One process sees all the files, so that
# a book is checked once and what one book offers to another counts as used.
- id: rulewright-lint
  name: rulewright lint
  description: Check rulebooks and encounters for mistakes.
  entry: rulewright lint --allow-none
  language: python
  types: [yaml]
  files: \.ya?ml$
  exclude: (^|/)\.
  require_serial: true
- id: rulewright-test
  name: rulewright test
  description: Run the examples of rulebooks.
  entry: rulewright test --allow-none
  language: python
  types: [yaml]
  files: \.ya?ml$
  exclude: (^|/)\.
  require_serial: true
