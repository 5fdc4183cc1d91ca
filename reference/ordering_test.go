package reference_test

import "testing"

func TestAnAtomicPublishesOnlyWhatCameBeforeItsMemoryBarrier(t *testing.T) {
	const last = "if (l == 0u && atomicAdd(count, 1u) == 7u) result[0] = total();"
	checkTwins(t, workgroups, []twin{
		{name: "last workgroup", code: "data[g] = g; memoryBarrierBuffer(); barrier();" + last},
		{name: "no barrier", code: "data[g] = g; memoryBarrierBuffer();" + last, want: "MEM-6", says: "call barrier()", omits: "coherent"},
		{name: "no memory barrier", code: "data[g] = g; barrier();" + last, want: "MEM-6", says: "memoryBarrier()", omits: "coherent"},
		{name: "the barrier of images", code: "data[g] = g; memoryBarrierImage(); barrier();" + last, want: "MEM-6", says: "memoryBarrier()"},
		{name: "the barrier of the workgroup", code: "data[g] = g; groupMemoryBarrier(); barrier();" + last, want: "MEM-6", says: "memoryBarrier()"},
		{name: "which one invocation widens", code: "data[g] = g; groupMemoryBarrier(); barrier(); if (l == 0u) memoryBarrier();" + last},
		{name: "a memory barrier in that one alone", code: "data[g] = g; barrier(); if (l == 0u) memoryBarrier();" + last, want: "MEM-6", says: "in every invocation"},
		{name: "a store after the memory barrier", code: "memoryBarrier(); data[g] = g; barrier();" + last, want: "MEM-6"},
		{name: "every invocation counts", code: "data[g] = g; memoryBarrier(); if (atomicAdd(count, 1u) == 127u) result[0] = total();"},
		{name: "one too early", code: "data[g] = g; memoryBarrier(); if (atomicAdd(count, 1u) == 126u) result[0] = total();", want: "MEM-6", says: "before `count`", omits: "memoryBarrier"},
		{name: "an atomic counter", code: "data[g] = g; memoryBarrier(); if (atomicCounterIncrement(counter) == 127u) result[0] = total();"},
		{name: "not coherent", code: "plain[g] = g; memoryBarrier(); if (atomicAdd(count, 1u) == 127u) result[0] = plain[5];", want: "MEM-6", says: "coherent buffer Plain", omits: "memoryBarrier"},
		{name: "the whole last workgroup reads", code: `data[g] = g; memoryBarrier(); barrier();
			if (l == 0u) told = atomicAdd(count, 1u); barrier(); if (told == 7u) result[l] = total();`},
		{name: "an image", code: `imageStore(picture, ivec2(g, 0), uvec4(g)); memoryBarrierImage(); barrier();
			if (l == 0u) told = imageAtomicAdd(flags, ivec2(0), 1u); barrier(); if (told == 7u) result[l] = imageLoad(picture, ivec2(l * 8u, 0)).x;`},
		{name: "a subgroup passes it on", code: `data[g] = g; memoryBarrier(); subgroupBarrier(); uint n = subgroupBallotBitCount(subgroupBallot(true)), before = 0u;
			if (subgroupElect()) before = atomicAdd(count, n);
			if (subgroupBroadcastFirst(before) + n == 128u) data[128u + g] = total();`},
		{name: "a sum by atomics", code: "atomicAdd(sum, g); memoryBarrier(); if (atomicAdd(count, 1u) == 127u) result[0] = sum;"},
		{name: "a sum by atomics with no memory barrier", code: "atomicAdd(sum, g); if (atomicAdd(count, 1u) == 127u) result[0] = sum;", want: "MEM-6", says: "memoryBarrier()"},
		{name: "two levels", code: `data[g] = g; memoryBarrier();
			if (atomicAdd(stage[w % 2u], 1u) == 63u) { memoryBarrier(); if (atomicAdd(count, 1u) == 1u) result[0] = total(); }`},
		{name: "the flag of another", code: `data[g] = g; memoryBarrier();
			if (atomicAdd(stage[w % 2u], 1u) == 63u) result[w % 2u] = data[16u - 16u * (w % 2u)];`, want: "MEM-6"},
		{name: "a tree that is climbed", code: `uint at = 128u + g; data[at] = g;
			for (; at > 1u; at /= 2u) { memoryBarrier(); if (atomicAdd(plain[at / 2u], 1u) == 0u) break; data[at / 2u] = data[at] + data[at ^ 1u]; }`},
		{name: "a tree that is climbed by the first", code: `uint at = 128u + g; data[at] = g;
			for (; at > 1u; at /= 2u) { memoryBarrier(); if (atomicAdd(plain[at / 2u], 1u) == 1u) break; data[at / 2u] = data[at] + data[at ^ 1u]; }`, want: "MEM-6"},
		{name: "within shared memory", code: "if (l == 0u) told = 0u; barrier(); s[l] = g; memoryBarrierShared(); if (atomicAdd(told, 1u) == 15u) result[w] = s[0] + s[15];"},
	})
}

