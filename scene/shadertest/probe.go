package shadertest

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

var channelCounts = map[string]int{"rgb": 3, "rgba": 4}

func (p *player) probe(l *line) {
	switch {
	case l.accept("atomic counter"):
		index := 0
		if l.accept("buffer") {
			index = l.integer(0, maxUnit)
		}
		name := p.boundTo(l, scene.CounterUnit, index)
		p.probeBuffer(l, name, l.integer(0, p.scene.Buffers[name].Length-1), scene.Uint)
	case l.accept("ssbo"):
		number := choose(l, "type", elementTypes)
		name := p.boundTo(l, scene.StorageUnit, l.integer(0, maxUnit))
		p.probeBuffer(l, name, p.element(l, name), number)
	case l.accept("depth"):
		p.probeImage(l, scene.Part{Resource: depthBuffer}, scene.Rect{X: coordinate(l), Y: coordinate(l), Width: 1, Height: 1}, 1)
	case l.accept("all"):
		width, height := p.size(p.readTarget)
		p.probeImage(l, p.readTarget[0], scene.Rect{Width: width, Height: height}, choose(l, "probe", channelCounts))
	default:
		isRect, channels := l.accept("rect"), choose(l, "probe", channelCounts)
		region := scene.Rect{X: coordinate(l), Y: coordinate(l), Width: 1, Height: 1}
		if isRect {
			region.Width, region.Height = coordinate(l), coordinate(l)
		}
		p.probeImage(l, p.readTarget[0], region, channels)
	}
}

func (t *test) probesOnlyBuffers() (found bool) {
	for _, command := range t.commands {
		switch l := *command; {
		case l.accept("probe ssbo"), l.accept("probe atomic"):
			found = true
		case l.accept("probe"), l.accept("relative probe"):
			return false
		}
	}
	return found
}

func coordinate(l *line) int { return l.integer(0, maxImageSide) }

func (p *player) relativeProbe(l *line) {
	width, height := p.size(p.readTarget)
	isRect, channels := l.accept("rect"), choose(l, "probe", channelCounts)
	l.accept("int") // the image's format already says whether it holds integers
	scale := func(side int) int {
		fraction := l.float()
		if !(fraction >= 0 && fraction <= maxImageSide) {
			l.fail("%v is not a fraction of the framebuffer", fraction)
		}
		return int(float32(float32(fraction) * float32(side)))
	}
	region := scene.Rect{X: min(scale(width), width-1), Y: min(scale(height), height-1), Width: 1, Height: 1}
	if isRect {
		region.Width, region.Height = scale(width), scale(height)
	}
	p.probeImage(l, p.readTarget[0], region, channels)
}

func (p *player) probeImage(l *line, part scene.Part, region scene.Rect, channels int) {
	m := p.target(part.Resource)
	width, height := m.Size(part.View.Level)
	if region.X >= width || region.Y >= height {
		l.fail("the probe lies outside the framebuffer of %d by %d", width, height)
	}
	region.Width, region.Height = min(region.Width, width-region.X), min(region.Height, height-region.Y)
	first := m.Format.Channels()[0]
	number := scene.Float
	if first.IsInteger() {
		number = scene.Number{Encoding: first.Encoding, Bits: 32}
	}
	expected := l.numbers(number, channels)
	for channel := len(m.Format.Channels()); channel < channels; channel++ {
		if absent := []float64{0, 0, 0, 1}[channel]; expected[channel] != absent {
			l.fail("the format %s has no channel %d, which therefore reads %v", m.Format, channel, absent)
		}
	}
	expected = expected[:min(channels, len(m.Format.Channels()))]
	for channel, value := range expected {
		if clamped := min(max(value, 0), 1); first.Encoding == scene.Unorm && math.Abs(value-clamped) <= p.tolerance[channel] {
			expected[channel] = clamped
		}
	}
	check := scene.Check{Resource: part.Resource, OneOf: [][]float64{expected}, Region: &region, Level: part.View.Level, Plane: scene.EveryPlane}
	if m.Layers > 1 {
		check.Plane = part.View.Layer
	}
	check.Tolerance = slices.Max(p.tolerance[:])
	if slices.Min(p.tolerance[:]) < check.Tolerance {
		check.ChannelTolerances = p.tolerance
	}
	if region.Width > 0 && region.Height > 0 {
		p.expect(check)
	}
}

