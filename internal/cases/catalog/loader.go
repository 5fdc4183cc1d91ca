package catalog

import (
	"fmt"
	"os"
	"sync"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
	"github.com/glcheck/glcheck/shaders"
)

// Loader returns a loader for the user's files. It has the shader library, follows
// glcheck.yaml, and names on standard error what scenes read from elsewhere.
func Loader() scene.Loader {
	return scene.Loader{Library: shaders.Library(), Project: new(project.Finder), Observer: new(outsideReads)}
}

// outsideReads tells the user, once for each file, when a scene reads one from outside its folder and the
// working directory. What a scene reads can end up in a report or a bundle, which people pass on.
type outsideReads struct{ named sync.Map }

func (o *outsideReads) ReadOutside(sceneFile, file string) {
	_, named := o.named.LoadOrStore(file, true)
	if !named {
		fmt.Fprintf(os.Stderr, "note: %q reads %q, which is outside its folder and the working directory\n", sceneFile, file)
	}
}