func TestACoherentWordBesideAtomicsIsAtomic(t *testing.T) {
	const lock = "if (l == 0u) for (bool done = false; !done;) if (atomicCompSwap(lock, 0u, 1u) == 0u) { sum += w; "
	checkTwins(t, workgroups, []twin{
		{name: "the last resets the counter", code: "if (atomicAdd(count, 1u) == 127u) count = 0u;"},
		{name: "another of its workgroup does", code: "if (l == 0u) told = atomicAdd(count, 1u); barrier(); if (told == 7u && l == 3u) count = 0u;"},
		{name: "an earlier one does", code: "if (atomicAdd(count, 1u) == 126u) count = 0u;", want: "MEM-6"},
		{name: "the first does", code: "if (g == 0u) count = 0u; atomicAdd(count, 1u);", want: "MEM-6"},
		{name: "a maximum is reset", code: "if (g == 0u) count = 0u; atomicMax(count, g);", want: "MEM-6"},
		{name: "a lock", code: lock + "memoryBarrier(); atomicExchange(lock, 0u); done = true; }"},
		{name: "a lock that a store releases", code: lock + "memoryBarrier(); lock = 0u; done = true; }"},
		{name: "with no memory barrier", code: lock + "lock = 0u; done = true; }", want: "MEM-6", says: "memoryBarrier()", omits: "coherent"},
		{name: "released too early", code: lock + "memoryBarrier(); lock = 0u; sum++; done = true; }", want: "MEM-6"},
		{name: "a lock for all invocations", code: "for (bool done = false; !done;) if (atomicExchange(lock, 1u) == 0u) { sum += g; memoryBarrier(); lock = 0u; done = true; }"},
		{name: "a test before a maximum", code: "if (g > count) atomicMax(count, g);"},
		{name: "two such tests", code: "if (g > count) atomicMax(count, g); if (3u * l > count) atomicMax(count, 3u * l);"},
		{name: "a mark that is set both ways", code: "if (l == 0u) count = 1u; else atomicOr(count, 1u);"},
		{name: "a mark that is lost", code: "if (l == 0u) count = 1u; else atomicOr(count, 2u);", want: "MEM-6"},
		{name: "in an image", code: "if (g > imageLoad(flags, ivec2(0)).x) imageAtomicMax(flags, ivec2(0), g);"},
		{name: "in shared memory", code: "if (l == 0u) told = 0u; barrier(); if (g > told) atomicMax(told, g); barrier(); result[g] = told;"},
		{name: "not coherent", code: "if (g > plain[0]) atomicMax(plain[0], g);", want: "MEM-6", says: "coherent"},
		{name: "a test before a mark", code: "if ((count & 1u << w) == 0u) atomicOr(count, 1u << w);"},
		{name: "a test after a maximum", code: "atomicMax(count, g); if (g == count) result[g] = 1u;", want: "MEM-6"},
		{name: "a count in progress", code: "result[g] = count; atomicAdd(count, 1u);", want: "MEM-6"},
		{name: "a shared count in progress", code: "if (l == 0u) told = 0u; barrier(); atomicAdd(told, 1u); for (uint i = 0u; i < told; i++) result[g]++;", want: "MEM-6"},
		{name: "a member that is copied and dropped", code: "Node copy = node; atomicOr(node.marks, g); result[g] = copy.key;"},
		{name: "a member that is copied and used", code: "Node copy = node; atomicOr(node.marks, g); result[g] = copy.marks;", want: "MEM-6"},
	})
}

