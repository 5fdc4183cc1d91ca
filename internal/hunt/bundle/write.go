package bundle

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/glcheck/glcheck/internal/hunt/repro"
	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/picture"
	"github.com/glcheck/glcheck/internal/output/results"
)

// Version is the version of the bundle format. Files and fields may be added without raising it.
const Version = 1

const (
	manifestName = "bundle.json"
	zipComment   = "glcheck bundle"
)

// A manifest is the content of bundle.json.
type manifest struct {
	Version  int             `json:"version"`
	Glcheck  string          `json:"glcheck"`
	Case     string          `json:"case"`
	Title    string          `json:"title"`
	Driver   *results.Driver `json:"driver"`
	Verdict  judge.Verdict   `json:"verdict"`
	Rules    []string        `json:"rules"`
	Runs     int             `json:"runs"`
	Failures int             `json:"failures"`
	Portable bool            `json:"portable"` // repro.c passes on any correct driver
	Original Size            `json:"original"`
	Shrunk   Size            `json:"shrunk"`
	Files    []string        `json:"files"`
}

// Options say what a bundle tells besides the failure.
type Options struct {
	Glcheck   string // the release
	OwnWorker bool   // the user's command started the worker, perhaps on another machine
	Original  []byte // if set, the scene before it was shrunk
}

// Files returns the content of a bundle by name.
func (f *Failure) Files(ctx context.Context, options Options) (map[string][]byte, error) {
	bug, portable := expectations(ctx, f.Result, f.Driver)
	named, _ := f.rules()
	ids := []string{}
	failures, runs := f.Rate()
	bug.Heading = []string{f.Title() + ".", "", fmt.Sprintf("Seen in %d of %d runs on %s, OpenGL %s.", failures, runs, f.Driver.Renderer, f.Driver.Version)}
	for _, rule := range named {
		ids, bug.Heading = append(ids, rule.ID), append(bug.Heading, fmt.Sprintf("Rule %s of report.md: specification section %s.", rule.ID, rule.Source))
	}
	if !portable {
		bug.Heading = append(bug.Heading, "The expected values hold for this GPU only: see report.md.")
	}
	if flaky(f.Result) {
		bug.Runs = 2 * runsFor(f.Result)
	}
	if f.Verdict != judge.Fail {
		bug.Patience = cmp.Or(f.Timeout, time.Minute)
	}

	pictures := picture.Files(f.Result)
	files := map[string][]byte{shrink.FileName: f.Text, "repro.c": repro.Program(bug), "report.md": f.report(options, portable, pictures)}
	if f.ByProbe {
		delete(files, "repro.c") // it would pass on the faulty driver
	}
	if options.Original != nil {
		files["original.yaml"] = options.Original
	}
	for _, file := range pictures {
		files[file.Name] = file.Content
	}
	text, err := json.MarshalIndent(manifest{
		Version, options.Glcheck, caseName(f.Name), f.Title(), results.DriverOf(f.Driver), f.Verdict, ids, runs, failures,
		portable && !f.ByProbe, f.Original, SizeOf(f.Scene), slices.Sorted(maps.Keys(files)),
	}, "", "  ")
	files[manifestName] = append(text, '\n')
	return files, cmp.Or(err, ctx.Err())
}

// ZipName returns the archive that goes with a bundle's folder.
func ZipName(folder string) string {
	folder = filepath.Clean(folder)
	if filepath.Base(folder) == "." || filepath.Base(folder) == ".." {
		if whole, err := filepath.Abs(folder); err == nil {
			folder = whole
		}
	}
	return folder + ".zip"
}

// Claim refuses a folder, or its archive, that holds something other than a bundle.
// It returns the files of the bundle that is there.
func Claim(folder string) (earlier []string, err error) {
	if _, err := os.Lstat(ZipName(folder)); err == nil {
		archive, err := zip.OpenReader(ZipName(folder))
		if err == nil {
			defer archive.Close()
		}
		if err != nil || archive.Comment != zipComment {
			return nil, fmt.Errorf("%s was not written by glcheck; move it, or choose another --out", ZipName(folder))
		}
	}
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var m manifest
	text, err := os.ReadFile(filepath.Join(folder, manifestName))
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err != nil || m.Version == 0 || m.Glcheck == "" {
		return nil, fmt.Errorf("%s holds files and is no bundle; choose another --out", folder)
	}
	if m.Version > Version {
		return nil, fmt.Errorf("%s holds a bundle of version %d, from a newer glcheck; choose another --out", folder, m.Version)
	}
	return slices.DeleteFunc(m.Files, func(name string) bool { return name != filepath.Base(name) || !filepath.IsLocal(name) }), nil
}

// Write writes a bundle as a folder and as an archive beside it, in place of an earlier one.
func Write(folder string, files map[string][]byte) error {
	earlier, err := Claim(folder)
	if err != nil {
		return err
	}
	for _, name := range earlier {
		if files[name] == nil {
			_ = os.Remove(filepath.Join(folder, name)) // the user may have removed it already
		}
	}
	names := slices.Sorted(maps.Keys(files))
	// The manifest goes first, so that Claim accepts the folder again after an interrupted write.
	for _, name := range append([]string{manifestName}, names...) {
		if err := atomicfile.WriteBytes(filepath.Join(folder, name), files[name]); err != nil {
			return err
		}
	}
	return atomicfile.Write(ZipName(folder), func(w io.Writer) error {
		archive, now := zip.NewWriter(w), time.Now().UTC()
		top := filepath.Base(ZipName(folder))
		for _, name := range names {
			member, err := archive.CreateHeader(&zip.FileHeader{Name: top[:len(top)-len(".zip")] + "/" + name, Method: zip.Deflate, Modified: now})
			if err == nil {
				_, err = member.Write(files[name])
			}
			if err != nil {
				return err
			}
		}
		return errors.Join(archive.SetComment(zipComment), archive.Close())
	})
}
