package recording

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/shaders"
)

// A Player is a [judge.Device] that answers from a recording.
type Player struct {
	name   string
	index  index
	driver scene.Driver
	files  map[string]*zip.File
}

// Stale is why a player refuses a scene that it has no entry for.
var Stale = judge.Stale

const maxRecordingBytes = 4 << 30

// Open reads a recording.
func Open(file string) (*Player, error) {
	if info, err := os.Stat(file); err == nil && (!info.Mode().IsRegular() || info.Size() > maxRecordingBytes) {
		return nil, fmt.Errorf("%s is not a recording: one is a file of at most %d GiB", file, maxRecordingBytes>>30)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return parse(file, data)
}

func parse(name string, data []byte) (*Player, error) {
	p := &Player{name: name, files: map[string]*zip.File{}}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s is not a recording, or is cut short; `glcheck record` makes one", name)
	}
	for _, file := range archive.File {
		p.files[file.Name] = file
	}
	file := p.files[indexName]
	switch {
	case file == nil:
		return nil, fmt.Errorf("%s is not a recording: it has no %s", name, indexName)
	case file.UncompressedSize64 > maxIndexBytes:
		return nil, fmt.Errorf("%s: its %s is over the limit of %d MiB", name, indexName, maxIndexBytes>>20)
	}
	text, err := read(file)
	if err != nil {
		return nil, p.damaged(err)
	}
	// A later version may have changed the type of a field. The decoder goes on after that error, so the
	// version is still read, and makes the better message.
	err = json.Unmarshal(text, &p.index)
	if p.index.Version != Version && (err == nil || p.index.Version != 0) {
		return nil, fmt.Errorf("%s is a recording of version %d, and this glcheck reads version %d", name, p.index.Version, Version)
	}
	err = errors.Join(err, p.checkEntries())
	if err != nil {
		return nil, p.damaged(err)
	}
	p.driver = scene.Driver(p.index.Driver)
	p.driver.Context = "recorded on " + p.driver.Context
	return p, nil
}

func (p *Player) checkEntries() error {
	for _, e := range p.index.Scenes {
		if e == nil {
			return errors.New("an entry is empty")
		}
		for _, name := range e.Resources {
			if p.files[contentFolder+name] == nil {
				return fmt.Errorf("it lacks %q", contentFolder+name)
			}
		}
	}
	return nil
}

func (p *Player) damaged(err error) error {
	return fmt.Errorf("the recording %s is damaged: %w", p.name, err)
}

func (p *Player) Driver() *scene.Driver { return &p.driver }

func (p *Player) Raster(context.Context) (int, scene.Ties, error) {
	if r := p.index.Profile.Raster; r != nil {
		return r.SubpixelBits, scene.Ties{Right: r.TiesRight, Top: r.TiesTop}, nil
	}
	return 0, scene.Ties{}, Stale
}

// Reset does nothing: no answer depends on an earlier one.
func (*Player) Reset() {}

func (p *Player) SubgroupSize(context.Context) (int, error) {
	if size := p.index.Profile.SubgroupSize; size != nil {
		return *size, nil
	}
	return 0, Stale
}

func (p *Player) SampleCount(_ context.Context, format scene.Format, asked int) (int, error) {
	if given, recorded := p.index.Profile.SampleCounts[countKey(format, asked)]; recorded {
		return given, nil
	}
	return 0, Stale
}

func (p *Player) Pattern(_ context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	if measured, recorded := p.index.Profile.patternsOf(layout)[layout.Samples]; recorded {
		return scene.SamplePattern(measured), nil
	}
	return scene.SamplePattern{}, Stale
}

// entryOf returns the entry of a scene, or nil. Older releases expanded includes under a false #if too, so it
// also tries the digest that they gave the scene.
func (p *Player) entryOf(s *scene.Scene) *entry {
	if e := p.index.Scenes[keyOf(s)]; e != nil {
		return e
	}
	if whole := (scene.Loader{Library: shaders.Library()}).WithSkippedIncludes(s); whole != nil {
		return p.index.Scenes[keyOf(whole)]
	}
	return nil
}

func (p *Player) Run(_ context.Context, s *scene.Scene) (*scene.Capture, error) {
	e := p.entryOf(s)
	switch {
	case e == nil:
		return nil, Stale
	case e.Fault != nil:
		return nil, (*worker.Fault)(e.Fault)
	}
	capture := &scene.Capture{Resources: map[string]scene.Words{}, Rejected: e.Rejected, Errors: e.Errors, Elapsed: e.Elapsed}
	for _, m := range e.Messages {
		capture.Messages = append(capture.Messages, scene.Message(m))
	}
	for _, name := range slices.Concat(s.BufferNames(), s.ImageNames()) {
		capture.Resources[name] = s.Initial(name)
		if content, changed := e.Resources[name]; changed {
			if err := unpack(p.files[contentFolder+content], capture.Resources[name]); err != nil {
				return nil, p.damaged(fmt.Errorf("`%s`: %w", name, err))
			}
		}
	}
	return capture, nil
}

// Control tells how a scene's control went. It is for [judge.Options.Recorded].
func (p *Player) Control(s *scene.Scene) *judge.Control {
	if e := p.entryOf(s); e != nil && e.Control != nil {
		return (*judge.Control)(e.Control)
	}
	return &judge.Control{Skipped: "it was not run when the recording was made"}
}
