package trace

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
)

// Frames is a range of frames, which count from 1. A bound of 0 is none.
type Frames struct{ First, Last int }

// A part is some frames of a trace as one scene. It starts with those steps
// of earlier frames that they depend on, or may race with.
type part struct {
	Frames
	scene *scene.Scene

	compared, unknown []string // the frames and readbacks, by whether they depend on a gap

	// withUnknown also has the steps that read what a gap has written. It is nil if there are none.
	withUnknown *scene.Scene

	findings, warnings []scene.Finding // of the importer, and about gaps
}

// A partSize says when a part is full. Recordings hold whole parts, so changing these would make them stale.
type partSize struct{ frames, steps, bytes int }

var usualPart = partSize{frames: 16, steps: 4096, bytes: 32 << 20}

// A splitter cuts a trace into parts.
type splitter struct {
	*history
	file    string
	source  source
	wanted  Frames
	size    partSize
	skipped func(frame int) // may be nil

	next      *apitrace.Frame // the frame that is read ahead; nil at the end
	lastFrame int             // the number of the last frame that was read
}

// A source gives the frames of a trace, and then [io.EOF].
type source interface {
	Next() (*apitrace.Frame, error)
}

func newSplitter(frames source, file string, wanted Frames, size partSize) (*splitter, error) {
	s := &splitter{history: newHistory(), file: file, source: frames, wanted: wanted, size: size}
	return s, s.advance()
}

func (s *splitter) advance() (err error) {
	if s.wanted.Last > 0 && s.lastFrame >= s.wanted.Last {
		s.next = nil
		return nil
	}
	s.next, err = s.source.Next()
	if errors.Is(err, io.EOF) {
		s.next = nil
		return nil
	}
	if err == nil {
		s.lastFrame = s.next.Number
	}
	return err
}

// maxHistory is how many bytes of steps may wait to see whether a later frame needs them.
const maxHistory = 16 << 20

// skip passes over the frames before the wanted ones, and returns the gaps that it had to settle.
func (s *splitter) skip(ctx context.Context) (gaps []*entry, err error) {
	const pruneEvery = 16
	for s.next != nil && s.next.Number < s.wanted.First {
		frame := s.next
		s.add(frame, s.file)
		if s.skipped != nil {
			s.skipped(frame.Number)
		}
		if err := errors.Join(ctx.Err(), s.advance()); err != nil {
			return nil, err
		}
		if frame.Number%pruneEvery != 0 {
			continue
		}
		s.prune(frame.Number+1, true)
		if s.pendingBytes() > maxHistory {
			settled, err := s.settle(ctx, frame.Number+1)
			if err != nil {
				return nil, err
			}
			gaps = append(gaps, settled[:min(len(settled), maxCauses)]...)
		}
	}
	return gaps, nil
}

// nextPart returns nil after the last one.
func (s *splitter) nextPart(ctx context.Context) (*part, error) {
	gaps, err := s.skip(ctx)
	if err != nil || s.next == nil {
		return nil, err
	}
	p := &part{Frames: Frames{First: s.next.Number}}
	results, err := s.fill(p)
	if err != nil {
		return nil, err
	}
	s.prune(p.First, s.next != nil)
	settled, err := s.settle(ctx, p.First)
	if err != nil {
		return nil, err
	}
	s.findGaps(s.entries)
	for _, e := range slices.Concat(gaps, settled, gapsAmong(s.entries)) {
		p.warnings = append(p.warnings, e.gapWarning())
	}
	known, unknown := s.knownEntries(s.entries)
	p.scene = s.sceneOf(known)
	if len(known)+len(gapsAmong(s.entries)) < len(s.entries) {
		p.withUnknown = s.sceneOf(s.entries)
	}
	p.compareOnly(results, unknown)
	return p, nil
}

// fill adds frames to a part until it is full, and returns their results.
func (s *splitter) fill(p *part) (results []string, err error) {
	var filled partSize
	for s.next != nil && filled.frames < s.size.frames && filled.steps < s.size.steps && filled.bytes < s.size.bytes {
		frame := s.next
		s.add(frame, s.file)
		p.Last, results = frame.Number, append(results, frame.Results...)
		p.findings, p.warnings = append(p.findings, frame.Findings...), append(p.warnings, frame.Warnings...)
		filled = partSize{filled.frames + 1, filled.steps + len(frame.Scene.Steps), filled.bytes + bytesOf(frame)}
		if err := s.advance(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// bytesOf counts what a frame adds to the memory of a part.
func bytesOf(frame *apitrace.Frame) (bytes int) {
	for i := range frame.Scene.Steps {
		bytes += uploadedBytes(&frame.Scene.Steps[i])
	}
	for _, name := range frame.Deleted { // its picture and its readbacks are among them
		if buffer := frame.Scene.Buffers[name]; buffer != nil {
			bytes += buffer.Size()
		} else if m := frame.Scene.Images[name]; m != nil {
			bytes += 4 * m.Texels() * m.Format.TexelWords()
		}
	}
	return bytes
}

// compareOnly marks as scratch data all but the results that are known.
func (p *part) compareOnly(results []string, unknown pieceSet) {
	isCompared := map[string]bool{}
	for _, name := range results {
		if unknown[name] != 0 {
			p.unknown = append(p.unknown, name)
		} else {
			p.compared, isCompared[name] = append(p.compared, name), true
		}
	}
	for _, name := range slices.Concat(p.scene.BufferNames(), p.scene.ImageNames()) {
		if !isCompared[name] {
			p.scene.Checks = append(p.scene.Checks, scene.Check{Resource: name, Ignore: true})
		}
	}
}
