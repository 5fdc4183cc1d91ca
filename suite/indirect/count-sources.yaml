# Covers: counts that come from a mapping, a query or a texture, and that change between two draws: first to 2, then to 3.
# A driver that reads the count on the CPU, or through a cache, has to notice each of these writers.
# Leaves out: counts from shaders, clears and copies (changing-count).
version: 1
about: A counted draw sees a count however it was written.
rules: [IC-1, MEM-3]
matrix:
  source:
    - {name: coherent-mapping, mapping: coherent, <<: &no {writes: 0, flushes: 0, queries: 0, reads: 0}, writes: 1}
    - {name: flushed-mapping, mapping: flushed, <<: *no, writes: 1, flushes: 1}
    - {name: query, mapping: , <<: *no, queries: 1}
    - {name: texture, mapping: , <<: *no, reads: 1}
buffers:
  records: {fill: [3, 1, 0, 0], length: 16}
  count: {data: [4], mapping: ${source.mapping}}
  totals: {type: int, length: 2}
images:
  numbers: {format: r32ui, size: [4, 1], data: [0, 1, 2, 3]}
programs:
  plain: {vertex: ../glsl/layers.vert, fragment: ../glsl/plain.frag}
  add: {vertex: ../glsl/instances.vert, fragment: ../glsl/total.frag}
steps:
  - repeat:
      times: 2
      from: 2
      as: n
      steps:
        - repeat: {times: ${source.writes}, steps: [wait: all, write: {buffer: count, data: [${n}]}]}
        - repeat: {times: ${source.flushes}, steps: [flush: count]}
        - repeat: {times: ${source.queries}, steps: [draw: {program: plain, size: [${n}, 1], vertices: {count: 3}, query: count}]}
        - repeat: {times: ${source.reads}, steps: [copy: {from: numbers, region: [${n}, 0, 1, 1], to: count}]}
        - draw: {program: add, size: [1, 1], bind: {Totals: totals}, indirect: {commands: records, count: count, max: 4}}
checks:
  - {buffer: totals, equals: ${2 + 3}}
