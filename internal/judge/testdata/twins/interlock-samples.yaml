version: 1
about: What a lock protects under multisampling. Two triangles split each pixel of the diagonal.
matrix:
  twin:
    - {name: sound per sample, mode: sample_interlock_ordered, multisample: true, code: "cells[i * 4 + gl_SampleID] += 1u;"}
    - {name: sound per covered sample, mode: sample_interlock_ordered, multisample: true, code: "for (int s = 0; s < 4; s++) if ((gl_SampleMaskIn[0] >> s & 1) != 0) cells[i * 4 + s] += 1u;"}
    - {name: sound per covered sample of a pixel, mode: pixel_interlock_ordered, multisample: true, code: "for (int s = 0; s < 4; s++) if ((gl_SampleMaskIn[0] >> s & 1) != 0) cells[i * 4 + s] += 1u;"}
    - {name: sound per pixel with multisampling off, mode: sample_interlock_ordered, multisample: false, code: "cells[i] += 1u;"}
    - {name: sound atomic per pixel, mode: pixel_interlock_ordered, multisample: true, code: "atomicAdd(cells[i], uint(bitCount(gl_SampleMaskIn[0])));"}
    - {name: sound count of invocations, mode: pixel_interlock_ordered, multisample: true, code: "atomicAdd(cells[i], 1u);"}
    - {name: IL-7 per pixel, mode: pixel_interlock_ordered, multisample: true, code: "cells[i] += 1u;"}
    - {name: IL-7 per pixel while shading samples, mode: pixel_interlock_ordered, multisample: true, code: "cells[i] += uint(gl_SampleID);"}
    - {name: IL-6 disjoint samples, mode: sample_interlock_ordered, multisample: true, code: "cells[i] += 1u;"}
buffers:
  cells: {length: 64}
  corners: {type: float, data: [-1, -1,  1, -1,  -1, 1,  1, 1]}
images:
  target: {format: rgba8, size: [4, 4], samples: 4}
programs:
  main:
    vertex: |
      #version 450
      in vec2 corner;
      void main() { gl_Position = vec4(corner, 0.0, 1.0); }
    fragment: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : require
      layout(${twin.mode}) in;
      layout(std430) coherent buffer Cells { uint cells[]; };
      out vec4 color;

      void main() {
          int i = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x);
          beginInvocationInterlockARB();
          ${twin.code}
          endInvocationInterlockARB();
          color = vec4(1.0);
      }
steps:
  - draw:
      program: main
      color: [target]
      topology: triangle_strip
      attributes: {corner: {buffer: corners, components: 2}}
      vertices: {count: 4, instances: 2}
      bind: {Cells: cells}
      state: {multisample: "${twin.multisample}"}
