package reference_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Random programs are made twice: as GLSL, and as closures that run one
// invocation at a time. That tests the optimiser, the register allocator and the
// execution masks against something that has none of them.

const flowWords = 6 // three variables, then an array of three

type invocation struct {
	id    uint32
	words [flowWords]uint32
	known [flowWords]bool

	usedUndefined bool
}

type jump uint8

const (
	goOn jump = iota
	breaks
	continues
	returns
)

// A term is a word, and whether it is defined.
type term struct {
	text  string
	value func(*invocation) (uint32, bool)
}

type statement struct {
	text string
	run  func(*invocation) jump
}

type generator struct {
	*rand.Rand
	loops     int
	functions []string
}

// sink returns a term's value where an undefined one is a fault.
func (v *invocation) sink(t term) uint32 {
	word, known := t.value(v)
	v.usedUndefined = v.usedUndefined || !known
	return word
}

func (g *generator) place() (string, func(*invocation) int) {
	if word := g.IntN(flowWords + 1); word < flowWords {
		return []string{"a", "b", "c", "list[0]", "list[1]", "list[2]"}[word], func(*invocation) int { return word }
	}
	index := g.term(0)
	return fmt.Sprintf("list[%s %% 3u]", index.text), func(v *invocation) int { return 3 + int(v.sink(index)%3) }
}

func (g *generator) term(depth int) term {
	switch n := g.Uint32N(7); {
	case depth > 0 && n < 5:
		x, y := g.term(depth-1), g.term(depth-1)
		return term{fmt.Sprintf("(%s * 3u + %s)", x.text, y.text), func(v *invocation) (uint32, bool) {
			first, firstKnown := x.value(v)
			second, secondKnown := y.value(v)
			return first*3 + second, firstKnown && secondKnown
		}}
	case n == 0:
		constant := g.Uint32N(9)
		return term{fmt.Sprint(constant, "u"), func(*invocation) (uint32, bool) { return constant, true }}
	case n < 3:
		shift := g.Uint32N(5)
		return term{fmt.Sprintf("(ID >> %d)", shift), func(v *invocation) (uint32, bool) { return v.id >> shift, true }}
	}
	text, word := g.place()
	return term{text, func(v *invocation) (uint32, bool) { i := word(v); return v.words[i], v.known[i] }}
}

func (g *generator) block(depth int, jumps []jump) statement {
	var text strings.Builder
	var list []statement
	for range 1 + g.IntN(3) {
		list = append(list, g.statement(depth, jumps))
		text.WriteString(list[len(list)-1].text + "\n")
	}
	return statement{"{\n" + text.String() + "}", func(v *invocation) jump {
		for _, s := range list {
			if j := s.run(v); j != goOn {
				return j
			}
		}
		return goOn
	}}
}

func (g *generator) statement(depth int, jumps []jump) statement {
	switch n := g.IntN(12); {
	case depth > 0 && n < 3:
		condition, then, otherwise := g.term(1), g.block(depth-1, jumps), g.block(depth-1, jumps)
		if n == 0 {
			otherwise = statement{"{}", func(*invocation) jump { return goOn }}
		}
		return statement{fmt.Sprintf("if (%s %% 5u < 2u) %s else %s", condition.text, then.text, otherwise.text), func(v *invocation) jump {
			return map[bool]statement{true: then, false: otherwise}[v.sink(condition)%5 < 2].run(v)
		}}
	case depth > 0 && n < 5:
		return g.loop(depth)
	case depth > 0 && n == 5:
		return g.selection(depth, jumps)
	case depth > 0 && n == 6:
		body := g.block(depth-1, []jump{returns})
		g.functions = append(g.functions, fmt.Sprintf("void f%d(inout uint a, inout uint list[3]) %s", len(g.functions), body.text))
		return statement{fmt.Sprintf("f%d(a, list);", len(g.functions)-1), func(v *invocation) jump { body.run(v); return goOn }}
	case n == 7:
		j := jumps[g.IntN(len(jumps))]
		return statement{[]string{breaks: "break;", continues: "continue;", returns: "return;"}[j], func(*invocation) jump { return j }}
	}
	target, word := g.place()
	value := g.term(2)
	return statement{target + " = " + value.text + ";", func(v *invocation) jump {
		i := word(v)
		v.words[i], v.known[i] = value.value(v)
		return goOn
	}}
}

