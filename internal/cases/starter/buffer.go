package starter

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
)

const (
	wordBytes = 4

	// maxRecordWords is the longest record that a buffer's `type` and `fill` spell out.
	maxRecordWords = 64

	// maxBufferWords keeps a guessed buffer quick to run.
	maxBufferWords = 1 << 22
)

// A record describes the words of a block, or of one element of its array.
type record struct {
	types  []string
	values []float64 // plausible ones

	isPadding []bool
	hasMatrix bool
}

func newRecord(bytes int) *record {
	words := bytes / wordBytes
	return &record{types: make([]string, words), values: make([]float64, words), isPadding: slices.Repeat([]bool{true}, words)}
}

var elementTypes = map[declared.Base]string{declared.Float: "float", declared.Int: "int"}

// place describes the words of a value that starts at a byte.
func (d *draft) place(r *record, name string, t *declared.Type, offset int) {
	switch {
	case t.Element != nil:
		for i := range t.Length {
			d.place(r, name, t.Element, offset+i*t.Stride)
		}
	case t.Members != nil:
		for _, member := range t.Members {
			d.place(r, member.Name, member.Type, offset+member.Offset)
		}
	case t.Base != "":
		r.hasMatrix = r.hasMatrix || t.Columns > 1
		for i, value := range d.value(name, t) {
			vector, component := i/t.Rows, i%t.Rows
			if t.RowMajor {
				vector, component = component, vector
			}
			word := (offset+vector*t.Stride)/wordBytes + component
			r.types[word], r.values[word], r.isPadding[word] = cmp.Or(elementTypes[t.Base], "uint"), value, false
		}
	}
}

// kinds returns the types of the words, as one if they agree. Padding takes the type before it.
func (r *record) kinds() []string {
	types := slices.Clone(r.types)
	for i := range types {
		if r.isPadding[i] {
			types[i] = cmp.Or(types[max(i-1, 0)], "uint")
		}
	}
	if len(slices.Compact(slices.Clone(types))) == 1 {
		return types[:1]
	}
	return types
}

// repeatingPart returns the member that makes up a block's bulk: an array at its end.
func repeatingPart(block declared.Block) (array declared.Member, ok bool) {
	last := block.Members[len(block.Members)-1]
	return last, last.Type.Element != nil && (block.Stride > 0 || last.Offset == 0)
}

func (d *draft) addStorage(block declared.Block) {
	name := d.newResource(block.Name, block.Use)
	d.bind = append(d.bind, quote(block.Name)+": "+quote(name))
	words := block.Size / wordBytes
	if block.Stride > 0 {
		elements := d.invocations() * d.plan.room * pick(d, "length "+name, 1, 2, 8, 64)
		stride := block.Stride / wordBytes
		words += stride * max(min(elements, maxBufferWords/stride), 1)
	}
	array, repeats := repeatingPart(block)
	if block.Written {
		d.noteListAndCounts(name, block)
	}
	var content string
	switch {
	case repeats && array.Offset == 0 && array.Type.Stride <= maxRecordWords*wordBytes:
		r := newRecord(array.Type.Stride)
		d.place(r, array.Name, array.Type.Element, 0)
		content = d.content(name, r, block.Use, words)
	case block.Stride == 0 && words <= maxRecordWords:
		r := newRecord(block.Size)
		d.place(r, "", &declared.Type{Members: block.Members}, 0)
		content = d.content(name, r, block.Use, words)
	default:
		content = d.headedContent(block)
	}
	d.buffers = append(d.buffers, fmt.Sprintf("%s: {length: %d, %s} # %s", quote(name), words, content, describeMembers(block.Members)))
}

