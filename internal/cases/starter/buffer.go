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

// describeWords fills in the types and values of the words that a GLSL value takes, from a byte offset on.
func (d *draft) describeWords(r *record, name string, t *declared.Type, offset int) {
	switch {
	case t.Element != nil:
		for i := range t.Length {
			d.describeWords(r, name, t.Element, offset+i*t.Stride)
		}
	case t.Members != nil:
		for _, member := range t.Members {
			d.describeWords(r, member.Name, member.Type, offset+member.Offset)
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

// wordTypes returns the type of each word, or a single type if they all agree. Padding takes the type of the
// word before it.
func (r *record) wordTypes() []string {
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
		elements := d.invocations() * d.plan.elementsEach * pick(d, "length "+name, 1, 2, 8, 64)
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
		d.describeWords(r, array.Name, array.Type.Element, 0)
		content = d.content(name, r, block.Use, words)
	case block.Stride == 0 && words <= maxRecordWords:
		r := newRecord(block.Size)
		d.describeWords(r, "", &declared.Type{Members: block.Members}, 0)
		content = d.content(name, r, block.Use, words)
	default:
		content = d.contentWithHeader(block)
	}
	d.buffers = append(d.buffers, fmt.Sprintf("%s: {length: %d, %s} # %s", quote(name), words, content, describeMembers(block.Members)))
}

// content returns the `type` key of a buffer, and the key that gives it content. The first guess for floats is
// random values. Integers that shaders write may be counters or indices, so the first guess for those is
// zeros.
func (d *draft) content(name string, r *record, use declared.Use, words int) string {
	types := r.wordTypes()
	zeros, fill := "type: "+inlineList(types), "type: "+inlineList(types)+", fill: "+inlineList(r.values)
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
		fillings := []string{smallRandom: random(maxElements - 1), ascending: zeros + ", data: " + inlineList(d.ascending(words, len(r.types))), allZero: zeros}
		options = slices.Concat(fillings[d.plan.integers:], fillings[:d.plan.integers], []string{fill})
		// offsets must ascend, or the lengths between them would be negative
		if hasWord(name, "offset offsets") && d.plan.integers == smallRandom {
			options[0], options[1] = options[1], options[0]
		}
	default:
		options = []string{fill, zeros}
	}
	return pick(d, "content "+name, options...)
}

// random returns the `random` key for the resource that was added last. Each resource gets a seed of its own.
func (d *draft) random(highest int) string {
	return fmt.Sprintf("random: {seed: %d, min: 0, max: %d}", len(d.names), highest)
}

// ascending returns integers that rise from record to record. They serve as a unique index for each invocation
// or, if there is room, as the start of a range of two elements.
func (d *draft) ascending(words, recordWords int) []int {
	numbers := make([]int, min(words, (cmp.Or(d.plan.count, d.invocations())+1)*recordWords))
	for i := range numbers {
		numbers[i] = min(d.plan.elementsEach, 2) * (i / recordWords)
	}
	return numbers
}

// contentWithHeader is like content, for a block that does not repeat a short record. It gives values only to
// the members before the block's array.
func (d *draft) contentWithHeader(block declared.Block) string {
	array, repeats := repeatingPart(block)
	kind := "type: " + cmp.Or(elementTypes[block.Members[len(block.Members)-1].Type.Innermost().Base], "uint")
	if !repeats || array.Offset == 0 || array.Offset > maxRecordWords*wordBytes {
		return kind
	}
	head := newRecord(array.Offset)
	d.describeWords(head, "", &declared.Type{Members: block.Members}, 0)
	codes := make([]uint32, len(head.values))
	for i, value := range head.values {
		codes[i] = uint32(int64(value))
		if head.types[i] == "float" {
			codes[i] = math.Float32bits(float32(value))
		}
	}
	options := []string{"type: uint, data: " + inlineList(codes), kind}
	if block.Written {
		slices.Reverse(options)
	}
	return pick(d, "content "+block.Name, options...)
}

// noteListAndCounts notes which members of a written block could be an unordered list, and which its counter.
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
	for _, member := range members[:min(len(members), maxElements)] {
		parts = append(parts, member.Type.Name+" "+member.Name)
	}
	if len(members) > maxElements {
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
