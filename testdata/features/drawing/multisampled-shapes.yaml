# A pixel-wide shape that straddles two pixels covers each sample position once for every pixel of its length.
version: 1
about: A multisampled point or line covers samples, not pixels, and a sample mask applies to it.
matrix:
  of: [{name: points, corners: [4, 4.5], count: 1, want: 4}, {name: lines, corners: [2, 4, 6, 4], count: 2, want: 16}]
buffers:
  corners: {type: float, data: ${of.corners}}
  counts: {length: 2}
images:
  ids: {format: rg32i, size: [8, 8], samples: 4}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: &shape {program: ids, color: ids, topology: ${of.name}, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: ${of.count}}, query: counts}
  - draw: {<<: *shape, query: {buffer: counts, offset: 4}, state: {sample_mask: 0b0010}}
checks:
  - {buffer: counts, equals: ["${of.want}", "${of.want / 4}"]}