// content gives floats at random. Integers may be indices or counters, so they start at zero if they are written.
func (d *draft) content(name string, r *record, use declared.Use, words int) string {
	types := r.kinds()
	zeros, fill := "type: "+flow(types), "type: "+flow(types)+", fill: "+flow(r.values)
	random := func(highest int) string { return zeros + ", " + d.random(highest) }
	hasFloats := slices.Contains(types, "float")
	var options []string
	switch {
	case r.hasMatrix:
		options = []string{fill, random(1), zeros}
	case hasFloats && words > len(r.types):
		options = []string{random(1), fill, zeros}
	case hasFloats:
		options = []string{fill, zeros}
	case use.Written:
		options = []string{zeros, random(1), fill}
	case words > len(r.types):
		fillings := []string{smallRandom: random(mostElements - 1), ascending: zeros + ", data: " + flow(d.ascending(words, len(r.types))), allZero: zeros}
		options = slices.Concat(fillings[d.plan.integers:], fillings[:d.plan.integers], []string{fill})
		if hasWord(name, "offset offsets") && d.plan.integers == smallRandom { // their differences are lengths
			options[0], options[1] = options[1], options[0]
		}
	default:
		options = []string{fill, zeros}
	}
	return pick(d, "content "+name, options...)
}

// random returns the key that fills the latest resource with numbers of its own.
func (d *draft) random(highest int) string {
	return fmt.Sprintf("random: {seed: %d, min: 0, max: %d}", len(d.names), highest)
}

// ascending gives each invocation's record an index of its own, or the start of a range of two.
func (d *draft) ascending(words, recordWords int) []int {
	numbers := make([]int, min(words, (cmp.Or(d.plan.count, d.invocations())+1)*recordWords))
	for i := range numbers {
		numbers[i] = min(d.plan.room, 2) * (i / recordWords)
	}
	return numbers
}

// headedContent serves a block that no short record describes. It gives values to the members before its array.
func (d *draft) headedContent(block declared.Block) string {
	array, repeats := repeatingPart(block)
	kind := "type: " + cmp.Or(elementTypes[block.Members[len(block.Members)-1].Type.Innermost().Base], "uint")
	if !repeats || array.Offset == 0 || array.Offset > maxRecordWords*wordBytes {
		return kind
	}
	head := newRecord(array.Offset)
	d.place(head, "", &declared.Type{Members: block.Members}, 0)
	codes := make([]uint32, len(head.values))
	for i, value := range head.values {
		codes[i] = uint32(int64(value))
		if head.types[i] == "float" {
			codes[i] = math.Float32bits(float32(value))
		}
	}
	options := []string{"type: uint, data: " + flow(codes), kind}
	if block.Written {
		slices.Reverse(options)
	}
	return pick(d, "content "+block.Name, options...)
}

func (d *draft) noteListAndCounts(name string, block declared.Block) {
	if array, repeats := repeatingPart(block); repeats {
		d.lists = append(d.lists, list{name, array.Offset / wordBytes, array.Type.Stride / wordBytes})
	}
	for _, member := range block.Members {
		if t := member.Type.Innermost(); t.Rows == 1 && (t.Base == declared.Uint || t.Base == declared.Int) {
			d.counts = append(d.counts, count{name, member.Offset / wordBytes})
		}
	}
}

func describeMembers(members []declared.Member) string {
	var parts []string
	for _, member := range members[:min(len(members), mostElements)] {
		parts = append(parts, member.Type.Name+" "+member.Name)
	}
	if len(members) > mostElements {
		parts = append(parts, "...")
	}
	return strings.Join(parts, ", ")
}

// addCounters gives one buffer to the counters of each binding.
func (d *draft) addCounters() {
	byBinding := map[int][]declared.Counter{}
	for _, c := range d.Counters {
		byBinding[c.Binding] = append(byBinding[c.Binding], c)
	}
	for _, binding := range slices.Sorted(maps.Keys(byBinding)) {
		counters := byBinding[binding]
		first := slices.IndexFunc(counters, func(c declared.Counter) bool { return c.Used })
		if first < 0 {
			continue
		}
		name, words := d.newResource(counters[first].Name, counters[first].Use), 0
		for _, c := range counters {
			words = max(words, c.Offset/wordBytes+c.Count)
			d.counts = append(d.counts, count{name, c.Offset / wordBytes})
		}
		d.buffers = append(d.buffers, fmt.Sprintf("%s: {length: %d} # the atomic counters at binding %d", quote(name), words, binding))
		d.bind = append(d.bind, quote(counters[first].Name)+": "+quote(name))
	}
}
