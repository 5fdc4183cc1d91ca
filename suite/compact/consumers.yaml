# Covers: each way for a draw to read what a slow shader wrote, with that way's barrier
# bit alone. There are two rounds, so that a cache holds the first round's value.
# Leaves out: commands and counts (indirect/late-count).
version: 1
about: One barrier bit is enough for its consumer.
rules: [MEM-1, MEM-3]
matrix:
  bit:
    - {name: shader_storage, declare: "layout(std430) readonly buffer Data { uvec4 data; };", read: data.z, bind: {Data: data}, fed: steady, indices: }
    - {name: uniform, declare: "layout(std140) uniform Data { uvec4 data; };", read: data.z, bind: {Data: data}, fed: steady, indices: }
    - {name: atomic_counter, declare: "layout(binding = 0, offset = 8) uniform atomic_uint data;", read: atomicCounter(data), bind: {data: data}, fed: steady, indices: }
    - {name: texture_fetch, declare: "uniform usampler2D data;", read: "texelFetch(data, ivec2(0), 0).x", bind: {data: texel}, fed: steady, indices: }
    - {name: shader_image_access, declare: "layout(r32ui) readonly uniform uimage2D data;", read: "imageLoad(data, ivec2(0)).x", bind: {data: texel}, fed: steady, indices: }
    - {name: vertex_attrib_array, declare: "", read: fetched.x, bind: {}, fed: data, indices: }
    - {name: element_array, declare: "", read: fetched.y, bind: {}, fed: steady, indices: data}
  writer:
    - name: compute
      vertex:
      layout: "layout(local_size_x = 1) in;"
      first: {dispatch: &dispatch {program: produce, groups: 1, bind: &outputs {Data: data, texel: texel}, uniforms: {value: 30}}}
      second: {dispatch: {<<: *dispatch, uniforms: {value: 60}}}
    - name: fragment
      vertex: ../glsl/layers.vert
      layout: ""
      first: {draw: &draw {program: produce, size: [1, 1], vertices: {count: 3}, bind: *outputs, uniforms: {value: 30}}}
      second: {draw: {<<: *draw, uniforms: {value: 60}}}
buffers:
  data: {length: 4}
  steady: {length: 64}
images:
  texel: {format: r32ui, size: [1, 1]}
  seen: {format: r32ui, size: [2, 1]}
programs:
  produce:
    vertex: ${writer.vertex}
    ${writer.name}: |
      #version 450
      #include "../glsl/dawdle.glsl"
      ${writer.layout}
      layout(std430) writeonly buffer Data { uvec4 data; };
      layout(r32ui) writeonly uniform uimage2D texel;
      uniform uint value, rounds = 5000u;

      void main() {
          uint late = value + dawdle(rounds);
          data = late - uvec4(2u, 1u, 0u, 0u);
          imageStore(texel, ivec2(0), uvec4(late));
      }
  consume:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      in uint number;
      flat out uvec2 fetched;

      void main() {
          fetched = uvec2(number, gl_VertexID);
          gl_Position = coverTarget(gl_VertexID % 3, 0.5);
      }
    fragment: |
      #version 450
      ${bit.declare}
      flat in uvec2 fetched;
      out uint value;

      void main() { value = ${bit.read}; }
steps:
  - ${writer.first}
  - barrier: ${bit.name}
  - draw: &consume {program: consume, color: seen, bind: ${bit.bind}, indices: ${bit.indices}, attributes: {number: {buffer: ${bit.fed}, components: 1}}, vertices: {count: 3}}
  - barrier: [shader_storage, shader_image_access]
  - ${writer.second}
  - barrier: ${bit.name}
  - draw: {<<: *consume, state: {scissor: [1, 0, 1, 1]}}
checks:
  - {image: seen, pixel: [0, 0], equals: 30}
  - {image: seen, pixel: [1, 0], equals: 60}
