// Package recording stores a driver's results for some scenes, and plays them back as a device. That way a GPU
// can be judged on a machine that does not have it.
//
// A recording is a zip file. In it, recording.json describes the driver and its profile, and has an entry for
// each scene. The folder content/ holds each distinct buffer and image once. An entry is found by the digest
// of its scene, so a scene that has changed finds none: a recording can be stale, but it never gives the
// result of another scene.
package recording

import (
	"fmt"
	"slices"
	"time"

	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/scene"
)

// Version is the version of the format.
const Version = 1

const (
	indexName     = "recording.json"
	contentFolder = "content/"
	maxIndexBytes = 64 << 20
)

type index struct {
	Version int     `json:"version"`
	Driver  driver  `json:"driver"`
	Profile profile `json:"profile"`

	Scenes map[string]*entry `json:"scenes"` // by digest
}

type driver struct {
	Vendor         string              `json:"vendor"`
	Renderer       string              `json:"renderer"`
	Version        string              `json:"version"`
	Context        string              `json:"context"`
	Software       bool                `json:"software"`
	GLSL           int                 `json:"glsl"`
	Extensions     []string            `json:"extensions"`
	Limits         map[scene.Limit]int `json:"limits"`
	SubgroupStages []scene.Stage       `json:"subgroup_stages"`

	FormatLacks          map[scene.Format]scene.FormatLack `json:"format_lacks,omitempty"`
	NonconformantSamples []int                             `json:"nonconformant_samples,omitempty"`
}

// A profile holds the results of those measurements of the device that the recorded scenes needed.
type profile struct {
	Raster       *raster         `json:"raster"`
	SubgroupSize *int            `json:"subgroup_size"`
	SampleCounts map[string]int  `json:"sample_counts"` // by [countKey]
	Patterns     map[int]pattern `json:"patterns"`
	BarePatterns map[int]pattern `json:"bare_patterns"` // of framebuffers with no attachments
}

func (p *profile) patternsOf(layout scene.Layout) map[int]pattern {
	if layout.Bare {
		return p.BarePatterns
	}
	return p.Patterns
}

type raster struct {
	SubpixelBits int  `json:"subpixel_bits"`
	TiesRight    bool `json:"ties_right"`
	TiesTop      bool `json:"ties_top"`
}

type pattern struct {
	Shading  []scene.Point    `json:"shading"`
	Coverage []scene.Point    `json:"coverage"`
	Groups   map[int][]uint64 `json:"groups"`
}

func countKey(format scene.Format, asked int) string { return fmt.Sprint(asked, "x ", format) }

// An entry is one run of a scene: the first that failed, or else the first.
type entry struct {
	ID string `json:"id"` // of the case, for people and for updates

	// Resources names the content of each of [keptResources] that the scene changed.
	Resources map[string]string     `json:"resources,omitempty"`
	Rejected  map[string]string     `json:"rejected,omitempty"`
	Errors    map[int]scene.GLError `json:"errors,omitempty"`
	Messages  []message             `json:"messages,omitempty"`
	Elapsed   time.Duration         `json:"ns,omitempty"`

	Fault   *fault   `json:"fault,omitempty"`
	Control *control `json:"control,omitempty"`
}

type message struct {
	Step int    `json:"step"`
	Text string `json:"text"`
}

type fault struct {
	Cause   string `json:"cause"`
	Output  string `json:"output"`
	Timeout bool   `json:"timeout"`
}

// A control is a [judge.Control]. The capture of a control's run is not kept: a race makes it random, so it
// does not compress.
type control struct {
	Runs      int    `json:"runs"`
	WentWrong bool   `json:"went_wrong"`
	Skipped   string `json:"skipped,omitempty"`
}

// keyOf returns the name under which a recording holds a scene.
func keyOf(s *scene.Scene) string { return digest.Work(s, keptResources(s)) }

// keptResources lists the resources that a verdict can depend on: all but those that checks only `ignore`.
func keptResources(s *scene.Scene) []string {
	return slices.DeleteFunc(slices.Concat(s.BufferNames(), s.ImageNames()), func(name string) bool {
		ignored := false
		for _, check := range s.Checks {
			isList := check.Unordered != nil
			if check.Resource == name && (isList || len(check.OneOf) > 0) || isList && check.Unordered.Count == name {
				return false
			}
			ignored = ignored || check.Resource == name && check.Ignore
		}
		return ignored
	})
}
