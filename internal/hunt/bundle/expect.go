package bundle

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/hunt/repro"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// This file chooses the values that repro.c tests. The reference runs with the faulty driver's
// profile, but repro.c must pass on a correct driver that has another. So the reference is rerun with
// very different profiles, and repro.c tests only values that are wrong under all of them.

const (
	shownValues   = 8    // the most wrong values that are tested in each resource
	flakyValues   = 64   // further values for a flaky failure, since a race goes wrong elsewhere in each run
	examinedCells = 4096 // about how many differing cells are looked at to find the shownValues
)

// otherProfiles returns legal profiles that differ from each other as much as possible.
func otherProfiles(s *scene.Scene, own scene.Profile, largestSubgroup int) (profiles []scene.Profile) {
	const near, far = 1.0 / 64, 63.0 / 64
	places := []float32{near, far, 0.5}
	for n := range 9 { // all samples at a corner, the middle of a side, or the centre
		i, place, p := n%4, scene.Point{X: places[n%3], Y: places[n/3]}, scene.DefaultProfile()
		p.Ties, p.Seed = scene.Ties{Right: i&1 != 0, Top: i&2 != 0}, uint64(n)
		p.Arithmetic, p.Doubts = scene.PushDown+scene.Push(i), scene.PushDown+scene.Push(i)
		p.Schedule, p.Resolve = scene.Schedule(i%3), i
		p.Shading = scene.Shading{Invocations: []int{1, scene.MaxSampleCount}[i%2], Location: scene.BottomLeft + scene.Location(i)}
		p.Readings = []scene.Reading{0, scene.PerSampleDepth, scene.CentralSampleTests, ^(scene.PerSampleDepth | scene.CentralSampleTests)}[i]
		p.SubgroupSize = own.SubgroupSize
		if len(s.SubgroupSizes) == 0 {
			p.SubgroupSize = min(8<<i, max(largestSubgroup, 8))
		}
		for samples := 2; samples <= scene.MaxSampleCount; samples *= 2 {
			points := slices.Repeat([]scene.Point{place}, samples)
			p = p.WithPattern(scene.SamplePattern{Shading: points, Coverage: points})
		}
		profiles = append(profiles, p)
	}
	return profiles
}

// An expecter collects the expectations of a bug from a judged result.
type expecter struct {
	*judge.Result
	bug    *repro.Bug
	others []*scene.Capture // the reference's results under [otherProfiles]
}

// expectations returns what repro.c is to test. Portable says that every correct driver
// should pass that, and not only one with this driver's profile.
func expectations(ctx context.Context, r *judge.Result, driver *scene.Driver) (bug *repro.Bug, portable bool) {
	e := &expecter{Result: r, bug: &repro.Bug{Scene: r.Scene, Driver: driver, Errors: map[int][]scene.GLError{}}}
	plan, err := reference.Compile(r.Scene, driver)
	if err != nil || r.Reference == nil || r.Driver == nil {
		return e.bug, true
	}
	var legal map[int]reference.LegalErrors
	for _, profile := range otherProfiles(r.Scene, r.Profile, plan.MaxSubgroupSize) {
		if other, err := plan.Run(ctx, reference.Options{Profile: profile}); err == nil {
			e.others, legal = append(e.others, other.Capture), other.LegalErrors
		}
	}
	wrongCall := e.expectCalls(legal)
	wrongValue := e.expectValues()
	if wrongCall || wrongValue {
		return e.bug, true
	}
	// Nothing is wrong under every profile, so settle for what is wrong under the driver's own.
	e.others = nil
	e.expectValues()
	return e.bug, false
}

// expectCalls adds the legal errors and link results, and reports whether the driver got one wrong.
func (e *expecter) expectCalls(legal map[int]reference.LegalErrors) (wrong bool) {
	for i := range e.Scene.Steps {
		allowed, code := legal[i].Errors, e.Driver.Errors[i]
		if code == "" {
			code = scene.NoError
		}
		if len(allowed) == 0 && code != scene.NoError {
			allowed = []scene.GLError{scene.NoError}
		}
		e.bug.Errors[i], wrong = allowed, wrong || len(allowed) > 0 && !slices.Contains(allowed, code)
	}
	for name, p := range e.Scene.Programs {
		_, rejected := e.Driver.Rejected[name]
		wrong = wrong || rejected != p.ExpectLinkError
		if rejected && !p.ExpectLinkError {
			e.bug.Rejected = append(e.bug.Rejected, name)
		}
	}
	return wrong
}

