// Package sarif writes findings in the Static Analysis Results Interchange Format,
// version 2.1.0, which editors and code scanning services read.
package sarif

import (
	"cmp"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene"
)

const schemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// sourceRoot names the folder that paths start from.
const sourceRoot = "SRCROOT"

// A Finding is one result.
type Finding struct {
	scene.Finding
	Label     string // stands in for the rule, if there is none
	IsWarning bool
	Waived    bool
}

// These types are named after the objects of the standard.
type (
	log struct {
		Schema  string `json:"$schema"`
		Version string `json:"version"`
		Runs    []run  `json:"runs"`
	}
	run struct {
		Tool struct {
			Driver toolComponent `json:"driver"`
		} `json:"tool"`
		OriginalURIBaseIDs map[string]artifactLocation `json:"originalUriBaseIds"`
		ColumnKind         string                      `json:"columnKind"`
		Results            []result                    `json:"results"`
	}
	toolComponent struct {
		Name    string                `json:"name"`
		Version string                `json:"version,omitempty"`
		Rules   []reportingDescriptor `json:"rules"`
	}
	reportingDescriptor struct {
		ID               string  `json:"id"`
		ShortDescription message `json:"shortDescription"`
		FullDescription  message `json:"fullDescription"`
		Help             message `json:"help"`
	}
	message struct {
		Text string `json:"text"`
	}
	result struct {
		RuleID       string        `json:"ruleId"`
		RuleIndex    int           `json:"ruleIndex"`
		Level        string        `json:"level"`
		Message      message       `json:"message"`
		Locations    []location    `json:"locations"`
		Suppressions []suppression `json:"suppressions"`
	}
	location struct {
		PhysicalLocation physicalLocation `json:"physicalLocation"`
	}
	physicalLocation struct {
		ArtifactLocation artifactLocation `json:"artifactLocation"`
		Region           region           `json:"region"`
	}
	artifactLocation struct {
		URI       string `json:"uri"`
		URIBaseID string `json:"uriBaseId,omitempty"`
	}
	region struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
	}
	suppression struct {
		Kind string `json:"kind"`
	}
)

// Write writes a log with one run. Paths start at the root of the repository that
// the working directory is in, or else at that directory. Release is that of glcheck.
func Write(w io.Writer, release string, findings []Finding) error {
	root, err := repositoryRoot()
	if err != nil {
		return err
	}
	r := run{
		OriginalURIBaseIDs: map[string]artifactLocation{sourceRoot: {URI: strings.TrimSuffix(fileURI(root), "/") + "/"}},
		ColumnKind:         "unicodeCodePoints", Results: []result{},
	}
	driver := toolComponent{Name: "glcheck", Version: release, Rules: []reportingDescriptor{}}
	for _, f := range findings {
		id := cmp.Or(string(f.Rule), f.Label)
		index := slices.IndexFunc(driver.Rules, func(rule reportingDescriptor) bool { return rule.ID == id })
		if index < 0 {
			index, driver.Rules = len(driver.Rules), append(driver.Rules, describe(id))
		}
		place := physicalLocation{locate(root, f.File), region{max(f.Line, 1), f.Column}}
		entry := result{RuleID: id, RuleIndex: index, Level: "error", Message: messageOf(f), Locations: []location{{place}}, Suppressions: []suppression{}}
		if f.IsWarning {
			entry.Level = "warning"
		}
		if f.Waived {
			entry.Suppressions = []suppression{{"inSource"}}
		}
		r.Results = append(r.Results, entry)
	}
	r.Tool.Driver = driver
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(log{schemaURI, "2.1.0", []run{r}})
}

// titles describes the findings that no rule covers.
var titles = map[string]string{
	"error":       "The shader does not compile",
	"unsupported": "glcheck cannot check the shader",
	"warning":     "Something was left unchecked",
}

func describe(id string) reportingDescriptor {
	rule, known := rules.Find(id)
	if !known {
		title := message{cmp.Or(titles[id], id)}
		return reportingDescriptor{id, title, title, title}
	}
	return reportingDescriptor{id, message{escape(rule.Title)}, message{escape(rule.Text)}, message{escape(rule.Text) + "\nSource: " + rule.Source}}
}

// escape keeps text from being read as a placeholder or a link (sections 3.11.5 and 3.11.6).
var escape = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace

func messageOf(f Finding) message {
	lines := append([]string{f.Message}, f.Notes...)
	if f.Mend != "" {
		lines = append(lines, "mend: "+f.Mend)
	}
	return message{escape(strings.Join(lines, "\n"))}
}

func repositoryRoot() (string, error) {
	start, err := os.Getwd()
	for folder := start; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return folder, nil
		}
	}
	return start, err
}

func locate(root, file string) artifactLocation {
	absolute, _ := filepath.Abs(file) // the working directory is known by now
	relative, err := filepath.Rel(root, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return artifactLocation{URI: fileURI(absolute)}
	}
	return artifactLocation{(&url.URL{Path: filepath.ToSlash(relative)}).String(), sourceRoot}
}

func fileURI(absolute string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}).String()
}
