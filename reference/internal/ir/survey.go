package ir

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// Survey fills in what each site's surroundings say about it. Most of that is read from the fast form of a
// stage, in which no check for undefined behaviour can be mistaken for a use of a value.
func Survey(fast, checked *Program) {
	fast.findUses()
	fast.findRelays()
	fast.findSwaps()
	fast.findWaits()
	fast.findFences()
	fast.findAtomicWords()
	fast.findSignals()
	fast.findElections()
	checked.pairModifications()
	checked.findUndefinedStores()
}

// The arguments of [Atomic] that follow the place.
const (
	operandArg   = 4
	comparandArg = 5
)

// sites returns the program's sites, in program order.
func (p *Program) sites() (sites []*Site) {
	for _, in := range p.Body {
		if in.Site != nil {
			sites = append(sites, in.Site)
		}
	}
	return sites
}

// constants returns the words of the program's constants.
func (p *Program) constants() map[Value]uint32 {
	words := map[Value]uint32{}
	for _, in := range p.Prologue {
		if in.Op == Const {
			words[in.Result] = in.N
		}
	}
	return words
}

// findUses notes what becomes of the result of each load and atomic.
func (p *Program) findUses() {
	used := p.backward(p.Outputs, func(in *Instr, _ bool) []Value { return in.Args })
	tested := p.backward(nil, func(in *Instr, wanted bool) []Value {
		switch {
		case in.Op == Atomic:
			return in.Args[operandArg:]
		case wanted, in.Op == If:
			return in.Args
		case in.Op == Compute && in.Fn == arith.Select:
			return in.Args[:1]
		}
		return nil
	})
	constants := p.constants()
	for _, in := range p.Body {
		site := in.Site
		if site == nil {
			continue
		}
		site.Tested = slices.Contains(tested[in.Result:][:in.Results], true)
		if in.Op == Atomic {
			site.ResultUsed, site.Looks = used[in.Result], onlyLooks(in, constants)
		}
		if first, end := in.stored(); first < end && len(site.Offsets) == 1 {
			site.Constant, site.IsConstant = constants[in.Args[first]]
		}
		if in.Op == Load {
			site.Needed = nil
			for i, offset := range site.Offsets {
				if used[in.Result+Value(i)] {
					site.Needed = append(site.Needed, offset)
				}
			}
		}
	}
}

// findRelays marks the atomics whose result goes through a shared variable to a test.
func (p *Program) findRelays() {
	tested := map[*glsl.Variable]bool{}
	for _, s := range p.sites() {
		if s.Space == SharedSpace && s.Access == Read && s.Tested {
			tested[s.Variable] = true
		}
	}
	if len(tested) == 0 {
		return
	}
	relayed := p.backward(nil, func(in *Instr, wanted bool) []Value {
		switch {
		case in.Op == Store && tested[in.Site.Variable]:
			return in.Args[2:]
		case wanted:
			return in.Args
		}
		return nil
	})
	for _, in := range p.Body {
		if in.Op == Atomic {
			in.Site.Relayed = relayed[in.Result]
		}
	}
}

// findSwaps marks the swaps that update what was loaded, as opposed to those that claim an empty word.
func (p *Program) findSwaps() {
	loaded := map[string][]bool{} // by name: the values that follow from a load of it
	for _, swap := range p.Body {
		if swap.Op != Atomic || swap.Site.Atomic.Kind != CompareAndSwap {
			continue
		}
		name := swap.Site.Name
		if loaded[name] == nil {
			loaded[name] = p.forward(nil, func(in *Instr, fromArgs bool) bool {
				return fromArgs || in.Site != nil && in.Site.Access == Read && in.Site.Name == name
			})
		}
		swap.Site.SwapsLoaded = loaded[name][swap.Args[comparandArg]]
	}
}

// onlyLooks reports whether an atomic's operands are such that it can never change the word.
func onlyLooks(in Instr, constants map[Value]uint32) bool {
	operand, comparand := in.Args[operandArg], in.Args[comparandArg]
	switch op := in.Site.Atomic; op.Kind {
	case Combine:
		word, isConst := constants[operand]
		keepsOnes := op.Fn == arith.And || op.Fn == arith.UMin
		keepsZeros := op.Fn == arith.IAdd || op.Fn == arith.Or || op.Fn == arith.Xor || op.Fn == arith.UMax
		return isConst && (word == 0 && keepsZeros || word == arith.True && keepsOnes)
	case CompareAndSwap:
		return operand == comparand
	default:
		return op.Kind == Peek
	}
}

