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

// readFolder follows links. Visited holds the real paths of the folders so far, since links can form a circle.
func (f Finder) readFolder(folder string, visited map[string]bool) (cases []scene.Case, err error) {
	resolved, err := filepath.EvalSymlinks(folder)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return nil, err
	}
	if visited[resolved] {
		f.passOver(folder, "it is a link to a folder that has been read")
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
		switch isHidden := strings.HasPrefix(entry.Name(), "."); {
		case isHidden || entry.Name() == ResultsFolder:
		case statErr == nil && info.IsDir():
			inner, err := f.readFolder(file, visited)
			if err != nil {
				return nil, err
			}
			cases = append(cases, inner...)
		case statErr != nil && !hasSceneExtension(file) && !IsTrace(file):
			f.passOver(file, "it is a link that leads nowhere")
		case statErr != nil:
			cases = append(cases, scene.Case{ID: file, Load: func() (*scene.Scene, error) { return nil, statErr }})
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

// takes picks the files of a folder. Every YAML file counts, so that a broken scene
// cannot drop out unseen. JSON has too many other uses for that.
func (f Finder) takes(file string) bool {
	switch {
	case project.IsSettings(file):
		return false
	case !strings.EqualFold(filepath.Ext(file), ".json"):
		return hasSceneExtension(file) || IsTrace(file)
	}
	text, err := os.ReadFile(file)
	if err != nil || string(text) == scene.Schema {
		return err != nil
	}
	why := whyNoScene(bytes.TrimPrefix(text, []byte("\ufeff")))
	if why != "" {
		f.passOver(file, why)
	}
	return why == ""
}

// whyNoScene returns "" for a JSON text that is a scene, or may be a broken one.
func whyNoScene(text []byte) string {
	var top struct{ Buffers, Images, Programs json.RawMessage } // in any letter case
	if json.Valid(text) {
		_ = json.Unmarshal(text, &top) // a list leaves them empty
		if slices.ContainsFunc([]json.RawMessage{top.Buffers, top.Images, top.Programs}, func(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }) {
			return ""
		}
		return "it has no map of buffers, images or programs, so it is no scene"
	}
	// Settings with comments are common. Anything else that does not parse gets the loader's error.
	letters := bytes.ToLower(bytes.ReplaceAll(text, []byte{0}, nil)) // UTF-16 too
	for _, key := range []string{`"buffers"`, `"images"`, `"programs"`} {
		if bytes.Contains(letters, []byte(key)) {
			return ""
		}
	}
	return "it is not valid JSON, and names no buffers, images or programs"
}
