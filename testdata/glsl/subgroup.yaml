version: 1
about: Every family of KHR subgroup operations
subgroup_sizes: [4, 8, 16, 32, 64, 128]
buffers:
  outcome: {length: 2}
programs:
  test: {compute: subgroup.comp}
steps:
  - dispatch: {program: test, groups: [1, 1, 1], bind: {Outcome: outcome}}
checks:
  - {buffer: outcome, equals: [1, 0]}
