version: 1
about: interpolateAt, derivatives, and fetches of the samples that a draw wrote
buffers:
  drawn: {length: 2}
  fetched: {length: 2}
images:
  color: {format: rgba16f, size: [4, 4], samples: 4}
programs:
  draw: {vertex: cover.vert, fragment: interpolation.frag}
  fetch: {compute: samples.comp}
steps:
  - draw: {program: draw, color: [color], vertices: {count: 3}, bind: {Outcome: drawn}}
  - dispatch: {program: fetch, groups: [1, 1, 1], bind: {Outcome: fetched, samples: color}}
checks:
  - {buffer: drawn, equals: [1, 0]}
  - {buffer: fetched, equals: [1, 0]}