// expectValues adds values and records that the driver got wrong, and reports whether it found any.
func (e *expecter) expectValues() bool {
	for _, d := range e.Differences {
		r, start := compare.ResourceOf(e.Scene, d.Resource), len(e.bug.Values)
		for i := 0; i < len(d.Cells) && len(e.bug.Values)-start < shownValues; i += len(d.Cells)/examinedCells + 1 {
			if list := e.listOf(d, d.Cells[i]); list != nil {
				e.expectRecords(r, list, d.Cells[i])
				continue
			}
			for channel := range r.Channels() {
				if v, ok := e.wrongValue(r, d, d.Cells[i], channel); ok && !slices.Contains(e.bug.Values, v) {
					e.bug.Values = append(e.bug.Values, v)
				}
			}
		}
	}
	if len(e.bug.Values)+len(e.bug.Records) == 0 {
		return false
	}
	if flaky(e.Result) && e.others != nil {
		e.expectThroughout(e.Differences[0].Resource)
	}
	return true
}

// legalRange returns the range of a value over the reference's runs.
func (e *expecter) legalRange(r *compare.Resource, name string, cell, channel int) repro.Value {
	v := repro.Value{Resource: name, Cell: cell, Channel: channel, Low: math.Inf(1), High: math.Inf(-1)}
	for _, capture := range append([]*scene.Capture{e.Reference}, e.others...) {
		value := r.Number(cell, channel).Value(r.Code(capture.Resources[name], cell, channel))
		v.Low, v.High = min(v.Low, value), max(v.High, value)
	}
	return v
}

// wrongValue returns the expectation for one channel of a differing cell, and reports whether the driver's
// value clearly fails it. Where a check lists several legal values, no one range holds just those. The
// expectation is then an illegal range around the driver's value: see [repro.Value.Legal].
func (e *expecter) wrongValue(r *compare.Resource, d compare.Difference, cell, channel int) (repro.Value, bool) {
	number, v := r.Number(cell, channel), e.legalRange(r, d.Resource, cell, channel)
	observed := number.Value(r.Code(e.Driver.Resources[d.Resource], cell, channel))
	tolerance, compared := r.Tolerance(cell, channel)
	if d.Check != nil {
		index := channel
		if e.Scene.Buffers[d.Resource] != nil {
			index = cell - d.Check.At
		}
		if index >= len(d.Check.OneOf[0]) {
			return v, false
		}
		nearest := math.Inf(1)
		var legal []string
		for _, values := range d.Check.OneOf {
			v.Low = number.Value(number.Code(values[index]))
			v.High, nearest = v.Low, min(nearest, math.Abs(observed-v.Low))
			legal = append(legal, strconv.FormatFloat(v.Low, 'g', 10, 64))
		}
		if len(d.Check.OneOf) > 1 {
			v.Low, v.High, v.Legal = observed-nearest/4, observed+nearest/4, strings.Join(legal, " or ")
			return v, nearest > tolerance
		}
		compared = true
	}
	gap := max(v.Low-observed, observed-v.High)
	if math.IsNaN(observed) {
		gap = math.Inf(1)
	}
	if number.IsInteger() || !compared {
		return v, compared && v.Low == v.High && gap > 0
	}
	wanted := margin(number, v) + tolerance
	return widened(v, min(wanted, gap/2)), gap > wanted || e.others == nil && gap > tolerance+number.Step(observed)
}

// margin returns how far to widen a range. The profiles try only a few of the legal ways to round, and
// a correct driver may take another.
func margin(number scene.Number, v repro.Value) float64 {
	size := max(math.Abs(v.Low), math.Abs(v.High))
	return v.High - v.Low + 1.5*number.Step(size) + 1e-4*max(size, 1)
}

