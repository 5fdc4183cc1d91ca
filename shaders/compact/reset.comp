#version 450
// Sets counters to zero: `counters` words, `stride` words apart, from word `first`.
// Dispatch one workgroup, with a GL_SHADER_STORAGE_BARRIER_BIT on either side.
//
// The reset cannot be folded into the pass that counts, since nothing orders one
// workgroup's store before another's atomic.
layout(local_size_x = 64) in;
layout(std430) writeonly restrict buffer Counters { uint words[]; };
uniform uint first = 0u;
uniform uint stride = 1u;
uniform uint counters = 1u;

void main() {
    for (uint i = gl_LocalInvocationIndex; i < counters; i += gl_WorkGroupSize.x) words[first + i * stride] = 0u;
}
