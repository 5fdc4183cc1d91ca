#version 450
#define SIZE 8
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = SIZE) in;
#extension GL_KHR_shader_subgroup_vote : require // LANG-1: comes after other code
void main() {}
