package hazard

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A source is one reason why a value is undefined or a NaN. A taint with [ir.SharedTaint] stands for a set of
// them.
type source struct {
	ir.Origin
	step   int
	isNaN  bool
	extent Extent
	place  scene.Position // see [Detector.placeOf]; unknown if the origin lies in a shader

	// Where the value first left its shader, if it has.
	hasLeft bool
	leftIn  int // the step
	sink    ir.Sink
	sinkPos token.Pos
	atEdge  bool // in a pixel that the triangle covers only in part
}

// A sources numbers the sources of a run, and the sets of them.
type sources struct {
	mutex   sync.Mutex
	all     []source
	numbers map[source]int
	sets    [][]int
	taints  map[string]uint32 // by the printed set
}

// taintOf returns the taint that stands for some sources.
func (t *sources) taintOf(list []source) uint32 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	set, taint := make([]int, len(list)), ir.AnyTaint|ir.SharedTaint
	for i, tr := range list {
		if _, ok := t.numbers[tr]; !ok {
			t.numbers[tr], t.all = len(t.all), append(t.all, tr)
		}
		set[i] = t.numbers[tr]
		if !tr.isNaN {
			taint |= ir.UndefinedTaint
		}
	}
	slices.Sort(set)
	seen := map[source]bool{}
	// Keep one source of each kind, or the set of a value that every frame adds to would grow without end.
	set = slices.DeleteFunc(set, func(number int) bool {
		kind := t.all[number].withoutSteps()
		isRepeat := seen[kind]
		seen[kind] = true
		return isRepeat
	})
	key := fmt.Sprint(set)
	if _, ok := t.taints[key]; !ok {
		t.taints[key], t.sets = taint|uint32(len(t.sets)), append(t.sets, set)
	}
	return t.taints[key]
}

// withoutSteps returns what a source has in common with its repeats in other steps.
func (t source) withoutSteps() source {
	t.step, t.leftIn = 0, 0
	if t.place != (scene.Position{}) {
		t.Pos = token.Pos{}
	}
	return t
}

func (d *Detector) sourcesOf(taint uint32) (list []source) {
	index := taint % ir.SharedTaint
	if taint&ir.SharedTaint == 0 {
		return []source{{Origin: d.running().Origins[index], step: d.running().Step, extent: Extent{Local: true}}}
	}
	d.sources.mutex.Lock()
	defer d.sources.mutex.Unlock()
	for _, number := range d.sources.sets[index] {
		list = append(list, d.sources.all[number])
	}
	return list
}

// A taintQuery is a question about taints whose answer holds for the running command.
type taintQuery struct {
	a, b   uint32
	pos    token.Pos
	atEdge bool
}

// cachedTaint returns the taint of some sources. It calls list only once for each query in a command.
func (w *Watcher) cachedTaint(q taintQuery, list func() []source) uint32 {
	if w.answered != w.running().first {
		w.answered, w.answers, w.lastAnswer = w.running().first, map[taintQuery]uint32{}, 0
	}
	if w.lastAnswer != 0 && q == w.lastQuery { // neighbouring lanes mostly ask the same
		return w.lastAnswer
	}
	if w.answers[q] == 0 {
		w.answers[q] = w.sources.taintOf(list())
	}
	w.lastQuery, w.lastAnswer = q, w.answers[q]
	return w.lastAnswer
}

// Join returns a taint that stands for two. An undefined value explains a NaN beside it.
func (w *Watcher) Join(a, b uint32) uint32 {
	a, b = min(a, b), max(a, b)
	if a == 0 || a == b || a < ir.UndefinedTaint && b >= ir.UndefinedTaint {
		return b
	}
	return w.cachedTaint(taintQuery{a: a, b: b}, func() []source { return append(w.sourcesOf(a), w.sourcesOf(b)...) })
}

// NaN returns the taint of a NaN that is met at a position, or that a division there makes.
func (w *Watcher) NaN(pos token.Pos, isQuotient bool) uint32 {
	origin := ir.Origin{
		Pos: pos, Rule: "NUM-9", What: "a NaN is used here, which a driver need not make or pass on",
		Mend: "find the infinity that is subtracted from another or multiplied by zero, and keep it finite; or test the value with isnan()",
	}
	q := taintQuery{pos: pos}
	if isQuotient {
		origin.What = "this divides zero by zero, or infinity by infinity, and a driver need not make a NaN of that or pass it on"
		origin.Mend, q.b = "test the divisor first, or keep it away from zero", 1
	}
	return w.cachedTaint(q, func() []source {
		return []source{{Origin: origin, step: w.running().Step, isNaN: true, extent: Extent{Local: true}}}
	})
}

