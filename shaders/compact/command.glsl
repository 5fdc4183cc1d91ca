// The record of glMultiDrawElementsIndirect and its counted form. Under std430
// an array of them is tightly packed, so the draw's stride is 0.
#ifndef COMPACT_COMMAND_GLSL
#define COMPACT_COMMAND_GLSL

struct DrawCommand {
    uint count;
    uint instanceCount;
    uint firstIndex;
    int baseVertex;
    uint baseInstance;
};

#endif
