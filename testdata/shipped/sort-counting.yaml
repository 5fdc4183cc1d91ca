version: 1
about: A counting sort bins particles into a grid, and each particle then sums over its cell.
# The mistake: no barrier lies between the scan of the counts and the scatter that reads it.
matrix:
  twin: [{name: sound, bit: shader_storage}, {name: mistaken, bit: buffer_update}]
buffers:
  points: {type: float, length: 256, random: {seed: 4, min: 0, max: 4}}
  grid: {length: 32}
  ranks: {length: 128}
  sorted: {length: 128}
  density: {type: float, length: 128}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 32) in;
      layout(std430) readonly buffer Points { vec2 points[]; };
      layout(std430) buffer Grid { uint counts[16], starts[16]; };
      layout(std430) buffer Ranks { uint ranks[]; };
      layout(std430) buffer Sorted { uint sorted[]; };
      layout(std430) writeonly buffer Density { float density[]; };
      uniform int stage;
      void main() {
          uint i = gl_GlobalInvocationID.x, cell = uint(points[i].y) * 4u + uint(points[i].x);
          if (stage == 0) {
              ranks[i] = atomicAdd(counts[cell], 1u);
          } else if (stage == 1 && i < 16u) {
              uint start = 0u;
              for (uint c = 0u; c < i; c++) start += counts[c];
              starts[i] = start;
          } else if (stage == 2) {
              sorted[starts[cell] + ranks[i]] = i;
          } else if (stage == 3) {
              float sum = 0.0;
              for (uint n = 0u; n < counts[cell]; n++) {
                  vec2 gap = points[sorted[starts[cell] + n]] - points[i];
                  float weight = max(1.0 - dot(gap, gap), 0.0);
                  sum += weight * weight * weight;
              }
              density[i] = sum;
          }
      }
steps:
  - dispatch: &stage {program: main, groups: [4, 1, 1], uniforms: {stage: 0}, bind: {Points: points, Grid: grid, Ranks: ranks, Sorted: sorted, Density: density}}
  - barrier: shader_storage
  - dispatch: {<<: *stage, uniforms: {stage: 1}}
  - barrier: ${twin.bit}
  - dispatch: {<<: *stage, uniforms: {stage: 2}}
  - barrier: shader_storage
  - dispatch: {<<: *stage, uniforms: {stage: 3}}
checks:
  - {buffer: ranks, ignore: true}
  - {buffer: sorted, ignore: true}