// Source returns the taint of a value that the running step leaves undefined outside its shaders.
func (w *Watcher) Source(origin ir.Origin, extent Extent) uint32 {
	t := source{Origin: origin, step: w.Step(), extent: extent}
	if origin.Position() == w.steps[t.step].Position {
		t.place = withoutColumn(w.placeOf(t.step))
	}
	return w.sources.taintOf([]source{t})
}

// Carry returns what a lane's taint becomes when its value goes to memory or to an attachment.
func (w *Watcher) Carry(taint uint32, sink ir.Sink, pos token.Pos, lane int) uint32 {
	if taint == 0 {
		return 0
	}
	atEdge := w.AtEdge.Has(lane)
	return w.cachedTaint(taintQuery{a: taint, pos: pos, atEdge: atEdge}, func() []source {
		list := w.sourcesOf(taint)
		for i := range list {
			if t := &list[i]; !t.hasLeft {
				t.hasLeft, t.leftIn, t.sink, t.sinkPos, t.atEdge = true, w.Step(), sink, pos, atEdge
			}
		}
		return list
	})
}

// Undefined reports the unreliable values of some lanes, which reach a sink whose position may be unknown.
func (w *Watcher) Undefined(taints simd.Register, lanes simd.Mask, sink ir.Sink, pos token.Pos) {
	var last taintQuery
	for lane := range lanes.Lanes() {
		q := taintQuery{a: taints[lane], atEdge: w.AtEdge.Has(lane)}
		if q == last {
			continue
		}
		last = q
		for _, t := range w.sourcesOf(q.a) {
			t.atEdge = t.atEdge || !t.hasLeft && q.atEdge
			if c := t.cause(); !w.reported[c] {
				w.reported[c] = true
				w.addAt(t.step, c, w.Rank, t.finding(w.Detector, fmt.Sprintf("%s: %s reaches %s", w.who(lane), t.value(), describeSink(sink, pos))))
			}
		}
	}
}

// Exposed reports the undefined values and NaNs among some cells, each of which has perCell taints. Outcome
// says what becomes of a cell.
func (d *Detector) Exposed(taints []uint32, perCell int, outcome func(cell int) string) {
	seen := map[uint32]bool{}
	for i, taint := range taints {
		if taint == 0 || seen[taint] {
			continue
		}
		seen[taint] = true
		for _, t := range d.sourcesOf(taint) {
			d.addAt(t.step, t.cause(), 0, t.finding(d, t.value()+" "+outcome(i/perCell)))
		}
	}
}

func describeSink(sink ir.Sink, pos token.Pos) string {
	if pos.Line == nil {
		return sink.String()
	}
	return sink.String() + " at " + line(pos)
}

func (t source) value() string {
	if t.isNaN {
		return "what comes of the NaN"
	}
	return "the undefined value"
}

func (t source) cause() cause {
	c := cause{rule: t.Rule, subject: t.What, place: cmp.Or(t.place, withoutColumn(t.Position()))}
	if t.Interpolated && t.atEdge {
		c.flaw = extrapolated
	}
	return c
}

func (t source) finding(d *Detector, outcome string) *Finding {
	f := at(t.Pos, t.Rule, t.What, t.Mend)
	f.Warning, f.Extent = t.isNaN, t.extent
	if t.hasLeft {
		f.Notes = append(f.Notes, fmt.Sprintf("%s: %s reaches %s", d.StepName(t.leftIn), t.value(), describeSink(t.sink, t.sinkPos)))
	}
	f.Notes = append(f.Notes, outcome)
	if t.cause().flaw == extrapolated {
		f.blameExtrapolation()
	}
	return f
}

func (f *Finding) blameExtrapolation() {
	f.Notes = append(f.Notes, "this happens only in partly covered pixels, where an input may be evaluated outside its triangle (SM-14)")
	f.Mend = "declare the input `centroid`, which keeps it within the values of the vertices; or clamp it"
}

// Explain says in a line what has made a value with a taint undefined.
func (w *Watcher) Explain(taint uint32) string {
	first := w.sourcesOf(taint)[0]
	return fmt.Sprintf("%s (%s)", first.What, first.Rule)
}
