# Covers: each method feeding a counted draw with commands, and a plain indirect draw with
# instances. 1,024 spheres stand in a grid, and a plane keeps the 21 columns on the right.
# Leaves out: objects that overlap (frame).
version: 1
about: What a compute pass keeps is drawn, and nothing else.
rules: [MEM-1, MEM-3, MEM-4, IC-1, IC-7]
matrix:
  method: [invocation, subgroup_khr, subgroup_arb, workgroup, workgroup_stable]
  list:
    - name: commands
      record: 5
      defines: {}
      bind: {Spheres: spheres, Commands: list, DrawCount: counter}
      reset: 0
      count_at: 0
      bits: [command]
      attributes: {}
      indirect: {commands: list, count: counter, max: 1024}
    - name: instances
      record: 1
      defines: {LISTED: 1}
      bind: {Spheres: spheres, Instances: list, Command: counter}
      reset: [6, 0, 0, 0, 0]
      count_at: 1
      bits: [command, vertex_attrib_array]
      attributes: {listed: {buffer: list, components: 1, divisor: 1}}
      indirect: {commands: counter, max: 1}
  index: [ubyte, ushort, uint]
when: ${index == "ushort" || method == "invocation"}
buffers:
  spheres: {type: float, length: 4096}
  list: {length: ${1024 * list.record}}
  counter: {length: 5, fill: 999}
  indices: {type: ${index}, data: [0, 1, 2, 0, 2, 5]}
images:
  numbers: {format: r32ui, size: [64, 64]}
programs:
  place:
    compute: |
      #version 450
      layout(local_size_x = 32) in;
      layout(std430) writeonly buffer Spheres { vec4 spheres[]; };

      void main() { spheres[gl_GlobalInvocationID.x] = vec4(gl_LocalInvocationID.x, gl_WorkGroupID.x, 0.0, 0.5); }
  cull:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 64}
    compute: |
      #version 450
      #include "compact/${list.name}.glsl"
      #include "compact/command.glsl"
      layout(std430) readonly buffer Spheres { vec4 spheres[]; };
      uniform vec4 plane;

      bool visible(uint object) { return dot(plane.xyz, spheres[object].xyz) + plane.w > -spheres[object].w; }
      DrawCommand commandFor(uint object) { return DrawCommand(6u, 1u, 0u, 0, object); }
  tiles: {vertex: ../glsl/tiles.vert, fragment: ../glsl/object.frag, defines: ${list.defines}}
steps:
  - dispatch: {program: place, groups: 32, bind: {Spheres: spheres}}
  - barrier: shader_storage
  - clear: {buffer: counter, value: ${list.reset}}
  - dispatch: {program: cull, groups: 16, uniforms: {objectCount: 1024, plane: [1, 0, 0, -11.25]}, bind: ${list.bind}}
  - barrier: ${list.bits}
  - draw:
      program: tiles
      color: numbers
      uniforms: {columns: 32, pitch: 2, side: 2}
      attributes: ${list.attributes}
      indices: indices
      indirect: ${list.indirect}
checks:
  - {buffer: counter, at: ${list.count_at}, equals: 672} # columns 11 to 31 have x - 11.25 > -0.5: 21 * 32
  - {buffer: list, unordered: {record: ${list.record}, count: counter, count_at: ${list.count_at}}}
  # An object is 2 pixels wide, and writes its number plus 1. The first that is kept is 11, and the last 1023.
  - {image: numbers, region: [0, 0, 22, 64], equals: 0}
  - {image: numbers, region: [22, 0, 2, 2], equals: 12}
  - {image: numbers, region: [62, 62, 2, 2], equals: 1024}
