package run

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// JournalName is the name of the journal within a results folder.
const JournalName = "journal.jsonl"

// A Journal is the file from which a killed run is resumed. It gains a line for each result. It also notes
// which case is on the driver: a case that takes the whole machine down would otherwise do so on every
// attempt, and the run would never end. A nil journal keeps nothing.
type Journal struct {
	finished map[string]entry // the results of earlier attempts, by case id
	deaths   map[string]int   // by case id, how many attempts died while it was on the driver

	mutex sync.Mutex
	file  *os.File
	err   error // of the first write that failed
}

// An entry is one line of the journal. Each attempt starts with an entry that holds only its settings.
type entry struct {
	Settings string        `json:"glcheck,omitempty"`
	OnDriver *string       `json:"on_driver,omitempty"` // an id, or "" once the driver has answered
	Case     *results.Case `json:"case,omitempty"`
	Scene    string        `json:"scene,omitempty"`   // the digest of the case's scene
	Timeout  time.Duration `json:"timeout,omitempty"` // the time limit that the case had
}

// OpenJournal starts a journal or, to resume, continues the one in the file. The settings describe everything
// besides its scene that a case's result depends on. A run cannot be resumed with other settings.
func OpenJournal(file, settings string, resume bool) (*Journal, error) {
	j := &Journal{finished: map[string]entry{}, deaths: map[string]int{}}
	var content []byte
	var err error
	if resume {
		content, err = os.ReadFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err := j.replay(content, settings); err != nil {
			return nil, err
		}
	}
	if err := atomicfile.WriteBytes(file, append(content, entry{Settings: settings}.line()...)); err != nil {
		return nil, err
	}
	j.file, err = os.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
	return j, err
}

// replay reads what earlier attempts have written.
func (j *Journal) replay(content []byte, settings string) error {
	onDriver := ""
	for line := range bytes.Lines(content) {
		var e entry
		if err := json.Unmarshal(line, &e); err != nil {
			continue // the kill came in the middle of this line
		}
		switch {
		case e.Settings != "" && e.Settings != settings:
			return fmt.Errorf("cannot resume: the run began with\n  %s\nand this is\n  %s", e.Settings, settings)
		case e.Settings != "":
			j.deaths[onDriver]++
			onDriver = ""
		case e.OnDriver != nil:
			onDriver = *e.OnDriver
		case e.Case != nil:
			j.finished[e.Case.ID] = e
		}
	}
	j.deaths[onDriver]++
	return nil
}

// line returns the entry as text. The line break comes first, in case a kill has left the previous line
// unfinished.
func (e entry) line() []byte {
	text, _ := json.Marshal(e) // an entry holds nothing that JSON lacks
	return append([]byte{'\n'}, text...)
}

// Finished returns how many results the journal held when it was opened.
func (j *Journal) Finished() int { return len(j.finished) }

// Close closes the journal, and removes it if there is nothing left to resume.
func (j *Journal) Close(complete bool) error {
	if err := j.file.Close(); err != nil || !complete {
		return err
	}
	if err := os.Remove(j.file.Name()); !errors.Is(err, fs.ErrNotExist) { // another run may share the folder
		return err
	}
	return nil
}

func (j *Journal) write(e entry, durable bool) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.err == nil {
		_, j.err = j.file.Write(e.line())
	}
	if j.err == nil && durable {
		j.err = j.file.Sync()
	}
	return j.err
}

func (j *Journal) record(c *results.Case, s *scene.Scene, timeout time.Duration) error {
	if j == nil || s == nil {
		return nil
	}
	return j.write(entry{Case: c, Scene: digest.Whole(s), Timeout: timeout}, false)
}

// suspect reports whether an earlier attempt died with a case on the driver.
func (j *Journal) suspect(id string) bool { return j != nil && j.deaths[id] > 0 }

// recall returns a case's result from an earlier attempt, if that still holds. It does not if the scene has
// changed, if the scene has golden images, which may have changed, or if the case timed out and now has more
// time.
//
// A case that was on the driver when two attempts died gets the verdict crash. A single death proves nothing:
// it may have been a power cut.
func (j *Journal) recall(id string, s *scene.Scene, timeout time.Duration) (results.Case, bool) {
	if j == nil || s == nil {
		return results.Case{}, false
	}
	if e, ok := j.finished[id]; ok && e.Scene == digest.Whole(s) && len(s.Goldens) == 0 {
		hasMoreTime := timeout == 0 || timeout > e.Timeout
		return *e.Case, e.Case.Verdict != judge.Timeout || !hasMoreTime
	}
	return results.CaseOf(&judge.Result{
		ID: id, Verdict: judge.Crash, Blame: judge.BlameDriver,
		Reason: "the whole run died twice while the driver had this case",
	}), j.deaths[id] > 1
}

type caseKey struct{}

func withCase(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, caseKey{}, id)
}

// Watch returns a device that notes in the journal which case it is running.
func (j *Journal) Watch(device judge.Device) judge.Device {
	return &watched{Device: device, journal: j}
}

// watched is the device that [Journal.Watch] returns.
type watched struct {
	judge.Device
	journal *Journal
	last    string // the case of the previous run
}

// Run ignores a failed write, which must not turn into a verdict on the driver. [Journal.record] reports it
// later.
func (w *watched) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	id, _ := ctx.Value(caseKey{}).(string)
	// Syncing is slow, so it is done once for each case, and only on hardware: software cannot take the machine down.
	durable := id != w.last && !w.Driver().Software
	_ = w.journal.write(entry{OnDriver: &id}, durable)
	w.last = id
	capture, err := w.Device.Run(ctx, s)
	_ = w.journal.write(entry{OnDriver: new("")}, false)
	return capture, err
}
