version: 1
about: Fragment shaders that store without a lock.
matrix:
  twin:
    - {name: sound one layer, layers: 1, code: "cells[i] = cells[i] * 3u + layer;"}
    - {name: sound a cell for each layer, layers: 4, code: "cells[i * 4u + layer] = layer;"}
    - {name: sound atomic sum, layers: 4, code: "atomicAdd(cells[i / 3u], layer);"}
    - {name: sound one flag, layers: 4, code: "cells[0] = 1u;"}
    - {name: sound compare and swap, layers: 4, code: "uint seen = 0u, guess; do { guess = seen; seen = atomicCompSwap(cells[i], guess, guess + layer); } while (seen != guess);"}
    - {name: IL-6 two layers, layers: 2, code: "cells[i] = cells[i] * 3u + layer;"}
    - {name: IL-6 a plain count, layers: 2, code: "cells[i] += 1u;"}
    - {name: IL-6 different stores, layers: 2, code: "cells[i] = layer + 1u;"}
    - {name: MEM-4 last exchange wins, layers: 4, code: "atomicExchange(cells[i], layer);"}
    - {name: MEM-4 slots in order of arrival, layers: 3, code: "cells[16u + i * 3u + atomicAdd(cells[i], 1u)] = layer;"}
buffers:
  cells: {length: 64}
programs:
  main:
    vertex: ../../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      layout(std430) coherent buffer Cells { uint cells[]; };
      flat in uint layer;

      void main() {
          uint i = uint(gl_FragCoord.y) * 4u + uint(gl_FragCoord.x);
          ${twin.code}
      }
steps:
  - draw: {program: main, size: [4, 4], vertices: {count: "${3 * twin.layers}"}, bind: {Cells: cells}}