func (g *generator) loop(depth int) statement {
	g.loops++
	counter := fmt.Sprint("i", g.loops)
	rounds, body := g.term(1), g.block(depth-1, []jump{breaks, continues, returns})
	text := fmt.Sprintf("for (uint %[1]s = 0u; %[1]s < %s %% 4u; %[1]s++) %[3]s", counter, rounds.text, body.text)
	return statement{text, func(v *invocation) jump {
		for i := uint32(0); i < v.sink(rounds)%4; i++ { //nolint:intrange // the body may change the limit
			if j := body.run(v); j == returns {
				return j
			} else if j == breaks {
				break
			}
		}
		return goOn
	}}
}

func (g *generator) selection(depth int, jumps []jump) statement {
	selector, inner := g.term(1), append(slices.Clone(jumps), breaks, breaks)
	clauses := []statement{g.block(depth-1, inner), g.block(depth-1, inner), g.block(depth-1, inner)}
	text := fmt.Sprintf("switch (%s %% 4u) { case 0u: %s default: %s case 1u: %s }", selector.text, clauses[0].text, clauses[1].text, clauses[2].text)
	return statement{text, func(v *invocation) jump {
		for _, clause := range clauses[[]int{0, 2, 1, 1}[v.sink(selector)%4]:] {
			if j := clause.run(v); j == breaks {
				break
			} else if j != goOn {
				return j
			}
		}
		return goOn
	}}
}

const flowShader = `layout(std430) buffer Words { uint words[]; };
#define ID gl_GlobalInvocationID.x
uint a = ID, b = 1u, %s, list[3] = uint[](4u, 5u, 6u);
%s
void body() %s
void main() { body(); words[ID] = a + 7u * b + 11u * list[0] + 13u * list[1] + 17u * list[2]; }`

func TestRandomControlFlowAgreesWithOneInvocationAtATime(t *testing.T) {
	faulty := 0
	for seed := range uint64(600) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		body, isKnown := g.block(4, []jump{returns}), seed%2 == 0
		source := fmt.Sprintf(flowShader, map[bool]string{true: "c = 2u", false: "c"}[isKnown], strings.Join(g.functions, "\n"), body.text)

		want, usedUndefined := make([]uint32, 320), false
		for id := range uint32(len(want)) {
			v := &invocation{id: id, words: [...]uint32{id, 1, 2, 4, 5, 6}, known: [...]bool{true, true, isKnown, true, true, true}}
			body.run(v)
			for i, weight := range []uint32{1, 7, 0, 11, 13, 17} {
				want[id], usedUndefined = want[id]+weight*v.words[i], usedUndefined || v.usedUndefined || weight != 0 && !v.known[i]
			}
		}
		plan := compile(t, computeScene(t, len(want)/64, len(want), source))
		checked := run(t, plan, true)
		if slices.Contains(rules(checked), "VAL-1") != usedUndefined {
			t.Fatalf("seed %d: an undefined value is used: %v, but the findings are %v\n%s", seed, usedUndefined, checked.Hazards, source)
		}
		if usedUndefined {
			faulty++
		} else if !slices.Equal(checked.Capture.Resources["words"], want) || !slices.Equal(run(t, plan, false).Capture.Resources["words"], want) {
			t.Fatalf("seed %d: the results differ\n%s", seed, source)
		}
	}
	if faulty < 50 || faulty > 250 {
		t.Errorf("%d of 300 programs with an unwritten variable use it; the generator should give both kinds", faulty)
	}
}
