version: 1
about: ARB ballots and the 64-bit integers that hold them
buffers:
  outcome: {length: 2}
programs:
  test: {compute: ballot.comp}
steps:
  - dispatch: {program: test, groups: [1, 1, 1], bind: {Outcome: outcome}}
checks:
  - {buffer: outcome, equals: [1, 0]}
