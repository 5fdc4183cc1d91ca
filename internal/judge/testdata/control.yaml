version: 1
about: A locked hash, with controls that race and one that does worse.
matrix:
  control:
    - {name: unordered, defines: {MODE: pixel_interlock_unordered}}
    - {name: incoherent, defines: {MEMORY: restrict}}
    - {name: out of range, defines: {CELL: 99}}
buffers:
  hash: {length: 1}
programs:
  main:
    defines: {MODE: pixel_interlock_ordered, MEMORY: coherent, CELL: 0}
    vertex: ../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : require
      layout(MODE) in;
      layout(std430) MEMORY buffer Hash { uint hash[]; };
      flat in uint layer;

      void main() {
          beginInvocationInterlockARB();
          hash[CELL] = hash[CELL] * 31u + layer;
          endInvocationInterlockARB();
      }
steps:
  - draw: {program: main, size: [1, 1], vertices: {count: 24}, bind: {Hash: hash}}
control: {defines: "${control.defines}"}