func (p *player) probeBuffer(l *line, name string, element int, number scene.Number) {
	if comparison := l.word(); comparison != "==" {
		l.unsupported("probes that compare with %s", comparison)
	}
	// Buffers hold plain words, so the check is on the bits.
	value := l.number(number)
	check := scene.Check{Resource: name, OneOf: [][]float64{{float64(number.Code(value))}}, At: element, Plane: scene.EveryPlane}
	if number == scene.Float && value == 0 { // 0 and -0 compare equal
		check.OneOf, check.Alternatives = append(check.OneOf, []float64{float64(number.Code(-value))}), true
	}
	p.inUse[name] = true
	p.expect(check)
}

// expect holds a check back until it is known whether later work may change its resource.
func (p *player) expect(check scene.Check) {
	check.Position = p.line.Origin
	p.pending, p.probed[check.Resource] = append(p.pending, check), true
}

// keepProbedContent moves the waiting checks to copies of their resources.
func (p *player) keepProbedContent() {
	work := p.line
	copies := map[string]string{}
	for _, check := range p.pending {
		if copies[check.Resource] == "" {
			p.line = &line{Line: scene.Line{Origin: check.Position}}
			kind, _, _ := strings.Cut(check.Resource, "_")
			copies[check.Resource] = p.duplicate(check.Resource, kind+"_probed")
		}
		check.Resource = copies[check.Resource]
		p.scene.Checks, p.probed[check.Resource] = append(p.scene.Checks, check), true
	}
	p.pending, p.line = nil, work
}

// duplicate adds a copy of a resource as it is now. In piglit a readback waits for all earlier work and holds
// up all later work, so the copy has a full barrier on either side.
func (p *player) duplicate(name, kind string) (duplicate string) {
	if m := p.scene.Images[name]; m != nil {
		blank := *m
		blank.Data = nil
		duplicate = p.newName(kind, imageBytes(m))
		p.scene.Images[duplicate] = &blank
	} else {
		blank := *p.scene.Buffers[name]
		blank.Data = nil
		duplicate = p.newName(kind, blank.Size())
		p.scene.Buffers[duplicate] = &blank
	}
	p.barrier(scene.AllBarriers)
	p.add(scene.Step{Copy: &scene.Transfer{From: name, To: duplicate}})
	for level := 1; p.textures[name] != nil && level < p.textures[name].drawnLevels; level++ {
		p.add(scene.Step{Copy: &scene.Transfer{From: name, To: duplicate, FromView: scene.View{Level: level}, ToView: scene.View{Level: level}}})
	}
	p.barrier(scene.AllBarriers)
	return duplicate
}

var (
	atomicCall     = regexp.MustCompile(`\b(atomic|imageAtomic)[A-Z]\w*\s*\(`)
	floatsInBuffer = regexp.MustCompile(`\bbuffer\s+\w+\s*\{[^}]*\b(float|vec\d|mat\d)|\bstruct\b`)
)

// ignoreScratch excludes two kinds of resource from the comparison between the driver and the reference:
// unprobed ones that may depend on the order of atomics, and storage buffers that may hold floats, which would
// be compared bit for bit. Their probes still count.
func (p *player) ignoreScratch() {
	hasAtomics, hasFloats := len(p.sources.find(atomicCall)) > 0, len(p.sources.find(floatsInBuffer)) > 0
	for _, name := range slices.Concat(p.scene.BufferNames(), p.scene.ImageNames()) {
		if hasAtomics && p.inUse[name] && !p.probed[name] || hasFloats && strings.HasPrefix(name, string(scene.StorageUnit)) {
			p.scene.Checks = append(p.scene.Checks, scene.Check{Position: p.start, Resource: name, Plane: scene.EveryPlane, Ignore: true})
		}
	}
}