// widened extends a range at both ends, and rounds those to short decimals.
func widened(v repro.Value, by float64) repro.Value {
	if math.IsInf(v.Low, 0) || math.IsInf(v.High, 0) {
		return v
	}
	// Digits far below the margin would only be noise.
	digits := int(max(1-math.Floor(math.Log10(by)), 0))
	short := func(value float64) float64 {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', min(digits, 60), 64), 64)
		return value
	}
	v.Low, v.High = short(v.Low-by), short(v.High+by)
	return v
}

// expectThroughout adds a checksum of a resource that has only one legal content. For any other, it adds
// values from all over the resource.
func (e *expecter) expectThroughout(name string) {
	r, content := compare.ResourceOf(e.Scene, name), e.Reference.Resources[name]
	exact := !slices.ContainsFunc(e.others, func(other *scene.Capture) bool { return !slices.Equal(other.Resources[name], content) })
	var values []repro.Value
	for cell := 0; cell < r.Cells(); cell += (r.Cells() * r.Channels() / flakyValues) | 1 {
		for channel := range r.Channels() {
			number, v := r.Number(cell, channel), e.legalRange(r, name, cell, channel)
			tolerance, compared := r.Tolerance(cell, channel)
			exact = exact && compared && number.IsInteger()
			switch {
			case !compared || e.listOf(compare.Difference{Resource: name}, cell) != nil || math.IsNaN(v.Low):
				exact = false
			case !number.IsInteger():
				values = append(values, widened(v, margin(number, v)+tolerance))
			case v.Low == v.High:
				values = append(values, v)
			}
		}
	}
	if exact {
		e.bug.Sums = append(e.bug.Sums, repro.Sum{Resource: name, Content: content})
	} else {
		e.bug.Values = append(e.bug.Values, values...)
	}
}

// listOf returns the `unordered` check of the list that a cell lies in, or nil. The list's length is the reference's.
func (e *expecter) listOf(d compare.Difference, cell int) *scene.Check {
	for i := range e.Scene.Checks {
		if check := &e.Scene.Checks[i]; check.Resource == d.Resource && check.Unordered != nil && (d.Check == nil || len(d.Check.OneOf) == 0) {
			if records, _ := e.Scene.Records(check, e.Reference); check.At <= cell && cell < check.At+records*check.Unordered.Record {
				return check
			}
		}
	}
	return nil
}

// expectRecords handles a wrong cell of an unordered list. It takes the record that the driver has there
// and the one that the reference has, and expects as many copies of each as the reference's list holds.
func (e *expecter) expectRecords(r *compare.Resource, list *scene.Check, cell int) {
	const tolerance = 1e-3
	length, full := e.Scene.Records(list, e.Reference)
	size := list.Unordered.Record
	fields := func(capture *scene.Capture, record int) (values []float64) {
		for at := list.At + record*size; len(values) < size; at++ {
			values = append(values, r.Number(at, 0).Value(r.Code(capture.Resources[list.Resource], at, 0)))
		}
		return values
	}
	for _, side := range []*scene.Capture{e.Driver, e.Reference} {
		record := repro.Record{List: list, Length: length, Fields: fields(side, (cell-list.At)/size), Tolerance: tolerance}
		copies := func(capture *scene.Capture) (n int) {
			for i := range length {
				if slices.EqualFunc(fields(capture, i), record.Fields, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
					n++
				}
			}
			return n
		}
		if len(e.bug.Records) >= shownValues || slices.ContainsFunc(e.bug.Records, func(o repro.Record) bool { return slices.Equal(o.Fields, record.Fields) }) {
			continue
		}
		observed := copies(e.Driver)
		record.Least, record.Most = copies(e.Reference), copies(e.Reference)
		if full { // the list has overflowed, so any record may be missing
			record.Least, record.Most = 0, observed-1
		}
		if (observed < record.Least || observed > record.Most) && (!full || side == e.Driver) {
			e.bug.Records = append(e.bug.Records, record)
		}
	}
}
