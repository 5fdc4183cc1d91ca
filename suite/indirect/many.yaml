# Covers: counts and maximums that do not fit 16 bits, and a small count under such a maximum.
# Leaves out: most pairings of call and count, for the sake of time.
version: 1
about: More than 100,000 records are drawn, each once.
rules: [IC-1, IC-7]
matrix:
  call:
    - {name: arrays, indices: , words: 4}
    - {name: elements, indices: indices, words: 5}
  count:
    - {name: 3-of-65536, stored: 3, max: 65536, drawn: 3}
    - {name: 65538-of-5, stored: 65538, max: 5, drawn: 5}
    - {name: 65537-of-65536, stored: 65537, max: 65536, drawn: 65536}
    - {name: 100003-of-100005, stored: 100003, max: 100005, drawn: 100003}
buffers:
  commands: {length: ${(count.max + 1) * call.words}}
  count: {data: ${count.stored}}
  indices: {type: ushort, data: [0, 1, 2]}
  log: {length: 6}
programs:
  records: {compute: ../glsl/records.comp}
  log: {vertex: ../glsl/log.vert, fragment: ../glsl/log.frag}
steps:
  - dispatch: {program: records, groups: 16, uniforms: {records: ${count.drawn + 1}, words: ${call.words}}, bind: {Commands: commands}}
  - barrier: command
  - draw: {program: log, size: [1, 1], bind: {Log: log}, indices: ${call.indices}, indirect: {commands: commands, count: count, max: ${count.max}}}
checks:
  - {buffer: commands, ignore: true}
  - {buffer: log, equals: [${count.drawn}, ${count.drawn * (count.drawn - 1) / 2 % (1 << 32)}]}
  - {buffer: log, at: 5, equals: ${count.drawn * (count.drawn + 1) / 2 % (1 << 32)}}