func TestWaitingNeedsATicket(t *testing.T) {
	const (
		ticket  = "if (l != 0u) return; uint t = atomicAdd(count, 1u), v = 0u;\n"
		byGroup = "if (l != 0u) return; uint t = w, v = 0u;\n"
		chain   = "if (t > 0u) do v = atomicOr(flag[t - 1u], 0u); while (v == 0u);\natomicExchange(flag[t], v + 1u);"
		plain   = "if (t > 0u) while (flag[t - 1u] == 0u) {}\ndata[t] = t > 0u ? data[t - 1u] + 1u : 1u;"

		lookBack = `data[t] = 1u; memoryBarrier(); atomicExchange(flag[t], 1u);
			for (int p = int(t) - 1; p >= 0;) {
				uint state = atomicAdd(flag[p], 0u);
				if (state == 2u) { v += data[8 + p]; break; } else if (state == 1u) { v += data[p]; p--; }
			}
			data[8u + t] = v + 1u; memoryBarrier(); atomicExchange(flag[t], 2u);`
	)
	checkTwins(t, workgroups, []twin{
		{name: "a chained scan", code: ticket + chain, want: "MEM-12?", says: "forward progress"},
		{name: "by the workgroup's number", code: byGroup + chain, want: "MEM-6!", says: "atomic counter"},
		{name: "plain flags", code: ticket + plain + "memoryBarrier(); flag[t] = 1u;", want: "MEM-12?"},
		{name: "plain flags by the workgroup's number", code: byGroup + plain + "memoryBarrier(); flag[t] = 1u;", want: "MEM-6!"},
		{name: "plain flags with no memory barrier", code: ticket + plain + "flag[t] = 1u;", want: "MEM-12? MEM-6", says: "memoryBarrier()"},
		{name: "a first look before the loop", code: ticket + "if (t > 0u) { v = flag[t - 1u]; while (v == 0u) v = flag[t - 1u]; } flag[t] = v + 1u;", want: "MEM-12?"},
		{name: "rounds that are counted", code: ticket + "uint n = 0u; while (t > 0u && flag[t - 1u] == 0u) n++; flag[t] = 1u; scratch[t] = n;", want: "MEM-12?"},
		{name: "a fallback in place of waiting", code: ticket + `for (uint p = 0u; p < t; p++) v += state[p] != 0u ? data[p] : p;
			data[t] = t; memoryBarrier(); state[t] = 1u; result[t] = v;`},
		{name: "decoupled look-back", code: ticket + lookBack, want: "MEM-12?"},
		{name: "decoupled look-back by the workgroup's number", code: byGroup + lookBack, want: "MEM-6!"},
		{name: "the whole workgroup waits", code: `if (l == 0u) s[0] = atomicAdd(count, 1u); barrier(); uint t = s[0], v = 0u;
			while (t > 0u && v == 0u) { if (l == 0u) told = atomicOr(flag[t - 1u], 0u); barrier(); v = told; barrier(); }
			if (l == 0u) atomicExchange(flag[t], v + 1u);`, want: "MEM-12?"},
		{name: "all workgroups meet", code: "if (l == 0u) { atomicAdd(count, 1u); while (atomicAdd(count, 0u) < 8u) {} }", want: "MEM-6!"},
		{name: "a ticket lock", code: ticket + "while (serving != t) {} sum += w; memoryBarrier(); serving = t + 1u;", want: "MEM-12?"},
		{name: "one lane of each workgroup spins", code: "if (l == 0u) { while (atomicCompSwap(lock, 0u, 1u) != 0u) {} sum += w; memoryBarrier(); atomicExchange(lock, 0u); }", want: "MEM-12?"},
		{name: "all lanes spin", code: "while (atomicCompSwap(lock, 0u, 1u) != 0u) {} sum += w; memoryBarrier(); atomicExchange(lock, 0u);", want: "MEM-6!"},
		{name: "a swap that is retried", code: "uint old; do old = sum; while (atomicCompSwap(sum, old, old + g) != old);"},
		{name: "a hash table", code: "for (uint at = g % 7u; atomicCompSwap(scratch[at], 0u, g + 1u) != 0u;) at = (at + 1u) % 128u;"},
		{name: "a queue of jobs", code: "for (uint job; (job = atomicAdd(count, 1u)) < 128u;) result[job] = job;"},
		{name: "jobs for whole workgroups", code: `for (;;) { if (l == 0u) told = atomicAdd(count, 1u); barrier(); uint job = told; barrier();
			if (job >= 8u) break; if (data[16u * job + l] == 0u) data[16u * job + l] = 1u; }`},
		{name: "rounds until nothing changes", code: `s[l] = l; for (bool again = true; again;) { barrier(); uint least = s[l / 2u]; told = 0u; barrier();
			if (least < s[l]) { s[l] = least; told = 1u; } barrier(); again = told != 0u; } result[g] = s[l];`},
		{name: "a count in shared memory", code: "s[l] = 0u; while (s[l] < l) s[l]++; result[g] = s[l];"},
		{name: "a search", code: "uint low = 0u, high = 8u; while (low < high) { uint m = (low + high) / 2u; if (data[m] < g) low = m + 1u; else high = m; } data[8u + g] = low;"},
	})
}

