package recording

import (
	"archive/zip"
	"compress/flate"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A Recorder wraps a device, and records the results of measuring it. Runs of scenes are recorded through
// [Recorder.Add] instead, since only the judge knows which of a case's runs to keep.
type Recorder struct {
	judge.Device

	mutex    sync.Mutex
	index    index
	contents map[string]packed
}

// NewRecorder starts an empty recording of a device.
func NewRecorder(device judge.Device) *Recorder {
	return &Recorder{Device: device, contents: map[string]packed{}, index: index{
		Version: Version, Driver: driver(*device.Driver()), Scenes: map[string]*entry{},
		Profile: profile{SampleCounts: map[string]int{}, Patterns: map[int]pattern{}, BarePatterns: map[int]pattern{}},
	}}
}

// note applies a change to the recorded profile, unless err is set. It returns err.
func (r *Recorder) note(err error, change func(*profile)) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err == nil {
		change(&r.index.Profile)
	}
	return err
}

func (r *Recorder) Raster(ctx context.Context) (int, scene.Ties, error) {
	bits, ties, err := r.Device.Raster(ctx)
	return bits, ties, r.note(err, func(p *profile) { p.Raster = &raster{bits, ties.Right, ties.Top} })
}

func (r *Recorder) SubgroupSize(ctx context.Context) (int, error) {
	size, err := r.Device.SubgroupSize(ctx)
	return size, r.note(err, func(p *profile) { p.SubgroupSize = &size })
}

func (r *Recorder) SampleCount(ctx context.Context, format scene.Format, asked int) (int, error) {
	given, err := r.Device.SampleCount(ctx, format, asked)
	return given, r.note(err, func(p *profile) { p.SampleCounts[countKey(format, asked)] = given })
}

func (r *Recorder) Pattern(ctx context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	measured, err := r.Device.Pattern(ctx, layout)
	return measured, r.note(err, func(p *profile) { p.patternsOf(layout)[layout.Samples] = pattern(measured) })
}

// Add records what the driver did in a case, if the case reached it. It may be
// called from many goroutines.
func (r *Recorder) Add(result *judge.Result) {
	if result.Runs == 0 {
		return
	}
	e := &entry{ID: result.ID, Control: (*control)(result.Control)}
	got := result.Driver
	switch {
	case got != nil:
		e.Resources, e.Rejected, e.Errors, e.Elapsed = map[string]string{}, got.Rejected, got.Errors, result.DriverTime
		for _, m := range got.Messages {
			e.Messages = append(e.Messages, message(m))
		}
		for _, name := range keptResources(result.Scene) {
			if content := got.Resources[name]; !slices.Equal(content, result.Scene.Initial(name)) {
				e.Resources[name] = r.store(content, strides(result.Scene, name))
			}
		}
	case result.Verdict == judge.Crash || result.Verdict == judge.Timeout:
		e.Fault = &fault{result.Reason, result.Output, result.Verdict == judge.Timeout}
	default:
		return
	}
	key := keyOf(result.Scene)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	// Cases that differ only in their checks share an entry, and a failure must not be lost.
	if r.index.Scenes[key] == nil || result.Verdict != judge.Pass {
		r.index.Scenes[key] = e
	}
}

// store adds a resource's content unless it is there already, and returns its name.
func (r *Recorder) store(content scene.Words, strides []int) string {
	sum := sha256.Sum256(content.Bytes())
	name := hex.EncodeToString(sum[:8])
	r.mutex.Lock()
	_, stored := r.contents[name]
	r.mutex.Unlock()
	if !stored {
		file := pack(content, strides)
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.contents[name] = file
	}
	return name
}

// Keep copies the entries of an earlier recording of the same driver, except those of the cases that are about
// to be recorded again. It must be called before the device is used.
func (r *Recorder) Keep(earlier *Player, isReplaced func(id string) bool) error {
	if was, is := earlier.Driver(), r.Driver(); was.Renderer != is.Renderer || was.Version != is.Version {
		return fmt.Errorf("%s is a recording of %s, %s, and not of this driver", earlier.name, was.Renderer, was.Version)
	}
	maps.Copy(r.index.Profile.SampleCounts, earlier.index.Profile.SampleCounts)
	maps.Copy(r.index.Profile.Patterns, earlier.index.Profile.Patterns)
	maps.Copy(r.index.Profile.BarePatterns, earlier.index.Profile.BarePatterns)
	for key, e := range earlier.index.Scenes {
		if isReplaced(e.ID) {
			continue
		}
		r.index.Scenes[key] = e
		for _, name := range e.Resources {
			file := earlier.files[contentFolder+name]
			raw, err := file.OpenRaw()
			if err != nil {
				return earlier.damaged(err)
			}
			data, err := io.ReadAll(raw)
			if err != nil {
				return earlier.damaged(err)
			}
			r.contents[name] = packed{file.FileHeader, data}
		}
	}
	return nil
}

// Scenes returns the number of scenes recorded so far.
func (r *Recorder) Scenes() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.index.Scenes)
}

// Write writes the recording.
func (r *Recorder) Write(w io.Writer) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	text, err := json.MarshalIndent(r.index, "", "\t")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	add := func(name string, file packed) error {
		file.header.Name = name
		w, err := archive.CreateRaw(&file.header)
		if err == nil {
			_, err = w.Write(file.data)
		}
		return err
	}
	if err := add(indexName, deflate(text, flate.BestCompression)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(r.contents)) {
		if err := add(contentFolder+name, r.contents[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
