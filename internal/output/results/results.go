// Package results reads, writes and merges results.json. Every other report is made from the [Run] that it
// holds.
package results

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/glcheck/glcheck/scene"
)

// Version is the version of the format. Fields may be added without raising it.
const Version = 1

// FileName is the name of the file within a results folder.
const FileName = "results.json"

// A Run holds the results of one run, or of several that were merged.
type Run struct {
	Version int     `json:"version"`
	Glcheck string  `json:"glcheck,omitempty"` // the release that ran it
	Driver  *Driver `json:"driver"`

	Selection Selection `json:"selection"`
	Shard     Shard     `json:"shard,omitzero"`
	NotRun    int       `json:"not_run"` // cases of the shard that have no result

	// PendingWaivers are those of --allow, kept until every case has a result.
	PendingWaivers []Waiver `json:"pending_waivers,omitempty"`

	Cases []Case `json:"cases"`
}

// A Driver names an OpenGL implementation.
type Driver struct {
	Vendor   string `json:"vendor"`
	Renderer string `json:"renderer"`
	Version  string `json:"version"`
	Context  string `json:"context,omitempty"`
}

// DriverOf returns what results keep of a driver.
func DriverOf(d *scene.Driver) *Driver { return &Driver{d.Vendor, d.Renderer, d.Version, d.Context} }

// String returns the text that a baseline's driver line is matched against.
func (d *Driver) String() string {
	if d == nil {
		return "no driver"
	}
	return d.Renderer + ", OpenGL " + d.Version
}

// DriverFor returns the driver that a case of the run was given, or nil.
func (r *Run) DriverFor(c *Case) *Driver {
	if c.Driver != nil {
		return c.Driver
	}
	return r.Driver
}

// ExitCode returns the highest exit code of any case.
func (r *Run) ExitCode() (code int) {
	for i := range r.Cases {
		code = max(code, r.Cases[i].ExitCode())
	}
	return code
}

// Write writes the run as JSON.
func (r *Run) Write(w io.Writer) error {
	whole := *r
	whole.Cases = append([]Case{}, r.Cases...) // [], not null
	for i, c := range whole.Cases {
		whole.Cases[i].Warnings = append([]Finding{}, c.Warnings...) // older results have none
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(whole)
}

// Read reads a results file, or the one in a folder.
func Read(file string) (*Run, error) {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		file = filepath.Join(file, FileName)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	run, err := parse(bytes.TrimPrefix(text, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return run, nil
}

func parse(text []byte) (*Run, error) {
	var run Run
	err := json.Unmarshal(text, &run)
	switch {
	case run.Version > Version:
		return nil, fmt.Errorf("this glcheck reads results of version %d, not %d: upgrade it", Version, run.Version)
	case err != nil:
		return nil, fmt.Errorf("these are not glcheck's results: %w", err)
	case run.Version != Version || run.Cases == nil:
		return nil, fmt.Errorf("these are not glcheck's results: they lack `\"version\": %d` or `cases`", Version)
	}
	for _, c := range run.Cases {
		if _, ok := exitCodes[c.Verdict]; !ok {
			return nil, fmt.Errorf("%s has the unknown verdict %q", c.ID, c.Verdict)
		}
	}
	return &run, nil
}
