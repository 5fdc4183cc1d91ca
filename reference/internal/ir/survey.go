package ir

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// Survey tells each site what surrounds it. It reads that from the fast form of
// a stage, where no check for undefined behaviour passes for a use of a value.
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
			return in.Args[4:]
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
	for _, swap := range p.Body {
		if swap.Op != Atomic || swap.Site.Atomic.Kind != CompareAndSwap {
			continue
		}
		loaded := p.forward(nil, func(in *Instr, fromArgs bool) bool {
			return fromArgs || in.Site != nil && in.Site.Access == Read && in.Site.Name == swap.Site.Name
		})
		swap.Site.SwapsLoaded = loaded[swap.Args[5]]
	}
}

func onlyLooks(in Instr, constants map[Value]uint32) bool {
	operand, comparand := in.Args[4], in.Args[5]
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

// publishingFences returns the spaces that a memory barrier can publish through
// an atomic. Right before barrier(), it adds nothing for shared memory.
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

// findElections marks the stores and atomics that a subgroup leaves to one of its
// lanes: those under a test for equality with the result of a subgroup operation,
// and those after a jump that the lanes which fail such a test take.
func (p *Program) findElections() {
	if !slices.ContainsFunc(p.Body, func(in Instr) bool { return in.SpansSubgroup() }) {
		return
	}
	shared := p.fromSubgroups()
	elects := p.forward(nil, func(in *Instr, fromArgs bool) bool {
		if in.Op != Compute {
			return false
		}
		return in.Fn == arith.Equal && anyOf(shared, in.Args) || fromArgs && in.Fn == arith.And
	})
	constants := p.constants()
	spurns := p.forward(nil, func(in *Instr, fromArgs bool) bool {
		if in.Op != Compute {
			return false
		}
		isNot := in.Fn == arith.Xor && slices.ContainsFunc(in.Args, func(v Value) bool { return constants[v] == arith.True })
		return isNot && anyOf(elects, in.Args) || fromArgs && in.Fn == arith.Or
	})
	type region struct {
		isElected bool // only one lane is in it
		isSpurned bool // all lanes but one are in it
		isLeft    bool // they jump out of it
	}
	open := []region{{}}
	for _, in := range p.Body {
		switch last := &open[len(open)-1]; {
		case in.Op.Opens():
			open = append(open, region{isElected: in.Op == If && elects[in.Args[0]], isSpurned: in.Op == If && spurns[in.Args[0]]})
		case in.Op == Leave, in.Op == Kill:
			last.isLeft = true
		case in.Op == Else, in.Op == End:
			outer := &open[len(open)-2]
			outer.isElected = outer.isElected || last.isSpurned && last.isLeft
			*last = region{isElected: last.isSpurned, isSpurned: last.isElected}
			if in.Op == End {
				open = open[:len(open)-1]
			}
		case in.Site != nil && in.Site.Changes():
			in.Site.Elected = slices.ContainsFunc(open, func(r region) bool { return r.isElected })
		}
	}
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
