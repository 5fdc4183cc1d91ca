// Declares a compute shader's workgroup, and brings in compactSlot() by one of the
// five methods. Include it before any declaration.
//
//   COMPACT_METHOD    one of the five names below; COMPACT_BY_workgroup by default
//   COMPACT_LAYOUT    local_size_x = 256 by default
#ifndef COMPACT_METHOD_GLSL
#define COMPACT_METHOD_GLSL

// Each ends in the name of its file.
#define COMPACT_BY_invocation 1
#define COMPACT_BY_subgroup_khr 2
#define COMPACT_BY_subgroup_arb 3
#define COMPACT_BY_workgroup 4
#define COMPACT_BY_workgroup_stable 5

#ifndef COMPACT_METHOD
#define COMPACT_METHOD COMPACT_BY_workgroup
#endif
#ifndef COMPACT_LAYOUT
#define COMPACT_LAYOUT local_size_x = 256
#endif

#if COMPACT_METHOD == COMPACT_BY_subgroup_khr
#include "subgroup_khr.glsl"
#elif COMPACT_METHOD == COMPACT_BY_subgroup_arb
#include "subgroup_arb.glsl"
#endif

layout(COMPACT_LAYOUT) in;

#if COMPACT_METHOD == COMPACT_BY_invocation
#include "invocation.glsl"
#elif COMPACT_METHOD == COMPACT_BY_workgroup
#include "workgroup.glsl"
#elif COMPACT_METHOD == COMPACT_BY_workgroup_stable
#include "workgroup_stable.glsl"
#endif

// This invocation's number in the whole dispatch. A dispatch may be as little as
// 65,535 workgroups wide, so long lists need a second dimension.
uint itemIndex() {
    uint group = gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z);
    return group * (gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z) + gl_LocalInvocationIndex;
}

#endif
