package bundle

import (
	"maps"
	"os"
	"os/user"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// homePath also matches the homes of another machine, where the worker may run.
var homePath = regexp.MustCompile(`(?i)(?:/home/|/Users/|\b[a-z]:[\\/]Users[\\/])[^\\/\s:'"]+|/root\b`)

var login = regexp.MustCompile(`\b[a-z_][\w.-]*@[A-Za-z][\w-]*(?:\.[\w-]+)*`)

// ownNames matches the names of this user and this machine, or is nil.
var ownNames = sync.OnceValue(func() *regexp.Regexp {
	host, _ := os.Hostname()
	short, _, _ := strings.Cut(host, ".")
	names := []string{host, short, os.Getenv("USER"), os.Getenv("USERNAME")}
	if u, err := user.Current(); err == nil {
		names = append(names, u.Name, u.Username[strings.LastIndex(u.Username, `\`)+1:])
	}
	// These names identify nobody, and are also ordinary words.
	names = slices.DeleteFunc(names, func(name string) bool {
		return len(name) < 3 || slices.Contains([]string{"root", "user", "localhost"}, name)
	})
	if len(names) == 0 {
		return nil
	}
	for i, name := range names {
		names[i] = regexp.QuoteMeta(name)
	}
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join(names, "|") + `)\b`)
})

// scrub takes home paths and the names of the user and the machine out of a text.
func scrub(text string) string {
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		text = strings.ReplaceAll(text, home, "~")
	}
	text = login.ReplaceAllString(homePath.ReplaceAllString(text, "~"), "(name)")
	if names := ownNames(); names != nil {
		text = names.ReplaceAllString(text, "(name)")
	}
	return text
}

// scrubbed returns a copy of a scene with [scrub] applied to its texts. In shaders that is only
// the comments, since changing the code could change what it does.
func scrubbed(s *scene.Scene, shrunk bool) *scene.Scene {
	c := *s
	c.About = scrub(s.About)
	if shrunk && s.About != "" {
		c.About = "Shrunk from a scene about this: " + c.About
	}
	c.Programs = map[string]*scene.Program{}
	for name, p := range s.Programs {
		c.Programs[name] = new(*p)
		c.Programs[name].Shaders = nil
		for _, shader := range p.Shaders {
			clean := scene.NewShader(shader.Stage, comment.Replace(shader.Text(), scrub), scene.Position{})
			for i := range min(len(clean.Lines), len(shader.Lines)) {
				clean.Lines[i].Origin = shader.Lines[i].Origin // waivers find their lines by it
			}
			c.Programs[name].Shaders = append(c.Programs[name].Shaders, clean)
		}
	}
	scrubLabels(&c)
	c.Allow = slices.Clone(s.Allow)
	for i := range c.Allow {
		c.Allow[i].Why = scrub(c.Allow[i].Why)
	}
	return &c
}

// scrubLabels cleans what an application has called its objects and its debug groups: often the paths of its assets.
func scrubLabels(s *scene.Scene) {
	s.Buffers, s.Images, s.Steps = maps.Clone(s.Buffers), maps.Clone(s.Images), slices.Clone(s.Steps)
	for name, buffer := range s.Buffers {
		s.Buffers[name] = new(*buffer)
		s.Buffers[name].Label = scrub(buffer.Label)
	}
	for name, m := range s.Images {
		s.Images[name] = new(*m)
		s.Images[name].Label = scrub(m.Label)
	}
	for i, step := range s.Steps {
		if step.Origin != nil && step.Origin.Group != "" {
			s.Steps[i].Origin = new(*step.Origin)
			s.Steps[i].Origin.Group = scrub(step.Origin.Group)
		}
	}
}