func TestLocksInFragmentShaders(t *testing.T) {
	const (
		try    = "while (!done) if (imageAtomicExchange(lock, p, 1u) == 0u) {\n"
		unlock = "\nimageAtomicExchange(lock, p, 0u); done = true; }"
		real   = "bool done = gl_HelperInvocation;"
	)
	checkTwins(t, layers, []twin{
		{name: "a lock that is tried", code: real + try + "ADD(sum); memoryBarrier();" + unlock},
		{name: "and released by a store", code: real + try + "ADD(sum); memoryBarrier(); imageStore(lock, p, uvec4(0)); done = true; }"},
		{name: "no memory barrier", code: real + try + "ADD(sum);" + unlock, want: "IL-6", says: "memoryBarrier()", omits: "coherent"},
		{name: "not coherent", code: real + try + "ADD(plain); memoryBarrier();" + unlock, want: "IL-6", says: "coherent", omits: "memoryBarrier"},
		{name: "a lock for each layer", code: real + "while (!done) if (imageAtomicExchange(lock, ivec2(layer, 0), 1u) == 0u) {" +
			"ADD(sum); memoryBarrier(); imageAtomicExchange(lock, ivec2(layer, 0), 0u); done = true; }", want: "IL-6"},
		{name: "helpers enter", code: "bool done = false;" + try + "ADD(sum); memoryBarrier();" + unlock, want: "MEM-12?!", says: "helper"},
		{name: "helpers enter a retried swap", code: `uint one = uint(dFdx(gl_FragCoord.x)), now = 0u, guess;
			do { guess = now; now = imageAtomicCompSwap(sum, p, guess, guess + one); } while (now != guess);`, want: "MEM-12?!", says: "helper"},
		{name: "a spin", code: `if (gl_HelperInvocation) return;
			while (imageAtomicCompSwap(lock, p, 0u, 1u) != 0u) {} ADD(sum); memoryBarrier(); imageAtomicExchange(lock, p, 0u);`, want: "MEM-12?!", says: "in step"},
		{name: "a spin after a first try", code: `if (gl_HelperInvocation) return; uint held = imageAtomicExchange(lock, p, 1u);
			while (held != 0u) held = imageAtomicExchange(lock, p, 1u);
			ADD(sum); memoryBarrier(); imageAtomicExchange(lock, p, 0u);`, want: "MEM-12?!", says: "in step"},
		{name: "a spin that breaks out", code: `if (gl_HelperInvocation) return; for (;;) { if (imageAtomicExchange(lock, p, 1u) != 0u) continue; break; }
			ADD(sum); memoryBarrier(); imageAtomicExchange(lock, p, 0u);`, want: "MEM-12?!", says: "in step"},
		{name: "a real lane is elected", code: "if (!gl_HelperInvocation && p.x == 2) { uint all = subgroupOr(4u); if (subgroupElect()) atomicOr(bits, all); }"},
		{name: "a helper may be", code: "uint all = subgroupOr(4u); if (subgroupElect()) atomicOr(bits, all);", want: "MEM-10?", says: "helper"},
		{name: "the others return", code: "uint all = subgroupOr(4u); if (!subgroupElect()) return; atomicOr(bits, all);", want: "MEM-10?", says: "helper"},
		{name: "the others take the branch", code: "uint all = subgroupOr(4u); if (!subgroupElect()) {} else atomicOr(bits, all);", want: "MEM-10?"},
		{name: "helpers return first", code: "if (gl_HelperInvocation) return; uint all = subgroupOr(4u); if (!subgroupElect()) return; atomicOr(bits, all);"},
		{name: "the others go on too", code: "uint all = 4u; if (!subgroupElect()) all = 12u; atomicOr(bits, all & 4u);"},
		{name: "a helper is", code: "if (p.x == 3 || p == ivec2(2)) { uint all = subgroupOr(4u); if (subgroupElect()) atomicOr(bits, all); }", want: "MEM-10", says: "helper"},
	})
}

