package catalog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
	"github.com/glcheck/glcheck/scene/shadertest"
)

// readFolder returns the cases in a folder and below it. It follows links, which can form a circle, so visited
// holds the real paths of the folders that it has read.
func (f Finder) readFolder(folder string, visited map[string]bool) (cases []scene.Case, err error) {
	resolved, err := filepath.EvalSymlinks(folder)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return nil, err
	}
	if visited[resolved] {
		f.passOver(folder, "the same folder has been read under another name")
		return nil, nil
	}
	visited[resolved] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", folder, err)
	}
	for _, entry := range entries {
		file := filepath.Join(folder, entry.Name())
		info, statErr := os.Stat(file)
		switch {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == ResultsFolder:
		case statErr == nil && info.IsDir():
			inner, err := f.readFolder(file, visited)
			if err != nil {
				return nil, err
			}
			cases = append(cases, inner...)
		case statErr != nil && !hasSceneExtension(file) && !IsTrace(file):
			f.passOver(file, "it is a link that leads nowhere")
		case statErr != nil:
			cases = append(cases, failing(file, statErr))
		case f.takes(file):
			cases = append(cases, f.readFile(file)...)
		}
	}
	return cases, nil
}

func (f Finder) passOver(file, why string) {
	if f.PassedOver != nil {
		f.PassedOver(file, why)
	}
}

func hasSceneExtension(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", shadertest.Extension}, strings.ToLower(filepath.Ext(file)))
}

// takes reports whether a file that was found in a folder or by a glob holds cases. Every YAML file counts, so
// that a broken scene cannot drop out unseen. JSON has too many other uses for that, so it goes by its
// content.
func (f Finder) takes(file string) bool {
	switch {
	case !hasSceneExtension(file) && !IsTrace(file):
		return false
	case isSpecial(file):
		f.passOver(file, "it is not a regular file")
		return false
	case project.IsSettings(file):
		return false
	case !strings.EqualFold(filepath.Ext(file), ".json"):
		return true
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return true // the loader reports the error
	}
	why := whyNoScene(bytes.TrimPrefix(text, []byte("\ufeff")))
	if why != "" && !strings.HasSuffix(file, ".schema.json") { // `glcheck init` writes one, so it is no news
		f.passOver(file, why)
	}
	return why == ""
}

// whyNoScene says why a JSON text is not a scene. It returns "" if it is one, or may be a broken one.
func whyNoScene(text []byte) string {
	var top struct{ Buffers, Images, Programs json.RawMessage } // in any letter case
	if json.Valid(text) {
		_ = json.Unmarshal(text, &top) // a list leaves them empty
		if slices.ContainsFunc([]json.RawMessage{top.Buffers, top.Images, top.Programs}, func(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }) {
			return ""
		}
		return "it has no map of buffers, images or programs, so it is no scene"
	}
	// Editors' settings are often JSON with comments. Text that does not parse is taken for a broken scene
	// only if it names a scene's keys.
	letters := bytes.ToLower(bytes.ReplaceAll(text, []byte{0}, nil)) // UTF-16 too
	for _, key := range []string{`"buffers"`, `"images"`, `"programs"`} {
		if bytes.Contains(letters, []byte(key)) {
			return ""
		}
	}
	return "it is not valid JSON, and names no buffers, images or programs"
}

// isSpecial reports whether a file is a pipe, a device or the like, which could be read for ever.
func isSpecial(file string) bool {
	info, err := os.Stat(file)
	return err == nil && !info.Mode().IsRegular()
}
