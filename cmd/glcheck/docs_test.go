package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```$")
	markdownLink = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
	invocation   = regexp.MustCompile(`(?m)(?:^\s*|\$ |run: |` + "`" + `)glcheck((?: (?:'[^']*'|\$\{\{.*?\}\}\S*|[^\s` + "`" + `#|>]+))+)`)
	suiteID      = regexp.MustCompile(`^(?:interlock|mask|compact|indirect|combined)/[^.]+$`)
	callNumber   = regexp.MustCompile(`\b1\d{4}\b`) // of a trace; it depends on how many extensions the driver lists
	shellWord    = regexp.MustCompile(`'[^']*'|\S+`)
)

func pages(t *testing.T) map[string]string {
	names, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	texts := map[string]string{}
	for _, name := range append(names, filepath.Join(root, "README.md"), filepath.Join(root, "CONTRIBUTING.md")) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	return texts
}

// TestDocsRun follows each page in an empty folder, on llvmpipe. It saves a block
// that is marked file=NAME, and runs the commands of a console block. Their output
// must hold the lines shown, where ... stands for anything; if none are shown,
// the command must succeed.
func TestDocsRun(t *testing.T) {
	for name, text := range pages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				if language, file, body := block[1], block[2], block[3]; file != "" {
					if err := atomicfile.WriteBytes(filepath.Join(folder, file), []byte(body)); err != nil {
						t.Fatal(err)
					}
				} else if language == "console" {
					for _, exchange := range strings.Split("\n"+body, "\n$ ")[1:] {
						line, shown, _ := strings.Cut(exchange, "\n")
						runShown(t, folder, line, strings.TrimSpace(shown))
					}
				}
			}
		})
	}
}

func runShown(t *testing.T, folder, line, shown string) {
	command := exec.Command("sh", "-c", line)
	if strings.Contains(line, "glcheck trace") {
		buildApplication(t, "cull", folder)
		command = exec.Command("xvfb-run", "-a", "sh", "-c", line)
	}
	command.Dir, command.Env = folder, withGPU(t)
	output, err := command.CombinedOutput()
	want := strings.NewReplacer(`\.\.\.`+"\n", `(?:.*\n)*`, `\.\.\.`, ".*").Replace(regexp.QuoteMeta(shown))
	want = callNumber.ReplaceAllString(want, `\d+`)
	if !regexp.MustCompile(want).Match(output) || shown == "" && err != nil {
		t.Fatalf("$ %s\n%s(%v)\nThe page shows:\n%s", line, output, err, shown)
	}
}

// buildApplication compiles one of the programs in testdata/apps.
func buildApplication(t *testing.T, name, folder string) {
	if _, err := exec.LookPath("apitrace"); err != nil {
		workertest.Missing(t, err.Error())
	}
	source := filepath.Join(root, "testdata", "apps", name+".c")
	if output, err := exec.Command("cc", source, "-o", filepath.Join(folder, name), "-lglfw", "-lGL", "-lm").CombinedOutput(); err != nil {
		workertest.Missing(t, fmt.Sprintf("%v\n%s", err, output))
	}
}

// Calls that need a real GPU, another machine or minutes can still be parsed.
func TestDocsAndHelpNameRealCommandsAndFlags(t *testing.T) {
	var texts []string
	for _, text := range pages(t) {
		for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			if block[1] == "sh" || block[1] == "yaml" {
				texts = append(texts, block[3])
			}
		}
	}
	for _, command := range append(rootCommand().Commands(), rootCommand()) {
		texts = append(texts, command.Example)
		if command.Example == "" {
			t.Errorf("`%s --help` has no example", command.CommandPath())
		}
	}
	for _, call := range invocation.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		words := shellWord.FindAllString(regexp.MustCompile(`\$\{\{.*?\}\}`).ReplaceAllString(call[1], "1"), -1)
		all := rootCommand()
		all.InitDefaultCompletionCmd()
		command, rest, err := all.Find(words)
		if err == nil {
			err = command.ParseFlags(rest)
		}
		if err != nil {
			t.Errorf("glcheck%s: %v", call[1], err)
		}
		for _, word := range words {
			if id := strings.Trim(word, "'"); suiteID.MatchString(id) {
				runShown(t, t.TempDir(), "glcheck list '"+id+"'", "")
			}
		}
	}
}

func TestDocsLinkToFilesThatExist(t *testing.T) {
	for name, text := range pages(t) {
		for _, link := range markdownLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s links to %s", name, link[1])
			}
		}
	}
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	page := pages(t)[filepath.Join(root, "docs", "architecture.md")]
	list := exec.Command("go", "list", "./...")
	list.Dir = root
	packages, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(packages)) {
		if !regexp.MustCompile("[`/]" + path.Base(name) + "`").MatchString(page) {
			t.Errorf("it does not name %s", name)
		}
	}
}
