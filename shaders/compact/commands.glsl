// The main function of a compute shader that packs the commands of visible objects
// for glMultiDrawElementsIndirectCount. Include it before any declaration, and
// define visible() and commandFor(). method.glsl has the options.
//
// Reset drawCount before it, and put a GL_COMMAND_BARRIER_BIT after it. Commands
// that do not fit are dropped but counted, so the count tells how large the list
// should have been. Pass the list's capacity as maxdrawcount.
#include "method.glsl"
#include "command.glsl"

layout(std430) writeonly restrict buffer Commands { DrawCommand commands[]; };
layout(std430) restrict buffer DrawCount { uint drawCount; };
uniform uint objectCount;

bool visible(uint object);
DrawCommand commandFor(uint object);

uint reserveSlots(uint count) { return atomicAdd(drawCount, count); }

void main() {
    uint object = itemIndex();
    bool keep = object < objectCount && visible(object);
    uint slot = compactSlot(keep);
    if (keep && slot < uint(commands.length())) commands[slot] = commandFor(object);
}
