# Covers: atomics within expressions and control flow that compilers flatten, merge or hoist. Each of 8 invocations
# runs the code; `odd` holds in four of them, and `two` is a uniform. TAKE adds 1 to the count and is true.
# Leaves out: the order of the atomics, which is free.
version: 1
about: An atomic runs exactly as often as the source says.
rules: [MEM-4]
matrix:
  code:
    - {name: and, text: "ok = odd && TAKE;", count: 4}
    - {name: or, text: "ok = id < 2u || TAKE;", count: 6}
    - {name: negated, text: "ok = !odd; if (!ok) ok = TAKE;", count: 4}
    - {name: choice, text: "ok = id == 3u ? TAKE : false;", count: 1}
    - {name: twice, text: "ok = TAKE == TAKE;", count: 16}
    - {name: times-zero, text: "ok = uint(TAKE) * 0u == 0u;", count: 8}
    - {name: as-index, text: "uvec2 v = uvec2(0u); v.yx[int(TAKE)] += 1u; ok = v.x == 1u;", count: 8}
    - {name: loop-condition, text: "for (uint i = 0u; TAKE && i < two; i++) ok = !ok;", count: "${8 * 3}"}
    - {name: loop-of-no-turns, text: "for (uint i = 2u; i < two; i++) ok = TAKE;", count: 0}
    - {name: continue, text: "for (uint i = 0u; i < id; i++) { if (i == two) continue; ok = TAKE; }", count: "${28 - 5}"} # 0 + ... + 7 turns, and 5 ids skip one
    - {name: after-return, text: "if (id > two) return; ok = TAKE;", count: 3}
    - {name: fall-through, text: "switch (id) { case 0u: ok = TAKE; default: ok = TAKE; break; case 5u: break; }", count: "${2 + 6}"} # id 0 takes twice, id 5 never
buffers:
  count: {length: 1}
  oks: {length: 8}
programs:
  run:
    compute: |
      #version 450
      #define TAKE (atomicAdd(count, 1u) < 100u)
      layout(local_size_x = 8) in;
      layout(std430) buffer Count { uint count; };
      layout(std430) writeonly buffer Oks { uint oks[]; };
      uniform uint two;

      void main() {
          uint id = gl_LocalInvocationIndex;
          bool odd = id % 2u == 1u, ok = false;
          ${code.text}
          oks[id] = uint(ok);
      }
steps:
  - dispatch: {program: run, groups: 1, uniforms: {two: 2}, bind: {Count: count, Oks: oks}}
checks:
  - {buffer: count, equals: ${code.count}}
