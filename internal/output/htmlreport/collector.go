package htmlreport

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// Evidence is what the page shows of a case besides its verdict: images, buffers and shaders. These limits
// keep the page small. They count compressed bytes, before base64.
const (
	sharedBudget = 12 << 20 // divided evenly among the cases
	// Most cases need far less than their share. So until half of the budget is spent, any case may take this
	// much.
	pictureShare  = 512 << 10
	failureBudget = 12 << 20 // on top of that, for the first cases that go wrong
	largestShare  = 2 << 20
	smallestShare = 4 << 10
)

// spoolName is the file that holds the evidence until the page is written. It
// outlives a run that is killed, so that a resumed run has all of its pictures.
const spoolName = "report.evidence"

// A Collector keeps the evidence of a run's cases, whose captures are too large
// to hold until the end. It may be used from many goroutines.
type Collector struct {
	folder string
	share  int

	mutex sync.Mutex
	spare int // of the failure budget
	spent int
}

// NewCollector prepares to collect a number of cases in a results folder.
func NewCollector(folder string, cases int) *Collector {
	return &Collector{folder: folder, share: min(max(sharedBudget/max(cases, 1), smallestShare), largestShare), spare: failureBudget}
}

// Add stores the evidence of a result, and notes its key in what is kept of the case.
func (c *Collector) Add(result *judge.Result, kept *results.Case) error {
	if result.Scene == nil {
		return nil
	}
	packed := evidenceOf(result, c.limit(kept.Wrong()))
	if packed == nil {
		return nil
	}
	text := base64.StdEncoding.AppendEncode(nil, packed)
	kept.Evidence = keyOf(text)

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if kept.Wrong() {
		c.spare = max(c.spare-max(len(packed)-c.share, 0), 0)
	} else {
		c.spent += len(packed)
	}
	if err := os.MkdirAll(c.folder, 0o777); err != nil {
		return err
	}
	spool, err := os.OpenFile(filepath.Join(c.folder, spoolName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(spool, "\n%s %s", kept.Evidence, text) // the line break comes first, in case a kill cut the last line short
	return errors.Join(err, spool.Close())
}

// limit returns how many bytes of evidence the next case may take.
func (c *Collector) limit(isWrong bool) int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch {
	case isWrong:
		return min(c.share+c.spare/8, largestShare)
	case c.spent < sharedBudget/2:
		return max(c.share, pictureShare)
	}
	return c.share
}

// keyOf names evidence by its content, so that a case can never be shown with
// what an earlier run left behind.
func keyOf(text []byte) string {
	hash := sha256.Sum256(text)
	return hex.EncodeToString(hash[:8])
}

// readEvidence adds what a results folder holds, in its spool or in its page.
func readEvidence(folder string, byKey map[string][]byte) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	for _, name := range []string{spoolName, FileName} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for line := range bytes.Lines(content) {
			key, text, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
			// The page takes this text unescaped, and base64 cannot close an element.
			if string(key) == keyOf(text) && !bytes.ContainsRune(text, '<') {
				byKey[string(key)] = text
			}
		}
	}
	return nil
}
