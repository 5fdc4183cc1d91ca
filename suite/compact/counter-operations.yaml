# Covers: every operation on an atomic counter, across 2^31 and across 0. The counter is word 2 of its buffer,
# between decoys. A decrement returns the new value, and all others the old one.
# Leaves out: contention (counters).
version: 1
about: Atomic counters are unsigned, and wrap around.
rules: [MEM-4]
matrix:
  start: [{name: below-half, bits: 0x7FFFFFFF}, {name: half, bits: 0x80000000}, {name: zero, bits: 0}]
  function: # the operand is 0x80000005
    - {name: read, call: atomicCounter(counter), leaves: "${start.bits}", less: 0}
    - {name: increment, call: atomicCounterIncrement(counter), leaves: "${start.bits + 1}", less: 0}
    - {name: decrement, call: atomicCounterDecrement(counter), leaves: "${start.bits - 1}", less: 1}
    - {name: add, call: "atomicCounterAddARB(counter, operand)", leaves: "${start.bits + 0x80000005}", less: 0}
    - {name: subtract, call: "atomicCounterSubtractARB(counter, operand)", leaves: "${start.bits - 0x80000005}", less: 0}
    - {name: min, call: "atomicCounterMinARB(counter, operand)", leaves: "${min(start.bits, 0x80000005)}", less: 0}
    - {name: max, call: "atomicCounterMaxARB(counter, operand)", leaves: "${max(start.bits, 0x80000005)}", less: 0}
    - {name: and, call: "atomicCounterAndARB(counter, operand)", leaves: "${start.bits & 0x80000005}", less: 0}
    - {name: or, call: "atomicCounterOrARB(counter, operand)", leaves: "${start.bits | 0x80000005}", less: 0}
    - {name: xor, call: "atomicCounterXorARB(counter, operand)", leaves: "${start.bits ^ 0x80000005}", less: 0}
    - {name: exchange, call: "atomicCounterExchangeARB(counter, operand)", leaves: 0x80000005, less: 0}
    - {name: swap-half, call: "atomicCounterCompSwapARB(counter, 0x80000000u, operand)", leaves: "${start.bits + start.bits / 0x80000000 * 5}", less: 0}
when: ${start != "zero" || function == "decrement" || function == "subtract"}
buffers:
  counters: {data: [777, 777, ${start.bits}, 777]}
  returned: {length: 1}
programs:
  apply:
    compute: |
      #version 450
      #extension GL_ARB_shader_atomic_counter_ops : require
      layout(local_size_x = 1) in;
      layout(binding = 0, offset = 8) uniform atomic_uint counter;
      layout(std430) writeonly buffer Returned { uint returned; };
      const uint operand = 0x80000005u;

      void main() { returned = ${function.call}; }
steps:
  - dispatch: {program: apply, groups: 1, bind: {counter: counters, Returned: returned}}
checks:
  - {buffer: counters, equals: [777, 777, "${function.leaves & 0xFFFFFFFF}", 777]}
  - {buffer: returned, equals: "${(start.bits - function.less) & 0xFFFFFFFF}"}
