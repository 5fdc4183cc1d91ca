package scene

import (
	"path"
	"path/filepath"
	"strings"
)

// A Waiver accepts a finding or a warning, so that a case goes on to the driver
// and to its next finding.
type Waiver struct {
	Position Position // where the waiver is written
	Rule     RuleID
	At       Position // the file and line that it covers; line 0 covers the file, and the zero value covers all
	LastLine int      // if set, it covers the lines from At to this one
	Why      string
}

// Accepts reports whether a finding has the waiver's rule and lies in its place.
func (w Waiver) Accepts(f Finding) bool {
	return strings.EqualFold(string(w.Rule), string(f.Rule)) && w.covers(f.Position)
}

func (w Waiver) covers(p Position) bool {
	if w.At == (Position{}) {
		return true
	}
	onLine := w.At.Line == 0 || w.At.Line <= p.Line && p.Line <= max(w.At.Line, w.LastLine)
	return onLine && w.namesFile(p.File)
}

// namesFile reports whether At is the end of a file's path, in whole elements,
// or leads to the file from the folder that the waiver is written in.
func (w Waiver) namesFile(file string) bool {
	if file == "" || w.At.File == "" {
		return file == w.At.File
	}
	named := slashed(w.At.File)
	if strings.HasSuffix("/"+slashed(file), "/"+named) {
		return true
	}
	if !strings.Contains(named, "/") {
		return false
	}
	// The answer must not depend on the folder that glcheck was started in.
	full := absolute(file)
	return strings.HasSuffix("/"+full, "/"+named) || full == named || full == absolute(path.Join(path.Dir(slashed(w.Position.File)), named))
}

func slashed(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

func absolute(file string) string {
	full, err := filepath.Abs(file)
	if err != nil {
		return slashed(file)
	}
	return slashed(full)
}
