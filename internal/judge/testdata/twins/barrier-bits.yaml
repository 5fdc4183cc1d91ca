version: 1
about: A dispatch writes a buffer and an image. Each way of using them takes its own barrier bit, in its place.
matrix:
  use:
    - {name: storage, rule: MEM-1, bit: shader_storage, step: {dispatch: {program: storage, groups: [1], bind: {In: made, Out: out}}}}
    - {name: uniform, rule: MEM-1, bit: uniform, step: {dispatch: {program: uniform, groups: [1], bind: {In: made, Out: out}}}}
    - {name: counter, rule: MEM-1, bit: atomic_counter, step: {dispatch: {program: counter, groups: [1], bind: {tally: made, Out: out}}}}
    - {name: image, rule: MEM-1, bit: shader_image_access, step: {dispatch: {program: image, groups: [1], bind: {source: painted, Out: out}}}}
    - {name: sampler, rule: MEM-1, bit: texture_fetch, step: {dispatch: {program: sampler, groups: [1], bind: {source: painted, Out: out}}}}
    - {name: groups, rule: MEM-1, bit: command, step: {dispatch: {program: storage, indirect: {buffer: made, offset: 16}, bind: {In: fixed, Out: out}}}}
    - {name: records, rule: MEM-1, bit: command, step: {draw: {program: paint, color: [target], attributes: {n: {buffer: fixed, components: 1}}, indirect: {commands: made, max: 1}}}}
    - {name: count, rule: MEM-1, bit: command, step: {draw: {program: paint, color: [target], attributes: {n: {buffer: fixed, components: 1}}, indirect: {commands: fixed, count: made, max: 1}}}}
    - {name: vertices, rule: MEM-1, bit: vertex_attrib_array, step: {draw: {program: paint, color: [target], attributes: {n: {buffer: made, components: 1}}, vertices: {count: 3}}}}
    - {name: indices, rule: MEM-1, bit: element_array, step: {draw: {program: paint, color: [target], attributes: {n: {buffer: fixed, components: 1}}, indices: made, vertices: {count: 3}}}}
    - {name: buffer copy, rule: MEM-2, bit: buffer_update, step: {copy: {from: made, to: out}}}
    - {name: buffer overwritten, rule: MEM-2, bit: buffer_update, step: {copy: {from: fixed, to: made}}}
    - {name: buffer clear, rule: MEM-2, bit: buffer_update, step: {clear: {buffer: made, value: 0}}}
    - {name: image copy, rule: MEM-2, bit: texture_update, step: {copy: {from: painted, to: target}}}
    - {name: image clear, rule: MEM-2, bit: texture_update, step: {clear: {image: painted, value: [0]}}}
    - {name: attachment, rule: MEM-2, bit: framebuffer, step: {draw: {program: paint, color: [painted], attributes: {n: {buffer: fixed, components: 1}}, vertices: {count: 3}}}}
  twin:
    - {name: sound bit, before: [], after: {barrier: "${use.bit}"}}
    - {name: sound all, before: [], after: {barrier: all}}
    - {name: unsound no barrier, before: [], after: []}
    - {name: unsound wrong bit, before: [], after: {barrier: [pixel_buffer, query_buffer]}}
    - {name: unsound too early, before: {barrier: all}, after: []}
rules: ["${use.rule}"]
buffers:
  made: {length: 8}
  fixed: {data: [3, 1, 0, 0, 1, 1, 1, 1]}
  out: {length: 8}
images:
  painted: {format: r32ui, size: [1, 1]}
  target: {format: r32ui, size: [1, 1]}
programs:
  make:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) writeonly buffer Made { uvec4 made[2]; };
      layout(r32ui) writeonly uniform uimage2D painted;
      void main() { made[0] = uvec4(3, 1, 0, 0); made[1] = uvec4(1); imageStore(painted, ivec2(0), uvec4(5)); }
  storage: {compute: use.comp, defines: {SOURCE: "layout(std430) readonly buffer In { uint n; }", VALUE: n}}
  uniform: {compute: use.comp, defines: {SOURCE: "layout(std140) uniform In { uint n; }", VALUE: n}}
  counter: {compute: use.comp, defines: {SOURCE: "layout(binding = 0) uniform atomic_uint tally", VALUE: atomicCounterIncrement(tally)}}
  image: {compute: use.comp, defines: {SOURCE: "layout(r32ui) readonly uniform uimage2D source", VALUE: "imageLoad(source, ivec2(0)).x"}}
  sampler: {compute: use.comp, defines: {SOURCE: uniform usampler2D source, VALUE: "texelFetch(source, ivec2(0), 0).x"}}
  paint:
    vertex: |
      #version 450
      in uint n;
      flat out uint value;
      void main() { value = n; gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID >= 2 ? 3.0 : -1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      flat in uint value;
      out uint color;
      void main() { color = value; }
steps:
  - ${twin.before}
  - dispatch: {program: make, groups: [1], bind: {Made: made, painted: painted}}
  - ${twin.after}
  - ${use.step}
