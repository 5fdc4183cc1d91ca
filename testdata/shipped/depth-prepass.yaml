version: 1
about: A first pass lays down depth, and a second shades only where its depth is equal.
# The mistake: gl_Position is not invariant, so the two programs may round it differently.
matrix:
  twin: [{name: sound, macro: INVARIANT}, {name: mistaken, macro: PLAIN}]
images:
  color: {format: rgba8, size: [64, 64]}
  depth: {format: depth24_stencil8, size: [64, 64], fill: 1}
programs:
  depth: {vertex: glsl/props.vert, fragment: glsl/depth.frag, defines: {"${twin.macro}": 1}}
  lit: {vertex: glsl/props.vert, fragment: glsl/lambert.frag, defines: {"${twin.macro}": 1}}
steps:
  - draw: {program: depth, depth: depth, vertices: {count: 654}, state: {depth_test: less, cull: back}}
  - draw: {program: lit, color: [color], depth: depth, vertices: {count: 654}, state: {depth_test: equal, depth_write: false, cull: back}}
