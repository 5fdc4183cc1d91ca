package tracker

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
)

// A resource is a buffer or an image of the scenes.
type resource struct {
	name   string
	buffer *scene.Buffer
	image  *scene.Image
}

// maxResourceBytes is half of what a whole scene may hold.
const maxResourceBytes = 1 << 30

// newName returns a name that no resource or program of the trace has had.
func (t *Tracker) newName(kind string, number int) string {
	name := fmt.Sprintf("%s-%d", kind, number)
	t.uses[name]++
	if count := t.uses[name]; count > 1 {
		return fmt.Sprintf("%s.%d", name, count)
	}
	return name
}

// callResource names a resource that serves the current call alone. Such names are not
// counted in [Tracker.uses], which would grow with the trace.
func (t *Tracker) callResource(kind string) string {
	base := fmt.Sprintf("%s-%d", kind, t.call.Number)
	name := base
	for count := 2; t.live[name]; count++ {
		name = fmt.Sprintf("%s.%d", base, count)
	}
	return name
}

// use declares a resource in the frame, and returns its name.
func (t *Tracker) use(r *resource) string {
	if r.buffer != nil {
		t.frame.Scene.Buffers[r.name] = r.buffer
	} else {
		t.frame.Scene.Images[r.name] = r.image
	}
	t.live[r.name] = true
	return r.name
}

// callBuffer declares a buffer of the current call with some content.
func (t *Tracker) callBuffer(kind string, content []byte) string {
	b := newBuffer(max(len(content), 1))
	b.Data = toWords(content)
	return t.use(&resource{name: t.callResource(kind), buffer: b})
}

// callImage declares an image of the current call.
func (t *Tracker) callImage(kind string, image *scene.Image) string {
	return t.use(&resource{name: t.callResource(kind), image: image})
}

// newBuffer declares a buffer. A trace does not say what type its elements have.
func newBuffer(size int) *scene.Buffer {
	if size%4 == 0 {
		return &scene.Buffer{Record: []scene.Number{scene.Uint}, Length: size / 4}
	}
	return &scene.Buffer{Record: []scene.Number{scene.Ubyte}, Length: size}
}

func toWords(content []byte) scene.Words {
	words := make(scene.Words, max(len(content)+3, 4)/4)
	copy(words.Bytes(), content)
	return words
}
