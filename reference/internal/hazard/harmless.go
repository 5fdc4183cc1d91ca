package hazard

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// harmless reports whether two unordered accesses are no conflict after all.
func harmless(earlier, later actor) bool {
	a, b := earlier.site, later.site
	together := earlier.Command == later.Command
	switch {
	case !changes(earlier) && !changes(later):
		return true
	case a == nil || b == nil:
		return false
	case a.Access == ir.Update && b.Access == ir.Update:
		return together || a.Atomic == b.Atomic && a.Atomic.Kind == ir.Combine && !a.ResultUsed && !b.ResultUsed
	}
	return together && (isAtomicLoad(a, b) || isAtomicLoad(b, a) || isAtomicStore(a, b) || isAtomicStore(b, a))
}

func changes(a actor) bool { return a.site != nil && a.site.Changes() }

// GLSL has no atomic load or store, and spells them as plain accesses to a coherent word. Such an access is no
// race, and whether its order changes a result is found by running other schedules. But a pattern whose result
// must depend on the order is still reported as a race, since lanes that run in step would hide that
// dependence.

// isAtomicLoad reports whether a plain load may meet another invocation's change.
func isAtomicLoad(load, change *ir.Site) bool {
	switch {
	case load.Access != ir.Read:
		return false
	case change.Atomic.Kind == ir.CompareAndSwap: // the swap checks what was read
		return true
	case load.IsFlag:
		return change.Access == ir.Update || change.Coherent
	case !load.BesideAtomic || !load.Tested || change.Access != ir.Update:
		return false
	case load.Space == ir.SharedSpace: // only `if (x > best) atomicMax(best, x)` and its kin need no barrier()
		return load.IsPretest && isExtreme(change.Atomic)
	}
	// A load after an atomic that accumulates expects the final total, which is a race. After a memory
	// barrier, though, that atomic is taken to set a flag.
	return load.IsPretest || change.Atomic.Kind != ir.Combine || change.FencesBefore > 0
}

func isExtreme(op ir.AtomicOp) bool {
	return op.Kind == ir.Combine && (op.Fn == arith.UMin || op.Fn == arith.UMax || op.Fn == arith.SMin || op.Fn == arith.SMax)
}

// isAtomicStore reports whether a plain store may meet another invocation's atomic:
// it sets a flag or releases a lock. A store that resets a counter in use does neither.
func isAtomicStore(store, atomic *ir.Site) bool {
	switch {
	case store.Access != ir.Write || !store.BesideAtomic || atomic.Access != ir.Update:
		return false
	case atomic.Looks:
		return store.Space != ir.SharedSpace || atomic.Waits
	case store.Loaded != nil, atomic.Atomic == ir.AtomicOp{Fn: arith.IAdd}:
		return false
	case survives(store, atomic):
		return true
	}
	return store.FollowsAtomic || store.FencesBefore > 0 && atomic.Tested && store.Space != ir.SharedSpace
}

// survives reports whether an atomic leaves the constant of a store as it is, so that either order ends alike.
func survives(store, atomic *ir.Site) bool {
	switch op := atomic.Atomic; {
	case !store.IsConstant || op.Kind == ir.CompareAndSwap:
		return false
	case op.Kind == ir.Exchange:
		return atomic.IsConstant && atomic.Constant == store.Constant
	case atomic.IsConstant:
		return op.Fn.Function()(store.Constant, atomic.Constant, 0) == store.Constant
	case op.Fn == arith.Or || op.Fn == arith.UMax:
		return store.Constant == arith.True
	default:
		return store.Constant == 0 && (op.Fn == arith.And || op.Fn == arith.UMin)
	}
}
