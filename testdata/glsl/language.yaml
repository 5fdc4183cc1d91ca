version: 1
about: Aggregates, calls, control flow, conversions and bit operations
buffers:
  outcome: {length: 2}
programs:
  test: {compute: language.comp}
steps:
  - dispatch: {program: test, groups: [1, 1, 1], bind: {Outcome: outcome}}
checks:
  - {buffer: outcome, equals: [1, 0]}
