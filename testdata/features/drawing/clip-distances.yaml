# fails on: zink
# Zink clips by the distance that is written and not enabled: see disabled-clip-distance.yaml.
version: 1
about: The enabled clip distances cut triangles, and a cull distance drops one only if all its vertices are out.
matrix: {samples: [1, 4]}
buffers:
  corners: {type: float, data: [0, 0, 16, 0, 0, 16]}
  counts: {length: 3}
images:
  ids: {format: rg32i, size: [8, 8], samples: ${samples}}
programs:
  p: {vertex: distances.vert, fragment: ids.frag}
steps:
  - draw: &triangle {program: p, color: ids, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 3}, query: counts, state: {clip_distances: [0, 2]}}
  - draw: {<<: *triangle, query: {buffer: counts, offset: 4}, state: {clip_distances: [1]}}
  - draw: {<<: *triangle, query: {buffer: counts, offset: 8}, uniforms: {kept: -1}, state: {}}
checks:
  - {image: ids, region: [2, 0, 6, 5], equals: [1, 1]}
  - {image: ids, region: [0, 0, 2, 8], equals: [0, 0]}
  - {image: ids, region: [0, 5, 8, 3], equals: [0, 0]}
  - {buffer: counts, equals: ["${6 * 5 * samples}", 0, 0]}
