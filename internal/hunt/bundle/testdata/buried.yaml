version: 1
about: 50 steps and 1,000 triangles, of which one draw writes depth with multisampling off.
buffers:
  corners: {type: float, length: 9000, random: {seed: 4, min: -0.95, max: 0.95}}
  tally: {length: 64}
  kept: {length: 64}
images:
  color: {format: rgba8, size: [64, 64], samples: 4}
  depth: {format: depth32f, size: [64, 64], samples: 4, fill: [1]}
programs:
  count:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) buffer Tally { uint tally[]; };

      void main() {
          tally[gl_LocalInvocationIndex] += gl_LocalInvocationIndex;
      }
  paint:
    vertex: |
      #version 450
      in vec3 corner;
      flat out vec4 tint;

      void main() {
          int triangle = gl_VertexID / 3;
          tint = vec4(triangle & 3, triangle >> 2 & 3, triangle >> 4 & 3, 3) / 3.0;
          gl_Position = vec4(corner, 1.0);
      }
    fragment: |
      #version 450
      flat in vec4 tint;
      out vec4 color;

      void main() {
          color = tint;
      }
steps:
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: &corners {corner: {buffer: corners, components: 3}}, vertices: {first: 0, count: 300}, state: {depth_test: less}}
  - clear: {buffer: tally, value: 0}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 300, count: 300}, state: {depth_test: less, cull: back}}
  - clear: {buffer: tally, value: 1}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 600, count: 300}, state: {depth_test: lequal, sample_mask: 7}}
  - clear: {buffer: tally, value: 2}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 900, count: 300}, state: {depth_test: less}}
  - clear: {buffer: tally, value: 3}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 1200, count: 300}, state: {depth_test: less, cull: back}}
  - clear: {buffer: tally, value: 4}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 1500, count: 300}, state: {depth_test: lequal, sample_mask: 7}}
  - clear: {buffer: tally, value: 5}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 1800, count: 300}, state: {depth_test: less, cull: back, multisample: false}}
  - clear: {buffer: tally, value: 6}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 2100, count: 300}, state: {depth_test: less, cull: back}}
  - clear: {buffer: tally, value: 7}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 2400, count: 300}, state: {depth_test: lequal, sample_mask: 7}}
  - clear: {buffer: tally, value: 8}
  - dispatch: {program: count, groups: [1, 1, 1], bind: {Tally: tally}}
  - barrier: [buffer_update, shader_storage]
  - copy: {from: tally, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *corners, vertices: {first: 2700, count: 300}, state: {depth_test: less}}
  - clear: {buffer: tally, value: 9}
