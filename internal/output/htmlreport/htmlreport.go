// Package htmlreport writes report.html: one file that opens offline and shows
// the verdicts of a run with the pictures, buffers and shaders behind them.
//
// The page holds the results as JSON and the evidence of each case as a line of
// base64, which its script unpacks only when the case is looked at. That keeps
// it quick with any number of cases, and lets a merge take the lines over.
package htmlreport

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/rules"
)

// FileName is the name of the page within a results folder.
const FileName = "report.html"

// maxEvidence bounds the base64 in a page. Cases that went wrong come first.
const maxEvidence = 32 << 20

//go:embed page
var files embed.FS

// Options say what a page holds besides the results.
type Options struct {
	Flags       []string // that make `glcheck run` repeat a case
	BundleFlags []string // those of them that `glcheck bundle` takes
	Merged      []string // other results folders, or files in them, that hold evidence of these cases
}

// Write writes the page of a run into its results folder, with the evidence
// that a [Collector] or an earlier page left there.
func Write(folder string, run *results.Run, options Options) error {
	byKey := map[string][]byte{}
	for _, source := range append([]string{folder}, options.Merged...) {
		if err := readEvidence(source, byKey); err != nil {
			return err
		}
	}
	// Marshal escapes <, so that no text of a user's can close the script element.
	data, err := json.Marshal(struct {
		Run         *results.Run    `json:"run"`
		Causes      []results.Cause `json:"causes"`
		Verdicts    []judge.Verdict `json:"verdicts"`
		Rules       []rules.Rule    `json:"rules"`
		Flags       []string        `json:"flags"`
		BundleFlags []string        `json:"bundleFlags"`
	}{run, run.Causes(), results.Verdicts, rules.All(), options.Flags, options.BundleFlags})
	if err != nil {
		return err
	}
	err = atomicfile.Write(filepath.Join(folder, FileName), func(w io.Writer) error {
		return template.Must(template.ParseFS(files, "page/page.html")).Execute(w, map[string]string{
			"Style": joined("page/*.css"), "Script": joined("page/*.js"), "Data": string(data), "Evidence": evidenceLines(run, byKey),
		})
	})
	if err == nil {
		err = os.Remove(filepath.Join(folder, spoolName))
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return err
}

func joined(pattern string) string {
	var parts []string
	names, _ := fs.Glob(files, pattern) // these files are part of the program
	for _, name := range names {
		content, _ := files.ReadFile(name)
		parts = append(parts, string(content))
	}
	return strings.Join(parts, "\n")
}

func evidenceLines(run *results.Run, byKey map[string][]byte) string {
	var lines strings.Builder
	for _, wrong := range []bool{true, false} {
		for _, c := range run.Cases {
			if text := byKey[c.Evidence]; text != nil && c.Wrong() == wrong && lines.Len()+len(text) <= maxEvidence {
				fmt.Fprintf(&lines, "%s %s\n", c.Evidence, text)
				delete(byKey, c.Evidence)
			}
		}
	}
	return lines.String()
}
