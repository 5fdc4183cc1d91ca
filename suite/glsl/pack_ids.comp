#version 450
// Packs the numbers of the objects that are `phase` more than a multiple of `period`.
#include "compact/instances.glsl"
uniform uint period = 2u;
uniform uint phase = 0u;

bool visible(uint object) { return object % period == phase; }