// findFences notes the memory barriers before and after each site.
func (p *Program) findFences() {
	var fenced Spaces
	for _, in := range slices.Backward(p.Body) {
		if in.Op == Fence && Scope(in.Span) == DeviceScope {
			fenced |= Spaces(in.N)
		} else if in.Site != nil {
			in.Site.Fenced = fenced&in.Site.Space != 0
		}
	}
	fences, updated := 0, map[string]bool{}
	for _, in := range p.Body {
		if in.Op == Fence && Scope(in.Span) == DeviceScope {
			fences++
		} else if site := in.Site; site != nil {
			site.FencesBefore, site.FollowsAtomic = fences, updated[site.Name]
			updated[site.Name] = updated[site.Name] || site.ResultUsed
		}
	}
}

// findAtomicWords marks the plain accesses that may stand for atomic ones.
func (p *Program) findAtomicWords() {
	sites, atomics, awaited := p.sites(), map[string]bool{}, map[string]bool{}
	for _, s := range slices.Backward(sites) {
		if s.Access == Update {
			atomics[s.Name] = true
		}
		s.IsPretest = s.Access == Read && s.Tested && isPartUpdated(s.Name, atomics)
		awaited[s.Name] = awaited[s.Name] || s.Waits
	}
	for _, s := range sites {
		if s.Access == Update || !s.Coherent {
			continue
		}
		s.BesideAtomic = isPartUpdated(s.Name, atomics)
		amongAtomics := s.Volatile && s.Space != SharedSpace && len(atomics) > 0
		s.IsFlag = s.Access == Read && s.Tested && len(s.Needed) == 1 && (awaited[s.Name] || amongAtomics)
	}
}

// findSignals marks the accesses through which one invocation can order its work
// before another's. Most programs have none, and so cost the detector nothing.
func (p *Program) findSignals() {
	sites, observed, hasPlain, hasData := p.sites(), map[string]bool{}, map[string]bool{}, false
	for _, s := range sites {
		hasData = hasData || s.Access != Update && s.Coherent && s.Space != SharedSpace
		observed[s.Name] = observed[s.Name] || s.ResultUsed || s.IsFlag || s.BesideAtomic && s.Tested
		hasPlain[s.Name] = hasPlain[s.Name] || s.BesideAtomic || s.IsFlag
	}
	fenced := p.publishingFences()
	for _, s := range sites {
		isPlain := s.Access != Update
		if !observed[s.Name] || isPlain && (!s.Coherent || len(s.Offsets) > 1) {
			continue
		}
		if s.Space == SharedSpace {
			s.Signals = fenced&SharedSpace != 0
		} else {
			s.Signals = hasData && fenced&^SharedSpace != 0 || hasPlain[s.Name]
		}
	}
}

// isPartUpdated reports whether an atomic is made on what a name selects, or on a part of that.
func isPartUpdated(name string, atomics map[string]bool) bool {
	for other := range atomics {
		if rest, ok := strings.CutPrefix(other, name); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return true
		}
	}
	return false
}

// publishingFences returns the spaces of the memory barriers that could publish stores through an atomic. One
// that comes right before barrier() does not count for shared memory, which barrier() orders anyway.
func (p *Program) publishingFences() (spaces Spaces) {
	beforeBarrier := false
	for _, in := range slices.Backward(p.Body) {
		switch {
		case in.Op != Fence:
			beforeBarrier = in.Op == Barrier
		case beforeBarrier:
			spaces |= Spaces(in.N) &^ SharedSpace
		default:
			spaces |= Spaces(in.N)
		}
	}
	return spaces
}

// findUndefinedStores marks the stores of a checked program that can put an
// undefined value into memory.
func (p *Program) findUndefinedStores() {
	undefined := p.forward(func(input Input) bool { return input.Taint }, func(in *Instr, fromArgs bool) bool {
		return fromArgs && in.Site == nil || in.Op == Const && in.N > UndefinedTaint && in.N < UndefinedTaint|SharedTaint
	})
	for _, in := range p.Body {
		if in.Site != nil {
			in.Site.StoresUndefined = anyOf(undefined, in.StoredTaints())
		}
	}
}