func TestAtomicsAreAdvisedOnlyWhereTheyWouldMendTheRace(t *testing.T) {
	checkTwins(t, workgroups, []twin{
		{name: "a lost update", code: "plain[l] += g;", want: "MEM-6", says: "use an atomic function"},
		{name: "in shared memory", code: "s[l] = 0u; barrier(); s[l / 2u] += g; barrier(); result[g] = s[l];", want: "MEM-6", says: "use an atomic function"},
		{name: "two stores", code: "plain[l] = g;", want: "MEM-6", says: "its own element", omits: "atomic"},
		{name: "a filter in place", code: "result[g] = plain[g ^ 16u]; plain[g] = g;", want: "MEM-6", says: "a second resource", omits: "atomic"},
		{name: "a reset", code: "if (g == 0u) plain[0] = 0u; atomicAdd(plain[0], 1u);", want: "MEM-6", says: "`clear`"},
		{name: "a total that is read early", code: "s[l] = 0u; barrier(); atomicAdd(s[0], g); result[g] = s[0];", want: "MEM-6", says: "barrier()", omits: "both atomic"},
	})
}

func TestEachCauseAndPlaceGetsAFinding(t *testing.T) {
	checkTwins(t, workgroups, []twin{
		{name: "one race on two lines", code: "uint v = plain[0];\nplain[0] = v + g;", want: "MEM-6"},
		{name: "two races in one buffer", code: "plain[0] += g;\nplain[1] += g;", want: "MEM-6 MEM-6"},
		{name: "two loads past the end", code: "result[g] = plain[g + 1u];\nresult[g] += plain[g + 2u];", want: "MEM-7 MEM-7"},
		{name: "a bad index and a race", code: "result[g] = uvec3(1, 2, 3)[g % 4u];\nplain[0] += g;", want: "MEM-6 MEM-7"},
		{name: "two undefined values in one sum", code: "uint a = 1u << g;\nuint b = 7u / l;\nresult[g] = a + b;", want: "VAL-2 VAL-2"},
		{name: "a race whose value is dropped", code: "uint v = plain[g ^ 16u];\nplain[g] = g;", want: "MEM-6?"},
		{name: "beside one that counts", code: "uint v = plain[g ^ 16u];\nplain[g] = g;\nresult[g] = plain[g ^ 32u];", want: "MEM-6 MEM-6?"},
		{name: "a race in scratch data", code: "scratch[0] += g;", want: "MEM-6?"},
		{name: "which is used", code: "scratch[0] += g; result[g] = scratch[0];", want: "MEM-6"},
		{name: "a dropped load that may fault", code: "uint v = plain[g + 1u]; if (g < 127u) result[g] = v;", want: "MEM-7"},
		{name: "a barrier() with no memory barrier", code: "data[g] = g; barrier(); result[g] = data[g ^ 1u];", want: "MEM-6", says: "memoryBarrier()", omits: "coherent"},
		{name: "a memory barrier with no barrier()", code: "data[g] = g; memoryBarrier(); result[g] = data[g ^ 1u];", want: "MEM-6", says: "call barrier()", omits: "memoryBarrier"},
		{name: "both with no coherent", code: "plain[g] = g; memoryBarrier(); barrier(); result[g] = plain[g ^ 1u];", want: "MEM-6", says: "coherent", omits: "call "},
	})
}
